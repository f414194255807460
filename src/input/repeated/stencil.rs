//! The form of a record: these bytes fixed, and between them its cells and other values.
//!
//! ```text
//! {"id":17,"board":[[1,-1,0],[0,1,-1],[0,0,1]],"ply":5}
//!       ↑            ↑ ↑  ↑   ↑ ↑ ↑    ↑ ↑ ↑         ↑
//!       value        cells                           value
//! ```

use std::ops::Range;

use super::segments::{self, LIST_LEVELS, Segment, ShortText, Slot};
use crate::{Board, Rules, State};

use crate::input::detect::{Context, Detector};
use crate::input::records::Tags;

pub(super) struct Stencil {
    /// The record means what it does only in this context, and leaves it as it was.
    pub context: Context,
    pub segments: Vec<Segment>,
    /// How empty, X and O are spelled. None begins with another.
    pub marks: [ShortText; 3],
    /// How many lines a record takes, and how many of them come before its first.
    pub lines: u64,
    pub lines_before: u64,
    /// The record that was read last.
    pub line: u64,
    pub tags: Tags,
    pub board: Board,
}

impl Stencil {
    pub fn applies(&self, detector: &mut Detector) -> bool {
        detector.context() == Some(self.context) && !detector.stream().source.has_colours()
    }

    /// Reads the next record, if it matches and has been read in.
    pub fn read(&mut self, detector: &mut Detector) -> bool {
        if !self.applies(detector) {
            return false;
        }
        let source = &mut detector.stream().source;
        let Some(length) = self.fill(source.window()) else { return false };
        self.line = source.line + self.lines_before;
        source.consume_lines(length, self.lines);
        true
    }

    /// As [`Bitboard::judge_all`](super::bitboard::Bitboard::judge_all), for a form that has none.
    pub fn judge_all(
        &mut self,
        text: &str,
        rules: &Rules,
        states: &mut Vec<State>,
    ) -> Range<usize> {
        let mut last = 0..0;
        while let Some(length) = self.fill(&text[last.end..])
            && let Ok(verdict) = rules.judge(&self.board)
        {
            states.push(verdict.state);
            last = last.end..last.end + length;
        }
        last
    }

    /// Takes the board and the id from the record at the start of the text, and returns its length.
    pub fn fill(&mut self, window: &str) -> Option<usize> {
        let text = window.as_bytes();
        let cells = self.board.cells_mut();
        let mut at = 0;
        for segment in &self.segments {
            at = segment.pass_fixed(text, at)?;
            match segment.then {
                Slot::Nothing => {}
                Slot::Cell(index) => {
                    let (cell, length) = segments::mark(text.get(at..)?, &self.marks)?;
                    cells[index] = cell;
                    at += length;
                }
                Slot::Value { is_id } => {
                    // A list that is an id would have to lose its spaces.
                    let levels = if is_id { 0 } else { LIST_LEVELS };
                    let value =
                        window.get(at..at + segments::value_length(text.get(at..)?, levels)?)?;
                    if is_id {
                        value.clone_into(self.tags.id.get_or_insert_default());
                    }
                    at += value.len();
                }
            }
        }
        (at <= text.len()).then_some(at)
    }
}
