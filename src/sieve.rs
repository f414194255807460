//! A faster way to the verdict on a good board of up to 19x19, beside the plain one in `judge`.
//!
//! Shifts of each player's bits find the few cells at which a line could begin, and only those are
//! walked. A larger board is walked whole, and `judge` explains one that has a fault.

use wide::{u8x16, u64x2};

use crate::bits::{LANES, WORD, lengthened};
use crate::judge::{judge, line_from, tally, validate_shape, winning_lines};
use crate::rules::{Goal, Tally};
use crate::verdict::Win;
use crate::{Board, Cell, Direction, Error, Rules, Verdict};

impl Rules {
    /// Judges a board as it stands, in time linear in its cells. The counts of X and O are not
    /// checked; [`Rules::prove`] does that.
    ///
    /// Fails if the board has another size, if both players have a line, or if a mark floats.
    ///
    /// ```
    /// use boardstate::{Board, Player, Rules, State};
    ///
    /// let board = Board::from_rows(&[[1, 2, 0], [0, 1, 2], [0, 0, 1]])?;
    /// let verdict = Rules::TIC_TAC_TOE.judge(&board)?;
    /// assert_eq!(verdict.state, State::WinnerWithEmptySpaces);
    /// assert_eq!(verdict.winner, Some(Player::X));
    /// # Ok::<(), boardstate::Error>(())
    /// ```
    pub fn judge(&self, board: &Board) -> Result<Verdict, Error> {
        quick_verdict(self, board).map_or_else(|| judge(self, board), Ok)
    }
}

/// `None` if something is wrong with the board.
fn quick_verdict(rules: &Rules, board: &Board) -> Option<Verdict> {
    let goal = validate_shape(rules, board).ok()?;
    if rules.has_gravity() && has_floating_mark(board) {
        return None;
    }
    let mut win = None;
    let mut has_two_winners = false;
    let marks = for_each_line(board, goal, |(player, line)| {
        let (winner, _) = *win.get_or_insert((player, line));
        has_two_winners |= player != winner;
    });
    if has_two_winners {
        return None;
    }
    Some(Verdict::new(win, Some(board.size().area() - marks.total()), rules.turn(marks)))
}

/// Visits what [`winning_lines`] returns, and counts the marks on the way.
pub(crate) fn for_each_line(board: &Board, goal: Goal, mut visit: impl FnMut(Win)) -> Tally {
    let size = board.size();
    let shifts_fit_a_word = (2..WORD - 1).contains(&size.columns()) && goal.length <= WORD;
    match size.area().div_ceil(WORD) {
        1 if shifts_fit_a_word => sift::<1>(board, goal, visit),
        2..=4 if shifts_fit_a_word => sift::<4>(board, goal, visit),
        5..=6 if shifts_fit_a_word => sift::<6>(board, goal, visit),
        _ => {
            winning_lines(board, goal).for_each(&mut visit);
            tally(board)
        }
    }
}

fn sift<const WORDS: usize>(board: &Board, goal: Goal, mut visit: impl FnMut(Win)) -> Tally {
    let bits = bits_of::<WORDS>(board);
    let columns = board.size().columns() as u32;
    let steps = [1, columns, columns + 1, columns - 1];
    let mut starts = [bits; 4];
    for _ in 1..goal.length {
        for (runs, step) in starts.iter_mut().zip(steps) {
            *runs = lengthened(&bits, runs, step);
        }
    }
    for word in 0..WORDS {
        let starts = starts.each_ref().map(|words| either_player(words[word]));
        let mut remaining = starts.iter().fold(0, |all, starts| all | starts);
        while remaining != 0 {
            let bit = remaining.trailing_zeros() as usize;
            remaining &= remaining - 1;
            for direction in Direction::ALL {
                if starts[direction as usize] >> bit & 1 == 1 {
                    line_from(board, goal, word * WORD + bit, direction).map(&mut visit);
                }
            }
        }
    }
    let count =
        |lane: usize| bits.iter().map(move |word| word.as_array()[lane]).map(u64::count_ones);
    Tally([0, 1].map(|lane| count(lane).sum::<u32>() as usize))
}

/// A bit for each cell in reading order, with X in one lane and O in the other.
fn bits_of<const WORDS: usize>(board: &Board) -> [u64x2; WORDS] {
    let mut words = [[0_u64; 2]; WORDS];
    let (chunks, rest) = board.cells().as_chunks::<LANES>();
    for (index, chunk) in (0..).step_by(LANES).zip(chunks) {
        let chunk = u8x16::from(chunk.map(|cell| cell as u8));
        for (bits, mark) in words[index / WORD].iter_mut().zip([Cell::X, Cell::O]) {
            let found = chunk.simd_eq(u8x16::splat(mark as u8)).to_bitmask();
            *bits |= u64::from(found) << (index % WORD);
        }
    }
    // For the last few cells, X's bits go in the low half of `both` and O's in the high half.
    static SPREAD: [u32; 3] = [0, 1, 1 << LANES];
    let both = rest.iter().rfold(0, |both, &cell| both << 1 | SPREAD[cell as usize]);
    let index = chunks.len() * LANES;
    if let Some([x, o]) = words.get_mut(index / WORD) {
        *x |= u64::from(both as u16) << (index % WORD);
        *o |= u64::from(both >> LANES) << (index % WORD);
    }
    words.map(u64x2::from)
}

/// A look at all cells at once is quicker than a search that may stop.
fn has_floating_mark(board: &Board) -> bool {
    let stacked = board.cells().iter().zip(&board.cells()[board.size().columns()..]);
    stacked
        .fold(false, |any, (&upper, &lower)| any | (upper != Cell::Empty) & (lower == Cell::Empty))
}

fn either_player(lanes: u64x2) -> u64 {
    let [x, o] = lanes.to_array();
    x | o
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::SplitMix64;
    use crate::{Player, Size};

    #[test]
    fn it_takes_every_good_board_and_says_what_the_plain_evaluation_says() {
        let mut random = SplitMix64::new(1);
        let mut good_boards = 0;
        for _ in 0..30_000 {
            let longest = [4, 8, 18][random.below(3)];
            let size = Size::new(1 + random.below(longest), 2 + random.below(longest)).unwrap();
            let rules = Rules::any_size(Some(1 + random.below(6))).unwrap();
            let rules = rules.with_exact(random.below(4) == 0).with_gravity(random.below(2) == 0);
            let mut board = [Board::new, Board::with_gravity][random.below(2)](size);
            for _ in 0..random.below(2 * size.area()) {
                let player = Player::BOTH[random.below(2)];
                let _ = board.place(random.below(size.area()) as i64, player);
            }
            let plain = judge(&rules, &board).ok();
            good_boards += usize::from(plain.is_some());
            assert_eq!(quick_verdict(&rules, &board), plain, "{rules:?}\n{board}");
        }
        assert!(good_boards > 10_000);
    }
}
