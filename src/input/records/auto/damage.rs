//! A row that is damaged, as by a mark on the last move, must not pass for prose.

use super::Auto;
use super::line::Line;
use crate::input::fault::quote;
use crate::input::text::Row;
use crate::input::text::classify::{Kind, marks_among_punctuation};
use crate::{Error, ErrorKind};

/// How many rules and other damaged lines may lie between a line and the row below it.
const REACH: usize = 8;

impl Auto<'_> {
    /// Whether this line of prose is a row after all. `above` is the last row so far, and
    /// `is_complete` tells whether the rows so far are a whole board.
    pub(super) fn is_damaged_row(
        &mut self,
        line: &Line,
        above: &Line,
        is_complete: impl FnOnce(&Self) -> bool,
    ) -> bool {
        if marks_among_punctuation(self.text(line), &self.options.marks).is_none() {
            return false;
        }
        let is_alike = self.is_like(self.text(line), above);
        // With no size, nothing else would show that a last row is missing. A note such as
        // `X: 1, O: 0` may stand between two whole boards.
        (is_alike && self.options.size.is_none())
            || ((is_alike || !is_complete(self)) && self.has_row_below(line))
    }

    /// With no size, nothing else would show that the prose above a grid is its first row.
    pub(super) fn refuse_damaged_first_row(&self, lines: &[Line]) -> Result<(), Error> {
        let heading = self.prose.heading().filter(|_| self.options.size.is_none());
        let first = lines.iter().find(|line| line.kind == Kind::Row);
        match heading.zip(first) {
            Some((heading, first)) if self.is_like(heading, first) => Err(ErrorKind::Mark
                .because(format!(
                    "the row {} has something in it that is not a mark",
                    quote(heading)
                ))
                .on_line(self.prose.last_line())),
            _ => Ok(()),
        }
    }

    /// Whether a line has as many marks as a row, and the same separator.
    fn is_like(&self, text: &str, row: &Line) -> bool {
        let marks = |text| marks_among_punctuation(text, &self.options.marks);
        let (line, row) =
            (Row::split(text, &self.options), Row::split(self.text(row), &self.options));
        let has_as_many = marks(text).is_some_and(|count| {
            Some(count) == marks(row.text)
                || (line.separator.is_delimiter() && line.is_separated_like(&row))
        });
        has_as_many && line.separator == row.separator && !text.contains([':', '='])
    }

    fn has_row_below(&mut self, line: &Line) -> bool {
        let mut next = line.next;
        for _ in 0..REACH {
            let line = self.line_at(next);
            let is_damaged =
                marks_among_punctuation(self.text(&line), &self.options.marks).is_some();
            match line.kind {
                Kind::Row => return true,
                Kind::Rule | Kind::EmptyBoard { .. } => next = line.next,
                Kind::Prose if is_damaged => next = line.next,
                _ => break,
            }
        }
        false
    }
}
