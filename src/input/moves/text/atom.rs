//! The smallest parts in which a move is written.

use crate::input::cells::{bare, integer, is_nothing};
use crate::input::moves::script::{Flaw, Step};
use crate::{Place, Player};

/// A word with no separator in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Atom {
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
pub(crate) fn number(word: &str) -> Result<i64, Flaw> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    if is_digits(unsigned) && (unsigned == "0" || !unsigned.starts_with('0')) {
        return word.parse().map_err(|_| Flaw::OutOfRange);
    }
    integer(word).ok_or(Flaw::NotAMove)
}

/// A row or a column in a field of its own.
pub(crate) fn coordinate(field: &str) -> Result<i64, Flaw> {
    let text = bare(field);
    if is_nothing(&text) { Err(Flaw::Missing) } else { number(&text) }
}

/// A row and a column in two fields.
pub(crate) fn pair(first: &str, second: &str) -> Result<Step, Flaw> {
    match (coordinate(first), coordinate(second)) {
        // Half a move must not be skipped as a null step.
        (Ok(_), Err(Flaw::Missing)) | (Err(Flaw::Missing), Ok(_)) => Err(Flaw::NotAMove),
        (Err(Flaw::Missing), Err(flaw)) => Err(flaw),
        (first, second) => Ok(Place::Pair(first?, second?).into()),
    }
}

pub(crate) fn is_digits(text: &str) -> bool {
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
pub(crate) enum Axis {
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
