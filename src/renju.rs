//! What Renju makes of a board alone, which does not show the last move.

use crate::foul::{FIVE, foul_at};
use crate::lines::{find_winner, winning_lines};
use crate::rules::{Goal, MarkCounts};
use crate::{Board, Cell, Error, ErrorKind, Foul, Player, Position, Rules, State, Verdict};

/// X wins with exactly five, and O with five or more. X's overline loses, unless X has a five too.
pub(crate) fn judge(rules: &Rules, board: &Board, goal: Goal) -> Result<Verdict, Error> {
    let (overlines, lines): (Vec<_>, Vec<_>) = winning_lines(board, goal)
        .partition(|&(player, line)| player == Player::X && line.length > FIVE);
    let win = find_winner(lines.into_iter())?;
    let verdict =
        Verdict::new(win, Some(board.count(Cell::Empty)), rules.turn(MarkCounts::of(board)));
    if overlines.is_empty() || verdict.winner == Some(Player::X) {
        return Ok(verdict);
    }
    Ok(verdict.lost_by(Foul::Overline))
}

impl Rules {
    /// Judges a board that X is said to have lost by this foul, which a board alone may not show.
    ///
    /// Fails as [`Rules::judge`] does, and if none of X's marks makes that foul.
    pub fn judge_foul(&self, board: &Board, foul: Foul) -> Result<Verdict, Error> {
        let verdict = self.judge(board)?;
        if verdict.winner == Some(Player::X) {
            let why = format!("X has five in a row, but is said to have lost by the foul {foul}");
            return Err(ErrorKind::TwoWinners.because(why));
        }
        if !self.is_renju() || board.marks_that_make(foul).next().is_none() {
            let why = format!("the foul is said to be {foul}, but no mark of X's makes that one");
            return Err(ErrorKind::Unreachable.because(why));
        }
        Ok(verdict.lost_by(foul))
    }
    /// The empty cells that X may not take, in reading order. There are none but under Renju, and
    /// none unless the game goes on.
    ///
    /// ```
    /// use boardstate::{Board, Rules};
    ///
    /// let board = Board::from_rows(&[[1, 1, 1, 0, 1, 1, 0]])?;
    /// assert_eq!(Rules::RENJU.with_size(board.size())?.forbidden(&board), [(0, 3).into()]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn forbidden(&self, board: &Board) -> Vec<Position> {
        let goes_on = |verdict: Verdict| verdict.state == State::NoWinnerYet;
        if !self.is_renju() || !self.judge(board).is_ok_and(goes_on) {
            return Vec::new();
        }
        let size = board.size();
        let cells = (0..size.area()).map(|index| size.position(index));
        cells.filter(|&at| board[at] == Cell::Empty && board.foul_at(at).is_some()).collect()
    }
}

impl Board {
    /// The indexes of the marks of X's that would be this foul as the last move.
    pub(crate) fn marks_that_make(&self, foul: Foul) -> impl Iterator<Item = usize> {
        let marks = (0..self.size().area()).filter(|&index| self.cells()[index] == Cell::X);
        marks.filter(move |&index| self.foul_at(self.size().position(index)) == Some(foul))
    }
    /// The foul that an X in this cell is, or would be.
    pub(crate) fn foul_at(&self, at: Position) -> Option<Foul> {
        foul_at(at, |at| self.get(at))
    }
}
