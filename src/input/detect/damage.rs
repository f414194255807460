//! A row that is damaged, as by a mark on the last move, must not pass for prose.

use super::line::TextLine;
use super::pieces::Pieces;
use crate::input::Options;
use crate::input::source::quote;
use crate::input::text::Row;
use crate::input::text::classify::{Kind, marks_among_punctuation};
use crate::{Error, ErrorKind};

/// How many rules and other damaged lines may lie between a line and the row below it.
const REACH: usize = 8;

pub(super) fn is_mostly_marks(line: &TextLine, options: &Options) -> bool {
    marks_among_punctuation(line.text(), &options.marks).is_some()
}

/// Whether a line has as many marks as a row, and the same separator.
pub(super) fn is_like(line: &TextLine, row: &TextLine, options: &Options) -> bool {
    let marks = |row: &Row| marks_among_punctuation(row.text, &options.marks);
    let [line, row] = [line, row].map(|line| Row::split(line.text(), options));
    let has_as_many = marks(&line) == marks(&row)
        || (line.separator.is_delimiter() && line.is_separated_like(&row));
    let is_note = line.text.contains([':', '=']);
    marks(&line).is_some() && has_as_many && line.separator == row.separator && !is_note
}

pub(super) fn has_row_below(pieces: &mut Pieces, index: usize) -> bool {
    for index in index + 1..=index + REACH {
        let Ok(line) = pieces.line(index) else { break };
        match line.kind {
            Kind::Row => return true,
            Kind::Rule | Kind::EmptyBoard { .. } => {}
            Kind::Prose if is_mostly_marks(&line, &pieces.options) => {}
            _ => break,
        }
    }
    false
}

/// With no size, nothing else would show that the prose above a grid is its first row.
pub(super) fn in_heading(
    heading: &TextLine,
    first_row: &TextLine,
    options: &Options,
) -> Option<Error> {
    (options.size.is_none() && is_like(heading, first_row, options)).then(|| {
        let why =
            format!("the row {} has something in it that is not a mark", quote(heading.text()));
        ErrorKind::Mark.because(why).on_line(heading.passage.line)
    })
}
