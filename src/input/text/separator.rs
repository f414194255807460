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

/// Every character of every line is looked up, more than once.
static OF_ASCII: [Separator; 128] = {
    let mut table = [Separator::Nothing; 128];
    table[b'|' as usize] = Separator::Bar;
    table[b',' as usize] = Separator::Comma;
    table[b';' as usize] = Separator::Semicolon;
    table[b'\t' as usize] = Separator::Tab;
    table[b' ' as usize] = Separator::Space;
    table[b'\n' as usize] = Separator::Space;
    table[b'\x0B' as usize] = Separator::Space;
    table[b'\x0C' as usize] = Separator::Space;
    table[b'\r' as usize] = Separator::Space;
    table
};

impl Separator {
    #[inline]
    fn of(character: char) -> Self {
        match character {
            '\0'..='\x7F' => OF_ASCII[character as usize],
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
#[inline(always)]
fn each_separator(text: &str, mut visit: impl FnMut(Range<usize>, Separator)) {
    let mut cell_start = 0;
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        let rest = characters.as_str();
        let end = text.len() - rest.len();
        let separator = Separator::of(character);
        if separator != Separator::Nothing {
            visit(end - character.len_utf8()..end, separator);
            cell_start = end;
        } else if matches!(character, '"' | '\'') && end == cell_start + 1 {
            characters = rest[quoted_length(rest, character)..].chars();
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
