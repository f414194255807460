//! Errors that point into the input, and safe ways to quote it.

use unicode_width::UnicodeWidthStr;

use super::source::{SUBSTITUTE, newlines};
use crate::Error;

/// How many characters of input are shown to each side of a fault.
const CONTEXT: usize = 36;

/// An error, and the piece of text that it is about.
#[derive(Debug)]
pub(super) struct Fault<'a> {
    pub error: Error,
    at: Option<&'a str>,
}

impl From<Error> for Fault<'_> {
    fn from(error: Error) -> Self {
        Self { error, at: None }
    }
}

impl<'a> Fault<'a> {
    pub fn at(piece: &'a str, error: Error) -> Self {
        Self { error, at: Some(piece) }
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.at.is_some_and(|piece| offset_in(text, piece).is_some())
    }

    /// Gives the error its line and excerpt. `text` holds the piece, and begins on line `first`.
    pub fn located(self, text: &str, first: u64) -> Error {
        let piece = self.at.map(|piece| if piece.trim().is_empty() { piece } else { piece.trim() });
        let offset = piece.and_then(|piece| offset_in(text, piece));
        let (Some(piece), Some((before, after))) =
            (piece, offset.and_then(|at| text.split_at_checked(at)))
        else {
            return self.error.on_line(first);
        };
        let line = first + newlines(before.as_bytes());
        let before = before.rsplit('\n').next().unwrap_or_default();
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("…{}", escaped(&before[cut..])),
            None => escaped(before),
        };
        let [after, piece] =
            [after, piece].map(|text| shortened(text.lines().next().unwrap_or_default()));
        let (indent, mark) = (" ".repeat(before.width()), "^".repeat(piece.width().max(1)));
        self.error.on_line(line).with_excerpt(format!("{before}{after}\n{indent}{mark}"))
    }
}

/// A piece is a slice of its text, so its address tells where it lies.
fn offset_in(text: &str, piece: &str) -> Option<usize> {
    piece.as_ptr().addr().checked_sub(text.as_ptr().addr()).filter(|&offset| offset <= text.len())
}

/// A piece of input for a message: in quotes, cut short, and harmless on a terminal.
pub(super) fn quote(text: &str) -> String {
    format!("`{}`", shortened(text.trim()))
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(CONTEXT) {
        Some((cut, _)) => escaped(&text[..cut]) + "…",
        None => escaped(text),
    }
}

fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for character in text.chars() {
        match character {
            '\'' | '"' | '\\' | '\u{FE0F}' => safe.push(character),
            _ if character == char::from(SUBSTITUTE) => safe.push(char::REPLACEMENT_CHARACTER),
            _ => safe.extend(character.escape_debug()),
        }
    }
    safe
}
