//! A stencil whose cells are one byte each, laid out to be compared sixteen bytes at a time.
//!
//! ```text
//! {"id":17,"board":[[1,2,0],[0,1,2],[0,0,1]],"ply":5}
//! └─head─┘└───────────────body──────────────┘└─tail─┘
//! ```
//!
//! A record with no values beside its board is all body.

use wide::u8x16;

use super::stencil::Stencil;
use super::steps::{Slot, Step};
use crate::bits::LANES;

/// Sixteen bytes of the body.
#[derive(Clone, Copy)]
pub(super) struct Chunk {
    /// The text of the empty board.
    fixed: u8x16,
    /// All ones where a cell is.
    cells: u8x16,
    /// All ones past the end of the body.
    beyond: u8x16,
}

impl Chunk {
    /// Masks of the bytes that match, that are X, and that are O.
    #[inline(always)]
    pub fn compare(&self, text: &[u8; LANES], [x, o]: [u8x16; 2]) -> [u8x16; 3] {
        let text = u8x16::from(*text);
        let (is_x, is_o) = (text.simd_eq(x) & self.cells, text.simd_eq(o) & self.cells);
        [text.simd_eq(self.fixed) | self.beyond | is_x | is_o, is_x, is_o]
    }
}

pub(super) struct Body {
    pub head: Vec<Step>,
    /// The text of the empty board.
    pub text: Vec<u8>,
    pub tail: Vec<Step>,
    /// The bytes of X and O.
    pub marks: [u8; 2],
    /// Where each cell of the upright board is in the text.
    pub offsets: Vec<usize>,
}

impl Body {
    /// `None` if a mark is wider than a byte.
    pub fn new(Stencil { steps, marks, board, .. }: &Stencil) -> Option<Self> {
        let [empty, x, o] = marks.map(|mark| mark.bytes().next().filter(|_| mark.length == 1));
        let is_value = |step: &Step| matches!(step.then, Slot::Value(_));
        let first_cell = steps.iter().position(|step| matches!(step.then, Slot::Cell(_)))?;
        let start = steps[..first_cell].iter().rposition(is_value).map_or(0, |last| last + 1);
        let end = start + steps[start..].iter().take_while(|step| !is_value(step)).count();
        let (mut text, mut offsets) = (Vec::new(), vec![0; board.cells().len()]);
        for step in &steps[start..end] {
            text.extend(step.fixed.bytes());
            if let Slot::Cell(index) = step.then {
                offsets[index] = text.len();
                text.push(empty?);
            }
        }
        let (head, tail) = (steps[..start].to_vec(), steps[end..].to_vec());
        Some(Self { head, text, tail, marks: [x?, o?], offsets })
    }

    pub fn chunks(&self, count: usize) -> Vec<Chunk> {
        let [mut fixed, mut cells, mut beyond] = [0; 3].map(|_| vec![0; count * LANES]);
        fixed[..self.text.len()].copy_from_slice(&self.text);
        beyond[self.text.len()..].fill(u8::MAX);
        self.offsets.iter().for_each(|&at| cells[at] = u8::MAX);
        let chunk = |index: usize| {
            let [fixed, cells, beyond] =
                [&fixed, &cells, &beyond].map(|bytes| u8x16::from(bytes.as_chunks().0[index]));
            Chunk { fixed, cells, beyond }
        };
        (0..count).map(chunk).collect()
    }
}
