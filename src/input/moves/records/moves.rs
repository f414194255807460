//! The moves that a record has under its key.

use super::{mover, value};
use crate::input::Search;
use crate::input::brackets::{Form, Value};
use crate::input::moves::options::PerRecord;
use crate::input::moves::script::{Flaw, Listener, Rival, Setup, Step};
use crate::input::moves::text::atom::Axis;
use crate::input::moves::text::element;
use crate::input::moves::text::reply::{self, Announced};
use crate::input::moves::text::sequence::Sequence;
use crate::input::moves::text::tokens::Written;
use crate::input::records::{Field, Key, Keyed};
use crate::input::source::Fault;
use crate::{Error, Place};

pub(super) fn tell(
    record: Keyed,
    holds: PerRecord,
    setup: &Setup,
    listener: &mut dyn Listener,
) -> Result<(), Fault> {
    mover::tell_doubt(record, setup, listener);
    match holds {
        PerRecord::Move => tell_one_move(record, setup, listener),
        PerRecord::Game => tell_game(record, setup, listener),
    }
}

fn tell_game(record: Keyed, setup: &Setup, listener: &mut dyn Listener) -> Result<(), Fault> {
    let key = &setup.options.moves_key;
    mover::tell_opener(record, setup, listener)?;
    let Some(elements) = record.each(key)? else {
        return value::tell_game(&field(record, key)?, setup, listener);
    };
    let mut sequence = Sequence::of_list(setup);
    for path in &elements {
        let (Some(&first), Some(&last)) = (path.first(), path.last()) else { continue };
        mover::tell_doubt_of_element(first, &setup.options, listener);
        let written = element::of(last).by(mover::among(path, &setup.options));
        sequence.take(or_null(written), listener)?;
    }
    Ok(())
}

fn or_null(written: Written) -> Written {
    match written.token {
        Err(Flaw::Missing) => Written::step(written.text, Ok(Step::Null)),
        _ => written,
    }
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
        let place = move_in_reply(&reply, setup, listener);
        let place = place.map_err(|error| listener.fault(written.text, error))?;
        written = Written::step(written.text, Ok(place.into()));
    }
    let mover = mover::of_record(record, &setup.options)?;
    // An empty reply is one that cannot be read, and not a step with no move.
    let is_empty_reply =
        setup.options.search != Search::Off && matches!(field.text().trim(), "" | r#""""# | "''");
    let written = if is_empty_reply { written } else { or_null(written) };
    written.by(Ok(mover)).tell(listener)
}

fn move_in_reply(reply: &str, setup: &Setup, listener: &dyn Listener) -> Result<Place, Error> {
    let Announced { place, named_later } = reply::announced_move(reply, &setup.notation)?;
    listener.rule_out(Rival::Cells { announced: place, named_later })?;
    Ok(place)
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
