//! A line cut into cells, at the strongest separator that it has.

use std::ops::Range;

use super::cells::{characters, is_blank, is_mostly_marks, spaces_are_cells};
use super::counting;
use crate::input::{Marks, Options};

/// What separates the cells of a row, strongest first.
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
    fn of(character: char) -> Self {
        match character {
            '|' | '│' | '┃' | '║' | '¦' | '┆' | '┊' | '｜' => Self::Bar,
            ',' => Self::Comma,
            ';' => Self::Semicolon,
            '\t' => Self::Tab,
            _ if character.is_whitespace() => Self::Space,
            _ => Self::Nothing,
        }
    }

    /// Whether a blank between two of them is a cell, as in CSV.
    pub fn is_delimiter(self) -> bool {
        (Self::Bar..=Self::Tab).contains(&self)
    }
}

pub(crate) fn is_bar(character: char) -> bool {
    Separator::of(character) == Separator::Bar
}

#[derive(Clone, Debug)]
pub(crate) struct Row<'a> {
    pub text: &'a str,
    pub separator: Separator,
    /// Slices of the text, with their padding and quotes.
    pub cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    /// Cuts a line at its separator, with no regard to borders or brackets.
    pub fn plain(text: &'a str, options: &Options) -> Self {
        let marks = &options.marks;
        let trimmed = text.trim();
        let mut separator = strongest_separator(trimmed);
        // Tabs at the edges are indentation, unless they are all that separates a lone cell from
        // blanks.
        let is_lone = || trimmed.is_empty() || marks.is_mark(trimmed) || is_label_of_blanks(text);
        if separator == Separator::Nothing && text.contains('\t') && is_lone() {
            separator = Separator::Tab;
        }
        let is_header = || counting::is_header(trimmed.split_whitespace(), marks);
        if !separator.is_delimiter() && marks.space_is_empty() && !is_header() {
            return Self::bare(text, options);
        }
        let is_one_cell = options.width() == Some(1) && marks.is_mark(trimmed);
        let limit = options.cell_limit();
        let cells = match separator {
            Separator::Nothing if is_one_cell => vec![trimmed],
            Separator::Nothing => characters(trimmed).take(limit).collect(),
            Separator::Space => fields(trimmed, separator, limit),
            Separator::Comma => {
                fields(text.trim_end().strip_suffix(';').unwrap_or(text), separator, limit)
            }
            _ => fields(text, separator, limit),
        };
        Self { text, separator, cells }
    }

    /// Each character is a cell, spaces too.
    pub fn bare(text: &'a str, options: &Options) -> Self {
        let cells = characters(text).take(options.cell_limit()).collect();
        Self { text, separator: Separator::Nothing, cells }
    }

    /// In a quoted string of `expected` characters, a space is a cell.
    pub fn of_string(string: &'a str, expected: Option<usize>, options: &Options) -> Self {
        let fits = expected.is_none_or(|expected| characters(string).count() == expected);
        let row = Self::plain(string, options);
        if (fits || row.separator == Separator::Nothing) && spaces_are_cells(string, &options.marks)
        {
            return Self::bare(string, options);
        }
        row
    }

    /// The cells that are not blank.
    pub fn filled(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells.iter().copied().filter(|cell| !is_blank(cell))
    }

    /// The cells, without any blanks at their ends.
    pub fn trimmed(&self) -> &[&'a str] {
        let end = self.cells.iter().rposition(|cell| !is_blank(cell)).map_or(0, |last| last + 1);
        let start = self.cells[..end].iter().take_while(|cell| is_blank(cell)).count();
        &self.cells[start..end]
    }

    pub fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    pub fn is_separated_like(&self, other: &Row) -> bool {
        (self.separator, self.cells.len()) == (other.separator, other.cells.len())
    }

    /// Whether the cells count up or down, as labels do.
    pub fn counts(&self) -> bool {
        counting::count(self.filled())
    }

    pub fn is_header(&self, marks: &Marks) -> bool {
        counting::is_header(self.filled(), marks)
    }

    pub fn is_mostly_marks(&self, marks: &Marks) -> bool {
        is_mostly_marks(self.filled(), marks)
    }
}

/// Whether a line is a label with tabs after it, and not a row of digits such as `120`.
fn is_label_of_blanks(text: &str) -> bool {
    text.split_once('\t')
        .is_some_and(|(label, rest)| counting::is_label(label) && rest.contains('\t'))
}

pub(super) fn strongest_separator(text: &str) -> Separator {
    let mut strongest = Separator::Nothing;
    each_separator(text, |_, separator| strongest = strongest.min(separator));
    strongest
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

/// At most `limit` fields of a text. Any run of spaces is one separator.
fn fields(text: &str, separator: Separator, limit: usize) -> Vec<&str> {
    let is_field = |field: &&str| separator.is_delimiter() || !field.is_empty();
    let mut fields = Vec::with_capacity(limit.min(16));
    let mut start = 0;
    each_separator(text, |cut, found| {
        if found == separator && fields.len() < limit {
            fields.extend(Some(&text[start..cut.start]).filter(is_field));
            start = cut.end;
        }
    });
    fields.extend(Some(&text[start..]).filter(|last| is_field(last) && fields.len() < limit));
    fields
}
