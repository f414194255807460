//! What a record's keys say: whether it holds a game, a decision or a step, and where play starts.

use std::rc::Rc;

use super::grouped::Steps;
use super::play::{Outcome, Playback, Watcher};
use super::step::{Axis, Flaw, MARK_KEYS, Step};
use super::tokens::{Token, Written};
use super::{bracketed, numbers, reply, value};
use crate::input::brackets::{Form, Value};
use crate::input::general::board_under;
use crate::input::records::{Field, Key, Keyed, Parsed};
use crate::input::source::{Fault, quote};
use crate::input::{Options, Search};
use crate::{Board, Cell, Error, ErrorKind, Game, Place};

/// The names of keys that hold one move.
const SINGULAR: [&str; 2] = ["move", "action"];

/// Plays a record. If it is the first step of a game, `steps` is open afterwards.
pub(super) fn play(
    record: Keyed,
    steps: &mut Steps,
    playback: &mut Playback,
    watch: &mut Watcher,
) -> Result<(), Error> {
    let options = Rc::clone(&playback.options);
    let (tags, syntax) = record.tags(&options.moves_key, &options);
    playback.tags = tags;
    playback.line = record.line();
    let played = syntax.and_then(|()| {
        if playback.has_start() || !is_step(record, playback)? {
            return play_from_start(record, playback, watch);
        }
        steps.open(playback.tags.id.as_deref(), &options)?;
        steps.play(|| {
            play_from_start(record, playback, watch).map_err(|fault| record.locate(fault))
        });
        Ok(())
    });
    played.map_err(|fault| record.locate(fault))
}

/// Plays a record if it is a step of the open game, and tells whether it was.
pub(super) fn play_step(
    record: Keyed,
    steps: &mut Steps,
    playback: &mut Playback,
    watch: &mut Watcher,
) -> bool {
    let (tags, syntax) = record.tags(&playback.options.moves_key, &playback.options);
    if !steps.is_open_for(tags.id.as_deref()) {
        return false;
    }
    // What a later step says of the result is the better informed.
    playback.tags.fields.retain(|(path, _)| tags.fields.iter().all(|(later, _)| later != path));
    playback.tags.fields.extend(tags.fields);
    steps.play(|| {
        let played = syntax.and_then(|()| play_one(record, playback, watch));
        played.map_err(|fault| record.locate(fault))
    });
    true
}

/// Whether a value is the first of an array of moves, and not of records.
pub(super) fn is_move_in_array(parsed: &Parsed, options: &Options) -> bool {
    parsed.array.is_some_and(|array| array.is_first)
        && parsed.form == Some(Form::Object)
        && bracketed::step(parsed.value()).is_ok()
        && axes(&options.moves_key).is_none()
        && matches!(Keyed::Value(parsed).get(&options.moves_key), Ok(None))
}

/// Fails for a game that has no keys, if each should have a start under one.
pub(super) fn refuse_start_key(playback: &Playback) -> Result<(), Error> {
    match &playback.options.start_key {
        Some(key) => Err(ErrorKind::Syntax
            .because(format!("the game is not an object, so it has no key {}", quote(key)))),
        None => Ok(()),
    }
}

fn play_from_start(record: Keyed, playback: &mut Playback, watch: &mut Watcher) -> Outcome {
    let options = Rc::clone(&playback.options);
    match (record, &options.start_key) {
        (Keyed::Value(parsed), _) if !record.has_keys() => {
            refuse_start_key(playback)?;
            if !playback.notation.gravity {
                value::refuse_two_numbers(parsed.value())?;
            }
            value::play_game(&Field::Value(parsed.value()), playback, watch)
        }
        (_, Some(key)) => {
            let start = board_under(record, Key::of_start(key), &options)?;
            playback.start_at(&start, playback.game.rules())?;
            play_moves(record, playback, watch)
        }
        (_, None) => {
            let played = play_moves(record, playback, watch);
            refuse_unused_board(record, played.is_ok(), playback)?;
            played
        }
    }
}

fn play_moves(record: Keyed, playback: &mut Playback, watch: &mut Watcher) -> Outcome {
    let options = Rc::clone(&playback.options);
    if let Some(elements) = record.each(&options.moves_key)? {
        return value::play_list(elements.into_iter().map(value::element), playback, watch);
    }
    let is_decision = playback.has_start() && is_for_one_move(&options);
    if is_decision || is_step(record, playback)? {
        return play_one(record, playback, watch);
    }
    value::play_game(&moves_of(record, &options.moves_key)?, playback, watch)
}

fn moves_of<'a>(record: Keyed<'a>, key: &str) -> Result<Field<'a>, Fault> {
    let is_named_like_moves = |name: &str, value: Value| {
        value.form() != Form::Object
            && SINGULAR.iter().any(|word| name.to_lowercase().contains(word))
    };
    record.content(Key::of_moves(key), &is_named_like_moves)
}

/// Whether the options ask for one move in each record.
fn is_for_one_move(options: &Options) -> bool {
    let name = options.moves_key.rsplit('.').next().unwrap_or_default();
    options.search != Search::Off
        || axes(&options.moves_key).is_some()
        || (SINGULAR.iter().any(|word| word.eq_ignore_ascii_case(name))
            && !options.moves_key.contains(".*"))
}

/// The names in a key such as `row..col` or `x..y`, and whether the first is that of the row.
fn axes(key: &str) -> Option<([&str; 2], bool)> {
    let (first, last) = key.split_once("..")?;
    let first_axis = Axis::named(first)?;
    (first_axis != Axis::named(last)?).then_some(([first, last], first_axis == Axis::Row))
}

/// Whether a record holds just one move. A key named `move` may hold a whole game all the same.
fn is_step(record: Keyed, playback: &Playback) -> Result<bool, Fault> {
    let options = &playback.options;
    if !record.has_keys() || !is_for_one_move(options) {
        return Ok(false);
    }
    if options.search != Search::Off || axes(&options.moves_key).is_some() {
        return Ok(true);
    }
    let field = moves_of(record, &options.moves_key)?;
    let text = value::text_of(&field);
    if text.is_some_and(|text| {
        text.trim().len() > 2 && numbers::are_several(&text, &playback.notation)
    }) {
        return Ok(false);
    }
    let Written { text, token } = value::one_move(&field);
    match token {
        // `[0, 1, 2]` is a row, a column and a player's number, or three cells.
        Ok(Token::Step(Step::Move { place, mark: Some(_) }))
            if !text.contains(char::is_alphabetic) =>
        {
            let target = playback.notation.target(place);
            let is_legal = |board: &Board| target.is_ok_and(|target| board.landing(target).is_ok());
            if playback.game.board().is_none_or(is_legal) {
                return Err(playback.fault(text, Flaw::ManyNumbers.into()));
            }
            Ok(false)
        }
        Ok(_) | Err(Flaw::Missing) => Ok(true),
        Err(_) => Ok(false),
    }
}

/// Plays the one move that a record has to hold.
fn play_one(record: Keyed, playback: &mut Playback, watch: &mut Watcher) -> Outcome {
    let options = Rc::clone(&playback.options);
    let mut written = match axes(&options.moves_key) {
        Some((names, is_row_first)) => {
            playback.notation = playback.notation.with_by_column(!is_row_first);
            move_in_two_fields(record, names, &options.moves_key)?
        }
        None => {
            let field = moves_of(record, &options.moves_key)?;
            let written = value::one_move(&field);
            match value::text_of(&field) {
                Some(reply) if options.search != Search::Off && written.token.is_err() => {
                    let place = reply::only_move(&reply, &playback.notation);
                    let place = place.map_err(|error| playback.fault(written.text, error))?;
                    Written::step(written.text, Ok(place.into()))
                }
                _ => written,
            }
        }
    };
    if let Ok(Token::Step(Step::Move { mark: mark @ None, .. })) = &mut written.token
        && !playback.has_start()
    {
        let named = |key| bracketed::mark(&value::text_of(&record.get(key).ok()??)?);
        *mark = MARK_KEYS.into_iter().find_map(named);
    }
    match written.token {
        Ok(Token::Step(step)) => playback.step(written.text, step, watch),
        Ok(_) => Err(playback.fault(written.text, Flaw::NotAMove.into())),
        Err(flaw) => Err(playback.fault(written.text, flaw.into())),
    }
}

/// The pair in two keys of an object, or in the ends of a run of columns.
fn move_in_two_fields<'a>(
    record: Keyed<'a>,
    names: [&str; 2],
    key: &str,
) -> Result<Written<'a>, Fault> {
    let ends = |key| -> Result<[&'a str; 2], Fault> {
        Ok(match moves_of(record, key)? {
            Field::Value(value) => [value.text(); 2],
            Field::Columns(columns) => [columns[0], columns[columns.len() - 1]],
        })
    };
    let [first, last] = match record {
        Keyed::Value(_) => [ends(names[0])?[0], ends(names[1])?[0]],
        Keyed::Row(_) => ends(key)?,
    };
    let pair = bracketed::coordinate(first)
        .and_then(|first| Ok(Place::Pair(first, bracketed::coordinate(last)?)));
    Ok(Written::step("", pair.map(Step::from)))
}

/// Fails if a record has a board that its moves do not pass through, but could be played from.
fn refuse_unused_board(record: Keyed, was_played: bool, playback: &Playback) -> Result<(), Error> {
    if !matches!(record.get("board"), Ok(Some(_))) {
        return Ok(());
    }
    let Ok(board) = board_under(record, Key::of_start("board"), &playback.options) else {
        return Ok(());
    };
    if was_played && passes_through(&playback.game, &board) {
        return Ok(());
    }
    let Ok(game) = Game::from_board(playback.game.rules(), &board) else { return Ok(()) };
    let mut trial = Playback::new(game, playback.replay, Rc::clone(&playback.options));
    if play_moves(record, &mut trial, &mut |_| Ok(())).is_err() {
        return Ok(());
    }
    let why = "the moves do not pass through the record's board, but could be played from it";
    Err(ErrorKind::Ambiguous.because(why).with_hint("if they start there, pass --start-key board"))
}

fn passes_through(game: &Game, board: &Board) -> bool {
    let Some(mut position) = game.board().cloned() else { return true };
    let later_moves = board.count(Cell::Empty).saturating_sub(position.count(Cell::Empty));
    for later in game.moves().iter().rev().take(later_moves) {
        position.lift(later.at);
    }
    position == *board
}

#[cfg(test)]
mod tests {
    use crate::Rules;
    use crate::input::moves::testing::{assert_games, assert_games_with};
    use crate::input::{Options, Search};

    #[test]
    fn with_a_start_a_key_named_move_holds_exactly_one() {
        let options = Options::default().with_start_key("b").with_moves_key("Action");
        assert_games_with(
            Rules::TIC_TAC_TOE,
            &options,
            &[
                ("{b:'X../.../...', Action:[0,2]} {b:'X../.O./...', Action:'0 2'}", "O2 | X2"),
                (
                    "{b:'X../.../...', Action:[[0,2]]} {b:'X../.../...', Action:12}",
                    "O2 | off-board",
                ),
                (
                    "{b:'X../.../...', Action:'1 2 3'} {b:'X../.../...', Action:''}",
                    "syntax | syntax",
                ),
                ("[4,0,8]\n4", "syntax | syntax"),
            ],
        );
        assert_games_with(
            Rules::TIC_TAC_TOE,
            &options.with_search(Search::Strings),
            &[(
                "{b:'It is X../.../... now', Action:'I take b2.'} {b:'X../.../...', Action:8}",
                "O4 | O8",
            )],
        );
    }

    #[test]
    fn a_board_beside_the_moves_is_refused_if_it_may_be_their_start() {
        assert_games(
            Rules::TIC_TAC_TOE,
            &[
                ("{board:'XX./OO./...', moves:[[0,2]]}", "ambiguous"),
                (
                    "{board:'.........', moves:[4,0]} {board:'....X....', moves:[4,0]}",
                    "X4 O0 | X4 O0",
                ),
                ("{board:'....O....', moves:[4,0]} {board:7, moves:[4,0]}", "X4 O0 | X4 O0"),
            ],
        );
    }
}
