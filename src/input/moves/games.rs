//! The reader of games, as its users see it.

use std::io::{self, Read};
use std::rc::Rc;
use std::str::FromStr;

use super::fast::FastGames;
use super::free_text::FreeText;
use super::options::ReplayOptions;
use super::playback::{Playback, Played, Replay};
use super::step::{Flaw, MOVER_KEYS, Step};
use super::steps::Steps;
use super::tokens::{self, Token};
use super::{psq, sgf};
use crate::input::records::{Frame, Framer, Key, Keyed, Record};
use crate::input::source::{Source, quote};
use crate::input::{Options, PSQ_SIGNATURE, ReadError};
use crate::{Board, Error, ErrorKind, Game, Place};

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
    framer: Framer<'r>,
    /// The whole input, unless it is cut into lines or rows.
    input: Option<Input<'r>>,
    fast_path: FastGames,
    steps: Steps,
    playback: Playback,
    has_begun: bool,
}

/// The formats, which are known by their first characters.
enum Input<'r> {
    Text(Box<FreeText<'r>>),
    Psq(Source<'r>),
    Sgf(Source<'r>),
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
        for key in replay.name_keys.iter().flatten() {
            options = options.with_field(key);
        }
        let playback = Playback::new(game, replay, Rc::new(options));
        Self {
            framer: Framer::new(Source::new(input)),
            input: None,
            fast_path: FastGames::new(&playback),
            steps: Steps::default(),
            playback,
            has_begun: false,
        }
    }

    /// Plays the next game, good or bad, to its last position; `None` after the last game.
    pub fn next_record(&mut self) -> Result<Option<Record<'_, Game>>, ReadError> {
        if self.play_by_fast_path() {
            return Ok(Some(self.playback.record(Ok(()))));
        }
        self.trace_next_record(|_| Ok(()))
    }

    fn play_by_fast_path(&mut self) -> bool {
        let Some(Input::Text(text)) = &mut self.input else { return false };
        text.play_with(|source| self.fast_path.play(source, &mut self.playback))
    }

    /// The same, while `watch` sees the position after each move and undo, as soon as it is read.
    pub fn trace_next_record(
        &mut self,
        mut watch: impl FnMut(Record<'_, Game>) -> io::Result<()>,
    ) -> Result<Option<Record<'_, Game>>, ReadError> {
        self.playback.restart();
        let mut failure = None;
        // A failure to watch ends the game as a bad move would, and is then returned in its place.
        let mut watch = |record: Record<Game>| {
            watch(record).map_err(|error| {
                failure = Some(error);
                no_game("input")
            })
        };
        let mut replay =
            Replay { playback: &mut self.playback, steps: &mut self.steps, watch: &mut watch };
        let played = next_game(&mut self.framer, &mut self.input, &mut replay);
        if let Some(error) = failure {
            return Err(error.into());
        }
        self.framer.take_failure()?;
        let Some(played) = played? else {
            return if self.has_begun { Ok(None) } else { Err(ReadError::Empty(no_game("input"))) };
        };
        self.has_begun = true;
        let played = played.and_then(|()| self.playback.finish());
        let line = self.playback.line;
        Ok(Some(self.playback.record(played.map_err(|error| error.on_line_if_none(line)))))
    }
}

fn next_game<'r>(
    framer: &mut Framer<'r>,
    input: &mut Option<Input<'r>>,
    replay: &mut Replay,
) -> Result<Option<Played>, ReadError> {
    if let Some(input) = input {
        return Ok(input.next_game(replay));
    }
    let options = Rc::clone(&replay.playback.options);
    let mut keys = vec![Key::of_moves(&options.moves_key)];
    keys.extend(options.start_key.as_deref().map(Key::of_start));
    let Some(frame) = framer.next(&keys, &MOVER_KEYS, &options)? else { return Ok(None) };
    let played = match (frame, &replay.playback.objection) {
        (Frame::Input(source), _) => {
            let whole = Input::new(source, replay.playback).map_err(ReadError::Empty)?;
            return Ok(input.insert(whole).next_game(replay));
        }
        (Frame::Line(source), _) => only_game(source, replay),
        (Frame::TooLong(error), _) => {
            replay.playback.line = error.line().unwrap_or(replay.playback.line);
            Err(error)
        }
        (Frame::Row(_), Some(objection)) => Err(objection.clone()),
        (Frame::Row(table), None) => replay.record(Keyed::Row(table)),
    };
    if !replay.steps.is_open() {
        return Ok(Some(played));
    }
    while let Some(Frame::Row(table)) = framer.next(&keys, &MOVER_KEYS, &options)? {
        if !replay.later_step(Keyed::Row(table)) {
            framer.put_row_back();
            break;
        }
    }
    Ok(Some(replay.steps.close()))
}

impl<'r> Input<'r> {
    fn new(mut source: Source<'r>, playback: &Playback) -> Result<Self, Error> {
        if source.has_at(0, PSQ_SIGNATURE) {
            return Ok(Self::Psq(source));
        }
        if sgf::is_next(&mut source) {
            return Ok(Self::Sgf(source));
        }
        match &playback.objection {
            Some(objection) => Err(objection.clone()),
            None => Ok(Self::Text(Box::new(FreeText::new(source, playback)))),
        }
    }

    fn next_game(&mut self, replay: &mut Replay) -> Option<Played> {
        match self {
            Self::Text(text) => text.next_game(replay),
            Self::Psq(source) => psq::next_game(source, replay),
            Self::Sgf(source) => sgf::next_game(source, replay),
        }
    }

    fn has_more(&mut self) -> bool {
        match self {
            Self::Text(text) => text.has_more(),
            Self::Psq(source) | Self::Sgf(source) => !source.window().trim().is_empty(),
        }
    }
}

/// Plays the one game that a line has to be.
fn only_game(line: Source, replay: &mut Replay) -> Played {
    replay.playback.line = line.line;
    let mut line = Input::new(line, replay.playback)?;
    line.next_game(replay).ok_or_else(|| no_game("line"))??;
    if line.has_more() {
        return Err(ErrorKind::Syntax.because("the line holds more than one game"));
    }
    Ok(())
}

fn no_game(place: &str) -> Error {
    ErrorKind::Syntax.because(format!("there is no game in the {place}, and so no board"))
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
                        games.trace_next_record(|_| Ok(())).unwrap();
                    }
                    assert_eq!(games.playback.game.moves(), game.moves(), "{form:?}");
                }
                // The general reader takes the first games, to learn what a line holds.
                assert!(hits >= GAMES * 9 / 10, "{hits} in {form:?} under {rules:?}");
            }
        }
    }
}
