//! Boards in one-hot form, as neural networks take them: a plane of 0 and 1 for each kind of cell.

use super::marks::{bare, integer};
use super::matrix;
use crate::input::source::{Fault, quote};
use crate::input::{Options, Planes};
use crate::{Board, Cell, Error, ErrorKind};

/// What one entry of a plane says: 0, 1, false or true, in any spelling.
pub(crate) fn bit(text: &str) -> Option<bool> {
    let text = bare(text);
    match integer(&text) {
        Some(0) => Some(false),
        Some(1) => Some(true),
        _ => text.to_ascii_lowercase().parse().ok(),
    }
}

/// The board in a block of entries with these sides: three, or fewer where cells are listed flat.
pub(crate) fn board(
    sides: &[usize],
    entries: &[&str],
    planes: &Planes,
    options: &Options,
) -> Result<Board, Fault> {
    let count = planes.order.len();
    let split = if planes.are_innermost { sides.split_last() } else { sides.split_first() };
    let fits_flat = options.area().is_some_and(|area| area * count == entries.len());
    let (size, is_flat) = match (split, options.size) {
        (Some((&found, &[rows, columns])), _) if found == count => {
            (matrix::upright_size(Board::size_of(rows, columns)?, options)?, false)
        }
        (Some((&found, &[_])), Some(size)) if found == count && fits_flat => (size, true),
        (Some((_, [])), Some(size)) if fits_flat => (size, true),
        _ => return Err(wrong_shape(sides, planes, options).into()),
    };
    let (order, area) = (options.order(is_flat), size.area());
    let cell = |index| {
        let (first, step) = if planes.are_innermost { (index * count, 1) } else { (index, area) };
        cell_of(entries[first..].iter().step_by(step).copied(), planes).map_err(|(entry, why)| {
            let at = size.position(order.upright(index, size));
            Fault::at(entry, ErrorKind::Mark.because(format!("at {at}, {why}")))
        })
    };
    Ok(Board::from_written(size, (0..area).map(cell).collect::<Result<_, _>>()?, order))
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
        [length] => format!("a list of {length}"),
        _ => sides.iter().map(usize::to_string).collect::<Vec<_>>().join("x"),
    };
    ErrorKind::Shape.because(format!("expected one-hot planes of {expected}, found {found}"))
}

/// Whether a block with these sides is likelier one board in one-hot form than several boards: two
/// or three planes that set no cell twice, or rows of three cells that each set one of three.
pub(crate) fn are_likely<'a>(sides: &[usize], entries: impl Iterator<Item = &'a str>) -> bool {
    let &[count @ (2 | 3), rows, columns] = sides else { return false };
    let Some(bits) = entries.map(bit).collect::<Option<Vec<_>>>() else { return false };
    let area = rows * columns;
    let is_set_twice = |cell| bits[cell..].iter().step_by(area).filter(|&&bit| bit).count() > 1;
    let is_one_hot = |cell: &[bool]| cell.iter().filter(|&&bit| bit).count() == 1;
    !(0..area).any(is_set_twice)
        || ([count, rows] == [3, 3] && bits.chunks(columns).all(is_one_hot))
}
