//! What a game is made of.

use std::fmt;

use crate::input::cells::{bare, integer, is_nothing};
use crate::input::source::quote;
use crate::{Error, ErrorKind, MoveError, Place, Player};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    Move { place: Place, mover: Option<Mover> },
    Undo,
}

impl From<Place> for Step {
    fn from(place: Place) -> Self {
        Self::Move { place, mover: None }
    }
}

impl Step {
    /// The step, with what its record says of who made it.
    pub fn by(self, other: Option<Mover>) -> Result<Self, Flaw> {
        match self {
            Self::Move { place, mover } => {
                Ok(Self::Move { place, mover: Mover::agreed(mover, other)? })
            }
            Self::Undo => Ok(self),
        }
    }
}

/// The keys that say who moved, the more telling first.
pub(crate) const MOVER_KEYS: [&str; 2] = ["mark", "player"];

/// Who moved, as the input says it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mover {
    Mark(Player),
    /// A mark in running text. In `0 3 1 4 8 2,X`, it may be the winner's and not the player's.
    MarkInText(Player),
    /// Whoever did not begin, as after the number `1...`.
    Second,
    /// Anything but X and O. Only the game can tell which mark it has.
    Name(String),
}

impl Mover {
    /// `None` for a blank.
    pub fn of(text: &str) -> Option<Self> {
        let text = bare(text);
        if let Ok(mark) = text.parse() {
            return Some(Self::Mark(mark));
        }
        let name = integer(&text).map_or(text.into_owned(), |number| number.to_string());
        (!is_nothing(&name)).then_some(Self::Name(name))
    }

    /// Of two things that are said of one move, a mark counts before a name.
    pub fn agreed(first: Option<Self>, second: Option<Self>) -> Result<Option<Self>, Flaw> {
        match (&first, &second) {
            (Some(Self::Mark(one)), Some(Self::Mark(other))) if one != other => Err(Flaw::TwoMarks),
            (None, _) | (_, Some(Self::Mark(_))) => Ok(second),
            _ => Ok(first),
        }
    }
}

impl fmt::Display for Mover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mark(mark) | Self::MarkInText(mark) => mark.fmt(f),
            Self::Second => f.write_str("the second player"),
            Self::Name(name) => f.write_str(&quote(name)),
        }
    }
}

/// Why some text is no step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    NotAMove,
    /// There is nothing where a move is due.
    Missing,
    /// There are several moves where one is due.
    Several,
    /// Three numbers or more have commas between them.
    ManyNumbers,
    /// A number takes more than 64 bits.
    OutOfRange,
    /// It is said to be both X's and O's.
    TwoMarks,
}

impl From<Flaw> for Error {
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::NotAMove => ErrorKind::Syntax
                .because("not a move")
                .with_hint("write moves as `0,0 1,1`, `0 4`, `a3 b2` or `[[0,0],[1,1]]`"),
            Flaw::Missing => {
                ErrorKind::Syntax.because("the move is missing: expected one, found none")
            }
            Flaw::Several => ErrorKind::Syntax.because("expected one move, found several"),
            Flaw::ManyNumbers => ErrorKind::Ambiguous
                .because("these may be single moves, or rows and columns")
                .with_hint(
                    "put spaces between moves, as in `0 4 1` or `0,0 1,1`; write a mark as `0,0,X`",
                ),
            Flaw::OutOfRange => MoveError::OffBoard.into(),
            Flaw::TwoMarks => ErrorKind::Ambiguous.because("it is said to be both X's and O's"),
        }
    }
}
