//! A line of text that has been classified, and is kept by its offsets while more is read.

use std::ops::Range;

use crate::input::Options;
use crate::input::source::Source;
use crate::input::text::classify::{self, Kind};
use crate::input::text::one_line;
use crate::{Board, Error};

#[derive(Clone)]
pub(super) struct Line {
    pub kind: Kind,
    pub pattern: Option<usize>,
    /// Without comment or line end. A row in brackets may span several lines.
    pub text: Range<usize>,
    pub next: usize,
}

impl Line {
    pub fn at(source: &mut Source, at: usize, options: &Options) -> Self {
        let (whole, next) = source.line_at(at);
        let content =
            classify::without_comment(source.text(whole.clone()), options.has_hash_comments());
        let text = at + content.start..at + content.end;
        let (kind, pattern) =
            classify::classify(source.text(text.clone()), text.end < whole.end, options);
        Self { kind, pattern, text, next }
    }

    /// A row that is a list in brackets.
    pub fn of_list(text: Range<usize>, next: usize) -> Self {
        Self { kind: Kind::Row, pattern: None, text, next }
    }

    /// The board that it is, or why it is none.
    pub fn take_board(&self, source: &Source, options: &Options) -> Result<Board, Error> {
        let text = source.text(self.text.clone());
        one_line::board(text, options)
            .map_err(|fault| fault.located(text, source.line_number(self.text.start)))
    }

    /// Keeps the offsets true when so many bytes before them are consumed.
    pub fn move_back(&mut self, bytes: usize) {
        self.text = self.text.start - bytes..self.text.end - bytes;
        self.next -= bytes;
    }
}
