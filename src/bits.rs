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

use wide::u64x2;

pub(crate) const WORD: usize = u64::BITS as usize;
/// How many bytes are compared at once.
pub(crate) const LANES: usize = 16;

/// A bit for each cell, in so many words for each player.
pub(crate) type Bits<const WORDS: usize> = [u64x2; WORDS];

/// The bits that begin `length` in a row, `step` apart.
#[inline(always)]
pub(crate) fn run_starts<const N: usize>(bits: &Bits<N>, step: u32, length: usize) -> Bits<N> {
    // Four in a row are two pairs, which saves a shift.
    if length == 4 && 2 * step < u64::BITS {
        let pairs = lengthened(bits, bits, step);
        return lengthened(&pairs, &pairs, 2 * step);
    }
    (1..length).fold(*bits, |runs, _| lengthened(bits, &runs, step))
}

/// The bits that begin a run one longer than those that `runs` begin.
#[inline(always)]
pub(crate) fn lengthened<const N: usize>(bits: &Bits<N>, runs: &Bits<N>, step: u32) -> Bits<N> {
    let later = shifted(runs, step);
    std::array::from_fn(|word| bits[word] & later[word])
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
