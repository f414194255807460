//! Text that was skipped as prose is searched, so that no board in it is lost in silence.

use std::rc::Rc;

use crate::input::Options;
use crate::input::records::find;
use crate::input::warning::{WarningKind, Warnings};
use crate::{Rules, Size};

/// With this much, the search does not wait for the next board.
const MOST_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Skipped {
    /// The lines since the last board, with an empty one for each that was not skipped.
    text: String,
    first_line: u64,
    last_line: u64,
    /// How many of them came in a row, at most and lately.
    longest_run: usize,
    run: usize,
    /// The size of the last board, for when the options have none.
    size: Option<Size>,
}

impl Skipped {
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn add(&mut self, line: u64, text: &str, options: &Rc<Options>, warnings: &Warnings) {
        let gap = (line - self.last_line) as usize;
        if self.text.len() + gap > MOST_BYTES {
            self.search(None, options, warnings);
        }
        if self.is_empty() {
            self.first_line = line;
        } else {
            self.text.extend(std::iter::repeat_n('\n', gap));
        }
        self.run = if gap <= 2 && !self.is_empty() { self.run + 1 } else { 1 };
        self.longest_run = self.longest_run.max(self.run);
        self.last_line = line;
        self.text.push_str(text);
    }

    /// Searches the text and forgets it. `size` is that of the board that has just been read.
    pub fn search(&mut self, size: Option<Size>, options: &Rc<Options>, warnings: &Warnings) {
        self.size = size.or(self.size);
        if !self.is_empty() {
            self.search_text(options, warnings);
        }
    }

    fn search_text(&mut self, options: &Rc<Options>, warnings: &Warnings) {
        let size = options.size.or(self.size).or(Rules::default().size());
        let has_enough_lines =
            size.is_some_and(|size| self.longest_run >= size.rows.min(size.columns));
        let may_hold_board = has_enough_lines || self.text.contains(['/', '[', '(', '{']);
        if may_hold_board && !warnings.has(WarningKind::SkippedBoard) {
            let mut options = Rc::clone(options);
            if options.size != size {
                Rc::make_mut(&mut options).size = size;
            }
            if let Some(entry) =
                find::search(&self.text, &options).find(|entry| entry.board.is_ok())
            {
                warnings.add(WarningKind::SkippedBoard, self.first_line + entry.line - 1);
            }
        }
        self.text.clear();
        self.longest_run = 0;
    }
}
