//! One number for how a game ends, seen by the player to move.
//!
//! A draw is 0. A win counts the cells that are still empty at its end, in pairs and from 1, so a
//! quicker win scores more; a loss is the negative. As it is measured from the end of the game, a
//! position's score is the same at any depth of a search, and its best child's with the sign turned.

pub(super) type Score = i32;

/// The score of a win at ply `plies`, from a position with `empty` cells. It is 0 if the board is
/// full before that.
pub(super) fn win_in(plies: i32, empty: i32) -> Score {
    (empty - plies + 2).max(0) / 2
}

/// The last ply at which either player's win still scores `score`, which is above 0.
pub(super) fn horizon(score: Score, empty: i32) -> i32 {
    empty + 2 - 2 * score
}

/// How many plies the game lasts. The player to move wins on an odd ply, and loses on an even one.
pub(super) fn plies(score: Score, empty: i32) -> i32 {
    if score == 0 {
        return empty;
    }
    let latest = horizon(score.abs(), empty);
    if (latest % 2 == 1) == (score > 0) { latest } else { latest - 1 }
}

/// What is known of a position's score, and what to ask next.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    low: Score,
    high: Score,
    empty: i32,
}

impl Bounds {
    pub fn new(empty: i32) -> Self {
        Self { low: -win_in(2, empty), high: win_in(1, empty), empty }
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
        let Self { low, high, empty } = self;
        let win = plies(high.max(0), empty);
        let loss = plies(low.min(0), empty);
        let ruled_out = win.min(loss);
        let deeper = ruled_out + ruled_out / 8;
        let target = if 5 * i64::from(deeper) > 3 * i64::from(empty) {
            if low < 0 && high >= 0 { 0 } else { low + (high - low + 1) / 2 }
        } else if win < loss {
            win_in(deeper, empty)
        } else {
            1 - win_in(deeper, empty)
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
