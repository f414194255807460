//! The solver, on empty boards with published outcomes and on positions from random play.

use std::path::Path;
use std::time::{Duration, Instant};

use boardstate::generate::RandomPlay;
use boardstate::solve::{Solution, Solver};
use boardstate::{Board, Game, Player, Rules, Size};

use crate::Result;

pub fn table(_: &Path) -> Result {
    println!("| positions | seconds | positions searched |\n|---|--:|--:|");
    for (moves, count) in [(24, 1000), (14, 1000), (8, 100)] {
        let boards = quiet_positions(moves, count)?;
        let name = format!("{count} of Connect Four, after {moves} moves");
        let solutions = row(&name, Rules::CONNECT_FOUR, &boards)?;
        check_best_moves(&boards, &solutions)?;
    }
    let empty_boards = [
        (5, 5, 4, false, None),
        (5, 6, 4, false, Some(Player::X)),
        (4, 8, 4, true, Some(Player::O)),
        (6, 6, 4, true, Some(Player::O)),
        (6, 7, 4, true, Some(Player::X)),
    ];
    for (rows, columns, k, gravity, winner) in empty_boards {
        let size = Size::new(rows, columns)?;
        let game = if gravity { "Connect Four".to_owned() } else { format!("{k} in a row") };
        let name = format!("the empty {size} board, {game}");
        let rules = Rules::new(size, k)?.with_gravity(gravity);
        let solutions = row(&name, rules, &[Board::new(size)])?;
        assert_eq!(solutions[0].ending.map(|ending| ending.winner), Some(winner), "{name}");
    }
    Ok(())
}

/// Solves the boards with one solver, as the command would under `--no-book`.
fn row(name: &str, rules: Rules, boards: &[Board]) -> Result<Vec<Solution>> {
    let start = Instant::now();
    let mut solver = Solver::new(rules).with_book(false);
    let mut solutions = Vec::new();
    for board in boards {
        solutions.push(solver.solve(board)?);
    }
    let seconds = start.elapsed().as_secs_f64();
    let nodes: u64 = solutions.iter().map(|solution| solution.nodes).sum();
    println!("| {name} | {seconds:.3} | {nodes} |");
    Ok(solutions)
}

/// Connect Four positions in which neither player could win at once.
pub fn quiet_positions(moves: usize, count: usize) -> Result<Vec<Board>> {
    let mut play = RandomPlay::new(Rules::CONNECT_FOUR, 1)?;
    let mut glance = Solver::new(Rules::CONNECT_FOUR).with_timeout(Duration::ZERO);
    let mut boards = Vec::new();
    while boards.len() < count {
        let game = play.next_position();
        if game.moves().len() == moves
            && !game.is_over()
            && let Some(board) = game.board()
        {
            let solution = glance.solve(board)?;
            if solution.wins.is_empty() && solution.threats.is_empty() {
                boards.push(board.clone());
            }
        }
    }
    Ok(boards)
}

/// After the best move, another solver has to find the same ending, one ply nearer.
fn check_best_moves(boards: &[Board], solutions: &[Solution]) -> Result {
    let mut solver = Solver::new(Rules::CONNECT_FOUR);
    for (board, solution) in boards.iter().zip(solutions) {
        let mut game = Game::from_board(Rules::CONNECT_FOUR, board)?;
        game.play(solution.best.ok_or("no best move")?)?;
        let after = solver.solve(game.board().ok_or("no board")?)?.ending;
        let seen_from_before = after.map(|ending| (ending.winner, ending.plies + 1));
        let ending = solution.ending.map(|ending| (ending.winner, ending.plies));
        assert_eq!(seen_from_before, ending, "{board}");
    }
    Ok(())
}
