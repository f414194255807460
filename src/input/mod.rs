//! From bytes to records: [`Boards`] reads boards as programs print them, and [`Games`] reads
//! and plays lists of moves. Both stream, in memory that does not grow with the number of records.
//!
//! Each way to read a text is weighed against the expected size, and one must fit. Where two fit,
//! the record is an error of kind [`Ambiguous`](crate::ErrorKind::Ambiguous), never a guess.

mod boards;
mod bracket;
mod decode;
mod fast;
mod fault;
mod frame;
mod marks;
mod piece;
mod replay;
mod resolve;
mod source;
mod table;
mod text;

use std::io;

pub use self::boards::Boards;
use self::bracket::value::Syntax;
pub use self::marks::Marks;
pub use self::replay::{Games, ReplayOptions};
use crate::{Error, Size};

/// The most text that one board or game may take.
const MAX_TEXT: usize = 128 << 20;
/// The most levels that brackets may nest.
const MAX_DEPTH: usize = 128;
/// The most rows or columns in a grid: the longest side, and room for labels and borders.
const MAX_FRAMED_SIDE: usize = Size::MAX_SIDE + 8;

/// How boards are written. The default expects 3x3 with the usual marks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The size of every board; `None` takes each in the shape it comes in.
    pub size: Option<Size>,
    /// How the three kinds of cell are spelled.
    pub marks: Marks,
    /// The input lists columns in place of rows, flat boards included.
    pub by_column: bool,
    /// The bottom row comes first.
    pub bottom_up: bool,
    /// Takes an outer row or column that counts, either way, for labels.
    pub labels: bool,
    /// The key of the board in an object.
    pub board_key: String,
}

impl Options {
    /// The usual reading of boards of `size`, or of any size.
    pub fn new(size: Option<Size>) -> Self {
        let (marks, board_key) = (Marks::default(), "board".to_owned());
        Self { size, marks, by_column: false, bottom_up: false, labels: false, board_key }
    }

    /// Lines by cells on a line, as the text has them.
    fn written_size(&self) -> Option<Size> {
        self.size.map(|size| if self.by_column { size.transposed() } else { size })
    }

    fn syntax(&self) -> Syntax<'_> {
        Syntax { key: &self.board_key, hash_comments: !self.marks.claims('#') }
    }

    fn width(&self) -> Option<usize> {
        self.written_size().map(Size::columns)
    }

    fn area(&self) -> Option<usize> {
        self.size.map(Size::area)
    }

    /// How many cells of one line are worth keeping: any more, and it is no row and no board.
    fn cell_limit(&self) -> usize {
        MAX_FRAMED_SIDE.max(self.area().unwrap_or(0) + 2) + 1
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new(crate::Rules::default().size())
    }
}

/// One board or game of the input, good or bad. It borrows from its reader until the next one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<'a, T> {
    /// The line on which it begins, from 1.
    pub line: u64,
    /// The object's `id`, as JSON on one line with its digits unchanged.
    pub id: Option<&'a str>,
    /// The object's `expect`, as JSON.
    pub expect: Option<&'a str>,
    /// The object's `state`, as JSON.
    pub state: Option<&'a str>,
    /// What was read, or what is wrong with it. Reading goes on after an error.
    pub content: Result<&'a T, Error>,
}

/// Why an input as a whole could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Reading failed, or a callback did.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input ended without one record, good or bad.
    #[error(transparent)]
    Empty(Error),
}

/// What an object says about its board or game, each part as JSON.
#[derive(Clone, Debug, Default, PartialEq)]
struct Tags([Option<String>; Tags::KEYS.len()]);

impl Tags {
    const ID: usize = 0;
    const KEYS: [&str; 3] = ["id", "expect", "state"];

    /// Sets one tag from ASCII, in the room that it has.
    #[inline]
    fn set(&mut self, index: usize, json: &[u8]) {
        let tag = self.0[index].get_or_insert_default();
        tag.clear();
        tag.extend(json.iter().map(|&byte| char::from(byte & 0x7F)));
    }

    #[inline]
    fn record<'a, T>(&'a self, line: u64, content: Result<&'a T, Error>) -> Record<'a, T> {
        let [id, expect, state] = self.0.each_ref().map(Option::as_deref);
        Record { line, id, expect, state, content }
    }
}
