//! A line cut into cells, at the strongest separator that it has.

use super::cells::{characters, is_blank, is_mostly_marks, spaces_are_cells};
use super::separator::Separator;
use super::{counting, ornaments};
use crate::input::{Marks, Options};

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
        Self::cut(text, text.trim(), options)
    }

    /// The same, for a caller that has trimmed the line already.
    pub(super) fn cut(text: &'a str, trimmed: &'a str, options: &Options) -> Self {
        let marks = &options.marks;
        let mut separator = Separator::strongest_in(trimmed);
        // Tabs at the edges are indentation, unless they are all that separates a lone cell from
        // blanks.
        if separator == Separator::Nothing && text.contains('\t') && is_lone_cell(text, marks) {
            separator = Separator::Tab;
        }
        let spaces_may_be_cells = marks.space_is_empty() && !separator.is_delimiter();
        if spaces_may_be_cells && !counting::is_header(trimmed.split_whitespace(), marks) {
            return Self::bare(text, options);
        }
        let is_one_cell = options.width() == Some(1) && marks.is_mark(trimmed);
        let limit = options.cell_limit();
        let cells = match separator {
            Separator::Nothing if is_one_cell => vec![trimmed],
            Separator::Nothing => characters(trimmed).take(limit).collect(),
            Separator::Space => separator.split(trimmed, limit),
            Separator::Comma => {
                separator.split(text.trim_end().strip_suffix(';').unwrap_or(text), limit)
            }
            _ => separator.split(text, limit),
        };
        Self { text, separator, cells: ornaments::remove(text, separator, cells, options) }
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
        self.separator == other.separator && self.cells.len() == other.cells.len()
    }

    /// Whether the cells count up or down, as labels do.
    pub fn counts(&self) -> bool {
        counting::are_consecutive(self.filled())
    }

    pub fn is_header(&self, marks: &Marks) -> bool {
        counting::is_header(self.filled(), marks)
    }

    pub fn is_mostly_marks(&self, marks: &Marks) -> bool {
        is_mostly_marks(self.filled(), marks)
    }
}

fn is_lone_cell(text: &str, marks: &Marks) -> bool {
    is_blank(text) || marks.is_mark(text.trim()) || is_label_of_blanks(text)
}

/// Whether a line is a label with tabs after it, and not a row of digits such as `120`.
fn is_label_of_blanks(text: &str) -> bool {
    text.split_once('\t')
        .is_some_and(|(label, rest)| counting::is_label(label) && rest.contains('\t'))
}
