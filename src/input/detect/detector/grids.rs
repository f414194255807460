//! Runs of lines: a grid, some bad one-line boards, or decoration.

use std::rc::Rc;
use std::slice::from_ref;

use super::Detector;
use super::entries::CONTEXT_LINES;
use crate::input::detect::damage;
use crate::input::detect::divider::EmptyMark;
use crate::input::detect::line::TextLine;
use crate::input::detect::run::{Run, Stop};
use crate::input::detect::situation::{Event, Situation};
use crate::input::records::{Entry, Item};
use crate::input::source::quote;
use crate::input::text::classify::Kind;
use crate::{Board, Error, ErrorKind};

impl Detector<'_> {
    /// Reads the grid that begins with the first line, and returns how many pieces it takes.
    pub(super) fn take_grid(&mut self) -> usize {
        let options = &Rc::clone(&self.options);
        let mut run = Run { heading: self.outbox.prose().next_back().cloned(), ..Run::default() };
        let stop = run.gather(&mut self.pieces);
        if stop == Stop::Limit {
            self.refuse_oversized_grid();
            return run.end;
        }
        let mut board = run.read(options);
        if !matches!(board, Some(Ok(_)))
            && self.situation == Situation::AtStart
            && let Some(whole) = run.spread_out(&mut self.pieces)
        {
            board = whole.read(options);
            run = whole;
        }
        match board {
            Some(Err(_)) if run.may_be_one_line_boards(stop, options) => {
                self.refuse_prose();
                self.take_bad_boards(&run);
            }
            Some(board) => self.hand_out_grid(&run, board, stop),
            None if stop == Stop::OneLineBoard => self.take_bad_boards(&run),
            None => self.take_decoration(&run, stop),
        }
        run.end
    }

    fn refuse_oversized_grid(&mut self) {
        let first_line = self.pieces.line(0).map_or(1, |first| first.passage.line);
        let error = Error::side_too_long().with_hint("if each line is a board, give its --size");
        self.outbox.drop_header();
        self.outbox.hand_out(Item::Entry(Entry::new(first_line, Err(error))));
        self.note(Event::OversizedGrid);
    }

    fn hand_out_grid(&mut self, run: &Run, mut board: Result<Board, Error>, stop: Stop) {
        if let Some(heading) = &run.heading
            && let Some(first_row) = run.rows().next()
            && let Some(error) = damage::in_heading(heading, first_row, &self.options)
        {
            board = Err(error);
        }
        let height = self.options.written_size().map_or(0, |size| size.rows);
        // The first row too many broke the grid, or else its last.
        if let Some(row) = run.rows().take(height + 1).last() {
            board = board.map_err(|error| row.shown_with(error));
        }
        if board.is_ok() {
            self.note_empty_mark(EmptyMark::Other);
        } else if stop == Stop::Prose {
            // Rows with notes after them pass for prose, and a hint has to see them all.
            self.pieces.look_ahead_to_blank_line(run.end, (2 * height).min(CONTEXT_LINES));
        }
        self.outbox.drop_header();
        self.outbox.hand_out(Item::Entry(self.entry(&run.passages(), board)));
        self.note(Event::Grid);
    }

    /// Lines that are no grid, and stand right above a one-line board.
    fn take_bad_boards(&mut self, run: &Run) {
        for line in &run.lines {
            if self.may_be_bad_board(line) {
                self.refuse(line);
            }
        }
        self.outbox.skip_prose();
        self.note(Event::Decoration);
    }

    /// Rules, and perhaps the header of a grid below or the footer of one above.
    fn take_decoration(&mut self, run: &Run, stop: Stop) {
        for line in &run.lines {
            let is_like_boards_above = self.empty_mark.fills(line) && self.may_be_bad_board(line);
            if is_like_boards_above || matches!(line.kind, Kind::EmptyBoard { .. }) {
                self.refuse(line);
            }
        }
        let is_footer = self.situation == Situation::BelowGrid && stop != Stop::Value;
        if !is_footer && let Some(row) = run.rows().next() {
            let why = format!("{} is no board, and has no grid below it", quote(row.text()));
            let header = self.entry(from_ref(&row.passage), Err(ErrorKind::Shape.because(why)));
            self.outbox.hold_header(header);
        }
        self.outbox.skip_prose();
        self.note(Event::Decoration);
    }

    fn may_be_bad_board(&self, line: &TextLine) -> bool {
        matches!(line.kind, Kind::Row | Kind::EmptyBoard { .. }) || self.is_remnant(line)
    }
}
