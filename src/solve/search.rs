//! The one search, for every kind of position.
//!
//! It is negamax with a null window, so it only ever answers yes or no: does the score reach a
//! target? A position does if one of its moves leaves the opponent short of `1 - target`.

use std::cmp::Reverse;

use super::clock::{Clock, TimeUp, Timed};
use super::score::Score;
use super::table::{Key, Table};
use crate::Position;

/// A deeper search could overflow the stack, and would not end in any case.
const MOST_DEPTH: usize = 2_000;
/// The clock's steps for a node, apart from what the position spends itself.
const NODE_STEPS: usize = 64;

/// A position as the search sees it. No one has won yet.
pub(super) trait Node {
    type Key: Key;
    type Move: Copy;
    type Undo;

    /// Whether it is so cheap to settle a position that it pays to try on every child before any
    /// is searched.
    const LOOKS_AHEAD: bool;

    /// `None` if the position is quicker to search than to look up.
    fn key(&self) -> Option<Self::Key>;

    /// Whether the score reaches `target`, if that shows without search. It has to show when the
    /// board is full, and when the player can win at once.
    fn settle(&mut self, target: Score, clock: &mut Clock) -> Timed<Option<bool>>;

    /// Lists the moves that are worth a try. Those left out are all alike for this target, and no
    /// better than the best that is listed.
    fn moves(&mut self, target: Score, clock: &mut Clock, list: impl FnMut(Self::Move)) -> Timed;

    /// Moves that promise more are tried first.
    fn promise(&self, step: Self::Move) -> u64;

    fn move_at(&self, at: Position) -> Self::Move;
    fn place_of(&self, step: Self::Move) -> Position;
    fn play(&mut self, step: Self::Move) -> Self::Undo;
    fn undo(&mut self, undo: Self::Undo);
}

pub(super) struct Search<'a, 'c, N: Node> {
    pub node: N,
    pub clock: &'a mut Clock<'c>,
    table: &'a mut Table<N::Key>,
    /// The untried moves of every position on the current path, one list after another.
    children: Vec<Child<N::Move, N::Key>>,
    depth: usize,
}

#[derive(Clone, Copy)]
struct Child<M, K> {
    step: M,
    /// Known once the search has looked ahead.
    key: Option<K>,
    promise: u64,
}

impl<'a, 'c, N: Node> Search<'a, 'c, N> {
    pub fn new(node: N, table: &'a mut Table<N::Key>, clock: &'a mut Clock<'c>) -> Self {
        table.begin_board();
        Self { node, clock, table, children: Vec::new(), depth: 0 }
    }

    /// Whether the player to move can force a score of at least `target`.
    pub fn reaches(&mut self, target: Score) -> Timed<bool> {
        let key = self.node.key();
        if let Some(answer) = key.and_then(|key| self.table.get(key, target)) {
            return Ok(answer);
        }
        match self.node.settle(target, self.clock)? {
            Some(answer) => Ok(answer),
            None => self.expand(key, target),
        }
    }

    /// Does something in the position after a move.
    pub fn after<T>(&mut self, step: N::Move, visit: impl FnOnce(&mut Self) -> T) -> T {
        let undo = self.node.play(step);
        let result = visit(self);
        self.node.undo(undo);
        result
    }

    /// Searches a position that is neither settled nor in the table, and enters it there.
    fn expand(&mut self, key: Option<N::Key>, target: Score) -> Timed<bool> {
        self.clock.spend(NODE_STEPS)?;
        if self.depth == MOST_DEPTH {
            return Err(TimeUp);
        }
        let first = self.children.len();
        let nodes = self.clock.nodes;
        self.clock.nodes += 1;
        self.depth += 1;
        let answer = self.try_moves(first, target);
        self.depth -= 1;
        self.children.truncate(first);
        if let (Some(key), Ok(answer)) = (key, &answer) {
            self.table.put(key, target, *answer, self.clock.nodes - nodes);
        }
        answer
    }

    /// The moves go into `children`, from `first` on.
    fn try_moves(&mut self, first: usize, target: Score) -> Timed<bool> {
        let list = |step| self.children.push(Child { step, key: None, promise: 0 });
        self.node.moves(target, self.clock, list)?;
        if N::LOOKS_AHEAD && self.look_ahead(first, 1 - target)? {
            return Ok(true);
        }
        if let children @ [_, _, ..] = &mut self.children[first..] {
            for child in children.iter_mut() {
                child.promise = self.node.promise(child.step);
            }
            children.sort_unstable_by_key(|child| Reverse(child.promise));
        }
        for index in first..self.children.len() {
            let Child { step, key, .. } = self.children[index];
            let opponent_reaches = self.after(step, |search| {
                if N::LOOKS_AHEAD {
                    search.expand(key, 1 - target)
                } else {
                    search.reaches(1 - target)
                }
            });
            if !opponent_reaches? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether some child is known to fall short of `target`. Drops those known to reach it.
    fn look_ahead(&mut self, first: usize, target: Score) -> Timed<bool> {
        let mut kept = first;
        for index in first..self.children.len() {
            let step = self.children[index].step;
            let (answer, key) = self.after(step, |search| {
                (search.node.settle(target, search.clock), search.node.key())
            });
            match answer? {
                Some(false) => return Ok(true),
                Some(true) => continue,
                None => self.children[kept] = Child { step, key, promise: 0 },
            }
            if let Some(key) = key {
                self.table.prefetch(key);
            }
            kept += 1;
        }
        // By now the entries of all the children are on their way, and are waited for at once.
        let unsettled = first..kept;
        kept = first;
        for index in unsettled {
            let child = self.children[index];
            match child.key.and_then(|key| self.table.get(key, target)) {
                Some(false) => return Ok(true),
                Some(true) => continue,
                None => self.children[kept] = child,
            }
            kept += 1;
        }
        self.children.truncate(kept);
        Ok(false)
    }
}
