//! Three grids side by side have a board's cells on each of their three lines.
//!
//! ```text
//! X..   X..   XX.
//! ...   .O.   .O.
//! ...   ...   ...
//! ```
//!
//! A client may be waiting for the answer to each line, so the error follows when the run has ended.

use super::line::TextLine;
use crate::input::Options;
use crate::input::text::Row;
use crate::input::text::classify::Kind;
use crate::{Error, ErrorKind};

/// The one-line boards with wide gaps between their rows that came last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum WideLines {
    #[default]
    None,
    Few {
        first_line: u64,
        count: usize,
    },
    /// There are more of them than a grid has rows.
    Many,
}

impl WideLines {
    /// Takes the next line, if one comes. Fails if a run has ended that may be grids.
    pub fn note(&mut self, next: Option<&TextLine>, options: &Options) -> Result<(), Error> {
        let height = options.written_size().map_or(0, |size| size.rows);
        let before = std::mem::take(self);
        if let Some(line) = next.filter(|line| has_rows_apart(line, height, options)) {
            *self = match before {
                Self::None => Self::Few { first_line: line.passage.line, count: 1 },
                Self::Few { first_line, count } if count < height => {
                    Self::Few { first_line, count: count + 1 }
                }
                Self::Few { .. } | Self::Many => Self::Many,
            };
            return Ok(());
        }
        match before {
            Self::Few { first_line, count } if count == height => {
                Err(may_be_grids(count).on_line(first_line))
            }
            _ => Ok(()),
        }
    }
}

fn may_be_grids(count: usize) -> Error {
    let why = format!("these {count} lines were judged one by one, but may be grids side by side");
    let hint = "print grids one below the other; if each line is a board, pass --lines";
    ErrorKind::Ambiguous.because(why).with_hint(hint)
}

/// Whether a line is a board with more than one space between its rows.
fn has_rows_apart(line: &TextLine, height: usize, options: &Options) -> bool {
    let is_board = matches!(line.kind, Kind::Board | Kind::EmptyBoard { .. });
    if !is_board || height < 2 {
        return false;
    }
    let parts = line.text().split('\t').flat_map(|part| part.split("  "));
    let mut parts = parts.filter(|part| !part.trim().is_empty());
    parts.clone().count() == height
        && parts.all(|part| Some(Row::split(part, options).inner().len()) == options.width())
}
