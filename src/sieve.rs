//! A faster way to the verdict on a good board of up to 19x19, beside the plain one in `judge`.
//!
//! Shifts of each player's bits find the few cells at which a line could begin, and only those are
//! walked. A larger board is walked whole, and `judge` explains one that has a fault.

use wide::{u8x16, u64x2};

use crate::bits::{LANES, WORD, lengthened};
use crate::lines::{line_from, winning_lines};
use crate::rules::{Goal, MarkCounts};
use crate::verdict::Win;
use crate::{Board, Cell, Direction, Rules, Verdict};

/// `None` if something is wrong with the board.
pub(crate) fn verdict(rules: &Rules, board: &Board) -> Option<Verdict> {
    let goal = rules.goal(Some(board.size()))?;
    let is_misshapen = rules.size().is_some_and(|expected| expected != board.size());
    if is_misshapen || (rules.has_gravity() && has_floating_mark(board)) {
        return None;
    }
    let mut win = None;
    let mut has_two_winners = false;
    let marks = for_each_line(board, goal, |(player, line)| {
        let (winner, _) = *win.get_or_insert((player, line));
        if player != winner {
            has_two_winners = true;
        }
    });
    if has_two_winners {
        return None;
    }
    Some(Verdict::new(win, Some(board.size().area() - marks.total()), rules.turn(marks)))
}

/// Visits what [`winning_lines`] returns, and counts the marks on the way.
pub(crate) fn for_each_line(board: &Board, goal: Goal, mut visit: impl FnMut(Win)) -> MarkCounts {
    let size = board.size();
    let shifts_fit_a_word = (2..WORD - 1).contains(&size.columns()) && goal.length <= WORD;
    match size.area().div_ceil(WORD) {
        1 if shifts_fit_a_word => sift::<1>(board, goal, visit),
        2..=4 if shifts_fit_a_word => sift::<4>(board, goal, visit),
        5..=6 if shifts_fit_a_word => sift::<6>(board, goal, visit),
        _ => {
            winning_lines(board, goal).for_each(&mut visit);
            MarkCounts::of(board)
        }
    }
}

fn sift<const WORDS: usize>(board: &Board, goal: Goal, mut visit: impl FnMut(Win)) -> MarkCounts {
    let bits = bits_of::<WORDS>(board);
    let columns = board.size().columns() as u32;
    let steps = [1, columns, columns + 1, columns - 1];
    let mut starts = [bits; 4];
    for _ in 1..goal.length {
        for (runs, step) in starts.iter_mut().zip(steps) {
            *runs = lengthened(&bits, runs, step);
        }
    }
    for word in 0..WORDS {
        let starts = starts.each_ref().map(|words| either_player(words[word]));
        let mut remaining = starts.iter().fold(0, |all, starts| all | starts);
        while remaining != 0 {
            let bit = remaining.trailing_zeros() as usize;
            remaining &= remaining - 1;
            for direction in Direction::ALL {
                if starts[direction as usize] >> bit & 1 == 1
                    && let Some(win) = line_from(board, goal, word * WORD + bit, direction)
                {
                    visit(win);
                }
            }
        }
    }
    let count =
        |lane: usize| bits.iter().map(move |word| word.as_array()[lane]).map(u64::count_ones);
    MarkCounts([0, 1].map(|lane| count(lane).sum::<u32>() as usize))
}

/// A bit for each cell in reading order, with X in one lane and O in the other.
fn bits_of<const WORDS: usize>(board: &Board) -> [u64x2; WORDS] {
    let mut words = [[0_u64; 2]; WORDS];
    let (chunks, rest) = board.cells().as_chunks::<LANES>();
    for (index, chunk) in (0..).step_by(LANES).zip(chunks) {
        let chunk = u8x16::from(chunk.map(|cell| cell as u8));
        for (bits, mark) in words[index / WORD].iter_mut().zip([Cell::X, Cell::O]) {
            let found = chunk.simd_eq(u8x16::splat(mark as u8)).to_bitmask();
            *bits |= u64::from(found) << (index % WORD);
        }
    }
    // For the last few cells, X's bits go in the low half of `both` and O's in the high half.
    static SPREAD: [u32; 3] = [0, 1, 1 << LANES];
    let both = rest.iter().rfold(0, |both, &cell| both << 1 | SPREAD[cell as usize]);
    let index = chunks.len() * LANES;
    if let Some([x, o]) = words.get_mut(index / WORD) {
        *x |= u64::from(both as u16) << (index % WORD);
        *o |= u64::from(both >> LANES) << (index % WORD);
    }
    words.map(u64x2::from)
}

/// A look at all cells at once is quicker than a search that may stop.
fn has_floating_mark(board: &Board) -> bool {
    let stacked = board.cells().iter().zip(&board.cells()[board.size().columns()..]);
    stacked
        .fold(false, |any, (&upper, &lower)| any | (upper != Cell::Empty) & (lower == Cell::Empty))
}

fn either_player(lanes: u64x2) -> u64 {
    let [x, o] = lanes.to_array();
    x | o
}
