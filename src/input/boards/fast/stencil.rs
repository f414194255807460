//! The form of a record: these bytes fixed, and cells at these offsets.
//!
//! ```text
//! {"id":17,"board":[[1,2,0],[0,1,2],[0,0,1]],"ply":5}
//! └─head─┘└──────────────────body─────────────────┘└┘ tail, and the fixed end
//!                    ↑ ↑ ↑   ↑ ↑ ↑   ↑ ↑ ↑  cells
//! ```
//!
//! A record that is no object is all body.

use wide::u8x16;

use super::gaps::{self, Gap};
use crate::bits::LANES;
use crate::input::records::auto::{Auto, Context};
use crate::input::records::{Record, Tags};
use crate::{Board, Cell};

/// Sixteen bytes of the body.
#[derive(Clone, Copy)]
pub(super) struct Chunk {
    /// The text of the empty board.
    pub fixed: u8x16,
    /// All ones where a cell is.
    pub cells: u8x16,
    /// All ones past the end of the body.
    pub beyond: u8x16,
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

pub(super) struct Stencil {
    /// The record means what it does only in this context, and leaves it as it was.
    pub context: Context,
    pub head: Vec<Gap>,
    pub body: Vec<Chunk>,
    pub body_length: usize,
    pub tail: Vec<Gap>,
    pub end: Vec<u8>,
    /// The bytes of X and O.
    pub marks: [u8; 2],
    /// Where each cell of the upright board is in the body.
    pub offsets: Vec<usize>,
    /// How many lines a record takes, and how many of them come before its first.
    pub lines: u64,
    pub lines_before: u64,
    /// The record that was read last.
    pub line: u64,
    pub tags: Tags,
    pub board: Board,
}

impl Stencil {
    pub fn has_gaps(&self) -> bool {
        !self.head.is_empty() || !self.tail.is_empty()
    }

    /// Whether the stencil applies here. If the buffer ends within a record, this reads the rest.
    #[inline]
    pub fn is_ready(&self, auto: &mut Auto) -> bool {
        if auto.context() != Some(self.context) {
            return false;
        }
        while self.is_cut_short(auto.source.bytes()) && auto.source.read_more() {}
        !auto.source.has_colours()
    }

    /// Whether the general reader too would need more input. If it might not, reading could block
    /// while a record of another form waits for its answer.
    #[inline]
    fn is_cut_short(&self, text: &[u8]) -> bool {
        let agrees = |(at, byte): (usize, &u8)| {
            let chunk = &self.body[at / LANES];
            *byte == chunk.fixed.as_array()[at % LANES]
                || (chunk.cells.as_array()[at % LANES] != 0 && self.marks.contains(byte))
        };
        if self.has_gaps() {
            return text.len() < 2 * self.body_length && self.lines == 1 && !text.contains(&b'\n');
        }
        text.len() < self.body_length && text.iter().enumerate().all(agrees)
    }

    /// Reads the next record, if it matches.
    #[inline]
    pub fn read(&mut self, auto: &mut Auto) -> bool {
        if !self.is_ready(auto) {
            return false;
        }
        let Some(length) = self.fill(auto.source.window()) else { return false };
        self.line = auto.source.line_number(0) + self.lines_before;
        auto.source.consume_lines(length, self.lines);
        true
    }

    /// Whether these bytes are the body, with any marks in its cells.
    #[inline]
    fn matches(&self, text: &[u8]) -> bool {
        let marks = self.marks.map(u8x16::splat);
        let mut chunks = text.as_chunks().0.iter();
        let mut all_match = u8x16::splat(u8::MAX);
        for chunk in &self.body {
            let bytes = chunks.next().copied().unwrap_or_else(|| last_chunk(text));
            all_match &= chunk.compare(&bytes, marks)[0];
        }
        all_match.all()
    }

    #[inline]
    fn fill(&mut self, window: &str) -> Option<usize> {
        let text = window.as_bytes();
        let start =
            gaps::pass(&self.head, text, 0, |gap, value| gap.keep(&window[value], &mut self.tags))?;
        let body = text.get(start..start + self.body_length)?;
        if !self.matches(&text[start..]) {
            return None;
        }
        let end = gaps::pass(&self.tail, text, start + body.len(), |gap, value| {
            gap.keep(&window[value], &mut self.tags)
        })?;
        let end = gaps::pass_fixed(&self.end, text, end)?;
        for (cell, &offset) in self.board.cells_mut().iter_mut().zip(&self.offsets) {
            let [is_x, is_o] = self.marks.map(|mark| usize::from(body[offset] == mark));
            *cell = [Cell::Empty, Cell::X, Cell::O, Cell::Empty][is_x | is_o << 1];
        }
        Some(end)
    }

    #[inline]
    pub fn record(&self) -> Record<'_, Board> {
        self.tags.record(self.line, Ok(&self.board))
    }
}

/// The bytes after the last whole chunk, and zeros.
#[cold]
fn last_chunk(text: &[u8]) -> [u8; LANES] {
    let rest = text.as_chunks::<LANES>().1;
    std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0))
}
