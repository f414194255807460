//! The moves in a value or in some columns. The container says whether it holds one move or many.

use std::borrow::Cow;

use super::play::{Outcome, Playback, Watcher};
use super::script::Script;
use super::step::{Flaw, Step};
use super::tokens::{self, Token, Written};
use super::{bracketed, numbers};
use crate::input::brackets::{self, Form, Value};
use crate::input::cells::is_nothing;
use crate::input::records::Field;
use crate::input::source::{Fault, quote, too_much_text, unquoted};
use crate::{Error, ErrorKind, Place};

/// The text of a field that is a string, a word or one column.
pub(super) fn text_of<'a>(field: &Field<'a>) -> Option<Cow<'a, str>> {
    match field {
        Field::Value(value) if value.form() == Form::CELL => Some(string(*value)),
        Field::Columns(columns) if columns.len() == 1 => Some(columns[0].into()),
        _ => None,
    }
}

fn string(cell: Value<'_>) -> Cow<'_, str> {
    unquoted(cell.text()).unwrap_or(cell.text().into())
}

/// An element of a list, which is exactly one move.
pub(super) fn element(value: Value<'_>) -> Written<'_> {
    let token = match value.form() {
        Form::CELL if is_nothing(value.text().trim()) => Err(Flaw::Missing),
        Form::CELL => tokens::only(&string(value)),
        _ => bracketed::step(value).map(Token::Step),
    };
    Written { text: value.text(), token }
}

/// The one move that a field has to be. A list of one move will do.
pub(super) fn one_move<'a>(field: &Field<'a>) -> Written<'a> {
    match *field {
        Field::Value(value) => {
            let mut items = value.items();
            match (items.next(), items.next()) {
                (Some(only), None) if value.form() != Form::Object => element(only),
                _ => element(value),
            }
        }
        Field::Columns(ref columns) => match columns[..] {
            [text] => Written { text, token: tokens::only(text) },
            _ => Written::step("", Err(Flaw::Several)),
        },
    }
}

/// Plays a field that holds a whole game.
pub(super) fn play_game(field: &Field, playback: &mut Playback, watch: &mut Watcher) -> Outcome {
    if let Some(text) = text_of(field) {
        return play_string(text.trim(), playback, watch);
    }
    match field {
        Field::Value(value) if value.form() == Form::Object => {
            play_list([element(*value)], playback, watch)
        }
        Field::Value(list) => play_items(*list, playback, watch),
        Field::Columns(columns) => play_columns(columns, playback, watch),
    }
}

pub(super) fn play_list<'a>(
    moves: impl IntoIterator<Item = Written<'a>>,
    playback: &mut Playback,
    watch: &mut Watcher,
) -> Outcome {
    let mut script = Script::of_list();
    moves.into_iter().try_for_each(|written| script.take(written, playback, watch))
}

fn play_items(list: Value, playback: &mut Playback, watch: &mut Watcher) -> Outcome {
    if list.form() == Form::TooLarge {
        return Err(too_much_text().into());
    }
    // The parser takes a comma that trails a bare letter for a blank cell.
    let mut count = list.items().count();
    if list.items().last().is_some_and(|last| last.text().trim().is_empty()) {
        count -= 1;
    }
    play_list(list.items().take(count).map(element), playback, watch)
}

/// A run of columns has one move in each, and may have padding after the last.
fn play_columns(columns: &[&str], playback: &mut Playback, watch: &mut Watcher) -> Outcome {
    let is_padding = |column: &str| is_nothing(column.trim().trim_matches(['-', '–', '—']));
    let count = columns.iter().rposition(|column| !is_padding(column)).map_or(0, |last| last + 1);
    let moves = columns[..count].iter().map(|&text| {
        let token = if is_padding(text) { Err(Flaw::Missing) } else { tokens::only(text) };
        Written { text, token }
    });
    play_list(moves, playback, watch)
}

/// A list in a string is that list, but `(0, 1)` is one move, as it is in any text.
fn play_string(text: &str, playback: &mut Playback, watch: &mut Watcher) -> Outcome {
    if let Some((tree, length)) = brackets::parse(text, false)
        && length == text.len()
    {
        let value = tree.root(text);
        let is_one_move = match value.form() {
            Form::CELL | Form::Object => true,
            Form::FLAT => tokens::only(text).is_ok() && !text.starts_with('['),
            _ => false,
        };
        if !is_one_move {
            return play_items(value, playback, watch);
        }
    }
    let mut script = Script::default();
    for written in numbers::tokens_of_game(text, playback) {
        script.take(written, playback, watch)?;
    }
    Ok(script.finish()?)
}

/// With no key to tell, and no gravity, a value of just two numbers may be one move or two.
pub(super) fn refuse_two_numbers(value: Value) -> Result<(), Fault> {
    let is_number = |item| {
        matches!(
            element(item).token,
            Ok(Token::Step(Step::Move { place: Place::Number(_), mark: None }))
        )
    };
    let are_two = match value.form() {
        Form::CELL => {
            tokens::two_numbers(string(value).replace(['[', ']', ','], " ").as_str()).is_some()
        }
        Form::FLAT => value.cells().len() == 2 && value.items().all(is_number),
        _ => false,
    };
    if are_two { Err(one_move_or_two(value.text()).into()) } else { Ok(()) }
}

pub(super) fn one_move_or_two(text: &str) -> Error {
    let hint = r#"write a row and column as 0,1, and two cells as {"moves":[0,1]}"#;
    ErrorKind::Ambiguous.because(format!("{} may be one move, or two", quote(text))).with_hint(hint)
}

#[cfg(test)]
mod tests {
    use crate::Rules;
    use crate::input::moves::testing::assert_games;

    #[test]
    fn an_element_of_a_list_is_exactly_one_move() {
        assert_games(
            Rules::TIC_TAC_TOE,
            &[
                (r#"["0 0", [1,1], 8., "undo", {"x":1,"y":0}]"#, "X0 O4 X1"),
                (r#"[{"row":0,"col":1}, {"row":2,"col":2}] [{"x":0,"y":1}]"#, "X1 O8 | X3"),
                (r#"["a1 b2", "c3"]"#, "syntax"),
                (r#"["a1", "", "c3"]"#, "syntax"),
                ("[0,,4]", "syntax"),
                ("[0,12,4]", "off-board"),
                ("[0,1] \"0 1\"", "ambiguous | ambiguous"),
            ],
        );
    }

    #[test]
    fn a_string_holds_text_or_a_list() {
        assert_games(
            Rules::TIC_TAC_TOE,
            &[
                (
                    r#"{"moves": "[0, 1]"} {"moves": "0 1"} {"moves": "01"}"#,
                    "X0 O1 | X0 O1 | X0 O1",
                ),
                (r#"{"moves": "(0, 1)"} {"moves": "0,1"}"#, "X1 | X1"),
                (r#"{"moves": "(0, 4, 8)"} {"moves": "array([0, 4])"}"#, "X0 O4 X8 | X0 O4"),
                (r#"{"moves": "1. a1 b2\n2. a2 1-0"}"#, "X6 O4 X3"),
                (r#"{"moves": "1. a1 1. b2"}"#, "syntax"),
                (r#"{"moves": ""} {"moves": null}"#, " | syntax"),
            ],
        );
    }
}
