//! The evaluation: validate the shape, look for a winner, then look for empty cells.

use crate::error::size_hint;
use crate::lines::{find_winner, winning_lines};
use crate::rules::{Goal, MarkCounts};
use crate::{Board, Cell, Error, ErrorKind, Rules, Verdict, renju, sieve};

/// What a verdict is. Every quicker way has to give the same.
fn by_definition(rules: &Rules, board: &Board) -> Result<Verdict, Error> {
    let goal = validate_shape(rules, board)?;
    let win = find_winner(winning_lines(board, goal))?;
    let empty = board.count(Cell::Empty);
    if rules.has_gravity() {
        validate_gravity(board)?;
    }
    Ok(Verdict::new(win, Some(empty), rules.turn(MarkCounts::of(board))))
}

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
        if self.is_renju() {
            return renju::judge(self, board, validate_shape(self, board)?);
        }
        match sieve::verdict(self, board) {
            Some(verdict) => Ok(verdict),
            None => by_definition(self, board),
        }
    }
}

/// Checks the board's size, and returns the runs that win on it.
pub(crate) fn validate_shape(rules: &Rules, board: &Board) -> Result<Goal, Error> {
    let size = board.size();
    if let Some(expected) = rules.size()
        && size != expected
    {
        return Err(Error::wrong_size(size, expected).with_hint(size_hint(size)));
    }
    rules.goal(Some(size)).ok_or_else(|| {
        let why = format!("the board is {size}: not square, so it has no usual line length");
        ErrorKind::Shape.because(why).with_hint("say how many in a row win with -k")
    })
}

fn validate_gravity(board: &Board) -> Result<(), Error> {
    let Some(index) = board.first_floating() else { return Ok(()) };
    let mark = board.cells()[index];
    let at = board.size().position(index);
    let error =
        ErrorKind::Floating.because(format!("the {mark} at {at} floats above an empty cell"));
    let ways = board.ways_to_stand();
    if ways.is_empty() {
        return Err(error);
    }
    Err(error.with_hint(format!("no mark floats if the board is read {}", ways.join(", or "))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::SplitMix64;
    use crate::{Player, Size};

    #[test]
    fn the_sieve_takes_every_good_board_and_says_what_the_plain_evaluation_says() {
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
            let plain = by_definition(&rules, &board).ok();
            if plain.is_some() {
                good_boards += 1;
            }
            assert_eq!(sieve::verdict(&rules, &board), plain, "{rules:?}\n{board}");
        }
        assert!(good_boards > 10_000);
    }
}
