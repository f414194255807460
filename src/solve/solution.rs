//! What the solver has to say about a board.

use std::fmt;

use serde::Serialize;

use super::score::{Scale, Score};
use crate::{Player, Position, State, Verdict};

/// How a board ends under perfect play, and the move that leads there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The verdict on the board as it stands.
    pub verdict: Verdict,
    /// `None` if the outcome was not proved in time.
    pub ending: Option<Ending>,
    /// A move that leads to the ending, if the game goes on. Of equal moves it is the one nearest the
    /// centre, and then the first in reading order. Under gravity, only its column counts. If the
    /// ending is not [exact](Ending::is_exact), it is the first move of the proof.
    pub best: Option<Position>,
    /// If the ending is not exact, one line of play to the win, with both players' moves in turn. In
    /// a review it may be empty, where the ending follows from that of another position.
    pub line: Vec<Position>,
    /// The moves that win at once, in reading order.
    pub wins: Vec<Position>,
    /// The moves with which the opponent would win at once, in reading order.
    pub threats: Vec<Position>,
    /// Those of the threats that the player may block. Under Renju, X's block may be a foul.
    pub blocks: Vec<Position>,
    /// If the ending is unknown and each move was searched by itself, those that were not proved to
    /// lose, in reading order. They need not hold.
    pub unrefuted: Option<Vec<Position>>,
    /// Every legal move in reading order, if they were [asked for](super::Solver::with_choices).
    pub choices: Vec<Choice>,
    /// How many positions were searched. This depends on the boards before, and on the release.
    pub nodes: u64,
}

impl Solution {
    pub(super) fn unknown(verdict: Verdict) -> Self {
        Self {
            verdict,
            ending: None,
            best: None,
            line: Vec::new(),
            wins: Vec::new(),
            threats: Vec::new(),
            blocks: Vec::new(),
            unrefuted: None,
            choices: Vec::new(),
            nodes: 0,
        }
    }

    /// `None` if the game goes on.
    pub(super) fn of_finished(verdict: Verdict) -> Option<Self> {
        let ending = Some(Ending::exact(verdict.winner, 0));
        (verdict.state != State::NoWinnerYet).then(|| Self { ending, ..Self::unknown(verdict) })
    }

    pub(super) fn choice(&self, at: Position) -> Option<&Choice> {
        let index = self.choices.binary_search_by_key(&at, |choice| choice.at).ok()?;
        Some(&self.choices[index])
    }

    /// Takes on a win that need not be the shortest, with a line of play that leads to it.
    pub(super) fn take_forced_win(&mut self, winner: Player, plies: usize, line: Vec<Position>) {
        self.ending = Some(Ending::at_most(winner, plies));
        self.best = line.first().copied();
        self.line = line;
    }

    /// The best move leads to the ending, and in a lost position no move holds out longer.
    pub(super) fn pass_ending_to_choices(&mut self, player: Player) {
        let Some(ending) = self.ending else { return };
        for choice in self.choices.iter_mut().filter(|choice| choice.ending.is_none()) {
            if self.best == Some(choice.at) {
                choice.ending = Some(ending);
            } else if ending.winner == Some(player.opponent()) {
                choice.ending = Some(Ending { is_exact: false, ..ending });
            }
        }
    }

    /// Whether all that was asked for has been proved, each ending with its exact distance.
    pub fn is_complete(&self) -> bool {
        is_exact(self.ending) && self.choices.iter().all(|choice| is_exact(choice.ending))
    }
}

pub(super) fn is_exact(ending: Option<Ending>) -> bool {
    ending.is_some_and(|ending| ending.is_exact)
}

/// The end of a game in which the winner hurries and the loser holds out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Ending {
    /// `None` for a draw.
    pub winner: Option<Player>,
    /// The number of moves until then, both players' counted. A draw lasts until the board is full.
    pub plies: usize,
    /// False if time ran out before the shortest win was proved. No defence lasts longer than
    /// `plies` then, but there may be a quicker win.
    pub is_exact: bool,
}

impl Ending {
    pub(super) fn exact(winner: Option<Player>, plies: usize) -> Self {
        Self { winner, plies, is_exact: true }
    }

    pub(super) fn at_most(winner: Player, plies: usize) -> Self {
        Self { winner: Some(winner), plies, is_exact: false }
    }

    pub(super) fn of(score: Score, to_move: Player, scale: Scale) -> Self {
        let winner = match score {
            0 => None,
            1.. => Some(to_move),
            _ => Some(to_move.opponent()),
        };
        Self::exact(winner, scale.plies(score) as usize)
    }

    /// The same ending, counted from before the move that led here.
    pub(super) fn a_ply_earlier(self) -> Self {
        Self { plies: self.plies + 1, ..self }
    }

    /// The plies, if they are exact.
    pub fn exact_plies(self) -> Option<usize> {
        self.is_exact.then_some(self.plies)
    }
}

/// A clause, such as `X wins in 5 plies`.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.winner, self.plies) {
            (None, _) => write!(f, "the game is a draw"),
            (Some(winner), 0) => write!(f, "{winner} has won"),
            (Some(winner), 1) => write!(f, "{winner} wins at once"),
            (Some(winner), plies) if self.is_exact => write!(f, "{winner} wins in {plies} plies"),
            (Some(winner), plies) => write!(f, "{winner} wins in at most {plies} plies"),
        }
    }
}

/// A legal move, and where it leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The cell that it fills.
    pub at: Position,
    /// Its plies count this move too. `None` if it was not proved in time.
    pub ending: Option<Ending>,
}
