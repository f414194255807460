//! The values and lines that lie ahead. Each is read when someone first looks at it.

use std::collections::VecDeque;
use std::rc::Rc;

use super::line::TextLine;
use crate::input::brackets::Form;
use crate::input::records::{Parsed, Piece, Stream, Trailing, value};
use crate::input::source::{Source, unquoted};
use crate::input::text::classify::{self, Kind};
use crate::input::text::{Row, Separator, string_is_board};
use crate::input::{MAX_FRAMED_SIDE, MAX_TEXT, Options};

/// No board has as many lines, with all its comments.
const MOST_LINES: usize = 1 << 20;

pub(super) struct Pieces<'r> {
    pub stream: Stream<'r>,
    pub options: Rc<Options>,
    queue: VecDeque<Piece<TextLine>>,
    /// The length of the texts in the queue.
    bytes: usize,
}

type NextLine = Result<TextLine, Obstacle>;

/// What stands where a line was looked for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Obstacle {
    End,
    Value,
    Limit,
}

impl<'r> Pieces<'r> {
    pub fn new(source: Source<'r>, options: Rc<Options>) -> Self {
        let levels = if options.planes.is_some() { 3 } else { 2 };
        let stream = Stream::new(source, options.has_hash_comments(), levels);
        Self { stream, options, queue: VecDeque::new(), bytes: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Reads as far as the piece with this index.
    fn look_ahead(&mut self, index: usize) -> Result<(), Obstacle> {
        while self.queue.len() <= index {
            if self.bytes > MAX_TEXT || self.queue.len() > MOST_LINES {
                return Err(Obstacle::Limit);
            }
            self.read().ok_or(Obstacle::End)?;
        }
        Ok(())
    }

    /// Reads at most `most` lines from this index on, and stops at a blank one.
    pub fn look_ahead_to_blank_line(&mut self, from: usize, most: usize) {
        for index in from..from + most {
            if !self.line(index).is_ok_and(|line| line.kind != Kind::Blank) {
                return;
            }
        }
    }

    /// The text of the value or the line that is so many pieces ahead.
    pub fn text(&mut self, index: usize) -> Option<&str> {
        self.look_ahead(index).ok()?;
        Some(text_of(&self.queue[index]))
    }

    /// The line that is so many pieces ahead, judged by itself.
    #[inline]
    pub fn line(&mut self, index: usize) -> NextLine {
        self.look_ahead(index)?;
        match &self.queue[index] {
            Piece::Line(line) => Ok(line.clone()),
            Piece::Value(_) => Err(Obstacle::Value),
            Piece::TooLong(_) => Err(Obstacle::Limit),
        }
    }

    /// The same, but prose is a row after all if it has as many one-character cells as the line
    /// `above` it, or as the line below.
    pub fn line_among_others(&mut self, index: usize, above: Option<usize>) -> NextLine {
        let line = self.line(index)?;
        let is_row = matches!(line.kind, Kind::Prose | Kind::Blank)
            && line.pattern.is_some()
            && (above == line.pattern
                || self.line(index + 1).is_ok_and(|below| below.pattern == line.pattern));
        Ok(if is_row { TextLine { kind: Kind::Row, ..line } } else { line })
    }

    /// The text of each piece that has been looked at.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.queue.iter().map(text_of)
    }

    pub fn pop(&mut self) -> Option<Piece<TextLine>> {
        let piece = self.queue.pop_front()?;
        self.bytes -= text_of(&piece).len();
        Some(piece)
    }

    pub fn consume(&mut self, count: usize) {
        for piece in self.queue.drain(..count.min(self.queue.len())) {
            self.bytes -= text_of(&piece).len();
        }
    }

    fn read(&mut self) -> Option<()> {
        let mut role = Role::Record;
        let piece = self.stream.next(|parsed, source| {
            role = Role::of(parsed, source, &self.options);
            role != Role::Text
        })?;
        let piece = match piece {
            Piece::Value(Parsed { passage, .. }) if role == Role::Row => {
                Piece::Line(TextLine { passage, kind: Kind::Row, pattern: None })
            }
            Piece::Value(parsed) => Piece::Value(parsed),
            Piece::Line(whole) => Piece::Line(TextLine::new(whole, &self.options)),
            Piece::TooLong(error) => Piece::TooLong(error),
        };
        self.bytes += text_of(&piece).len();
        self.queue.push_back(piece);
        Some(())
    }
}

fn text_of(piece: &Piece<TextLine>) -> &str {
    match piece {
        Piece::Line(line) => line.text(),
        Piece::Value(parsed) => parsed.text(),
        Piece::TooLong(_) => "",
    }
}

/// A matrix or an object is always a record. A string or a flat list may be more than one thing.
#[derive(PartialEq)]
enum Role {
    Record,
    Row,
    /// It is only the beginning of a line of text.
    Text,
}

/// Whether a value is no board, but a stray bracket and the one-line boards down to another.
fn has_swallowed_boards(parsed: &Parsed, options: &Options) -> bool {
    let text = parsed.text();
    let is_list =
        matches!(parsed.form, Some(Form::Nested(_) | Form::Mixed)) && parsed.array.is_none();
    if !is_list || !text.contains('\n') || text.contains(",\n") {
        return false;
    }
    let is_board = |line: &str| classify::classify(line, false, options).0 == Kind::Board;
    let mut unindented = text.lines().skip(1).filter(|line| !line.starts_with([' ', '\t']));
    unindented.any(is_board) && value::board(parsed.value(), options).is_err()
}

impl Role {
    fn of(parsed: &Parsed, source: &mut Source, options: &Options) -> Self {
        if has_swallowed_boards(parsed, options) {
            return Self::Text;
        }
        let text = parsed.text();
        let cells = parsed.value().cells();
        let is_flat = parsed.form == Some(Form::FLAT);
        let count = if is_flat { cells.len() } else { 0 };
        let is_cells = options.planes.is_some() || Some(count) == options.area();
        // A board is taken before the end of its line is, as that may never come.
        if !parsed.is_shallow || (is_flat && (is_cells || value::are_row_strings(cells, options))) {
            return Self::Record;
        }
        let is_whole = parsed.error.is_none();
        if text.starts_with(['"', '\'']) {
            let is_board = unquoted(text).is_some_and(|string| string_is_board(&string, options));
            return if is_board && is_whole { Self::Record } else { Self::Text };
        }
        let end = source.line_end(0);
        let line = &source.window()[..end];
        let spans_lines = text.contains('\n');
        let ends_line = is_whole && parsed.trailing == Trailing::NewLine;
        // In `[X][O][ ]`, the first list is just a cell.
        if !ends_line && Row::split(line, options).separator == Separator::List {
            return Self::Text;
        }
        // `move = (1, 1)` and `(1, 1) is taken` are too short for a row, and have words beside them.
        let is_alone = ends_line && line.trim_start().starts_with(['[', '(', '{']);
        let is_short = options.width().is_some_and(|width| (1..width).contains(&count));
        let is_aside = is_short && !is_alone && line.contains(char::is_alphabetic);
        if !(ends_line && spans_lines) && (is_aside || classify::is_remark(line, &options.marks)) {
            return Self::Text;
        }
        let is_wide_as_row = options.width().is_none_or(|width| width == count);
        let is_row =
            ends_line && (1..=MAX_FRAMED_SIDE).contains(&count) && (is_wide_as_row || !spans_lines);
        if is_row { Self::Row } else { Self::Record }
    }
}
