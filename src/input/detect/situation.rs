//! What came last in a text, which decides how its next line is read.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Situation {
    /// No board has come yet, nor a line that could be part of one.
    #[default]
    AtStart,
    /// A grid may begin here.
    BetweenBoards,
    /// The same, and only blank lines have come since a grid, so a line that counts is its footer.
    BelowGrid,
    /// The next line must be a whole board too.
    AfterOneLineBoard { has_tabs: bool },
    /// The rest of a grid that broke a limit is being skipped.
    InOversizedGrid,
}

/// What has just been read.
#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    BlankLine,
    Prose,
    /// Lines that could have been a grid, and were none.
    Decoration,
    Grid,
    OversizedGrid,
    OneLineBoard {
        has_tabs: bool,
    },
}

impl Situation {
    pub fn after(self, event: Event) -> Self {
        match (self, event) {
            (Self::AtStart, Event::BlankLine | Event::Prose) => Self::AtStart,
            (Self::BelowGrid, Event::BlankLine) => Self::BelowGrid,
            (_, Event::BlankLine | Event::Prose | Event::Decoration) => Self::BetweenBoards,
            (_, Event::Grid) => Self::BelowGrid,
            (_, Event::OversizedGrid) => Self::InOversizedGrid,
            (_, Event::OneLineBoard { has_tabs }) => Self::AfterOneLineBoard { has_tabs },
        }
    }

    pub fn expects_one_line(self) -> bool {
        matches!(self, Self::AfterOneLineBoard { .. })
    }
}
