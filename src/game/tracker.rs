//! What a game keeps beside its board to tell a winning move.

use super::counters::Counters;
use super::masks::Masks;
use super::runs::Runs;
use crate::rules::Goal;
use crate::{Direction, Line, Player, Position, Size};

/// Up to this length, walking along a line is quicker than keeping the lengths of runs.
const LONGEST_WALK: usize = 64;

#[derive(Clone, Debug)]
pub(super) enum Tracker {
    /// Where a line spans a square board.
    Counters(Counters),
    /// On another small board, to spare most walks.
    Masks(Masks),
    /// Where a line is long.
    Runs(Runs),
    WalksAlone,
}

impl Tracker {
    /// `size` is `None` for an infinite board.
    pub fn new(size: Option<Size>, goal: Goal) -> Self {
        if size.and_then(Size::side) == Some(goal.length) {
            Self::Counters(Counters::new(goal.length))
        } else if goal.length > LONGEST_WALK {
            Self::Runs(Runs::default())
        } else {
            size.and_then(Masks::new).map_or(Self::WalksAlone, Self::Masks)
        }
    }

    /// Takes note of a mark, and returns the first line that it completes. `walk` finds that line
    /// on the board.
    pub fn add(
        &mut self,
        player: Player,
        at: Position,
        goal: Goal,
        walk: impl FnOnce() -> Option<Line>,
    ) -> Option<Line> {
        match self {
            Self::Counters(counters) => counters.add(player, at),
            Self::Masks(masks) => masks.add(player, at, goal.length).then(walk).flatten(),
            Self::Runs(runs) => first_winning(runs.add(player, at), goal),
            Self::WalksAlone => walk(),
        }
    }

    pub fn remove(&mut self, player: Player, at: Position) {
        match self {
            Self::Counters(counters) => counters.remove(player, at),
            Self::Masks(masks) => drop(masks.toggle(player, at)),
            Self::Runs(runs) => runs.remove(player, at),
            Self::WalksAlone => {}
        }
    }
}

/// The first winning line through `at`, found by a walk in each direction over the cells `owned`.
pub(crate) fn winning_line(
    at: Position,
    goal: Goal,
    owned: impl Fn(Position) -> bool,
) -> Option<Line> {
    // No walk need go past k steps: a longer run had won already, or is too long to be exact.
    first_winning(Direction::ALL.map(|way| Line::through(at, way, goal.length, &owned)), goal)
}

fn first_winning(runs: [Line; 4], goal: Goal) -> Option<Line> {
    runs.into_iter().filter(|run| goal.is_met_by(run.length)).min()
}
