//! The usual way to cut up an input: find where each board begins and ends among blank lines,
//! prose and rules, one `piece` at a time.

mod damage;
mod doubts;
mod embedded;
mod hints;
mod line;
mod one_hot;
mod piece;
mod prose;
mod run;
mod skipped;
mod tabs;
mod value;

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;
use std::slice;

use self::doubts::Doubts;
pub(crate) use self::embedded::{board_in_string, board_in_value, several_boards};
use self::line::Line;
use self::piece::Piece;
use self::prose::{Prose, not_a_board};
use super::stream::{Progress, Stream};
use super::{Entry, colours};
use crate::input::Options;
use crate::input::source::Source;
use crate::input::text::Row;
use crate::input::text::classify::{self, Kind};
use crate::input::warning::Warnings;
use crate::{Board, Cell, Error, ErrorKind};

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
    progress: Progress,
}

pub(crate) struct Auto<'r> {
    pub source: Source<'r>,
    pub options: Rc<Options>,
    stream: Stream,
    situation: Situation,
    /// The piece that ended a grid, which comes next.
    ahead: Option<Piece>,
    prose: Prose,
    /// A line that counts, held as the error that it is unless a grid comes next.
    header: Option<Entry>,
    doubts: Doubts,
    ready: VecDeque<Entry>,
}

impl<'r> Auto<'r> {
    pub fn new(source: Source<'r>, options: Rc<Options>, warnings: Warnings) -> Self {
        let levels = if options.planes.is_some() { 3 } else { 2 };
        Self {
            source,
            stream: Stream::new(options.has_hash_comments(), levels),
            options,
            situation: Situation::AtStart,
            ahead: None,
            prose: Prose::default(),
            header: None,
            doubts: Doubts::new(warnings),
            ready: VecDeque::new(),
        }
    }

    /// The context, unless something that was read is still waiting.
    pub fn context(&self) -> Option<Context> {
        let is_idle = self.ready.is_empty()
            && self.prose.is_empty()
            && self.ahead.is_none()
            && self.header.is_none()
            && !self.doubts.has_skipped_text();
        is_idle.then_some(Context { situation: self.situation, progress: self.stream.progress })
    }

    pub fn set_context(&mut self, context: Context) {
        self.situation = context.situation;
        self.stream.progress = context.progress;
    }

    /// The error for an input that had no entry.
    pub fn no_board(&self) -> Error {
        self.prose.no_board()
    }

    /// Consumes one piece of input; false at the end.
    fn step(&mut self) -> bool {
        let piece = self.ahead.take().unwrap_or_else(|| self.next_piece());
        if self.refuse_overflow() {
            return true;
        }
        if !matches!(&piece, Piece::Value(framed) if framed.array.is_some_and(|array| array.index > 0))
        {
            self.doubts.one_hot.end(&self.doubts.warnings);
        }
        match piece {
            Piece::End => {
                self.ready.extend(self.header.take());
                self.doubts.settle(None, &self.options);
                return false;
            }
            Piece::Value(framed) => self.value(&framed),
            Piece::Line(line) => self.line(line),
        }
        true
    }

    fn next_piece(&mut self) -> Piece {
        if self.stream.recover(&mut self.source) {
            self.allow_grid();
        }
        match self.stream.resume(&mut self.source) {
            Some(framed) => Piece::Value(framed),
            None => self.piece(0, None),
        }
    }

    /// The piece at `at`, below a line with the pattern `above`.
    fn piece(&mut self, at: usize, above: Option<usize>) -> Piece {
        let mut piece = Piece::at(&mut self.source, &mut self.stream, at, &self.options);
        if let Piece::Line(line) = &mut piece
            && matches!(line.kind, Kind::Prose | Kind::Blank)
            && line.pattern.is_some()
            && !self.expects_one_line()
            && (above == line.pattern || self.line_at(line.next).pattern == line.pattern)
        {
            line.kind = Kind::Row;
        }
        piece
    }

    fn line_at(&mut self, at: usize) -> Line {
        Line::at(&mut self.source, at, &self.options)
    }

    /// Refuses the current record if the source has had to look too far for its end.
    fn refuse_overflow(&mut self) -> bool {
        let Some(error) = self.source.take_overflow() else { return false };
        self.push(0..0, Err(error));
        self.stream.abandon();
        true
    }

    fn line(&mut self, mut line: Line) {
        if self.situation == Situation::InOversizedGrid {
            if line.kind.is_in_grid() || line.kind == Kind::Comment {
                return self.source.consume(line.next);
            }
            self.situation = Situation::BetweenBoards;
        }
        if self.is_tabs_alone(&line) {
            self.settle_tabs(&mut line);
        }
        let expects_one_line = self.expects_one_line();
        let text = self.text(&line);
        match line.kind {
            Kind::Comment => {}
            Kind::Blank | Kind::Caption => {
                self.skip(&line);
                self.prose.forget();
                self.allow_grid();
            }
            Kind::Counting if !expects_one_line => self.header_or_board(&mut line),
            Kind::Board | Kind::Counting | Kind::EmptyBoard { doubtful: false } => {
                self.one_line_board(&mut line);
            }
            Kind::Rule if expects_one_line && !classify::is_damaged_board(text, &self.options) => {
                // Several of them may be an empty grid.
                self.doubts.skip(
                    self.source.line_number(0),
                    self.source.text(line.text.clone()),
                    &self.options,
                );
            }
            _ if expects_one_line => self.bad_line(&mut line),
            Kind::Prose => {
                self.skip(&line);
                self.prose.hold(self.source.line_number(0), self.source.text(line.text.clone()));
            }
            Kind::Row | Kind::LongRow | Kind::Rule | Kind::EmptyBoard { .. } => {
                return self.grid(line);
            }
        }
        self.source.consume(line.next);
    }

    /// Passes over prose, a code fence or a blank line.
    fn skip(&mut self, line: &Line) {
        let number = self.source.line_number(0);
        let text = self.source.text(line.text.clone());
        if !text.is_empty() {
            self.doubts.skip(number, text, &self.options);
        }
        if line.kind != Kind::Blank {
            self.prose.note(number, text);
            if self.situation == Situation::BelowGrid {
                self.situation = Situation::BetweenBoards;
            }
        }
    }

    fn expects_one_line(&self) -> bool {
        matches!(self.situation, Situation::AfterOneLineBoard { .. })
    }

    fn allow_grid(&mut self) {
        if self.expects_one_line() {
            self.situation = Situation::BetweenBoards;
        }
    }

    fn text(&self, line: &Line) -> &str {
        self.source.text(line.text.clone())
    }

    fn one_line_board(&mut self, line: &mut Line) {
        let is_header = |heading| classify::is_csv_header(heading, self.text(line), &self.options);
        if !self.prose.heading().is_some_and(is_header) {
            self.refuse_prose();
        }
        let board = line.take_board(&self.source, &self.options);
        let board = board.map_err(|error| self.with_hint(error, slice::from_ref(line), None));
        if !self.expects_one_line()
            && board.as_ref().is_ok_and(|board| self.is_divider(line, board))
        {
            self.doubts.note_divider(self.source.line_number(0));
        }
        self.push(line.text.clone(), board);
        self.situation = Situation::AfterOneLineBoard { has_tabs: self.has_tabs(line) };
    }

    /// Whether a board is empty, and was written as one mark again and again.
    fn is_divider(&self, line: &Line, board: &Board) -> bool {
        let mut marks = self.text(line).chars().filter(|&c| c != ' ');
        let first = marks.next().filter(|&first| first != '\t' && first != ',');
        first.is_some()
            && marks.all(|mark| Some(mark) == first)
            && board.count(Cell::Empty) == board.size().area()
    }

    /// `0,1,2,3,4,5,6,7,8` heads a table of boards, and is also a board of numbered free cells.
    fn header_or_board(&mut self, line: &mut Line) {
        let below = self.line_at(line.next);
        let is_empty_board = self.is_tabs_alone(&below) && self.has_tabs(line);
        let heads_boards = (matches!(below.kind, Kind::Board | Kind::EmptyBoard { .. })
            || is_empty_board)
            && !self.text(&below).contains(|digit| ('3'..='9').contains(&digit));
        if !heads_boards {
            self.one_line_board(line);
        } else if self.options.labels || line.take_board(&self.source, &self.options).is_err() {
            self.prose.forget();
            if is_empty_board {
                self.situation = Situation::AfterOneLineBoard { has_tabs: true };
            }
        } else {
            let error = ErrorKind::Ambiguous
                .because(
                    "a line that counts up or down may be a header, or an empty board with numbered cells",
                )
                .with_hint("pass --labels if it is a header");
            self.push(0..0, Err(error));
            self.situation = Situation::AfterOneLineBoard { has_tabs: self.has_tabs(line) };
        }
    }

    /// A line that stands where a one-line board should.
    fn bad_line(&mut self, line: &mut Line) {
        let error = match line.kind {
            Kind::Prose => not_a_board(self.text(line)),
            Kind::EmptyBoard { .. } => ErrorKind::Ambiguous
                .because("a single line of dashes may be a rule, or an empty board")
                .with_hint("pass --marks -,X,O if it is a board"),
            _ => match line.take_board(&self.source, &self.options) {
                Ok(_) => not_a_board(self.text(line)),
                Err(error) if self.is_wide_as_row(line) => {
                    error.with_hint("if a grid begins here, put a blank line before it")
                }
                Err(error) => error,
            },
        };
        let error = if error.kind() == ErrorKind::Syntax {
            self.with_hint(error, slice::from_ref(line), None)
        } else {
            error
        };
        self.push(line.text.clone(), Err(self.showing(error, line)));
    }

    fn is_wide_as_row(&self, line: &Line) -> bool {
        Some(Row::split(self.text(line), &self.options).inner().len()) == self.options.width()
    }

    fn refuse_prose(&mut self) {
        if !self.prose.is_empty() {
            self.ready.extend(self.header.take());
            self.ready.extend(self.prose.errors());
            self.prose.forget();
        }
    }

    /// Hands out the text that was written in this range.
    fn push(&mut self, range: Range<usize>, board: Result<Board, Error>) {
        let line = self.source.line_number(range.start);
        let mut entry = Entry::new(line, board);
        if self.options.planes.is_some() && entry.board.is_ok() {
            let why = "expected one-hot planes in brackets, found a board of marks";
            entry.board = Err(ErrorKind::Shape.because(why).on_line(line));
        }
        colours::validate(&mut entry, &self.source, range, &self.options.marks);
        self.hand_out(entry);
        if self.situation == Situation::AtStart {
            self.situation = Situation::BetweenBoards;
        }
    }

    fn hand_out(&mut self, entry: Entry) {
        self.doubts.settle(entry.board.as_ref().ok().map(Board::size), &self.options);
        self.prose.forget();
        if let Some(header) = self.header.take() {
            self.ready.push_back(header);
        }
        self.ready.push_back(entry);
    }
}

impl Iterator for Auto<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while self.ready.is_empty() && self.step() {}
        self.ready.pop_front()
    }
}
