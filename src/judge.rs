//! The evaluation: validate the shape, look for a winner, then look for empty cells.

use crate::error::size_hint;
use crate::rules::{Goal, Tally};
use crate::verdict::Win;
use crate::{Board, Cell, Direction, Error, ErrorKind, Line, Player, Rules, Verdict};

/// The verdict on a board, by the definition.
pub(crate) fn judge(rules: &Rules, board: &Board) -> Result<Verdict, Error> {
    let goal = validate_shape(rules, board)?;
    let win = find_winner(winning_lines(board, goal))?;
    if rules.has_gravity() {
        validate_gravity(board)?;
    }
    let empty = board.count(Cell::Empty);
    Ok(Verdict::new(win, Some(empty), rules.turn(tally(board))))
}

/// Checks the board's size, and returns the runs that win on it.
pub(crate) fn validate_shape(rules: &Rules, board: &Board) -> Result<Goal, Error> {
    let size = board.size();
    if let Some(expected) = rules.size().filter(|&expected| expected != size) {
        return Err(Error::wrong_size(size, expected).with_hint(size_hint(size)));
    }
    rules.goal(Some(size)).ok_or_else(|| {
        let why = format!("the board is {size}: not square, so it has no usual line length");
        ErrorKind::Shape.because(why).with_hint("say how many in a row win with -k")
    })
}

/// Every winning run with its player, by first cell and then by direction.
pub(crate) fn winning_lines(board: &Board, goal: Goal) -> impl Iterator<Item = Win> {
    (0..board.size().area()).flat_map(move |index| {
        Direction::ALL.into_iter().filter_map(move |way| line_from(board, goal, index, way))
    })
}

/// The winning run that begins at the cell `index`, if one does.
pub(crate) fn line_from(board: &Board, goal: Goal, index: usize, way: Direction) -> Option<Win> {
    // Give up at once if the first cell is empty.
    let player = board.cells()[index].player()?;
    let start = board.size().position(index);
    let (down, right) = way.step();
    let is_own = |steps: i64| {
        board.get((start.row + down * steps, start.column + right * steps)) == Some(player.into())
    };
    // Measuring each run from its first cell alone keeps the time linear for any k.
    if is_own(-1) {
        return None;
    }
    let length = (0..).take_while(|&steps| is_own(steps)).count();
    goal.is_met_by(length).then_some((player, Line { start, direction: way, length }))
}

/// The one player who has a line, and the first such line.
fn find_winner(lines: impl Iterator<Item = Win>) -> Result<Option<Win>, Error> {
    let mut first_lines = [None; 2];
    lines.for_each(|(player, line)| {
        first_lines[player as usize].get_or_insert(line);
    });
    match first_lines {
        [None, None] => Ok(None),
        [Some(line), None] => Ok(Some((Player::X, line))),
        [None, Some(line)] => Ok(Some((Player::O, line))),
        [Some(x), Some(o)] => Err(ErrorKind::TwoWinners.because(format!(
            "both players have a line: X {} from {}, and O {} from {}",
            x.direction, x.start, o.direction, o.start
        ))),
    }
}

fn validate_gravity(board: &Board) -> Result<(), Error> {
    let Some(index) = board.first_floating() else { return Ok(()) };
    let mark = board.cells()[index];
    let at = board.size().position(index);
    let error =
        ErrorKind::Floating.because(format!("the {mark} at {at} floats above an empty cell"));
    let ways = board.ways_to_stand();
    if ways.is_empty() {
        return Err(error);
    }
    Err(error.with_hint(format!("no mark floats if the board is read {}", ways.join(", or "))))
}

pub(crate) fn tally(board: &Board) -> Tally {
    Tally([board.count(Cell::X), board.count(Cell::O)])
}
