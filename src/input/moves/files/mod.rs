//! Gomoku's game files. Each brings its own board, and may name its rule.

pub(super) mod psq;
mod rule;
pub(super) mod sgf;
mod sgf_tree;

use crate::{Board, Error, Size};

/// The size that two numbers give, as both formats have them: the columns first.
fn size_of(columns: &str, rows: &str) -> Option<Result<Size, Error>> {
    Some(Board::size_of(rows.trim().parse().ok()?, columns.trim().parse().ok()?))
}
