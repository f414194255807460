//! A window on the input that grows as far as a reader looks, and no further.
//!
//! Offsets count from the first byte not yet consumed. A failed read, and a look past the limit
//! on one record, both appear as the end of the input, so that parsers need not carry errors;
//! the reader asks afterwards which it was.

use std::io::{self, Read};
use std::ops::Range;

use wide::u8x16;

use super::MAX_TEXT;
use super::decode::{Decoder, FULL_READ};
use super::escapes::{Colour, Escapes};
use crate::bits::LANES;
use crate::{Error, ErrorKind};

pub(super) struct Source<'r> {
    decoder: Decoder<'r>,
    escapes: Escapes,
    /// The window is this text from `start` on.
    text: String,
    start: usize,
    /// How many consumed bytes are no longer in the text.
    dropped: usize,
    /// The line on which the window begins.
    line: u64,
    has_ended: bool,
    has_overflowed: bool,
    failure: Option<io::Error>,
}

impl<'r> Source<'r> {
    pub fn new(input: impl Read + 'r) -> Self {
        Self {
            decoder: Decoder::new(input),
            escapes: Escapes::default(),
            text: String::new(),
            start: 0,
            dropped: 0,
            line: 1,
            has_ended: false,
            has_overflowed: false,
            failure: None,
        }
    }

    /// A copy of a range as an input of its own, with the same line numbers and colours.
    pub fn part(&self, range: Range<usize>) -> Source<'static> {
        let mut part = Source::new(io::empty());
        part.escapes.changes = self.escapes.changes_from(self.start + range.start, range.len());
        part.line = self.line_number(range.start);
        part.text = self.text(range).to_owned();
        part.has_ended = true;
        part
    }

    /// What has been read and not consumed.
    pub fn window(&self) -> &str {
        &self.text[self.start..]
    }

    pub fn bytes(&self) -> &[u8] {
        &self.text.as_bytes()[self.start..]
    }

    pub fn text(&self, range: Range<usize>) -> &str {
        &self.text[self.start + range.start..self.start + range.end]
    }

    /// The byte at an offset. This waits for it if it has not been read yet.
    pub fn byte(&mut self, at: usize) -> Option<u8> {
        loop {
            if let Some(&byte) = self.text.as_bytes().get(self.start + at) {
                return Some(byte);
            }
            if !self.read_more() {
                return None;
            }
        }
    }

    /// The line that begins at `from`, without its line end, and where the next one begins.
    pub fn line_at(&mut self, from: usize) -> (Range<usize>, usize) {
        let mut searched = from;
        loop {
            if let Some(found) = memchr::memchr(b'\n', &self.bytes()[searched..]) {
                return (from..searched + found, searched + found + 1);
            }
            searched = self.bytes().len();
            if !self.read_more() {
                return (from..searched, searched);
            }
        }
    }

    /// The number of the line that holds the offset `at`, from 1.
    pub fn line_number(&self, at: usize) -> u64 {
        self.line + if at == 0 { 0 } else { newlines(&self.bytes()[..at]) }
    }

    /// Whether the text that has been read in had colour codes.
    pub fn has_colours(&self) -> bool {
        !self.escapes.changes.is_empty()
    }

    pub fn colour_at(&self, at: usize) -> Colour {
        self.escapes.colour_at(self.start + at)
    }

    pub fn consumed(&self) -> usize {
        self.dropped.wrapping_add(self.start)
    }

    pub fn consume(&mut self, bytes: usize) {
        self.consume_lines(bytes, newlines(&self.bytes()[..bytes]));
    }

    /// The same, for a caller that has counted the line ends.
    pub fn consume_lines(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.line += lines;
    }

    /// Consumes the rest of the line, however long.
    pub fn skip_line(&mut self) {
        loop {
            if let Some(end) = memchr::memchr(b'\n', self.bytes()) {
                return self.consume_lines(end + 1, 1);
            }
            self.start = self.text.len();
            if !self.read_more() {
                return;
            }
        }
    }

    /// Whether anyone has looked past the last byte.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// The error, once, if anyone has looked past the limit on one record.
    pub fn take_overflow(&mut self) -> Option<Error> {
        std::mem::take(&mut self.has_overflowed).then(|| too_much_text().on_line(self.line))
    }

    pub fn take_failure(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Waits for more text; false if there is none to be had.
    pub fn read_more(&mut self) -> bool {
        let held = self.bytes().len();
        if self.start > 0 {
            self.escapes.changes = self.escapes.changes_from(self.start, held);
            self.text.drain(..self.start);
            self.dropped = self.dropped.wrapping_add(self.start);
            self.start = 0;
        }
        // Each change of colour took four bytes or more, which are no longer in the text.
        if held + 4 * self.escapes.changes.len() > MAX_TEXT {
            self.has_overflowed = true;
            return false;
        }
        if held > MAX_TEXT / 4 {
            // Doubling would overshoot the limit. A byte may become three when it is decoded.
            self.text.reserve_exact(MAX_TEXT + 4 * FULL_READ - held);
        }
        while self.text.len() == held && !self.has_ended {
            match self.decoder.read(&mut self.text, MAX_TEXT + 8 - held) {
                Ok(has_more) => self.has_ended = !has_more,
                Err(error) => {
                    self.failure = Some(error);
                    self.has_ended = true;
                }
            }
            self.escapes.strip(&mut self.text, held);
        }
        self.text.len() > held
    }
}

pub(super) fn too_much_text() -> Error {
    ErrorKind::Limit
        .because(format!("one record is longer than the limit of {} MiB", MAX_TEXT >> 20))
}

pub(super) fn newlines(bytes: &[u8]) -> u64 {
    // Unlike a search, this costs nothing to set up, and most texts here are one short line.
    let Some(last) = bytes.last_chunk() else {
        return bytes.iter().filter(|&&byte| byte == b'\n').count() as u64;
    };
    let ends = |chunk: &[u8; LANES]| u8x16::from(*chunk).simd_eq(u8x16::splat(b'\n')).to_bitmask();
    let count = |ends: u32| if ends == 0 { 0 } else { u64::from(ends.count_ones()) };
    let (chunks, rest) = bytes.as_chunks();
    chunks.iter().map(|chunk| count(ends(chunk))).sum::<u64>()
        + count(ends(last) >> (LANES - rest.len()))
}
