//! The reader of games, as its users see it.

use std::io::Read;
use std::rc::Rc;
use std::str::FromStr;

use super::boards::{Beginning, BoardRun, NextBoard};
use super::fast::FastGames;
use super::input::Input;
use super::options::ReplayOptions;
use super::play::{Play, Watched};
use super::script::{Flaw, Listener, Step, Told};
use super::text::tokens::{self, Token};
use crate::input::records::Record;
use crate::input::source::{Source, quote};
use crate::input::{Options, ReadError};
use crate::{Board, Error, Game, Place};

/// Reads games written as moves, and plays each from the position at which its [`Game`] began. A
/// `.psq` or SGF file brings its own board.
///
/// ```
/// use boardstate::input::{Games, ReplayOptions};
/// use boardstate::{Game, Player, Rules};
///
/// let game = Game::new(Rules::CONNECT_FOUR)?;
/// let mut games = Games::new("3434343".as_bytes(), game, ReplayOptions::default());
/// let record = games.next_record()?.unwrap();
/// assert_eq!(record.content?.verdict().winner, Some(Player::X));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Games<'r> {
    source: GameSource<'r>,
    play: Play,
}

enum GameSource<'r> {
    Moves(Box<MoveSource<'r>>),
    Boards(Box<BoardRun<'r>>),
}

struct MoveSource<'r> {
    input: Input<'r>,
    fast_path: FastGames,
    /// It is kept for the first error.
    beginning: Option<Beginning>,
}

impl MoveSource<'_> {
    fn tell_next(
        &mut self,
        listener: &mut dyn Listener,
        options: &Options,
    ) -> Result<Told, ReadError> {
        let told = self.input.tell_next(listener);
        let mut explain = |error| match self.beginning.take() {
            Some(beginning) => beginning.explain(error, options),
            None => error,
        };
        match told {
            Ok(Some(Err(error))) => Ok(Some(Err(explain(error)))),
            Err(ReadError::Empty(error)) => Err(ReadError::Empty(explain(error))),
            other => other,
        }
    }
}

impl<'r> Games<'r> {
    /// A reader of `input` that plays by the rules of `game`, on its kind of board.
    pub fn new(input: impl Read + 'r, game: Game, options: ReplayOptions) -> Self {
        Self::with_options(input, game, options, Options::default())
    }

    /// The same, where `options` says how the input is cut into records, which keys hold the moves
    /// and the start, and how a board in a record is written. Its size is taken from the game.
    pub fn with_options(
        input: impl Read + 'r,
        game: Game,
        replay: ReplayOptions,
        mut options: Options,
    ) -> Self {
        options.size = replay.size.or(game.board().map(Board::size));
        let options = Rc::new(replay.ask_for_names(options));
        let play = Play::new(game, replay, options);
        let beginning = Beginning::default();
        let source = MoveSource {
            input: Input::new(
                Source::new(beginning.copy_from(input)),
                &play.setup,
                play.objection.clone(),
            ),
            fast_path: FastGames::new(&play.setup),
            beginning: Some(beginning),
        };
        Self { source: GameSource::Moves(Box::new(source)), play }
    }

    /// A reader of the games that these boards show. `options` are those by which they are read.
    pub(crate) fn following(
        next_board: NextBoard<'r>,
        game: Game,
        replay: ReplayOptions,
        options: Options,
    ) -> Self {
        let ReplayOptions { one_based, name_keys, .. } = replay;
        let replay = ReplayOptions {
            one_based,
            name_keys,
            enforces_turns: true,
            is_from_boards: true,
            ..ReplayOptions::default()
        };
        // The boards have been turned upright, and so their moves are not turned again.
        let options = options.with_by_column(false).with_bottom_up(false);
        let rules = game.rules();
        let play = Play::new(game, replay, Rc::new(options));
        Self {
            source: GameSource::Boards(Box::new(BoardRun::new(next_board, &play.setup, rules))),
            play,
        }
    }

    /// Plays the next game, good or bad, to its last position; `None` after the last game.
    pub fn next_record(&mut self) -> Result<Option<Record<'_, Game>>, ReadError> {
        if self.play_by_fast_path() {
            return Ok(Some(self.play.record(Ok(()))));
        }
        self.trace_next_record(|_| {})
    }

    fn play_by_fast_path(&mut self) -> bool {
        let GameSource::Moves(moves) = &mut self.source else { return false };
        let Some(text) = moves.input.free_text() else { return false };
        text.play_with(|source| moves.fast_path.play(source, &mut self.play))
    }

    /// The same, while `watch` sees the position after each move and undo, as soon as it is read.
    pub fn trace_next_record(
        &mut self,
        mut watch: impl FnMut(Record<'_, Game>),
    ) -> Result<Option<Record<'_, Game>>, ReadError> {
        self.play.restart();
        let setup = Rc::clone(&self.play.setup);
        let listener = &mut Watched { play: &mut self.play, watch: &mut watch };
        let told = match &mut self.source {
            GameSource::Moves(moves) => moves.tell_next(listener, &setup.options)?,
            GameSource::Boards(boards) => boards.tell_next(listener)?,
        };
        Ok(told.map(|told| self.play.finish(told)))
    }
}

/// Reads one move in any notation that a game may have, such as `1,2`, `[1, 2]`, `4` or `b2`.
impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let flaw = match tokens::only(text) {
            Ok(Token::Step(Step::Move { place, .. })) => return Ok(place),
            Ok(_) => Flaw::NotAMove,
            Err(flaw) => flaw,
        };
        Err(Error::from(flaw).about(&quote(text)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::RandomPlay;
    use crate::{Position, Rules};

    const GAMES: usize = 50;

    /// In the pattern of a move, `R` is its row, `C` its column and `N` its number.
    fn written(game: &Game, [before, pattern, between, after]: [&str; 4]) -> String {
        let width = if game.rules().has_gravity() { 0 } else { 3 };
        let moves = game.moves().iter().map(|played| {
            let Position { row, column } = played.at;
            let cell = pattern.replace('R', &row.to_string()).replace('C', &column.to_string());
            cell.replace('N', &(row * width + column).to_string())
        });
        format!("{before}{}{after}\n", moves.collect::<Vec<_>>().join(between))
    }

    #[test]
    fn the_fast_path_plays_every_common_form_after_the_first_games() {
        for rules in [Rules::TIC_TAC_TOE, Rules::CONNECT_FOUR] {
            let mut play = RandomPlay::new(rules, 1).unwrap();
            let meant: Vec<_> = (0..GAMES).map(|_| play.next_ending().clone()).collect();
            for form in [
                ["[", "[R,C]", ",", "]"],
                ["{\"id\": 12, \"moves\": [", "[R, C]", ", ", "]}"],
                ["", "R,C", " ", ""],
                ["[", "N", ",", "]"],
                ["", "N", " ", ""],
                ["", "N", "", ""],
            ] {
                let text: String = meant.iter().map(|game| written(game, form)).collect();
                let start = Game::new(rules).unwrap();
                let mut games = Games::new(text.as_bytes(), start, ReplayOptions::default());
                let mut hits = 0;
                for game in &meant {
                    if games.play_by_fast_path() {
                        hits += 1;
                    } else {
                        games.trace_next_record(|_| {}).unwrap();
                    }
                    let played = games.play.record(Ok(())).content.unwrap();
                    assert_eq!(played.moves(), game.moves(), "{form:?}");
                }
                // The general reader takes the first games, to learn what a line holds.
                assert!(hits >= GAMES * 9 / 10, "{hits} in {form:?} under {rules:?}");
            }
        }
    }
}
