//! The moves in a value or in some columns, read as one move or as a game.

use std::borrow::Cow;

use super::playback::{Playing, Replay};
use super::script::Script;
use super::step::{Flaw, Step, coordinate};
use super::tokens::{self, Token, Written};
use super::{bracketed, numbers};
use crate::Place;
use crate::input::brackets::{self, Form, Tree, Value};
use crate::input::cells::is_nothing;
use crate::input::records::Field;
use crate::input::source::{too_much_text, unquoted};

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
        Form::CELL => tokens::only(&string(value)),
        // The `[3]` above a list of moves may be the size of the board.
        Form::FLAT if value.cells().len() == 1 && value.cells().all(is_number) => {
            Err(Flaw::NotAMove)
        }
        _ => bracketed::step(value).map(Token::Step),
    };
    Written { text: value.text(), token }
}

fn is_number(text: &str) -> bool {
    coordinate(text).is_ok()
}

/// A field as one move. A list of one move will do, and so will the ends of a run of columns.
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
            [first, .., last] => Written::step("", pair(first, last)),
            _ => Written { text: columns[0], token: tokens::only(columns[0]) },
        },
    }
}

pub(super) fn pair(first: &str, second: &str) -> Result<Step, Flaw> {
    Ok(Place::Pair(coordinate(first)?, coordinate(second)?).into())
}

impl Replay<'_> {
    /// Plays a field as a whole game.
    pub fn game_in(&mut self, field: &Field) -> Playing {
        if let Some(text) = text_of(field) {
            return self.string(text.trim());
        }
        match field {
            Field::Value(value) if value.form() == Form::Object => self.list([element(*value)]),
            Field::Value(list) => self.items(*list),
            Field::Columns(columns) => self.columns(columns),
        }
    }

    pub fn list<'a>(&mut self, moves: impl IntoIterator<Item = Written<'a>>) -> Playing {
        let mut script = Script::of_list();
        moves.into_iter().try_for_each(|written| script.take(written, self))
    }

    fn items(&mut self, list: Value) -> Playing {
        if list.form() == Form::TooLarge {
            return Err(too_much_text().into());
        }
        // The parser takes a comma that trails a bare letter for a blank cell.
        let mut count = list.items().count();
        if list.items().last().is_some_and(|last| last.text().trim().is_empty()) {
            count -= 1;
        }
        self.list(list.items().take(count).map(element))
    }

    /// A run of columns has one move in each, and may have padding after the last.
    fn columns(&mut self, columns: &[&str]) -> Playing {
        let count =
            columns.iter().rposition(|column| !is_padding(column)).map_or(0, |last| last + 1);
        self.list(columns[..count].iter().map(|&text| {
            let token = if is_padding(text) { Err(Flaw::Missing) } else { tokens::only(text) };
            Written { text, token }
        }))
    }

    fn string(&mut self, text: &str) -> Playing {
        if let Some(tree) = list_in_string(text) {
            return self.items(tree.root(text));
        }
        let mut script = Script::default();
        for written in numbers::tokens_of_game(text, self.playback) {
            script.take(written, self)?;
        }
        Ok(script.finish()?)
    }
}

/// A list in a string is that list, but `(0, 1)` is one move, as it is in any text.
pub(super) fn list_in_string(text: &str) -> Option<Tree> {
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
