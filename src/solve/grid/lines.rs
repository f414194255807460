//! Every line of a board, with how many marks each player has on it.

use std::ops::Range;

use crate::solve::clock::{Clock, Timed};
use crate::{Board, Direction, Player, Position, Size};

/// The weight of a line that is full.
pub(super) const WHOLE: u64 = 1 << 32;

pub(super) struct Lines {
    length: usize,
    families: Vec<Family>,
}

/// The lines that run one way. Their first cells form a rectangle that begins in the top row.
struct Family {
    direction: Direction,
    rows: i64,
    columns: Range<i64>,
    /// The marks of X and O on each line, in reading order of first cells.
    marks: Vec<[u16; 2]>,
}

impl Family {
    fn index(&self, row: i64, column: i64) -> usize {
        (row * (self.columns.end - self.columns.start) + column - self.columns.start) as usize
    }

    /// How far back from `at` the lines through it begin.
    fn reach(&self, at: Position, length: usize) -> Range<i64> {
        let (down, right) = self.direction.step();
        let mut reach = 0..length as i64;
        let axes = [(at.row, down, 0..self.rows), (at.column, right, self.columns.clone())];
        for (place, step, starts) in axes {
            let allowed = match step {
                1 => place - starts.end + 1..place - starts.start + 1,
                -1 => starts.start - place..starts.end - place,
                _ if starts.contains(&place) => continue,
                _ => 0..0,
            };
            reach = reach.start.max(allowed.start)..reach.end.min(allowed.end);
        }
        reach
    }
}

/// A line on which only `owner` has marks.
#[derive(Clone, Copy)]
pub(super) struct OpenLine {
    pub owner: Player,
    /// How many of its cells are empty.
    pub missing: usize,
    pub start: Position,
    pub direction: Direction,
}

impl OpenLine {
    /// It halves for each missing mark, but never comes to nothing.
    pub fn weight(self) -> u64 {
        WHOLE >> self.missing.min(32)
    }
    /// The place `steps` along it, which may be off the board.
    pub fn at(self, steps: i64) -> Position {
        let (down, right) = self.direction.step();
        Position { row: self.start.row + steps * down, column: self.start.column + steps * right }
    }
}

impl Lines {
    pub fn new(board: &Board, length: usize, clock: &mut Clock) -> Timed<Self> {
        let size = board.size();
        let span = length.min(Size::MAX_SIDE + 1) as i64 - 1;
        let mut families = Vec::new();
        for direction in Direction::ALL {
            let (down, right) = direction.step();
            let rows = size.rows() as i64 - span * down;
            let columns = (-span * right).max(0)..size.columns() as i64 - (span * right).max(0);
            if rows > 0 && !columns.is_empty() {
                let mut family = Family { direction, rows, columns, marks: Vec::new() };
                count_marks(&mut family, board, span, clock)?;
                families.push(family);
            }
        }
        Ok(Self { length, families })
    }

    /// Counts a mark in, with a `change` of 1, or out with -1.
    pub fn update(&mut self, at: Position, player: Player, change: i16) {
        for family in &mut self.families {
            let (down, right) = family.direction.step();
            for back in family.reach(at, self.length) {
                let index = family.index(at.row - back * down, at.column - back * right);
                let count = &mut family.marks[index][player as usize];
                *count = count.wrapping_add_signed(change);
            }
        }
    }

    /// Visits the lines that a player could fill with no more moves than `moves` gives that player.
    /// An empty line may come once for each.
    pub fn for_each_open(
        &self,
        moves: [usize; 2],
        clock: &mut Clock,
        mut visit: impl FnMut(OpenLine),
    ) -> Timed {
        let fewest = moves.map(|moves| self.length.saturating_sub(moves) as u16);
        for family in &self.families {
            let rows = family.marks.chunks_exact(family.index(1, family.columns.start));
            for (row, lines) in (0..).zip(rows) {
                let mut steps = lines.len();
                for (column, marks) in (family.columns.start..).zip(lines) {
                    for owner in Player::BOTH {
                        let own = marks[owner as usize];
                        if own >= fewest[owner as usize] && marks[owner.opponent() as usize] == 0 {
                            let missing = self.length - usize::from(own);
                            let start = (row, column).into();
                            visit(OpenLine { owner, missing, start, direction: family.direction });
                            steps += self.length;
                        }
                    }
                }
                clock.spend(steps)?;
            }
        }
        Ok(())
    }
}

/// A line has the marks of the one that begins a step before it, but for a cell at each end. So
/// counting takes no longer where lines are long.
fn count_marks(family: &mut Family, board: &Board, span: i64, clock: &mut Clock) -> Timed {
    let (down, right) = family.direction.step();
    for row in 0..family.rows {
        clock.spend(board.size().columns())?;
        for column in family.columns.clone() {
            let owner =
                |steps: i64| board.get((row + steps * down, column + steps * right))?.player();
            let mut marks = [0; 2];
            let mut uncounted = 0..=span;
            if row >= down && family.columns.contains(&(column - right)) {
                marks = family.marks[family.index(row - down, column - right)];
                uncounted = span..=span;
                if let Some(player) = owner(-1) {
                    marks[player as usize] -= 1;
                }
            }
            uncounted.filter_map(owner).for_each(|player| marks[player as usize] += 1);
            family.marks.push(marks);
        }
    }
    Ok(())
}
