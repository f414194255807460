//! One board or game of the input, with what the input says about it.

use super::colours;
use super::framed::Framed;
use crate::input::Marks;
use crate::input::source::Passage;
use crate::{Board, Error, Notation};

/// One board or game of the input, good or bad. It borrows from its reader until the next one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<'a, T> {
    /// The line on which it begins, from 1.
    pub line: u64,
    /// The object's `id`, as JSON on one line with its digits unchanged.
    pub id: Option<&'a str>,
    /// What was read, or what is wrong with it. Reading goes on after an error.
    pub content: Result<&'a T, Error>,
    /// How a game's moves were written. A board has the default.
    pub notation: Notation,
    fields: &'a [(String, String)],
}

impl<'a, T> Record<'a, T> {
    /// As JSON, the field that [`Options::with_field`](crate::input::Options::with_field) asked for
    /// under this path, if the record has it.
    pub fn field(&self, path: &str) -> Option<&'a str> {
        let (_, json) = self.fields.iter().find(|(own, _)| own == path)?;
        Some(json)
    }
}

/// What an object or a row says about its board or game, each part as JSON.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tags {
    pub id: Option<String>,
    /// The fields that the options ask for, each after its path.
    pub fields: Vec<(String, String)>,
}

impl Tags {
    pub fn record<'a, T>(&'a self, line: u64, content: Result<&'a T, Error>) -> Record<'a, T> {
        Record {
            line,
            id: self.id.as_deref(),
            content,
            notation: Notation::default(),
            fields: &self.fields,
        }
    }
}

/// A record of a board, as its reader keeps it.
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
    /// One with no tags. An error that has no line of its own gets this one.
    pub fn new(line: u64, board: Result<Board, Error>) -> Self {
        let board = board.map_err(|error| error.on_line_if_none(line));
        Self { line, tags: Tags::default(), board, refused: None }
    }

    /// What these lines show.
    pub fn shown(lines: &[Passage], board: Result<Board, Error>, marks: &Marks) -> Self {
        let board = board.and_then(|board| colours::validate(board, lines, marks));
        Self::new(lines.first().map_or(1, |first| first.line), board)
    }

    /// An error that knows its line.
    pub fn of_error(error: Error) -> Self {
        Self::new(error.line().unwrap_or(1), Err(error))
    }

    /// Keeps the text, if the board is bad.
    pub fn or_refused(self, refused: impl FnOnce() -> Refused) -> Self {
        Self { refused: self.board.is_err().then(refused).map(Box::new), ..self }
    }
}

/// What free text is made of.
pub(crate) enum Item {
    Value(Framed),
    /// A board in lines of text, good or bad.
    Entry(Entry),
    /// A line that was taken for decoration.
    Skipped(Passage),
}
