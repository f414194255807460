//! Playing what an object or a table's row holds: a game, a decision, or a step.

use std::rc::Rc;

use super::holding::{self, Content};
use super::options::PerRecord;
use super::playback::{Playback, Played, Playing, Replay};
use super::step::{Axis, Flaw, MOVER_KEYS, Mover};
use super::steps::Steps;
use super::tokens::Written;
use super::{bracketed, reply, value};
use crate::input::Search;
use crate::input::brackets::{Form, Value};
use crate::input::general::board_under;
use crate::input::records::{Field, Key, Keyed, values_along};
use crate::input::source::Fault;
use crate::{Board, Cell, ErrorKind, Game};

impl Replay<'_> {
    /// Plays a record. If it is the first step of a game, `steps` is open afterwards.
    pub fn record(&mut self, record: Keyed) -> Played {
        let options = Rc::clone(&self.playback.options);
        let (tags, syntax) = record.tags(&options.moves_key, &options);
        self.playback.tags = tags;
        self.playback.line = record.line();
        syntax.and_then(|()| self.content(record)).map_err(|fault| record.locate(fault))
    }

    /// Plays a record if it is a step of the open game, and tells whether it was.
    pub fn later_step(&mut self, record: Keyed) -> bool {
        let options = &self.playback.options;
        let (tags, syntax) = record.tags(&options.moves_key, options);
        if !self.steps.is_open_for(tags.id.as_deref()) {
            return false;
        }
        // What a later step says of the result is the better informed.
        let fields = &mut self.playback.tags.fields;
        fields.retain(|(path, _)| tags.fields.iter().all(|(later, _)| later != path));
        fields.extend(tags.fields);
        if self.steps.is_good() {
            let played = syntax.and_then(|()| self.one_move(record));
            self.steps.note(played.map_err(|fault| record.locate(fault)));
        }
        true
    }

    fn content(&mut self, record: Keyed) -> Playing {
        let options = Rc::clone(&self.playback.options);
        if !record.has_keys() {
            self.playback.refuse_start_key()?;
            let holds = self.playback.settings.per_record.unwrap_or(PerRecord::Game);
            return self.moves(record, holds);
        }
        if let Some(key) = &options.start_key {
            let start = board_under(record, Key::of_start(key), &options)?;
            self.playback.start_at(&start, self.playback.game.rules())?;
        }
        let holds = what_it_holds(record, self.playback)?;
        if holds == PerRecord::Game || self.playback.has_start() {
            return self.moves_beside_board(record, holds);
        }
        self.steps.open(self.playback.tags.id.as_deref(), &options)?;
        if self.steps.is_good() {
            let played = self.moves_beside_board(record, holds);
            self.steps.note(played.map_err(|fault| record.locate(fault)));
        }
        Ok(())
    }

    fn moves_beside_board(&mut self, record: Keyed, holds: PerRecord) -> Playing {
        let played = self.moves(record, holds);
        if self.playback.options.start_key.is_none() {
            refuse_unused_board(record, holds, played.is_ok(), self.playback)?;
        }
        played
    }

    fn moves(&mut self, record: Keyed, holds: PerRecord) -> Playing {
        let options = Rc::clone(&self.playback.options);
        if holds == PerRecord::Move {
            return self.one_move(record);
        }
        let Some(elements) = record.each(&options.moves_key)? else {
            return self.game_in(&moves_of(record, &options.moves_key)?);
        };
        self.list(elements.iter().filter_map(|path| {
            let (&last, around) = path.split_last()?;
            Some(value::element(last).by(mover_among(around)))
        }))
    }

    fn one_move(&mut self, record: Keyed) -> Playing {
        let options = Rc::clone(&self.playback.options);
        let key = &options.moves_key;
        if let Some((first, last)) = key.split_once("..")
            && let (Some(first), Some(last)) = (Axis::suggested_by(first), Axis::suggested_by(last))
            && first != last
        {
            self.playback.notation = self.playback.notation.with_by_column(first == Axis::Column);
        }
        let field = moves_of(record, key)?;
        let mut written = value::one_move(&field);
        if options.search != Search::Off
            && written.token.is_err()
            && let Some(reply) = value::text_of(&field).filter(|reply| !reply.trim().is_empty())
        {
            let place = reply::announced_move(&reply, &self.playback.notation);
            let place = place.map_err(|error| self.playback.fault(written.text, error))?;
            written = Written::step(written.text, Ok(place.into()));
        }
        self.step(written.by(mover_of(record, key)?))
    }
}

fn what_it_holds(record: Keyed, playback: &Playback) -> Result<PerRecord, Fault> {
    let key = &playback.options.moves_key;
    if key.split('.').any(|step| step == "*") {
        return Ok(PerRecord::Game);
    }
    Ok(holding::decide(Content::Field(&moves_of(record, key)?), playback)?)
}

/// What is under the key. In an object, `FIRST..LAST` names two keys.
fn moves_of<'a>(record: Keyed<'a>, key: &str) -> Result<Field<'a>, Fault> {
    let content = |key| record.content(Key::of_moves(key), &is_named_like_moves);
    match (record, key.split_once("..")) {
        (Keyed::Value(_), Some((first, last))) if record.has_keys() => {
            let ends = [content(first)?.text(), content(last)?.text()];
            Ok(Field::Columns(ends.into()))
        }
        _ => content(key),
    }
}

fn is_named_like_moves(name: &str, value: Value) -> bool {
    let name = name.to_lowercase();
    value.form() != Form::Object && (name.contains("move") || name.contains("action"))
}

/// Who made the one move that a record has under `key`.
fn mover_of(record: Keyed, key: &str) -> Result<Result<Option<Mover>, Flaw>, Fault> {
    if MOVER_KEYS.iter().any(|name| name.eq_ignore_ascii_case(key)) {
        return Ok(Ok(None));
    }
    if let Keyed::Value(parsed) = record {
        let path = key.split("..").next().unwrap_or_default();
        let mut around = values_along(parsed.value(), path)?;
        around.truncate(path.split('.').count());
        return Ok(mover_among(&around));
    }
    let [mark, player] = MOVER_KEYS.map(|name| record.get(name));
    let named = |field: Option<Field>| Mover::of(field?.text());
    Ok(Mover::agreed(named(mark?), named(player?)))
}

/// What the objects around a move say of who made it. The innermost knows best.
fn mover_among(objects: &[Value]) -> Result<Option<Mover>, Flaw> {
    let mut mover = None;
    for &object in objects.iter().rev() {
        mover = Mover::agreed(mover, bracketed::mover_in(object)?)?;
    }
    Ok(mover)
}

/// Fails if a record has a board that its moves do not pass through, but could be played from.
fn refuse_unused_board(
    record: Keyed,
    holds: PerRecord,
    was_played: bool,
    playback: &Playback,
) -> Played {
    if !matches!(record.get("board"), Ok(Some(_))) {
        return Ok(());
    }
    let Ok(board) = board_under(record, Key::of_start("board"), &playback.options) else {
        return Ok(());
    };
    if was_played && passes_through(&playback.game, &board) {
        return Ok(());
    }
    let settings = playback.settings.clone().with_start(board).with_illegal_ignored(false);
    let mut trial = Playback::new(playback.game.clone(), settings, Rc::clone(&playback.options));
    let is_start = trial.objection.is_none();
    let mut replay =
        Replay { playback: &mut trial, steps: &mut Steps::default(), watch: &mut |_| Ok(()) };
    if !is_start || replay.moves(record, holds).is_err() {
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
    fn a_decision_is_made_by_the_player_that_it_names() {
        assert_games_with(
            Rules::TIC_TAC_TOE,
            &Options::default().with_start_key("b").with_moves_key("turn.move"),
            &[
                ("{b:'XX./OO./...', MARK:O, turn:{move:5}}", "O5"),
                ("{b:'XX./OO./...', turn:{move:5, player:ann}}", "X5"),
                ("{b:'XX./O../...', turn:{move:5, player:1}}", "turn-order"),
                ("{b:'XX./O../...', player:X, turn:{move:'O 5'}}", "ambiguous"),
            ],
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
