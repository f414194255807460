//! The answer for one board.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::counted;
use crate::{Foul, Line, Player};

/// A winning run, and whose it is.
pub(crate) type Win = (Player, Line);

/// The four states that a board can be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    /// A player has won, and the board is full.
    WinnerNoEmptySpaces,
    /// A player has won, and a cell is still empty.
    WinnerWithEmptySpaces,
    /// No one has a line, and the board is full: a draw.
    NoWinnerNoEmptySpaces,
    /// No one has a line, and a cell is empty.
    NoWinnerYet,
}

impl State {
    /// All four, indexed by `State as usize`.
    pub const ALL: [Self; 4] = [
        Self::WinnerNoEmptySpaces,
        Self::WinnerWithEmptySpaces,
        Self::NoWinnerNoEmptySpaces,
        Self::NoWinnerYet,
    ];

    pub(crate) fn of(has_winner: bool, has_empty_cell: bool) -> Self {
        match (has_winner, has_empty_cell) {
            (true, false) => Self::WinnerNoEmptySpaces,
            (true, true) => Self::WinnerWithEmptySpaces,
            (false, false) => Self::NoWinnerNoEmptySpaces,
            (false, true) => Self::NoWinnerYet,
        }
    }

    /// The fixed name that the command prints, such as `no-winner-yet`.
    pub fn name(self) -> &'static str {
        match self {
            Self::WinnerNoEmptySpaces => "winner-no-empty-spaces",
            Self::WinnerWithEmptySpaces => "winner-with-empty-spaces",
            Self::NoWinnerNoEmptySpaces => "no-winner-no-empty-spaces",
            Self::NoWinnerYet => "no-winner-yet",
        }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A board's state, and what lies behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Which of the four states the board is in.
    pub state: State,
    /// Who has a line, or has won by a foul.
    pub winner: Option<Player>,
    /// The whole winning run; of several, the one that sorts first.
    pub line: Option<Line>,
    /// How many cells are empty; `None` on an infinite board.
    pub empty: Option<usize>,
    /// Whose turn it is; `None` when the game is over or the counts of marks do not tell.
    pub next: Option<Player>,
    /// The foul by which X has lost a game of Renju.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub foul: Option<Foul>,
}

impl Verdict {
    pub(crate) fn new(win: Option<Win>, empty: Option<usize>, turn: Option<Player>) -> Self {
        let state = State::of(win.is_some(), empty != Some(0));
        let (winner, line) = win.unzip();
        let next = if state == State::NoWinnerYet { turn } else { None };
        Self { state, winner, line, empty, next, foul: None }
    }

    pub(crate) fn lost_by(self, foul: Foul) -> Self {
        let state = State::of(true, self.empty != Some(0));
        Self { state, winner: Some(Player::O), next: None, foul: Some(foul), ..self }
    }
}

/// A sentence, such as `X wins down-right from 0,0 to 2,2, with 4 empty cells.`
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Some(winner), Some(line)) = (self.winner, self.line) {
            let end = line.cells().last().unwrap_or(line.start);
            write!(f, "{winner} wins {} from {} to {end}", line.direction, line.start)?;
        } else if let Some(foul) = self.foul {
            write!(f, "O wins by X's {foul}")?;
        } else if self.state == State::NoWinnerNoEmptySpaces {
            write!(f, "A draw: no winner")?;
        } else {
            write!(f, "No winner yet")?;
        }
        match self.empty {
            None => {}
            Some(0) => write!(f, ", with no empty cells")?,
            Some(empty) => write!(f, ", with {}", counted(empty, "empty cell"))?,
        }
        match self.next {
            Some(next) => write!(f, "; {next} is to move."),
            None => write!(f, "."),
        }
    }
}
