//! The reader of games, as its users see it.

use std::io::{self, Read};
use std::rc::Rc;
use std::str::FromStr;

use super::fast::FastPath;
use super::grouped::Steps;
use super::play::{Playback, ReplayOptions, Watcher};
use super::step::{Flaw, MARK_KEYS, Step};
use super::text::{Played, Text};
use super::tokens::{self, Token};
use super::{keyed, psq, sgf};
use crate::input::records::{Frame, Framer, Key, Keyed, Record};
use crate::input::source::{Source, quote};
use crate::input::{Options, ReadError};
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
    fast_path: FastPath,
    steps: Steps,
    playback: Playback,
    has_begun: bool,
}

/// The formats, which are known by their first characters.
enum Input<'r> {
    Text(Box<Text<'r>>),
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
        options.size = game.board().map(Board::size);
        let playback = Playback::new(game, replay, Rc::new(options));
        Self {
            framer: Framer::new(Source::new(input)),
            input: None,
            fast_path: FastPath::new(&playback),
            steps: Steps::default(),
            playback,
            has_begun: false,
        }
    }

    /// Plays the next game, good or bad, to its last position; `None` after the last game.
    pub fn next_record(&mut self) -> Result<Option<Record<'_, Game>>, ReadError> {
        if let Some(Input::Text(text)) = &mut self.input
            && text.play_with(|source| self.fast_path.play(source, &mut self.playback))
        {
            return Ok(Some(self.playback.record(Ok(()))));
        }
        self.trace_next_record(|_| Ok(()))
    }

    /// The same, while `watch` sees the position after each move and undo, as soon as it is read.
    pub fn trace_next_record(
        &mut self,
        mut watch: impl FnMut(Record<'_, Game>) -> io::Result<()>,
    ) -> Result<Option<Record<'_, Game>>, ReadError> {
        self.playback.restart();
        let mut failure = None;
        // A failure to watch ends the game as a bad move would, and is then returned in its place.
        let played = self.next_game(&mut |record| {
            watch(record).map_err(|error| {
                failure = Some(error);
                no_game("input")
            })
        });
        if let Some(error) = failure {
            return Err(error.into());
        }
        self.framer.take_failure()?;
        let Some(played) = played? else {
            return if self.has_begun { Ok(None) } else { Err(ReadError::Empty(no_game("input"))) };
        };
        self.has_begun = true;
        let line = self.playback.line;
        Ok(Some(self.playback.record(played.map_err(|error| error.on_line_if_none(line)))))
    }

    fn next_game(&mut self, watch: &mut Watcher) -> Result<Option<Played>, ReadError> {
        let Self { framer, input, steps, playback, .. } = self;
        if let Some(input) = input {
            return Ok(input.next_game(steps, playback, watch));
        }
        let options = Rc::clone(&playback.options);
        let mut keys = vec![Key::of_moves(&options.moves_key)];
        keys.extend(options.start_key.as_deref().map(Key::of_start));
        let Some(frame) = framer.next(&keys, &MARK_KEYS, &options)? else { return Ok(None) };
        let played = match frame {
            Frame::Input(source) => {
                return Ok(input
                    .insert(Input::new(source, playback).map_err(ReadError::Empty)?)
                    .next_game(steps, playback, watch));
            }
            Frame::Line(source) => only_game(source, steps, playback, watch),
            Frame::TooLong(error) => {
                playback.line = error.line().unwrap_or(playback.line);
                Err(error)
            }
            Frame::Row(table) => playback
                .validate_rules()
                .and_then(|()| keyed::play(Keyed::Row(table), steps, playback, watch)),
        };
        if !steps.is_open() {
            return Ok(Some(played));
        }
        while let Some(Frame::Row(table)) = framer.next(&keys, &MARK_KEYS, &options)? {
            if !keyed::play_step(Keyed::Row(table), steps, playback, watch) {
                framer.put_row_back();
                break;
            }
        }
        Ok(Some(steps.close()))
    }
}

impl<'r> Input<'r> {
    fn new(mut source: Source<'r>, playback: &Playback) -> Result<Self, Error> {
        if psq::is_next(&mut source) {
            return Ok(Self::Psq(source));
        }
        if sgf::is_next(&mut source) {
            return Ok(Self::Sgf(source));
        }
        playback.validate_rules()?;
        Ok(Self::Text(Box::new(Text::new(source, playback.notation))))
    }

    fn next_game(
        &mut self,
        steps: &mut Steps,
        playback: &mut Playback,
        watch: &mut Watcher,
    ) -> Option<Played> {
        match self {
            Self::Text(text) => text.next_game(steps, playback, watch),
            Self::Psq(source) => psq::next_game(source, playback, watch),
            Self::Sgf(source) => sgf::next_game(source, playback, watch),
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
fn only_game(
    line: Source,
    steps: &mut Steps,
    playback: &mut Playback,
    watch: &mut Watcher,
) -> Played {
    playback.line = line.line;
    let mut line = Input::new(line, playback)?;
    line.next_game(steps, playback, watch).ok_or_else(|| no_game("line"))??;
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
