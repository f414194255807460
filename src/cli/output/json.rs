//! The `json` and `matrix` formats. Verdicts are written directly, as they hold no text to escape.

use boardstate::{Board, Error, Move, Player};
use serde_json::{Value, json};

use super::{letter, number, position, separated};
use crate::cli::referee::{Judged, Subject};

pub fn verdict(out: &mut Vec<u8>, id: Option<&str>, judged: &Judged) {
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
    matrix(out, judged.board());
    match judged.subject {
        Subject::Proved(_, proof) => moves(out, proof.moves()),
        Subject::Game(game) if judged.legal => moves(out, game.moves().iter().copied()),
        _ => {}
    }
    out.push(b'}');
}

pub fn error(out: &mut Vec<u8>, id: Option<&str>, error: &Error, file: &str, line: u64) {
    let message = error.hint().map_or(error.to_string(), |hint| format!("{error}; {hint}"));
    let (kind, message, file) = (error.kind(), json!(message), json!(file));
    open(out, id, "invalid");
    let rest = format!(
        r#","error":{{"kind":"{kind}","message":{message},"file":{file},"line":{line}}}}}"#
    );
    out.extend_from_slice(rest.as_bytes());
}

/// An error's line without its message and file, which depend on the release and on the working
/// folder; `None` for any other line.
pub fn without_wording(line: &str) -> Option<(&str, Value)> {
    let (head, error) = line.rsplit_once(r#""state":"invalid","error":"#)?;
    let mut error: serde_json::Map<_, _> = serde_json::from_str(error.strip_suffix('}')?).ok()?;
    error.remove("message").and(error.remove("file"))?;
    Some((head, error.into()))
}

pub fn matrix(out: &mut Vec<u8>, board: Option<&Board>) {
    or_null(out, board, |out, board| {
        list(out, board.rows(), |out, row| {
            let start = out.len();
            out.resize(start + 2 * row.len() + 1, b',');
            for (pair, &cell) in out[start + 1..].chunks_exact_mut(2).zip(row) {
                pair[0] = b'0' + cell as u8;
            }
            (out[start], out[start + 2 * row.len()]) = (b'[', b']');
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
fn moves(out: &mut Vec<u8>, moves: impl Iterator<Item = Move>) {
    let mut moves = moves.peekable();
    let has_marks = moves.peek().is_some_and(|first| first.player == Player::O);
    out.extend_from_slice(br#","moves":"#);
    list(out, moves, |out, played| {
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
