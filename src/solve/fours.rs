//! Wins by a series of fours: moves that each threaten to win at once, and so leave one reply.
//!
//! The defender never has a choice, so this sees many times further than the full search. A series
//! is a proof of the win, but a shorter win may begin with a quiet move.

use std::time::{Duration, Instant};

use super::clock::{Clock, Timed};
use super::grid::Grid;
use super::search::Node;
use super::solution::ForcedWin;
use crate::random::Fingerprints;
use crate::{Player, Position};

/// A longer series could overflow the stack.
const MOST_PLIES: usize = 400;
/// How long to look for a shorter series once one is known.
const SHORTENING: Duration = Duration::from_millis(10);

/// The moves of a series, the last first.
type Series = Option<Vec<Position>>;

/// A win of the player to move, or of the opponent after a forced block.
pub(super) fn find(grid: &mut Grid, to_move: Player, clock: &mut Clock) -> Option<ForcedWin> {
    [to_move, to_move.opponent()].into_iter().find_map(|winner| {
        let mut fours = Fours { grid, clock, in_vain: Fingerprints::default() };
        let (mut best, mut plies) = (None, MOST_PLIES);
        while let Ok(Some(mut moves)) = fours.series(winner == to_move, plies, None) {
            moves.reverse();
            plies = moves.len() - 1;
            best = Some(ForcedWin { winner, moves });
            fours.clock.deadline = fours.clock.deadline.min(Some(Instant::now() + SHORTENING));
        }
        best
    })
}

struct Fours<'a, 'c> {
    grid: &'a mut Grid,
    clock: &'a mut Clock<'c>,
    /// The positions from which there is no series that is short enough.
    in_vain: Fingerprints,
}

impl Fours<'_, '_> {
    /// A series of at most so many plies, with the attacker or the defender to move. `last` is
    /// the latest four.
    fn series(&mut self, attacks: bool, plies: usize, last: Option<Position>) -> Timed<Series> {
        let key = self.grid.key().unwrap_or_default();
        if plies == 0 || self.in_vain.contains(&key) {
            return Ok(None);
        }
        let [wins, threats, fours] = self.grid.gaps(self.clock)?;
        let mut moves = match (wins.first(), threats.first()) {
            (Some(&win), _) => return Ok(attacks.then(|| vec![win])),
            // A block is forced on either side. The attacker's goes on only if it is a four too.
            (None, Some(&block)) => vec![block],
            (None, None) if attacks => fours,
            (None, None) => return Ok(None),
        };
        // Most fours grow out of the one before.
        let distance =
            |at: Position, to: Position| at.row.abs_diff(to.row).max(at.column.abs_diff(to.column));
        moves.sort_by_key(|&at| last.map(|last| distance(at, last)));
        for at in moves {
            let undo = self.grid.play(self.grid.move_at(at));
            let rest = self.series(!attacks, plies - 1, if attacks { Some(at) } else { last });
            self.grid.undo(undo);
            if let Some(rest) = rest? {
                return Ok(Some([rest, vec![at]].concat()));
            }
        }
        self.in_vain.insert(key);
        Ok(None)
    }
}
