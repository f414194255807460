//! Other readings of a text, which are refused if they make sense in play too.

use crate::input::moves::options::ReplayOptions;
use crate::input::moves::script::{Flaw, Mover};
use crate::input::moves::text::reply::LAST_LINE_HINT;
use crate::{Board, Cell, Error, ErrorKind, Game, Notation, Place, Player, Target};

pub(super) fn refuse_pairs(
    pairs: &[Place],
    game: &Game,
    notation: &Notation,
    settings: &ReplayOptions,
) -> Result<(), Error> {
    let mut game = game.clone();
    // Among attempts that may have been rejected, any later pair makes sense.
    let tried = if settings.ignored_kinds.is_empty() { pairs.len() } else { 1 };
    let plays = |&pair: &Place| notation.target(pair).is_ok_and(|at| game.play(at).is_ok());
    if pairs.iter().take(tried).all(plays) { Err(Flaw::ManyNumbers.into()) } else { Ok(()) }
}

pub(super) fn refuse_other_free_cell(
    announced: Place,
    named_later: &[Place],
    game: &Game,
    notation: &Notation,
) -> Result<(), Error> {
    let free_cell = |place| game.landing(notation.target(place).ok()?);
    let meant = free_cell(announced);
    let is_other = |&&place: &&Place| free_cell(place).is_some_and(|at| Some(at) != meant);
    let Some(other) = named_later.iter().find(is_other) else { return Ok(()) };
    let why = format!("the text announces {announced}, but then names {other}, which is free too");
    Err(ErrorKind::Ambiguous.because(why).with_hint(LAST_LINE_HINT))
}

pub(super) fn passes_through(game: &Game, board: &Board) -> bool {
    let Some(mut position) = game.board().cloned() else { return true };
    let later_moves = board.count(Cell::Empty).saturating_sub(position.count(Cell::Empty));
    for later in game.moves().iter().rev().take(later_moves) {
        position.lift(later.at);
    }
    position == *board
}

pub(super) fn may_be_start(key: &str) -> Error {
    let why =
        "the record has a board from which its moves could be played, and that may be their start";
    ErrorKind::Ambiguous
        .because(why)
        .with_hint(format!("if they start there, pass --start-key {key}"))
}

/// On a wide board, `o a` may be two columns.
pub(super) fn refuse_mark_that_may_be_column(
    text: &str,
    place: Place,
    mover: Option<&Mover>,
    notation: &Notation,
) -> Result<(), Error> {
    let (Place::Letter(_), Some(Mover::Mark(mark) | Mover::MarkInText(mark))) = (place, mover)
    else {
        return Ok(());
    };
    let letter = if *mark == Player::X { b'x' } else { b'o' };
    let column = Place::Letter((letter - b'a').into());
    let is_column = matches!(
        (notation.target(column), notation.size),
        (Ok(Target::Number(column)), Some(size)) if column < size.columns as i64
    );
    let is_beside = text.len() > 1 && !text.contains([':', '(']);
    if !is_column || !is_beside {
        return Ok(());
    }
    let error = ErrorKind::Ambiguous.because(format!("{mark} may be a mark, or a column"));
    Err(error.with_hint("write columns as numbers, or a mark with a colon, as in `O: a`"))
}
