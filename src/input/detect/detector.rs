//! Cuts free text into records, one piece at a time.

use std::collections::VecDeque;
use std::rc::Rc;
use std::slice::from_ref;

use super::damage;
use super::divider::EmptyMark;
use super::line::Line;
use super::pieces::Pieces;
use super::run::{Run, Stop};
use super::situation::{Event, Situation};
use crate::input::Options;
use crate::input::brackets::Form;
use crate::input::records::{Entry, Item, Parsed, Piece, Progress, Refused, Stream};
use crate::input::source::{Passage, Source, quote};
use crate::input::text::classify::Kind;
use crate::{Board, Error, ErrorKind};

/// Of a longer run of prose, the oldest lines are taken for decoration.
const MOST_PROSE_BYTES: usize = 4 << 20;
/// How many lines on each side of a bad board are kept with it, at most.
const CONTEXT_LINES: usize = 48;

/// All that the meaning of the next bytes depends on, between two boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Context {
    situation: Situation,
    empty_mark: EmptyMark,
    progress: Progress,
}

pub(crate) struct Detector<'r> {
    pieces: Pieces<'r>,
    options: Rc<Options>,
    situation: Situation,
    empty_mark: EmptyMark,
    /// The lines just above, until it is known whether they are decoration or bad boards.
    prose: VecDeque<Line>,
    prose_bytes: usize,
    /// A line that counts, held as the error that it is unless a grid comes next.
    header: Option<Entry>,
    ready: VecDeque<Item>,
}

impl Iterator for Detector<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while self.ready.is_empty() {
            if !self.take_piece() {
                self.release_held_lines();
                break;
            }
        }
        self.ready.pop_front()
    }
}

impl<'r> Detector<'r> {
    pub fn new(source: Source<'r>, options: Rc<Options>, context: Context) -> Self {
        let mut pieces = Pieces::new(source, Rc::clone(&options));
        pieces.stream.progress = context.progress;
        Self {
            pieces,
            options,
            situation: context.situation,
            empty_mark: context.empty_mark,
            prose: VecDeque::new(),
            prose_bytes: 0,
            header: None,
            ready: VecDeque::new(),
        }
    }

    pub fn stream(&mut self) -> &mut Stream<'r> {
        &mut self.pieces.stream
    }

    /// The context, unless something that was read is still waiting.
    pub fn context(&self) -> Option<Context> {
        let holds_lines = !self.prose.is_empty() || self.header.is_some();
        if holds_lines || !self.ready.is_empty() || !self.pieces.is_empty() {
            return None;
        }
        Some(Context {
            situation: self.situation,
            empty_mark: self.empty_mark,
            progress: self.pieces.stream.progress,
        })
    }

    fn note(&mut self, event: Event) {
        self.situation = self.situation.after(event);
    }

    /// Consumes one piece or more, and tells whether there was one.
    fn take_piece(&mut self) -> bool {
        // A client may be waiting for the answer to a one-line board, so its neighbour is left unread.
        let line = if self.situation.expects_one_line() {
            self.pieces.line(0)
        } else {
            self.pieces.line_among_others(0, None)
        };
        if let Ok(line) = line {
            let count = self.take_line(line);
            self.pieces.consume(count);
            return true;
        }
        match self.pieces.pop() {
            Some(Piece::Value(parsed)) => self.take_value(parsed),
            Some(Piece::TooLong(_)) if self.situation == Situation::InOversizedGrid => {}
            Some(Piece::TooLong(error)) => self.hand_out(Item::Entry(Entry::of_error(error))),
            Some(Piece::Line(_)) | None => return false,
        }
        true
    }

    fn take_value(&mut self, parsed: Parsed) {
        let is_list = parsed.error.is_none() && parsed.form != Some(Form::Object);
        // A matrix over several lines is a grid, and may have a header and prose around it.
        if is_list && parsed.text().contains('\n') {
            self.note(Event::Grid);
            self.header = None;
        } else {
            self.note(Event::OneLineBoard { has_tabs: false });
            self.refuse_prose();
        }
        self.note_empty_mark(EmptyMark::Other);
        self.hand_out(Item::Value(parsed));
    }

    /// Deals with the first line, and returns how many pieces that took.
    fn take_line(&mut self, line: Line) -> usize {
        if self.situation == Situation::InOversizedGrid {
            if line.kind.is_in_grid() || line.kind == Kind::Comment {
                return 1;
            }
            self.note(Event::Decoration);
        }
        let expects_one_line = self.situation.expects_one_line();
        match line.kind {
            Kind::Comment => {}
            Kind::Blank if line.is_tabs_alone(&self.options) => return self.take_tabs(line),
            Kind::Blank => self.take_gap(line, Event::BlankLine),
            Kind::Caption => self.take_gap(line, Event::Prose),
            Kind::Counting if !expects_one_line => self.take_header_or_board(&line),
            Kind::Board | Kind::Counting => self.take_one_line_board(&line),
            Kind::EmptyBoard { doubtful: false } if self.empty_mark.allows(&line) => {
                self.take_one_line_board(&line)
            }
            Kind::Rule
                if expects_one_line
                    && !line.is_damaged_board(&self.options)
                    && !self.is_remnant(&line) =>
            {
                // It still goes to the search of the prose, as several rules may be an empty grid.
                self.ready.push_back(Item::Skipped(line.passage));
            }
            _ if expects_one_line => self.refuse(&line),
            Kind::Prose => self.hold_prose(line),
            Kind::Row | Kind::LongRow | Kind::Rule | Kind::EmptyBoard { .. } => {
                return self.take_grid();
            }
        }
        1
    }

    /// A blank line or a caption, after which a grid may begin.
    fn take_gap(&mut self, line: Line, event: Event) {
        self.note(event);
        self.skip_prose();
        if !line.text().is_empty() {
            self.ready.push_back(Item::Skipped(line.passage));
        }
    }

    /// A line of tabs alone is an empty board next to tab-separated boards or their header. If it
    /// is not, neither are the like lines after it.
    fn take_tabs(&mut self, line: Line) -> usize {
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

    fn take_one_line_board(&mut self, line: &Line) {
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

    /// `0,1,2,3,4,5,6,7,8` heads a table of boards, and is also a board of numbered free cells.
    fn take_header_or_board(&mut self, line: &Line) {
        let has_tabs = line.has_tabs(&self.options);
        // A flat list is a board below it as much as a line is.
        let text_below = self.pieces.text(1).unwrap_or_default();
        let below = Line::new(&Passage::of(text_below), &self.options);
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
        self.skip_prose();
        if is_above_tabs || !is_header {
            self.note(Event::OneLineBoard { has_tabs });
        }
    }

    /// Reads the grid that begins with the first line, and returns how many pieces it takes.
    fn take_grid(&mut self) -> usize {
        let options = &Rc::clone(&self.options);
        let mut run = Run { heading: self.prose.back().cloned(), ..Run::default() };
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
                self.take_other_lines(&run, true, stop);
            }
            Some(board) => self.hand_out_grid(&run, board, stop),
            None => self.take_other_lines(&run, stop == Stop::OneLineBoard, stop),
        }
        run.end
    }

    fn refuse_oversized_grid(&mut self) {
        let first_line = self.pieces.line(0).map_or(1, |first| first.passage.line);
        let error = Error::side_too_long().with_hint("if each line is a board, give its --size");
        self.header = None;
        self.hand_out(Item::Entry(Entry::new(first_line, Err(error))));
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
        self.header = None;
        self.hand_out(Item::Entry(self.entry(&run.passages(), board)));
        self.note(Event::Grid);
    }

    /// Lines that are no grid may be bad boards. Otherwise they are rules, and perhaps the header of
    /// a grid below or the footer of one above.
    fn take_other_lines(&mut self, run: &Run, are_boards: bool, stop: Stop) {
        for line in &run.lines {
            let is_among_boards = are_boards || self.empty_mark.fills(line);
            let is_board = is_among_boards && (line.kind == Kind::Row || self.is_remnant(line));
            if is_board || matches!(line.kind, Kind::EmptyBoard { .. }) {
                self.refuse(line);
            }
        }
        let is_footer = self.situation == Situation::BelowGrid && stop != Stop::Value;
        if !are_boards
            && !is_footer
            && let Some(row) = run.rows().next()
        {
            let why = format!("{} is no board, and has no grid below it", quote(row.text()));
            let header = self.entry(from_ref(&row.passage), Err(ErrorKind::Shape.because(why)));
            let earlier_header = self.header.replace(header);
            self.ready.extend(earlier_header.map(Item::Entry));
        }
        self.skip_prose();
        self.note(Event::Decoration);
    }

    fn is_below_header(&self, line: &Line) -> bool {
        self.prose.back().is_some_and(|above| above.heads(line, &self.options))
    }

    /// Whether a line of strokes among one-line boards is what is left of one.
    fn is_remnant(&self, line: &Line) -> bool {
        let is_short = self.options.area().is_some_and(|area| line.text().trim().len() < area);
        line.is_stub() || (is_short && self.empty_mark.fills(line))
    }

    fn note_empty_mark(&mut self, shown: EmptyMark) {
        if let Err(error) = self.empty_mark.become_known(shown) {
            self.ready.push_back(Item::Entry(Entry::of_error(error)));
        }
    }

    fn hold_prose(&mut self, line: Line) {
        self.note(Event::Prose);
        self.prose_bytes += line.text().len() + size_of::<Line>();
        if self.prose_bytes > MOST_PROSE_BYTES {
            self.skip_prose();
        }
        self.prose.push_back(line);
    }

    fn skip_prose(&mut self) {
        self.prose_bytes = 0;
        self.ready.extend(self.prose.drain(..).map(|line| Item::Skipped(line.passage)));
    }

    fn refuse_prose(&mut self) {
        for line in std::mem::take(&mut self.prose) {
            self.refuse(&line);
        }
    }

    /// Refuses a line that stands where a one-line board should.
    fn refuse(&mut self, line: &Line) {
        self.hand_out_line(line, Err(line.error(&self.options)));
    }

    fn hand_out_line(&mut self, line: &Line, board: Result<Board, Error>) {
        self.hand_out(Item::Entry(self.entry(from_ref(&line.passage), board)));
    }

    fn hand_out(&mut self, record: Item) {
        self.release_held_lines();
        self.ready.push_back(record);
    }

    fn release_held_lines(&mut self) {
        self.skip_prose();
        self.ready.extend(self.header.take().map(Item::Entry));
    }

    fn entry(&self, lines: &[Passage], mut board: Result<Board, Error>) -> Entry {
        if self.options.planes.is_some() && board.is_ok() {
            board = Err(ErrorKind::Shape.because("expected one-hot planes, found marks"));
        }
        Entry::shown(lines, board, &self.options.marks).or_refused(|| self.with_neighbours(lines))
    }

    /// The lines of a bad board, and those around it that have been read.
    fn with_neighbours(&self, lines: &[Passage]) -> Refused {
        let own: Vec<_> = lines.iter().map(|line| &*line.text).collect();
        let above = self.prose.iter().rev().take(CONTEXT_LINES).rev();
        let mut all: Vec<_> = above.map(Line::text).collect();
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The first line of each record, with `v` for a value and `!` for a bad board.
    fn outline(text: &str) -> String {
        let detector =
            Detector::new(Source::new(text.as_bytes()), Rc::default(), Context::default());
        let records = detector.filter_map(|item| match item {
            Item::Value(parsed) => Some(format!("{}v", parsed.passage.line)),
            Item::Entry(Entry { line, board: Ok(_), .. }) => Some(line.to_string()),
            Item::Entry(Entry { line, .. }) => Some(format!("{line}!")),
            Item::Skipped(_) => None,
        });
        records.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn what_came_last_decides_how_a_line_is_read() {
        for (text, expected) in [
            ("Hello\nXO.\n...\n...\nGoodbye\nXO.\n...\n...", "2 6"),
            ("XO.\n\n...\n\n...", "1"),
            ("XO.\n...\n...\n\nXO.\n\n...\n\n...", "1 5! 7! 9!"),
            ("XO.\n...\n...\n\nA B C", "1"),
            ("XO.\n...\n...\nGoodbye\nA B C", "1 5!"),
            ("Hello\nXO.......\nGoodbye\n=====\nXO.", "1! 2 3! 5!"),
            ("Game 1:\nXO.......\n\nXO.\n...\n...", "2 4"),
            ("XO.\nXO.......\n[[1]]", "1! 2 3v"),
            ("Hello\n[[1],\n [2]]\nGoodbye", "2v"),
            ("a,b,c,d,e,f,g,h,i\n1,2,0,0,0,0,0,0,0", "2"),
            ("0,1,2,3,4,5,6,7,8\n[1,2,0,0,0,0,0,0,0]", "1! 2v"),
        ] {
            assert_eq!(outline(text), expected, "\n{text}");
        }
    }
}
