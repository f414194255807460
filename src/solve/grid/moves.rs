//! The moves that are worth a try, each with the weight of the lines through it.

use super::{Grid, Mark, Question};
use crate::solve::clock::{Clock, Timed};
use crate::solve::search::Node;

/// The clock's steps for the test of a foul.
const FOUL_STEPS: usize = 32;

/// It is kept from one position to the next, so that no search has to allocate.
#[derive(Default)]
pub(super) struct Weights {
    by_cell: Vec<u64>,
    /// The cells that have any weight.
    cells: Vec<u32>,
}

impl Weights {
    pub fn new(area: usize) -> Self {
        Self { by_cell: vec![0; area], cells: Vec::new() }
    }

    fn clear(&mut self) {
        for cell in self.cells.drain(..) {
            self.by_cell[cell as usize] = 0;
        }
    }

    fn add(&mut self, cell: u32, weight: u64) {
        if self.by_cell[cell as usize] == 0 {
            self.cells.push(cell);
        }
        self.by_cell[cell as usize] += weight;
    }
}

impl Grid {
    pub(super) fn list_moves(
        &mut self,
        question: Question,
        clock: &mut Clock,
        mut list: impl FnMut(Mark),
    ) -> Timed {
        self.weigh(question, clock)?;
        let size = self.board.size();
        let setting = self.setting();
        if self.goal.has_fouls(self.player) {
            clock.spend(FOUL_STEPS * size.area())?;
        }
        for &cell in &self.weights.cells {
            if !setting.is_foul(self.player, size.position(cell as usize)) {
                list(Mark { cell, weight: self.weights.by_cell[cell as usize] });
            }
        }
        let idle = (0..size.area()).filter(|&cell| self.weights.by_cell[cell] == 0);
        let idle = idle.map(|cell| size.position(cell));
        let idle = idle.filter(|&at| self.is_playable(at) && !setting.is_foul(self.player, at));
        idle.take(self.idle_moves_to_try()).for_each(|at| list(self.move_at(at)));
        Ok(())
    }

    /// Weighs each playable cell by the lines through it that matter. Where a run can be too long,
    /// the cells just past the ends of a line matter too.
    fn weigh(&mut self, question: Question, clock: &mut Clock) -> Timed {
        let mut weights = std::mem::take(&mut self.weights);
        weights.clear();
        let length = self.goal.length as i64;
        let margin = i64::from(self.goal.exact);
        let result = self.lines.for_each_open(question.moves, clock, |line| {
            for steps in -margin..length + margin {
                let at = line.at(steps);
                if self.is_playable(at) {
                    let weight = if (0..length).contains(&steps) { line.weight() } else { 1 };
                    weights.add(self.move_at(at).cell, weight);
                }
            }
        });
        self.weights = weights;
        result
    }

    /// A cell that matters to no line is as good as a pass. Another mark never harms its owner, so
    /// a pass is worth a try only where a run can be too long. Under gravity every move matters, as
    /// it lifts its column, and under Renju any mark may make a foul or prevent one.
    fn idle_moves_to_try(&self) -> usize {
        if self.gravity || self.goal.renju { usize::MAX } else { usize::from(self.goal.exact) }
    }
}
