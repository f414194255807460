//! A line of known names above lines of moves, and what it says of them.

use super::atom::{self, Axis};
use super::bracketed;
use super::tokens::{self, Token};
use crate::input::moves::script::{Flaw, MOVER_KEYS, Mover};

const ONE_MOVE: [&str; 7] = ["move", "action", "cell", "square", "position", "col", "column"];
const MANY_MOVES: [&str; 2] = ["moves", "actions"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Header {
    /// A line may be a game, or one move.
    Moves,
    /// Each line is one move.
    Move,
    /// Each line is a row and a column, with perhaps the player in the field of this index.
    Axes { first: Axis, mover: Option<usize> },
}

impl Header {
    /// `None` unless the line is made of known names.
    pub fn of(line: &str) -> Option<Self> {
        let mut names: Vec<_> = tokens::words(line).take(4).map(str::to_ascii_lowercase).collect();
        let mover = names.iter().position(|name| MOVER_KEYS.contains(&name.as_str()));
        if let Some(index) = mover {
            names.remove(index);
        }
        match (&names[..], mover) {
            ([name], None) if ONE_MOVE.contains(&name.as_str()) => Some(Self::Move),
            ([name], None) if MANY_MOVES.contains(&name.as_str()) => Some(Self::Moves),
            ([first, second], _) => {
                let first = Axis::named(first)?;
                (first != Axis::named(second)?).then_some(Self::Axes { first, mover })
            }
            _ => None,
        }
    }
}

/// The one move that a line has to be.
pub(crate) fn move_in(line: &str, header: Option<Header>) -> Result<Token, Flaw> {
    if let Some(Header::Axes { mover: Some(index), .. }) = header
        && let mut fields = fields_of(line)
        && fields.len() == 3
    {
        let mover = Mover::of(fields.remove(index));
        return atom::pair(fields[0], fields[1])?.by(mover).map(Token::Step);
    }
    // A line, unlike an element of a list, may end in a player's number.
    let with_number = tokens::atoms(line).and_then(|parts| bracketed::of_parts(&parts));
    match with_number {
        Ok(step) if header.is_none() => Ok(Token::Step(step)),
        _ => tokens::only(line),
    }
}

/// A name may have a space in it, unless spaces are all that separate the fields.
fn fields_of(line: &str) -> Vec<&str> {
    const DELIMITERS: [char; 3] = [',', ';', '\t'];
    if line.contains(DELIMITERS) {
        return line.split(DELIMITERS).take(4).collect();
    }
    line.split_whitespace().take(4).collect()
}
