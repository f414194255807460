//! The reader of games.
//!
//! A `stream` finds where each game begins and ends, `steps` cuts it into moves, `notation` says
//! what each means, and `playback` plays them. Objects and the rows of a table are `keyed`.

mod fast;
mod keyed;
mod notation;
mod playback;
mod steps;
mod stream;

use std::io::{self, Read};

use self::keyed::Columns;
use self::playback::{Playback, Played, Watcher};
use self::stream::GameStream;
use super::records::Record;
use super::records::lines::Lines;
use super::records::table::Table;
use super::source::Source;
use super::{Framing, Options, ReadError, Warning};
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
    way: Way<'r>,
    playback: Playback,
    has_begun: bool,
    /// Whether the options leave a game of plain numbers as it is, for the fast path.
    is_plain: bool,
}

/// How the input is cut into games.
enum Way<'r> {
    Auto(Box<GameStream<'r>>),
    Lines(Box<Lines<'r>>),
    /// A table's header is read when its first row is asked for.
    UnopenedTable(Box<Source<'r>>),
    Table(Box<Table<'r>>, Columns),
    /// The table lacks a column.
    Refused(Error),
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
        let source = Source::new(input);
        let way = match options.framing {
            Framing::Auto => Way::Auto(Box::new(GameStream::new(source))),
            Framing::Lines => Way::Lines(Box::new(Lines::new(source))),
            Framing::Csv => Way::UnopenedTable(Box::new(source)),
        };
        let is_plain = options.moves_key == "moves"
            && options.start_key.is_none()
            && options.fields.is_empty();
        Self { way, playback: Playback::new(game, replay, options), has_begun: false, is_plain }
    }

    /// Plays the next game, good or bad, to its last position; `None` after the last game.
    pub fn next_record(&mut self) -> Result<Option<Record<'_, Game>>, ReadError> {
        if self.has_begun
            && self.is_plain
            && let Way::Auto(stream) = &mut self.way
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
        let Some(outcome) = self.next_game(&mut watch)? else {
            return match &self.way {
                _ if self.has_begun => Ok(None),
                Way::Refused(error) => Err(ReadError::Empty(error.clone())),
                _ => Err(ReadError::Empty(no_game("input"))),
            };
        };
        self.has_begun = true;
        let line = self.playback.line;
        Ok(Some(self.playback.record(outcome.map_err(|error| error.on_line_if_none(line)))))
    }

    /// The next warning about what has been read so far. Ask after each record.
    pub fn next_warning(&mut self) -> Option<Warning> {
        self.playback.warnings.next()
    }

    fn next_game(&mut self, watch: &mut Watcher) -> io::Result<Option<Result<(), Error>>> {
        let playback = &mut self.playback;
        match &mut self.way {
            Way::Auto(stream) => {
                let outcome = stream.next_game(playback, watch)?;
                stream.source.take_failure().map(|()| outcome)
            }
            Way::Lines(lines) => {
                let line = lines.next();
                lines.source.take_failure()?;
                let Some((number, line)) = line else { return Ok(None) };
                let outcome = match line {
                    Ok(source) => only_game(GameStream::new(source), playback, watch)?,
                    Err(error) => Err(error),
                };
                playback.line = number;
                Ok(Some(outcome))
            }
            Way::Table(table, columns) => {
                let row = table.next_row(&columns.moves);
                table.take_failure()?;
                let Some((line, result)) = row else { return Ok(None) };
                playback.line = line;
                playback.tags = table.tags();
                match result {
                    Ok(()) => playback.play_row(table, columns, watch).map(Some),
                    Err(error) => Ok(Some(Err(error))),
                }
            }
            Way::UnopenedTable(_) => {
                self.open_table()?;
                self.next_game(watch)
            }
            Way::Refused(_) => Ok(None),
        }
    }

    fn open_table(&mut self) -> io::Result<()> {
        let Way::UnopenedTable(source) =
            std::mem::replace(&mut self.way, Way::Refused(no_game("input")))
        else {
            return Ok(());
        };
        let options = &self.playback.options;
        let mut table = Table::open(*source, &options.moves_key, &options.fields);
        table.take_failure()?;
        self.way = match Columns::of(&table, options) {
            Ok(columns) => Way::Table(Box::new(table), columns),
            Err(error) => Way::Refused(error),
        };
        Ok(())
    }
}

/// Plays the one game that a line has to be.
fn only_game(mut line: GameStream, playback: &mut Playback, watch: &mut Watcher) -> Played<Error> {
    Ok(match line.next_game(playback, watch)? {
        None => Err(no_game("line")),
        Some(Ok(())) if line.has_more(playback.notation) => {
            Err(ErrorKind::Syntax.because("the line holds more than one game"))
        }
        Some(outcome) => outcome,
    })
}

fn no_game(place: &str) -> Error {
    ErrorKind::Syntax.because(format!("there is no game in the {place}, and so no board"))
}
