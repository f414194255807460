//! Where lines are no board, the option that would read them. A hint is given only if the reading
//! that it names fits the text.

use std::ops::Range;

use super::Auto;
use super::line::Line;
use crate::input::fault::{Fault, quote};
use crate::input::records::find;
use crate::input::text::{Row, Separator, classify};
use crate::{Error, ErrorKind};

const FIND: &str =
    "to take just the boards from a text that has other things beside them, pass --find";

impl Auto<'_> {
    /// `below` is the line of prose right after these, if there is one.
    pub(super) fn with_hint(&self, error: Error, lines: &[Line], below: Option<&Line>) -> Error {
        let (Some(first), Some(last)) = (lines.first(), lines.last()) else { return error };
        if !matches!(error.kind(), ErrorKind::Shape | ErrorKind::Mark | ErrorKind::Syntax) {
            return error;
        }
        let above = self.prose.heading();
        if let Some(hint) = self.table_hint(above, lines, &error) {
            return error.with_hint(hint);
        }
        let below = below.map(|line| self.text(line));
        let range = first.text.start..last.text.end;
        if self.search_reads(above, range, below) {
            return self.showing_skipped(error, [above, below]).with_hint(FIND);
        }
        if let [line] = lines
            && error.hint().is_none()
            && self.is_wide_as_row(line)
        {
            return error
                .with_hint("if blank lines stand between the rows of several boards, pass --find");
        }
        error
    }

    /// Whether the lines are a table whose header has words, and whose rows are more than cells.
    fn table_hint(&self, above: Option<&str>, lines: &[Line], error: &Error) -> Option<String> {
        let options = &self.options;
        let mut texts = above.into_iter().chain(lines.iter().map(|line| self.text(line)));
        let (header, row) =
            (Row::plain(texts.next()?, options), Row::plain(texts.next()?, options));
        let is_name =
            |cell: &str| cell.contains(char::is_alphabetic) && !options.marks.is_mark(cell);
        let is_table = (Separator::Comma..=Separator::Tab).contains(&header.separator)
            && header.is_separated_like(&row)
            && header.filled().any(is_name);
        let has_a_boards_columns = options.area().is_some_and(|area| row.cells.len() >= area);
        let is_grid_of_marks = error.hint().is_some_and(|hint| hint.starts_with("to judge"))
            || row.cells.iter().all(|cell| cell.trim().chars().count() <= 2);
        (is_table && (has_a_boards_columns || !is_grid_of_marks)).then(|| {
            let key = if has_a_boards_columns { "FIRST..LAST" } else { "COLUMN" };
            format!("if each row of this table is a record, pass --csv --board-key {key}")
        })
    }

    /// Whether a search finds nothing wrong with these lines and their neighbours, and either finds
    /// a board there or skips words.
    fn search_reads(&self, above: Option<&str>, range: Range<usize>, below: Option<&str>) -> bool {
        const LONGEST: usize = 1 << 20;
        if range.len() > LONGEST || self.options.size.is_none() {
            return false;
        }
        let text = self.source.text(range);
        let lines: Vec<_> = [above, Some(text), below].into_iter().flatten().collect();
        let found: Vec<_> = find::search(&lines.join("\n"), &self.options).collect();
        let has_words = || text.lines().all(|line| classify::has_word(line, &self.options.marks));
        found.iter().all(|entry| entry.board.is_ok())
            && (!found.is_empty() || (has_words() && text.contains(':')))
    }

    /// Shows the neighbour that was skipped as prose, if a row seems to be in it.
    fn showing_skipped(&self, error: Error, neighbours: [Option<&str>; 2]) -> Error {
        let has_row = |line: &&str| find::has_row(line, &self.options);
        match neighbours.into_iter().flatten().find(has_row) {
            Some(line) => {
                error.and(&format!("the line {} beside it was skipped as prose", quote(line)))
            }
            None => error,
        }
    }

    /// Gives an error with no excerpt the line that it is about.
    pub(super) fn showing(&self, error: Error, line: &Line) -> Error {
        if error.excerpt().is_some() || error.kind() != ErrorKind::Shape {
            return error;
        }
        let text = self.text(line);
        let number = self.source.line_number(line.text.start);
        // The error stays on the line where its board begins.
        let first = error.line().unwrap_or(number);
        Fault::at(text, error).located(text, number).on_line(first)
    }
}
