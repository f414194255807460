//! The usual way to cut up an input: find where each board begins and ends among blank lines,
//! prose and rules, one `piece` at a time.

mod line;
mod piece;
mod prose;
mod run;

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use self::line::Line;
use self::piece::Piece;
use self::prose::{Prose, not_a_board};
use super::framed::Framed;
use super::stream::{Progress, Stream};
use super::{Entry, colours, fields};
use crate::input::brackets::{Form, Value};
use crate::input::fault::Fault;
use crate::input::records::Tags;
use crate::input::source::Source;
use crate::input::text::Row;
use crate::input::text::classify::{self, Kind};
use crate::input::{Options, bracketed};
use crate::{Board, Error, ErrorKind};

/// What came last, which decides how the next line is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Situation {
    /// No board has come yet, nor a line that could be part of one.
    #[default]
    AtStart,
    /// A grid may begin here.
    BetweenBoards,
    /// The next line must be a whole board too.
    AfterOneLineBoard,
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
    ready: VecDeque<Entry>,
}

impl<'r> Auto<'r> {
    pub fn new(source: Source<'r>, options: Rc<Options>) -> Self {
        Self {
            source,
            stream: Stream::new(options.has_hash_comments(), 2),
            options,
            situation: Situation::AtStart,
            ahead: None,
            prose: Prose::default(),
            ready: VecDeque::new(),
        }
    }

    /// The context, unless something that was read is still waiting.
    #[inline]
    pub fn context(&self) -> Option<Context> {
        let is_idle = self.ready.is_empty() && self.prose.is_empty() && self.ahead.is_none();
        is_idle.then_some(Context { situation: self.situation, progress: self.stream.progress })
    }

    pub fn set_context(&mut self, context: Context) {
        self.situation = context.situation;
        self.stream.progress = context.progress;
    }

    #[inline]
    pub fn next_entry(&mut self) -> Option<Entry> {
        while self.ready.is_empty() && self.step() {}
        self.ready.pop_front()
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
        match piece {
            Piece::End => return false,
            Piece::Value(framed) => self.value(&framed),
            Piece::Line(line) => self.line(line),
        }
        true
    }

    #[inline]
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
    #[inline]
    fn piece(&mut self, at: usize, above: Option<usize>) -> Piece {
        let mut piece = Piece::at(&mut self.source, &mut self.stream, at, &self.options);
        if let Piece::Line(line) = &mut piece
            && matches!(line.kind, Kind::Prose | Kind::Blank)
            && line.pattern.is_some()
            && self.situation != Situation::AfterOneLineBoard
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
    #[inline]
    fn refuse_overflow(&mut self) -> bool {
        let Some(error) = self.source.take_overflow() else { return false };
        self.push(0..0, Err(error));
        self.stream.abandon();
        true
    }

    #[inline]
    fn value(&mut self, framed: &Framed) {
        let extent = framed.extent(&mut self.source);
        let line = self.source.line_number(extent.start);
        let text = self.source.text(extent.clone());
        let value = self.stream.value(framed, &self.source);
        let tags = fields::tags(value, &self.options.board_key);
        let board = framed
            .validate(text)
            .and_then(|()| self.board_in(value, &tags))
            .and_then(|board| {
                Ok(colours::validate(board, &self.source, extent, &self.options.marks)?)
            })
            .map_err(|fault| fault.located(text, line));

        // A matrix over several lines is a grid, and may have prose around it.
        if framed.is_whole() && value.form() != Form::Object && text.contains('\n') {
            self.situation = Situation::BetweenBoards;
        } else {
            self.situation = Situation::AfterOneLineBoard;
            self.refuse_prose();
        }
        self.prose.forget();
        self.ready.push_back(Entry { line, tags, board });
        self.stream.pass(&mut self.source, framed);
    }

    #[inline]
    fn board_in(&self, value: Value, tags: &Tags) -> Result<Board, Fault> {
        let key = &self.options.board_key;
        match fields::content(value, key, tags)? {
            Some(content) => bracketed::board(content, &self.options),
            None => Err(fields::missing_key(key)
                .with_hint("name the key that holds the board with --board-key")),
        }
    }

    fn line(&mut self, mut line: Line) {
        if self.situation == Situation::InOversizedGrid {
            if line.kind.is_in_grid() || line.kind == Kind::Comment {
                return self.source.consume(line.next);
            }
            self.situation = Situation::BetweenBoards;
        }
        let expects_one_line = self.situation == Situation::AfterOneLineBoard;
        let text = self.source.text(line.text.clone());
        match line.kind {
            Kind::Comment => {}
            Kind::Blank | Kind::Caption => {
                if line.kind == Kind::Caption {
                    self.prose.note(self.source.line_number(0), text);
                }
                self.prose.forget();
                self.allow_grid();
            }
            Kind::Counting if !expects_one_line => self.header_or_board(&mut line),
            Kind::Board | Kind::Counting | Kind::EmptyBoard { doubtful: false } => {
                self.one_line_board(&mut line);
            }
            Kind::Rule if expects_one_line && !classify::is_damaged_board(text, &self.options) => {}
            _ if expects_one_line => self.bad_line(&mut line),
            Kind::Prose => self.prose.hold(self.source.line_number(0), text),
            Kind::Row | Kind::LongRow | Kind::Rule | Kind::EmptyBoard { .. } => {
                return self.grid(line);
            }
        }
        self.source.consume(line.next);
    }

    fn allow_grid(&mut self) {
        if self.situation == Situation::AfterOneLineBoard {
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
        self.push(line.text.clone(), board);
        self.situation = Situation::AfterOneLineBoard;
    }

    /// `0,1,2,3,4,5,6,7,8` heads a table of boards, and is also a board of numbered free cells.
    fn header_or_board(&mut self, line: &mut Line) {
        let below = self.line_at(line.next);
        let heads_boards = matches!(below.kind, Kind::Board | Kind::EmptyBoard { .. })
            && !self.text(&below).contains(|digit| ('3'..='9').contains(&digit));
        if !heads_boards {
            self.one_line_board(line);
        } else if self.options.labels || line.take_board(&self.source, &self.options).is_err() {
            self.prose.forget();
        } else {
            let error = ErrorKind::Ambiguous
                .because(
                    "a line that counts may be a header, or an empty board with numbered cells",
                )
                .with_hint("pass --labels if it is a header");
            self.push(0..0, Err(error));
            self.situation = Situation::AfterOneLineBoard;
        }
    }

    /// A line that stands where a one-line board should.
    fn bad_line(&mut self, line: &mut Line) {
        let error = match line.kind {
            Kind::Prose => not_a_board(self.text(line)),
            Kind::EmptyBoard { .. } => ErrorKind::Ambiguous
                .because("a lone line of dashes may be a rule, or an empty board")
                .with_hint("pass --marks -,X,O if it is a board"),
            _ => match line.take_board(&self.source, &self.options) {
                Ok(_) => not_a_board(self.text(line)),
                Err(error) if self.is_wide_as_row(line) => {
                    error.with_hint("if a grid begins here, put a blank line before it")
                }
                Err(error) => error,
            },
        };
        self.push(line.text.clone(), Err(error));
    }

    fn is_wide_as_row(&self, line: &Line) -> bool {
        Some(Row::split(self.text(line), &self.options).inner().len()) == self.options.width()
    }

    #[inline]
    fn refuse_prose(&mut self) {
        if !self.prose.is_empty() {
            self.ready.extend(self.prose.errors());
            self.prose.forget();
        }
    }

    /// Hands out what was written in this range.
    fn push(&mut self, range: Range<usize>, board: Result<Board, Error>) {
        let line = self.source.line_number(range.start);
        let board = board
            .and_then(|board| colours::validate(board, &self.source, range, &self.options.marks));
        self.ready.push_back(Entry::new(line, board));
        self.prose.forget();
        if self.situation == Situation::AtStart {
            self.situation = Situation::BetweenBoards;
        }
    }
}
