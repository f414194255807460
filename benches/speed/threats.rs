//! Gomoku's wins by threats.

use std::path::Path;
use std::time::{Duration, Instant};

use boardstate::generate::RandomPlay;
use boardstate::solve::Solver;
use boardstate::{Game, Rules, Size};

use crate::Result;

const POSITIONS: usize = 200;
/// The marks are put in a square of this side, which lies this far from the edges.
const SIDE: usize = 7;
const MARGIN: i64 = 4;

pub fn table(_: &Path) -> Result {
    println!("| marks | wins | losses | unknown | median proof, ms | longest line, plies |");
    println!("|--:|--:|--:|--:|--:|--:|");
    for marks in [8, 14, 20] {
        let mut times = Vec::new();
        let mut wins = 0;
        let mut longest = 0;
        for mut game in positions(marks)? {
            let solver = Solver::new(Rules::GOMOKU).with_timeout(Duration::from_secs(1));
            let mut solver = solver.with_time_to_shorten(Duration::ZERO);
            let start = Instant::now();
            let solution = solver.solve(game.board().ok_or("no board")?)?;
            let Some(ending) = solution.ending else { continue };
            times.push(start.elapsed().as_secs_f64() * 1000.0);
            wins += usize::from(ending.winner == Some(game.turn()));
            longest = longest.max(solution.line.len());
            if !ending.is_exact {
                solution.line.iter().try_for_each(|&at| game.play(at).map(drop))?;
                assert_eq!(game.verdict().winner, ending.winner);
            }
        }
        times.sort_by(f64::total_cmp);
        let losses = times.len() - wins;
        let unknown = POSITIONS - times.len();
        let median = times[times.len() / 2];
        println!("| {marks} | {wins} | {losses} | {unknown} | {median:.1} | {longest} |");
    }
    Ok(())
}

/// Random play in the middle of the board, in which neither player can win at once.
fn positions(marks: usize) -> Result<Vec<Game>> {
    let mut play = RandomPlay::new(Rules::new(Size::new(SIDE, SIDE)?, 5)?, 1)?;
    let mut glance = Solver::new(Rules::GOMOKU).with_timeout(Duration::ZERO);
    let mut games = Vec::new();
    while games.len() < POSITIONS {
        let Some(moves) = play.next_ending().moves().get(..marks) else { continue };
        let mut game = Game::new(Rules::GOMOKU)?;
        for played in moves {
            game.play((played.at.row + MARGIN, played.at.column + MARGIN))?;
        }
        let solution = glance.solve(game.board().ok_or("no board")?)?;
        if solution.ending.is_none() && solution.threats.is_empty() {
            games.push(game);
        }
    }
    Ok(games)
}
