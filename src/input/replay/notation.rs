//! What the parts of a move mean on a given board, and what can be wrong with one.

use crate::input::fault::{Fault, quote};
use crate::{Cell, ErrorKind, MoveError, Player, Position, Size, Target};

/// One item of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Play { target: Target, player: Option<Player> },
    Undo,
}

/// What the meaning of a move depends on.
#[derive(Clone, Copy)]
pub(crate) struct Notation {
    /// `None` for an infinite board.
    pub size: Option<Size>,
    pub gravity: bool,
    pub one_based: bool,
}

/// The smallest part of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Atom {
    /// `None` if it takes more than 64 bits, which is off any board.
    Number(Option<i64>),
    /// `h8`: the column from 0, and the row from 1 at the bottom.
    Square(i64, i64),
    Mark(Player),
    Undo,
    Unknown,
}

/// Why a step was not taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Misstep {
    NotAMove,
    /// `0,0,1` is a move by X, or three cells.
    ThreeNumbers,
    /// A single number or a letter, on an infinite board.
    NeedsEdges,
    OutOfTurn(Player),
    Refused(MoveError),
}

impl Misstep {
    /// The error for move `number`, which was written as `text`.
    pub fn fault(self, number: usize, text: &str) -> Fault<'_> {
        let says = |kind: ErrorKind, why: &str| {
            kind.because(format!("move {number}, {}: {why}", quote(text)))
        };
        let error = match self {
            Self::NotAMove => says(ErrorKind::Syntax, "not a move")
                .with_hint("write moves as `0,0 1,1`, `0 4`, `a3 b2` or `[[0,0],[1,1]]`"),
            Self::ThreeNumbers => says(
                ErrorKind::Ambiguous,
                "these may be single moves, or rows and columns",
            )
            .with_hint(
                "part moves with spaces, as in `0 4 1` or `0,0 1,1`; write a mark as `0,0,X`",
            ),
            Self::NeedsEdges => {
                says(ErrorKind::Syntax, "an infinite board has no numbered or lettered cells")
                    .with_hint("write each move as ROW,COLUMN")
            }
            Self::OutOfTurn(due) => says(ErrorKind::TurnOrder, &format!("it is {due}'s turn")),
            Self::Refused(error) => says(error.kind(), &error.to_string()),
        };
        Fault::at(text, error)
    }
}

impl Notation {
    /// Whether no move needs two digits, so that `334` is three moves.
    pub fn has_single_digits(self) -> bool {
        let moves = |size: Size| if self.gravity { size.columns() } else { size.area() };
        self.size.is_some_and(|size| moves(size) + usize::from(self.one_based) <= 10)
    }

    #[inline]
    pub(super) fn step(self, atoms: &[Atom], is_bracketed: bool) -> Result<Step, Misstep> {
        const OFF_BOARD: Misstep = Misstep::Refused(MoveError::OffBoard);
        let from_zero = |number: Option<i64>| {
            number.and_then(|n| n.checked_sub(self.one_based.into())).ok_or(OFF_BOARD)
        };
        let (place, player) = match *atoms {
            [Atom::Undo] => return Ok(Step::Undo),
            [ref place @ .., Atom::Mark(player)] => (place, Some(player)),
            [_, _, Atom::Number(Some(mark @ (1 | 2)))] if is_bracketed => {
                (&atoms[..2], Cell::numbered(mark).and_then(Cell::player))
            }
            _ => (atoms, None),
        };
        let target = match (place, self.size) {
            (&[Atom::Number(row), Atom::Number(column)], _) => {
                Position { row: from_zero(row)?, column: from_zero(column)? }.into()
            }
            (&[Atom::Number(number)], Some(_)) => from_zero(number)?.into(),
            (&[Atom::Square(column, row)], Some(size)) => {
                Position { row: size.rows() as i64 - row, column }.into()
            }
            ([Atom::Number(_) | Atom::Square(..)], None) => return Err(Misstep::NeedsEdges),
            ([Atom::Number(_), Atom::Number(_), Atom::Number(_), ..], _) if !is_bracketed => {
                return Err(Misstep::ThreeNumbers);
            }
            _ => return Err(Misstep::NotAMove),
        };
        Ok(Step::Play { target, player })
    }
}
