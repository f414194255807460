//! Which moves play could have made last.

use boardstate::{Board, Cell, Game, Line, Player, Position, Rules};

use super::case::Case;

/// The case once for each move that could have been its last.
pub fn with_each(case: &Case, rules: Rules) -> Vec<Case> {
    let last_moves = marks(&case.board).filter(|&at| could_be_last(&case.board, at, rules));
    let cases = last_moves.map(|at| with_one(case, at, rules));
    cases.filter(|own| has_foul_of(case, own)).collect()
}

/// The case of a board that no game reaches, with a cell of its line or else with any mark.
pub fn with_any(case: &Case, rules: Rules) -> Option<Case> {
    let line = case.key.verdict.line.into_iter().flat_map(Line::cells);
    let mut cases = line.chain(marks(&case.board)).map(|at| with_one(case, at, rules));
    cases.find(|own| has_foul_of(case, own))
}

fn has_foul_of(case: &Case, with_move: &Case) -> bool {
    case.key.verdict.foul.is_none_or(|foul| with_move.key.verdict.foul == Some(foul))
}

fn marks(board: &Board) -> impl Iterator<Item = Position> {
    let size = board.size();
    let rows = 0..size.rows();
    let cells = rows.flat_map(move |row| (0..size.columns()).map(move |column| (row, column)));
    cells.filter(|&at| board[at] != Cell::Empty).map(Position::from)
}

/// The case with this mark as its last move. Under Renju, that may make it a foul.
pub fn with_one(case: &Case, at: Position, rules: Rules) -> Case {
    let mut case = Case { last_move: Some(at), ..case.clone() };
    if rules.is_renju()
        && let Some((player, before)) = taken_back(&case.board, at)
        && let Ok(mut game) = Game::from_board(rules, &before)
        && game.play_as(player, at).is_ok()
    {
        case.key.verdict = game.verdict();
    }
    case
}

/// Whose mark is in a cell, and the board without it.
fn taken_back(board: &Board, at: Position) -> Option<(Player, Board)> {
    let player = board.get(at)?.player()?;
    let mut rows: Vec<_> = board.rows().map(<[Cell]>::to_vec).collect();
    rows[at.row as usize][at.column as usize] = Cell::Empty;
    Some((player, Board::from_rows(&rows).ok()?))
}

/// Whether play reaches the board without this mark, with its player to move.
fn could_be_last(board: &Board, at: Position, rules: Rules) -> bool {
    let Some((player, before)) = taken_back(board, at) else { return false };
    let starters = rules.first().map_or(vec![Player::X, Player::O], |first| vec![first]);
    let mut proofs =
        starters.into_iter().flat_map(|first| rules.with_first(Some(first)).prove(&before));
    proofs.any(|proof| proof.verdict().next == Some(player))
}
