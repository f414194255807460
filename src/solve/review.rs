//! Grading every move of a game.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::grade::{Grade, Miss};
use super::solution::{Ending, Solution};
use super::solver::Solver;
use crate::rules::Tally;
use crate::{Board, Error, ErrorKind, Game, Move, RulesError};

/// The games of a log share most of their positions if the board has no more cells than this.
const LARGEST_REMEMBERED: usize = 64;
const MOST_REMEMBERED: usize = 20_000;

/// One move of a game, and what is to be said of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The move.
    pub played: Move,
    /// How it compares with the best one.
    pub grade: Grade,
    /// A win or a block that it overlooked, whatever its grade.
    pub missed: Option<Miss>,
    /// The position in which it was made.
    pub before: Solution,
    /// Where it leads, with the plies that are left after it; `None` if that was not proved in time.
    pub after: Option<Ending>,
}

impl Solver {
    /// Grades each move of a game. `progress` is told now and then how many have been graded.
    ///
    /// The time-out is for the whole game. Positions are solved from the last to the first, and each
    /// may use an equal share of the time that is left. The game's own rules count. Fails on an
    /// infinite board, on a game with no move, and with
    /// [`TurnOrder`](ErrorKind::TurnOrder) unless the players took turns.
    ///
    /// ```
    /// use boardstate::solve::{Grade, Solver};
    /// use boardstate::{Game, Rules};
    ///
    /// let mut game = Game::new(Rules::TIC_TAC_TOE)?;
    /// game.play((1, 1))?;
    /// game.play((0, 1))?;
    /// let reviews = Solver::new(game.rules()).review(&game, |_| {})?;
    /// assert_eq!([reviews[0].grade, reviews[1].grade], [Grade::Best, Grade::Blunder]);
    /// # Ok::<(), boardstate::Error>(())
    /// ```
    pub fn review(
        &mut self,
        game: &Game,
        mut progress: impl FnMut(usize),
    ) -> Result<Vec<Review>, Error> {
        let start = Instant::now();
        let moves = game.moves();
        let mut board = game.board().ok_or(RulesError::NeedsSize)?.clone();
        validate_turns(game, &board)?;
        self.set_rules(game.rules());
        // Moves that name their marks may begin with the other player than the rules say.
        let is_even = Tally::of(&board).total().is_multiple_of(2);
        let first = if is_even { game.turn() } else { game.turn().opponent() };
        let rules = self.rules.with_first(Some(first));
        let timeout = self.timeout;
        let mut solve = |board: &Board, graded: usize, positions_left: usize| {
            progress(graded);
            if let Some(solution) = self.reviewed[first as usize].get(board) {
                return Ok(solution.clone());
            }
            let share = timeout.map(|timeout| share_of(timeout, start, positions_left));
            let solution = self.solve_under(rules, share, board, &mut |_, _| progress(graded))?;
            remember(board, &solution, &mut self.reviewed[first as usize]);
            Ok::<_, Error>(solution)
        };
        let end = moves.last().map(|_| solve(&board, 0, moves.len() + 1)).transpose()?;
        let mut reviews = Vec::new();
        let mut after = end.and_then(|end| end.ending);
        for (index, &played) in moves.iter().enumerate().rev() {
            board.lift(played.at);
            let before = solve(&board, reviews.len(), index + 1)?;
            let grade = Grade::of(played.player, before.ending, after.map(Ending::a_ply_earlier));
            let missed = Miss::of(played.at, &before);
            let after = std::mem::replace(&mut after, before.ending);
            reviews.push(Review { played, grade, missed, before, after });
        }
        reviews.reverse();
        Ok(reviews)
    }
}

/// From the empty board, either player may begin.
fn validate_turns(game: &Game, end: &Board) -> Result<(), Error> {
    let moves = game.moves();
    let Some(first) = moves.first() else {
        return Err(ErrorKind::Syntax.because("the game has no move to review"));
    };
    if let Some(index) = moves.windows(2).position(|pair| pair[0].player == pair[1].player) {
        let why = format!("move {}: {} has moved twice in a row", index + 2, moves[index].player);
        return Err(ErrorKind::TurnOrder.because(why));
    }
    let mut start = Tally::of(end);
    for played in moves {
        start.0[played.player as usize] -= 1;
    }
    let is_in_turn = |starter| start.turn(starter) == Some(first.player);
    if start.total() > 0 && !game.rules().starters().any(is_in_turn) {
        let why =
            format!("move 1: the counts of marks show that it is not {}'s turn", first.player);
        return Err(ErrorKind::TurnOrder.because(why));
    }
    Ok(())
}

fn share_of(timeout: Duration, start: Instant, positions: usize) -> Duration {
    let share = timeout.saturating_sub(start.elapsed()) / positions as u32;
    // No time at all would turn off the book too.
    share.max(timeout.min(Duration::from_nanos(1)))
}

fn remember(board: &Board, solution: &Solution, known: &mut HashMap<Board, Solution>) {
    if known.len() == MOST_REMEMBERED {
        known.clear();
    }
    if solution.is_complete() && board.size().area() <= LARGEST_REMEMBERED {
        known.insert(board.clone(), solution.clone());
    }
}
