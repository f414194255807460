//! The reader of games.
//!
//! A `stream` finds where each game begins and ends, `steps` cuts it into moves, `notation` says
//! what each means, and `playback` plays them.

mod fast;
mod notation;
mod playback;
mod steps;
mod stream;

use std::io::{self, Read};

use self::playback::{Playback, Played, Watcher};
use self::stream::GameStream;
use super::records::{Frame, Framer, Keyed, Record};
use super::source::Source;
use super::{Options, ReadError, Warning};
use crate::{Error, ErrorKind, Game};

/// How moves are written and held to account.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReplayOptions {
    /// Rows, columns and cells count from 1.
    pub one_based: bool,
    /// A move that names its mark must be in turn, and a start must be one that play reaches.
    pub enforce_turns: bool,
    /// Column letters leave out I, as on a Go board.
    pub skip_i: bool,
    /// A key named `move` must hold exactly one move, so `12` there is cell 12.
    pub single_moves: bool,
}

/// Reads games written as moves, and plays each from the position at which its [`Game`] began.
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
    /// The whole input, if it is free text.
    stream: Option<GameStream<'r>>,
    playback: Playback,
    has_begun: bool,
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
        options: Options,
    ) -> Self {
        let playback = Playback::new(game, replay, options);
        Self { framer: Framer::new(Source::new(input)), stream: None, playback, has_begun: false }
    }

    /// Plays the next game, good or bad, to its last position; `None` after the last game.
    pub fn next_record(&mut self) -> Result<Option<Record<'_, Game>>, ReadError> {
        if let Some(stream) = &mut self.stream
            && stream.play_plain_game(&mut self.playback)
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
        let outcome = self.next_game(&mut |record| {
            failure = watch(record).err();
            failure.as_ref().map_or(Ok(()), |_| Err(no_game("input")))
        });
        failure.map_or_else(|| self.framer.take_failure(), Err)?;
        let Some(outcome) = outcome? else {
            return if self.has_begun { Ok(None) } else { Err(ReadError::Empty(no_game("input"))) };
        };
        self.has_begun = true;
        let line = self.playback.line;
        Ok(Some(self.playback.record(outcome.map_err(|error| error.on_line_if_none(line)))))
    }

    /// The next warning about what has been read so far. Ask after each record.
    pub fn next_warning(&mut self) -> Option<Warning> {
        self.playback.warnings.next()
    }

    fn next_game(&mut self, watch: &mut Watcher) -> Result<Option<Played>, ReadError> {
        let playback = &mut self.playback;
        if let Some(stream) = &mut self.stream {
            return Ok(stream.next_game(playback, watch));
        }
        let options = &playback.options;
        let mut keys = vec![(options.moves_key.as_str(), "--moves-key")];
        keys.extend(options.start_key.as_deref().map(|key| (key, "--start-key")));
        let frame = self.framer.next(&keys, options)?;
        Ok(frame.and_then(|frame| match frame {
            Frame::Input(source) => {
                self.stream.insert(GameStream::new(source)).next_game(playback, watch)
            }
            Frame::Line(source) => Some(only_game(source, playback, watch)),
            Frame::TooLong(error) => Some(playback.refuse(error)),
            Frame::Row(table) => Some(playback.play_record(Keyed::Row(table), watch)),
        }))
    }
}

/// Plays the one game that a line has to be.
fn only_game(line: Source, playback: &mut Playback, watch: &mut Watcher) -> Played {
    playback.line = line.line;
    let mut line = GameStream::new(line);
    line.next_game(playback, watch).ok_or_else(|| no_game("line"))??;
    let why = "the line holds more than one game";
    if line.has_more() { Err(ErrorKind::Syntax.because(why)) } else { Ok(()) }
}

fn no_game(place: &str) -> Error {
    ErrorKind::Syntax.because(format!("there is no game in the {place}, and so no board"))
}
