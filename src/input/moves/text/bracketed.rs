//! One move in brackets: `[0, 1]`, `(0, 1, 'X')`, `('X', (0, 1))` or `{"row": 0, "col": 1}`.

use super::atom::{Atom, Axis, coordinate};
use crate::input::brackets::{Form, Value};
use crate::input::cells::bare;
use crate::input::moves::script::{Flaw, MOVER_KEYS, Mover, Step};
use crate::{Cell, Place};

/// One more than a move can have.
pub(crate) const MOST_PARTS: usize = 4;

pub(crate) fn step(value: Value) -> Result<Step, Flaw> {
    if value.form() == Form::Object {
        return of_object(value);
    }
    // `np.int64(4)` is its argument.
    if value.form() == Form::CELL {
        return of_parts(&[part(value)?]);
    }
    let mut parts: Vec<_> = value.items().take(MOST_PARTS).map(part).collect();
    // A comma may trail a bare mark.
    parts.pop_if(|last| *last == Err(Flaw::Missing));
    of_parts(&parts.into_iter().collect::<Result<Vec<_>, _>>()?)
}

fn part(item: Value) -> Result<Atom, Flaw> {
    let cells: Vec<_> = item.cells().take(MOST_PARTS).collect();
    match (item.form(), &cells[..]) {
        (Form::CELL, _) => Atom::parse(&bare(item.text())),
        // The parser takes the semicolon of `(0; 1)` for the end of a row, and each number for a list.
        (Form::FLAT, [only]) => Atom::parse(&bare(only)),
        (Form::FLAT, [row, column]) => {
            Ok(Atom::Place(Place::Pair(coordinate(row)?, coordinate(column)?)))
        }
        _ => Err(Flaw::NotAMove),
    }
}

/// The move that is made of a place, in one part or two, and perhaps a mark.
pub(crate) fn of_parts(parts: &[Atom]) -> Result<Step, Flaw> {
    use Place::Number;

    let (place, mark) = match *parts {
        [] => return Err(Flaw::Missing),
        [Atom::Undo] => return Ok(Step::Undo),
        [ref place @ .., Atom::Mark(mark)] | [Atom::Mark(mark), ref place @ ..] => {
            (place, Some(mark))
        }
        [_, _, Atom::Place(Number(mark @ (1 | 2)))] => {
            (&parts[..2], Cell::numbered(mark).and_then(Cell::player))
        }
        // `[[0, 1]]` is a list of moves.
        [Atom::Place(Place::Pair(..))] => return Err(Flaw::NotAMove),
        _ => (parts, None),
    };
    let place = match *place {
        [Atom::Place(place)] => place,
        [Atom::Place(Number(row)), Atom::Place(Number(column))] => Place::Pair(row, column),
        [Atom::Place(_), Atom::Place(_), ..] => return Err(Flaw::Several),
        _ => return Err(Flaw::NotAMove),
    };
    Ok(Step::Move { place, mover: mark.map(Mover::Mark) })
}

/// Other keys are ignored. Two that name the same axis have to agree.
fn of_object(object: Value) -> Result<Step, Flaw> {
    let mut axes = [None; 2];
    for (key, value) in object.fields() {
        let key = bare(key);
        // A log may have `r` for a reward.
        if key == "r" || key == "c" {
            continue;
        }
        let Some(axis) = Axis::named(&key) else { continue };
        let number = coordinate(value.text())?;
        if *axes[axis as usize].get_or_insert(number) != number {
            return Err(Flaw::Several);
        }
    }
    let [Some(row), Some(column)] = axes else { return Err(Flaw::NotAMove) };
    Ok(Step::Move { place: Place::Axes { row, column }, mover: mover_in(object)? })
}

/// Whether an object is a move and nothing else. A further key may say which game it is in.
pub(crate) fn is_bare_move(object: Value) -> bool {
    let is_part = |key: &str| {
        Axis::named(key).is_some() || MOVER_KEYS.iter().any(|name| name.eq_ignore_ascii_case(key))
    };
    of_object(object).is_ok() && object.fields().all(|(key, _)| is_part(&bare(key)))
}

/// Who an object says has moved.
pub(crate) fn mover_in(object: Value) -> Result<Option<Mover>, Flaw> {
    let mut mover = None;
    for name in MOVER_KEYS {
        for (_, value) in object.fields().filter(|(key, _)| bare(key).eq_ignore_ascii_case(name)) {
            mover = Mover::agreed(mover, Mover::of(value.text()))?;
        }
    }
    Ok(mover)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::brackets;

    #[test]
    fn a_list_or_an_object_is_one_move() {
        let pair =
            |mark: &str| Step::from(Place::Pair(0, 1)).by(mark.parse().ok().map(Mover::Mark));
        let axes = |mover| Step::from(Place::Axes { row: 0, column: 1 }).by(Mover::of(mover));
        for (text, expected) in [
            ("[0, 1]", pair("")),
            ("(0; 1)", pair("")),
            ("[0. 1.]", pair("")),
            ("[0, 1, X, ]", pair("X")),
            ("('O', 0, 1)", pair("O")),
            ("('O', (0, 1))", pair("O")),
            ("[0, 1, 2]", pair("O")),
            (r#"{"no": 7, "Column": 1, "row": "0", "r": 0.5}"#, axes("")),
            (r#"{"x": 1, "y": 0, "Player": "Ann"}"#, axes("Ann")),
            (r#"{"x": 1, "y": 0, "player": 1, "mark": "o"}"#, axes("O")),
            (r#"{"x": 1, "y": 0, "player": "X", "mark": "O"}"#, Err(Flaw::TwoMarks)),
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
