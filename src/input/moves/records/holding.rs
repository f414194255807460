//! The one place that tells whether a record or a line holds one move or a whole game. It plays
//! nothing.

use super::value;
use crate::input::Search;
use crate::input::brackets::{Form, Value};
use crate::input::moves::options::PerRecord;
use crate::input::moves::script::{Flaw, Setup};
use crate::input::moves::text::atom::{self, Axis};
use crate::input::moves::text::element;
use crate::input::moves::text::numbers::digit_string;
use crate::input::moves::text::tokens::{Token, Tokens};
use crate::input::records::Field;
use crate::{Error, ErrorKind};

/// What is known of a record or a line.
pub(crate) enum Content<'a> {
    /// What is under the key of the moves.
    Field(&'a Field<'a>),
    /// A line that is written as one move, or stands under a header.
    Move,
    /// A line that is like those of a table with which the input begins.
    RowOfTable,
    /// A line of two numbers, with no comma between them or in square brackets.
    TwoNumbers,
    /// Any other line.
    Moves,
}

pub(crate) fn decide(content: Content, setup: &Setup) -> Result<PerRecord, Error> {
    if let Some(given) = setup.settings.per_record {
        return Ok(given);
    }
    match content {
        Content::Field(field) => of_field(field, setup),
        Content::Move => Ok(PerRecord::Move),
        Content::RowOfTable => {
            Err(doubt("these lines may be short games, or a table of moves such as `0,1`"))
        }
        Content::TwoNumbers if !setup.notation.gravity => {
            Err(doubt("two numbers may be two moves, or one such as `0,1`"))
        }
        Content::TwoNumbers | Content::Moves => Ok(PerRecord::Game),
    }
}

fn of_field(field: &Field, setup: &Setup) -> Result<PerRecord, Error> {
    let key = &setup.options.moves_key;
    let name = key.rsplit('.').next().unwrap_or_default().to_lowercase();
    if setup.options.search != Search::Off || names_two_axes(key) {
        return Ok(PerRecord::Move);
    }
    let has_start = setup.has_start();
    match name.as_str() {
        "moves" if may_be_count(field, setup) => {
            Err(doubt("a number under `moves` may be a count of moves, or a game"))
        }
        "moves" => Ok(PerRecord::Game),
        "move" | "action" if has_start || value::one_move(field).token.is_ok() => {
            Ok(PerRecord::Move)
        }
        "move" | "action" if is_several_moves(field, setup) => Ok(PerRecord::Game),
        // What parses in neither way is a bad move.
        "move" | "action" => Ok(PerRecord::Move),
        _ if !is_one_move(field, setup) => Ok(PerRecord::Game),
        // From a start, a game of one move is that move.
        _ if has_start && !is_several_moves(field, setup) => Ok(PerRecord::Move),
        _ => Err(doubt("the record may hold one move, or a whole game")),
    }
}

fn doubt(why: &str) -> Error {
    let hint = "say which with --per-record move or --per-record game";
    ErrorKind::Ambiguous.because(why).with_hint(hint)
}

/// Whether a key is like `row..col` or `x..y`.
pub(crate) fn names_two_axes(key: &str) -> bool {
    let axes = key.split_once("..").map(|(first, last)| (Axis::named(first), Axis::named(last)));
    matches!(axes, Some((Some(first), Some(last))) if first != last)
}

fn may_be_count(field: &Field, setup: &Setup) -> bool {
    let cells = setup.notation.size.map_or(0, |size| size.area() as i64);
    atom::number(field.text().trim()).is_ok_and(|number| number <= cells)
}

fn is_one_move(field: &Field, setup: &Setup) -> bool {
    if matches!(field, Field::Columns(columns) if columns.len() > 2) {
        return false;
    }
    // Where no move needs two digits, a slip such as `12` is still a move, but `334` is none.
    let is_digit_string = value::text_of(field).is_some_and(|text| {
        text.trim().len() > 2 && digit_string(&text, &setup.notation).is_some()
    });
    !is_digit_string && matches!(value::one_move(field).token, Ok(Token::Step(_)))
}

/// Whether a field parses as a game of more than one move, as `[1, 2]`, `1 2` and `12` do.
fn is_several_moves(field: &Field, setup: &Setup) -> bool {
    let Some(text) = value::text_of(field) else {
        return match field {
            Field::Value(list) => is_list_of_moves(*list),
            Field::Columns(_) => true,
        };
    };
    let text = text.trim();
    if let Some(tree) = value::list_in_string(text) {
        return is_list_of_moves(tree.root(text));
    }
    let mut tokens = Tokens::new(text).map(|written| written.token);
    let has_several = match tokens.next() {
        Some(Ok(_)) => tokens.next().is_some_and(|second| second.is_ok()),
        first => first == Some(Err(Flaw::ManyNumbers)),
    };
    has_several || digit_string(text, &setup.notation).is_some()
}

fn is_list_of_moves(list: Value) -> bool {
    let is_long = list.form() != Form::Object && list.items().nth(1).is_some();
    is_long && list.items().all(|item| element::of(item).token.is_ok())
}

#[cfg(test)]
mod tests {
    use crate::Rules;
    use crate::input::moves::testing::read_games;
    use crate::input::{Framing, Options, PerRecord, ReplayOptions};

    /// The games of a text as it is, under `PerRecord::Move` and under `PerRecord::Game`.
    fn readings(text: &str, rules: Rules, options: &Options) -> [String; 3] {
        [None, Some(PerRecord::Move), Some(PerRecord::Game)].map(|given| {
            read_games(text, rules, ReplayOptions::default().with_per_record(given), options)
        })
    }

    #[test]
    fn a_value_that_parses_both_ways_needs_a_known_name_or_the_option() {
        for (key, values, expected) in [
            ("cell", "4 0", ["ambiguous | ambiguous", "X4 O0", "X4 | X0"]),
            ("cell", "[1,2]", ["ambiguous", "X5", "X1 O2"]),
            ("cell", "[1,2,5]", ["X1 O2 X5", "syntax", "X1 O2 X5"]),
            ("cell", "125", ["X1 O2 X5", "off-board", "X1 O2 X5"]),
            ("Move", "[0,2,1]", ["X2", "X2", "X0 O2 X1"]),
            ("action", "[0,3,1]", ["off-board", "off-board", "X0 O3 X1"]),
            ("action", "[[0,0],[1,1]]", ["X0 O4", "syntax", "X0 O4"]),
            ("action", "oops 4", ["syntax", "syntax", "syntax | X4"]),
            ("moves", "5", ["ambiguous", "X5", "X5"]),
            ("moves", "'5' 45", ["X5 | X4 O5", "off-board", "X5 | X4 O5"]),
        ] {
            let text: String =
                values.split(' ').map(|value| format!("{{n:1,{key}:{value}}}\n")).collect();
            let options = Options::default().with_moves_key(key).with_id_key("n");
            assert_eq!(readings(&text, Rules::TIC_TAC_TOE, &options), expected, "{text}");
        }
    }

    #[test]
    fn from_a_start_only_several_numbers_are_in_doubt() {
        let options = Options::default().with_start_key("b").with_moves_key("answer");
        for (value, expected) in [
            ("5", ["O5", "O5", "O5"]),
            ("'1,2'", ["O5", "O5", "O5"]),
            ("'[[1, 2]]'", ["O5", "syntax", "O5"]),
            ("'[1, 2]'", ["ambiguous", "O5", "O1 X2"]),
            ("'1 2'", ["ambiguous", "O5", "O1 X2"]),
            ("12", ["ambiguous", "off-board", "O1 X2"]),
        ] {
            let text = format!("{{b:'X../.../...',answer:{value}}}");
            assert_eq!(readings(&text, Rules::TIC_TAC_TOE, &options), expected, "{text}");
        }
    }

    #[test]
    fn two_columns_are_a_move_if_they_name_the_axes() {
        for (header, expected) in [
            ("x,y", ["X3", "X3", "X0 O1"]),
            ("i,j", ["ambiguous", "X1", "X0 O1"]),
            ("MoveCol,MoveRow", ["ambiguous", "X3", "X0 O1"]),
        ] {
            let options = Options::default().with_framing(Framing::Csv).with_id_key("n");
            let options = options.with_moves_key(header.replace(',', ".."));
            let text = format!("n,{header}\n7,0,1");
            assert_eq!(readings(&text, Rules::TIC_TAC_TOE, &options), expected, "{header}");
        }
    }

    #[test]
    fn lines_of_the_same_few_fields_may_be_a_table() {
        for (text, expected) in [
            ("[5, 3]\n[4, 3]", ["ambiguous", "X38 O31", "X40 O38 | X39 O38"]),
            (
                "O 5 3\nX 4 3\n\nX 5 0",
                ["ambiguous | ambiguous", "O38 X31 | X35", "O40 X38 | X39 O38 | X40 O35"],
            ),
            ("5 3", ["X40 O38", "X38", "X40 O38"]),
            ("5,3\n4,3", ["X38 O31", "X38 O31", "X38 | floating"]),
            ("5 3\n4 3 3", ["X40 O38 | X39 O38 X31", "syntax", "X40 O38 | X39 O38 X31"]),
            ("moves\n5 3\n4 3", ["X40 O38 | X39 O38", "X38 O31", "X40 O38 | X39 O38"]),
        ] {
            assert_eq!(
                readings(text, Rules::CONNECT_FOUR, &Options::default()),
                expected,
                "{text}"
            );
        }
    }
}
