//! Which moves play could have made last.

use boardstate::{Board, Cell, Player, Position, Rules};

use super::case::Case;

/// The case once for each move that could have been its last.
pub fn with_each(case: &Case, rules: Rules) -> Vec<Case> {
    let board = &case.board;
    let columns = case.board.size().columns();
    let cells = (0..board.size().area()).map(|index| (index / columns, index % columns));
    let last_moves = cells.filter(|&at| could_be_last(board, at, rules));
    let last_moves = last_moves.map(|(row, column)| Position::from((row as i64, column as i64)));
    last_moves.map(|at| Case { last_move: Some(at), ..case.clone() }).collect()
}

/// Whether play reaches the board without this mark, with its player to move.
fn could_be_last(board: &Board, (row, column): (usize, usize), rules: Rules) -> bool {
    let Some(player) = board[(row, column)].player() else { return false };
    let mut rows: Vec<_> = board.rows().map(<[Cell]>::to_vec).collect();
    rows[row][column] = Cell::Empty;
    let Ok(before) = Board::from_matrix(&rows) else { return false };
    let starters = rules.first().map_or(vec![Player::X, Player::O], |first| vec![first]);
    let mut proofs =
        starters.into_iter().flat_map(|first| rules.with_first(Some(first)).prove(&before));
    proofs.any(|proof| proof.verdict().next == Some(player))
}
