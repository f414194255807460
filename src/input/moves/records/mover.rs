//! What a record says of who made its moves.

use crate::Error;
use crate::input::Options;
use crate::input::brackets::Value;
use crate::input::moves::script::{Flaw, Listener, MOVER_KEYS, Mover, Opener, Setup};
use crate::input::moves::text::bracketed;
use crate::input::records::{Field, Keyed, Who, find, key_beside, unread, values_along};
use crate::input::source::Fault;

/// Who made the one move of a record.
pub(super) fn of_record(record: Keyed, options: &Options) -> Result<Option<Mover>, Fault> {
    let key = &options.moves_key;
    let mover = match record {
        _ if MOVER_KEYS.iter().any(|name| name.eq_ignore_ascii_case(key)) => Ok(None),
        Keyed::Value(parsed) => {
            let path = key.split("..").next().unwrap_or_default();
            let mut around = values_along(parsed.value(), path)?;
            // A move that is an object has been asked for its usual keys.
            if options.player_key.is_none() {
                around.truncate(path.split('.').count());
            }
            among(&around, options)
        }
        Keyed::Row(_) if options.player_key.is_some() => Ok(under_asked_key(record, options)?),
        Keyed::Row(_) => {
            let [mark, player] = MOVER_KEYS.map(|name| record.get(name));
            let named = |field: Option<Field>| Mover::of(field?.text());
            Mover::agreed(named(mark?), named(player?))
        }
    };
    Ok(mover.map_err(Error::from)?)
}

/// What the objects around a move say of who made it. The innermost knows best.
pub(crate) fn among(objects: &[Value], options: &Options) -> Result<Option<Mover>, Flaw> {
    let mut mover = None;
    for &object in objects.iter().rev() {
        let own = match options.player_key.as_deref() {
            None => bracketed::mover_in(object)?,
            Some(path) => under_path(object, path)?,
        };
        mover = Mover::agreed(mover, own)?;
    }
    Ok(mover)
}

/// A path such as `steps.*.who` counts from each element, and so does a plain `who`.
fn under_path(object: Value, path: &str) -> Result<Option<Mover>, Flaw> {
    let path = path.rsplit("*.").next().unwrap_or(path);
    if path.is_empty() {
        return Ok(None);
    }
    let value = find(object, path).map_err(|_| Flaw::TwoMarks)?;
    Ok(value.and_then(|value| Who::of(value.text())).map(Mover::AskedField))
}

fn under_asked_key(record: Keyed, options: &Options) -> Result<Option<Mover>, Fault> {
    let Some(key) = options.asked_player_key() else { return Ok(None) };
    Ok(record.get(key)?.and_then(|field| Who::of(field.text())).map(Mover::AskedField))
}

/// Tells who the record of a whole game says began.
pub(super) fn tell_opener(
    record: Keyed,
    setup: &Setup,
    listener: &mut dyn Listener,
) -> Result<(), Fault> {
    if let Some(mover) = under_asked_key(record, &setup.options)? {
        listener.note_opener(Opener::Named(mover));
    }
    Ok(())
}

/// Tells of a field of the record that says O and is not read, unless the game is under way.
pub(super) fn tell_doubt(record: Keyed, setup: &Setup, listener: &mut dyn Listener) {
    let options = &setup.options;
    if listener.has_moves() || !options.doubts_first_player() {
        return;
    }
    let nested_next = key_beside(&options.moves_key, "next");
    let mut read = vec![options.moves_key.as_str(), options.id_key.as_str(), "board"];
    read.extend(options.start_key.as_deref());
    // A game's `next` is about its end. Beside a start under another key, it may be about that start.
    if options.start_key.is_none() || matches!(record.get("board"), Ok(Some(_))) {
        read.extend(["next", &nested_next]);
    }
    let is_name =
        |key: &&String| setup.settings.name_keys.iter().flatten().any(|name| name == *key);
    let has_two_name_keys = setup.settings.name_keys.as_ref().is_some_and(|[x, o]| x != o);
    let fields = options.fields.iter().filter(|key| has_two_name_keys || !is_name(key));
    read.extend(fields.map(String::as_str));
    let doubt = unread::in_record(record, &read, options)
        .or_else(|| unread::beside_board(record, options.start_key.as_ref()?, options));
    if let Some(path) = doubt {
        listener.note_opener(Opener::MayBeO(path));
    }
}

/// The same for an element of a list of moves.
pub(crate) fn tell_doubt_of_element(
    element: Value,
    options: &Options,
    listener: &mut dyn Listener,
) {
    if !listener.has_moves()
        && let Some(path) = unread::in_object(element, &["next", "board"], options)
    {
        listener.note_opener(Opener::MayBeO(path));
    }
}
