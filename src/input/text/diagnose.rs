//! Why a grid has no reading that fits, and what would help.

use super::cells::{is_blank, spaces_are_cells};
use super::counting;
use super::row::{Row, Separator};
use crate::input::fault::Fault;
use crate::input::marks::{Marks, Sign};
use crate::input::{Options, matrix};
use crate::{ErrorKind, Size};

type Table<'t, 'a> = [&'t [&'a str]];

/// The fault in the `likeliest` reading of these rows, unless blank edges explain it better.
pub(super) fn explain<'a>(rows: &[Row<'a>], likeliest: &Table<'_, 'a>, options: &Options) -> Fault {
    let whole: Vec<_> = rows.iter().map(Row::inner).collect();
    let size = options.written_size();
    let has_blank_edges =
        |table: &&Table| size.is_some_and(|size| is_too_large_by_blanks(table, size));
    let (table, hint) = match [likeliest, &whole].into_iter().find(has_blank_edges) {
        Some(table) => (table, Some(BLANK_EDGES)),
        None => (likeliest, size.and_then(|size| other_cause(rows, &whole, size, options))),
    };
    let uneven = || {
        ErrorKind::Shape.because("the board is ragged: its rows differ in their borders or labels")
    };
    let mut fault = matrix::table_board(table, options).err().unwrap_or_else(|| uneven().into());
    if let Some(hint) = hint {
        fault.error = fault.error.with_hint(hint);
    }
    fault
}

const BLANK_EDGES: &str = "only blank rows or columns at its edges make the shape wrong: \
                           remove them, or write empty cells as `.`";

fn is_too_large_by_blanks(table: &Table, size: Size) -> bool {
    let is_filled = |cell: &&str| !is_blank(cell);
    let has_marks = |row: &&[&str]| row.iter().any(is_filled);
    let span = |first: Option<usize>, last: Option<usize>| {
        first.zip(last).map_or(0, |(first, last)| last - first + 1)
    };
    let height = span(table.iter().position(has_marks), table.iter().rposition(has_marks));
    let starts = table.iter().filter_map(|row| row.iter().position(is_filled));
    let ends = table.iter().filter_map(|row| row.iter().rposition(is_filled));
    let holds_board = table.len() >= size.rows && table.iter().all(|row| row.len() >= size.columns);
    let is_larger = table.len() > size.rows || table.iter().any(|row| row.len() > size.columns);
    holds_board
        && is_larger
        && height <= size.rows
        && span(starts.min(), ends.max()) <= size.columns
}

/// A likelier cause of a wrong shape than a board of another size.
fn other_cause(rows: &[Row], whole: &Table, size: Size, options: &Options) -> Option<&'static str> {
    let is_unseparated =
        |row: &Row| row.separator >= Separator::Space && spaces_are_cells(row.text, &options.marks);
    let has_spaces_for_cells = |row: &Row| row.text.len() == size.columns && row.text.contains(' ');
    if matrix::fits(whole, options) && whole.iter().copied().flatten().any(|cell| is_blank(cell)) {
        Some("a blank column was skipped: if blanks are empty cells, pass --marks ,1,2")
    } else if rows.len() > size.rows && rows.iter().any(Row::is_blank) {
        Some("a row of separators alone counts as a row of empty cells: remove it, or see --size")
    } else if rows.iter().all(is_unseparated) && rows.iter().any(has_spaces_for_cells) {
        Some("if a space is an empty cell, pass --marks ' ,X,O'; for another shape, --size")
    } else if may_have_lost_blanks(rows, &options.marks) {
        Some("if spaces stand for empty cells, write `.` for them, or separate the cells with bars")
    } else {
        None
    }
}

/// Whether these are uneven rows of letters and labels, with only spaces to separate them.
fn may_have_lost_blanks(rows: &[Row], marks: &Marks) -> bool {
    let cells = || rows.iter().flat_map(Row::filled);
    let is_letter = |cell| matches!(marks.sign(cell), Some(Sign::Letter(_)));
    rows.iter().all(|row| row.separator >= Separator::Space)
        && rows.iter().any(|row| row.cells.len() != rows[0].cells.len())
        && cells().any(is_letter)
        && cells().all(|cell| is_letter(cell) || counting::is_label(cell))
}
