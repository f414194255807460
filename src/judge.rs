//! The evaluation: validate the shape, look for a winner, then look for empty cells.

use crate::rules::{Goal, Tally};
use crate::{Board, Cell, Direction, Error, ErrorKind, Line, Player, Rules, Verdict, bits};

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
        let goal = self.validate_shape(board)?;
        let win = winner(board, goal)?;
        if self.has_gravity() {
            validate_gravity(board)?;
        }
        let marks = tally(board);
        let empty = board.size().area() - marks.total();
        Ok(Verdict::new(win, Some(empty), self.turn(marks)))
    }

    pub(crate) fn validate_shape(&self, board: &Board) -> Result<Goal, Error> {
        let size = board.size();
        if let Some(expected) = self.size().filter(|&expected| expected != size) {
            return Err(Error::wrong_size(size, expected));
        }
        self.goal(Some(size)).ok_or_else(|| {
            ErrorKind::Shape
                .because(format!("the board is {size}: not square, so it has no usual line length"))
                .with_hint("say how many in a row win with -k")
        })
    }
}

pub(crate) fn tally(board: &Board) -> Tally {
    Tally([board.count(Cell::X), board.count(Cell::O)])
}

/// The player who has a line, and the first such line.
fn winner(board: &Board, goal: Goal) -> Result<Option<(Player, Line)>, Error> {
    let mut first_lines = [None; 2];
    for_each_line(board, goal, |player, line| {
        first_lines[player as usize].get_or_insert(line);
    });
    match first_lines {
        [None, None] => Ok(None),
        [Some(line), None] => Ok(Some((Player::X, line))),
        [None, Some(line)] => Ok(Some((Player::O, line))),
        [Some(x), Some(o)] => Err(ErrorKind::TwoWinners.because(format!(
            "both players have a line: X {} from {}, and O {} from {}",
            x.direction, x.start, o.direction, o.start
        ))),
    }
}

/// Visits every winning run, in the order of [`Line`].
pub(crate) fn for_each_line(board: &Board, goal: Goal, mut visit: impl FnMut(Player, Line)) {
    bits::for_each_possible_start(board, goal.length, |index| {
        let cell = board.cells()[index];
        // A line whose first cell is empty is no one's.
        let Some(player) = cell.player() else { return };
        let start = board.size().position(index);
        for direction in Direction::ALL {
            let (down, right) = direction.step();
            let same = |steps| {
                board.get((start.row + down * steps, start.column + right * steps)) == Some(cell)
            };
            // Measuring each run from its first cell alone keeps the time linear for any k.
            if !same(-1) {
                let length = (0..).take_while(|&steps| same(steps)).count();
                if goal.is_met_by(length) {
                    visit(player, Line { start, direction, length });
                }
            }
        }
    });
}

fn validate_gravity(board: &Board) -> Result<(), Error> {
    let (cells, columns) = (board.cells(), board.size().columns());
    let mut stacked = cells.iter().zip(&cells[columns..]);
    let floats = |upper: &Cell, lower: &Cell| (*upper != Cell::Empty) & (*lower == Cell::Empty);
    // A look at all cells at once is quicker than a search that may stop.
    if !stacked.clone().fold(false, |any, (upper, lower)| any | floats(upper, lower)) {
        return Ok(());
    }
    let index = stacked.clone().take_while(|(upper, lower)| !floats(upper, lower)).count();
    let (mark, at) = (cells[index], board.size().position(index));
    let error =
        ErrorKind::Floating.because(format!("the {mark} at {at} floats above an empty cell"));
    if stacked.any(|(upper, lower)| floats(lower, upper)) {
        return Err(error);
    }
    Err(error
        .with_hint("the board stands upside down: if its bottom row comes first, pass --bottom-up"))
}
