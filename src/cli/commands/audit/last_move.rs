//! Which moves play could have made last.

use boardstate::{Board, Cell, Player, Position, Rules};

use super::case::Case;

/// The case once for each move that could have been its last.
pub fn with_each(case: &Case, rules: Rules) -> Vec<Case> {
    let size = case.board.size();
    let cells =
        (0..size.rows()).flat_map(|row| (0..size.columns()).map(move |column| (row, column)));
    cells
        .filter(|&at| could_be_last(&case.board, at, rules))
        .map(|(row, column)| Case {
            last_move: Some(Position::from((row as i64, column as i64))),
            ..case.clone()
        })
        .collect()
}

/// Whether play reaches the board without this mark, with its player to move.
fn could_be_last(board: &Board, (row, column): (usize, usize), rules: Rules) -> bool {
    let Some(player) = board[(row, column)].player() else { return false };
    let mut rows: Vec<_> = board.rows().map(<[Cell]>::to_vec).collect();
    rows[row][column] = Cell::Empty;
    let Ok(before) = Board::from_matrix(&rows) else { return false };
    let starters = [Player::X, Player::O]
        .into_iter()
        .filter(|&one| rules.first().is_none_or(|first| first == one));
    starters
        .filter_map(|first| rules.with_first(Some(first)).prove(&before).ok())
        .any(|proof| proof.verdict().next == Some(player))
}
