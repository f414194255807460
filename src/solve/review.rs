//! Grading every move of a game, and naming the one that decided it.

use serde::Serialize;

use super::grade::{Grade, Miss};
use super::positions::Positions;
use super::solution::{Ending, Solution};
use super::solver::Solver;
use crate::rules::MarkCounts;
use crate::{Board, Error, ErrorKind, Game, Move, RulesError};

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

impl Review {
    fn new(played: Move, before: Solution, after: Option<Ending>) -> Self {
        let grade = Grade::of(played.player, before.ending, after.map(Ending::a_ply_earlier));
        Self { played, grade, missed: Miss::of(played.at, &before), before, after }
    }

    /// Whether the move could have been a blunder: it is graded, and its position was not lost.
    pub fn is_chance(&self) -> bool {
        let winner = self.before.ending.and_then(|ending| ending.winner);
        self.grade != Grade::Unknown && winner != Some(self.played.player.opponent())
    }
}

/// The index of the last move that changed the outcome, where an unknown outcome counts as one too.
/// There is none if the game's last position is unsolved.
pub fn deciding_move(reviews: &[Review]) -> Option<usize> {
    let outcome = |ending: Option<Ending>| ending.map(|ending| ending.winner);
    reviews.last()?.after?;
    reviews.iter().rposition(|review| outcome(review.before.ending) != outcome(review.after))
}

impl Solver {
    /// Grades each move of a game, by the game's own rules. `progress` is told now and then how many
    /// positions are solved.
    ///
    /// The time-out is for the whole game. Every position gets a quick search, and what is left goes
    /// to the unsolved ones, from the last to the first. Fails on an infinite board, on a game with
    /// no move, and with [`TurnOrder`](ErrorKind::TurnOrder) unless the players took turns.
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
        let budget = self.budget();
        validate_turns(game, game.board().ok_or(RulesError::NeedsSize)?)?;
        self.set_rules(game.rules());
        let mut positions = Positions::new(self, game)?;
        positions.search(budget, &mut progress)?;

        let mut solutions = positions.into_solutions();
        let mut after = solutions.pop().and_then(|last| last.ending);
        let mut reviews = Vec::new();
        for (&played, before) in game.moves().iter().zip(solutions).rev() {
            let earlier = before.ending;
            reviews.push(Review::new(played, before, after));
            after = earlier;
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
    let mut start = MarkCounts::of(end);
    for played in moves {
        start.0[played.player as usize] -= 1;
    }
    let is_in_turn = |starter| start.turn(starter) == Some(first.player);
    if start.total() > 0 && !game.was_given_first_turn() && !game.rules().starters().any(is_in_turn)
    {
        let why =
            format!("move 1: the counts of marks show that it is not {}'s turn", first.player);
        return Err(ErrorKind::TurnOrder.because(why));
    }
    Ok(())
}
