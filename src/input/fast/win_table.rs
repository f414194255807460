//! On 3x3 a player has only 512 sets of marks, so whether each holds a line is looked up.
//!
//! The marks' bits lie scattered over a word. A multiplication gathers them into its top 12, for
//! any multiplier that never sends a set with a line and a set with none to the same slot.
//! Random ones are tried until one does.

use crate::random::SplitMix64;

const MOST_CELLS: u32 = 9;
const SLOT_BITS: u32 = 12;
const SLOTS: usize = 1 << SLOT_BITS;
const TRIES: usize = 200;

pub(super) struct WinTable {
    multiplier: u64,
    wins: Box<[bool; SLOTS]>,
}

impl WinTable {
    /// The answers of `has_line` for every subset of the bits in `cells`, if those are few.
    pub fn new(cells: u64, has_line: impl Fn(u64) -> bool) -> Option<Self> {
        if cells.count_ones() > MOST_CELLS {
            return None;
        }
        let subsets =
            std::iter::successors(Some(cells), |&marks| Some(marks.checked_sub(1)? & cells));
        let answers: Vec<_> = subsets.map(|marks| (marks, has_line(marks))).collect();
        let mut random = SplitMix64::new(0);
        (0..TRIES).find_map(|_| {
            let mut table = Self { multiplier: random.next_u64(), wins: Box::new([false; SLOTS]) };
            for &(marks, wins) in &answers {
                table.wins[table.slot(marks)] = wins;
            }
            answers.iter().all(|&(marks, wins)| table.has_line(marks) == wins).then_some(table)
        })
    }

    #[inline(always)]
    pub fn has_line(&self, marks: u64) -> bool {
        self.wins[self.slot(marks)]
    }

    #[inline(always)]
    fn slot(&self, marks: u64) -> usize {
        (marks.wrapping_mul(self.multiplier) >> (u64::BITS - SLOT_BITS)) as usize
    }
}
