//! An order of moves with no foul. A mark of either player can make a foul or prevent one, so the
//! marks come off in turns, last move first, and any of them may have to be tried.

use super::search::OrderOutcome;
use crate::foul::FIVE;
use crate::lines::winning_lines;
use crate::random::{Fingerprints, fingerprint};
use crate::rules::Goal;
use crate::{Board, Cell, Direction, Error, ErrorKind, Foul, Player};

/// How many more marks may be tried than the board has.
const SPARE_TRIES: usize = 2_000_000;

/// The cells that can have ended the game: without one of them, no one has five or more.
pub(super) fn last_moves(
    board: &Board,
    goal: Goal,
    finisher: Player,
    foul: Option<Foul>,
) -> Result<Vec<u32>, Error> {
    let size = board.size();
    let mut cells = Vec::new();
    let mut before = board.clone();
    let own_line = winning_lines(board, goal).find(|&(player, _)| player == finisher);
    // Without the last move, the start of the line is shorter than five.
    let line_start = own_line.into_iter().flat_map(|(_, line)| line.cells().take(FIVE));
    let candidates: Vec<_> = match foul {
        Some(foul) if foul.needs_last_move() => board.marks_that_make(foul).collect(),
        _ => line_start.filter_map(|at| size.index(at)).collect(),
    };
    for index in candidates {
        before.cells_mut()[index] = Cell::Empty;
        if winning_lines(&before, goal).next().is_none() {
            cells.push(index as u32);
        }
        before.cells_mut()[index] = finisher.into();
    }
    if cells.is_empty() {
        let why = "play went on after the end: no single move completes all the lines";
        return Err(ErrorKind::PlayedOn.because(why));
    }
    Ok(cells)
}

/// `last` moved last, and did so in one of the `endings` if the game is over.
pub(super) fn order(board: &Board, last: Player, endings: Option<&[u32]>) -> OrderOutcome {
    let mut unplayed = Unplaying::new(board, last, endings);
    for _ in 0..unplayed.total + SPARE_TRIES {
        if unplayed.taken.len() == unplayed.total {
            return OrderOutcome::Found(unplayed.moves());
        }
        if unplayed.untried > 0 {
            unplayed.try_next_mark();
        } else if let Some(taken) = unplayed.taken.pop() {
            unplayed.put_back(taken);
        } else {
            return OrderOutcome::Impossible;
        }
    }
    OrderOutcome::OutOfBudget
}

/// A game that is being taken back.
struct Unplaying<'a> {
    /// The marks that are still on.
    board: Board,
    /// The same for each player, with those to try first at the end.
    marks: [Vec<u32>; 2],
    total: usize,
    endings: Option<&'a [u32]>,
    taken: Vec<TakenMark>,
    /// The fingerprint of the marks that are off.
    key: u128,
    dead_ends: Fingerprints,
    /// Whose mark comes off next.
    player: Player,
    /// How many of that player's marks are yet to be tried here.
    untried: usize,
}

struct TakenMark {
    cell: u32,
    /// Where it was in its player's list.
    rank: usize,
}

impl<'a> Unplaying<'a> {
    fn new(board: &Board, last: Player, endings: Option<&'a [u32]>) -> Self {
        let marks = Player::BOTH.map(|player| likeliest_last(board, player));
        Self {
            board: board.clone(),
            total: marks[0].len() + marks[1].len(),
            untried: marks[last as usize].len(),
            marks,
            endings,
            taken: Vec::new(),
            key: 0,
            dead_ends: Fingerprints::default(),
            player: last,
        }
    }

    fn try_next_mark(&mut self) {
        self.untried -= 1;
        let rank = self.untried;
        let cell = self.marks[self.player as usize][rank];
        let key_without = self.key ^ fingerprint(cell as usize);
        if self.could_be_last(cell) && !self.dead_ends.contains(&key_without) {
            self.take_off(TakenMark { cell, rank });
        }
    }

    fn could_be_last(&self, cell: u32) -> bool {
        match self.endings {
            Some(endings) if self.taken.is_empty() => endings.contains(&cell),
            _ if self.player == Player::O => true,
            _ => self.board.foul_at(self.board.size().position(cell as usize)).is_none(),
        }
    }

    fn take_off(&mut self, mark: TakenMark) {
        self.marks[self.player as usize].remove(mark.rank);
        self.board.cells_mut()[mark.cell as usize] = Cell::Empty;
        self.key ^= fingerprint(mark.cell as usize);
        self.taken.push(mark);
        self.player = self.player.opponent();
        self.untried = self.marks[self.player as usize].len();
    }

    /// Leaves a dead end, and goes on with the marks that rank below this one.
    fn put_back(&mut self, mark: TakenMark) {
        self.dead_ends.insert(self.key);
        self.player = self.player.opponent();
        self.key ^= fingerprint(mark.cell as usize);
        self.board.cells_mut()[mark.cell as usize] = self.player.into();
        self.marks[self.player as usize].insert(mark.rank, mark.cell);
        self.untried = mark.rank;
    }

    /// The marks that are off, in the order of play.
    fn moves(&self) -> Vec<u32> {
        self.taken.iter().rev().map(|mark| mark.cell).collect()
    }
}

/// A player's marks, with those to take off first at the end. X's crowds are thinned early, while
/// the marks of O's that block them stay as long as they can.
fn likeliest_last(board: &Board, player: Player) -> Vec<u32> {
    let is_own = |&index: &u32| board.cells()[index as usize] == player.into();
    let mut marks: Vec<_> = (0..board.cells().len() as u32).filter(is_own).collect();
    marks.sort_by_cached_key(|&index| match player {
        Player::X => crowd_around(board, index),
        Player::O => -crowd_around(board, index),
    });
    marks
}

/// The marks of X's on the lines through a cell, of which the nearer count for more.
fn crowd_around(board: &Board, index: u32) -> i64 {
    let at = board.size().position(index as usize);
    let reach = FIVE as i64;
    let mut crowd = 0;
    for direction in Direction::ALL {
        for steps in -reach..=reach {
            if at.toward(direction, steps).and_then(|near| board.get(near)) == Some(Cell::X) {
                crowd += reach - steps.abs();
            }
        }
    }
    crowd
}
