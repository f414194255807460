//! The board that a bracketed value shows.

use std::borrow::Cow;

use crate::input::Options;
use crate::input::brackets::{Form, Value};
use crate::input::cells::matrix::{self, Cells};
use crate::input::cells::{Sign, is_number, planes};
use crate::input::source::{Fault, inside_quotes, quote, unquoted};
use crate::input::text::{is_made_of_marks, one_line, string_board};
use crate::{Board, Error, ErrorKind, Size};

pub(crate) fn board(value: Value, options: &Options) -> Result<Board, Fault> {
    if options.planes.is_some() {
        let entries: Vec<_> = value.leaves().collect();
        return planes::board(&value.sides().unwrap_or_default(), &entries, options);
    }
    match value.form() {
        Form::MATRIX => matrix_board(value, options),
        Form::FLAT if are_row_strings(value.cells(), options) => row_strings_board(value, options),
        Form::FLAT => matrix::flat_board(value.cells(), options),
        Form::CELL => match unquoted(value.text()) {
            Some(string) => string_board(&string, options),
            None => Err(no_board(value, ErrorKind::Syntax, "not a board")),
        },
        Form::Object => Err(no_board(value, ErrorKind::Syntax, "an object, not a board")),
        Form::TooLarge => Err(Error::side_too_long().into()),
        _ if value.items().count() > Size::MAX_SIDE => Err(Error::side_too_long().into()),
        _ => Err(no_board(value, ErrorKind::Shape, "not a matrix, with a list for each row")),
    }
}

/// An array of boards with no O may as well be the one-hot planes of a single board.
pub(crate) fn refuse_planes(array: Value, options: &Options) -> Result<(), Fault> {
    if array.form() != Form::Nested(3) || options.marks.custom().is_some() {
        return Ok(());
    }
    let bit = |text| match options.marks.sign(text) {
        Some(Sign::Number(number @ (0 | 1))) => Some(number == 1),
        _ => None,
    };
    let Some(bits) = array.leaves().map(bit).collect::<Option<Vec<_>>>() else { return Ok(()) };
    let sides = array.sides().unwrap_or_default();
    let are_boards = match sides[..] {
        [_, rows, columns] => Board::size_of(rows, columns)
            .and_then(|size| matrix::upright_size(size, options))
            .is_ok(),
        _ => false,
    };
    if !are_boards || !planes::could_be_position(&sides, &bits, options) {
        return Ok(());
    }
    let why = "the array may hold several boards, or the one-hot planes of one";
    let hint = "for one board pass --planes or --channels, as in --planes x,o; for several pass --marks 0,1,2";
    Err(ErrorKind::Ambiguous.because(why).with_hint(hint).into())
}

fn matrix_board(value: Value, options: &Options) -> Result<Board, Fault> {
    let rows = value.items().map(Value::cells);
    matrix::board(rows.clone(), options).or_else(|fault| {
        // Cells that were left out explain any other fault.
        rows.clone().try_for_each(matrix::refuse_ellipsis)?;
        Err(fault)
    })
}

fn row_strings_board(value: Value, options: &Options) -> Result<Board, Fault> {
    let strings: Vec<_> =
        value.cells().map(|item| unquoted(item).unwrap_or(Cow::from(item))).collect();
    let strings: Vec<&str> = strings.iter().map(AsRef::as_ref).collect();
    one_line::strings_board(&strings, options)
}

fn no_board(value: Value, kind: ErrorKind, why: &str) -> Fault {
    Fault::new(value.text(), kind, format!("{} is {why}", quote(value.text())))
}

/// Whether the items of a flat list are whole rows, such as `["XO ", " XO", "  X"]`.
pub(crate) fn are_row_strings<'a>(items: impl Cells<'a>, options: &Options) -> bool {
    let marks = &options.marks;
    let count = items.len();
    let could_be_cells = Some(count) == options.area();
    if count > Size::MAX_SIDE || (could_be_cells && items.clone().all(|item| marks.is_mark(item))) {
        return false;
    }
    let is_cell = |item: &str| marks.is_mark(item) || is_number(item);
    let is_row = |item: &&str| match inside_quotes(item) {
        Some(inner) if inner.trim().is_empty() => inner.len() > 1 && !could_be_cells,
        Some(inner) => {
            inner.chars().nth(1).is_some() && (inner.contains(' ') || !marks.is_mark(item))
        }
        // A lone `[XO.]` is one row of a grid, not a whole board.
        None => count > 1 && !is_cell(item) && is_made_of_marks(item, marks),
    };
    2 * items.filter(is_row).count() > count
}
