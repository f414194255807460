//! A series of fours: moves that each threaten to win at once, and so leave one reply.

use std::borrow::Cow;

use super::field::Spot;

#[derive(Clone, Default)]
pub(super) struct Series<'a> {
    /// Both players' moves in turn, from the attacker's first.
    pub moves: Cow<'a, [Spot]>,
    pub end: SeriesEnd,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum SeriesEnd {
    /// The last move is the attacker's, and wins.
    #[default]
    Win,
    /// The last move is a block that X may not make. Whatever X does, O then wins in that cell.
    ForbiddenBlock,
}

impl Series<'_> {
    pub fn plies(&self) -> usize {
        match self.end {
            SeriesEnd::Win => self.moves.len(),
            SeriesEnd::ForbiddenBlock => self.moves.len() + 1,
        }
    }

    pub fn moves_before_win(&self) -> &[Spot] {
        &self.moves[..self.plies().saturating_sub(1)]
    }

    /// Each four with its block, but for the last block, which comes too late.
    pub fn blocked_fours(&self) -> &[[Spot; 2]] {
        self.moves[..self.plies().saturating_sub(3)].as_chunks().0
    }
}
