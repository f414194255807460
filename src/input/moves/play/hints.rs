//! What would help with a move that cannot be played.

use crate::input::Ignored;
use crate::input::moves::options::ReplayOptions;
use crate::notation::PlaceKind;
use crate::{Error, ErrorKind, Notation, Rules, Verdict};

pub(super) fn added(
    error: Error,
    rules: Rules,
    verdict: Verdict,
    notation: &Notation,
    settings: &ReplayOptions,
) -> Error {
    let likely_cause = match error.kind() {
        _ if error.hint().is_some() => error.hint().map(str::to_owned),
        ErrorKind::OffBoard => about_counting(notation),
        ErrorKind::GameOver => about_exact_lines(rules, verdict),
        _ => None,
    };
    let hints: Vec<_> = likely_cause.into_iter().chain(about_attempts(&error, settings)).collect();
    if hints.is_empty() { error } else { error.with_hint(hints.join("; ")) }
}

fn about_counting(notation: &Notation) -> Option<String> {
    let counting = match notation.kind {
        PlaceKind::Square | PlaceKind::Letter => "",
        _ if notation.one_based => ", counted from 1",
        _ => ", counted from 0 unless you pass --one-based",
    };
    Some(format!("the board is {}{counting}", notation.size?))
}

fn about_exact_lines(rules: Rules, verdict: Verdict) -> Option<String> {
    let length = rules.in_a_row()?;
    let is_long = verdict.line?.length > length && !rules.is_renju();
    is_long.then(|| format!("if only a line of just {length} wins, pass --exact"))
}

/// Any other kind of move is far more often a sign of a misread log, so nothing lures a user to
/// pass over it.
fn about_attempts(error: &Error, settings: &ReplayOptions) -> Option<String> {
    let kind = error.kind();
    let condition = "if the log keeps rejected attempts, and the same player then moves again";
    if settings.ignored_kinds.is_empty() {
        return Ignored::ATTEMPTS
            .contains(&kind)
            .then(|| format!("{condition}, pass --ignore-illegal"));
    }
    let mut names: Vec<_> = settings.ignored_kinds.iter().map(|kind| kind.name()).collect();
    names.push(kind.name());
    let condition = match kind {
        ErrorKind::GameOver => "if the log really has moves after the end",
        _ if Ignored::ATTEMPTS.contains(&kind) => condition,
        _ => "if the move is read as it was meant, and was rejected",
    };
    Ignored::KINDS
        .contains(&kind)
        .then(|| format!("{condition}, pass --ignore-illegal={}", names.join(",")))
}
