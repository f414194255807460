//! The moves in a value or in some columns, read as one move or as a game.

use std::borrow::Cow;

use super::mover;
use crate::input::brackets::{self, Form, Tree, Value};
use crate::input::cells::is_nothing;
use crate::input::moves::script::{Flaw, Listener, Setup};
use crate::input::moves::text::sequence::Sequence;
use crate::input::moves::text::tokens::{self, Written};
use crate::input::moves::text::{atom, element, numbers};
use crate::input::records::Field;
use crate::input::source::{Fault, too_much_text};

/// The text of a field that is a string, a word or one column.
pub(crate) fn text_of<'a>(field: &Field<'a>) -> Option<Cow<'a, str>> {
    match field {
        Field::Value(value) if value.form() == Form::CELL => Some(element::string(*value)),
        Field::Columns(columns) if columns.len() == 1 => Some(columns[0].into()),
        _ => None,
    }
}

/// A field as one move. The ends of a run of columns are its row and its column.
pub(crate) fn one_move<'a>(field: &Field<'a>) -> Written<'a> {
    match *field {
        Field::Value(value) => element::one_move(value),
        Field::Columns(ref columns) => match columns[..] {
            [first, .., last] => Written::step("", atom::pair(first, last)),
            _ => Written { text: columns[0], token: tokens::only(columns[0]) },
        },
    }
}

/// Tells the steps of a field that is a whole game.
pub(crate) fn tell_game(
    field: &Field,
    setup: &Setup,
    listener: &mut dyn Listener,
) -> Result<(), Fault> {
    if let Some(text) = text_of(field) {
        return tell_string(text.trim(), setup, listener);
    }
    match field {
        Field::Value(value) if value.form() == Form::Object => {
            tell_element(*value, &mut Sequence::of_list(setup), setup, listener)
        }
        Field::Value(list) => tell_list(*list, setup, listener),
        Field::Columns(columns) => {
            let mut sequence = Sequence::of_list(setup);
            moves_in_columns(columns).try_for_each(|written| sequence.take(written, listener))
        }
    }
}

pub(crate) fn tell_element(
    element: Value,
    sequence: &mut Sequence,
    setup: &Setup,
    listener: &mut dyn Listener,
) -> Result<(), Fault> {
    mover::tell_doubt_of_element(element, &setup.options, listener);
    sequence.take(element::of(element).by(mover::among(&[element], &setup.options)), listener)
}

fn tell_list(list: Value, setup: &Setup, listener: &mut dyn Listener) -> Result<(), Fault> {
    if list.form() == Form::TooLarge {
        return Err(too_much_text().into());
    }
    let mut sequence = Sequence::of_list(setup);
    for element in list.items().take(length_without_padding(list)) {
        tell_element(element, &mut sequence, setup, listener)?;
    }
    Ok(())
}

/// Nulls may follow the last move, and the parser takes a comma that trails a letter for a blank.
fn length_without_padding(list: Value) -> usize {
    let moves = list.items().enumerate().filter(|(_, item)| !is_nothing(item.text().trim()));
    moves.last().map_or(list.items().count(), |(last, _)| last + 1)
}

fn tell_string(text: &str, setup: &Setup, listener: &mut dyn Listener) -> Result<(), Fault> {
    if let Some(tree) = list_in_string(text) {
        return tell_list(tree.root(text), setup, listener);
    }
    let mut sequence = Sequence::of_text(setup);
    for written in numbers::tokens_of_game(text, setup, listener) {
        sequence.take(written, listener)?;
    }
    Ok(sequence.finish()?)
}

/// A run of columns has one move in each, and may have padding after the last.
fn moves_in_columns<'a>(columns: &[&'a str]) -> impl Iterator<Item = Written<'a>> {
    let count = columns.iter().rposition(|column| !is_padding(column)).map_or(0, |last| last + 1);
    columns[..count].iter().map(|&text| {
        let token = if is_padding(text) { Err(Flaw::Missing) } else { tokens::only(text) };
        Written { text, token }
    })
}

/// A list in a string is that list, but `(0, 1)` is one move, as it is in any text.
pub(crate) fn list_in_string(text: &str) -> Option<Tree> {
    let (tree, length) = brackets::parse(text, false)?;
    let is_list =
        length == text.len() && !matches!(tree.root(text).form(), Form::CELL | Form::Object);
    let is_move = !text.starts_with('[') && tokens::only(text).is_ok();
    (is_list && !is_move).then_some(tree)
}

fn is_padding(column: &str) -> bool {
    is_nothing(column.trim().trim_matches(['-', '–', '—']))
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
                ("[[3],[0,0,1]]", "syntax"),
                ("[('O',(0,0)), ('X',(1,0))] [((0,0),'O'), ((1,0),'X')]", "O0 X3 | O0 X3"),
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
