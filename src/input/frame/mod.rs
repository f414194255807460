//! The general reader of boards: where each begins and ends among blank lines, prose and rules.

mod grids;

use std::collections::VecDeque;

use super::bracket::matrix;
use super::bracket::value::Value;
use super::bracket::values::Values;
use super::fault::quote;
use super::piece::{Line, Piece};
use super::source::Source;
use super::text::cells::Row;
use super::text::lines::{self, Kind};
use super::text::one_line;
use super::{Options, Tags};
use crate::{Board, Error, ErrorKind};

/// How many lines of one run of prose are remembered.
const PROSE_KEPT: usize = 1 << 16;

/// A board that has been read, or what is wrong with it.
#[derive(Debug)]
pub(super) struct Entry {
    pub line: u64,
    pub tags: Tags,
    pub board: Result<Board, Error>,
}

/// All that the meaning of the next bytes depends on, between two boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Context {
    values: Values,
    /// A one-line board came last, so the next line must be a whole board too.
    after_one_line: bool,
    /// Whether a board has come yet, or a line that could be part of one.
    has_begun: bool,
    /// The rest of a grid that broke a limit is yet to be skipped.
    skipping_grid: bool,
}

pub(super) struct Frame<'r> {
    pub source: Source<'r>,
    pub options: Options,
    context: Context,
    ready: VecDeque<Entry>,
    /// The run of prose just above, quoted, by line. It is bad if a one-line board comes next.
    prose: Vec<(u64, String)>,
    /// The last line of that run, which may be a header.
    heading: Option<String>,
    /// The first prose of all, to show if no board turns up.
    pub first_prose: Option<(u64, String)>,
}

impl<'r> Frame<'r> {
    pub fn new(source: Source<'r>, options: Options, context: Context) -> Self {
        let (ready, prose) = (VecDeque::new(), Vec::new());
        Self { source, options, context, ready, prose, heading: None, first_prose: None }
    }

    /// The context, unless something that was read is still waiting.
    #[inline]
    pub fn context(&self) -> Option<Context> {
        (self.ready.is_empty() && self.prose.is_empty()).then_some(self.context)
    }

    pub fn next_entry(&mut self) -> Option<Entry> {
        while self.ready.is_empty() && self.step() {}
        self.ready.pop_front()
    }

    /// Consumes one piece of input; false at the end.
    fn step(&mut self) -> bool {
        if self.context.values.recover(&mut self.source) {
            self.context.after_one_line = false;
        }
        let piece = match self.context.values.resume(&mut self.source, self.options.syntax()) {
            Some(opening) => Piece::Value(Box::new(opening)),
            None => self.piece(0, None),
        };
        match piece {
            _ if self.overflowed() => {}
            Piece::End => return false,
            Piece::Value(opening) => {
                self.value(&opening.0);
                self.context.values.pass(&mut self.source, &opening);
            }
            Piece::Line(line) => self.line(&line),
        }
        true
    }

    /// The piece at `at`, below a line with the pattern `above`.
    fn piece(&mut self, at: usize, above: Option<usize>) -> Piece {
        let mut piece = Piece::at(&mut self.source, at, &self.options);
        if let Piece::Line(Line { class, next, .. }) = &mut piece
            && matches!(class.kind, Kind::Prose | Kind::Blank)
            && class.pattern.is_some()
            && !self.context.after_one_line
            && (above == class.pattern
                || Line::at(&mut self.source, *next, &self.options).class.pattern == class.pattern)
        {
            class.kind = Kind::Row;
        }
        piece
    }

    /// Refuses the current record if the source has had to look too far for its end.
    fn overflowed(&mut self) -> bool {
        let Some(error) = self.source.take_overflow() else { return false };
        self.push(0, Tags::default(), Err(error));
        self.context.values.abandon();
        true
    }

    fn value(&mut self, value: &Value) {
        let extent = value.extent(&mut self.source);
        let text = self.source.text(extent.clone());
        let (tags, content) = value.read(text, self.options.syntax());
        let board = content.and_then(|content| matrix::board(content, &self.options));
        let board = board.map_err(|fault| fault.located(text, self.source.line(extent.start)));
        let board = board.map_err(|error| match value.lacks_key() {
            true => error.with_hint("name the key that holds the board with --board-key"),
            false => error,
        });
        self.context.skipping_grid = false;
        // A matrix over several lines is a grid, and may have prose around it.
        self.context.after_one_line =
            !(value.is_whole() && !value.is_object() && text.contains('\n'));
        if self.context.after_one_line {
            self.refuse_prose();
        }
        self.push(extent.start, tags, board);
    }

    fn line(&mut self, line: &Line) {
        let (kind, after_one_line) = (line.class.kind, self.context.after_one_line);
        self.context.skipping_grid &= kind.is_in_grid() || kind == Kind::Comment;
        match kind {
            _ if self.context.skipping_grid => {}
            Kind::Comment => {}
            Kind::Blank | Kind::Caption => {
                self.note_first_prose(line);
                self.forget_prose();
                self.context.after_one_line = false;
            }
            Kind::Counting if !after_one_line => self.header_or_board(line),
            Kind::Board | Kind::Counting | Kind::EmptyBoard { doubtful: false } => {
                self.one_line(line)
            }
            Kind::Rule
                if after_one_line && !lines::is_damaged_board(self.text(line), &self.options) => {}
            _ if after_one_line => self.bad_line(line),
            Kind::Prose => {
                self.note_first_prose(line);
                self.heading = Some(self.text(line).to_owned());
                if self.prose.len() < PROSE_KEPT {
                    self.prose.push((self.source.line(0), quote(self.text(line))));
                }
            }
            Kind::Row | Kind::LongRow | Kind::Rule | Kind::EmptyBoard { .. } => {
                return self.grid(line);
            }
        }
        self.source.consume(line.next);
    }

    fn text(&self, line: &Line) -> &str {
        self.source.text(line.text.clone())
    }

    fn one_line(&mut self, line: &Line) {
        match &self.heading {
            Some(heading) if lines::is_csv_header(heading, self.text(line), &self.options) => {}
            _ => self.refuse_prose(),
        }
        let board = self.read_line(line);
        self.push(line.text.start, Tags::default(), board);
        self.context.after_one_line = true;
    }

    fn read_line(&self, line: &Line) -> Result<Board, Error> {
        let text = self.text(line);
        one_line::board(Row::split(text, &self.options), &self.options)
            .map_err(|fault| fault.located(text, self.source.line(line.text.start)))
    }

    /// `0,1,2,3,4,5,6,7,8` heads a table of boards, and is also a board of numbered free cells.
    fn header_or_board(&mut self, line: &Line) {
        let below = Line::at(&mut self.source, line.next, &self.options);
        let is_numbered = || self.text(&below).contains(|digit| ('3'..='9').contains(&digit));
        if !matches!(below.class.kind, Kind::Board | Kind::EmptyBoard { .. }) || is_numbered() {
            self.one_line(line);
        } else if self.options.labels || self.read_line(line).is_err() {
            self.forget_prose();
        } else {
            let error = ErrorKind::Ambiguous
                .because(
                    "a line that counts may be a header, or an empty board with numbered cells",
                )
                .with_hint("pass --labels if it is a header");
            self.push(0, Tags::default(), Err(error));
            self.context.after_one_line = true;
        }
    }

    /// A line that stands where a one-line board should.
    fn bad_line(&mut self, line: &Line) {
        let text = self.text(line);
        let error = match line.class.kind {
            Kind::Prose => not_a_board(&quote(text)),
            Kind::EmptyBoard { .. } => ErrorKind::Ambiguous
                .because("a lone line of dashes may be a rule, or an empty board")
                .with_hint("pass --marks -,X,O if it is a board"),
            _ => match self.read_line(line) {
                Err(error)
                    if Some(Row::split(text, &self.options).inner().len())
                        == self.options.width() =>
                {
                    error.with_hint("if a grid begins here, put a blank line before it")
                }
                Err(error) => error,
                Ok(_) => not_a_board(&quote(text)),
            },
        };
        self.push(line.text.start, Tags::default(), Err(error));
    }

    fn note_first_prose(&mut self, line: &Line) {
        if self.first_prose.is_none() && line.class.kind != Kind::Blank {
            self.first_prose = Some((self.source.line(0), quote(self.text(line))));
        }
    }

    fn refuse_prose(&mut self) {
        for (line, quoted) in self.prose.drain(..) {
            self.ready.push_back(Entry {
                line,
                tags: Tags::default(),
                board: Err(not_a_board(&quoted).on_line(line)),
            });
        }
    }

    fn forget_prose(&mut self) {
        self.prose.clear();
        self.heading = None;
    }

    /// Hands out what began at the offset `at`.
    fn push(&mut self, at: usize, tags: Tags, board: Result<Board, Error>) {
        let line = self.source.line(at);
        let board =
            board.map_err(|error| if error.line().is_some() { error } else { error.on_line(line) });
        self.ready.push_back(Entry { line, tags, board });
        self.forget_prose();
        self.context.has_begun = true;
    }
}

fn not_a_board(quoted: &str) -> Error {
    ErrorKind::Syntax
        .because(format!("expected a board, found {quoted}"))
        .with_hint("beside one-line boards, a title ends in a colon and a comment begins with `# `")
}
