//! A line such as `_________` is an empty board, or a divider. The boards around it tell which.

use super::line::{DIVIDER_HINT, TextLine};
use crate::input::text::classify::Kind;
use crate::{Board, Cell, Error, ErrorKind};

/// The marks for an empty cell with which dividers are drawn too.
const STROKES: [char; 4] = ['_', '*', '+', '-'];

/// How the last board that showed it writes an empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum EmptyMark {
    #[default]
    Unknown,
    /// No board has shown it. A line of this stroke had to be answered at once, as an empty board.
    Assumed { stroke: char, line: u64 },
    /// The board was on one line, and had this stroke for its empty cells.
    Stroke(char),
    /// The board was a grid or a list, or had another mark.
    Other,
}

impl EmptyMark {
    /// Whether a line of strokes could be an empty board like the boards above it.
    pub fn allows(self, line: &TextLine) -> bool {
        match (self, stroke_of(line)) {
            (Self::Unknown, _) | (_, None) => true,
            (Self::Assumed { stroke, .. } | Self::Stroke(stroke), Some(own)) => stroke == own,
            (Self::Other, Some(_)) => false,
        }
    }

    /// Whether a line is made of the mark with which the boards write an empty cell.
    pub fn fills(self, line: &TextLine) -> bool {
        stroke_of(line).is_some_and(|stroke| self == Self::Stroke(stroke))
    }

    /// What is known after a good one-line board.
    pub fn after(self, line: &TextLine, board: &Board) -> Self {
        if let (Kind::EmptyBoard { .. }, Some(stroke)) = (line.kind, stroke_of(line)) {
            let assumed = Self::Assumed { stroke, line: line.passage.line };
            return if self == Self::Unknown { assumed } else { self };
        }
        let empty_cells = board.count(Cell::Empty);
        if empty_cells == 0 {
            return self;
        }
        let could_be_mark = |stroke: &char| line.text().matches(*stroke).count() >= empty_cells;
        STROKES.into_iter().find(could_be_mark).map_or(Self::Other, Self::Stroke)
    }

    /// Takes on what a later board shows. Fails if a line was wrongly assumed to be a board.
    pub fn become_known(&mut self, shown: Self) -> Result<(), Error> {
        match std::mem::replace(self, shown) {
            earlier @ Self::Assumed { stroke, line }
                if shown != earlier && shown != Self::Stroke(stroke) =>
            {
                let why = format!(
                    "this line of `{stroke}` was judged as an empty board, but the boards below show it to be a divider"
                );
                Err(ErrorKind::Ambiguous.because(why).with_hint(DIVIDER_HINT).on_line(line))
            }
            _ => Ok(()),
        }
    }
}

/// The stroke that a line repeats, if it has nothing else but spaces.
fn stroke_of(line: &TextLine) -> Option<char> {
    let text = line.text().trim();
    STROKES
        .into_iter()
        .find(|&stroke| text.starts_with(stroke) && text.chars().all(|c| c == stroke || c == ' '))
}
