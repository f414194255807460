//! What marks mean, in a table that fills itself as spellings are met. A cell then costs one
//! look-up, with no branch on which mark it is.

use std::fmt;
use std::ops::BitOr;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Cell;

/// A cell's meaning as bits, which can be joined to tell what a whole board holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Meaning(u32);

impl Meaning {
    /// The lowest two bits are the cell.
    const CELL: u32 = 0b11;
    pub const LETTER: Self = Self(1 << 2);
    /// 0, 1 or 2.
    pub const DIGIT: Self = Self(1 << 3);
    /// Any other number.
    pub const NUMBER: Self = Self(1 << 4);
    pub const UNKNOWN: Self = Self(1 << 5);
    /// From here on, there is a bit for each spelling of empty.
    const SPELLINGS: u32 = 6;

    pub fn of(cell: Cell) -> Self {
        Self(cell as u32)
    }

    pub fn spelling(index: usize) -> Self {
        Self(1 << (Self::SPELLINGS + index as u32))
    }

    #[inline]
    pub fn cell(self) -> Cell {
        static CELLS: [Cell; 4] = [Cell::Empty, Cell::X, Cell::O, Cell::Empty];
        CELLS[(self.0 & Self::CELL) as usize]
    }

    #[inline]
    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn is_mark(self) -> bool {
        !self.has(Self::NUMBER | Self::UNKNOWN)
    }

    /// For cells joined together: whether each is what it is by itself, whatever its company.
    #[inline]
    pub fn is_plain(self) -> bool {
        let spellings = self.0 >> Self::SPELLINGS;
        self.is_mark()
            && !(self.has(Self::LETTER) && self.has(Self::DIGIT))
            && spellings & spellings.wrapping_sub(1) == 0
    }
}

impl BitOr for Meaning {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Each slot has the key of a text and its meaning. Being one word, it can be
/// shared between threads with no lock.
pub(super) struct MeaningTable([[AtomicU64; 2]; 128]);

impl MeaningTable {
    const MEANING_BITS: u32 = 24;

    pub const fn new() -> Self {
        Self([const { [const { AtomicU64::new(0) }; 2] }; 128])
    }

    /// The meaning of a text, if it has been put here and not been displaced.
    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Meaning> {
        let look = |slot: &AtomicU64| {
            let entry = slot.load(Ordering::Relaxed);
            let meaning = Meaning(entry as u32 & ((1 << Self::MEANING_BITS) - 1));
            (entry >> Self::MEANING_BITS == key.0).then_some(meaning)
        };
        let [first, second] = self.slots(key);
        look(first).or_else(|| look(second))
    }

    pub fn put(&self, key: Key, meaning: Meaning) {
        let [first, second] = self.slots(key);
        let slot = if first.load(Ordering::Relaxed) == 0 { first } else { second };
        slot.store(key.0 << Self::MEANING_BITS | u64::from(meaning.0), Ordering::Relaxed);
    }

    /// With two for each hash, a pair of texts cannot keep displacing each other.
    #[inline(always)]
    fn slots(&self, key: Key) -> &[AtomicU64; 2] {
        &self.0[(key.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 57) as usize]
    }
}

/// A text of up to four bytes as a number, with a 1 above its last byte.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Key(u64);

impl Key {
    /// The key of the first `length` bytes. Those after them let it be loaded in one step.
    #[inline(always)]
    pub fn of(bytes: &[u8], length: usize) -> Option<Self> {
        static TOPS: [u64; 5] = [1, 1 << 8, 1 << 16, 1 << 24, 1 << 32];
        let top = *TOPS.get(length)?;
        Some(Self(match bytes.first_chunk() {
            Some(&word) => top | u64::from(u32::from_le_bytes(word)) & (top - 1),
            None => bytes[..length].iter().rfold(1, |key, &byte| key << 8 | u64::from(byte)),
        }))
    }
}

/// What it holds follows from the marks that it belongs to, so it adds nothing to them.
impl PartialEq for MeaningTable {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for MeaningTable {}

impl fmt::Debug for MeaningTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
