//! Whether X could soon be left with nothing but fouls, which loses a game of Renju with no line.

use crate::foul::FIVE;
use crate::geometry::Line;
use crate::{Board, Cell, Direction, Player, Position};

/// Two threes take four marks beside the move, and every other foul takes as many or more.
const FEWEST_MARKS: usize = 4;

/// False if X is sure to have a move that is no foul on each of its turns within so many plies.
pub(super) fn may_come(board: &Board, to_move: Player, plies: usize) -> bool {
    let is_last_ply_of_x = (plies % 2 == 1) == (to_move == Player::X);
    let last_turn = if is_last_ply_of_x { plies } else { plies.saturating_sub(1) };
    let earlier_moves = last_turn.saturating_sub(1) / 2;
    // Each ply takes one cell, so that many safe ones are enough.
    let size = board.size();
    let cells = (0..size.area()).map(|index| size.position(index));
    let safe = cells.filter(|&at| board[at] == Cell::Empty && stays_safe(board, at, earlier_moves));
    safe.take(last_turn).count() < last_turn
}

/// Whether a cell cannot become forbidden by so many more marks of X's.
fn stays_safe(board: &Board, at: Position, more_marks: usize) -> bool {
    let is_open = |near| board.get(near).is_some_and(|cell| cell != Cell::O);
    let lines = Direction::ALL.map(|direction| Line::through(at, direction, FIVE - 1, is_open));
    let with_room = lines.iter().filter(|line| line.length >= FIVE);
    let marks =
        with_room.clone().flat_map(|line| line.cells()).filter(|&near| board[near] == Cell::X);
    with_room.count() == 0 || marks.count() + more_marks < FEWEST_MARKS
}
