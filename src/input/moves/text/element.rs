//! A value in brackets or in quotes that is exactly one move.

use std::borrow::Cow;

use super::atom::coordinate;
use super::bracketed;
use super::tokens::{self, Token, Written};
use crate::input::brackets::{Form, Value};
use crate::input::moves::script::Flaw;
use crate::input::source::unquoted;

/// An element of a list.
pub(crate) fn of(value: Value<'_>) -> Written<'_> {
    let is_number = |text| coordinate(text).is_ok();
    let token = match value.form() {
        Form::CELL => tokens::only(&string(value)),
        // The `[3]` above a list of moves may be the size of the board.
        Form::FLAT if value.cells().len() == 1 && value.cells().all(is_number) => {
            Err(Flaw::NotAMove)
        }
        _ => bracketed::step(value).map(Token::Step),
    };
    Written { text: value.text(), token }
}

/// The same, where a list of one move will do.
pub(crate) fn one_move(value: Value<'_>) -> Written<'_> {
    let mut items = value.items();
    match (items.next(), items.next()) {
        (Some(only), None) if value.form() != Form::Object => of(only),
        _ => of(value),
    }
}

pub(crate) fn string(cell: Value<'_>) -> Cow<'_, str> {
    unquoted(cell.text()).unwrap_or(cell.text().into())
}
