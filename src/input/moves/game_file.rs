//! What `.psq` and SGF files share: each brings its own board, on which five in a row win.

use super::playback::Playback;
use crate::{Board, Error, ErrorKind, Notation, Rules, Size};

const FIVE: usize = 5;

/// Sets up the game of a file that begins with this board.
pub(super) fn start(board: &Board, is_exact: bool, playback: &mut Playback) -> Result<(), Error> {
    if playback.has_start() {
        return Err(ErrorKind::Syntax
            .because("a game file has its own start, so it takes no --start or --start-key"));
    }
    let given = playback.game.rules();
    let size = board.size();
    if let Some(expected) = playback.settings.size.filter(|&asked| asked != size) {
        let why = format!("the file's board is {size}, but {expected} is expected");
        return Err(ErrorKind::Shape
            .because(why)
            .with_hint("to use the file's size, leave out --size"));
    }
    if playback.notation.size.is_none() {
        return Err(
            ErrorKind::Shape.because(format!("the file's board is {size}, and not infinite"))
        );
    }
    let length = playback.settings.in_a_row.unwrap_or(FIVE);
    let rules = Rules::new(size, length)?
        .with_exact(is_exact || given.is_exact())
        .with_gravity(given.has_gravity())
        .with_first(given.first());
    playback.start_at(board, rules)?;
    // A file has its own way to write moves, whatever the options say.
    playback.notation = Notation::new(&playback.game);
    Ok(())
}

/// The size that two numbers give, as both formats have them: the columns first.
pub(super) fn size(columns: &str, rows: &str) -> Option<Result<Size, Error>> {
    Some(Board::size_of(rows.trim().parse().ok()?, columns.trim().parse().ok()?))
}
