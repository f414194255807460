//! Why a grid has no reading that fits, and what would help.

use super::cells::is_blank;
use super::counting;
use super::row::Row;
use super::separator::Separator;
use super::spaces;
use super::strokes::is_stroked;
use crate::input::Options;
use crate::input::cells::{Marks, matrix};
use crate::input::source::Fault;
use crate::{Cell, ErrorKind, Size};

type CellRows<'t, 'a> = [&'t [&'a str]];

/// The fault in the `likeliest` reading of these rows, unless blank edges explain it better.
pub(super) fn explain<'a>(
    rows: &[Row<'a>],
    likeliest: &CellRows<'_, 'a>,
    options: &Options,
) -> Fault {
    let whole: Vec<_> = rows.iter().map(Row::inner).collect();
    let (table, hint) = match options.written_size() {
        Some(size) if is_too_large_by_blanks(likeliest, size) => (likeliest, Some(BLANK_EDGES)),
        Some(size) if is_too_large_by_blanks(&whole, size) => (&whole[..], Some(BLANK_EDGES)),
        Some(size) => (likeliest, other_cause(rows, size, &options.marks)),
        None => (likeliest, None),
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

fn is_too_large_by_blanks(table: &CellRows, size: Size) -> bool {
    let holds_board = table.len() >= size.rows && table.iter().all(|row| row.len() >= size.columns);
    let is_larger = table.len() > size.rows || table.iter().any(|row| row.len() > size.columns);
    let height = span(filled_cells(table).map(|(row, _)| row));
    let width = span(filled_cells(table).map(|(_, column)| column));
    holds_board && is_larger && height <= size.rows && width <= size.columns
}

/// The row and the column of each cell that is not blank.
fn filled_cells(table: &CellRows) -> impl Iterator<Item = (usize, usize)> + Clone {
    table.iter().enumerate().flat_map(|(row, cells)| {
        (0..cells.len()).filter(|&column| !is_blank(cells[column])).map(move |column| (row, column))
    })
}

/// How many indexes there are from the least to the greatest.
fn span(indexes: impl Iterator<Item = usize> + Clone) -> usize {
    let ends = indexes.clone().min().zip(indexes.max());
    ends.map_or(0, |(first, last)| last - first + 1)
}

/// A likelier cause of a wrong shape than a board of another size.
fn other_cause(rows: &[Row], size: Size, marks: &Marks) -> Option<&'static str> {
    let undashed = rows.iter().filter(|row| !is_dashes(row)).count();
    if undashed == size.rows && rows.len() > size.rows {
        Some("lines of dashes were taken for rows of empty cells: if they are rules, remove them")
    } else if rows.len() > size.rows && rows.iter().any(Row::is_blank) {
        Some("a row of nothing but separators counts as a row of empty cells: remove it")
    } else if may_have_lost_blanks(rows, size, marks) {
        Some("if spaces stand for empty cells, write `.` for them, or separate the cells with bars")
    } else {
        None
    }
}

fn is_dashes(row: &Row) -> bool {
    !row.is_blank() && row.filled().all(|cell| cell.trim() == "-")
}

/// Whether these are uneven rows of letters and labels, with only spaces to separate them.
fn may_have_lost_blanks(rows: &[Row], size: Size, marks: &Marks) -> bool {
    let are_spaced = rows.iter().all(|row| row.separator >= Separator::Space);
    let are_uneven = rows.iter().any(|row| row.cells.len() != rows[0].cells.len());
    let most_letters = rows.iter().map(|row| count_letters(row, marks)).max().unwrap_or(0);
    let mut cells = rows.iter().flat_map(Row::filled);
    are_spaced
        && (are_uneven || spaces::may_be_cells(rows, marks))
        && (1..=size.columns).contains(&most_letters)
        && cells.all(|cell| marks.is_letter(cell) || counting::is_label(cell))
}

fn count_letters(row: &Row, marks: &Marks) -> usize {
    row.filled().filter(|cell| marks.is_letter(cell)).count()
}

/// Whether a table has marks, and empty cells only where a rule or a border would be: in whole rows
/// of strokes, in blank rows or columns at its edges, or between doubled bars.
pub(super) fn empty_cells_may_be_decoration(table: &CellRows, marks: &Marks) -> bool {
    let width = table.first().map_or(0, |row| row.len());
    let kept = (0..table.len()).filter(|&index| !may_be_rule(table, index, marks));
    let rows: Vec<_> = kept.map(|index| table[index]).collect();
    let columns: Vec<_> = (0..width).filter(|&column| !may_be_border(&rows, column)).collect();
    let has_decoration = rows.len() < table.len() || columns.len() < width;
    let mut rest = rows.iter().flat_map(|row| columns.iter().map(|&column| row[column]));
    let is_rest_full = rest.all(|cell| !is_empty(cell, marks));
    has_decoration && !rows.is_empty() && !columns.is_empty() && is_rest_full
}

fn may_be_rule(table: &CellRows, index: usize, marks: &Marks) -> bool {
    let is_at_edge = index == 0 || index + 1 == table.len();
    table[index].iter().all(|cell| {
        is_empty(cell, marks) && (is_stroked(cell, marks) || (is_at_edge && is_blank(cell)))
    })
}

fn may_be_border(rows: &CellRows, column: usize) -> bool {
    rows.iter().all(|row| {
        let is_at_edge = column == 0 || column + 1 == row.len();
        row[column].is_empty() || (is_at_edge && is_blank(row[column]))
    })
}

fn is_empty(cell: &str, marks: &Marks) -> bool {
    marks.cell(cell) == Some(Cell::Empty)
}
