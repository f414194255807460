//! A window on the input that grows as far as a reader looks, and no further.
//!
//! Offsets count from the first byte not yet consumed. A failed read, and a look past the limit
//! on one record, both appear as the end of the input, so that parsers need not carry errors;
//! the reader asks afterwards which it was.

use std::cell::Cell;
use std::io::{self, Read};
use std::ops::Range;
use std::rc::Rc;

use super::decode::{Decoder, FULL_READ};
use super::escapes::Escapes;
use super::passage::{Passage, newlines};
use crate::input::MAX_TEXT;
use crate::{Error, ErrorKind};

/// Where a source leaves the error of a failed read, for whoever opened it.
pub(crate) type Failure = Rc<Cell<Option<io::Error>>>;

pub(crate) struct Source<'r> {
    decoder: Decoder<'r>,
    escapes: Escapes,
    /// The window is this text from `start` on.
    text: String,
    start: usize,
    /// The line on which the window begins.
    pub line: u64,
    /// How many bytes of escape codes have been read since text was last consumed.
    hidden: usize,
    /// Whether anyone has looked past the last byte.
    pub has_ended: bool,
    has_overflowed: bool,
    /// The rest of a line that broke the limit waits its turn, as it may never end.
    is_in_long_line: bool,
    pub failure: Failure,
}

impl<'r> Source<'r> {
    pub fn new(input: impl Read + 'r) -> Self {
        Self {
            decoder: Decoder::new(input),
            escapes: Escapes::default(),
            text: String::new(),
            start: 0,
            line: 1,
            hidden: 0,
            has_ended: false,
            has_overflowed: false,
            is_in_long_line: false,
            failure: Failure::default(),
        }
    }

    /// A passage as an input of its own.
    pub fn of(Passage { text, line, colours }: Passage) -> Self {
        let mut source = Self { text: text.to_string(), line, ..Self::new(io::empty()) };
        source.escapes.colours = colours;
        source
    }

    /// What has been read and not consumed.
    pub fn window(&self) -> &str {
        &self.text[self.start..]
    }

    pub fn passage(&self, range: Range<usize>) -> Passage {
        let lines_before =
            if range.start == 0 { 0 } else { newlines(&self.window()[..range.start]) };
        let line = self.line + lines_before;
        let colours = self.escapes.colours.within(self.start + range.start..self.start + range.end);
        Passage { text: self.window()[range].into(), line, colours }
    }

    /// The byte at an offset. This waits for it if it has not been read yet.
    pub fn byte(&mut self, at: usize) -> Option<u8> {
        while self.start + at >= self.text.len() {
            if !self.read_more() {
                return None;
            }
        }
        Some(self.text.as_bytes()[self.start + at])
    }

    /// Whether this text stands at an offset. It reads no further than the first byte that differs.
    pub fn has_at(&mut self, at: usize, text: &str) -> bool {
        (at..).zip(text.bytes()).all(|(at, byte)| self.byte(at) == Some(byte))
    }

    /// The end of the line that holds the offset `at`.
    pub fn line_end(&mut self, mut at: usize) -> usize {
        loop {
            if let Some(found) = memchr::memchr(b'\n', &self.window().as_bytes()[at..]) {
                return at + found;
            }
            at = self.window().len();
            if !self.read_more() {
                return at;
            }
        }
    }

    /// The first line, which is not consumed unless it is too long.
    pub fn first_line(&mut self) -> Option<Result<Passage, Error>> {
        if std::mem::take(&mut self.is_in_long_line) {
            self.skip_line();
        }
        let end = self.line_end(0);
        if let Some(error) = self.take_overflow() {
            self.is_in_long_line = true;
            return Some(Err(error));
        }
        (!self.window().is_empty()).then(|| Ok(self.passage(0..end)))
    }

    /// Whether the text that has been read in had colour codes.
    pub fn has_colours(&self) -> bool {
        !self.escapes.colours.is_empty()
    }

    pub fn consume(&mut self, bytes: usize) {
        self.consume_lines(bytes, newlines(&self.window()[..bytes]));
    }

    /// The same, for a caller that has counted the line ends.
    pub fn consume_lines(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.line += lines;
        self.hidden = 0;
    }

    /// Consumes the first line, whose end has been found.
    pub fn consume_line(&mut self, end: usize) {
        let line_ends = usize::from(end < self.window().len());
        self.consume_lines(end + line_ends, line_ends as u64);
    }

    /// Consumes the rest of the line, however long.
    pub fn skip_line(&mut self) {
        loop {
            if let Some(end) = memchr::memchr(b'\n', self.window().as_bytes()) {
                return self.consume_lines(end + 1, 1);
            }
            self.consume_lines(self.window().len(), 0);
            if !self.read_more() && self.take_overflow().is_none() {
                return;
            }
        }
    }

    /// The error, once, if anyone has looked past the limit on one record.
    pub fn take_overflow(&mut self) -> Option<Error> {
        std::mem::take(&mut self.has_overflowed).then(|| too_much_text().on_line(self.line))
    }

    /// Waits for more text; false if there is none to be had.
    pub fn read_more(&mut self) -> bool {
        let held = self.window().len();
        if self.start > 0 {
            self.escapes.colours = self.escapes.colours.within(self.start..self.text.len());
            self.text.drain(..std::mem::take(&mut self.start));
        }
        if held > MAX_TEXT / 4 {
            // Doubling would overshoot the limit. A byte may become three when it is decoded.
            self.text.reserve_exact((MAX_TEXT + 4 * FULL_READ).saturating_sub(held));
        }
        while self.text.len() == held && !self.has_ended {
            let Some(room) = MAX_TEXT.checked_sub(held + self.hidden) else {
                self.has_overflowed = true;
                return false;
            };
            match self.decoder.read(&mut self.text, room + 8) {
                Ok(has_more) => self.has_ended = !has_more,
                Err(error) => {
                    self.failure.set(Some(error));
                    self.has_ended = true;
                }
            }
            self.hidden += self.escapes.strip(&mut self.text, held);
        }
        self.text.len() > held
    }
}

pub(crate) fn too_much_text() -> Error {
    let limit = MAX_TEXT >> 20;
    ErrorKind::Limit.because(format!("one record is longer than the limit of {limit} MiB"))
}
