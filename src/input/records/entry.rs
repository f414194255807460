//! A board as the readers hand it on, good or bad, before it is lent as a record.

use super::colours;
use super::parsed::Parsed;
use super::record::{Record, Tags};
use crate::input::Marks;
use crate::input::source::Passage;
use crate::{Board, Error, ErrorKind};

pub(crate) struct Entry {
    pub line: u64,
    pub tags: Tags,
    pub board: Result<Board, Error>,
    pub refused: Option<Box<Refused>>,
}

/// The text of a bad board, on which other options can be tried.
pub(crate) struct Refused {
    pub text: String,
    /// The same with what stands around it: prose, a table's header, or the rest of an array.
    pub in_context: String,
    /// The last line of `in_context` on which the board that was meant can begin.
    pub last_line: u64,
    /// Whether it is an object or a table's row.
    pub has_keys: bool,
    /// Whether the input is known to hold nothing else.
    pub is_alone: bool,
}

impl Refused {
    pub fn new(text: String, in_context: String) -> Self {
        Self { text, in_context, last_line: u64::MAX, has_keys: false, is_alone: true }
    }
}

impl Entry {
    /// An entry with no tags. An error that has no line of its own gets this one.
    pub fn new(line: u64, board: Result<Board, Error>) -> Self {
        let board = board.map_err(|error| error.on_line_if_none(line));
        Self { line, tags: Tags::default(), board, refused: None }
    }

    /// The entry for a board that these lines show, unless only their colours tell the players apart.
    pub fn shown(lines: &[Passage], board: Result<Board, Error>, marks: &Marks) -> Self {
        let board = board.and_then(|board| colours::validate(board, lines, marks));
        Self::new(lines.first().map_or(1, |first| first.line), board)
    }

    /// The entry for an error that knows its line.
    pub fn of_error(error: Error) -> Self {
        Self::new(error.line().unwrap_or(1), Err(error))
    }

    pub fn record(&self) -> Record<'_, Board> {
        self.tags.record(self.line, self.board.as_ref().map_err(Error::clone))
    }

    pub fn is_misshapen(&self) -> bool {
        self.board.as_ref().is_err_and(|error| error.kind() == ErrorKind::Shape)
    }

    /// Keeps the text, if the board is bad.
    pub fn or_refused(self, refused: impl FnOnce() -> Refused) -> Self {
        if self.board.is_ok() {
            return self;
        }
        Self { refused: Some(Box::new(refused())), ..self }
    }
}

/// What free text is made of.
pub(crate) enum Item {
    Value(Parsed),
    /// A board in lines of text, good or bad.
    Entry(Entry),
    /// A line that was taken for decoration.
    Skipped(Passage),
}
