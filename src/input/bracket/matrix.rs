//! The board that one bracketed value shows.

use std::borrow::Cow;

use super::parser::{Event, Form, Parser};
use crate::input::fault::{Fault, quote};
use crate::input::marks::{inside_quotes, is_number, unquoted};
use crate::input::text::{cells, one_line};
use crate::input::{Options, table};
use crate::{Board, Error, ErrorKind, Size};

/// A value's form and its innermost lists, if the text begins with a whole value; and its length.
fn parse<'a>(text: &'a str, options: &Options) -> Option<(Form, Vec<Vec<&'a str>>, usize)> {
    let (mut rows, mut row) = (Vec::new(), Vec::new());
    // Past the limits, one more row or cell is enough to refuse the board.
    let mut room = options.cell_limit();
    let mut parser =
        Parser::new(text.as_bytes(), 0, !options.marks.claims('#'), |event| match event {
            Event::Cell(span) if row.len() < room => row.extend(text.get(span)),
            Event::RowEnd if rows.len() <= Size::MAX_SIDE => {
                room = if row.len() > Size::MAX_SIDE { 0 } else { Size::MAX_SIDE + 1 };
                let next = Vec::with_capacity(row.len().min(room));
                rows.push(std::mem::replace(&mut row, next));
            }
            _ => {}
        });
    let (form, length) = (parser.value().ok()?, parser.scan.at);
    Some((form, rows, length))
}

/// The items of a flat list that is all of `text`, but for a comma after it.
pub(crate) fn flat_items<'a>(text: &'a str, options: &Options) -> Option<Vec<&'a str>> {
    let (form, mut rows, length) = parse(text, options)?;
    let is_alone = matches!(text.get(length..)?.trim(), "" | "," | ";");
    rows.pop().filter(|_| form == Form::FLAT && is_alone)
}

/// Whether the items of a flat list are whole rows, such as `["XO ", " XO", "  X"]`.
pub(crate) fn are_row_strings(items: &[&str], options: &Options) -> bool {
    let is_row = |item: &str| match inside_quotes(item) {
        Some(inner) if inner.trim().is_empty() => {
            inner.len() > 1 && Some(items.len()) != options.area()
        }
        Some(inner) => {
            inner.chars().nth(1).is_some() && (inner.contains(' ') || !options.marks.is_mark(item))
        }
        // A lone `[XO.]` is one row of a grid, not a whole board.
        None => {
            items.len() > 1
                && !options.marks.is_mark(item)
                && !is_number(item)
                && cells::characters(item).all(|cell| options.marks.is_mark(cell))
        }
    };
    2 * items.iter().filter(|item| is_row(item)).count() > items.len()
        && (Some(items.len()) != options.area()
            || !items.iter().all(|item| options.marks.is_mark(item)))
}

/// The board that a whole value shows.
pub(crate) fn board<'a>(text: &'a str, options: &Options) -> Result<Board, Fault<'a>> {
    let no_board =
        |kind: ErrorKind, why| Fault::at(text, kind.because(format!("{} is {why}", quote(text))));
    let (form, rows, _) =
        parse(text, options).ok_or_else(|| no_board(ErrorKind::Syntax, "not a board"))?;
    match (form, rows.as_slice()) {
        (Form::MATRIX, rows) => {
            rows.iter().try_for_each(|row| table::refuse_ellipsis(row))?;
            table::board(rows, options)
        }
        (Form::FLAT, [items])
            if items.len() > Size::MAX_SIDE && Some(items.len()) != options.area() =>
        {
            table::flat_board(items, options)
        }
        (Form::FLAT, [items]) if are_row_strings(items, options) => {
            let strings: Vec<Cow<str>> =
                items.iter().map(|item| unquoted(item).unwrap_or(Cow::from(*item))).collect();
            decoded(&strings, |strings| {
                table::board(&one_line::rows_of(strings, false, options), options)
            })
        }
        (Form::FLAT, [items]) => table::flat_board(items, options),
        (Form::CELL, _) => match unquoted(text) {
            Some(string) => {
                decoded(&[string], |strings| one_line::string_board(strings[0], options))
            }
            None => Err(no_board(ErrorKind::Syntax, "not a board")),
        },
        (Form::Object, _) => Err(no_board(ErrorKind::Syntax, "an object, not a board")),
        (_, rows) if rows.len() > Size::MAX_SIDE => Err(Error::side_too_long().into()),
        _ => Err(no_board(ErrorKind::Shape, "not a matrix: a list of rows, each a list of cells")),
    }
}

/// Reads a board from strings. One whose escapes were undone is no slice of the input any more,
/// so a fault in it cannot point at its cell.
fn decoded<'a>(
    strings: &[Cow<'a, str>],
    read: impl for<'s> Fn(&[&'s str]) -> Result<Board, Fault<'s>>,
) -> Result<Board, Fault<'a>> {
    let borrowed = |string: &Cow<'a, str>| match string {
        Cow::Borrowed(slice) => Some(*slice),
        Cow::Owned(_) => None,
    };
    match strings.iter().map(borrowed).collect::<Option<Vec<_>>>() {
        Some(slices) => read(&slices),
        None => read(&strings.iter().map(AsRef::as_ref).collect::<Vec<_>>())
            .map_err(|fault| fault.error.into()),
    }
}
