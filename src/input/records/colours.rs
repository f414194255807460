//! A board on which colour alone tells the players apart.

use std::collections::HashMap;
use std::ops::Range;

use super::Entry;
use crate::input::fault::range_of;
use crate::input::marks::Marks;
use crate::input::source::Source;
use crate::input::text::characters;
use crate::{Board, Cell, ErrorKind};

/// Refuses a board that shows one player's mark alone, if that came in two colours. `range` is
/// where the board was written.
pub(super) fn validate(entry: &mut Entry, source: &Source, range: Range<usize>, marks: &Marks) {
    if source.has_colours()
        && entry.board.as_ref().is_ok_and(|board| has_two_colours(board, source, range, marks))
    {
        entry.board = Err(ErrorKind::Ambiguous
            .because("the board has one mark in two colours, which may be the two players")
            .with_hint("print a different mark for each player")
            .on_line(entry.line));
    }
}

fn has_two_colours(board: &Board, source: &Source, range: Range<usize>, marks: &Marks) -> bool {
    let (mark, count) = match [board.count(Cell::X), board.count(Cell::O)] {
        [count, 0] => (Cell::X, count),
        [0, count] => (Cell::O, count),
        _ => return false,
    };
    let text = source.text(range);
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    let mut candidates: Vec<_> = words.filter(|word| marks.cell(word) == Some(mark)).collect();
    if candidates.len() < count {
        candidates = characters(text).filter(|cell| marks.cell(cell) == Some(mark)).collect();
    }
    let mut counts = HashMap::<_, usize>::new();
    for cell in &candidates {
        *counts.entry(source.colour_at(range_of(cell, source.window()).start)).or_default() += 1;
    }
    // Labels may look like the mark too, so it is enough that one colour could cover the cells.
    candidates.len() >= count && count > 0 && counts.values().all(|&coloured| coloured < count)
}
