//! Where each board begins and ends among blank lines, prose and rules.
//!
//! The `pieces` ahead are values and lines. A value is a record, and so is a `line` that holds a
//! whole board; other lines are gathered into a `run`, which is read as a grid.

mod damage;
mod divider;
mod line;
mod pieces;
mod run;

use std::collections::VecDeque;
use std::rc::Rc;
use std::slice::from_ref;

use self::divider::EmptyMark;
use self::line::Line;
use self::pieces::Pieces;
use self::run::{Run, Stop};
use crate::input::Options;
use crate::input::brackets::Form;
use crate::input::records::{Entry, Framed, Item, Piece, Progress, Refused, Stream};
use crate::input::source::{Passage, Source, quote};
use crate::input::text::classify::Kind;
use crate::{Board, Error, ErrorKind};

/// Of a longer run of prose, the oldest lines are taken for decoration.
const MOST_PROSE_BYTES: usize = 4 << 20;
/// How many lines on each side of a bad board are kept with it, at most.
const CONTEXT_LINES: usize = 48;

/// What came last, which decides how the next line is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Situation {
    /// No board has come yet, nor a line that could be part of one.
    #[default]
    AtStart,
    /// A grid may begin here.
    BetweenBoards,
    /// The same, and only blank lines have come since a grid, so a line that counts is its footer.
    BelowGrid,
    /// The next line must be a whole board too.
    AfterOneLineBoard { has_tabs: bool },
    /// The rest of a grid that broke a limit is being skipped.
    InOversizedGrid,
}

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
        let is_held = !self.prose.is_empty() || self.header.is_some();
        let is_idle = !is_held && self.ready.is_empty() && self.pieces.is_empty();
        let progress = self.pieces.stream.progress;
        is_idle.then_some(Context {
            situation: self.situation,
            empty_mark: self.empty_mark,
            progress,
        })
    }

    /// Consumes one piece or more; false at the end.
    fn step(&mut self) -> bool {
        let line = match self.situation {
            Situation::AfterOneLineBoard { .. } => self.pieces.line(0),
            _ => self.pieces.line_among_others(0, None),
        };
        if let Ok(line) = line {
            let count = self.line(line);
            (0..count).for_each(|_| drop(self.pieces.pop()));
            return true;
        }
        match self.pieces.pop() {
            Some(Piece::Value(framed)) => self.value(framed),
            Some(Piece::TooLong(_)) if self.situation == Situation::InOversizedGrid => {}
            Some(Piece::TooLong(error)) => self.hand_out(Item::Entry(Entry::of_error(error))),
            _ => {
                self.skip_prose();
                self.ready.extend(self.header.take().map(Item::Entry));
                return false;
            }
        }
        true
    }

    fn expects_one_line(&self) -> bool {
        matches!(self.situation, Situation::AfterOneLineBoard { .. })
    }

    fn value(&mut self, framed: Framed) {
        let is_matrix = framed.error.is_none() && framed.form != Some(Form::Object);
        // A matrix over several lines is a grid, and may have a header and prose around it.
        if is_matrix && framed.text().contains('\n') {
            self.situation = Situation::BelowGrid;
            self.header = None;
        } else {
            self.situation = Situation::AfterOneLineBoard { has_tabs: false };
            self.refuse_prose();
        }
        self.note_empty_mark(EmptyMark::Other);
        self.hand_out(Item::Value(framed));
    }

    fn note_empty_mark(&mut self, shown: EmptyMark) {
        if let Err(error) = self.empty_mark.become_known(shown) {
            self.ready.push_back(Item::Entry(Entry::of_error(error)));
        }
    }

    /// Whether a line of strokes among one-line boards is what is left of one.
    fn is_remnant(&self, line: &Line) -> bool {
        let is_short = self.options.area().is_some_and(|area| line.text().trim().len() < area);
        line.is_stub() || (is_short && self.empty_mark.fills(line))
    }

    /// Deals with the first line, and returns how many pieces that took.
    fn line(&mut self, line: Line) -> usize {
        if self.situation == Situation::InOversizedGrid {
            if line.kind.is_in_grid() || line.kind == Kind::Comment {
                return 1;
            }
            self.situation = Situation::BetweenBoards;
        }
        let expects_one_line = self.expects_one_line();
        match line.kind {
            Kind::Comment => {}
            Kind::Blank if line.is_tabs_alone(&self.options) => return self.tabs(line),
            Kind::Blank | Kind::Caption => self.gap(line),
            Kind::Counting if !expects_one_line => self.header_or_board(&line),
            Kind::Board | Kind::Counting => self.one_line_board(&line),
            Kind::EmptyBoard { doubtful: false } if self.empty_mark.allows(&line) => {
                self.one_line_board(&line)
            }
            // Several of them may be an empty grid.
            Kind::Rule
                if expects_one_line
                    && !line.is_damaged_board(&self.options)
                    && !self.is_remnant(&line) =>
            {
                self.ready.push_back(Item::Skipped(line.passage));
            }
            _ if expects_one_line => self.refuse(&line),
            Kind::Prose => self.hold(line),
            Kind::Row | Kind::LongRow | Kind::Rule | Kind::EmptyBoard { .. } => return self.grid(),
        }
        1
    }

    /// A blank line or a caption, after which a grid may begin.
    fn gap(&mut self, line: Line) {
        let ends_grid = self.situation == Situation::BelowGrid && line.kind != Kind::Blank;
        if ends_grid || self.expects_one_line() {
            self.situation = Situation::BetweenBoards;
        }
        self.skip_prose();
        self.ready.extend((!line.text().is_empty()).then_some(Item::Skipped(line.passage)));
    }

    fn hold(&mut self, prose: Line) {
        if self.situation == Situation::BelowGrid {
            self.situation = Situation::BetweenBoards;
        }
        self.prose_bytes += prose.text().len() + size_of::<Line>();
        if self.prose_bytes > MOST_PROSE_BYTES {
            self.skip_prose();
        }
        self.prose.push_back(prose);
    }

    fn skip_prose(&mut self) {
        self.prose_bytes = 0;
        self.ready.extend(self.prose.drain(..).map(|line| Item::Skipped(line.passage)));
    }

    fn refuse_prose(&mut self) {
        std::mem::take(&mut self.prose).iter().for_each(|line| self.refuse(line));
    }

    fn is_below_header(&self, line: &Line) -> bool {
        let heads = |above: &Line| above.heads(line, &self.options);
        self.prose.back().is_some_and(heads)
    }

    /// A line of tabs alone is an empty board next to tab-separated boards or their header. If it
    /// is not, neither are the like lines after it.
    fn tabs(&mut self, line: Line) -> usize {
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
            self.one_line_board(&line);
            return 1;
        }
        self.gap(line);
        count
    }

    fn one_line_board(&mut self, line: &Line) {
        if !self.is_below_header(line) {
            self.refuse_prose();
        }
        let board = line.board(&self.options);
        if let Ok(board) = &board {
            self.note_empty_mark(self.empty_mark.after(line, board));
        }
        self.show_line(line, board);
        self.situation = Situation::AfterOneLineBoard { has_tabs: line.has_tabs(&self.options) };
    }

    /// `0,1,2,3,4,5,6,7,8` heads a table of boards, and is also a board of numbered free cells.
    fn header_or_board(&mut self, line: &Line) {
        let has_tabs = line.has_tabs(&self.options);
        // A flat list is a board below it as much as a line is.
        let _ = self.pieces.line(1);
        let text = self.pieces.texts().nth(1).unwrap_or_default();
        let below = Line::new(&Passage::of(text), &self.options);
        let is_empty_board = has_tabs && below.is_tabs_alone(&self.options);
        let is_board = matches!(below.kind, Kind::Board | Kind::EmptyBoard { .. });
        if !(is_board || is_empty_board) || below.text().contains(|c| matches!(c, '3'..='9')) {
            return self.one_line_board(line);
        }
        let is_header = self.options.labels || line.board(&self.options).is_err();
        if !is_header {
            let why = "a line that counts may be a header, or an empty board with numbered cells";
            let hint = "pass --labels if it is a header";
            self.show_line(line, Err(ErrorKind::Ambiguous.because(why).with_hint(hint)));
        }
        self.skip_prose();
        if is_empty_board || !is_header {
            self.situation = Situation::AfterOneLineBoard { has_tabs };
        }
    }

    /// Reads the grid that begins with the first line, and returns how many pieces it takes.
    fn grid(&mut self) -> usize {
        let options = &Rc::clone(&self.options);
        let mut run = Run { heading: self.prose.back().cloned(), ..Run::default() };
        let stop = run.gather(&mut self.pieces);
        if stop == Stop::Limit {
            let first = self.pieces.line(0).map_or(1, |first| first.passage.line);
            let error =
                Error::side_too_long().with_hint("if each line is a board, give its --size");
            self.header = None;
            self.hand_out(Item::Entry(Entry::new(first, Err(error))));
            self.situation = Situation::InOversizedGrid;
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
        // Lines that are not as wide as rows are damaged one-line boards, like the one after them.
        let are_one_line_boards = matches!(stop, Stop::OneLineBoard | Stop::Value)
            && run.height > 0
            && options.size.is_some()
            && matches!(board, Some(Err(_)))
            && !run.lines.iter().any(|line| line.is_wide_as_row(options));
        if are_one_line_boards {
            self.refuse_prose();
        }
        match board.filter(|_| !are_one_line_boards) {
            Some(board) => self.show_grid(&run, board, stop),
            None => self.no_grid(&run, are_one_line_boards, stop),
        }
        run.end
    }

    fn show_grid(&mut self, run: &Run, grid: Result<Board, Error>, stop: Stop) {
        let options = &self.options;
        let ends = run.heading.as_ref().zip(run.rows().next());
        let damage = ends.and_then(|(heading, first)| damage::in_heading(heading, first, options));
        let lines = run.passages();
        let height = options.written_size().map_or(0, |size| size.rows);
        let board = match damage.map_or(grid, Err) {
            Ok(board) => {
                self.note_empty_mark(EmptyMark::Other);
                Ok(board)
            }
            // The first row too many broke the grid, or else its last.
            Err(error) => match run.rows().take(height + 1).last() {
                Some(row) => Err(row.shown_with(error)),
                None => Err(error),
            },
        };
        // Rows with notes after them pass for prose, and a hint has to see them all.
        if board.is_err() && stop == Stop::Prose {
            let most = (2 * height).min(CONTEXT_LINES);
            let mut below = (run.end..).take(most).map_while(|at| self.pieces.line(at).ok());
            below.find(|line| line.kind == Kind::Blank);
        }
        self.header = None;
        self.hand_out(Item::Entry(self.entry(&lines, board)));
        self.situation = Situation::BelowGrid;
    }

    /// Lines that are no grid are bad boards if a board on one line follows them. Otherwise they
    /// are rules, and perhaps the header of a grid below or the footer of one above.
    fn no_grid(&mut self, run: &Run, are_boards: bool, stop: Stop) {
        let are_boards = are_boards || stop == Stop::OneLineBoard;
        for line in &run.lines {
            let is_among_boards = are_boards || self.empty_mark.fills(line);
            let is_board = is_among_boards && (line.kind == Kind::Row || self.is_remnant(line));
            if is_board || matches!(line.kind, Kind::EmptyBoard { .. }) {
                self.refuse(line);
            }
        }
        let is_footer = self.situation == Situation::BelowGrid && stop != Stop::Value;
        if let Some(row) = run.rows().next().filter(|_| !are_boards && !is_footer) {
            let why = format!("{} is no board, and has no grid below it", quote(row.text()));
            let header = self.entry(from_ref(&row.passage), Err(ErrorKind::Shape.because(why)));
            self.ready.extend(self.header.replace(header).map(Item::Entry));
        }
        self.skip_prose();
        self.situation = Situation::BetweenBoards;
    }

    /// A line that stands where a one-line board should.
    fn refuse(&mut self, line: &Line) {
        self.show_line(line, Err(line.error(&self.options)));
    }

    fn show_line(&mut self, line: &Line, board: Result<Board, Error>) {
        self.hand_out(Item::Entry(self.entry(from_ref(&line.passage), board)));
    }

    fn entry(&self, lines: &[Passage], mut board: Result<Board, Error>) -> Entry {
        if self.options.planes.is_some() && board.is_ok() {
            board = Err(ErrorKind::Shape.because("expected one-hot planes, found marks"));
        }
        Entry::shown(lines, board, &self.options.marks).or_refused(|| {
            let own: Vec<_> = lines.iter().map(|line| &*line.text).collect();
            let above = self.prose.iter().rev().take(CONTEXT_LINES).rev();
            let mut all: Vec<_> = above.map(Line::text).collect();
            let last_line = (all.len() + own.len()) as u64;
            // Prose has left the queue by the time that it is refused.
            let is_in_queue = self.pieces.texts().next() == Some(own[0]);
            all.extend(own.iter().filter(|_| !is_in_queue));
            all.extend(self.pieces.texts().take(own.len() + CONTEXT_LINES));
            let is_alone = self.situation == Situation::AtStart
                && self.pieces.stream.source.has_ended
                && all.len() <= own.len() + 1;
            Refused { last_line, is_alone, ..Refused::new(own.join("\n"), all.join("\n")) }
        })
    }

    fn hand_out(&mut self, record: Item) {
        self.skip_prose();
        self.ready.extend(self.header.take().map(Item::Entry));
        self.ready.push_back(record);
    }
}

impl Iterator for Detector<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while self.ready.is_empty() && self.step() {}
        self.ready.pop_front()
    }
}
