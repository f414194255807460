//! What a game is made of.

use crate::input::records::Who;
use crate::{Error, ErrorKind, MoveError, Place, Player};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    Move {
        place: Place,
        mover: Option<Mover>,
    },
    Undo,
    /// A step that has no move, as logs have before a game's first move and after its last.
    Null,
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
            Self::Undo | Self::Null => Ok(self),
        }
    }
}

/// The keys that say who moved, the more telling first.
pub(crate) const MOVER_KEYS: [&str; 2] = ["mark", "player"];

/// Who moved, as the input says it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mover {
    /// The move has its mark in it.
    Mark(Player),
    /// The same in running text. In `0 3 1 4 8 2,X`, it may be the winner's and not the player's.
    MarkInText(Player),
    /// Whoever did not begin, as after the number `1...`.
    Second,
    /// A field under one of the [`MOVER_KEYS`].
    UsualField(Who),
    /// The field that the options name.
    AskedField(Who),
}

impl Mover {
    /// The one that the text of a usual field names; `None` for a blank.
    pub fn of(text: &str) -> Option<Self> {
        Who::of(text).map(Self::UsualField)
    }

    /// The mark, if the input says X or O in so many words.
    pub fn mark(&self) -> Option<Player> {
        match *self {
            Self::Mark(mark)
            | Self::MarkInText(mark)
            | Self::UsualField(Who::Mark(mark, _))
            | Self::AskedField(Who::Mark(mark, _)) => Some(mark),
            _ => None,
        }
    }

    /// Of two things that are said of one move, a mark counts before a name.
    pub fn agreed(first: Option<Self>, second: Option<Self>) -> Result<Option<Self>, Flaw> {
        let (Some(one), Some(other)) = (&first, &second) else { return Ok(first.or(second)) };
        match (one.mark(), other.mark()) {
            _ if matches!((one, other), (Self::UsualField(_), Self::AskedField(_))) => Ok(second),
            (Some(one), Some(other)) if one != other => Err(Flaw::TwoMarks),
            (_, Some(_)) => Ok(second),
            (_, None) => Ok(first),
        }
    }
}

/// What a game's record says of who makes its first move.
pub(crate) enum Opener {
    Named(Mover),
    /// The field with this path says O, and is not read.
    MayBeO(String),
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
