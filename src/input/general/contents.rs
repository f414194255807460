//! The board in a value or in a table's row.

use std::rc::Rc;

use super::turn;
use crate::input::brackets::{Form, Value};
use crate::input::cells::{bare, is_nothing, matrix, planes};
use crate::input::records::{Entry, Field, Key, Keyed, key_beside, value};
use crate::input::source::{Fault, quote, unquoted};
use crate::input::text::{spaces_are_cells, string_board};
use crate::input::{Options, Search, find};
use crate::{Board, Error, ErrorKind, Foul};

/// Reads a string as a file. A file may hold records in turn, so its reader hands this in.
type ReadFile<'f> = dyn Fn(&str) -> Result<Board, Error> + 'f;

pub(super) fn entry(record: Keyed, options: &Rc<Options>, read_file: &ReadFile) -> Entry {
    let (mut tags, mut syntax) = record.tags(&options.board_key, options);
    if options.reads_fouls() {
        syntax = syntax.and_then(|()| foul_of(record, options)).map(|foul| tags.foul = foul);
    }
    let board = syntax
        .and_then(|()| board(record, options.board_key(), options, read_file))
        .and_then(|board| {
            if options.reads_turns {
                tags.turn = turn::of(record, &board, options)?;
            }
            Ok(board)
        })
        .map_err(|fault| record.locate(fault));
    let entry = match record {
        Keyed::Value(parsed) => {
            Entry::shown(std::slice::from_ref(&parsed.passage), board, &options.marks)
        }
        Keyed::Row(_) => Entry::new(record.line(), board),
    };
    Entry { tags, ..entry }
}

fn foul_of(record: Keyed, options: &Options) -> Result<Option<Foul>, Fault> {
    let beside_board = record.get(&key_beside(&options.board_key, "foul"))?;
    let Some(field) = beside_board.or(record.get("foul")?) else { return Ok(None) };
    let name = bare(field.text()).to_lowercase().replace(['_', ' '], "-");
    if is_nothing(&name) || name == "false" {
        return Ok(None);
    }
    serde_json::from_value(name.into()).map(Some).map_err(|_| {
        let names = "overline, double-four or double-three";
        let why = format!("{} is not a foul: expected {names}", quote(field.text()));
        Fault::new(field.text(), ErrorKind::Syntax, why)
    })
}

pub(super) fn board(
    record: Keyed,
    key: Key,
    options: &Rc<Options>,
    read_file: &ReadFile,
) -> Result<Board, Fault> {
    let holds_board = |name: &str, value: Value| {
        let are_bits = value.leaves().all(|entry| planes::bit(entry).is_some());
        let is_board =
            (value.form() == Form::Nested(3) && are_bits) || value::board(value, options).is_ok();
        // The moves 0 to 8 would be an empty board with numbered cells.
        is_board && name != "moves"
    };
    match record.content(key, &holds_board)? {
        Field::Value(value) => match unquoted(value.text()) {
            Some(string) if record.has_keys() && value.form() == Form::CELL => {
                in_string(&string, options, read_file)
            }
            _ => value::board(value, options),
        },
        Field::Columns(fields) => match fields[..] {
            [field] if spells_line_ends(field, options) => {
                in_string(&field.replace(r"\r\n", "\n").replace(r"\n", "\n"), options, read_file)
            }
            [field] => in_string(field, options, read_file),
            _ if options.planes.is_some() => planes::board(&[fields.len()], &fields, options),
            _ => matrix::flat_board(fields.into_iter(), options),
        },
    }
}

/// Whether `\n` in a table's field ends a line. In JSON it belongs to a string, which only a search
/// can ignore.
fn spells_line_ends(field: &str, options: &Options) -> bool {
    let is_json = field.trim_start().starts_with(['{', '"'])
        && serde_json::from_str::<serde::de::IgnoredAny>(field).is_ok();
    field.contains(r"\n") && (!is_json || options.search != Search::Off)
}

fn in_string(string: &str, options: &Rc<Options>, read_file: &ReadFile) -> Result<Board, Fault> {
    let board = if options.search != Search::Off {
        find::last(string, options).ok_or_else(|| find::nothing_found(options))?.board
    } else if options.is_in_string || (options.planes.is_none() && is_just_cells(string, options)) {
        return string_board(string, options);
    } else {
        read_file(string)
    };
    // The string's own lines have no place in the input, so the error gets that of its record.
    Ok(board.map_err(Error::on_no_line)?)
}

/// Whether a string is cells and nothing else. Its quotes then show what a file could not: that
/// spaces are cells, and that dashes are no rule.
fn is_just_cells(string: &str, options: &Options) -> bool {
    if string.trim_matches('\n').contains('\n') {
        return spaces_are_cells(string, &options.marks);
    }
    let is_syntax = |c: char| "[({\"'#".contains(c) || (c.is_control() && !c.is_whitespace());
    !string.contains(is_syntax) && !string.contains("//")
}
