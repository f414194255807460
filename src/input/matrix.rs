//! Where every form meets: rows of cells as written become an upright board of the right shape.

use super::Options;
use super::fault::Fault;
use super::resolve::resolve;
use crate::error::counted;
use crate::{Board, Error, ErrorKind, Size};

/// The texts of some cells.
pub(super) trait Cells<'a>: ExactSizeIterator<Item = &'a str> + Clone {}

impl<'a, I: ExactSizeIterator<Item = &'a str> + Clone> Cells<'a> for I {}

/// The board that these rows show.
#[inline]
pub(super) fn board<'a>(
    rows: impl Iterator<Item = impl Cells<'a>> + Clone,
    options: &Options,
) -> Result<Board, Fault> {
    let written = shape(rows.clone(), options)?;
    let size = if options.by_column { written.transposed() } else { written };
    if let Some(expected) = options.size
        && expected != size
    {
        return Err(wrong_size(size, expected, options).into());
    }
    let cells = resolve(rows.flatten(), size.area(), options)?;
    Ok(Board::from_written(size, cells, options.order(false)))
}

/// The same, for rows that have been collected.
pub(super) fn table_board<'a>(
    rows: &[impl AsRef<[&'a str]>],
    options: &Options,
) -> Result<Board, Fault> {
    board(rows.iter().map(|row| row.as_ref().iter().copied()), options)
}

/// The board that these cells fill, one row after another.
#[inline]
pub(super) fn flat_board<'a>(cells: impl Cells<'a>, options: &Options) -> Result<Board, Fault> {
    if let Some(size) = options.size
        && size.area() == cells.len()
    {
        let cells = resolve(cells, size.area(), options)?;
        return Ok(Board::from_written(size, cells, options.order(true)));
    }
    refuse_ellipsis(cells.clone())?;
    let error = wrong_length(cells.len(), options);
    if cells.len() > 1 && cells.clone().all(|cell| cell.trim().is_empty()) {
        return Err(error.with_hint("the line has separators alone: remove it").into());
    }
    Err(error.into())
}

/// Whether the rows are a rectangle, and of the expected size if there is one.
pub(super) fn fits<'a>(rows: &[impl AsRef<[&'a str]>], options: &Options) -> bool {
    let Some(first) = rows.first() else { return false };
    let width = first.as_ref().len();
    rows.iter().all(|row| row.as_ref().len() == width)
        && options
            .written_size()
            .is_none_or(|size| size.rows == rows.len() && size.columns == width)
}

/// numpy and pandas print `...` in place of the middle of a large table.
#[inline]
pub(super) fn refuse_ellipsis<'a>(row: impl Cells<'a>) -> Result<(), Fault> {
    let inner = row.len().saturating_sub(2);
    let is_ellipsis = |cell: &&str| cell.len() >= 3 && matches!(cell.trim(), "..." | "…");
    match row.skip(1).take(inner).find(is_ellipsis) {
        Some(dots) => Err(left_out(dots)),
        None => Ok(()),
    }
}

pub(super) fn left_out(dots: &str) -> Fault {
    let error = ErrorKind::Ambiguous.because("`...` stands for cells that were left out");
    Fault::at(dots, error.with_hint("print the board whole: with numpy, print(board.tolist())"))
}

#[inline]
fn shape<'a>(
    mut rows: impl Iterator<Item = impl Cells<'a>> + Clone,
    options: &Options,
) -> Result<Size, Fault> {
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

fn wrong_size(found: Size, expected: Size, options: &Options) -> Error {
    let error = Error::wrong_size(found, expected);
    if options.by_column && found == expected.transposed() {
        return error.with_hint(format!("leave out --by-column, or pass --size {found}"));
    }
    error
}

/// A line or flat list of `count` cells that is no board.
fn wrong_length(count: usize, options: &Options) -> Error {
    let cells = counted(count, "cell");
    match options.size {
        _ if count == 0 => Error::no_cells(),
        None if count > Size::MAX_SIDE => Error::side_too_long(),
        None => ErrorKind::Ambiguous
            .because(format!(
                "a lone line of {cells} may be one row, or a whole board of any shape"
            ))
            .with_hint("give its shape with --size, or separate its rows with `/`"),
        Some(_) if count >= options.cell_limit() => {
            Error::side_too_long().with_hint("if the line is a whole board, give its --size")
        }
        Some(size) => {
            let area = size.area();
            let message =
                format!("found a line of {cells} (1x{count}), but a {size} board has {area}");
            ErrorKind::Shape.because(message).with_hint(match count.isqrt() {
                side if side > 1 && side * side == count => {
                    format!("to judge a {side}x{side} board, pass --size {side}")
                }
                _ => "to judge a board of another shape, pass --size RxC".to_owned(),
            })
        }
    }
}
