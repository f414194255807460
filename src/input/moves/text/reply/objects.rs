//! The JSON objects in a reply that name a move.

use super::last_line::is_label;
use crate::Place;
use crate::input::brackets::{self, Form, Value};
use crate::input::cells::bare;
use crate::input::moves::script::Step;
use crate::input::moves::text::tokens::Token;
use crate::input::moves::text::{bracketed, element};

/// Each try may read to the end of the text.
const MOST_TRIES: usize = 256;

/// The offset at which each such object ends, with its move if that can be read.
pub(super) fn all(text: &str) -> Vec<(usize, Option<Place>)> {
    let mut found = Vec::new();
    let mut end = 0;
    let starts: Vec<_> = text.rmatch_indices('{').take(MOST_TRIES).collect();
    for (start, _) in starts.into_iter().rev() {
        if start >= end
            && let Some((tree, length)) = brackets::parse(&text[start..], false)
            && let object = tree.root(&text[start..])
            && object.form() == Form::Object
        {
            end = start + length;
            found.extend(move_in(object).map(|place| (end, place)));
        }
    }
    found
}

/// `None` if the object is about something else.
fn move_in(object: Value) -> Option<Option<Place>> {
    let labelled = object.fields().filter(|(key, _)| is_label(bare(key).to_lowercase().split('_')));
    let step = match labelled.last() {
        Some((_, value)) => element::one_move(value).token.ok(),
        None => Some(Token::Step(bracketed::step(object).ok()?)),
    };
    let Some(Token::Step(Step::Move { place, .. })) = step else { return Some(None) };
    Some(Some(place))
}
