//! Where every form meets: rows of cells as written become an upright board of the right shape.

use super::Options;
use super::fault::Fault;
use super::resolve::resolve;
use crate::error::counted;
use crate::order::Order;
use crate::{Board, Error, ErrorKind, Rules, Size};

/// The texts of some cells.
pub(super) trait Cells<'a>: ExactSizeIterator<Item = &'a str> + Clone {}

impl<'a, I: ExactSizeIterator<Item = &'a str> + Clone> Cells<'a> for I {}

/// The board that these rows show.
pub(super) fn board<'a>(
    rows: impl Iterator<Item = impl Cells<'a>> + Clone,
    options: &Options,
) -> Result<Board, Fault> {
    let written = match options.written_size() {
        Some(size) if has_size(rows.clone(), size) => size,
        _ => shape(rows.clone(), options)?,
    };
    let size = upright_size(written, options);
    if let Some(expected) = options.size
        && expected != size
    {
        let error = Error::wrong_size(size, expected);
        return Err(with_hint_for_size(error, size, rows.flatten(), options).into());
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
pub(super) fn flat_board<'a>(cells: impl Cells<'a>, options: &Options) -> Result<Board, Fault> {
    if let Some(size) = options.size
        && size.area() == cells.len()
    {
        let cells = resolve(cells, size.area(), options)?;
        return Ok(Board::from_written(size, cells, options.order(true)));
    }
    refuse_ellipsis(cells.clone())?;
    let error = wrong_length(cells.clone(), options);
    if cells.len() > 1 && cells.clone().all(|cell| cell.trim().is_empty()) {
        return Err(error.with_hint("the line has nothing but separators: remove it").into());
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

fn has_size<'a>(rows: impl Iterator<Item = impl Cells<'a>>, size: Size) -> bool {
    let mut count = 0;
    rows.inspect(|_| count += 1).all(|row| row.len() == size.columns) && count == size.rows
}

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

/// The size of a board whose lines and cells on a line are as given.
pub(super) fn upright_size(written: Size, options: &Options) -> Size {
    if options.by_column { written.transposed() } else { written }
}

/// Adds the options that would read these cells as a board of `size`, if they are all marks.
fn with_hint_for_size<'a>(
    error: Error,
    size: Size,
    texts: impl Iterator<Item = &'a str> + Clone,
    options: &Options,
) -> Error {
    let mut sized = options.clone();
    sized.size = Some(size);
    let Ok(cells) = resolve(texts, size.area(), &sized) else { return error };

    // The lines may be columns: of the expected board, or of a Connect Four board.
    let turned = size.transposed();
    let is_expected = options.size == Some(turned);
    let order = options.order(false);
    let other_way = Order { by_column: !order.by_column, ..order };
    let orders = [other_way, Order { bottom_up: !order.bottom_up, ..other_way }];
    let stands = |&order: &Order| {
        Board::from_written(turned, cells.clone(), order).first_floating().is_none()
    };
    let advice = |better| format!("read it {}", order.advice(better));
    match orders.into_iter().find(stands) {
        Some(better) if is_expected && options.gravity => {
            error.with_hint(format!("for a {turned} board, {}", advice(better)))
        }
        _ if is_expected => error.with_hint(format!("for a {turned} board, {}", advice(other_way))),
        Some(better) if Some(turned) == Rules::CONNECT_FOUR.size() => error
            .with_hint(format!("for Connect Four, pass --game connect4 and {}", advice(better))),
        _ => error.with_size_hint(size),
    }
}

/// A line or flat list of cells that is no board.
fn wrong_length<'a>(texts: impl Cells<'a>, options: &Options) -> Error {
    let count = texts.len();
    let cells = counted(count, "cell");
    let expected = match options.size {
        _ if count == 0 => return Error::no_cells(),
        None if count > Size::MAX_SIDE => return Error::side_too_long(),
        None => {
            return ErrorKind::Ambiguous
                .because(format!(
                    "a single line of {cells} may be one row, or a whole board of any shape"
                ))
                .with_hint("give its shape with --size, or separate its rows with `/`");
        }
        Some(_) if count >= options.cell_limit() => {
            return Error::side_too_long()
                .with_hint("if the line is a whole board, give its --size");
        }
        Some(size) => size,
    };
    let area = expected.area();
    let error = ErrorKind::Shape
        .because(format!("found a line of {cells} (1x{count}), but a {expected} board has {area}"));
    let side = count.isqrt();
    let sizes = [Size::new(side, side).ok(), Rules::CONNECT_FOUR.size()];
    // A line that is shorter than a row and a half is likelier a row than a tiny board.
    let could_be_board = count >= 9 || 2 * count > 3 * expected.columns;
    match sizes.into_iter().flatten().find(|size| size.area() == count) {
        Some(size) if could_be_board && resolve(texts, count, options).is_ok() => {
            error.with_size_hint(size)
        }
        _ => error,
    }
}
