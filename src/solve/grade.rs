//! How good a move was.

use serde::Serialize;

use super::solution::{Prospect, Solution};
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
    pub fn of(player: Player, best: Option<Prospect>, played: Option<Prospect>) -> Self {
        let Some((best, played)) = best.zip(played) else { return Self::Unknown };
        let merit =
            |prospect: Prospect| prospect.winner.map_or(1, |winner| 2 * u8::from(winner == player));
        match best.plies.zip(played.plies) {
            _ if merit(played) < merit(best) => Self::Blunder,
            None => Self::Good,
            Some(_) if played == best => Self::Best,
            Some(_) => Self::Inaccuracy,
        }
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
    pub(super) fn of(at: Position, Solution { wins, threats, .. }: &Solution) -> Option<Self> {
        let (cells, miss) =
            if wins.is_empty() { (threats, Self::Block) } else { (wins, Self::Win) };
        (!cells.is_empty() && !cells.contains(&at)).then_some(miss)
    }
}
