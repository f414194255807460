//! A board in a quoted string, where a space may be a cell.

use super::cells::spaces_are_cells;
use super::grid;
use super::one_line::{self, OneLine};
use super::row::Row;
use crate::input::source::Fault;
use crate::input::{MAX_FRAMED_SIDE, Options};
use crate::{Board, Error};

/// Whether a string holds a board rather than a row or a remark.
pub(crate) fn string_is_board(string: &str, options: &Options) -> bool {
    string.contains('\n')
        || OneLine::of(&Row::of_string(string, options.area(), options), options).is_some()
}

/// The board in a string, which may be a printed grid, line ends and all.
pub(crate) fn string_board(string: &str, options: &Options) -> Result<Board, Fault> {
    let string = string.trim_end_matches('\n');
    if !string.contains('\n') {
        return one_line::row_board(&Row::of_string(string, options.area(), options), options);
    }
    let lines: Vec<_> = string.trim_start_matches('\n').lines().take(3 * MAX_FRAMED_SIDE).collect();
    if lines.iter().all(|line| spaces_are_cells(line, &options.marks)) {
        return one_line::strings_board(&lines, options);
    }
    grid::board(&lines, None, options).ok_or_else(Error::no_cells)?
}
