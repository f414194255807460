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
        [Cell::Empty, Cell::X, Cell::O, Cell::Empty][(self.0 & Self::CELL) as usize]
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

/// Each slot has a text of up to four bytes, its length and its meaning. Being one word, it can be
/// shared between threads with no lock.
pub(super) struct MeaningTable([AtomicU64; 128]);

impl MeaningTable {
    const MEANING_BITS: u32 = 24;

    pub const fn new() -> Self {
        Self([const { AtomicU64::new(0) }; 128])
    }

    /// The meaning of a text, if it has been put here and not been displaced.
    #[inline(always)]
    pub fn get(&self, text: &[u8]) -> Option<Meaning> {
        let key = key_of(text)?;
        let entry = self.slot(key).load(Ordering::Relaxed);
        let meaning = Meaning(entry as u32 & ((1 << Self::MEANING_BITS) - 1));
        (entry >> Self::MEANING_BITS == key).then_some(meaning)
    }

    pub fn put(&self, text: &[u8], meaning: Meaning) {
        if let Some(key) = key_of(text) {
            let entry = key << Self::MEANING_BITS | u64::from(meaning.0);
            self.slot(key).store(entry, Ordering::Relaxed);
        }
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[(key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 57) as usize]
    }
}

/// The first byte, the middle two and the last are all that a text of up to four bytes has, and
/// taking them needs no branch on its length.
#[inline(always)]
fn key_of(text: &[u8]) -> Option<u64> {
    let Some(last) = text.len().checked_sub(1) else { return Some(0xFF << 32) };
    let bytes = [text[0], text[last / 2], text[text.len() / 2], text[last]];
    (text.len() <= 4).then_some(u64::from(u32::from_le_bytes(bytes)) | (text.len() as u64) << 32)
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
