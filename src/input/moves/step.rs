//! What a game is made of, and the smallest parts in which that is written.

use std::fmt;

use crate::input::cells::{bare, integer, is_nothing};
use crate::input::source::quote;
use crate::{Error, ErrorKind, MoveError, Place, Player};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Step {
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
pub(super) const MOVER_KEYS: [&str; 2] = ["mark", "player"];

/// Who moved, as the input says it.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Mover {
    Mark(Player),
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
            Self::Mark(mark) => mark.fmt(f),
            Self::Name(name) => f.write_str(&quote(name)),
        }
    }
}

/// Why some text is no step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Flaw {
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

/// A word with no separator in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Atom {
    Place(Place),
    Mark(Player),
    Undo,
}

impl Atom {
    pub fn parse(word: &str) -> Result<Self, Flaw> {
        let digits = word.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let letters = &word[..word.len() - digits.len()];
        let place = match word.as_bytes() {
            [] => return Err(Flaw::Missing),
            b"X" | b"x" => return Ok(Self::Mark(Player::X)),
            b"O" | b"o" => return Ok(Self::Mark(Player::O)),
            _ if word.eq_ignore_ascii_case("undo") => return Ok(Self::Undo),
            [_] if digits.is_empty() => Place::Letter(column_of(letters)),
            // No board has a column past `zzz`.
            _ if (1..=3).contains(&letters.len()) && is_digits(digits) => {
                let row = digits.parse().map_err(|_| Flaw::OutOfRange)?;
                Place::Square { column: column_of(letters), row }
            }
            _ => Place::Number(number(word)?),
        };
        Ok(Self::Place(place))
    }
}

/// A whole number, also as numpy writes one. `041` is none: it is a string of moves.
pub(super) fn number(word: &str) -> Result<i64, Flaw> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    if is_digits(unsigned) && (unsigned == "0" || !unsigned.starts_with('0')) {
        return word.parse().map_err(|_| Flaw::OutOfRange);
    }
    integer(word).ok_or(Flaw::NotAMove)
}

/// A row or a column in a field of its own.
pub(super) fn coordinate(field: &str) -> Result<i64, Flaw> {
    let text = bare(field);
    if is_nothing(&text) { Err(Flaw::Missing) } else { number(&text) }
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// As in a spreadsheet: after `z` comes `aa`.
fn column_of(letters: &str) -> u32 {
    let mut column = 0;
    for letter in letters.bytes() {
        column = 26 * column + u32::from(letter.to_ascii_lowercase() - b'a') + 1;
    }
    column - 1
}

/// The part of a place that a key, a column or a header names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Axis {
    Row,
    Column,
}

impl Axis {
    pub fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "row" | "r" | "y" => Some(Self::Row),
            "column" | "col" | "c" | "x" => Some(Self::Column),
            _ => None,
        }
    }

    /// The same for a longer name, such as `MoveRow` or `move_x`.
    pub fn suggested_by(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let mut words = name.split(|c: char| !c.is_alphabetic());
        let ending = ["row", "col", "column"].into_iter().find(|axis| name.ends_with(axis));
        words.find_map(Self::named).or_else(|| Self::named(ending?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_a_place_a_mark_or_an_undo() {
        for (word, expected) in [
            ("4", Ok(Atom::Place(Place::Number(4)))),
            ("-7.0", Ok(Atom::Place(Place::Number(-7)))),
            ("d", Ok(Atom::Place(Place::Letter(3)))),
            ("O3", Ok(Atom::Place(Place::Square { column: 14, row: 3 }))),
            ("aa10", Ok(Atom::Place(Place::Square { column: 26, row: 10 }))),
            ("o", Ok(Atom::Mark(Player::O))),
            ("Undo", Ok(Atom::Undo)),
            ("", Err(Flaw::Missing)),
            ("041", Err(Flaw::NotAMove)),
            ("b2!", Err(Flaw::NotAMove)),
            ("99999999999999999999", Err(Flaw::OutOfRange)),
        ] {
            assert_eq!(Atom::parse(word), expected, "{word}");
        }
    }
}
