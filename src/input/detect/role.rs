//! What a bracketed or quoted value is to the text around it.

use crate::input::brackets::Form;
use crate::input::records::{Parsed, Trailing, value};
use crate::input::source::{Source, unquoted};
use crate::input::text::classify::{self, Kind};
use crate::input::text::{Row, Separator, string_is_board};
use crate::input::{MAX_FRAMED_SIDE, Options};

/// A matrix or an object is always a record. A string or a flat list may be more than one thing.
#[derive(PartialEq)]
pub(super) enum Role {
    Record,
    /// It is one row of a grid.
    Row,
    /// It is only the beginning of a line of text.
    Text,
}

/// How a list lies in its line.
#[derive(Clone, Copy, PartialEq)]
enum Placement {
    /// It is broken, or more follows it.
    BeforeText,
    /// It ends the line on which it begins.
    EndOfLine,
    /// It ends a later line.
    Wrapped,
}

impl Role {
    pub fn of(parsed: &Parsed, source: &mut Source, options: &Options) -> Self {
        if has_swallowed_boards(parsed, options) {
            return Self::Text;
        }
        // A board is taken before the end of its line is, as that may never come.
        if !parsed.is_shallow || is_flat_board(parsed, options) {
            return Self::Record;
        }
        if parsed.text().starts_with(['"', '\'']) {
            return Self::of_string(parsed, options);
        }
        let end = source.line_end(0);
        Self::of_list(parsed, &source.window()[..end], options)
    }

    fn of_string(parsed: &Parsed, options: &Options) -> Self {
        if parsed.error.is_some() {
            return Self::Text;
        }
        match unquoted(parsed.text()) {
            Some(string) if string_is_board(&string, options) => Self::Record,
            _ => Self::Text,
        }
    }

    /// `line` is the one on which the list begins.
    fn of_list(parsed: &Parsed, line: &str, options: &Options) -> Self {
        let cells = if parsed.form == Some(Form::FLAT) { parsed.value().cells().len() } else { 0 };
        let could_be_row = (1..=MAX_FRAMED_SIDE).contains(&cells);
        let is_wide_as_row = options.width().is_none_or(|width| width == cells);
        let placement = Placement::of(parsed);
        match placement {
            // In `[X][O][ ]`, the first list is just a cell.
            Placement::BeforeText if Row::split(line, options).separator == Separator::List => {
                Self::Text
            }
            Placement::BeforeText | Placement::EndOfLine
                if is_aside(cells, placement, line, options)
                    || classify::is_remark(line, &options.marks) =>
            {
                Self::Text
            }
            Placement::EndOfLine if could_be_row => Self::Row,
            Placement::Wrapped if could_be_row && is_wide_as_row => Self::Row,
            _ => Self::Record,
        }
    }
}

impl Placement {
    fn of(parsed: &Parsed) -> Self {
        if parsed.error.is_some() || parsed.trailing != Trailing::NewLine {
            Self::BeforeText
        } else if parsed.text().contains('\n') {
            Self::Wrapped
        } else {
            Self::EndOfLine
        }
    }
}

fn is_flat_board(parsed: &Parsed, options: &Options) -> bool {
    let cells = parsed.value().cells();
    let are_all_cells = options.planes.is_some() || Some(cells.len()) == options.area();
    parsed.form == Some(Form::FLAT) && (are_all_cells || value::are_row_strings(cells, options))
}

/// `move = (1, 1)` and `(1, 1) is taken` are too short for a row, and have words beside them.
fn is_aside(cells: usize, placement: Placement, line: &str, options: &Options) -> bool {
    let is_short = options.width().is_some_and(|width| (1..width).contains(&cells));
    let is_alone =
        placement == Placement::EndOfLine && line.trim_start().starts_with(['[', '(', '{']);
    is_short && !is_alone && line.contains(char::is_alphabetic)
}

/// Whether a value is no board, but a stray bracket and the one-line boards down to another.
fn has_swallowed_boards(parsed: &Parsed, options: &Options) -> bool {
    let text = parsed.text();
    let is_list =
        matches!(parsed.form, Some(Form::Nested(_) | Form::Mixed)) && parsed.array.is_none();
    if !is_list || !text.contains('\n') || text.contains(",\n") {
        return false;
    }
    let is_board = |line: &str| classify::classify(line, false, options).0 == Kind::Board;
    let mut unindented = text.lines().skip(1).filter(|line| !line.starts_with([' ', '\t']));
    unindented.any(is_board) && value::board(parsed.value(), options).is_err()
}
