//! Where a line is long, walking along it at each move would take quadratic time. So the two ends
//! of every run keep its length.
//!
//! ```text
//! before   X X _ X X X      after   X X X X X X
//!          2 2   3 · 3              6 · · · · 6
//! ```

use std::collections::HashMap;

use crate::{Direction, Line, Player, Position};

#[derive(Clone, Debug, Default)]
pub(super) struct Runs {
    /// For each mark and direction, the length of its run when it was last an end of it.
    lengths: HashMap<(Player, Position), [u32; 4]>,
}

impl Runs {
    /// Adds a mark, and returns the four runs through it.
    pub fn add(&mut self, player: Player, at: Position) -> [Line; 4] {
        let mut own = [0; 4];
        let runs = Direction::ALL.map(|direction| {
            let before = self.length(player, at, direction, -1);
            let after = self.length(player, at, direction, 1);
            let length = before + 1 + after;
            own[direction as usize] = length;
            self.set(player, at, direction, -i64::from(before), length);
            self.set(player, at, direction, after.into(), length);
            let start = at.toward(direction, -i64::from(before)).unwrap_or(at);
            Line { start, direction, length: length as usize }
        });
        self.lengths.insert((player, at), own);
        runs
    }

    /// Takes back the mark that was added last.
    pub fn remove(&mut self, player: Player, at: Position) {
        let Some(own) = self.lengths.remove(&(player, at)) else { return };
        for direction in Direction::ALL {
            for side in [-1, 1] {
                // A neighbour still has its old length, unless it was a run of one and so an end.
                let kept = self.length(player, at, direction, side);
                let length = if kept == own[direction as usize] { 1 } else { kept };
                self.set(player, at, direction, side * i64::from(length), length);
            }
        }
    }

    /// The length kept so many steps from `at`; 0 if the player has no mark there.
    fn length(&self, player: Player, at: Position, direction: Direction, steps: i64) -> u32 {
        let lengths = at.toward(direction, steps).and_then(|at| self.lengths.get(&(player, at)));
        lengths.map_or(0, |lengths| lengths[direction as usize])
    }

    fn set(&mut self, player: Player, at: Position, direction: Direction, steps: i64, length: u32) {
        if steps != 0
            && let Some(end) = at.toward(direction, steps)
            && let Some(lengths) = self.lengths.get_mut(&(player, end))
        {
            lengths[direction as usize] = length;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::SplitMix64;

    #[test]
    fn the_runs_are_those_that_a_walk_finds_whatever_was_undone() {
        let mut random = SplitMix64::new(1);
        let mut runs = Runs::default();
        let mut marks: Vec<(Player, Position)> = Vec::new();
        for _ in 0..20_000 {
            let at = Position::from((random.below(6) as i64, random.below(6) as i64));
            let player = Player::BOTH[random.below(8) / 7];
            if marks.iter().any(|&(_, taken)| taken == at) {
                let (player, at) = marks.pop().unwrap();
                runs.remove(player, at);
                continue;
            }
            marks.push((player, at));
            let walk = |way| Line::through(at, way, 6, |at| marks.contains(&(player, at)));
            assert_eq!(runs.add(player, at), Direction::ALL.map(walk));
        }
    }
}
