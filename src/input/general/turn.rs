//! Whose turn it is on a board, by what its record says.

use crate::input::Options;
use crate::input::records::{Entry, Keyed, Who, unread};
use crate::input::source::{Fault, quote};
use crate::{Board, ErrorKind, Player, Rules, State, Verdict};

pub(super) fn of(record: Keyed, board: &Board, options: &Options) -> Result<Option<Player>, Fault> {
    let Some(verdict) = unfinished(board, options.rules) else { return Ok(None) };
    if let Some(key) = options.asked_player_key() {
        return under_key(record, key, verdict, options);
    }
    if options.player_key.is_none()
        && let Some(next) = record.turn_on(&options.board_key)?
    {
        return Ok(Some(next));
    }
    let mut read = vec![options.board_key.as_str(), options.id_key.as_str()];
    read.extend(options.fields.iter().map(String::as_str));
    let doubt = unread::in_record(record, &read, options)
        .or_else(|| unread::beside_board(record, &options.board_key, options));
    match doubt {
        Some(path) if verdict.next == Some(Player::X) => {
            Err(unread::may_be_turn_of_o(&path, path == options.board_key).into())
        }
        _ => Ok(None),
    }
}

/// Makes a board bad if the game goes on, and the key that was asked for has not told the turn.
pub(super) fn require(entry: Entry, options: &Options) -> Entry {
    let (Some(key), Ok(board)) = (options.asked_player_key(), &entry.board) else { return entry };
    if !options.reads_turns
        || entry.tags.turn.is_some()
        || unfinished(board, options.rules).is_none()
    {
        return entry;
    }
    let error = ErrorKind::Syntax.because(format!("the record has no player under {}", quote(key)));
    Entry { board: Err(error.on_line(entry.line)), ..entry }
}

fn unfinished(board: &Board, rules: Option<Rules>) -> Option<Verdict> {
    rules?.judge(board).ok().filter(|verdict| verdict.state == State::NoWinnerYet)
}

fn under_key(
    record: Keyed,
    key: &str,
    verdict: Verdict,
    options: &Options,
) -> Result<Option<Player>, Fault> {
    let Some(field) = record.get(key)? else { return Ok(None) };
    let Some(who) = Who::of(field.text()) else { return Ok(None) };
    let (kind, why) = match who.mark(&options.marks) {
        None => (ErrorKind::Mark, format!("the player {who} is neither X nor O")),
        Some(mark) if who.may_be_counted(&options.marks) && verdict.next != Some(mark) => (
            ErrorKind::TurnOrder,
            format!("the player {who} may be X, but the counts of marks do not say so"),
        ),
        mark => return Ok(mark),
    };
    let hint = "name the players as the board does with --marks EMPTY,X,O; to go by the counts of marks, pass --player-key ''";
    Err(Fault::new(field.text(), kind, why).with_hint(hint))
}
