//! A position under gravity, in one word for each player.
//!
//! ```text
//!  .  .  .  .  .  .  .     A spare bit above each column keeps lines from wrapping.
//!  5 12 19 26 33 40 47
//!  4 11 18 25 32 39 46     One step up is a shift by 1, one to the right by 7, and
//!  3 10 17 24 31 38 45     the diagonals by 6 and 8.
//!  2  9 16 23 30 37 44
//!  1  8 15 22 29 36 43     Adding the bottom row to the taken cells carries a bit to
//!  0  7 14 21 28 35 42     the first free cell of every column at once.
//! ```

use super::clock::{Clock, Timed};
use super::score::{Scale, Score};
use super::search::Node;
use super::table::Key;
use crate::{Board, Player, Position};

const LONGEST_LINE: usize = 8;
/// With fewer empty cells, a position is quicker to search than to look up.
const FEWEST_KEPT: i32 = 8;
/// With fewer empty cells, a position is late.
const LATE: i32 = 19;

/// The size of the board and the length of a line.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shape {
    rows: u32,
    columns: u32,
    length: usize,
    bottom: u64,
    cells: u64,
    /// The top row, and every second row below it.
    even_from_top: u64,
}

impl Shape {
    pub const CONNECT_FOUR: Self = Self::new(6, 7, 4).unwrap();

    /// `None` if the game does not fit.
    pub const fn new(rows: usize, columns: usize, length: usize) -> Option<Self> {
        if (rows + 1) * columns > 64 || columns < 2 || length < 2 || length > LONGEST_LINE {
            return None;
        }
        let rows = rows as u32;
        let columns = columns as u32;
        let column = (1 << rows) - 1;
        let bottom = (((1u128 << ((rows + 1) * columns)) - 1) / ((2 << rows) - 1)) as u64;
        let even_from_top = bottom * (0xAAAA_AAAA_AAAA_AAAA >> (64 - rows));
        Some(Self { rows, columns, length, bottom, cells: bottom * column, even_from_top })
    }

    fn bit(self, at: Position) -> u64 {
        1 << (at.column as u32 * (self.rows + 1) + self.rows - 1 - at.row as u32)
    }

    /// The cells, free or not, that would complete a line of `marks`.
    ///
    /// ```text
    /// marks        . X X . X .
    /// before[2]    . . . 1 . .     two marks lie just before the cell
    /// after[1]     1 1 . 1 . .     one lies just after it
    /// both         . . . 1 . .     2 + 1 + the cell itself make four
    /// ```
    #[inline(always)]
    fn completions(self, marks: u64) -> u64 {
        let others = self.length - 1;
        let mut found = (0..others).fold(!0, |run, _| (run & marks) << 1);
        for step in [self.rows, self.rows + 1, self.rows + 2] {
            let mut before = [!0; LONGEST_LINE];
            for count in 1..=others {
                before[count] = (before[count - 1] & marks) << step;
            }
            let mut after = !0;
            for count in 0..=others {
                found |= after & before[others - count];
                after = (after & marks) >> step;
            }
        }
        found & self.cells
    }

    #[inline(always)]
    fn has_line(self, marks: u64) -> bool {
        let starts = |step| (1..self.length).fold(marks, |run, _| marks & run >> step);
        starts(1) | starts(self.rows) | starts(self.rows + 1) | starts(self.rows + 2) != 0
    }

    /// In each column, the cells below the lowest of `bits`; all of them if it has none.
    #[inline(always)]
    fn below(self, bits: u64) -> u64 {
        let stops = bits | self.bottom << self.rows;
        (stops - self.bottom) & !stops
    }

    #[inline(always)]
    fn mirrored(self, bits: u64) -> u64 {
        let height = self.rows + 1;
        let column = |index: u32| bits >> (index * height) & ((1 << height) - 1);
        (0..self.columns).fold(0, |mirror, index| mirror << height | column(index))
    }
}

/// With `CONNECT_FOUR`, the shape is a constant, and every shift and loop compiles to fixed code.
pub(super) struct Bitboard<const CONNECT_FOUR: bool> {
    shape: Shape,
    stones: Stones,
    /// Whether play can lead to both a position and its mirror image.
    has_mirror_images: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Stones {
    /// The marks of the player to move.
    own: u64,
    taken: u64,
    /// The free cells that would complete a line for the player to move, and for the opponent.
    own_wins: u64,
    threats: u64,
    empty: i32,
}

#[derive(Clone, Copy)]
pub(super) struct Drop {
    cell: u64,
    /// The player's `own_wins` after it.
    wins: u64,
}

#[derive(Clone, Copy, Default)]
#[repr(Rust, packed)] // So that an entry of the table takes 16 bytes.
pub(super) struct Code {
    /// The taken cells plus the player's own. In each column, the sum tells both apart.
    sum: u64,
    is_late: bool,
}

impl Key for Code {
    fn hash(self) -> u64 {
        self.sum.wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    fn is_late(self) -> bool {
        self.is_late
    }
}

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.sum == other.sum
    }
}

impl<const CONNECT_FOUR: bool> Bitboard<CONNECT_FOUR> {
    pub fn new(shape: Shape, board: &Board, player: Player) -> Self {
        let mut own = 0;
        let mut other = 0;
        for (row, cells) in (0..).zip(board.rows()) {
            for (column, cell) in (0..).zip(cells) {
                let bit = shape.bit(Position { row, column });
                match cell.player() {
                    Some(owner) if owner == player => own |= bit,
                    Some(_) => other |= bit,
                    None => {}
                }
            }
        }
        let taken = own | other;
        let stones = Stones {
            own,
            taken,
            own_wins: shape.completions(own) & !taken,
            threats: shape.completions(other) & !taken,
            empty: (shape.cells & !taken).count_ones() as i32,
        };
        Self { shape, stones, has_mirror_images: shape.mirrored(own) & other == 0 }
    }

    fn shape(&self) -> Shape {
        if CONNECT_FOUR { Shape::CONNECT_FOUR } else { self.shape }
    }

    fn playable(&self) -> u64 {
        (self.stones.taken + self.shape().bottom) & self.shape().cells
    }

    /// The moves that do not lose at once: they block if they must, and are not beneath a threat.
    fn safe_moves(&self) -> u64 {
        let threats = self.stones.threats;
        let urgent = self.playable() & threats;
        let moves = if urgent == 0 { self.playable() } else { urgent };
        if has_two(urgent) { 0 } else { moves & !(threats >> 1) }
    }

    fn drop_at(&self, cell: u64) -> Drop {
        let Stones { own, taken, .. } = self.stones;
        Drop { cell, wins: self.shape().completions(own | cell) & !(taken | cell) }
    }

    /// Whether the opponent keeps the player below `target` just by following.
    ///
    /// With an even number of free cells, the opponent can answer each move on top of it, and a
    /// move in a column with an odd number of free cells in another such column. The player then
    /// gets no more than the cells marked `p`, and the opponent at least those marked `o`.
    ///
    /// ```text
    /// o o o o
    /// p p p p
    /// o p p o
    /// p X O p
    /// ```
    #[inline(always)]
    fn is_held_by_following(&self, target: Score) -> bool {
        let shape = self.shape();
        let Stones { own, taken, threats, empty, .. } = self.stones;
        if empty % 2 == 1 || target < 0 {
            return false;
        }
        let answers = shape.even_from_top & !taken & !self.playable();
        // The game would end at such a threat, so no one gets a cell above it.
        let within_reach = shape.below(threats & answers) & !taken & !answers;
        !shape.has_line(own | within_reach) && (target > 0 || shape.has_line(taken ^ own | answers))
    }
}

impl<const CONNECT_FOUR: bool> Node for Bitboard<CONNECT_FOUR> {
    type Key = Code;
    type Move = Drop;
    type Undo = Stones;

    const LOOKS_AHEAD: bool = true;

    #[inline(always)]
    fn key(&self) -> Option<Code> {
        let Stones { own, taken, empty, .. } = self.stones;
        if empty < FEWEST_KEPT || !has_two(self.safe_moves()) {
            return None;
        }
        let mut sum = own + taken;
        if self.has_mirror_images && empty >= LATE {
            sum = sum.min(self.shape().mirrored(sum));
        }
        Some(Code { sum, is_late: empty < LATE })
    }

    #[inline(always)]
    fn settle(&mut self, target: Score, _: &mut Clock) -> Timed<Option<bool>> {
        let empty = self.stones.empty;
        Ok(if self.stones.own_wins & self.playable() != 0 {
            Some(target <= Scale::in_pairs(empty).win_in(1))
        } else if self.safe_moves() == 0 {
            Some(target <= -Scale::in_pairs(empty).win_in(2))
        } else if target <= -Scale::in_pairs(empty).win_in(4) {
            Some(true)
        } else if target > Scale::in_pairs(empty).win_in(3) || self.is_held_by_following(target) {
            Some(false)
        } else {
            None
        })
    }

    fn moves(&mut self, _: Score, _: &mut Clock, list: impl FnMut(Drop)) -> Timed {
        each_bit(self.safe_moves()).map(|cell| self.drop_at(cell)).for_each(list);
        Ok(())
    }

    /// A good move does not give away a win just above it, and makes threats: two on top of each
    /// other, many, or ones that can be played soon. The weights were tuned to search few nodes.
    fn promise(&self, Drop { cell, wins }: Drop) -> u64 {
        let shape = self.shape();
        let playable = (self.stones.taken | cell) + shape.bottom;
        // A cell just above one where the opponent wins is never reached.
        let wins = wins & !(self.stones.threats << 1);
        let column = cell.trailing_zeros() / (shape.rows + 1);
        let off_centre = (2 * column + 1).abs_diff(shape.columns);
        let points = |points: u64, is_earned: bool| if is_earned { points } else { 0 };
        points(150, self.stones.own_wins & cell << 1 == 0)
            + points(120, wins & wins >> 1 != 0)
            + 30 * u64::from(wins.count_ones())
            + points(30, wins & playable != 0)
            + points(10, wins & playable << 1 != 0)
            + points(5, cell & shape.even_from_top != 0)
            + 3 * u64::from(shape.columns - off_centre)
    }

    fn move_at(&self, at: Position) -> Drop {
        self.drop_at(self.shape().bit(at))
    }

    fn place_of(&self, drop: Drop) -> Position {
        let bit = drop.cell.trailing_zeros();
        let rows = self.shape().rows;
        Position { row: (rows - 1 - bit % (rows + 1)).into(), column: (bit / (rows + 1)).into() }
    }

    fn play(&mut self, Drop { cell, wins }: Drop) -> Stones {
        let before = self.stones;
        self.stones = Stones {
            own: before.taken ^ before.own,
            taken: before.taken | cell,
            own_wins: before.threats & !cell,
            threats: wins,
            empty: before.empty - 1,
        };
        before
    }

    fn undo(&mut self, before: Stones) {
        self.stones = before;
    }
}

fn has_two(bits: u64) -> bool {
    bits & bits.wrapping_sub(1) != 0
}

fn each_bit(mut bits: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = bits & bits.wrapping_neg();
        bits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
