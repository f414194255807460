//! The questions about the board itself: its score, its best move, and the score of each move.

use std::collections::BTreeSet;

use super::clock::TimeUp;
use super::score::{Bounds, Score};
use super::search::{Node, Search};
use super::solution::{Choice, Ending, Solution};
use crate::{Player, Position, Size};

/// An unfinished board.
pub(super) struct Root<'a> {
    pub size: Size,
    pub gravity: bool,
    pub player: Player,
    pub empty: i32,
    /// In reading order.
    pub moves: &'a [Position],
}

impl Root<'_> {
    /// Sorts equal moves, the best first.
    pub fn preference(&self, at: Position) -> (i64, Position) {
        let down = 2 * at.row + 1 - self.size.rows() as i64;
        let right = 2 * at.column + 1 - self.size.columns() as i64;
        if self.gravity {
            return (right.abs(), Position { row: 0, ..at });
        }
        (down * down + right * right, at)
    }

    /// Fills in the ending and the best move, unless they are known.
    pub fn find_best<N: Node>(
        &self,
        search: &mut Search<N>,
        solution: &mut Solution,
    ) -> Result<(), TimeUp> {
        let mut bounds = Bounds::new(self.empty);
        while solution.ending.is_none() {
            match bounds.exact() {
                None => narrow(&mut bounds, search)?,
                Some(score) => {
                    solution.best = self.first_move_that_reaches(score, search)?;
                    solution.ending = Some(Ending::of(score, self.player, self.empty));
                }
            }
        }
        Ok(())
    }

    fn first_move_that_reaches<N: Node>(
        &self,
        score: Score,
        search: &mut Search<N>,
    ) -> Result<Option<Position>, TimeUp> {
        // One of the moves that are not worth a try stands for them all.
        let mut worthy = BTreeSet::new();
        if search.node.settle(score, search.clock)?.is_none() {
            let mut steps = Vec::new();
            search.node.moves(score, search.clock, |step| steps.push(step))?;
            worthy.extend(steps.into_iter().map(|step| search.node.place_of(step)));
            let others = self.moves.iter().filter(|at| !worthy.contains(at));
            worthy.extend(others.min_by_key(|&&at| self.preference(at)).copied());
        }
        let mut moves =
            if worthy.is_empty() { self.moves.to_vec() } else { Vec::from_iter(worthy) };
        moves.sort_unstable_by_key(|&at| self.preference(at));
        for at in moves {
            if !search.after(search.node.move_at(at), |search| search.reaches(1 - score))? {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    /// Fills in the endings that are not known. The moves take turns, so that a hard one does not
    /// use up the time of the others.
    pub fn rate<N: Node>(
        &self,
        search: &mut Search<N>,
        choices: &mut [Choice],
    ) -> Result<(), TimeUp> {
        let open = choices.iter_mut().filter(|choice| choice.ending.is_none());
        let mut open: Vec<_> = open.map(|choice| (choice, Bounds::new(self.empty - 1))).collect();
        while !open.is_empty() {
            for (choice, bounds) in &mut open {
                if bounds.exact().is_none() {
                    search
                        .after(search.node.move_at(choice.at), |search| narrow(bounds, search))?;
                }
                choice.ending =
                    bounds.exact().map(|score| Ending::of(-score, self.player, self.empty));
            }
            open.retain(|(choice, _)| choice.ending.is_none());
        }
        Ok(())
    }
}

fn narrow<N: Node>(bounds: &mut Bounds, search: &mut Search<N>) -> Result<(), TimeUp> {
    let target = bounds.next_target();
    bounds.learn(target, search.reaches(target)?);
    Ok(())
}
