//! What an object or a table's row holds: a game, a decision, or one step of a game.

pub(super) mod holding;
mod ids;
mod mover;
mod moves;
pub(super) mod value;

use self::holding::Content;
use self::ids::Steps;
use super::options::PerRecord;
use super::script::{Listener, Rival, Setup, Start};
use crate::Error;
use crate::input::general::board_under;
use crate::input::records::{Key, Keyed};
use crate::input::source::Fault;

/// Where a record of one move may have the position in which it was made.
const POSITION_KEYS: [&str; 3] = ["board", "state", "position"];

/// The records of one input.
#[derive(Default)]
pub(crate) struct Records {
    steps: Steps,
}

impl Records {
    /// Tells the script of a record. If it is the first step of a game, that game is open afterwards.
    pub fn tell(
        &mut self,
        record: Keyed,
        setup: &Setup,
        listener: &mut dyn Listener,
    ) -> Result<(), Error> {
        let (tags, syntax) = record.tags(&setup.options.moves_key, &setup.options);
        let id = tags.id.clone();
        listener.note_record(record.line(), tags);
        let told = syntax.and_then(|()| self.tell_content(record, id.as_deref(), setup, listener));
        told.map_err(|fault| record.locate(fault))
    }

    pub fn has_open_game(&self) -> bool {
        self.steps.is_open()
    }

    /// Tells a record if it is a step of the open game, and returns whether it was.
    pub fn tell_later_step(
        &mut self,
        record: Keyed,
        setup: &Setup,
        listener: &mut dyn Listener,
    ) -> bool {
        let (tags, syntax) = record.tags(&setup.options.moves_key, &setup.options);
        if !self.steps.is_open_for(tags.id.as_deref()) {
            return false;
        }
        listener.note_record(record.line(), tags);
        if self.steps.is_good() {
            let told = syntax.and_then(|()| match setup.options.is_id_key_given {
                true => moves::tell(record, PerRecord::Move, setup, listener),
                false => tell_beside_board(record, PerRecord::Move, setup, listener),
            });
            self.steps.note(told.map_err(|fault| record.locate(fault)));
        }
        true
    }

    /// Ends the open game, and returns how it went.
    pub fn close_game(&mut self) -> Result<(), Error> {
        self.steps.close()
    }

    fn tell_content(
        &mut self,
        record: Keyed,
        id: Option<&str>,
        setup: &Setup,
        listener: &mut dyn Listener,
    ) -> Result<(), Fault> {
        let options = &setup.options;
        if !record.has_keys() {
            setup.refuse_start_key()?;
            let holds = setup.settings.per_record.unwrap_or(PerRecord::Game);
            return moves::tell(record, holds, setup, listener);
        }
        if let Some(key) = &options.start_key {
            let board = board_under(record, Key::of_start(key), options)?;
            let turn = if options.player_key.is_none() { record.turn_on(key)? } else { None };
            listener.start_at(Start::Board { board, turn, foul: None })?;
        }
        let holds = what_it_holds(record, setup)?;
        if holds == PerRecord::Game || setup.has_start() {
            return tell_beside_board(record, holds, setup, listener);
        }
        self.steps.open(id, setup)?;
        if self.steps.is_good() {
            let told = tell_beside_board(record, holds, setup, listener);
            self.steps.note(told.map_err(|fault| record.locate(fault)));
        }
        Ok(())
    }
}

fn what_it_holds(record: Keyed, setup: &Setup) -> Result<PerRecord, Fault> {
    let key = &setup.options.moves_key;
    if key.split('.').any(|step| step == "*") {
        return Ok(PerRecord::Game);
    }
    Ok(holding::decide(Content::Field(&moves::field(record, key)?), setup)?)
}

/// A record may have a board that nobody asked for, and that is meant as the start of its moves.
fn tell_beside_board(
    record: Keyed,
    holds: PerRecord,
    setup: &Setup,
    listener: &mut dyn Listener,
) -> Result<(), Fault> {
    let told = moves::tell(record, holds, setup, listener);
    if setup.options.start_key.is_some() {
        return told;
    }
    let keys = if holds == PerRecord::Move { &POSITION_KEYS[..] } else { &["board"] };
    for &key in keys.iter().filter(|key| matches!(record.get(key), Ok(Some(_)))) {
        let Ok(board) = board_under(record, Key::of_start(key), &setup.options) else { continue };
        let from_board =
            Setup { settings: setup.settings.clone().with_start(board.clone()), ..setup.clone() };
        let steps = |trial: &mut dyn Listener| moves::tell(record, holds, &from_board, trial);
        // With no id, a log of decisions may pass through its boards by chance.
        let may_be_decision =
            holds == PerRecord::Move && !setup.options.is_id_key_given && !setup.has_start();
        let were_played = told.is_ok() && !may_be_decision;
        listener.rule_out(Rival::Start { key, board, were_played, steps: &steps })?;
    }
    told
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
