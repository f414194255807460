//! From bytes to records: [`Boards`] reads boards as programs print them, and [`Games`] reads
//! and plays games, from their moves or from their boards. Both stream. Their memory does not grow with
//! the number of records, except that the ids which join records into games are all kept.
//!
//! A text that could be read in two ways is never guessed at. It is an error of kind
//! [`Ambiguous`](crate::ErrorKind::Ambiguous), whose hint says how to settle it.

// Each group uses only those above it.
mod source;

mod cells;
mod options;

mod brackets;

mod text;

mod records;

mod detect;
mod find;

mod general;

mod moves;
mod repeated;

mod hints;

mod boards;

mod from_boards;

use std::io;

pub use self::boards::Boards;
pub use self::cells::Marks;
pub use self::moves::{Games, PerRecord, ReplayOptions};
pub use self::options::{Framing, Options, Planes, Search};
pub use self::records::{Ignored, Record};
use crate::{Error, Size};

/// The most text that one board or game may take.
const MAX_TEXT: usize = 128 << 20;
/// The most levels that brackets may nest.
const MAX_DEPTH: usize = 128;
/// The most rows or columns in a grid: the longest side, and room for labels and borders.
const MAX_FRAMED_SIDE: usize = Size::MAX_SIDE + 8;
/// What a `.psq` file begins with.
const PSQ_SIGNATURE: &str = "Piskvorky";

/// Why an input as a whole could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input has no record, good or bad.
    #[error(transparent)]
    Empty(Error),
    /// One board is bad, and reading can go on. Only the iterator of [`Boards`] gives this.
    #[error(transparent)]
    Board(Error),
}
