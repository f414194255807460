//! Boards that are on one line each, and the lines that stand among them.

use super::Detector;
use crate::ErrorKind;
use crate::input::detect::line::TextLine;
use crate::input::detect::situation::{Event, Situation};
use crate::input::records::Item;
use crate::input::source::Passage;
use crate::input::text::classify::Kind;

impl Detector<'_> {
    pub(super) fn take_one_line_board(&mut self, line: &TextLine) {
        if !self.is_below_header(line) {
            self.refuse_prose();
        }
        let board = line.board(&self.options);
        if let Ok(board) = &board {
            self.note_empty_mark(self.empty_mark.after(line, board));
        }
        self.hand_out_line(line, board);
        self.note(Event::OneLineBoard { has_tabs: line.has_tabs(&self.options) });
    }

    /// Right after a one-line board, only a divider is not meant as the next one.
    pub(super) fn take_line_among_boards(&mut self, line: TextLine) {
        match line.kind {
            Kind::Counting => self.take_one_line_board(&line),
            Kind::Rule if !line.is_damaged_board(&self.options) && !self.is_remnant(&line) => {
                // It still goes to the search of the prose, as several rules may be an empty grid.
                self.outbox.pass_on(Item::Skipped(line.passage));
            }
            _ => self.refuse(&line),
        }
    }

    /// A line of tabs alone is an empty board next to tab-separated boards or their header. If it
    /// is not, neither are the like lines after it.
    pub(super) fn take_tabs(&mut self, line: TextLine) -> usize {
        let mut count = 1;
        let mut is_board = self.situation == Situation::AfterOneLineBoard { has_tabs: true }
            || self.is_below_header(&line);
        while !is_board && let Ok(below) = self.pieces.line(count) {
            is_board = below.kind == Kind::Board && below.has_tabs(&self.options);
            if !below.is_tabs_alone(&self.options) {
                break;
            }
            count += 1;
        }
        if is_board {
            self.take_one_line_board(&line);
            return 1;
        }
        self.take_gap(line, Event::BlankLine);
        count
    }

    /// `0,1,2,3,4,5,6,7,8` heads a table of boards, and is also a board of numbered free cells.
    pub(super) fn take_header_or_board(&mut self, line: &TextLine) {
        let has_tabs = line.has_tabs(&self.options);
        // A flat list is a board below it as much as a line is.
        let text_below = self.pieces.text(1).unwrap_or_default();
        let below = TextLine::new(Passage::of(text_below), &self.options);
        let is_above_tabs = has_tabs && below.is_tabs_alone(&self.options);
        let is_above_board =
            is_above_tabs || matches!(below.kind, Kind::Board | Kind::EmptyBoard { .. });
        let is_below_numbered = below.text().contains(|c| matches!(c, '3'..='9'));
        if !is_above_board || is_below_numbered {
            return self.take_one_line_board(line);
        }
        let is_header = self.options.labels || line.board(&self.options).is_err();
        if !is_header {
            let why = "a line that counts may be a header, or an empty board with numbered cells";
            let hint = "pass --labels if it is a header";
            self.hand_out_line(line, Err(ErrorKind::Ambiguous.because(why).with_hint(hint)));
        }
        self.outbox.skip_prose();
        if is_above_tabs || !is_header {
            self.note(Event::OneLineBoard { has_tabs });
        }
    }

    fn is_below_header(&self, line: &TextLine) -> bool {
        self.outbox.prose().next_back().is_some_and(|above| above.heads(line, &self.options))
    }

    /// Whether a line of strokes among one-line boards is what is left of one.
    pub(super) fn is_remnant(&self, line: &TextLine) -> bool {
        let is_short = self.options.area().is_some_and(|area| line.text().trim().len() < area);
        line.is_stub() || (is_short && self.empty_mark.fills(line))
    }
}
