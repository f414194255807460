//! Boards in one-hot form, as neural networks take them: a plane of 0 and 1 for each kind of cell.

use super::brackets::{Form, Value};
use super::fault::{Fault, quote};
use super::marks::{bare, integer};
use super::matrix;
use super::options::{Options, Planes};
use crate::error::counted;
use crate::{Board, Cell, Error, ErrorKind, Size};

/// What one entry of a plane says: 0, 1, false or true, in any spelling.
pub(super) fn bit(text: &str) -> Option<bool> {
    if let [digit @ (b'0' | b'1')] | [digit @ (b'0' | b'1'), b'.', b'0'] = text.as_bytes() {
        return Some(*digit == b'1');
    }
    let text = bare(text);
    match integer(&text) {
        Some(0) => Some(false),
        Some(1) => Some(true),
        _ => text.to_ascii_lowercase().parse().ok(),
    }
}

/// The board in a value of three levels, or of fewer where the cells are listed flat.
pub(super) fn board(value: Value, planes: &Planes, options: &Options) -> Result<Board, Fault> {
    let count = planes.order.len();
    let sides = sides(value).unwrap_or_default();
    let cell_sides = if planes.are_innermost { sides.split_last() } else { sides.split_first() };
    let (size, is_flat) = match cell_sides {
        Some((&found, &[rows, columns])) if found == count => {
            (matrix::upright_size(Board::size_of(rows, columns)?, options), false)
        }
        Some((&found, &[area])) if found == count && Some(area) == options.area() => {
            return fill(value.leaves().collect(), options.size, true, planes, options);
        }
        Some((_, [])) => return flat_board(value.leaves().collect(), planes, options),
        _ => return Err(Fault::at(value.text(), wrong_shape(&sides, planes, options))),
    };
    if let Some(expected) = options.size
        && expected != size
    {
        return Err(Error::wrong_size(size, expected).with_size_hint(size).into());
    }
    fill(value.leaves().collect(), Some(size), is_flat, planes, options)
}

/// The board in one list of all the entries.
pub(super) fn flat_board(
    entries: Vec<&str>,
    planes: &Planes,
    options: &Options,
) -> Result<Board, Fault> {
    fill(entries, options.size, true, planes, options)
}

/// The length of the lists at each level, if they are all alike.
fn sides(value: Value) -> Option<Vec<usize>> {
    if value.form() == Form::CELL {
        return Some(Vec::new());
    }
    if value.form() == Form::FLAT {
        return Some(vec![value.cells().len()]);
    }
    let mut items = value.items().filter(|_| matches!(value.form(), Form::Nested(_)));
    let mut inner = sides(items.next()?)?;
    if !items.all(|item| sides(item).as_ref() == Some(&inner)) {
        return None;
    }
    inner.insert(0, value.items().count());
    Some(inner)
}

fn fill(
    entries: Vec<&str>,
    size: Option<Size>,
    is_flat: bool,
    planes: &Planes,
    options: &Options,
) -> Result<Board, Fault> {
    let count = planes.order.len();
    let Some(size) = size.filter(|size| size.area() * count == entries.len()) else {
        return Err(wrong_shape(&[entries.len()], planes, options).into());
    };
    let order = options.order(is_flat);
    let mut cells = Vec::with_capacity(size.area());
    for index in 0..size.area() {
        let (first, step) =
            if planes.are_innermost { (index * count, 1) } else { (index, size.area()) };
        let cell = cell_of(entries[first..].iter().step_by(step).copied(), planes);
        cells.push(cell.map_err(|(entry, why)| {
            let at = size.position(order.upright(index, size));
            Fault::at(entry, ErrorKind::Mark.because(format!("at {at}, {why}")))
        })?);
    }
    Ok(Board::from_written(size, cells, order))
}

/// The cell that has these entries, or the entry at fault and why.
fn cell_of<'a>(
    entries: impl Iterator<Item = &'a str>,
    planes: &Planes,
) -> Result<Cell, (&'a str, String)> {
    let mut claim = None;
    let mut last = "";
    for (plane, entry) in planes.order.iter().zip(entries) {
        let Some(cell) = plane else { continue };
        let is_set =
            bit(entry).ok_or_else(|| (entry, format!("{} is not 0 or 1", quote(entry))))?;
        if is_set && claim.replace(*cell).is_some() {
            return Err((entry, "two planes are set for the cell".to_owned()));
        }
        last = entry;
    }
    if claim.is_none() && planes.order.contains(&Some(Cell::Empty)) {
        return Err((last, "no plane is set for the cell".to_owned()));
    }
    Ok(claim.unwrap_or_default())
}

fn wrong_shape(sides: &[usize], planes: &Planes, options: &Options) -> Error {
    let count = planes.order.len();
    let board = options.written_size().map_or("RxC".to_owned(), |size| size.to_string());
    let expected =
        if planes.are_innermost { format!("{board}x{count}") } else { format!("{count}x{board}") };
    let found = match sides {
        [] => "a value that is not a block of numbers".to_owned(),
        [length] => format!("a list of {}", counted(*length, "number")),
        _ => sides.iter().map(usize::to_string).collect::<Vec<_>>().join("x"),
    };
    let error =
        ErrorKind::Shape.because(format!("expected one-hot planes of {expected}, found {found}"));
    match *sides {
        [first, _, _] if planes.are_innermost && first == count => error
            .with_hint("if the planes are the outer list, pass --planes in place of --channels"),
        [_, _, last] if !planes.are_innermost && last == count => {
            error.with_hint("if each cell is a list, pass --channels in place of --planes")
        }
        _ => error,
    }
}

/// The option that reads this value, if it looks like a board in one-hot form.
pub(super) fn hint(value: Value, is_in_array: bool, options: &Options) -> Option<&'static str> {
    const PLANES: &str = "if these are one-hot planes, name their order, as in --planes x,o";
    const CHANNELS: &str = "if each cell is a one-hot list, name its order, as in --channels x,o";
    let sides = sides(value).filter(|_| value.leaves().all(|entry| bit(entry).is_some()))?;
    let area = options.area().unwrap_or(0);
    let is_written_size = |rows, columns| {
        options.written_size().is_none_or(|size| (size.rows, size.columns) == (rows, columns))
    };
    match sides[..] {
        [_, rows, columns] if is_written_size(rows, columns) => Some(PLANES),
        [_, _, 2 | 3] => Some(CHANNELS),
        [_, _, _] => Some(PLANES),
        [2 | 3, length] if length == area => Some(PLANES),
        [length] if length == 2 * area || length == 3 * area => Some(PLANES),
        // One row of a board, whose rows were taken for an array of boards.
        [_, 2 | 3] if is_in_array && is_one_hot_row(value) => Some(CHANNELS),
        [_, _] if value.text().contains(['T', 't', 'F', 'f']) => Some(PLANES),
        _ => None,
    }
}

/// Whether no list in this matrix has more than one entry set.
pub(super) fn is_one_hot_row(value: Value) -> bool {
    value.items().all(|cell| cell.cells().filter(|entry| bit(entry) == Some(true)).count() <= 1)
}
