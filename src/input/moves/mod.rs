//! The reader of games: where each list of moves begins and ends.
//!
//! `steps` cuts a game into moves, `notation` says what each means, and `playback` plays them.

mod fast;
mod notation;
mod playback;
mod steps;

use std::io::{self, Read};
use std::ops::Range;

use self::notation::{MoveSyntaxError, Notation};
use self::playback::{Playback, Played, Watcher};
use self::steps::TextSteps;
use super::brackets::Form;
use super::records::framed::{Framed, Trailing};
use super::records::stream::Stream;
use super::records::{Record, Tags, fields, prefix};
use super::source::{Source, too_much_text};
use super::text::classify;
use super::{MAX_TEXT, ReadError};
use crate::{Board, Error, ErrorKind, Game, Target};

const MOVES_KEY: &str = "moves";

/// How moves are written and held to account.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReplayOptions {
    /// Rows, columns and cells count from 1.
    pub one_based: bool,
    /// A move that names its mark must be in turn.
    pub enforce_turns: bool,
}

/// Reads games written as moves, and plays each from the empty board.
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
    source: Source<'r>,
    stream: Stream,
    playback: Playback,
    situation: Situation,
    /// Room for the moves that the fast path reads.
    targets: Vec<Target>,
}

#[derive(Clone, Copy, PartialEq)]
enum Situation {
    AtStart,
    BetweenGames,
    /// The lines of one move each that are left of a bad game are being skipped.
    InBadGame,
}

impl<'r> Games<'r> {
    /// A reader of `input` that plays by the rules of `game`, on its kind of board.
    pub fn new(input: impl Read + 'r, game: Game, options: ReplayOptions) -> Self {
        let notation = Notation {
            size: game.board().map(Board::size),
            gravity: game.rules().has_gravity(),
            one_based: options.one_based,
        };
        Self {
            source: Source::new(input),
            stream: Stream::new(true, 2),
            playback: Playback::new(game, notation, options.enforce_turns),
            situation: Situation::AtStart,
            targets: Vec::new(),
        }
    }

    /// Plays the next game, good or bad, to its last position; `None` after the last game.
    #[inline]
    pub fn next_record(&mut self) -> Result<Option<Record<'_, Game>>, ReadError> {
        if self.play_plain_game() {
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
        let outcome = self.next_game(&mut watch)?;
        self.source.take_failure()?;
        match outcome {
            Some(outcome) => Ok(Some(self.playback.record(outcome))),
            None if self.situation == Situation::AtStart => {
                let error = ErrorKind::Syntax.because("no game in the input, and so no board");
                Err(ReadError::Empty(error))
            }
            None => Ok(None),
        }
    }

    /// Plays the next game if it is written plainly and all its moves are good.
    #[inline]
    fn play_plain_game(&mut self) -> bool {
        if self.situation != Situation::BetweenGames || !self.stream.is_at_line_start() {
            return false;
        }
        let playback = &mut self.playback;
        let Some(plain) = fast::read(self.source.bytes(), playback.notation, &mut self.targets)
        else {
            return false;
        };
        playback.game.restart();
        if !self.targets.iter().all(|&target| playback.game.play(target).is_ok()) {
            return false;
        }
        playback.line = self.source.line_number(0);
        playback.tags.0[Tags::ID + 1..].fill(None);
        match plain.id {
            Some(id) => playback.tags.set(Tags::ID, self.source.text(id)),
            None => playback.tags.0[Tags::ID] = None,
        }
        self.source.consume_lines(plain.length, 1);
        true
    }

    fn next_game(&mut self, watch: &mut Watcher) -> io::Result<Option<Result<(), Error>>> {
        loop {
            let piece = self.next_piece();
            self.playback.line = self.source.line_number(0);
            let overflow = self.source.take_overflow();
            let is_in_bad_game = self.situation == Situation::InBadGame;
            match &piece {
                _ if overflow.is_some() => self.stream.abandon(),
                Piece::End => return Ok(None),
                Piece::Line(line) if line.holds == Holds::Nothing && is_in_bad_game => {
                    self.situation = Situation::BetweenGames;
                    continue;
                }
                Piece::Line(line) if line.is_empty() || (is_in_bad_game && line.joins_game()) => {
                    self.source.consume(line.next);
                    continue;
                }
                _ => {}
            }
            self.situation = Situation::BetweenGames;
            let outcome = match (overflow, piece) {
                (Some(error), _) => Err(error),
                (None, Piece::End) => return Ok(None),
                (None, Piece::Value(framed)) => self.play_value(&framed, watch)?,
                (None, Piece::Line(line)) if line.holds == Holds::OneMove => {
                    self.play_lines(line, watch)?
                }
                (None, Piece::Line(line)) => self.play_line(&line, watch)?,
            };
            return Ok(Some(outcome));
        }
    }

    fn next_piece(&mut self) -> Piece {
        self.stream.recover(&mut self.source);
        match self.stream.resume(&mut self.source).or_else(|| self.value_at_line_start()) {
            Some(framed) => Piece::Value(framed),
            None => self.text_line().map_or(Piece::End, Piece::Line),
        }
    }

    /// A list or an object, unless it is just a line's first move: `(0,0) (1,1)`.
    fn value_at_line_start(&mut self) -> Option<Framed> {
        let start = prefix::value_start(&mut self.source, 0, true)?;
        let framed = self.stream.open(&mut self.source, start);
        let is_first_move = match self.source.byte(start)? {
            b'(' => framed.is_shallow() && !self.source.text(framed.span.clone()).contains('\n'),
            b'"' | b'\'' => {
                framed.is_whole()
                    && framed.trailing == Trailing::Value
                    && self.source.byte(framed.span.end) == Some(b',')
            }
            _ => false,
        };
        (!is_first_move).then_some(framed)
    }

    fn play_value(&mut self, framed: &Framed, watch: &mut Watcher) -> Played<Error> {
        let extent = framed.extent(&mut self.source);
        let line = self.source.line_number(extent.start);
        let text = self.source.text(extent);
        let value = self.stream.value(framed, &self.source);
        self.playback.line = line;
        self.playback.tags = fields::tags(value, MOVES_KEY);
        let moves = framed
            .validate(text)
            .and_then(|()| fields::content(value, MOVES_KEY, &self.playback.tags))
            .and_then(|moves| moves.ok_or_else(|| fields::missing_key(MOVES_KEY)));
        let outcome = match moves {
            Ok(moves) => self.playback.play_value(moves, value.form() == Form::Object, watch)?,
            Err(fault) => Err(fault),
        };
        let outcome = outcome.map_err(|fault| fault.located(text, line));
        self.stream.pass(&mut self.source, framed);
        Ok(outcome)
    }

    fn play_line(&mut self, line: &TextLine, watch: &mut Watcher) -> Played<Error> {
        let text = self.source.text(line.text.clone());
        let outcome = self.playback.play_text(text, false, watch)?;
        let outcome = outcome.map_err(|fault| fault.located(text, self.source.line_number(0)));
        self.source.consume(line.next);
        Ok(outcome)
    }

    /// Plays lines of one move each as one game.
    fn play_lines(&mut self, first: TextLine, watch: &mut Watcher) -> Played<Error> {
        let mut next = Some(first);
        let mut length = 0;
        while let Some(line) = next.filter(TextLine::joins_game) {
            length += line.next;
            let outcome = if length > MAX_TEXT {
                Err(too_much_text().on_line(self.playback.line))
            } else {
                self.play_line(&line, watch)?
            };
            if outcome.is_err() {
                self.situation = Situation::InBadGame;
                return Ok(outcome);
            }
            if matches!(self.source.byte(0), Some(b'[' | b'{')) {
                break;
            }
            next = self.text_line();
        }
        Ok(Ok(()))
    }

    fn text_line(&mut self) -> Option<TextLine> {
        self.source.byte(0)?;
        let (whole, next) = self.source.line_at(0);
        let text = classify::without_comment(self.source.text(whole.clone()), true);
        let content = self.source.text(text.clone());
        let mut steps = TextSteps::new(content, self.playback.notation).map(|(_, step)| step);
        let holds = match (steps.next(), steps.next()) {
            _ if classify::is_fence(content) => Holds::Nothing,
            (None, _) if text.end < whole.end => Holds::Comment,
            (None, _) if content.trim().is_empty() => Holds::Nothing,
            (Some(Err(MoveSyntaxError::NotAMove)), None) => Holds::OneWord,
            (Some(Ok(_) | Err(MoveSyntaxError::OutOfRange)), None) => Holds::OneMove,
            _ => Holds::Game,
        };
        Some(TextLine { text, next, holds })
    }
}

enum Piece {
    End,
    Value(Framed),
    Line(TextLine),
}

struct TextLine {
    text: Range<usize>,
    next: usize,
    holds: Holds,
}

impl TextLine {
    fn is_empty(&self) -> bool {
        matches!(self.holds, Holds::Nothing | Holds::Comment)
    }

    /// Whether it belongs to a game of one move a line above it.
    fn joins_game(&self) -> bool {
        matches!(self.holds, Holds::OneMove | Holds::OneWord | Holds::Comment)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Nothing,
    Comment,
    OneMove,
    /// No move: a bad move among lines of one move each, and otherwise a bad game.
    OneWord,
    Game,
}
