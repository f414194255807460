//! How one board's time is shared between the exact search and the search by threats.

use std::time::{Duration, Instant};

use super::clock::Clock;
use super::grid::Grid;
use super::root::Root;
use super::search::{Node, Search};
use super::solution::{Ending, Solution};
use super::threats::{ForcedWin, ThreatSearch};

/// The exact search goes first for this long, which is enough for most small boards.
const FIRST_TURN: Duration = Duration::from_millis(1);
/// With no more empty cells than this, the exact search is the likelier to finish.
const FEW_EMPTY: i32 = 40;
/// The likelier search gets this many times the other's time.
const BIAS: u32 = 8;

/// The time that a board may take.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// `None` for no limit.
    pub deadline: Option<Instant>,
    /// How much longer the search may go on once a forced win is known.
    pub to_shorten: Option<Duration>,
}

impl Budget {
    /// When a turn of this length ends, if it begins now.
    fn end_of_turn(self, length: Duration) -> Option<Instant> {
        [self.deadline, Instant::now().checked_add(length)].into_iter().flatten().min()
    }

    pub fn is_spent(self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// What is left once a forced win is known.
    pub fn for_shortening(self) -> Self {
        match self.to_shorten {
            Some(length) => Self { deadline: self.end_of_turn(length), to_shorten: None },
            None => self,
        }
    }
}

/// Lets the two searches take ever longer turns, until one has the outcome or the threats run out.
/// With no deadline the exact search will finish, so there is no need for the other.
pub(super) fn look_for_threats(
    root: &Root,
    search: &mut Search<Grid>,
    solution: &mut Solution,
    budget: Budget,
) {
    if budget.deadline.is_none()
        || solution.ending.is_some()
        || !ThreatSearch::applies(root.board, root.goal, root.gravity)
    {
        return;
    }
    search.clock.deadline = budget.end_of_turn(FIRST_TURN);
    if root.find_best(search, solution).is_ok() {
        return;
    }
    search.clock.deadline = budget.deadline;
    let Ok(mut threats) = ThreatSearch::new(root.board, root.goal, root.player, search.clock)
    else {
        return;
    };
    let (share_of_threats, share_of_exact) =
        if root.empty > FEW_EMPTY { (BIAS, 1) } else { (1, BIAS) };
    let mut turn = 4 * FIRST_TURN;
    while !budget.is_spent() {
        search.clock.deadline = budget.end_of_turn(turn * share_of_threats);
        match threats.run(search.clock) {
            Ok(Some(win)) => return note(win, solution, search.clock),
            Ok(None) => return,
            Err(_) => {}
        }
        search.clock.deadline = budget.end_of_turn(turn * share_of_exact);
        if root.find_best(search, solution).is_ok() {
            return;
        }
        turn *= 2;
    }
}

fn note(win: ForcedWin, solution: &mut Solution, clock: &mut Clock) {
    solution.ending = Some(Ending::at_most(win.winner, win.plies));
    solution.best = win.line.first().copied();
    solution.line = win.line;
    clock.announce(solution.ending);
}

/// Spends what is left on the exact search. Whatever runs out of time stays as it is.
pub(super) fn search_exactly<N: Node>(
    root: &Root,
    mut search: Search<N>,
    solution: &mut Solution,
    mut budget: Budget,
) {
    if solution.ending.is_some_and(|ending| !ending.is_exact) {
        budget = budget.for_shortening();
    }
    // The choices get a tenth of the time first, so that the easy ones are proved even if the board
    // is not.
    let left = budget.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
    search.clock.deadline = left.and_then(|left| budget.end_of_turn(left / 10));
    let _ = root.rate(&mut search, &mut solution.choices);
    search.clock.deadline = budget.deadline;
    let _ = root.find_best(&mut search, solution);
    let _ = root.rate(&mut search, &mut solution.choices);
}
