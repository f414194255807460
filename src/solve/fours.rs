//! Wins by a series of fours: moves that each threaten to win at once, and so leave one reply.
//!
//! The defender never has a choice, so this sees many times further than the full search. A series
//! is a proof of the win, but a shorter win may begin with a quiet move.

use std::time::{Duration, Instant};

use super::clock::{Clock, Timed};
use super::grid::Grid;
use super::search::Node;
use crate::random::Fingerprints;
use crate::{Player, Position};

/// A longer series could overflow the stack.
const MOST_PLIES: usize = 400;
/// How long to look for a shorter series once one is known.
const SHORTENING: Duration = Duration::from_millis(10);

pub(super) struct ForcedWin {
    pub winner: Player,
    /// Both players' moves in turn, up to the winning one.
    pub moves: Vec<Position>,
}

/// The moves of a series, the last first.
type Series = Option<Vec<Position>>;

/// A win of the player to move, or of the opponent after a forced block.
pub(super) fn find(grid: &mut Grid, to_move: Player, clock: &mut Clock) -> Option<ForcedWin> {
    [to_move, to_move.opponent()].into_iter().find_map(|winner| {
        let mut fours = Fours { grid, clock, in_vain: Fingerprints::default() };
        let mut best = None;
        let mut plies = MOST_PLIES;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::RandomPlay;
    use crate::solve::root::Root;
    use crate::{Game, Rules, Size};

    /// Plain minimax: whether `winner` wins within so many plies, whatever the other does.
    fn wins_within(game: &mut Game, winner: Player, plies: usize) -> bool {
        if game.is_over() || plies == 0 {
            return game.verdict().winner == Some(winner);
        }
        let is_own_turn = game.turn() == winner;
        let mut results = Vec::from_iter(game.legal_moves()).into_iter().map(|at| {
            game.play(at).unwrap();
            let wins = wins_within(game, winner, plies - 1);
            game.undo().unwrap();
            wins
        });
        if is_own_turn { results.any(|wins| wins) } else { results.all(|wins| wins) }
    }

    fn claimed(game: &Game) -> Option<ForcedWin> {
        let board = game.board()?;
        let player = game.verdict().next?;
        let goal = game.rules().goal(None)?;
        let empty = game.verdict().empty? as i32;
        let root = Root { board, goal, gravity: false, player, empty, moves: &[] };
        let mut watch = |_, _| {};
        let mut clock = Clock::new(u64::MAX, &mut watch);
        find(&mut Grid::new(&root, &mut clock).unwrap(), player, &mut clock)
    }

    #[test]
    fn a_claimed_win_is_a_true_one() {
        let mut long_wins = 0;
        let mut losses = 0;
        for (rows, columns, k) in [(3, 3, 3), (3, 5, 3), (4, 5, 3), (4, 5, 4), (5, 5, 4), (1, 9, 2)]
        {
            for exact in [false, true] {
                let rules = Rules::new(Size::new(rows, columns).unwrap(), k).unwrap();
                let mut play = RandomPlay::new(rules.with_exact(exact), 1).unwrap();
                for _ in 0..400 {
                    let mut game = play.next_position().clone();
                    let Some(ForcedWin { winner, moves }) = claimed(&game) else { continue };
                    long_wins += usize::from(moves.len() >= 5);
                    losses += usize::from(winner != game.turn());
                    if moves.len() <= 5 {
                        assert!(wins_within(&mut game, winner, moves.len()), "{game:?}");
                    }
                    for at in moves {
                        // The loser could not have won instead, and has to block.
                        let loser = winner.opponent();
                        assert!(!wins_within(&mut game, loser, 1), "{game:?}");
                        if game.turn() == loser {
                            game.play_as(winner, at).unwrap();
                            assert_eq!(game.verdict().winner, Some(winner));
                            game.undo().unwrap();
                        }
                        game.play(at).unwrap();
                    }
                    assert_eq!(game.verdict().winner, Some(winner));
                }
            }
        }
        assert!(long_wins > 10 && losses > 10, "{long_wins} and {losses}");
    }
}
