//! Readings that stand, although another is likely.

use std::fmt;

/// What sort of doubt a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// A game's record has a board that is not the one its moves reach.
    UnusedBoard,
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
            UnusedBoard => ("the moves do not reach the record's board", "see --start-key board"),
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
