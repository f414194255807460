//! A line cut into cells, at the strongest separator that it has.

use std::ops::Range;

use super::cells::{characters, is_blank, is_mostly_marks, spaces_are_cells, trim};
use super::counting;
use crate::input::Options;
use crate::input::contents::Contents;
use crate::input::marks::Marks;

/// Most rows have no more cells than this.
const USUAL_CELLS: usize = 16;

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
    #[inline]
    fn of(character: char) -> Self {
        match character {
            ' ' => Self::Space,
            '-'..=':' | '<'..='{' => Self::Nothing,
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
    pub contents: Contents,
    pub separator: Separator,
    /// Slices of the text, with their padding and quotes.
    pub cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    pub fn new(text: &'a str, separator: Separator, cells: Vec<&'a str>) -> Self {
        Self { text, contents: Contents::of(text), separator, cells }
    }

    /// The same cells, as those of a line that has more around them.
    pub fn within(self, text: &'a str) -> Self {
        Self::new(text, self.separator, self.cells)
    }

    /// Cuts a line at its separator, with no regard to borders or brackets.
    pub fn plain(text: &'a str, options: &Options) -> Self {
        Self::plain_known(text, Contents::of(text), options)
    }

    #[inline]
    pub(super) fn plain_known(text: &'a str, contents: Contents, options: &Options) -> Self {
        let marks = &options.marks;
        let trimmed = trim(text);
        let inner_contents =
            if trimmed.len() == text.len() { contents } else { Contents::of(trimmed) };
        let mut separator = strongest_separator(trimmed, inner_contents);
        // Tabs at the edges are indentation, unless they are all that separates a lone cell from
        // blanks.
        if separator == Separator::Nothing
            && contents.has(Contents::TAB)
            && (trimmed.is_empty() || marks.is_mark(trimmed) || is_label_of_blanks(text))
        {
            separator = Separator::Tab;
        }
        if !separator.is_delimiter()
            && marks.space_is_empty()
            && !counting::is_header(trimmed.split_whitespace(), marks)
        {
            return Self::bare(text, options);
        }
        let limit = options.cell_limit();
        let mut cells = match separator {
            Separator::Nothing if options.width() == Some(1) && marks.is_mark(trimmed) => {
                vec![trimmed]
            }
            Separator::Nothing => each_character(trimmed, limit),
            Separator::Space => fields(trimmed, separator, limit),
            Separator::Comma => {
                fields(text.trim_end().strip_suffix(';').unwrap_or(text), separator, limit)
            }
            _ => fields(text, separator, limit),
        };
        if cells.len() > USUAL_CELLS {
            cells.shrink_to_fit();
        }
        Self { text, contents, separator, cells }
    }

    /// Each character is a cell, spaces too.
    pub fn bare(text: &'a str, options: &Options) -> Self {
        Self::new(text, Separator::Nothing, each_character(text, options.cell_limit()))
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

#[inline]
pub(super) fn strongest_separator(text: &str, contents: Contents) -> Separator {
    if !contents.has(Contents::QUOTE | Contents::UNUSUAL) {
        let kinds = [
            (Contents::BAR, Separator::Bar),
            (Contents::COMMA, Separator::Comma),
            (Contents::SEMICOLON, Separator::Semicolon),
            (Contents::TAB, Separator::Tab),
            (Contents::SPACE, Separator::Space),
        ];
        let first = kinds.into_iter().find(|&(kind, _)| contents.has(kind));
        return first.map_or(Separator::Nothing, |(_, separator)| separator);
    }
    let mut strongest = Separator::Nothing;
    for_each_separator(text, |_, separator| {
        strongest = strongest.min(separator);
        true
    });
    strongest
}

/// Visits the separators outside quotes, each with its range, while `visit` returns true. A quote
/// counts only at the start of a cell.
#[inline]
fn for_each_separator(text: &str, mut visit: impl FnMut(Range<usize>, Separator) -> bool) {
    let mut at = 0;
    let mut cell_start = 0;
    while let Some(&byte) = text.as_bytes().get(at) {
        let start = at;
        at += 1;
        let separator = match byte {
            b'-'..=b':' | b'<'..=b'{' => continue,
            b' ' => Separator::Space,
            b'"' | b'\'' if start == cell_start => {
                at += quoted_length(&text[at..], byte.into());
                continue;
            }
            _ => {
                let character = text[start..].chars().next().unwrap_or_default();
                at = start + character.len_utf8();
                Separator::of(character)
            }
        };
        if separator != Separator::Nothing {
            if !visit(start..at, separator) {
                return;
            }
            cell_start = at;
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
    let mut fields = Vec::with_capacity(USUAL_CELLS);
    let mut start = 0;
    for_each_separator(text, |cut, found| {
        if found == separator {
            if separator.is_delimiter() || cut.start > start {
                fields.push(&text[start..cut.start]);
            }
            start = cut.end;
        }
        fields.len() < limit
    });
    if fields.len() < limit && (separator.is_delimiter() || start < text.len()) {
        fields.push(&text[start..]);
    }
    fields
}

fn each_character(text: &str, limit: usize) -> Vec<&str> {
    let mut cells = Vec::with_capacity(text.len().min(limit));
    cells.extend(characters(text).take(limit));
    cells
}
