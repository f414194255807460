//! Readings that stand, although another is likely.

use std::fmt;

/// What sort of doubt a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// Prose that was skipped holds a board.
    SkippedBoard,
    /// An array of boards looks like the one-hot planes of one board.
    Planes,
    /// Among grids, a line of one repeated mark was read as an empty board.
    Divider,
    /// With no size to go by, it is not sure which of a grid's blanks are cells.
    Decoration,
    /// A game's record has a board that is not the one its moves reach.
    UnusedBoard,
    /// A search skipped a board that is short or cut off.
    CutOff,
    /// A search skipped a grid that stands beside another.
    SideBySide,
    /// A table has two columns for the first field that the options ask for.
    RepeatedColumn,
    /// A key named `move` holds no move, or several.
    NotOneMove,
}

/// A doubt about how the input was read. A reader gives each kind at most once.
///
/// Its text says what was done, and which option of the `boardstate` command would settle it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// What it is about.
    pub kind: WarningKind,
    /// The line of input, from 1.
    pub line: u64,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use WarningKind::*;
        let (doubt, advice) = match self.kind {
            SkippedBoard => ("text that holds a board was skipped", "to judge it, pass --find"),
            Planes => ("these boards may be one in one-hot form", "see --planes and --channels"),
            Divider => ("a line of one mark was judged as a board", "if it is a rule, pass --find"),
            Decoration => ("this board's blanks may be cells or a border", "give its --size"),
            UnusedBoard => ("the moves do not reach the record's board", "see --start-key board"),
            CutOff => ("a board that is short or cut off was skipped", "it needs all its rows"),
            SideBySide => ("a second grid beside this one was skipped", "put one below the other"),
            RepeatedColumn => ("a column is there twice", "only the first is read"),
            NotOneMove => ("`move` holds no move, or several", "for single decisions, use review"),
        };
        write!(f, "{doubt}; {advice}")
    }
}

/// The warnings of one input.
#[derive(Default)]
pub(crate) struct Warnings {
    all: Vec<Warning>,
    taken: usize,
}

impl Warnings {
    pub fn has(&self, kind: WarningKind) -> bool {
        self.all.iter().any(|warning| warning.kind == kind)
    }

    pub fn add(&mut self, kind: WarningKind, line: u64) {
        if !self.has(kind) {
            self.all.push(Warning { kind, line });
        }
    }

    pub fn next(&mut self) -> Option<Warning> {
        let warning = *self.all.get(self.taken)?;
        self.taken += 1;
        Some(warning)
    }
}
