//! Where each list of moves begins and ends, in an input that is no table.

use std::io;
use std::ops::Range;

use super::fast;
use super::notation::{MoveSyntaxError, Notation};
use super::playback::{Keyed, Playback, Played, Watcher};
use super::steps::TextSteps;
use crate::input::MAX_TEXT;
use crate::input::records::framed::{Framed, Trailing};
use crate::input::records::stream::Stream;
use crate::input::records::{Tags, prefix};
use crate::input::source::{Source, too_much_text};
use crate::input::text::classify;
use crate::{Error, Target};

pub(super) struct GameStream<'r> {
    pub source: Source<'r>,
    stream: Stream,
    situation: Situation,
    /// Room for the moves that the fast path reads.
    targets: Vec<Target>,
}

#[derive(Clone, Copy, PartialEq)]
enum Situation {
    BetweenGames,
    /// The lines of one move each that are left of a bad game are being skipped.
    InBadGame,
}

impl<'r> GameStream<'r> {
    pub fn new(source: Source<'r>) -> Self {
        Self {
            source,
            stream: Stream::new(true, 2),
            situation: Situation::BetweenGames,
            targets: Vec::new(),
        }
    }

    /// Plays the next game if it is written plainly and all its moves are good.
    pub fn play_plain_game(&mut self, playback: &mut Playback) -> bool {
        if self.situation != Situation::BetweenGames || !self.stream.is_at_line_start() {
            return false;
        }
        let Some(plain) = fast::read(self.source.bytes(), playback.notation, &mut self.targets)
        else {
            return false;
        };
        playback.game.restart();
        if !self.targets.iter().all(|&target| playback.game.play(target).is_ok()) {
            return false;
        }
        playback.line = self.source.line_number(0);
        playback.tags.values().usual[Tags::ID + 1..].fill(None);
        match plain.id {
            Some(id) => playback.tags.set(Tags::ID, self.source.text(id)),
            None => playback.tags.values().usual[Tags::ID] = None,
        }
        self.source.consume_lines(plain.length, 1);
        true
    }

    /// Plays the next game, good or bad; `None` after the last.
    pub fn next_game(
        &mut self,
        playback: &mut Playback,
        watch: &mut Watcher,
    ) -> io::Result<Option<Result<(), Error>>> {
        loop {
            let piece = self.next_piece(playback.notation);
            playback.line = self.source.line_number(0);
            if let Some(error) = self.source.take_overflow() {
                self.stream.abandon();
                return Ok(Some(Err(error)));
            }
            let line = match piece {
                Piece::End => return Ok(None),
                Piece::Value(framed) => {
                    self.situation = Situation::BetweenGames;
                    return self.play_value(&framed, playback, watch).map(Some);
                }
                Piece::Line(line) => line,
            };
            if !line.joins_game() {
                self.situation = Situation::BetweenGames;
            }
            if line.is_empty()
                || self.situation == Situation::InBadGame
                || self.is_header(&line, playback.notation)
            {
                self.source.consume(line.next);
            } else if line.holds == Holds::OneMove {
                return self.play_lines(line, playback, watch).map(Some);
            } else {
                return self.play_line(&line, playback, watch).map(Some);
            }
        }
    }

    /// Whether a line is words alone, such as `row,col`, above lines of one move each.
    fn is_header(&mut self, line: &TextLine, notation: Notation) -> bool {
        let text = self.source.text(line.text.clone());
        let is_word = |word: &str| word.starts_with(char::is_alphabetic) || word.is_empty();
        let has_no_move = TextSteps::new(text, notation).all(|(_, step)| step.is_err());
        has_no_move
            && text.split([',', ';', '\t', ' ', '"']).all(is_word)
            && self
                .text_line(line.next, notation)
                .is_some_and(|below| below.holds == Holds::OneMove)
    }

    /// Whether anything follows the game that was played.
    pub fn has_more(&mut self, notation: Notation) -> bool {
        !matches!(self.next_piece(notation), Piece::End)
    }

    fn next_piece(&mut self, notation: Notation) -> Piece {
        self.stream.recover(&mut self.source);
        match self.stream.resume(&mut self.source).or_else(|| self.value_at_line_start()) {
            Some(framed) => Piece::Value(framed),
            None => self.text_line(0, notation).map_or(Piece::End, Piece::Line),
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

    fn play_value(
        &mut self,
        framed: &Framed,
        playback: &mut Playback,
        watch: &mut Watcher,
    ) -> Played<Error> {
        let extent = framed.extent(&mut self.source);
        let line = self.source.line_number(extent.start);
        let text = self.source.text(extent);
        let value = self.stream.value(framed, &self.source);
        playback.line = line;
        let outcome = playback.play_record(value, framed.validate(text), watch)?;
        let outcome = outcome.map_err(|fault| fault.located(text, line));
        self.stream.pass(&mut self.source, framed);
        Ok(outcome)
    }

    fn play_line(
        &mut self,
        line: &TextLine,
        playback: &mut Playback,
        watch: &mut Watcher,
    ) -> Played<Error> {
        let text = self.source.text(line.text.clone());
        let outcome = match playback.validate_unkeyed() {
            Ok(()) => playback.play_text(text, Keyed::No, watch)?,
            Err(error) => Err(error.into()),
        };
        let outcome = outcome.map_err(|fault| fault.located(text, self.source.line_number(0)));
        self.source.consume(line.next);
        Ok(outcome)
    }

    /// Plays lines of one move each as one game.
    fn play_lines(
        &mut self,
        first: TextLine,
        playback: &mut Playback,
        watch: &mut Watcher,
    ) -> Played<Error> {
        let mut next = Some(first);
        let mut length = 0;
        while let Some(line) = next.filter(TextLine::joins_game) {
            length += line.next;
            let outcome = if length > MAX_TEXT {
                Err(too_much_text().on_line(playback.line))
            } else {
                self.play_line(&line, playback, watch)?
            };
            if outcome.is_err() {
                self.situation = Situation::InBadGame;
                return Ok(outcome);
            }
            if matches!(self.source.byte(0), Some(b'[' | b'{')) {
                break;
            }
            next = self.text_line(0, playback.notation);
        }
        Ok(Ok(()))
    }

    fn text_line(&mut self, at: usize, notation: Notation) -> Option<TextLine> {
        self.source.byte(at)?;
        let (whole, next) = self.source.line_at(at);
        let text = classify::without_comment(self.source.text(whole.clone()), true);
        let text = at + text.start..at + text.end;
        let content = self.source.text(text.clone());
        let mut steps = TextSteps::new(content, notation).map(|(_, step)| step);
        let holds = match (steps.next(), steps.next()) {
            _ if classify::is_fence(content) => Holds::Nothing,
            (None, _) if text.end < whole.end => Holds::Comment,
            (None, _) => Holds::Nothing,
            (Some(Err(MoveSyntaxError::NotAMove)), None) => Holds::OneWord,
            (
                Some(Ok(_) | Err(MoveSyntaxError::OutOfRange | MoveSyntaxError::SkippedColumn)),
                None,
            ) => Holds::OneMove,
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
