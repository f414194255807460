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
    let mut rest = board.clone();
    let mut marks = Player::BOTH.map(|player| likeliest_last(board, player));
    let total = marks[0].len() + marks[1].len();
    // Each mark that is off, with its place in its player's list.
    let mut taken: Vec<(u32, usize)> = Vec::new();
    let mut key = 0;
    let mut dead_ends = Fingerprints::default();
    let mut player = last;
    let mut untried = marks[player as usize].len();
    for _ in 0..total + SPARE_TRIES {
        if taken.len() == total {
            return OrderOutcome::Found(taken.into_iter().rev().map(|(index, _)| index).collect());
        }
        let Some(place) = untried.checked_sub(1) else {
            let Some((index, place)) = taken.pop() else { return OrderOutcome::Impossible };
            dead_ends.insert(key);
            player = player.opponent();
            key ^= fingerprint(index as usize);
            rest.cells_mut()[index as usize] = player.into();
            marks[player as usize].insert(place, index);
            untried = place;
            continue;
        };
        untried = place;
        let index = marks[player as usize][place];
        let is_allowed = match endings {
            Some(endings) if taken.is_empty() => endings.contains(&index),
            _ => {
                player == Player::O || rest.foul_at(board.size().position(index as usize)).is_none()
            }
        };
        if is_allowed && !dead_ends.contains(&(key ^ fingerprint(index as usize))) {
            taken.push((marks[player as usize].remove(place), place));
            key ^= fingerprint(index as usize);
            rest.cells_mut()[index as usize] = Cell::Empty;
            player = player.opponent();
            untried = marks[player as usize].len();
        }
    }
    OrderOutcome::OutOfBudget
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
