//! One number for how a game ends, seen by the player to move.
//!
//! A draw is 0. A win counts the cells that are still empty at its end, so a quicker win scores more;
//! a loss is the negative. As it is measured from the end of the game, a position's score is the same
//! at any depth of a search, and its best child's with the sign turned.

use crate::rules::Goal;

pub(super) type Score = i32;

/// How scores are counted in one position.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    empty: i32,
    /// How many plies make one point.
    stride: i32,
}

impl Scale {
    /// A player can win only on every other ply, so those are counted in pairs.
    pub fn in_pairs(empty: i32) -> Self {
        Self { empty, stride: 2 }
    }

    /// Under Renju, O also wins on a ply of X's, if that has to be a foul.
    pub fn new(empty: i32, goal: Goal) -> Self {
        if goal.renju { Self { empty, stride: 1 } } else { Self::in_pairs(empty) }
    }

    /// The score of a win at this ply. It is 0 if the board is full before that.
    pub fn win_in(self, plies: i32) -> Score {
        (self.empty - plies + self.stride).max(0) / self.stride
    }

    /// The last ply at which either player's win still scores `score`, which is above 0.
    pub fn horizon(self, score: Score) -> i32 {
        self.empty + self.stride - self.stride * score
    }

    /// How many plies the game lasts. Where they are counted in pairs, the player to move wins on an
    /// odd ply, and loses on an even one.
    pub fn plies(self, score: Score) -> i32 {
        if score == 0 {
            return self.empty;
        }
        let latest = self.horizon(score.abs());
        if self.stride == 1 || (latest % 2 == 1) == (score > 0) { latest } else { latest - 1 }
    }
}

/// What is known of a position's score, and what to ask next.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    low: Score,
    high: Score,
    scale: Scale,
}

impl Bounds {
    pub fn new(scale: Scale) -> Self {
        Self { low: -scale.win_in(scale.stride), high: scale.win_in(1), scale }
    }

    pub fn exact(self) -> Option<Score> {
        (self.low == self.high).then_some(self.low)
    }

    /// The target to try next.
    ///
    /// A search for a quick win is shallow and costs little, so those come first, for each player
    /// in turn and ever deeper. Searches to near the end of the game all cost about the same, so
    /// from there on it asks for a draw, and then halves the range.
    pub fn next_target(self) -> Score {
        let Self { low, high, scale } = self;
        let win = scale.plies(high.max(0));
        let loss = scale.plies(low.min(0));
        let ruled_out = win.min(loss);
        let deeper = ruled_out + ruled_out / 8;
        let target = if 5 * i64::from(deeper) > 3 * i64::from(scale.empty) {
            if low < 0 && high >= 0 { 0 } else { low + (high - low + 1) / 2 }
        } else if win < loss {
            scale.win_in(deeper)
        } else {
            1 - scale.win_in(deeper)
        };
        target.clamp(low + 1, high)
    }

    pub fn learn(&mut self, target: Score, is_reached: bool) {
        if is_reached {
            self.low = target;
        } else {
            self.high = target - 1;
        }
    }
}
