//! The `json` and `matrix` formats. Errors go through serde. Verdicts hold no text to escape, and
//! are written directly.

use boardstate::{Board, Error, Move, Player};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{letter, number, position, separated};
use crate::cli::answer::Judged;

pub fn verdict(out: &mut Vec<u8>, id: Option<&str>, judged: &Judged, lists_moves: bool) {
    let verdict = &judged.verdict;
    open(out, id, verdict.state.name());
    out.extend_from_slice(br#","winner":"#);
    or_null(out, verdict.winner, player);
    out.extend_from_slice(br#","line":"#);
    or_null(out, verdict.line, |out, line| {
        list(out, line.cells(), |out, at| bracketed(out, |out| position(out, at)))
    });
    out.extend_from_slice(br#","empty":"#);
    or_null(out, verdict.empty, |out, empty| number(out, empty as i64));
    out.extend_from_slice(br#","next":"#);
    or_null(out, verdict.next, player);
    out.extend_from_slice(br#","board":"#);
    matrix(out, judged.board);
    if lists_moves {
        moves(out, judged.moves);
    }
    out.push(b'}');
}

#[derive(Serialize)]
struct Invalid<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
    state: &'static str,
    error: ErrorDetails<'a>,
}

#[derive(Serialize)]
struct ErrorDetails<'a> {
    kind: &'static str,
    message: String,
    file: &'a str,
    line: u64,
}

pub fn error(out: &mut Vec<u8>, id: Option<&str>, error: &Error, file: &str, line: u64) {
    let message = error.hint().map_or(error.to_string(), |hint| format!("{error}; {hint}"));
    let invalid = Invalid {
        id: id.and_then(|id| serde_json::from_str(id).ok()),
        state: "invalid",
        error: ErrorDetails { kind: error.kind().name(), message, file, line },
    };
    // Strings and numbers always serialize, and a buffer takes all that it is given.
    let _ = serde_json::to_writer(out, &invalid);
}

/// Whether two lines are the same error. The message and the file are not compared, as they depend
/// on the release and on the working folder.
pub fn is_same_error(one: &str, other: &str) -> bool {
    without_wording(one).is_some_and(|error| Some(error) == without_wording(other))
}

/// An error's id as it is written, and the rest of it but for its message and file.
fn without_wording(line: &str) -> Option<(Option<&str>, Value)> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Line<'a> {
        #[serde(borrow)]
        id: Option<&'a RawValue>,
        state: String,
        error: serde_json::Map<String, Value>,
    }
    let Line { id, state, mut error } = serde_json::from_str(line).ok()?;
    error.remove("message")?;
    error.remove("file")?;
    (state == "invalid").then(|| (id.map(RawValue::get), error.into()))
}

pub fn matrix(out: &mut Vec<u8>, board: Option<&Board>) {
    or_null(out, board, |out, board| {
        list(out, board.rows(), |out, row| {
            let start = out.len();
            out.resize(start + 2 * row.len() + 1, b',');
            for (pair, &cell) in out[start + 1..].chunks_exact_mut(2).zip(row) {
                pair[0] = b'0' + cell as u8;
            }
            out[start] = b'[';
            out[start + 2 * row.len()] = b']';
        });
    });
}

fn open(out: &mut Vec<u8>, id: Option<&str>, state: &str) {
    out.push(b'{');
    if let Some(id) = id {
        out.extend_from_slice(br#""id":"#);
        out.extend_from_slice(id.as_bytes());
        out.push(b',');
    }
    out.extend_from_slice(br#""state":""#);
    out.extend_from_slice(state.as_bytes());
    out.push(b'"');
}

/// Moves name their marks if O began, as `replay` would otherwise start with X.
fn moves(out: &mut Vec<u8>, moves: &[Move]) {
    let has_marks = moves.first().is_some_and(|first| first.player == Player::O);
    out.extend_from_slice(br#","moves":"#);
    list(out, moves.iter(), |out, played| {
        bracketed(out, |out| {
            position(out, played.at);
            if has_marks {
                out.extend_from_slice(&[
                    b',',
                    b'"',
                    letter(played.player).to_ascii_uppercase(),
                    b'"',
                ]);
            }
        });
    });
}

fn player(out: &mut Vec<u8>, player: Player) {
    out.extend_from_slice(&[b'"', letter(player), b'"']);
}

fn or_null<T>(out: &mut Vec<u8>, value: Option<T>, write: impl FnOnce(&mut Vec<u8>, T)) {
    match value {
        Some(value) => write(out, value),
        None => out.extend_from_slice(b"null"),
    }
}

fn list<T>(out: &mut Vec<u8>, items: impl Iterator<Item = T>, write: impl FnMut(&mut Vec<u8>, T)) {
    bracketed(out, |out| separated(out, items, b',', write));
}

fn bracketed(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    out.push(b'[');
    write(out);
    out.push(b']');
}
