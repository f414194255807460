//! Where every form meets: rows of cells as written become an upright board of the right shape.

use super::Options;
use super::fault::Fault;
use super::resolve::resolve;
use crate::error::counted;
use crate::{Board, Error, ErrorKind, Size};

/// The board that these rows show.
pub(super) fn board<'a>(
    rows: &[impl AsRef<[&'a str]>],
    options: &Options,
) -> Result<Board, Fault<'a>> {
    let written = shape(rows, options)?;
    let size = if options.by_column { written.transposed() } else { written };
    if let Some(expected) = options.size.filter(|&expected| expected != size) {
        return Err(wrong_size(size, expected, options).into());
    }
    let texts = rows.iter().flat_map(AsRef::as_ref).copied();
    let cells = resolve(texts, size.area(), options)?;
    if !options.by_column && !options.bottom_up {
        return Ok(Board::from_cells(size, cells));
    }
    let mut board = Board::new(size);
    for (index, cell) in cells.into_iter().enumerate() {
        board.cells_mut()[upright(index, size, options)] = cell;
    }
    Ok(board)
}

/// The board that these cells fill, one row after another.
pub(super) fn flat_board<'a>(cells: &[&'a str], options: &Options) -> Result<Board, Fault<'a>> {
    match options.written_size() {
        Some(written) if written.area() == cells.len() => {
            board(&cells.chunks(written.columns).collect::<Vec<_>>(), options)
        }
        _ => {
            refuse_ellipsis(cells)?;
            let error = wrong_length(cells.len(), options);
            let is_blank = cells.len() > 1 && cells.iter().all(|cell| cell.trim().is_empty());
            Err(if is_blank {
                error.with_hint("the line has separators alone: remove it")
            } else {
                error
            }
            .into())
        }
    }
}

/// Where the cell written in place `index` lies on the upright board.
pub(super) fn upright(index: usize, size: Size, options: &Options) -> usize {
    let (row, column) = match options.by_column {
        true => (index % size.rows, index / size.rows),
        false => (index / size.columns, index % size.columns),
    };
    (if options.bottom_up { size.rows - 1 - row } else { row }) * size.columns + column
}

/// Whether the rows are a rectangle, and of the expected size if there is one.
pub(super) fn fits<'a>(rows: &[impl AsRef<[&'a str]>], options: &Options) -> bool {
    let Some(first) = rows.first() else { return false };
    let found = (rows.len(), first.as_ref().len());
    rows.iter().all(|row| row.as_ref().len() == found.1)
        && options.written_size().is_none_or(|size| found == (size.rows, size.columns))
}

/// numpy and pandas print `...` in place of the middle of a large table.
pub(super) fn refuse_ellipsis<'a>(row: &[&'a str]) -> Result<(), Fault<'a>> {
    let inner = row.get(1..row.len().saturating_sub(1)).unwrap_or_default();
    let Some(dots) =
        inner.iter().find(|cell| cell.len() >= 3 && matches!(cell.trim(), "..." | "…"))
    else {
        return Ok(());
    };
    Err(left_out(dots))
}

pub(super) fn left_out(dots: &str) -> Fault<'_> {
    let error = ErrorKind::Ambiguous.because("`...` stands for cells that were left out");
    Fault::at(dots, error.with_hint("print the board whole: with numpy, print(board.tolist())"))
}

fn shape<'a>(rows: &[impl AsRef<[&'a str]>], options: &Options) -> Result<Size, Fault<'a>> {
    let widths = || rows.iter().map(|row| row.as_ref().len());
    let size = Board::size_of(rows.len(), widths().max().unwrap_or(0))?;
    if widths().all(|width| width == size.columns) {
        return Ok(size);
    }
    // Blame the first row that differs from the expected width, or failing that from the first row.
    let expected = options.width().filter(|&expected| widths().any(|width| width == expected));
    let expected = expected.unwrap_or(rows[0].as_ref().len());
    let odd = widths().position(|width| width != expected).unwrap_or(0);
    let row = rows[odd].as_ref();
    let error = Error::ragged(odd, row.len(), expected);
    Err(match row.get(expected).or(row.last()) {
        Some(cell) => Fault::at(cell, error),
        None => error.into(),
    })
}

fn wrong_size(found: Size, expected: Size, options: &Options) -> Error {
    let error = Error::wrong_size(found, expected);
    match options.by_column && found == expected.transposed() {
        true => error.with_hint(format!("leave out --by-column, or pass --size {found}")),
        false => error,
    }
}

/// A line or flat list of `count` cells that is no board.
fn wrong_length(count: usize, options: &Options) -> Error {
    let cells = counted(count, "cell");
    let Some(size) = options.size.filter(|_| count > 0) else {
        return match count {
            0 => Error::no_cells(),
            _ if count > Size::MAX_SIDE => Error::side_too_long(),
            _ => ErrorKind::Ambiguous
                .because(format!(
                    "a lone line of {cells} may be one row, or a whole board of any shape"
                ))
                .with_hint("give its shape with --size, or part its rows with `/`"),
        };
    };
    if count >= options.cell_limit() {
        return Error::side_too_long().with_hint("if the line is a whole board, give its --size");
    }
    let message =
        format!("found a line of {cells} (1x{count}), but a {size} board has {}", size.area());
    ErrorKind::Shape.because(message).with_hint(match count.isqrt() {
        side if side > 1 && side * side == count => {
            format!("to judge a {side}x{side} board, pass --size {side}")
        }
        _ => "to judge a board of another shape, pass --size RxC".to_owned(),
    })
}
