//! The values and lines that lie ahead. Each is read when someone first looks at it.

use std::collections::VecDeque;
use std::rc::Rc;

use super::line::TextLine;
use super::role::Role;
use crate::input::records::{Parsed, Piece, Stream};
use crate::input::source::Source;
use crate::input::text::classify::Kind;
use crate::input::{MAX_TEXT, Options};

/// No board has as many lines, with all its comments.
const MOST_LINES: usize = 1 << 20;

pub(super) struct Pieces<'r> {
    pub stream: Stream<'r>,
    pub options: Rc<Options>,
    queue: VecDeque<Piece<TextLine>>,
    /// The length of the texts in the queue.
    bytes: usize,
}

type NextLine = Result<TextLine, Obstacle>;

/// What stands where a line was looked for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Obstacle {
    End,
    Value,
    Limit,
}

impl<'r> Pieces<'r> {
    pub fn new(source: Source<'r>, options: Rc<Options>) -> Self {
        let levels = if options.planes.is_some() { 3 } else { 2 };
        let stream = Stream::new(source, options.has_hash_comments(), levels);
        Self { stream, options, queue: VecDeque::new(), bytes: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Reads as far as the piece with this index.
    fn look_ahead(&mut self, index: usize) -> Result<(), Obstacle> {
        while self.queue.len() <= index {
            if self.bytes > MAX_TEXT || self.queue.len() > MOST_LINES {
                return Err(Obstacle::Limit);
            }
            self.read().ok_or(Obstacle::End)?;
        }
        Ok(())
    }

    /// Reads at most `most` lines from this index on, and stops at a blank one.
    pub fn look_ahead_to_blank_line(&mut self, from: usize, most: usize) {
        for index in from..from + most {
            if !self.line(index).is_ok_and(|line| line.kind != Kind::Blank) {
                return;
            }
        }
    }

    /// The text of the value or the line that is so many pieces ahead.
    pub fn text(&mut self, index: usize) -> Option<&str> {
        self.look_ahead(index).ok()?;
        Some(text_of(&self.queue[index]))
    }

    /// The line that is so many pieces ahead, judged by itself.
    #[inline]
    pub fn line(&mut self, index: usize) -> NextLine {
        self.look_ahead(index)?;
        match &self.queue[index] {
            Piece::Line(line) => Ok(line.clone()),
            Piece::Value(_) => Err(Obstacle::Value),
            Piece::TooLong(_) => Err(Obstacle::Limit),
        }
    }

    /// The same, but prose is a row after all if it has as many one-character cells as the line
    /// `above` it, or as the line below.
    pub fn line_among_others(&mut self, index: usize, above: Option<usize>) -> NextLine {
        let line = self.line(index)?;
        let is_row = matches!(line.kind, Kind::Prose | Kind::Blank)
            && line.pattern.is_some()
            && (above == line.pattern
                || self.line(index + 1).is_ok_and(|below| below.pattern == line.pattern));
        Ok(if is_row { TextLine { kind: Kind::Row, ..line } } else { line })
    }

    /// The text of each piece that has been looked at.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.queue.iter().map(text_of)
    }

    pub fn pop(&mut self) -> Option<Piece<TextLine>> {
        let piece = self.queue.pop_front()?;
        self.bytes -= text_of(&piece).len();
        Some(piece)
    }

    pub fn consume(&mut self, count: usize) {
        for piece in self.queue.drain(..count.min(self.queue.len())) {
            self.bytes -= text_of(&piece).len();
        }
    }

    fn read(&mut self) -> Option<()> {
        let mut role = Role::Record;
        let piece = self.stream.next(|parsed, source| {
            role = Role::of(parsed, source, &self.options);
            role != Role::Text
        })?;
        let piece = match piece {
            Piece::Value(Parsed { passage, .. }) if role == Role::Row => {
                Piece::Line(TextLine { passage, kind: Kind::Row, pattern: None })
            }
            Piece::Value(parsed) => Piece::Value(parsed),
            Piece::Line(whole) => Piece::Line(TextLine::new(whole, &self.options)),
            Piece::TooLong(error) => Piece::TooLong(error),
        };
        self.bytes += text_of(&piece).len();
        self.queue.push_back(piece);
        Some(())
    }
}

fn text_of(piece: &Piece<TextLine>) -> &str {
    match piece {
        Piece::Line(line) => line.text(),
        Piece::Value(parsed) => parsed.text(),
        Piece::TooLong(_) => "",
    }
}
