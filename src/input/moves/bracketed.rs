//! One move in brackets: `[0, 1]`, `(0, 1, 'X')` or `{"row": 0, "col": 1}`.

use super::step::{Atom, Axis, Flaw, MARK_KEYS, Step};
use crate::input::brackets::{Form, Value};
use crate::input::source::inside_quotes;
use crate::{Cell, Place, Player};

/// One more than a move can have.
const MOST_PARTS: usize = 4;

pub(super) fn step(value: Value) -> Result<Step, Flaw> {
    match value.form() {
        Form::Object => of_object(value),
        _ => of_list(value),
    }
}

fn of_list(list: Value) -> Result<Step, Flaw> {
    use Atom::Mark;
    use Place::{Number, Pair};

    let parts = list.items().map(part).take(MOST_PARTS).map(atom);
    let mut parts = parts.collect::<Vec<_>>();
    // A comma may trail a bare mark.
    parts.pop_if(|last| *last == Err(Flaw::Missing));
    let parts = parts.into_iter().collect::<Result<Vec<_>, _>>()?;
    let (place, mark) = match parts[..] {
        [] => return Err(Flaw::Missing),
        [Atom::Undo] => return Ok(Step::Undo),
        [ref place @ .., Mark(mark)] | [Mark(mark), ref place @ ..] => (place, Some(mark)),
        [_, _, Atom::Place(Number(mark @ (1 | 2)))] => {
            (&parts[..2], Cell::numbered(mark).and_then(Cell::player))
        }
        _ => (&parts[..], None),
    };
    match *place {
        [Atom::Place(place)] => Ok(Step::Move { place, mark }),
        [Atom::Place(Number(row)), Atom::Place(Number(column))] => {
            Ok(Step::Move { place: Pair(row, column), mark })
        }
        [Atom::Place(_), Atom::Place(_), ..] => Err(Flaw::Several),
        _ => Err(Flaw::NotAMove),
    }
}

/// The parser takes the semicolon of `(0; 1)` for the end of a row, and so each number for a list.
fn part(item: Value<'_>) -> &str {
    let mut cells = item.cells();
    match (cells.next(), cells.next()) {
        (Some(only), None) => only,
        _ => item.text(),
    }
}

fn atom(text: &str) -> Result<Atom, Flaw> {
    Atom::parse(bare(text))
}

fn bare(text: &str) -> &str {
    inside_quotes(text.trim()).unwrap_or(text).trim()
}

/// The player that a field names, if it is X or O.
pub(super) fn mark(text: &str) -> Option<Player> {
    match atom(text) {
        Ok(Atom::Mark(player)) => Some(player),
        _ => None,
    }
}

pub(super) fn coordinate(text: &str) -> Result<i64, Flaw> {
    match atom(text)? {
        Atom::Place(Place::Number(number)) => Ok(number),
        _ => Err(Flaw::NotAMove),
    }
}

/// Other keys are ignored. Two that name the same thing have to agree.
fn of_object(object: Value) -> Result<Step, Flaw> {
    let mut row = None;
    let mut column = None;
    let mut player = None;
    for (key, value) in object.fields() {
        let key = bare(key);
        // A log may have `r` for a reward.
        let is_initial = matches!(key, "r" | "c");
        match Axis::named(key) {
            Some(Axis::Row) if !is_initial => set_once(&mut row, coordinate(value.text())?)?,
            Some(Axis::Column) if !is_initial => set_once(&mut column, coordinate(value.text())?)?,
            _ if MARK_KEYS.iter().any(|name| name.eq_ignore_ascii_case(key)) => {
                if let Some(named) = mark(value.text()) {
                    set_once(&mut player, named)?;
                }
            }
            _ => {}
        }
    }
    match (row, column) {
        (Some(row), Some(column)) => {
            Ok(Step::Move { place: Place::Pair(row, column), mark: player })
        }
        _ => Err(Flaw::NotAMove),
    }
}

fn set_once<T: Copy + PartialEq>(slot: &mut Option<T>, value: T) -> Result<(), Flaw> {
    if *slot.get_or_insert(value) == value { Ok(()) } else { Err(Flaw::Several) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::brackets;

    #[test]
    fn a_list_or_an_object_is_one_move() {
        let pair = |mark| Ok(Step::Move { place: Place::Pair(0, 1), mark });
        for (text, expected) in [
            ("[0, 1]", pair(None)),
            ("(0; 1)", pair(None)),
            ("[0. 1.]", pair(None)),
            ("[0, 1, X, ]", pair(Some(Player::X))),
            ("('O', 0, 1)", pair(Some(Player::O))),
            ("[0, 1, 2]", pair(Some(Player::O))),
            (r#"{"no": 7, "Column": 1, "row": "0", "r": 0.5}"#, pair(None)),
            (r#"{"x": 1, "y": 0, "player": "O"}"#, pair(Some(Player::O))),
            (r#"{"x": 1, "y": 0, "player": "Ann"}"#, pair(None)),
            (r#"{"x": 1, "y": 0, "row": 1}"#, Err(Flaw::Several)),
            (r#"{"row": 1}"#, Err(Flaw::NotAMove)),
            ("[0, 1, 3]", Err(Flaw::Several)),
            ("[0,,1]", Err(Flaw::Missing)),
            ("[]", Err(Flaw::Missing)),
        ] {
            let (tree, _) = brackets::parse(text, false).unwrap();
            assert_eq!(step(tree.root(text)), expected, "{text}");
        }
    }
}
