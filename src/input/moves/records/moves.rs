//! The moves that a record has under its key.

use super::{mover, value};
use crate::input::Search;
use crate::input::brackets::{Form, Value};
use crate::input::moves::options::PerRecord;
use crate::input::moves::script::{Listener, Setup};
use crate::input::moves::text::atom::Axis;
use crate::input::moves::text::tokens::Written;
use crate::input::moves::text::{element, reply};
use crate::input::records::{Field, Key, Keyed};
use crate::input::source::Fault;

pub(super) fn tell(
    record: Keyed,
    holds: PerRecord,
    setup: &Setup,
    listener: &mut dyn Listener,
) -> Result<(), Fault> {
    match holds {
        PerRecord::Move => tell_one_move(record, setup, listener),
        PerRecord::Game => tell_game(record, setup, listener),
    }
}

fn tell_game(record: Keyed, setup: &Setup, listener: &mut dyn Listener) -> Result<(), Fault> {
    let key = &setup.options.moves_key;
    let Some(elements) = record.each(key)? else {
        return value::tell_game(&field(record, key)?, setup, listener);
    };
    let moves = elements.iter().filter_map(|path| {
        let (&last, around) = path.split_last()?;
        Some(element::of(last).by(mover::among(around)))
    });
    value::tell_list(moves, setup, listener)
}

fn tell_one_move(record: Keyed, setup: &Setup, listener: &mut dyn Listener) -> Result<(), Fault> {
    let key = &setup.options.moves_key;
    if let Some((first, last)) = key.split_once("..")
        && let (Some(first), Some(last)) = (Axis::suggested_by(first), Axis::suggested_by(last))
        && first != last
    {
        listener.read_as(setup.notation.with_by_column(first == Axis::Column));
    }
    let field = field(record, key)?;
    let mut written = value::one_move(&field);
    if setup.options.search != Search::Off
        && written.token.is_err()
        && let Some(reply) = value::text_of(&field).filter(|reply| !reply.trim().is_empty())
    {
        let place = reply::announced_move(&reply, &setup.notation);
        let place = place.map_err(|error| listener.fault(written.text, error))?;
        written = Written::step(written.text, Ok(place.into()));
    }
    written.by(mover::of(record, key)?).tell(listener)
}

/// What is under the key. In an object, `FIRST..LAST` names two keys.
pub(super) fn field<'a>(record: Keyed<'a>, key: &str) -> Result<Field<'a>, Fault> {
    let content = |key| record.content(Key::of_moves(key), &is_named_like_moves);
    match (record, key.split_once("..")) {
        (Keyed::Value(_), Some((first, last))) if record.has_keys() => {
            let ends = [content(first)?.text(), content(last)?.text()];
            Ok(Field::Columns(ends.into()))
        }
        _ => content(key),
    }
}

fn is_named_like_moves(name: &str, value: Value) -> bool {
    let name = name.to_lowercase();
    value.form() != Form::Object && (name.contains("move") || name.contains("action"))
}
