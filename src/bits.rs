//! Lines found by shifting bits, for the fast paths. X and O go side by side, in two lanes.
//!
//! ```text
//! cells   X O . . X O . . X      three columns, so down-right is 4 cells on
//! bits    1 0 0 0 1 0 0 0 1
//!         └── 4 ──┴── 4 ──┘
//! ```
//!
//! `bits & (bits >> 4)` keeps each X that has another down-right of it. After k − 1 such steps,
//! each bit that is left begins a line, unless that line would wrap round an edge.

use std::ops::{BitOr, Shl, Shr};

use wide::{u8x16, u64x2};

use crate::{Board, Cell};

pub(crate) const WORD: usize = u64::BITS as usize;
/// How many bytes are compared at once.
pub(crate) const LANES: usize = 16;

/// The bits that begin `length` in a row, `step` apart.
#[inline(always)]
pub(crate) fn run_starts<const WORDS: usize>(
    bits: &[u64x2; WORDS],
    step: u32,
    length: usize,
) -> [u64x2; WORDS] {
    (1..length).fold(*bits, |runs, _| {
        let later = shifted(&runs, step);
        std::array::from_fn(|word| bits[word] & later[word])
    })
}

/// The words as one number, shifted right by 1 to 63.
#[inline(always)]
pub(crate) fn shifted<T, const WORDS: usize>(words: &[T; WORDS], step: u32) -> [T; WORDS]
where
    T: Copy + Shr<u32, Output = T> + Shl<u32, Output = T> + BitOr<Output = T>,
{
    std::array::from_fn(|word| match words.get(word + 1) {
        Some(&next) => words[word] >> step | next << (u64::BITS - step),
        None => words[word] >> step,
    })
}

/// Visits, in reading order, the index of every cell that begins `length` equal marks in a row,
/// and perhaps of others. On a board of up to 19x19 the others are few; on a larger one, all.
#[inline]
pub(crate) fn for_each_possible_start(board: &Board, length: usize, visit: impl FnMut(usize)) {
    let (area, columns) = (board.size().area(), board.size().columns());
    match area.div_ceil(WORD) {
        _ if !(2..WORD - 1).contains(&columns) || length > WORD => (0..area).for_each(visit),
        1 => sieve::<1>(board, length, visit),
        2..=4 => sieve::<4>(board, length, visit),
        5..=6 => sieve::<6>(board, length, visit),
        _ => (0..area).for_each(visit),
    }
}

fn sieve<const WORDS: usize>(board: &Board, length: usize, mut visit: impl FnMut(usize)) {
    let mut words = [[0_u64; 2]; WORDS];
    let (chunks, rest) = board.cells().as_chunks::<LANES>();
    for (index, chunk) in (0..).step_by(LANES).zip(chunks) {
        let chunk = u8x16::from(chunk.map(|cell| cell as u8));
        for (bits, mark) in words[index / WORD].iter_mut().zip([Cell::X, Cell::O]) {
            *bits |=
                u64::from(chunk.simd_eq(u8x16::splat(mark as u8)).to_bitmask()) << (index % WORD);
        }
    }
    let index = chunks.len() * LANES;
    if let Some(word) = words.get_mut(index / WORD) {
        for (bits, mark) in word.iter_mut().zip([Cell::X, Cell::O]) {
            *bits |= rest.iter().rfold(0, |bits, &cell| bits << 1 | u64::from(cell == mark))
                << (index % WORD);
        }
    }

    let (bits, columns) = (words.map(u64x2::from), board.size().columns() as u32);
    let starts = [1, columns, columns + 1, columns - 1].map(|step| run_starts(&bits, step, length));
    for word in 0..WORDS {
        let [x, o] =
            starts.iter().fold(u64x2::splat(0), |all, starts| all | starts[word]).to_array();
        let mut left = x | o;
        while left != 0 {
            visit(word * WORD + left.trailing_zeros() as usize);
            left &= left - 1;
        }
    }
}
