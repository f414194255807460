//! The `json` format of verdicts and errors.

use boardstate::input::Ignored;
use boardstate::{Error, Foul, Move, Player, Position};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::answer::Judged;

/// Appends a value. Strings and numbers always serialize, and a buffer takes all that it is given.
pub fn write(out: &mut Vec<u8>, value: &impl Serialize) {
    let _ = serde_json::to_writer(out, value);
}

pub fn to_string(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// The word that stands for a value in JSON.
pub(super) fn word(value: impl Serialize) -> String {
    to_string(&value).trim_matches('"').to_owned()
}

/// Appends an object that begins with the record's id, if it has one.
pub(super) fn with_id(out: &mut Vec<u8>, id: Option<&str>, rest: impl Serialize) {
    #[derive(Serialize)]
    struct WithId<'a, T> {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<&'a RawValue>,
        #[serde(flatten)]
        rest: T,
    }
    write(out, &WithId { id: id.and_then(|id| serde_json::from_str(id).ok()), rest });
}

/// The keys that only Renju has.
#[derive(Serialize)]
pub(super) struct Fouls {
    foul: Option<Foul>,
    forbidden: Vec<Position>,
}

impl Fouls {
    pub fn of(judged: &Judged) -> Option<Self> {
        Some(Self { forbidden: judged.forbidden()?, foul: judged.verdict.foul })
    }
}

pub(super) fn verdict(out: &mut Vec<u8>, id: Option<&str>, judged: &Judged) {
    #[derive(Serialize)]
    struct Json<V, B> {
        #[serde(flatten)]
        verdict: V,
        #[serde(flatten)]
        fouls: Option<Fouls>,
        board: B,
        #[serde(skip_serializing_if = "Option::is_none")]
        moves: Option<Vec<JsonMove>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        ignored: Option<usize>,
    }
    #[derive(Serialize)]
    struct JsonMove(i64, i64, #[serde(skip_serializing_if = "Option::is_none")] Option<String>);
    // Without their marks, `replay` would begin with X and take turns.
    let turns = [Player::X, Player::O].into_iter().cycle();
    let has_marks = judged
        .moves
        .as_deref()
        .unwrap_or_default()
        .iter()
        .zip(turns)
        .any(|(played, due)| played.player != due);
    let written = |&Move { player, at, .. }: &Move| {
        JsonMove(at.row, at.column, has_marks.then(|| player.to_string()))
    };
    let moves = judged.moves.as_ref().map(|moves| moves.iter().map(written).collect());
    let mut verdict = judged.verdict;
    // It is printed with the forbidden cells, and there also if it is null.
    verdict.foul = None;
    let ignored = judged.ignored.map(Ignored::total);
    with_id(
        out,
        id,
        Json { verdict, fouls: Fouls::of(judged), board: judged.board, moves, ignored },
    );
}

pub(super) fn error(
    out: &mut Vec<u8>,
    id: Option<&str>,
    game: Option<u64>,
    error: &Error,
    file: &str,
    line: u64,
) {
    #[derive(Serialize)]
    struct Json<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        game: Option<u64>,
        state: &'a str,
        error: Details<'a>,
    }
    #[derive(Serialize)]
    struct Details<'a> {
        kind: &'a str,
        message: String,
        file: &'a str,
        line: u64,
    }
    let message = error.hint().map_or(error.to_string(), |hint| format!("{error}; {hint}"));
    with_id(
        out,
        id,
        Json {
            game,
            state: "invalid",
            error: Details { kind: error.kind().name(), message, file, line },
        },
    );
}

pub(super) fn is_error(line: &str) -> bool {
    without_wording(line).is_some()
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
        error: Map<String, Value>,
    }
    let Line { id, state, mut error } = serde_json::from_str(line).ok()?;
    error.remove("message").and(error.remove("file"))?;
    (state == "invalid").then(|| (id.map(RawValue::get), error.into()))
}
