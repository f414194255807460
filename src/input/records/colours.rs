//! A board on which colour alone tells the players apart.

use std::collections::HashMap;

use crate::input::Marks;
use crate::input::source::{Passage, range_of};
use crate::input::text::characters;
use crate::{Board, Cell, Error, ErrorKind};

/// Refuses a board that shows one player's mark alone, if that came in two colours.
pub(super) fn validate(board: Board, lines: &[Passage], marks: &Marks) -> Result<Board, Error> {
    if lines.iter().all(|line| line.colours.is_empty()) || !has_two_colours(&board, lines, marks) {
        return Ok(board);
    }
    let why = "the board has one mark in two colours, which may be the two players";
    Err(ErrorKind::Ambiguous.because(why).with_hint("print a different mark for each player"))
}

fn has_two_colours(board: &Board, lines: &[Passage], marks: &Marks) -> bool {
    let (mark, count) = match [board.count(Cell::X), board.count(Cell::O)] {
        [count, 0] => (Cell::X, count),
        [0, count] => (Cell::O, count),
        _ => return false,
    };
    let tally = |split: fn(&str) -> Vec<&str>| {
        let mut counts = HashMap::<_, usize>::new();
        for Passage { text, colours, .. } in lines {
            for cell in split(text).into_iter().filter(|cell| marks.cell(cell) == Some(mark)) {
                *counts.entry(colours.at(range_of(cell, text).start)).or_default() += 1;
            }
        }
        let has_found_all = counts.values().sum::<usize>() >= count;
        has_found_all.then_some(counts)
    };
    let words = tally(|text| text.split(|c: char| !c.is_alphanumeric() && c != '-').collect());
    let counts = words.or_else(|| tally(|text| characters(text).collect()));
    // Labels may look like the mark too, so it is enough that one colour could cover the cells.
    count > 0 && counts.is_some_and(|counts| counts.values().all(|&coloured| coloured < count))
}
