//! The values and lines that lie ahead. Each is read when someone first looks at it.

use std::collections::VecDeque;
use std::rc::Rc;

use super::line::Line;
use crate::input::brackets::Form;
use crate::input::records::{Framed, Piece, Stream, Trailing, value};
use crate::input::source::{Source, unquoted};
use crate::input::text::classify::{self, Kind};
use crate::input::text::{Row, Separator, string_is_board};
use crate::input::{MAX_FRAMED_SIDE, MAX_TEXT, Options};

/// No board has as many lines, with all its comments.
const MOST_LINES: usize = 1 << 20;

pub(super) struct Pieces<'r> {
    pub stream: Stream<'r>,
    pub options: Rc<Options>,
    queue: VecDeque<Piece<Line>>,
    /// The length of the texts in the queue.
    bytes: usize,
}

type Next = Result<Line, Obstacle>;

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

    /// The line that is so many pieces ahead, judged by itself.
    pub fn line(&mut self, index: usize) -> Next {
        while self.queue.len() <= index {
            if self.bytes > MAX_TEXT || self.queue.len() > MOST_LINES {
                return Err(Obstacle::Limit);
            }
            self.read().ok_or(Obstacle::End)?;
        }
        match &self.queue[index] {
            Piece::Line(line) => Ok(line.clone()),
            Piece::Value(_) => Err(Obstacle::Value),
            Piece::TooLong(_) => Err(Obstacle::Limit),
        }
    }

    /// The same, but what seems prose is a row if it has the pattern `above`, or that of the next.
    pub fn line_among_others(&mut self, index: usize, above: Option<usize>) -> Next {
        let line = self.line(index)?;
        let is_row = matches!(line.kind, Kind::Prose | Kind::Blank)
            && line.pattern.is_some()
            && (above == line.pattern
                || self.line(index + 1).is_ok_and(|below| below.pattern == line.pattern));
        Ok(if is_row { Line { kind: Kind::Row, ..line } } else { line })
    }

    /// The text of each piece that has been looked at.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.queue.iter().map(text_of)
    }

    pub fn pop(&mut self) -> Option<Piece<Line>> {
        let piece = self.queue.pop_front()?;
        self.bytes -= text_of(&piece).len();
        Some(piece)
    }

    fn read(&mut self) -> Option<()> {
        let mut role = Role::Record;
        let piece = self.stream.next(|framed, source| {
            role = Role::of(framed, source, &self.options);
            role != Role::Text
        })?;
        let piece = match piece {
            Piece::Value(Framed { passage, .. }) if role == Role::Row => {
                Piece::Line(Line { passage, kind: Kind::Row, pattern: None })
            }
            Piece::Value(framed) => Piece::Value(framed),
            Piece::Line(whole) => Piece::Line(Line::new(&whole, &self.options)),
            Piece::TooLong(error) => Piece::TooLong(error),
        };
        self.bytes += text_of(&piece).len();
        self.queue.push_back(piece);
        Some(())
    }
}

fn text_of(piece: &Piece<Line>) -> &str {
    match piece {
        Piece::Line(line) => line.text(),
        Piece::Value(framed) => framed.text(),
        Piece::TooLong(_) => "",
    }
}

/// A matrix or an object is always a record. A string or a flat list may be more than one thing.
#[derive(PartialEq)]
enum Role {
    Record,
    Row,
    /// Just how a line of text begins.
    Text,
}

/// Whether a value is no board, but a stray bracket and the one-line boards down to another.
fn has_swallowed_boards(framed: &Framed, options: &Options) -> bool {
    let text = framed.text();
    let is_list =
        matches!(framed.form, Some(Form::Nested(_) | Form::Mixed)) && framed.array.is_none();
    if !is_list || !text.contains('\n') || text.contains(",\n") {
        return false;
    }
    let is_board = |line: &str| classify::classify(line, false, options).0 == Kind::Board;
    let mut unindented = text.lines().skip(1).filter(|line| !line.starts_with([' ', '\t']));
    unindented.any(is_board) && value::board(framed.value(), options).is_err()
}

impl Role {
    fn of(framed: &Framed, source: &mut Source, options: &Options) -> Self {
        if has_swallowed_boards(framed, options) {
            return Self::Text;
        }
        let text = framed.text();
        let cells = framed.value().cells();
        let is_flat = framed.form == Some(Form::FLAT);
        let count = if is_flat { cells.len() } else { 0 };
        let is_cells = options.planes.is_some() || Some(count) == options.area();
        // A board is taken before the end of its line is, as that may never come.
        if !framed.is_shallow || (is_flat && (is_cells || value::are_row_strings(cells, options))) {
            return Self::Record;
        }
        let is_whole = framed.error.is_none();
        if text.starts_with(['"', '\'']) {
            let is_board = unquoted(text).is_some_and(|string| string_is_board(&string, options));
            return if is_board && is_whole { Self::Record } else { Self::Text };
        }
        let end = source.line_end(0);
        let line = &source.window()[..end];
        let spans_lines = text.contains('\n');
        let ends_line = is_whole && framed.trailing == Trailing::NewLine;
        // `[X][O][ ]`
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
