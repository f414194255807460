//! What a record says of who made its move.

use crate::input::brackets::Value;
use crate::input::moves::script::{Flaw, MOVER_KEYS, Mover};
use crate::input::moves::text::bracketed;
use crate::input::records::{Field, Keyed, values_along};
use crate::input::source::Fault;

/// Who made the one move that a record has under `key`.
pub(super) fn of(record: Keyed, key: &str) -> Result<Result<Option<Mover>, Flaw>, Fault> {
    if MOVER_KEYS.iter().any(|name| name.eq_ignore_ascii_case(key)) {
        return Ok(Ok(None));
    }
    if let Keyed::Value(parsed) = record {
        let path = key.split("..").next().unwrap_or_default();
        let mut around = values_along(parsed.value(), path)?;
        around.truncate(path.split('.').count());
        return Ok(among(&around));
    }
    let [mark, player] = MOVER_KEYS.map(|name| record.get(name));
    let named = |field: Option<Field>| Mover::of(field?.text());
    Ok(Mover::agreed(named(mark?), named(player?)))
}

/// What the objects around a move say of who made it. The innermost knows best.
pub(super) fn among(objects: &[Value]) -> Result<Option<Mover>, Flaw> {
    let mut mover = None;
    for &object in objects.iter().rev() {
        mover = Mover::agreed(mover, bracketed::mover_in(object)?)?;
    }
    Ok(mover)
}
