//! In rows of nothing but X, O and spaces, a space may be an empty cell or a gap between cells.

use super::cells::{characters, is_blank, spaces_are_cells};
use super::row::Row;
use super::separator::Separator;
use crate::ErrorKind;
use crate::input::Marks;
use crate::input::source::Fault;

/// Whether rows with a cell for each character have a blank column between all their marks, as
/// `X O X` has.
pub(super) fn may_be_gaps<'a>(rows: &[impl AsRef<[&'a str]>]) -> bool {
    let width = rows.first().map_or(0, |row| row.as_ref().len());
    if rows.iter().any(|row| row.as_ref().len() != width) {
        return false;
    }
    let blanks_in =
        |column: usize| rows.iter().filter(|row| is_blank(row.as_ref()[column])).count();
    let marked: Vec<_> = (0..width).filter(|&column| blanks_in(column) < rows.len()).collect();
    let stand_apart = marked.len() > 1 && marked.windows(2).all(|pair| pair[1] - pair[0] > 1);
    // Early in a game, a square board often has an empty column.
    let has_empty_cell = marked.iter().any(|&column| blanks_in(column) > 0);
    let is_plain_square = width == rows.len() && has_empty_cell;
    stand_apart && !is_plain_square
}

/// Whether the marks of rows that were cut at their spaces do not stand one above the other.
pub(super) fn may_be_cells(rows: &[Row], marks: &Marks) -> bool {
    !marks.space_is_empty()
        && rows.iter().all(|row| row.separator >= Separator::Space)
        && rows.iter().all(|row| spaces_are_cells(row.text, marks))
        && !line_up(rows.iter().map(|row| row.text))
}

/// Whether all the lines have their marks in the same places.
pub(super) fn line_up<'a>(mut lines: impl Iterator<Item = &'a str>) -> bool {
    let blanks = |line: &'a str| characters(line.trim_end()).map(is_blank);
    let first = lines.next().unwrap_or_default();
    lines.all(|line| blanks(line).eq(blanks(first)))
}

pub(super) fn doubt() -> Fault {
    let why = "the spaces in these rows may be empty cells, or gaps between the cells";
    let hint = "write empty cells as `.`, or give the board's shape with --size";
    ErrorKind::Ambiguous.because(why).with_hint(hint).into()
}
