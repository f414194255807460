//! The questions about the board itself: its score, its best move, and the score of each move.

use std::collections::BTreeSet;

use super::at_once::Setting;
use super::clock::Timed;
use super::score::{Bounds, Scale, Score};
use super::search::{Node, Search};
use super::solution::{Choice, Ending, Solution, is_exact};
use crate::rules::Goal;
use crate::{Board, Cell, Player, Position};

/// An unfinished board.
pub(super) struct Root<'a> {
    pub board: &'a Board,
    pub goal: Goal,
    pub gravity: bool,
    pub player: Player,
    pub empty: i32,
    /// In reading order, and without any foul.
    pub moves: Vec<Position>,
}

impl<'a> Root<'a> {
    pub fn new(setting: Setting<'a>, player: Player) -> Self {
        let Setting { board, goal, gravity } = setting;
        let mut moves = setting.legal_moves();
        moves.retain(|&at| !setting.is_foul(player, at));
        Self { board, goal, gravity, player, empty: board.count(Cell::Empty) as i32, moves }
    }

    fn scale(&self) -> Scale {
        Scale::new(self.empty, self.goal)
    }

    fn preference(&self, at: Position) -> (i64, Position) {
        Setting { board: self.board, goal: self.goal, gravity: self.gravity }.preference(at)
    }

    /// Fills in the ending and the best move, unless they are known.
    pub fn find_best(&self, search: &mut Search<impl Node>, solution: &mut Solution) -> Timed {
        let mut bounds = Bounds::new(self.scale());
        if let Some(win) = solution.ending {
            if win.is_exact {
                return Ok(());
            }
            let score = self.scale().win_in(win.plies as i32);
            if win.winner == Some(self.player) {
                bounds.learn(score, true);
            } else {
                bounds.learn(1 - score, false);
            }
        }
        let score = loop {
            match bounds.exact() {
                Some(score) => break score,
                None => narrow(&mut bounds, search)?,
            }
        };
        solution.best = self.move_to(score, search)?;
        solution.ending = Some(Ending::of(score, self.player, self.scale()));
        solution.line.clear();
        Ok(())
    }

    /// The most preferred move that reaches a score.
    fn move_to(&self, score: Score, search: &mut Search<impl Node>) -> Timed<Option<Position>> {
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
    pub fn rate(&self, search: &mut Search<impl Node>, choices: &mut [Choice]) -> Timed {
        let open = choices.iter_mut().filter(|choice| !is_exact(choice.ending));
        let unknown = Bounds::new(Scale::new(self.empty - 1, self.goal));
        let mut open: Vec<_> = open.map(|choice| (choice, unknown)).collect();
        while !open.is_empty() {
            for (choice, bounds) in &mut open {
                if bounds.exact().is_none() {
                    let step = search.node.move_at(choice.at);
                    search.after(step, |search| narrow(bounds, search))?;
                }
                if let Some(score) = bounds.exact() {
                    choice.ending = Some(Ending::of(-score, self.player, self.scale()));
                }
            }
            open.retain(|(choice, _)| !is_exact(choice.ending));
        }
        Ok(())
    }
}

fn narrow(bounds: &mut Bounds, search: &mut Search<impl Node>) -> Timed {
    let target = bounds.next_target();
    bounds.learn(target, search.reaches(target)?);
    Ok(())
}
