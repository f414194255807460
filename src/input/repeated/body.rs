//! A stencil whose cells are one byte each, laid out to be compared sixteen bytes at a time.
//!
//! ```text
//! {"id":17,"board":[[1,2,0],[0,1,2],[0,0,1]],"ply":5}
//! └─head─┘└───────────────body──────────────┘└─tail─┘
//! ```
//!
//! A record with no values beside its board is all body.

use wide::u8x16;

use super::segments::{Segment, Slot};
use super::stencil::Stencil;
use crate::bits::LANES;

/// Sixteen bytes of the body.
#[derive(Clone, Copy)]
pub(super) struct Chunk {
    /// A part of each of the body's three texts.
    boards: [u8x16; 3],
    /// All ones past the end of the body.
    beyond: u8x16,
}

impl Chunk {
    /// Masks of the bytes that match, that are X, and that are O. Fixed text counts as both marks.
    #[inline(always)]
    pub fn compare(&self, text: &[u8; LANES]) -> [u8x16; 3] {
        let [is_empty, is_x, is_o] = self.boards.map(|board| board.simd_eq(u8x16::from(*text)));
        [is_empty | is_x | is_o | self.beyond, is_x, is_o]
    }
}

pub(super) struct FixedBody {
    pub head: Vec<Segment>,
    /// The texts of the boards that are all empty, all X and all O.
    pub texts: [Vec<u8>; 3],
    pub tail: Vec<Segment>,
    /// Where each cell of the upright board is in the text.
    pub offsets: Vec<usize>,
}

impl FixedBody {
    /// `None` if a mark is wider than a byte.
    pub fn new(Stencil { segments, marks, board, .. }: &Stencil) -> Option<Self> {
        if marks.iter().any(|mark| mark.length > 1) {
            return None;
        }
        let is_value = |segment: &Segment| matches!(segment.then, Slot::Value { .. });
        let first_cell =
            segments.iter().position(|segment| matches!(segment.then, Slot::Cell(_)))?;
        let start = segments[..first_cell].iter().rposition(is_value).map_or(0, |last| last + 1);
        let end = start + segments[start..].iter().take_while(|segment| !is_value(segment)).count();
        let mut texts = [const { Vec::new() }; 3];
        let mut offsets = vec![0; board.cells().len()];
        for (text, mark) in texts.iter_mut().zip(marks) {
            for segment in &segments[start..end] {
                text.extend(segment.fixed.bytes());
                if let Slot::Cell(index) = segment.then {
                    offsets[index] = text.len();
                    text.extend(mark.bytes());
                }
            }
        }
        Some(Self {
            head: segments[..start].to_vec(),
            texts,
            tail: segments[end..].to_vec(),
            offsets,
        })
    }

    /// The sixteen bytes with this index, which may lie past the end.
    pub fn chunk(&self, index: usize) -> Chunk {
        let places: [usize; LANES] = std::array::from_fn(|lane| index * LANES + lane);
        let part = |text: &Vec<u8>| places.map(|at| text.get(at).copied().unwrap_or(0)).into();
        let beyond = places.map(|at| if at < self.texts[0].len() { 0 } else { u8::MAX });
        Chunk { boards: self.texts.each_ref().map(part), beyond: beyond.into() }
    }
}
