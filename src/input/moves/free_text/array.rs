//! An array of moves. The stream cuts it into records, but they are the moves of one game.

use super::pieces::{MovePieces, is_marked_pair};
use crate::input::Options;
use crate::input::brackets::Form;
use crate::input::moves::records::value;
use crate::input::moves::script::{Listener, Setup};
use crate::input::moves::text::bracketed;
use crate::input::moves::text::sequence::Sequence;
use crate::input::records::{Keyed, Parsed};
use crate::input::source::quote;
use crate::{Error, ErrorKind};

/// Whether a value is the first of an array of moves, and not of records.
pub(super) fn begins_with(parsed: &Parsed, options: &Options) -> bool {
    let is_object = parsed.form == Some(Form::Object)
        && bracketed::step(parsed.value()).is_ok()
        && !options.moves_key.contains("..")
        && matches!(Keyed::Value(parsed).get(&options.moves_key), Ok(None));
    parsed.array.is_some_and(|array| array.is_first) && (is_object || is_marked_pair(parsed))
}

/// The whole array is read even after a bad move, so that the rest does not pass for another game.
pub(super) fn tell(
    first: &Parsed,
    pieces: &mut MovePieces,
    setup: &Setup,
    listener: &mut dyn Listener,
) -> Result<(), Error> {
    let mut sequence = Sequence::of_list(setup);
    let mut told = setup.refuse_start_key();
    told = told.and_then(|()| refuse_id_of_move(first, &setup.options));
    told = told.and_then(|()| tell_element(first, &mut sequence, setup, listener));
    while let Some(element) = pieces.stream.next_in_array() {
        told = told.and_then(|()| tell_element(&element, &mut sequence, setup, listener));
    }
    told
}

/// An array of moves is one game, so the ids that were asked for would be lost.
fn refuse_id_of_move(first: &Parsed, options: &Options) -> Result<(), Error> {
    let has_id = matches!(Keyed::Value(first).get(&options.id_key), Ok(Some(_)));
    if !options.is_id_key_given || !has_id {
        return Ok(());
    }
    let why = format!("the array is one game, but its moves have {}", quote(&options.id_key));
    let hint = "to read each move as a step, name its keys, as in --moves-key row..col";
    Err(ErrorKind::Ambiguous.because(why).with_hint(hint))
}

fn tell_element(
    element: &Parsed,
    sequence: &mut Sequence,
    setup: &Setup,
    listener: &mut dyn Listener,
) -> Result<(), Error> {
    if let Some(error) = &element.error {
        return Err(error.clone());
    }
    let told = value::tell_element(element.value(), sequence, setup, listener);
    told.map_err(|fault| Keyed::Value(element).locate(fault))
}
