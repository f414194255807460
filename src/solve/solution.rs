//! What the solver has to say about a board.

use super::score::{Score, plies};
use crate::{Player, Position, Verdict};

/// How a board ends under perfect play, and the move that leads there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The verdict on the board as it stands.
    pub verdict: Verdict,
    /// `None` if it was not proved in time.
    pub ending: Option<Ending>,
    /// A best move, if the game goes on and its ending was proved. Of equal moves it is the one
    /// nearest the centre, and then the first in reading order. Under gravity, only its column counts.
    pub best: Option<Position>,
    /// A win that was proved, if time ran out before the shortest was. `ending` is then `None`.
    pub forced_win: Option<ForcedWin>,
    /// The moves that win at once, in reading order.
    pub wins: Vec<Position>,
    /// The moves with which the opponent would win at once, in reading order.
    pub threats: Vec<Position>,
    /// Every legal move in reading order, if they were [asked for](super::Solver::with_choices).
    pub choices: Vec<Choice>,
    /// How many positions were searched. This depends on the boards before, and on the release.
    pub nodes: u64,
}

impl Solution {
    /// How the game ends, as far as that was proved.
    pub fn prospect(&self) -> Option<Prospect> {
        let forced = |win: &ForcedWin| Prospect { winner: Some(win.winner), plies: None };
        self.ending.map(Prospect::from).or(self.forced_win.as_ref().map(forced))
    }

    /// The best move, or else the first of the forced win.
    pub fn next_move(&self) -> Option<Position> {
        self.best.or_else(|| self.forced_win.as_ref()?.moves.first().copied())
    }

    /// Whether all that was asked for has been proved.
    pub fn is_complete(&self) -> bool {
        self.ending.is_some() && self.choices.iter().all(|choice| choice.ending.is_some())
    }
}

/// The end of a game in which the winner hurries and the loser holds out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ending {
    /// `None` for a draw.
    pub winner: Option<Player>,
    /// The number of moves until then, both players' counted. A draw lasts until the board is full.
    pub plies: usize,
}

impl Ending {
    pub(super) fn of(score: Score, to_move: Player, empty: i32) -> Self {
        let winner = if score > 0 { to_move } else { to_move.opponent() };
        Self { winner: (score != 0).then_some(winner), plies: plies(score, empty) as usize }
    }
}

/// An [`Ending`] whose distance may not be known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Prospect {
    /// `None` for a draw.
    pub winner: Option<Player>,
    /// `None` if only the winner was proved.
    pub plies: Option<usize>,
}

impl From<Ending> for Prospect {
    fn from(Ending { winner, plies }: Ending) -> Self {
        Self { winner, plies: Some(plies) }
    }
}

/// A win in which every move of the winner's threatens to win at once. There may be a shorter one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ForcedWin {
    /// Who wins. The loser is to move if the series begins with a block.
    pub winner: Player,
    /// Both players' moves in turn, up to the winning one.
    pub moves: Vec<Position>,
}

/// A legal move, and where it leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Choice {
    /// The cell that it fills.
    pub at: Position,
    /// Its plies count this move too. `None` if it was not proved in time.
    pub ending: Option<Ending>,
}
