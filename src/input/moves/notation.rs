//! What the parts of a move mean on a given board, and what can be wrong with one.

use self::MoveSyntaxError::{NeedsEdges, NotAMove, OutOfRange, SkippedColumn, ThreeNumbers};
use crate::ErrorKind::{self, Ambiguous, OffBoard, Syntax};
use crate::input::cells::integer;
use crate::input::source::quote;
use crate::{Cell, Error, Player, Position, Size, Target};

/// One item of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Play { target: Target, player: Option<Player> },
    Undo,
}

/// What the meaning of a move depends on.
#[derive(Clone, Copy)]
pub(super) struct Notation {
    /// `None` for an infinite board.
    pub size: Option<Size>,
    pub gravity: bool,
    pub one_based: bool,
    pub skip_i: bool,
    /// Whether the text is known to be one move.
    pub is_single: bool,
}

/// The smallest part of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Atom {
    /// `None` if it takes more than 64 bits, which is off any board.
    Number(Option<i64>),
    /// `h8`: the column from 0, and the row from 1 at the bottom.
    Square(i64, i64),
    /// A column by its letter, from 0.
    Letter(i64),
    Mark(Player),
    Undo,
    Unknown,
}

impl Atom {
    pub fn of(word: &str) -> Self {
        let digits = word.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let letters = &word[..word.len() - digits.len()];
        let unsigned = word.strip_prefix('-').unwrap_or(word);
        match word.as_bytes() {
            b"X" | b"x" => Self::Mark(Player::X),
            b"O" | b"o" => Self::Mark(Player::O),
            [_] if digits.is_empty() => Self::Letter(column_of(letters)),
            _ if word.eq_ignore_ascii_case("undo") => Self::Undo,
            // `041` is a string of moves, which this board has too many cells for.
            [b'0', b'0'..=b'9', ..] => Self::Unknown,
            _ if is_digits(unsigned) => Self::Number(word.parse().ok()),
            // No board has a column past `zzz`.
            _ if (1..=3).contains(&letters.len()) && is_digits(digits) => {
                Self::Square(column_of(letters), digits.parse().unwrap_or(0))
            }
            _ => integer(word).map_or(Self::Unknown, |number| Self::Number(Some(number))),
        }
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// As in a spreadsheet: after `z` comes `aa`.
fn column_of(letters: &str) -> i64 {
    let digits = letters.bytes().map(|letter| i64::from(letter.to_ascii_lowercase() - b'a') + 1);
    digits.fold(0, |column, digit| 26 * column + digit) - 1
}

/// Why some text is no step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MoveSyntaxError {
    NotAMove,
    /// `0,0,1` is a move by X, or three cells.
    ThreeNumbers,
    /// A single number or a letter, on an infinite board.
    NeedsEdges,
    /// The letter I, where columns leave it out.
    SkippedColumn,
    /// A number of more than 64 bits.
    OutOfRange,
}

impl MoveSyntaxError {
    /// The error for move `number`, which was written as `text`.
    pub fn explain(self, number: usize, text: &str) -> Error {
        let error = |kind, why| move_error(kind, number, text, why);
        match self {
            NotAMove => error(Syntax, "not a move")
                .with_hint("write moves as `0,0 1,1`, `0 4`, `a3 b2` or `[[0,0],[1,1]]`"),
            ThreeNumbers => error(Ambiguous, "these may be single moves, or rows and columns")
                .with_hint("put spaces between moves, as in `0 4 1`; write a mark as `0,0,X`"),
            NeedsEdges => error(Syntax, "an infinite board has no numbered or lettered cells")
                .with_hint("write each move as ROW,COLUMN"),
            SkippedColumn => error(OffBoard, "off the board, which has no column I")
                .with_hint("if the letters count I, leave out --skip-i"),
            OutOfRange => error(OffBoard, "off the board"),
        }
    }
}

pub(super) fn move_error(kind: ErrorKind, number: usize, text: &str, why: &str) -> Error {
    kind.because(format!("move {number}, {}: {why}", quote(text)))
}

impl Notation {
    /// Whether no move needs two digits, so that `334` is three moves.
    pub fn has_single_digits(self) -> bool {
        let moves = |size: Size| if self.gravity { size.columns() } else { size.area() };
        let base = usize::from(self.one_based);
        !self.is_single && self.size.is_some_and(|size| moves(size) + base <= 10)
    }

    /// The column that has this place in the alphabet.
    fn lettered(self, column: i64) -> Result<i64, MoveSyntaxError> {
        const I: i64 = 8;
        match column {
            I if self.skip_i => Err(SkippedColumn),
            _ => Ok(column - i64::from(self.skip_i && column > I)),
        }
    }

    pub fn step(self, atoms: &[Atom], is_bracketed: bool) -> Result<Step, MoveSyntaxError> {
        let base = self.one_based.into();
        let from_zero =
            |number: Option<i64>| number.and_then(|n| n.checked_sub(base)).ok_or(OutOfRange);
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
            (&[Atom::Letter(column)], _) if self.gravity => self.lettered(column)?.into(),
            (&[Atom::Square(column, row)], Some(size)) => {
                Position { row: size.rows() as i64 - row, column: self.lettered(column)? }.into()
            }
            ([Atom::Number(_) | Atom::Square(..)], None) => return Err(NeedsEdges),
            ([Atom::Number(_), Atom::Number(_), Atom::Number(_), ..], _) if !is_bracketed => {
                return Err(ThreeNumbers);
            }
            _ => return Err(NotAMove),
        };
        Ok(Step::Play { target, player })
    }
}
