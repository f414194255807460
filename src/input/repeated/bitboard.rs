//! States straight from the text, which is its own bitboard: one bit for each byte.
//!
//! ```text
//! text   [[1,2,0],[0,1,2],[0,0,1]]
//! X        1         1         1       a bit where X's byte is
//!          └─── 10 ──┴─── 10 ──┘       down-right is 10 bytes on; across 2, down 8, down-left 6
//! ```
//!
//! A mask of the cells from which a line fits rules out the runs that wrap round an edge.

use std::ops::Range;

use wide::{u8x16, u64x2};

use super::body::{Chunk, FixedBody};
use super::segments;
use super::stencil::Stencil;
use crate::bits::{LANES, WORD, run_starts, shifted};
use crate::input::Options;
use crate::judge::validate_shape;
use crate::{Direction, Rules, Size, State};

const CHUNKS_PER_WORD: usize = WORD / LANES;
/// Enough for 19x19 with a space after each comma.
const MOST_WORDS: usize = 18;

/// A bit for each byte of the body.
type Mask = [u64; MOST_WORDS];

pub(super) struct Bitboard {
    body: FixedBody,
    chunks: Vec<Chunk>,
    in_a_row: usize,
    /// For each direction, the bytes between two cells, and the cells from which a line fits.
    segments: [u32; 4],
    starts: [Mask; 4],
    cells: Mask,
    gravity: Option<Gravity>,
}

struct Gravity {
    /// The bytes between two cells of a column, and the cells that have such a neighbour later in
    /// the text.
    segment: u32,
    pairs: Mask,
    later_is_lower: bool,
}

impl Bitboard {
    /// `None` unless the cells are evenly spaced, close together, and any long run wins.
    pub fn new(stencil: &Stencil, rules: &Rules, options: &Options) -> Option<Self> {
        let size = stencil.board.size();
        let body = FixedBody::new(stencil)?;
        let goal =
            validate_shape(rules, &stencil.board).ok().filter(|goal| !goal.exact && !goal.renju)?;
        if body.texts[0].len() > MOST_WORDS * WORD || goal.length > Size::MAX_SIDE {
            return None;
        }
        // Lines are the same whichever way up the board is, so they are sought as it is written.
        let written = if options.by_column { size.transposed() } else { size };
        let offset =
            |at| Some(body.offsets[options.order(false).upright(written.index(at)?, size)]);
        let places = || (0..written.area()).map(|index| written.position(index));
        let mask = |direction, segments| {
            let fitting =
                places().filter(|at| at.toward(direction, segments).and_then(offset).is_some());
            fitting.filter_map(offset).fold([0; MOST_WORDS], |mut mask, at| {
                mask[at / WORD] |= 1 << (at % WORD);
                mask
            })
        };
        let segment = |direction| {
            let mut segments =
                places().filter_map(|at| Some(offset(at.toward(direction, 1)?)? - offset(at)?));
            let first = segments.next().unwrap_or(1);
            (first < WORD && segments.all(|segment| segment == first)).then_some(first as u32)
        };
        let [across, down, down_right, down_left] = Direction::ALL.map(segment);
        let segments = [across?, down?, down_right?, down_left?];
        let falls = if options.by_column { Direction::Across } else { Direction::Down };
        Some(Self {
            in_a_row: goal.length,
            segments,
            starts: Direction::ALL.map(|direction| mask(direction, goal.length as i64 - 1)),
            cells: mask(Direction::Across, 0),
            gravity: rules.has_gravity().then(|| Gravity {
                segment: segments[falls as usize],
                pairs: mask(falls, 1),
                later_is_lower: !options.bottom_up,
            }),
            chunks: (0..MOST_WORDS * CHUNKS_PER_WORD).map(|index| body.chunk(index)).collect(),
            body,
        })
    }

    /// Adds the state of each good board at the start of the text, and returns where the last is.
    pub fn judge_all(&self, text: &[u8], states: &mut Vec<State>) -> Range<usize> {
        // With its sizes known, the compiler unrolls each loop and keeps the bits in registers.
        let judge = match self.body.texts[0].len().div_ceil(LANES) {
            1 => Self::judge_sized::<1, 1>,
            2 => Self::judge_sized::<2, 1>,
            3 => Self::judge_sized::<3, 1>,
            4..=6 => Self::judge_sized::<6, 2>,
            7 => Self::judge_sized::<7, 2>,
            8..=10 => Self::judge_sized::<10, 3>,
            11..=16 => Self::judge_sized::<16, 4>,
            17..=32 => Self::judge_sized::<32, 8>,
            33..=48 => Self::judge_sized::<48, 12>,
            _ => Self::judge_sized::<{ MOST_WORDS * CHUNKS_PER_WORD }, MOST_WORDS>,
        };
        judge(self, text, states)
    }

    fn judge_sized<const CHUNKS: usize, const WORDS: usize>(
        &self,
        text: &[u8],
        states: &mut Vec<State>,
    ) -> Range<usize> {
        let in_a_row = self.in_a_row;
        let gravity = self.gravity.as_ref();
        let has_values = !self.body.head.is_empty() || !self.body.tail.is_empty();
        // Tic-tac-toe and Connect Four each get a copy of the loop, with their rules as constants.
        if WORDS == 1 && in_a_row == 3 && gravity.is_none() && !has_values {
            return self.judge_each::<CHUNKS, WORDS>(text, states, (3, None, false));
        }
        if WORDS == 2 && in_a_row == 4 && !has_values {
            return self.judge_each::<CHUNKS, WORDS>(text, states, (4, gravity, false));
        }
        self.judge_each::<CHUNKS, WORDS>(text, states, (in_a_row, gravity, has_values))
    }

    #[inline(always)]
    fn judge_each<const CHUNKS: usize, const WORDS: usize>(
        &self,
        text: &[u8],
        states: &mut Vec<State>,
        (in_a_row, gravity, has_values): (usize, Option<&Gravity>, bool),
    ) -> Range<usize> {
        let FixedBody { head, tail, texts: [body, ..], .. } = &self.body;
        let body_chunks: [Chunk; CHUNKS] = std::array::from_fn(|index| self.chunks[index]);
        // With no values, the next record's place does not wait on this one's bytes.
        let pass =
            |segments, at| if has_values { segments::pass(segments, text, at) } else { Some(at) };
        let mut last = 0..0;
        // Whole chunks are loaded, so the last record that has been read in is left alone.
        while let Some(start) = pass(head, last.end)
            && let Some(chunks) =
                text.get(start..).and_then(|rest| rest.as_chunks().0.first_chunk())
            && let Some(bits) = bits_of::<CHUNKS, WORDS>(chunks, &body_chunks, &self.cells)
            && let Some(state) = self.state(&bits, in_a_row, gravity)
            && let Some(end) = pass(tail, start + body.len()).filter(|&end| end <= text.len())
        {
            states.push(state);
            last = last.end..end;
        }
        last
    }

    /// The cells at which X has a line, and those at which O has.
    #[inline(always)]
    fn lines<const WORDS: usize>(&self, bits: &[u64x2; WORDS], length: usize) -> [u64; 2] {
        let mut lines = u64x2::splat(0);
        for (&segment, starts) in self.segments.iter().zip(&self.starts) {
            for (runs, &starts) in run_starts(bits, segment, length).into_iter().zip(starts) {
                lines |= runs & u64x2::splat(starts);
            }
        }
        lines.to_array()
    }

    /// `None` if both players have a line or a mark floats: the plain evaluation explains those.
    #[inline(always)]
    fn state<const WORDS: usize>(
        &self,
        bits: &[u64x2; WORDS],
        in_a_row: usize,
        gravity: Option<&Gravity>,
    ) -> Option<State> {
        let [x_lines, o_lines] = self.lines(bits, in_a_row);
        let taken = bits.map(|bits| bits.as_array()[0] | bits.as_array()[1]);
        let empty =
            taken.iter().zip(&self.cells).fold(0, |all, (taken, cells)| all | (cells ^ taken));
        let floats = gravity.is_some_and(|gravity| {
            let later = shifted(&taken, gravity.segment);
            let (upper, lower) =
                if gravity.later_is_lower { (taken, later) } else { (later, taken) };
            let floating = |word: usize| gravity.pairs[word] & upper[word] & !lower[word];
            (0..WORDS).fold(0, |all, word| all | floating(word)) != 0
        });
        if x_lines.min(o_lines) != 0 || floats {
            return None;
        }
        Some(State::of(x_lines | o_lines != 0, empty != 0))
    }
}

/// The bits of X and of O, if the text matches.
#[inline(always)]
fn bits_of<const CHUNKS: usize, const WORDS: usize>(
    text: &[[u8; LANES]; CHUNKS],
    body: &[Chunk; CHUNKS],
    cells: &Mask,
) -> Option<[u64x2; WORDS]> {
    let mut all_match = u8x16::splat(u8::MAX);
    let bits = std::array::from_fn(|word| {
        let mut players = [0; 2];
        for index in word * CHUNKS_PER_WORD..CHUNKS.min((word + 1) * CHUNKS_PER_WORD) {
            let [matches, x, o] = body[index].compare(&text[index]);
            all_match &= matches;
            players[0] |= u64::from(x.to_bitmask()) << (index * LANES % WORD);
            players[1] |= u64::from(o.to_bitmask()) << (index * LANES % WORD);
        }
        u64x2::from(players.map(|bits| bits & cells[word]))
    });
    all_match.all().then_some(bits)
}
