//! How good a move was.

use std::fmt;

use serde::Serialize;

use super::solution::{Ending, Solution};
use crate::{Player, Position};

/// How a move compares with the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// It keeps the outcome and its distance: no move is better.
    Best,
    /// It keeps the outcome, but a distance was not proved.
    Good,
    /// It keeps the outcome, but wins later or loses sooner.
    Inaccuracy,
    /// It makes the outcome worse for its player.
    Blunder,
    /// The position before or after it was not solved in time.
    Unknown,
}

impl Grade {
    /// The grade of a move by `player`, from where the best move leads and where it does. Both
    /// count their plies from before the move, as a [`Solution`] and its choices do.
    pub fn of(player: Player, best: Option<Ending>, played: Option<Ending>) -> Self {
        let Some((best, played)) = best.zip(played) else { return Self::Unknown };
        let merit = |ending: Ending| match ending.winner {
            Some(winner) if winner == player => 1,
            Some(_) => -1,
            None => 0,
        };
        if merit(played) < merit(best) {
            Self::Blunder
        } else if !best.is_exact || !played.is_exact {
            Self::Good
        } else if played == best {
            Self::Best
        } else {
            Self::Inaccuracy
        }
    }
}

/// The word that the command prints, such as `blunder`.
impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Blunder => "blunder",
            Self::Unknown => "unknown",
        })
    }
}

/// What a move overlooked that shows with no search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Miss {
    /// Another move would have won at once.
    Win,
    /// The opponent could have won at once, and the move took none of those cells.
    Block,
}

impl Miss {
    pub(super) fn of(
        at: Position,
        Solution { wins, threats, blocks, .. }: &Solution,
    ) -> Option<Self> {
        if !wins.is_empty() {
            return (!wins.contains(&at)).then_some(Self::Win);
        }
        (!blocks.is_empty() && !threats.contains(&at)).then_some(Self::Block)
    }
}
