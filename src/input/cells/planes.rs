//! Boards in one-hot form, as neural networks take them: a plane of 0 and 1 for each kind of cell.

use std::iter::StepBy;
use std::slice::Iter;

use super::marks::{bare, integer};
use super::{Texts, matrix};
use crate::input::source::{Fault, quote};
use crate::input::{Options, Planes};
use crate::{Board, Cell, Error, ErrorKind, Position};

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
pub(crate) fn board(sides: &[usize], entries: &[&str], options: &Options) -> Result<Board, Fault> {
    let planes = options.planes.as_ref().ok_or_else(Error::no_board)?;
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
        let at = size.position(order.upright(index, size));
        cell_of(entries[first..].iter().step_by(step), planes, at)
    };
    Ok(Board::from_written(size, (0..area).map(cell).collect::<Result<_, _>>()?, order))
}

/// The cell that has these entries, one in each plane.
fn cell_of(entries: StepBy<Iter<&str>>, planes: &Planes, at: Position) -> Result<Cell, Fault> {
    let fault = |entry, why: &str| Fault::new(entry, ErrorKind::Mark, format!("at {at}, {why}"));
    let (mut claim, mut last) = (None, "");
    for (plane, &entry) in planes.order.iter().zip(entries) {
        let Some(cell) = plane else { continue };
        let not_a_bit = || fault(entry, &format!("{} is not 0 or 1", quote(entry)));
        if bit(entry).ok_or_else(not_a_bit)? && claim.replace(*cell).is_some() {
            return Err(fault(entry, "two planes are set for the cell"));
        }
        last = entry;
    }
    if claim.is_none() && planes.order.contains(&Some(Cell::Empty)) {
        return Err(fault(last, "no plane is set for the cell"));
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
pub(crate) fn are_likely<'a>(sides: Option<Vec<usize>>, entries: impl Texts<'a>) -> bool {
    let Some(&[count @ (2 | 3), rows, columns]) = sides.as_deref() else { return false };
    let Some(bits) = entries.map(bit).collect::<Option<Vec<_>>>() else { return false };
    let area = rows * columns;
    let is_set_twice = |cell| bits[cell..].iter().step_by(area).filter(|&&bit| bit).count() > 1;
    let is_one_hot = |cell: &[bool]| cell.iter().filter(|&&bit| bit).count() == 1;
    !(0..area).any(is_set_twice)
        || ([count, rows] == [3, 3] && bits.chunks(columns).all(is_one_hot))
}
