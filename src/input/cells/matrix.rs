//! Where every form meets: rows of cells as written become an upright board of the right shape.

use crate::error::counted;
use crate::input::Options;
use crate::input::cells::marks::{Texts, bare, integer};
use crate::input::cells::resolve::resolve;
use crate::input::source::Fault;
use crate::order::Order;
use crate::{Board, Cell, Error, ErrorKind, Rules, Size};

/// The texts of some cells.
pub(crate) trait Cells<'a>: ExactSizeIterator<Item = &'a str> + Clone {}

impl<'a, I: ExactSizeIterator<Item = &'a str> + Clone> Cells<'a> for I {}

/// Some rows of them.
pub(crate) trait Rows<'a>: Iterator<Item: Cells<'a>> + Clone {}

impl<'a, I: Iterator<Item: Cells<'a>> + Clone> Rows<'a> for I {}

/// The board that these rows show.
pub(crate) fn board<'a>(rows: impl Rows<'a>, options: &Options) -> Result<Board, Fault> {
    let size = upright_size(shape(rows.clone(), options)?, options)?;
    filled(size, rows.flatten(), options.order(false), options)
}

fn filled<'a>(
    size: Size,
    mut texts: impl Texts<'a>,
    order: Order,
    options: &Options,
) -> Result<Board, Fault> {
    let cells = resolve(texts.clone(), options)?;
    // The first cell is passed over, as its number may be 0.
    let free = (1..cells.len()).find(|&index| cells[index] == Cell::Empty);
    let number = free.and_then(|index| integer(&bare(texts.nth(index)?)));
    let mut board = Board::from_written(size, cells, order);
    board.is_numbered = number.is_some_and(|number| number > 0);
    Ok(board)
}

/// The same, for rows that have been collected.
pub(crate) fn table_board(rows: &[Vec<&str>], options: &Options) -> Result<Board, Fault> {
    board(rows.iter().map(|row| row.iter().copied()), options)
}

/// The board that these cells fill, one row after another.
pub(crate) fn flat_board<'a>(cells: impl Cells<'a>, options: &Options) -> Result<Board, Fault> {
    if let Some(size) = options.size.filter(|size| size.area() == cells.len()) {
        return filled(size, cells, options.order(true), options);
    }
    refuse_ellipsis(cells.clone())?;
    let error = wrong_length(cells.len(), options);
    if cells.len() > 1 && cells.clone().all(|cell| cell.trim().is_empty()) {
        return Err(error.with_hint("the line has nothing but separators: remove it").into());
    }
    Err(error.into())
}

/// Whether the rows are a rectangle, and of the expected size if there is one.
pub(crate) fn fits(rows: &[Vec<&str>], options: &Options) -> bool {
    let Some(width) = rows.first().map(Vec::len) else { return false };
    let is_expected = |size: Size| size.rows == rows.len() && size.columns == width;
    rows.iter().all(|row| row.len() == width) && options.written_size().is_none_or(is_expected)
}

/// numpy and pandas print `...` in place of the middle of a large table.
pub(crate) fn refuse_ellipsis<'a>(row: impl Cells<'a>) -> Result<(), Fault> {
    let inner = row.len().saturating_sub(2);
    let is_ellipsis = |cell: &&str| cell.len() >= 3 && matches!(cell.trim(), "..." | "…");
    row.skip(1).take(inner).find(is_ellipsis).map_or(Ok(()), |dots| Err(left_out(dots)))
}

pub(crate) fn left_out(dots: &str) -> Fault {
    let error = ErrorKind::Ambiguous.because("`...` stands for cells that were left out");
    Fault::at(dots, error.with_hint("print the board whole: with numpy, print(board.tolist())"))
}

fn shape<'a>(mut rows: impl Rows<'a>, options: &Options) -> Result<Size, Fault> {
    let widths = rows.clone().map(|row| row.len());
    let size = Board::size_of(widths.clone().count(), widths.clone().max().unwrap_or(0))?;
    if widths.clone().all(|width| width == size.columns) {
        return Ok(size);
    }
    // Blame the first row that differs from the expected width, or failing that from the first row.
    let expected = widths.clone().find(|&width| Some(width) == options.width());
    let expected = expected.or(widths.clone().next()).unwrap_or(0);
    let (odd, width) = widths.enumerate().find(|&(_, width)| width != expected).unwrap_or_default();
    let error = Error::ragged(odd, width, expected);
    match rows.nth(odd).and_then(|row| row.take(expected + 1).last()) {
        Some(cell) => Err(Fault::at(cell, error)),
        None => Err(error.into()),
    }
}

/// The size of a board whose lines and cells on a line are as given, if that size is expected.
pub(crate) fn upright_size(written: Size, options: &Options) -> Result<Size, Error> {
    let size = if options.by_column { written.transposed() } else { written };
    match options.size {
        Some(expected) if expected != size => Err(Error::wrong_size(size, expected)),
        _ => Ok(size),
    }
}

/// A line or flat list of cells that is no board.
fn wrong_length(count: usize, options: &Options) -> Error {
    let cells = counted(count, "cell");
    if count == 0 {
        return Error::no_cells();
    }
    if count >= options.cell_limit() || (options.size.is_none() && count > Size::MAX_SIDE) {
        return Error::side_too_long().with_hint("if the line is a whole board, give its --size");
    }
    let Some(expected) = options.size else {
        let why = format!("a single line of {cells} may be one row, or a whole board of any shape");
        let hint = "give its shape with --size, or separate its rows with `/`";
        return ErrorKind::Ambiguous.because(why).with_hint(hint);
    };
    let area = expected.area();
    let why = format!("found a line of {cells} (1x{count}), but a {expected} board has {area}");
    let sizes = [Size::new(count.isqrt(), count.isqrt()).ok(), Rules::CONNECT_FOUR.size()];
    // A line that is shorter than a row and a half is likelier a row than a tiny board.
    let could_be_board = count >= 9 || 2 * count > 3 * expected.columns;
    let size = sizes.into_iter().flatten().find(|size| could_be_board && size.area() == count);
    ErrorKind::Shape.because(why).with_size(size)
}
