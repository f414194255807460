//! Boards in one-hot form, as neural networks take them: a plane of 0 and 1 for each kind of cell.

use std::iter::StepBy;
use std::slice::Iter;

use super::marks::{bare, integer};
use super::matrix;
use crate::input::source::{Fault, quote};
use crate::input::{Options, Planes};
use crate::{Board, Cell, Error, ErrorKind, Position, Rules, Size};

/// Those of X, O and the empty cells, and one for the turn.
pub(crate) const MOST_PLANES: usize = 4;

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
    let order = options.order(is_flat);
    let area = size.area();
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
    let mut claim = None;
    let mut last = "";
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

/// Whether a block of bits with these sides is, in one-hot form, a position that play can reach.
pub(crate) fn could_be_position(sides: &[usize], bits: &[bool], options: &Options) -> bool {
    let &[outer, middle, inner] = sides else { return false };
    let stacked = || bits.chunks(middle * inner).map(<[bool]>::to_vec).collect();
    let channel = |first| bits[first..].iter().step_by(inner).copied().collect();
    let channels = || (0..inner).map(channel).collect();
    let fits = |count, rows, columns| {
        if !(2..=MOST_PLANES).contains(&count) {
            return None;
        }
        matrix::upright_size(Size::new(rows, columns).ok()?, options).ok()
    };
    fits(outer, middle, inner).is_some_and(|size| show_position(stacked(), size, options))
        || fits(inner, outer, middle).is_some_and(|size| show_position(channels(), size, options))
}

/// Whether the planes are those of X and O in some order, with or without one for the empty cells
/// and a constant one for the turn.
fn show_position(planes: Vec<Vec<bool>>, size: Size, options: &Options) -> bool {
    let pairs = (0..planes.len()).flat_map(|x| (0..x).map(move |o| (x, o)));
    pairs.into_iter().any(|(x, o)| {
        let cell = |bits| match bits {
            (true, true) => None,
            (true, false) => Some(Cell::X),
            (false, true) => Some(Cell::O),
            (false, false) => Some(Cell::Empty),
        };
        let bits = planes[x].iter().copied().zip(planes[o].iter().copied());
        let Some(cells) = bits.map(cell).collect::<Option<Vec<_>>>() else { return false };
        let empty: Vec<_> = cells.iter().map(|&cell| cell == Cell::Empty).collect();
        let is_constant = |plane: &[bool]| plane.iter().all(|&bit| bit == plane[0]);
        let others = (0..planes.len()).filter(|&index| index != x && index != o);
        let others: Vec<_> = others.map(|index| &planes[index]).collect();
        let others_fit = match others[..] {
            [one] => *one == empty || is_constant(one),
            [one, other] => {
                (*one == empty && is_constant(other)) || (*other == empty && is_constant(one))
            }
            _ => true,
        };
        others_fit && is_reachable(&Board::from_written(size, cells, options.order(false)), options)
    })
}

/// Planes do not show who began, nor which way is down.
fn is_reachable(board: &Board, options: &Options) -> bool {
    let in_a_row = options.rules.and_then(|rules| rules.in_a_row());
    let longest = board.size().rows.max(board.size().columns);
    let Ok(rules) = Rules::any_size(in_a_row.or(Some(longest))) else { return false };
    let is_exact = options.rules.is_some_and(|rules| rules.is_exact());
    rules.with_exact(is_exact).with_first(None).prove(board).is_ok()
}
