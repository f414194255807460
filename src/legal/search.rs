//! The search for an order of moves: take marks off the board, last move first.

use super::cell_set::CellSet;
use super::take_turns;
use crate::random::{Fingerprints, fingerprint};
use crate::rules::{Goal, MarkCounts};
use crate::{Board, Cell, Direction, Line, Player, Position};

/// How many positions may prove to be dead ends. Under gravity a position is a height for each
/// column, and a 6x7 board has 7⁷ = 823,543 of those, so it is always decided.
const DEAD_END_BUDGET: usize = 2_000_000;
/// How many cells may be read to refuse moves that leave an exact line.
const WALK_BUDGET: usize = 400_000_000;

/// The cells in which the winning move may have been, if the game was won.
type Endings<'e> = Option<&'e [u32]>;

pub(super) enum OrderOutcome {
    /// Cells by index, first move first.
    Found(Vec<u32>),
    Impossible,
    OutOfBudget,
}

pub(super) struct OrderSearch<'a> {
    board: &'a Board,
    marks: MarkCounts,
    /// What is left of the board, where lines are exact; otherwise nothing looks at it.
    rest: Option<Board>,
    goal: Goal,
    gravity: bool,
    /// For each player, the marks that could come off next. Reading order tries the tallest column
    /// first.
    loose: [CellSet; 2],
    /// The marks taken off so far, last move first, and the fingerprint of that set.
    taken: Vec<u32>,
    key: u128,
    dead_ends: Fingerprints,
    walked: usize,
}

impl<'a> OrderSearch<'a> {
    pub fn new(board: &'a Board, marks: MarkCounts, goal: Goal) -> Self {
        let area = board.size().area();
        Self {
            board,
            marks,
            rest: goal.exact.then(|| board.clone()),
            goal,
            gravity: false,
            loose: [CellSet::new(area), CellSet::new(area)],
            taken: Vec::with_capacity(marks.total()),
            key: 0,
            dead_ends: Fingerprints::default(),
            walked: 0,
        }
    }

    /// Only the top of a column can come off, and the players take turns.
    /// If the game was won, the last move was one of the `endings`.
    pub fn under_gravity(mut self, last: Player, endings: Endings) -> OrderOutcome {
        self.gravity = true;
        let columns = self.board.size().columns();
        for column in 0..columns {
            let room = self.board.rows().filter(|row| row[column] == Cell::Empty).count();
            self.toggle_loose(room * columns + column);
        }
        let result = self.take_off(self.marks.total(), [last, last.opponent()], endings);
        self.taken.reverse();
        result.err().unwrap_or(OrderOutcome::Found(self.taken))
    }

    /// Without gravity a mark hinders only those of its own player that it is joined to, so each
    /// cluster is searched alone and the turns are dealt afterwards.
    pub fn by_clusters(mut self, first: Player, endings: Endings) -> OrderOutcome {
        // The winning cluster comes off first. All its endings lie on one line, so within it.
        let winning = endings.map(|endings| (endings[0] as usize, Some(endings)));
        let mut seen = vec![false; self.board.cells().len()];
        for (seed, endings) in winning.into_iter().chain((0..seen.len()).map(|seed| (seed, None))) {
            if !seen[seed]
                && let Some(player) = self.board.cells()[seed].player()
            {
                let marks = self.loosen_cluster(seed, &mut seen);
                if let Err(failure) = self.take_off(marks, [player; 2], endings) {
                    return failure;
                }
            }
        }
        OrderOutcome::Found(take_turns(self.board, first, self.taken.into_iter().rev()))
    }

    /// Makes every mark that is joined to `seed` loose, and counts them.
    fn loosen_cluster(&mut self, seed: usize, seen: &mut [bool]) -> usize {
        let size = self.board.size();
        let cells = self.board.cells();
        let mut pending = vec![seed];
        let mut count = 0;
        seen[seed] = true;
        while let Some(index) = pending.pop() {
            self.toggle_loose(index);
            count += 1;
            for next in neighbours(size.position(index)).filter_map(|(_, at)| size.index(at)) {
                if cells[next] == cells[seed] && !std::mem::replace(&mut seen[next], true) {
                    pending.push(next);
                }
            }
        }
        count
    }

    /// Takes `marks` more marks off, `by` the two players in turn: depth first, with no recursion.
    fn take_off(
        &mut self,
        marks: usize,
        by: [Player; 2],
        endings: Endings,
    ) -> Result<(), OrderOutcome> {
        let base = self.taken.len();
        let mut from = 0;
        while let depth = self.taken.len() - base
            && depth < marks
        {
            let has_walked_too_far = self.walked > WALK_BUDGET + 64 * self.taken.len();
            if self.dead_ends.len() > DEAD_END_BUDGET || has_walked_too_far {
                return Err(OrderOutcome::OutOfBudget);
            }
            if let Some(index) = self.loose[by[depth % 2] as usize].first_from(from) {
                let ends_game = |endings: &[u32]| endings.binary_search(&(index as u32)).is_ok();
                if (depth > 0 || endings.is_none_or(ends_game)) && self.may_take(index) {
                    self.taken.push(index as u32);
                    self.toggle(index);
                    from = 0;
                } else {
                    from = index + 1;
                }
            } else if depth > 0
                && let Some(index) = self.taken.pop()
            {
                self.dead_ends.insert(self.key);
                self.toggle(index as usize);
                from = index as usize + 1;
            } else {
                return Err(OrderOutcome::Impossible);
            }
        }
        Ok(())
    }

    fn may_take(&mut self, index: usize) -> bool {
        !self.dead_ends.contains(&(self.key ^ fingerprint(index))) && !self.leaves_exact_line(index)
    }

    /// Whether the game would have been over before this mark joined the runs beside it.
    fn leaves_exact_line(&mut self, index: usize) -> bool {
        let Some(rest) = &self.rest else { return false };
        let gap = self.board.size().position(index);
        let mark = self.board.cells()[index];
        let owned = |at| at != gap && rest.get(at) == Some(mark);
        neighbours(gap).filter(|&(_, at)| owned(at)).any(|(direction, at)| {
            let run = Line::through(at, direction, self.goal.length, owned);
            self.walked += run.length;
            run.length == self.goal.length
        })
    }

    /// Takes a mark off, or puts it back.
    fn toggle(&mut self, index: usize) {
        if let Some(cell) = self.rest.as_mut().map(|rest| &mut rest.cells_mut()[index]) {
            *cell = if *cell == Cell::Empty { self.board.cells()[index] } else { Cell::Empty };
        }
        self.key ^= fingerprint(index);
        self.toggle_loose(index);
        if self.gravity {
            self.toggle_loose(index + self.board.size().columns());
        }
    }

    fn toggle_loose(&mut self, index: usize) {
        if let Some(player) = self.board.cells().get(index).and_then(|cell| cell.player()) {
            self.loose[player as usize].toggle(index);
        }
    }
}

/// The eight positions around one, each with the direction that joins them.
fn neighbours(at: Position) -> impl Iterator<Item = (Direction, Position)> {
    Direction::ALL.into_iter().flat_map(move |direction| {
        [-1, 1].into_iter().filter_map(move |steps| Some((direction, at.toward(direction, steps)?)))
    })
}
