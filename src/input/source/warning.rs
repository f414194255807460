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
    /// With no size to go by, a board's only empty cells could be decoration.
    Decoration,
    /// A game's record has a board that is not the one its moves reach.
    UnusedBoard,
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
        f.write_str(match self.kind {
            WarningKind::SkippedBoard => {
                "text that holds a board was skipped; to judge boards among other text, pass --find"
            }
            WarningKind::Planes => {
                "these matrices were judged as separate boards; if they are one board in one-hot \
                 form, pass --planes or --channels"
            }
            WarningKind::Divider => {
                "a line of one repeated mark was judged as an empty board; if it only divides the \
                 grids, pass --find"
            }
            WarningKind::Decoration => {
                "this board's only empty cells may be a rule or a border; if so, give its --size"
            }
            WarningKind::UnusedBoard => {
                "the record's board is not the one that its moves reach; to play from that board, \
                 pass --start-key board"
            }
        })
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
