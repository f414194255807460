//! The positions for `--player`.

use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, bail};
use boardstate::solve::{self, Solution, Solver};
use boardstate::{Game, Notation, Player};

use super::case::Case;
use super::exercise::Exercise;
use crate::cli::args::{AuditCommand, Side};
use crate::cli::output::json;
use crate::cli::terminal::Progress;

const RANDOM_POSITIONS: usize = 1_000;
/// In some games a player is seldom to move near the end. The search for positions has to stop.
const TRIES_FOR_EACH: usize = 50;
/// How long a board from a file may take to solve.
const PATIENCE: Duration = Duration::from_secs(60);

/// Those of the `listed` cases in which the side is to move, or else random ones.
pub fn cases(args: &AuditCommand, side: Side, listed: Option<Vec<Case>>) -> Result<Vec<Case>> {
    let rules = args.rules.for_fixed_size()?;
    let is_wanted = |next: Option<Player>| next.is_some() && side.player().or(next) == next;
    let mut progress = Progress::new("positions solved", None, true);
    let mut cases = Vec::new();
    let mut add = |mut case: Case, solution: Solution| {
        let game = Game::from_board(rules, &case.board)?;
        let notation = Notation::new(&game)
            .with_one_based(args.one_based)
            .with_by_column(args.by_column)
            .with_bottom_up(args.bottom_up);
        case.key.exercise = Some(Rc::new(Exercise { solution, game, notation }));
        cases.push(case);
        progress.show(cases.len() as u64);
        anyhow::Ok(())
    };
    if let Some(mut listed) = listed {
        let mut solver = Solver::new(rules).with_choices(true).with_timeout(PATIENCE);
        listed.retain(|case| is_wanted(case.key.verdict.next));
        for case in listed {
            let solution = solver.solve(&case.board)?;
            if !solution.is_complete() {
                let place = case.fixture.map_or(String::new(), |fixture| format!("{fixture}: "));
                let board = json::to_string(&case.board);
                bail!("{place}this board is too early in its game to solve: {board}");
            }
            add(case, solution)?;
        }
    } else {
        let count = args.random.unwrap_or(RANDOM_POSITIONS);
        let endgames =
            solve::endgames(rules, args.seed)?.take(count.saturating_mul(TRIES_FOR_EACH));
        endgames
            .filter(|(_, solution)| is_wanted(solution.verdict.next))
            .take(count)
            .try_for_each(|(board, solution)| add(Case::new(board, solution.verdict), solution))?;
    }
    if cases.is_empty() {
        bail!("there is no unfinished position to test with that player to move");
    }
    Ok(cases)
}
