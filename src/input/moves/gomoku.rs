//! What `.psq` and SGF files share: each brings its own board, on which five in a row win.

use super::play::Playback;
use crate::{Board, Error, ErrorKind, Rules, Size};

const FIVE: usize = 5;

/// Sets up the game of a file that begins with this board.
pub(super) fn start(board: &Board, is_exact: bool, playback: &mut Playback) -> Result<(), Error> {
    if playback.has_start() {
        return Err(ErrorKind::Syntax
            .because("a game file has its own start, so it takes no --start or --start-key"));
    }
    let given = playback.game.rules();
    let size = board.size();
    if playback.replay.keeps_size && playback.notation.size != Some(size) {
        let expected =
            playback.notation.size.map_or("an infinite one".to_owned(), |size| size.to_string());
        let error = ErrorKind::Shape
            .because(format!("the file's board is {size}, but {expected} is expected"));
        return Err(error.with_hint("leave out --size, and the file's counts"));
    }
    let length = match given.in_a_row() {
        Some(length) if playback.replay.keeps_length => length,
        _ => FIVE,
    };
    let rules = Rules::new(size, length)?
        .with_exact(is_exact || given.is_exact())
        .with_gravity(given.has_gravity())
        .with_first(given.first());
    playback.start_at(board, rules)
}

/// The size that two numbers give, as both formats have them: the columns first.
pub(super) fn size(columns: &str, rows: &str) -> Option<Result<Size, Error>> {
    Some(Board::size_of(rows.trim().parse().ok()?, columns.trim().parse().ok()?))
}
