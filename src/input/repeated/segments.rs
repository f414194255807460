//! The segments by which a stencil passes over a record: fixed text, a cell, or a value beside it.

use std::hint::select_unpredictable;

use crate::Cell;
use crate::input::brackets::json::plain_scalar_length;

/// Enough for a list of moves beside the board.
pub(super) const LIST_LEVELS: usize = 2;

/// Up to eight bytes, which are compared in one load.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ShortText {
    bits: u64,
    mask: u64,
    pub length: usize,
}

impl ShortText {
    pub const LONGEST: usize = 8;

    pub fn new(bytes: &[u8]) -> Self {
        let bits = load(bytes);
        let mask = load(&[u8::MAX; Self::LONGEST][..bytes.len()]);
        Self { bits, mask, length: bytes.len() }
    }

    pub fn bytes(self) -> impl Iterator<Item = u8> {
        self.bits.to_le_bytes().into_iter().take(self.length)
    }

    fn begins(self, loaded: u64) -> bool {
        loaded & self.mask == self.bits
    }
}

/// The first eight bytes, with zeros for any that are missing.
#[inline]
fn load(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(&word) => u64::from_le_bytes(word),
        None => bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// Some fixed text, and what comes after it.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub fixed: ShortText,
    pub then: Slot,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot {
    Nothing,
    /// The cell with this index on the upright board.
    Cell(usize),
    /// A JSON number, word or plain string, or a list of them.
    Value {
        is_id: bool,
    },
}

impl Segment {
    /// Passes the fixed text at `at`.
    #[inline]
    pub fn pass_fixed(&self, text: &[u8], at: usize) -> Option<usize> {
        self.fixed.begins(load(text.get(at..)?)).then_some(at + self.fixed.length)
    }
}

/// Passes segments that have no cell.
#[inline(always)]
pub(super) fn pass(segments: &[Segment], text: &[u8], mut at: usize) -> Option<usize> {
    for segment in segments {
        at = segment.pass_fixed(text, at)?;
        if segment.then != Slot::Nothing {
            at += value_length(text.get(at..)?, LIST_LEVELS)?;
        }
    }
    Some(at)
}

/// The length of a plain scalar, or of so many levels of lists of them.
#[inline]
pub(super) fn value_length(text: &[u8], levels: usize) -> Option<usize> {
    if levels == 0 || text.first() != Some(&b'[') {
        return plain_scalar_length(text);
    }
    let mut at = 1;
    while text.get(at) != Some(&b']') {
        let is_first = at == 1;
        if !is_first {
            if text.get(at) != Some(&b',') {
                return None;
            }
            at += 1;
        }
        if text.get(at) == Some(&b' ') {
            at += 1;
        }
        at += value_length(&text[at..], levels - 1)?;
    }
    Some(at + 1)
}

/// The mark that the text begins with, and its length. A branch on it could not be predicted.
#[inline]
pub(super) fn mark(text: &[u8], marks: &[ShortText; 3]) -> Option<(Cell, usize)> {
    let loaded = load(text);
    let mut found = (Cell::Empty, 0);
    for (cell, mark) in Cell::ALL.into_iter().zip(marks) {
        found = select_unpredictable(mark.begins(loaded), (cell, mark.length), found);
    }
    (found.1 > 0).then_some(found)
}
