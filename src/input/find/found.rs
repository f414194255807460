//! What a search looks for, and what it gives.

use crate::input::Options;
use crate::input::cells::{Marks, Texts, integer, is_number};
use crate::input::records::Entry;
use crate::input::source::{Fault, Passage};
use crate::{Board, ErrorKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// The boards that show their rows, whole or cut off.
    Boards,
    /// Also flat boards, and those with a row or a cell too many.
    Attempts,
}

/// A board, good or bad.
pub(crate) struct Found {
    pub entry: Entry,
    pub is_flat: bool,
}

impl From<Entry> for Found {
    fn from(entry: Entry) -> Self {
        Self { entry, is_flat: false }
    }
}

impl Found {
    /// What a passage shows. A fault in it has to point into `text`, which is the same passage.
    pub(super) fn new(
        passage: &Passage,
        text: &str,
        board: Result<Board, Fault>,
        options: &Options,
    ) -> Self {
        let board = board.map_err(|fault| fault.located(text, passage.line));
        Entry::shown(std::slice::from_ref(passage), board, &options.marks).into()
    }
}

pub(super) fn cut_off(text: &str) -> Fault {
    let fault = Fault::new(text, ErrorKind::Shape, "this board is short or cut off");
    fault.with_hint("--find needs all its rows")
}

/// Whether a board is good, or fails only for what its marks mean.
pub(super) fn has_marks_in_shape(board: &Result<Board, Fault>) -> bool {
    board.as_ref().err().is_none_or(|fault| fault.error.kind() == ErrorKind::Ambiguous)
}

/// Whether most are marks, and none is a fraction, as in a matrix of probabilities.
pub(super) fn are_meant_as_cells<'a>(cells: impl Texts<'a>, marks: &Marks) -> bool {
    let is_whole = |cell: &str| !is_number(cell.trim()) || integer(cell.trim()).is_some();
    2 * cells.clone().filter(|cell| marks.is_mark(cell)).count() > cells.clone().count()
        && cells.into_iter().all(is_whole)
}
