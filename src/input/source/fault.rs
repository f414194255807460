//! Errors that point into the input, and safe ways to quote it.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::passage::{Passage, newlines};
use crate::printable::{printable, shortened};
use crate::{Error, ErrorKind};

/// How many characters of input are shown to each side of a fault.
const CONTEXT: usize = 36;

/// An error, and the piece of text that it is about.
///
/// A piece is a slice of the input, so its address tells where it lies. One that was copied, as a
/// string is when its escapes are undone, lies nowhere, and its error gets no excerpt.
#[derive(Debug)]
pub(crate) struct Fault {
    pub error: Error,
    addresses: Option<Range<usize>>,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { error, addresses: None }
    }
}

impl Fault {
    pub fn new(piece: &str, kind: ErrorKind, why: impl Into<String>) -> Self {
        Self::at(piece, kind.because(why))
    }

    pub fn at(piece: &str, error: Error) -> Self {
        let piece = if piece.trim().is_empty() { piece } else { piece.trim() };
        let start = piece.as_ptr().addr();
        Self { error, addresses: Some(start..start + piece.len()) }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { error: self.error.with_hint(hint), ..self }
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.range_in(text).is_some()
    }

    fn range_in(&self, text: &str) -> Option<Range<usize>> {
        let addresses = self.addresses.as_ref()?;
        let start = addresses.start.checked_sub(text.as_ptr().addr())?;
        let range = start..start + addresses.len();
        text.get(range.clone()).map(|_| range)
    }

    /// The error, located in whichever of these lines it is about, or else on the first.
    pub fn among(self, lines: &[Passage]) -> Error {
        match lines.iter().find(|line| self.is_in(&line.text)).or(lines.first()) {
            Some(line) => self.located(&line.text, line.line),
            None => self.error,
        }
    }

    /// Gives the error its line and excerpt. `text` holds the piece, and begins on line `first`.
    pub fn located(self, text: &str, first: u64) -> Error {
        let Some(range) = self.range_in(text) else { return self.error.on_line_if_none(first) };
        let (before, after) = text.split_at(range.start);
        let line = first + newlines(before);
        let before = before.rsplit('\n').next().unwrap_or_default();
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("…{}", printable(&before[cut..])),
            None => printable(before),
        };
        let after = shortened(after.lines().next().unwrap_or_default(), CONTEXT);
        let piece = shortened(text[range].lines().next().unwrap_or_default(), CONTEXT);
        let indent = " ".repeat(before.width());
        let mark = "^".repeat(piece.width().max(1));
        self.error.on_line(line).with_excerpt(format!("{before}{after}\n{indent}{mark}"))
    }
}

/// A piece of input for a message: in quotes, cut short, and harmless on a terminal.
pub(crate) fn quote(text: &str) -> String {
    format!("`{}`", shortened(text.trim(), CONTEXT))
}

/// A key from the input as one word of a command line, harmless on a terminal.
pub(crate) fn shell_word(text: &str) -> String {
    const LONGEST: usize = 200;
    shell_words::quote(&shortened(text, LONGEST)).into_owned()
}
