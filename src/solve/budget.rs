//! How one board's time is shared between the exact search and the search by threats.

use std::time::{Duration, Instant};

use super::each_move;
use super::grid::Grid;
use super::root::Root;
use super::search::{Node, Search};
use super::solution::Solution;
use super::threats::{Sweep, ThreatSearch};

/// The exact search goes first for this long, which is enough for most small boards.
const FIRST_TURN: Duration = Duration::from_millis(1);
/// With no more empty cells than this, the exact search is the likelier to finish.
pub(super) const FEW_EMPTY: i32 = 40;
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

    pub fn time_left(self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// The budget for no longer than this from now on.
    pub fn within(self, length: Option<Duration>) -> Self {
        Self { deadline: length.map_or(self.deadline, |length| self.end_of_turn(length)), ..self }
    }

    fn first_half(self) -> Self {
        self.within(self.time_left().map(|left| left / 2))
    }

    /// What is left once a forced win is known.
    pub fn for_shortening(self) -> Self {
        match self.to_shorten {
            Some(length) => Self { deadline: self.end_of_turn(length), to_shorten: None },
            None => self,
        }
    }
}

/// Looks for wins by threats, first from the position itself and then after each move. With no
/// deadline there is no hurry, and only the exact search runs.
pub(super) fn look_for_threats(
    root: &Root,
    search: &mut Search<Grid>,
    solution: &mut Solution,
    budget: &mut Budget,
) {
    if budget.deadline.is_none() || !ThreatSearch::applies(root.board, root.goal, root.gravity) {
        return;
    }
    if solution.ending.is_none() {
        search_position(root, search, solution, *budget);
    }
    solution.pass_ending_to_choices(root.player);
    if solution.ending.is_some_and(|ending| !ending.is_exact) {
        *budget = budget.for_shortening();
        // The other half is kept for the shortest win.
        search_each_move(root, search, solution, budget.first_half());
    } else {
        search_each_move(root, search, solution, *budget);
    }
}

/// How long the search by threats and the exact search get, in ever longer turns.
fn turns(root: &Root) -> impl Iterator<Item = (Duration, Duration)> + use<> {
    let (of_threats, of_exact) = if root.empty > FEW_EMPTY { (BIAS, 1) } else { (1, BIAS) };
    let lengths = std::iter::successors(Some(4 * FIRST_TURN), |turn| turn.checked_mul(2));
    lengths.map(move |turn| (turn.saturating_mul(of_threats), turn.saturating_mul(of_exact)))
}

/// The two searches take turns, until one has the outcome or the threats run out.
fn search_position(
    root: &Root,
    search: &mut Search<Grid>,
    solution: &mut Solution,
    budget: Budget,
) {
    search.clock.deadline = budget.end_of_turn(FIRST_TURN);
    if root.find_best(search, solution).is_ok() {
        return;
    }
    search.clock.deadline = budget.deadline;
    let Ok(mut threats) = ThreatSearch::new(root.board, root.goal, root.player, search.clock)
    else {
        return;
    };
    for (of_threats, of_exact) in turns(root).take_while(|_| !budget.is_spent()) {
        search.clock.deadline = budget.end_of_turn(of_threats);
        match threats.run(search.clock) {
            Ok(Some(win)) => {
                solution.take_forced_win(win.winner, win.plies, win.line);
                return search.clock.announce(solution.ending);
            }
            Ok(None) => return,
            Err(_) => {}
        }
        search.clock.deadline = budget.end_of_turn(of_exact);
        if root.find_best(search, solution).is_ok() {
            return;
        }
    }
}

/// Sweeps take turns with the exact search, until the position and its choices have their outcomes.
fn search_each_move(
    root: &Root,
    search: &mut Search<Grid>,
    solution: &mut Solution,
    budget: Budget,
) {
    let is_open = |solution: &Solution| {
        solution.ending.is_none() || solution.choices.iter().any(|choice| choice.ending.is_none())
    };
    if !is_open(solution) || budget.is_spent() {
        return;
    }
    search.clock.deadline = budget.deadline;
    let mut attackers = vec![root.player.opponent()];
    if !solution.choices.is_empty() {
        attackers.push(root.player);
    }
    let is_known = |at| {
        solution.ending.is_some() && solution.choice(at).is_some_and(|one| one.ending.is_some())
    };
    let sweep = |attacker| each_move::sweep(root, attacker, is_known, search.clock);
    let mut sweeps: Vec<_> = attackers.into_iter().filter_map(sweep).collect();
    for (of_threats, of_exact) in turns(root).take_while(|_| !budget.is_spent()) {
        sweeps.retain(Sweep::may_go_on);
        if sweeps.is_empty() || !is_open(solution) {
            return;
        }
        for sweep in &mut sweeps {
            search.clock.deadline = budget.end_of_turn(of_threats);
            while sweep.may_go_on() && sweep.until_next_win(search.clock).is_ok() {}
            each_move::note(&sweep.wins, root, solution);
        }
        search.clock.deadline = budget.end_of_turn(of_exact);
        if solution.ending.is_none() {
            let _ = root.find_best(search, solution);
        }
        solution.pass_ending_to_choices(root.player);
        let _ = root.rate(search, &mut solution.choices);
    }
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
    search.clock.deadline = budget.within(budget.time_left().map(|left| left / 10)).deadline;
    let _ = root.rate(&mut search, &mut solution.choices);
    search.clock.deadline = budget.deadline;
    let _ = root.find_best(&mut search, solution);
    let _ = root.rate(&mut search, &mut solution.choices);
}
