//! The reader of games: where each list of moves begins and ends.

pub(super) mod notation;
mod steps;
mod table;

use std::io::{self, Read};
use std::ops::Range;

use self::notation::Misstep;
use self::steps::Steps;
use self::table::{Played, Table, Watcher};
use super::bracket::lead;
use super::bracket::value::{Sequel, Syntax};
use super::bracket::values::{self, Opening, Values};
use super::fast::plain_game;
use super::marks::inside_quotes;
use super::source::{Source, too_much_text};
use super::text::lines;
use super::{MAX_TEXT, ReadError, Record, Tags};
use crate::{Error, ErrorKind, Game, Target};

const SYNTAX: Syntax = Syntax { key: "moves", hash_comments: true };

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
    values: Values,
    table: Table,
    /// The lines of one move each that are left of a bad game are yet to be skipped.
    skipping: bool,
    has_begun: bool,
    /// Room for the moves of a plain game.
    targets: Vec<Target>,
}

impl<'r> Games<'r> {
    /// A reader of `input` that plays by the rules of `game`, on its kind of board.
    pub fn new(input: impl Read + 'r, game: Game, options: ReplayOptions) -> Self {
        let table = Table::new(game, options);
        Self {
            source: Source::new(input),
            values: Values::default(),
            table,
            skipping: false,
            has_begun: false,
            targets: Vec::new(),
        }
    }

    /// Plays the next game, good or bad, to its last position; `None` after the last game.
    #[inline]
    pub fn next_record(&mut self) -> Result<Option<Record<'_, Game>>, ReadError> {
        if self.play_plain_game() {
            return Ok(Some(self.table.tags.record(self.table.line, Ok(&self.table.game))));
        }
        self.trace_next_record(|_| Ok(()))
    }

    /// The same, while `watch` sees the position after each move and undo, as soon as it is read.
    pub fn trace_next_record(
        &mut self,
        mut watch: impl FnMut(Record<'_, Game>) -> io::Result<()>,
    ) -> Result<Option<Record<'_, Game>>, ReadError> {
        self.table.game.restart();
        (self.table.tags, self.table.steps) = (Tags::default(), 0);
        let outcome = self.next_game(&mut watch)?;
        self.source.take_failure()?;
        let Some(outcome) = outcome else {
            let no_game = || ErrorKind::Syntax.because("no game in the input, and so no board");
            return if self.has_begun { Ok(None) } else { Err(ReadError::Empty(no_game())) };
        };
        self.has_begun = true;
        let Table { game, line, tags, .. } = &self.table;
        Ok(Some(tags.record(*line, outcome.map(|()| game))))
    }

    /// Plays the next game if it is written plainly and all its moves are good.
    #[inline]
    fn play_plain_game(&mut self) -> bool {
        if !self.has_begun || self.skipping || !self.values.is_at_rest() {
            return false;
        }
        let (table, text) = (&mut self.table, self.source.buffered());
        let Some(plain) = plain_game::read(text, table.notation, &mut self.targets) else {
            return false;
        };
        table.game.restart();
        if !self.targets.iter().all(|&target| table.game.play(target).is_ok()) {
            return false;
        }
        table.line = self.source.line(0);
        for (index, tag) in table.tags.0.iter_mut().enumerate() {
            tag.take_if(|_| index != Tags::ID || plain.id.is_none());
        }
        if let Some(id) = plain.id {
            table.tags.set(Tags::ID, &text[id]);
        }
        self.source.consume_lines(plain.length, 1);
        true
    }

    fn next_game(&mut self, watch: &mut Watcher) -> io::Result<Option<Result<(), Error>>> {
        loop {
            self.values.recover(&mut self.source);
            let next = match self
                .values
                .resume(&mut self.source, SYNTAX)
                .or_else(|| self.value_at_line_start())
            {
                Some(opening) => Next::Value(Box::new(opening)),
                None => self.text_line().map_or(Next::End, Next::Line),
            };
            self.table.line = self.source.line(0);
            if let Some(error) = self.source.take_overflow() {
                self.values.abandon();
                return Ok(Some(Err(error)));
            }
            self.skipping &= matches!(&next, Next::Line(line) if line.goes_on_with_game());
            return match next {
                Next::End => Ok(None),
                Next::Value(opening) => self.play_value(&opening, watch).map(Some),
                Next::Line(line)
                    if self.skipping || matches!(line.holds, Holds::Nothing | Holds::Comment) =>
                {
                    self.source.consume(line.next);
                    continue;
                }
                Next::Line(line) if line.holds == Holds::OneMove => {
                    self.play_lines(line, watch).map(Some)
                }
                Next::Line(line) => self.play_line(&line, watch).map(Some),
            };
        }
    }

    /// A list or an object, unless it is just a line's first move: `(0,0) (1,1)`.
    fn value_at_line_start(&mut self) -> Option<Opening> {
        let start = lead::value_start(&mut self.source, 0, SYNTAX)?;
        let opening = values::open(&mut self.source, start, SYNTAX);
        let value = &opening.0;
        let is_shallow = value.is_shallow() && opening.1.is_none();
        let is_text = match self.source.byte(start)? {
            b'(' => is_shallow && !self.source.buffered()[value.span.clone()].contains(&b'\n'),
            b'"' | b'\'' => {
                value.is_whole()
                    && value.sequel == Sequel::Value
                    && self.source.byte(value.span.end) == Some(b',')
            }
            _ => false,
        };
        (!is_text).then_some(opening)
    }

    fn play_value(&mut self, opening: &Opening, watch: &mut Watcher) -> Played<Error> {
        let value = &opening.0;
        let extent = value.extent(&mut self.source);
        self.table.line = self.source.line(extent.start);
        let text = self.source.text(extent);
        let (tags, moves) = value.read(text, SYNTAX);
        self.table.tags = tags;
        let outcome = match moves {
            Ok(moves) => {
                let notation = self.table.notation;
                let steps = match inside_quotes(moves) {
                    None if moves.ends_with([']', ')', '}']) => Steps::of_list(moves, notation),
                    string => Steps::of_text(string.unwrap_or(moves), notation),
                };
                self.table.play(steps, (!value.is_object()).then_some(moves), watch)?
            }
            Err(fault) => Err(fault),
        };
        let outcome = outcome.map_err(|fault| fault.located(text, self.table.line));
        self.values.pass(&mut self.source, opening);
        Ok(outcome)
    }

    fn play_line(&mut self, line: &TextLine, watch: &mut Watcher) -> Played<Error> {
        let text = self.source.text(line.text.clone());
        let outcome =
            self.table.play(Steps::of_text(text, self.table.notation), Some(text), watch)?;
        let outcome = outcome.map_err(|fault| fault.located(text, self.source.line(0)));
        self.source.consume(line.next);
        Ok(outcome)
    }

    /// Plays lines of one move each as one game.
    fn play_lines(&mut self, first: TextLine, watch: &mut Watcher) -> Played<Error> {
        let (mut next, mut length) = (Some(first), 0);
        while let Some(line) = next.filter(TextLine::goes_on_with_game) {
            length += line.next;
            let outcome = match length > MAX_TEXT {
                true => Err(too_much_text().on_line(self.table.line)),
                false => self.play_line(&line, watch)?,
            };
            if outcome.is_err() {
                self.skipping = true;
                return Ok(outcome);
            }
            next = if matches!(self.source.byte(0), Some(b'[' | b'{')) {
                None
            } else {
                self.text_line()
            };
        }
        Ok(Ok(()))
    }

    fn text_line(&mut self) -> Option<TextLine> {
        self.source.byte(0)?;
        let (whole, next) = self.source.line_at(0);
        self.source.mend(whole.clone());
        let text = lines::without_comment(self.source.text(whole.clone()), true);
        let content = self.source.text(text.clone());
        let mut steps = Steps::of_text(content, self.table.notation).map(|(_, step)| step);
        let holds = match (steps.next(), steps.next()) {
            _ if lines::is_fence(content) => Holds::Nothing,
            (None, _) if text.end < whole.end => Holds::Comment,
            (None, _) if content.trim().is_empty() => Holds::Nothing,
            (Some(Err(Misstep::NotAMove)), None) => Holds::OneWord,
            (Some(Ok(_) | Err(Misstep::Refused(_))), None) => Holds::OneMove,
            _ => Holds::Game,
        };
        Some(TextLine { text, next, holds })
    }
}

enum Next {
    End,
    Value(Box<Opening>),
    Line(TextLine),
}

struct TextLine {
    text: Range<usize>,
    next: usize,
    holds: Holds,
}

impl TextLine {
    /// Whether it belongs to a game of one move a line above it.
    fn goes_on_with_game(&self) -> bool {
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
