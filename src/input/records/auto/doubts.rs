//! What the reader keeps in mind in order to warn of a reading that may not be the one meant.

use std::rc::Rc;

use super::one_hot::OneHotWatch;
use super::skipped::Skipped;
use crate::Size;
use crate::input::Options;
use crate::input::warning::{WarningKind, Warnings};

#[derive(Default)]
pub(super) struct Doubts {
    pub warnings: Warnings,
    pub one_hot: OneHotWatch,
    skipped: Skipped,
    has_grid: bool,
    /// The first line of one repeated mark that was read as an empty board.
    divider: Option<u64>,
}

impl Doubts {
    pub fn new(warnings: Warnings) -> Self {
        Self { warnings, ..Self::default() }
    }

    pub fn has_skipped_text(&self) -> bool {
        !self.skipped.is_empty()
    }

    pub fn skip(&mut self, line: u64, text: &str, options: &Rc<Options>) {
        self.skipped.add(line, text, options, &self.warnings);
    }

    /// A record has been read, perhaps a board of this size, or the input has ended.
    pub fn settle(&mut self, size: Option<Size>, options: &Rc<Options>) {
        self.skipped.search(size, options, &self.warnings);
    }

    pub fn note_grid(&mut self) {
        self.has_grid = true;
        self.warn_of_divider();
    }

    pub fn note_divider(&mut self, line: u64) {
        self.divider.get_or_insert(line);
        self.warn_of_divider();
    }

    fn warn_of_divider(&self) {
        if let Some(line) = self.divider.filter(|_| self.has_grid) {
            self.warnings.add(WarningKind::Divider, line);
        }
    }
}
