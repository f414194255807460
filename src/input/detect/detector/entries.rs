//! Makes the entry for some lines. A bad board keeps the lines around it, for the sake of hints.

use std::slice::from_ref;

use super::Detector;
use crate::input::detect::line::TextLine;
use crate::input::detect::situation::Situation;
use crate::input::records::{Entry, Item, Refused};
use crate::input::source::Passage;
use crate::{Board, Error, ErrorKind};

/// How many lines on each side of a bad board are kept with it, at most.
pub(super) const CONTEXT_LINES: usize = 48;

impl Detector<'_> {
    pub(super) fn refuse_prose(&mut self) {
        for line in self.outbox.take_prose() {
            self.refuse(&line);
        }
    }

    /// Refuses a line that stands where a one-line board should.
    pub(super) fn refuse(&mut self, line: &TextLine) {
        self.hand_out_line(line, Err(line.error(&self.options)));
    }

    pub(super) fn hand_out_line(&mut self, line: &TextLine, board: Result<Board, Error>) {
        self.outbox.hand_out(Item::Entry(self.entry(from_ref(&line.passage), board)));
    }

    pub(super) fn entry(&self, lines: &[Passage], mut board: Result<Board, Error>) -> Entry {
        if self.options.planes.is_some() && board.is_ok() {
            board = Err(ErrorKind::Shape.because("expected one-hot planes, found marks"));
        }
        Entry::shown(lines, board, &self.options.marks).or_refused(|| self.with_neighbours(lines))
    }

    /// The lines of a bad board, and those around it that have been read.
    fn with_neighbours(&self, lines: &[Passage]) -> Refused {
        let own: Vec<_> = lines.iter().map(|line| &*line.text).collect();
        let above = self.outbox.prose().rev().take(CONTEXT_LINES).rev();
        let mut all: Vec<_> = above.map(TextLine::text).collect();
        let last_line = (all.len() + own.len()) as u64;
        // Prose has left the pieces by the time that it is refused.
        if self.pieces.texts().next() != Some(own[0]) {
            all.extend(&own);
        }
        all.extend(self.pieces.texts().take(own.len() + CONTEXT_LINES));
        let is_alone = self.situation == Situation::AtStart
            && self.pieces.stream.source.has_ended
            && all.len() <= own.len() + 1;
        Refused { last_line, is_alone, ..Refused::new(own.join("\n"), all.join("\n")) }
    }
}
