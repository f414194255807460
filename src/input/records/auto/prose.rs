//! Lines of prose, held until it is known whether they are decoration or bad boards.

use crate::input::fault::quote;
use crate::input::records::Entry;
use crate::{Error, ErrorKind};

/// How many lines of one run are remembered, and how many characters of each.
const LINES_KEPT: usize = 1 << 16;
const CHARACTERS_KEPT: usize = 40;

#[derive(Default)]
pub(super) struct Prose {
    /// The run of prose just above: the number of each line, and its start with a line end.
    numbers: Vec<u64>,
    starts: String,
    /// The whole of the last line, which may be a header.
    last: String,
    /// The first prose of all, quoted, to show if no board turns up.
    first: Option<(u64, String)>,
}

impl Prose {
    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty()
    }

    pub fn heading(&self) -> Option<&str> {
        (!self.is_empty()).then_some(&self.last)
    }

    pub fn last_line(&self) -> u64 {
        self.numbers.last().copied().unwrap_or(1)
    }

    pub fn hold(&mut self, number: u64, text: &str) {
        text.clone_into(&mut self.last);
        if self.numbers.len() < LINES_KEPT {
            self.numbers.push(number);
            let text = text.trim();
            let end = text.char_indices().nth(CHARACTERS_KEPT).map_or(text.len(), |(at, _)| at);
            self.starts.push_str(&text[..end]);
            self.starts.push('\n');
        }
    }

    /// Takes note of prose that is surely decoration.
    pub fn note(&mut self, number: u64, text: &str) {
        self.first.get_or_insert_with(|| (number, quote(text)));
    }

    pub fn forget(&mut self) {
        self.numbers.clear();
        self.starts.clear();
    }

    /// Each held line as a bad board.
    pub fn errors(&self) -> impl Iterator<Item = Entry> {
        let lines = self.numbers.iter().zip(self.starts.lines());
        lines.map(|(&number, text)| Entry::new(number, Err(not_a_board(text))))
    }

    /// The error for an input that had nothing else.
    pub fn no_board(&self) -> Error {
        let Some((line, quoted)) = &self.first else {
            return Error::no_board();
        };
        let hint = if quoted.contains("\\0") {
            "UTF-16 needs a byte-order mark; or save the file as UTF-8"
        } else {
            "if it is a board with other marks, name them with --marks EMPTY,X,O"
        };
        let message = format!("no board in the input, only text such as {quoted}");
        ErrorKind::Syntax.because(message).on_line(*line).with_hint(hint)
    }
}

pub(super) fn not_a_board(text: &str) -> Error {
    ErrorKind::Syntax.because(format!("expected a board, found {}", quote(text))).with_hint(
        "among one-line boards, a title has to end in a colon and a comment has to begin with `# `",
    )
}
