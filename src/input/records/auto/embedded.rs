//! The board under a key: a value, or a string that holds one among other text.

use std::rc::Rc;

use super::Auto;
use crate::input::brackets::{Form, Value};
use crate::input::fault::Fault;
use crate::input::options::Search;
use crate::input::quotes::unquoted;
use crate::input::records::find;
use crate::input::source::Source;
use crate::input::text::string_board;
use crate::input::warning::Warnings;
use crate::input::{Options, bracketed};
use crate::{Board, Error, ErrorKind};

/// `line` is that of the record.
pub(crate) fn board_in_value(
    value: Value,
    line: u64,
    options: &Rc<Options>,
    warnings: &Warnings,
) -> Result<Board, Fault> {
    if value.form() == Form::CELL
        && let Some(string) = unquoted(value.text())
    {
        return board_in_string(&string, line, options, warnings);
    }
    bracketed::board(value, options)
}

/// A string that is not simply a board is read as a file would be, and must hold one.
pub(crate) fn board_in_string(
    string: &str,
    line: u64,
    options: &Rc<Options>,
    warnings: &Warnings,
) -> Result<Board, Fault> {
    if options.search != Search::Off {
        let last = find::search(string, options).last();
        return Ok(last.map_or_else(|| Err(find::nothing_found(options)), |entry| entry.board)?);
    }
    let is_bracketed = options.planes.is_some() || string.trim_start().starts_with(['[', '{']);
    if options.is_in_string || !is_bracketed {
        let simple = string_board(string, options);
        if options.is_in_string || simple.is_ok() {
            return simple;
        }
    }
    let source = Source::new(string.as_bytes());
    let mut file = Auto::new(source, Rc::new(options.for_string()), warnings.on_line(line));
    let board = match (file.next().map(|entry| entry.board), file.next().map(|entry| entry.board)) {
        (Some(Ok(board)), None) => return Ok(board),
        (Some(Ok(_)), Some(Ok(_))) => Err(several_boards("string").into()),
        (Some(Err(error)), None) if options.planes.is_some() => Err(error.into()),
        _ if options.planes.is_some() => Err(Error::no_board().into()),
        // Only the reading as a file knows brackets and colours.
        (Some(Err(error)), None) if is_bracketed || error.kind() == ErrorKind::Ambiguous => {
            string_board(string, options).map_err(|_| error.into())
        }
        _ => string_board(string, options),
    };
    board.map_err(|fault| with_hint_to_search(fault, string, options))
}

fn with_hint_to_search(fault: Fault, string: &str, options: &Rc<Options>) -> Fault {
    let is_unexplained = fault.error.kind() != ErrorKind::Ambiguous;
    if is_unexplained
        && find::search(string, options).last().is_some_and(|entry| entry.board.is_ok())
    {
        return fault.with_hint(
            "to take the last board among the string's other text, pass --find and --board-key",
        );
    }
    fault
}

pub(crate) fn several_boards(place: &str) -> Error {
    ErrorKind::Syntax.because(format!("the {place} holds more than one board"))
}
