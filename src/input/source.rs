//! A window on the input that grows as far as a reader looks, and no further.
//!
//! Offsets count from the first byte not yet consumed. A failed read, and a look past the limit
//! on one record, both appear as the end of the input, so that parsers need not carry errors;
//! the reader asks afterwards which it was.

use std::io::{self, Read};
use std::ops::Range;

use super::MAX_TEXT;
use super::decode::Decoder;
use super::fast::OVERREAD;
use crate::{Error, ErrorKind};

/// Stands in, byte for byte, for what is not UTF-8.
pub(super) const SUBSTITUTE: u8 = 0x1A;

/// A short input touches little memory; a long one soon reads in pieces that fit the cache.
const FIRST_READ: usize = 4 << 10;
const FULL_READ: usize = 128 << 10;

pub(super) struct Source<'r> {
    input: Decoder<'r>,
    buffer: Vec<u8>,
    window: Range<usize>,
    /// How many consumed bytes are no longer in the buffer.
    dropped: usize,
    line: u64,
    ended: bool,
    overflowed: bool,
    failure: Option<io::Error>,
}

impl<'r> Source<'r> {
    pub fn new(input: impl Read + 'r) -> Self {
        let (input, buffer) = (Decoder::new(input), vec![0; FIRST_READ + OVERREAD]);
        Self {
            input,
            buffer,
            window: 0..0,
            dropped: 0,
            line: 1,
            ended: false,
            overflowed: false,
            failure: None,
        }
    }

    /// What has been read and not consumed.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.window.clone()]
    }

    /// The same, and at least `OVERREAD` bytes after it that mean nothing.
    #[inline]
    pub fn padded(&self) -> &[u8] {
        &self.buffer[self.window.start..]
    }

    pub fn consumed(&self) -> usize {
        self.dropped.wrapping_add(self.window.start)
    }

    #[inline]
    pub fn byte(&mut self, at: usize) -> Option<u8> {
        while self.window.start + at >= self.window.end {
            if !self.read_more() {
                return None;
            }
        }
        Some(self.buffer[self.window.start + at])
    }

    /// The line that begins at `from`, without its line end, and where the next one begins.
    pub fn line_at(&mut self, from: usize) -> (Range<usize>, usize) {
        let mut searched = from;
        loop {
            if let Some(found) = memchr::memchr(b'\n', &self.buffered()[searched..]) {
                return (from..searched + found, searched + found + 1);
            }
            searched = self.window.len();
            if !self.read_more() {
                return (from..searched, searched);
            }
        }
    }

    /// Makes a range valid UTF-8, so that `text` can lend it.
    pub fn mend(&mut self, range: Range<usize>) {
        let mut rest = &mut self.buffer[self.window.clone()][range];
        while let Err(error) = std::str::from_utf8(rest) {
            rest[error.valid_up_to()] = SUBSTITUTE;
            rest = &mut rest[error.valid_up_to()..];
        }
    }

    pub fn text(&self, range: Range<usize>) -> &str {
        std::str::from_utf8(&self.buffered()[range]).unwrap_or_default()
    }

    /// The number of the line that holds the offset `at`, from 1.
    #[inline]
    pub fn line(&self, at: usize) -> u64 {
        self.line + if at == 0 { 0 } else { newlines(&self.buffered()[..at]) }
    }

    pub fn consume(&mut self, bytes: usize) {
        self.consume_lines(bytes, newlines(&self.buffered()[..bytes]));
    }

    #[inline]
    pub fn consume_lines(&mut self, bytes: usize, lines: u64) {
        self.window.start += bytes;
        self.line += lines;
    }

    /// Consumes the rest of the line, however long.
    pub fn skip_line(&mut self) {
        loop {
            if let Some(end) = memchr::memchr(b'\n', self.buffered()) {
                return self.consume_lines(end + 1, 1);
            }
            self.consume_lines(self.window.len(), 0);
            if !self.read_more() {
                return;
            }
        }
    }

    /// Whether anyone has looked past the last byte.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// The error, once, if anyone has looked past the limit on one record.
    pub fn take_overflow(&mut self) -> Option<Error> {
        std::mem::take(&mut self.overflowed).then(|| too_much_text().on_line(self.line))
    }

    pub fn take_failure(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Waits for more input; false if there is none to be had.
    #[cold]
    pub fn read_more(&mut self) -> bool {
        let held = self.window.len();
        self.overflowed |= held > MAX_TEXT;
        if self.ended || held > MAX_TEXT {
            return false;
        }
        let mut capacity = self.buffer.len() - OVERREAD;
        let was_filled = capacity - self.window.end < Decoder::MIN_ROOM;
        if self.window.start > 0 {
            self.buffer.copy_within(self.window.clone(), 0);
            self.dropped = self.dropped.wrapping_add(self.window.start);
        }
        if was_filled && (capacity < FULL_READ || held > capacity / 2) {
            capacity = (2 * capacity).min(MAX_TEXT + Decoder::MIN_ROOM);
            self.buffer.reserve_exact(capacity + OVERREAD - self.buffer.len());
            self.buffer.resize(capacity + OVERREAD, 0);
        }
        let room = capacity.min(held + FULL_READ);
        let count = self.input.read(&mut self.buffer[held..room]).unwrap_or_else(|error| {
            self.failure = Some(error);
            0
        });
        (self.window, self.ended) = (0..held + count, count == 0);
        !self.ended
    }
}

pub(super) fn too_much_text() -> Error {
    ErrorKind::Limit
        .because(format!("one record is longer than the limit of {} MiB", MAX_TEXT >> 20))
}

pub(super) fn newlines(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}
