//! What separates the cells of a row, and how a line is cut there.

use std::ops::Range;

/// The strongest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Separator {
    /// The row is a list in brackets.
    List,
    Bar,
    Comma,
    Semicolon,
    Tab,
    Space,
    Nothing,
}

impl Separator {
    #[inline]
    fn of(character: char) -> Self {
        match character {
            '|' => Self::Bar,
            ',' => Self::Comma,
            ';' => Self::Semicolon,
            '\t' => Self::Tab,
            ' ' => Self::Space,
            '!'..='~' => Self::Nothing,
            '│' | '┃' | '║' | '¦' | '┆' | '┊' | '｜' => Self::Bar,
            _ if character.is_whitespace() => Self::Space,
            _ => Self::Nothing,
        }
    }

    /// Whether a blank between two of them is a cell, as in CSV.
    pub fn is_delimiter(self) -> bool {
        (Self::Bar..=Self::Tab).contains(&self)
    }

    pub(super) fn strongest_in(text: &str) -> Self {
        let mut strongest = Self::Nothing;
        each_separator(text, |_, separator| strongest = strongest.min(separator));
        strongest
    }

    /// At most `limit` fields of a text. Any run of spaces is one separator.
    pub(super) fn split(self, text: &str, limit: usize) -> Vec<&str> {
        let mut fields = Vec::with_capacity(limit.min(16));
        let mut start = 0;
        each_separator(text, |cut, found| {
            if found == self {
                self.add_field(&text[start..cut.start], &mut fields, limit);
                start = cut.end;
            }
        });
        self.add_field(&text[start..], &mut fields, limit);
        fields
    }

    fn add_field<'a>(self, field: &'a str, fields: &mut Vec<&'a str>, limit: usize) {
        if fields.len() < limit && (self.is_delimiter() || !field.is_empty()) {
            fields.push(field);
        }
    }
}

pub(crate) fn is_bar(character: char) -> bool {
    Separator::of(character) == Separator::Bar
}

/// Visits the separators outside quotes. A quote counts only at the start of a cell.
fn each_separator(text: &str, mut visit: impl FnMut(Range<usize>, Separator)) {
    let mut cell_start = 0;
    let mut quote_end = 0;
    for (at, character) in text.char_indices() {
        let separator = Separator::of(character);
        if separator != Separator::Nothing && at >= quote_end {
            cell_start = at + character.len_utf8();
            visit(at..cell_start, separator);
        } else if at == cell_start && matches!(character, '"' | '\'') {
            quote_end = at + 1 + quoted_length(&text[at + 1..], character);
        }
    }
}

/// The length of a quoted field after its opening quote; 0 if it is never closed. As in CSV, a
/// doubled quote does not close it.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut length = 0;
    while let Some(closing) = text[length..].find(quote) {
        length += closing + 1;
        if !text[length..].starts_with(quote) {
            break;
        }
        length += 1;
    }
    length
}
