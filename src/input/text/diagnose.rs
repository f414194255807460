//! Why a grid has no reading that fits, and what would help.

use super::cells::is_blank;
use super::counting;
use super::row::Row;
use super::separator::Separator;
use super::strokes::is_stroked;
use crate::input::Options;
use crate::input::cells::{Marks, matrix};
use crate::input::source::Fault;
use crate::{Cell, ErrorKind, Size};

type Table<'t, 'a> = [&'t [&'a str]];

/// The fault in the `likeliest` reading of these rows, unless blank edges explain it better.
pub(super) fn explain<'a>(rows: &[Row<'a>], likeliest: &Table<'_, 'a>, options: &Options) -> Fault {
    let whole: Vec<_> = rows.iter().map(Row::inner).collect();
    let size = options.written_size();
    let has_blank_edges =
        |table: &&Table| size.is_some_and(|size| is_too_large_by_blanks(table, size));
    let (table, hint) = match [likeliest, &whole].into_iter().find(has_blank_edges) {
        Some(table) => (table, Some(BLANK_EDGES)),
        None => (likeliest, size.and_then(|size| other_cause(rows, size, &options.marks))),
    };
    let uneven = "the board is ragged: its rows differ in their borders or labels";
    let board = matrix::board(table.iter().map(|row| row.iter().copied()), options);
    let fault = board.err().unwrap_or_else(|| ErrorKind::Shape.because(uneven).into());
    match hint {
        Some(hint) => fault.with_hint(hint),
        None => fault,
    }
}

const BLANK_EDGES: &str = "only blank rows or columns at its edges make the shape wrong: \
                           remove them, or write empty cells as `.`";

fn is_too_large_by_blanks(table: &Table, size: Size) -> bool {
    let is_filled = |cell: &&str| !is_blank(cell);
    let has_marks = |row: &&[&str]| row.iter().any(is_filled);
    let span = |ends: Option<(usize, usize)>| ends.map_or(0, |(first, last)| last - first + 1);
    let height = span(table.iter().position(has_marks).zip(table.iter().rposition(has_marks)));
    let starts = table.iter().filter_map(|row| row.iter().position(is_filled));
    let ends = table.iter().filter_map(|row| row.iter().rposition(is_filled));
    let holds_board = table.len() >= size.rows && table.iter().all(|row| row.len() >= size.columns);
    let is_larger = table.len() > size.rows || table.iter().any(|row| row.len() > size.columns);
    let width = span(starts.min().zip(ends.max()));
    holds_board && is_larger && height <= size.rows && width <= size.columns
}

/// A likelier cause of a wrong shape than a board of another size.
fn other_cause(rows: &[Row], size: Size, marks: &Marks) -> Option<&'static str> {
    let is_dashes = |row: &&Row| row.filled().all(|cell| cell.trim() == "-") && !row.is_blank();
    if rows.len() - rows.iter().filter(is_dashes).count() == size.rows && rows.len() > size.rows {
        Some("lines of dashes were taken for rows of empty cells: if they are rules, remove them")
    } else if rows.len() > size.rows && rows.iter().any(Row::is_blank) {
        Some("a row of nothing but separators counts as a row of empty cells: remove it")
    } else if may_have_lost_blanks(rows, size, marks) {
        Some("if spaces stand for empty cells, write `.` for them, or separate the cells with bars")
    } else {
        None
    }
}

/// Whether these are uneven rows of letters and labels, with only spaces to separate them.
fn may_have_lost_blanks(rows: &[Row], size: Size, marks: &Marks) -> bool {
    let cells = || rows.iter().flat_map(Row::filled);
    let is_letter = |cell| marks.is_letter(cell);
    rows.iter().all(|row| row.separator >= Separator::Space)
        && rows.iter().any(|row| row.cells.len() != rows[0].cells.len())
        && rows
            .iter()
            .all(|row| row.filled().filter(|cell| is_letter(cell)).count() <= size.columns)
        && cells().any(is_letter)
        && cells().all(|cell| is_letter(cell) || counting::is_label(cell))
}

/// Whether a table has marks, and empty cells only where a rule or a border would be: in whole rows
/// of strokes, in blank rows or columns at its edges, or between doubled bars.
pub(super) fn empty_cells_may_be_decoration(table: &Table, marks: &Marks) -> bool {
    let width = table.first().map_or(0, |row| row.len());
    let is_empty = |cell: &str| marks.cell(cell) == Some(Cell::Empty);
    let is_rule = |(index, row): &(usize, &&[&str])| {
        let is_at_edge = *index == 0 || index + 1 == table.len();
        let is_drawn = |cell: &str| is_stroked(cell, marks) || (is_at_edge && is_blank(cell));
        row.iter().all(|cell| is_empty(cell) && is_drawn(cell))
    };
    let rows: Vec<_> =
        table.iter().enumerate().filter(|row| !is_rule(row)).map(|(_, row)| row).collect();
    let is_border = |&column: &usize| {
        let is_at_edge = column == 0 || column + 1 == width;
        rows.iter().all(|row| row[column].is_empty() || (is_at_edge && is_blank(row[column])))
    };
    let columns: Vec<_> = (0..width).filter(|column| !is_border(column)).collect();
    let has_decoration = rows.len() < table.len() || columns.len() < width;
    let mut rest = rows.iter().flat_map(|row| columns.iter().map(|&column| row[column]));
    has_decoration && !rows.is_empty() && !columns.is_empty() && !rest.any(is_empty)
}
