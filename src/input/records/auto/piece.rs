//! What begins at the start of a line: a bracketed value, or a line of text.

use super::line::Line;
use crate::input::brackets::{Form, Value};
use crate::input::quotes::unquoted;
use crate::input::records::framed::{Framed, Trailing};
use crate::input::records::prefix;
use crate::input::records::stream::Stream;
use crate::input::source::Source;
use crate::input::text::{Row, Separator, classify, string_is_board};
use crate::input::{MAX_FRAMED_SIDE, Options, bracketed};

pub(super) enum Piece {
    End,
    Value(Framed),
    Line(Line),
}

/// A matrix or an object is always a record. A string or a flat list may be more than one thing.
#[derive(PartialEq)]
enum Role {
    Record,
    Row,
    /// Just how a line of text begins.
    Text,
}

impl Piece {
    pub fn at(source: &mut Source, stream: &mut Stream, at: usize, options: &Options) -> Self {
        if source.byte(at).is_none() {
            return Self::End;
        }
        let Some(start) = prefix::value_start(source, at, stream.hash_comments) else {
            return Self::Line(Line::at(source, at, options));
        };
        let framed = stream.open(source, start);
        if !framed.is_shallow() || is_board(&framed, stream.value(&framed, source), options) {
            return Self::Value(framed);
        }
        let (line, _) = source.line_at(at);
        let value = stream.value(&framed, source);
        let text = source.text(framed.span.clone());
        match role(&framed, value, text, source.text(line), options) {
            Role::Record => Self::Value(framed),
            Role::Row => Self::Line(Line::of_list(framed.span, framed.next)),
            Role::Text => Self::Line(Line::at(source, at, options)),
        }
    }

    /// Keeps the offsets true when so many bytes before them are consumed.
    pub fn move_back(&mut self, bytes: usize) {
        match self {
            Self::End => {}
            Self::Value(framed) => framed.move_back(bytes),
            Self::Line(line) => line.move_back(bytes),
        }
    }
}

/// Whether a flat list is a whole board, whatever else is on its line.
fn is_board(framed: &Framed, value: Value, options: &Options) -> bool {
    framed.form == Ok(Form::FLAT)
        && (options.planes.is_some()
            || Some(value.cells().len()) == options.area()
            || bracketed::are_row_strings(value.cells(), options))
}

/// What a string, or a flat list that is no board, is on this line. `text` is the value's.
fn role(framed: &Framed, value: Value, text: &str, line: &str, options: &Options) -> Role {
    if text.starts_with(['"', '\'']) {
        let is_board = unquoted(text).is_some_and(|string| string_is_board(&string, options));
        return if is_board && framed.is_whole() { Role::Record } else { Role::Text };
    }
    let count = if framed.form == Ok(Form::FLAT) { value.cells().len() } else { 0 };
    let spans_lines = text.contains('\n');
    let ends_line = framed.is_whole() && framed.trailing == Trailing::NewLine;

    // `[X][O][ ]`
    if !ends_line && Row::split(line, options).separator == Separator::List {
        return Role::Text;
    }
    // `move = (1, 1)` and `(1, 1) is taken` are too short for a row, and have words beside them.
    let is_alone = ends_line && line.trim_start().starts_with(['[', '(', '{']);
    let is_short = options.width().is_some_and(|width| (1..width).contains(&count));
    let is_aside = is_short && !is_alone && line.contains(char::is_alphabetic);
    if !(ends_line && spans_lines) && (is_aside || classify::is_remark(line, &options.marks)) {
        return Role::Text;
    }
    let is_wide_as_row = options.width().is_none_or(|width| width == count);
    if ends_line && (1..=MAX_FRAMED_SIDE).contains(&count) && (is_wide_as_row || !spans_lines) {
        return Role::Row;
    }
    Role::Record
}
