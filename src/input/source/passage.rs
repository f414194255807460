//! A piece of the input that has left the window, and still knows its line and its colours.

use std::ops::Range;
use std::rc::Rc;

use super::escapes::Colours;

#[derive(Clone, Debug)]
pub(crate) struct Passage {
    pub text: Rc<str>,
    /// The line on which it begins, from 1.
    pub line: u64,
    pub colours: Colours,
}

impl Passage {
    /// A text by itself, with no colour.
    pub fn of(text: &str) -> Self {
        Self { text: text.into(), line: 1, colours: Colours::default() }
    }

    /// A part that begins on the first line.
    pub fn part(&self, range: Range<usize>) -> Self {
        if range.len() == self.text.len() {
            return self.clone();
        }
        let colours = self.colours.within(range.clone());
        Self { text: self.text[range].into(), line: self.line, colours }
    }
}

/// Where a slice of a text lies in it.
pub(crate) fn range_of(piece: &str, text: &str) -> Range<usize> {
    let start = piece.as_ptr().addr() - text.as_ptr().addr();
    start..start + piece.len()
}

pub(crate) fn newlines(text: &str) -> u64 {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64
}
