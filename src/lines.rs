//! The winning lines of a board, found by walking from each cell.

use crate::rules::Goal;
use crate::verdict::Win;
use crate::{Board, Direction, Error, ErrorKind, Line, Player};

/// Every winning run with its player, by first cell and then by direction.
pub(crate) fn winning_lines(board: &Board, goal: Goal) -> impl Iterator<Item = Win> {
    (0..board.size().area()).flat_map(move |index| {
        Direction::ALL
            .into_iter()
            .filter_map(move |direction| line_from(board, goal, index, direction))
    })
}

/// The winning run that begins at the cell `index`, if one does.
pub(crate) fn line_from(
    board: &Board,
    goal: Goal,
    index: usize,
    direction: Direction,
) -> Option<Win> {
    // Give up at once if the first cell is empty.
    let player = board.cells()[index].player()?;
    let start = board.size().position(index);
    let (down, right) = direction.step();
    let is_own = |steps: i64| {
        board.get((start.row + down * steps, start.column + right * steps)) == Some(player.into())
    };
    // Measuring each run from its first cell alone keeps the time linear for any k.
    if is_own(-1) {
        return None;
    }
    let length = (0..).take_while(|&steps| is_own(steps)).count();
    goal.is_met_by(length).then_some((player, Line { start, direction, length }))
}

/// The one player who has a line, and the first such line.
pub(crate) fn find_winner(lines: impl Iterator<Item = Win>) -> Result<Option<Win>, Error> {
    let mut first_lines = [None; 2];
    for (player, line) in lines {
        first_lines[player as usize].get_or_insert(line);
    }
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
