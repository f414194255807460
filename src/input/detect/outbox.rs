//! What has been read and not yet handed out. A line is held here until the lines below it show
//! whether it is decoration or a bad board.

use std::collections::VecDeque;

use super::line::TextLine;
use crate::input::records::{Entry, Item};

/// Of a longer run of prose, the oldest lines are taken for decoration.
const MOST_PROSE_BYTES: usize = 4 << 20;

#[derive(Default)]
pub(super) struct Outbox {
    ready: VecDeque<Item>,
    prose: VecDeque<TextLine>,
    prose_bytes: usize,
    /// A line that counts, held as the error that it is unless a grid comes next.
    header: Option<Entry>,
}

impl Outbox {
    pub fn is_empty(&self) -> bool {
        self.ready.is_empty() && self.prose.is_empty() && self.header.is_none()
    }

    pub fn pop(&mut self) -> Option<Item> {
        self.ready.pop_front()
    }

    /// Makes a record ready, after all that was held above it.
    pub fn hand_out(&mut self, record: Item) {
        self.release();
        self.pass_on(record);
    }

    /// Makes an item ready, and goes on holding the rest.
    pub fn pass_on(&mut self, item: Item) {
        self.ready.push_back(item);
    }

    /// Stops holding: the prose was decoration, and the header headed nothing.
    pub fn release(&mut self) {
        self.skip_prose();
        if let Some(header) = self.header.take() {
            self.pass_on(Item::Entry(header));
        }
    }

    pub fn prose(&self) -> impl DoubleEndedIterator<Item = &TextLine> + ExactSizeIterator {
        self.prose.iter()
    }

    pub fn hold_prose(&mut self, line: TextLine) {
        self.prose_bytes += line.text().len() + size_of::<TextLine>();
        if self.prose_bytes > MOST_PROSE_BYTES {
            self.skip_prose();
        }
        self.prose.push_back(line);
    }

    pub fn skip_prose(&mut self) {
        self.prose_bytes = 0;
        while let Some(line) = self.prose.pop_front() {
            self.pass_on(Item::Skipped(line.passage));
        }
    }

    pub fn take_prose(&mut self) -> VecDeque<TextLine> {
        std::mem::take(&mut self.prose)
    }

    /// Any header that was held before headed nothing.
    pub fn hold_header(&mut self, header: Entry) {
        if let Some(earlier) = self.header.replace(header) {
            self.pass_on(Item::Entry(earlier));
        }
    }

    /// A grid has come, so the header is no error.
    pub fn drop_header(&mut self) {
        self.header = None;
    }
}
