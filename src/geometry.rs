//! Sizes, positions, directions and lines. Row then column, everywhere.

use std::fmt;

use crate::RulesError;

/// The shape of a board: at least 1 and at most [`Size::MAX_SIDE`] each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl Size {
    /// The most rows, and the most columns, that a board may have.
    pub const MAX_SIDE: usize = 4096;

    /// A size of `rows` by `columns`, unless a side is 0 or too long.
    pub fn new(rows: usize, columns: usize) -> Result<Self, RulesError> {
        let sides = 1..=Self::MAX_SIDE;
        let fits = sides.contains(&rows) && sides.contains(&columns);
        fits.then_some(Self { rows, columns }).ok_or(RulesError::SideOutOfRange)
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.rows * self.columns
    }

    /// The length of a side, if the board is square.
    pub fn side(self) -> Option<usize> {
        (self.rows == self.columns).then_some(self.rows)
    }

    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows }
    }

    /// Where a position comes in reading order, if it is on the board.
    pub(crate) fn index(self, at: Position) -> Option<usize> {
        let on_board =
            (at.row as u64) < self.rows as u64 && (at.column as u64) < self.columns as u64;
        on_board.then(|| at.row as usize * self.columns + at.column as usize)
    }

    pub(crate) fn position(self, index: usize) -> Position {
        let index = index as u32;
        let columns = self.columns as u32;
        Position { row: (index / columns).into(), column: (index % columns).into() }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// The place of a cell. Positions sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// From 0, at the top.
    pub row: i64,
    /// From 0, at the left.
    pub column: i64,
}

impl Position {
    /// The position `steps` away, backwards if negative; `None` past the 64-bit edge.
    pub(crate) fn toward(self, direction: Direction, steps: i64) -> Option<Self> {
        let (down, right) = direction.step();
        let row = self.row.checked_add(down * steps)?;
        Some(Self { row, column: self.column.checked_add(right * steps)? })
    }
}

impl From<(i64, i64)> for Position {
    fn from((row, column): (i64, i64)) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

/// The way a line runs from its first cell in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Along a row.
    Across,
    /// Along a column.
    Down,
    /// Along a diagonal, like `\`.
    DownRight,
    /// Along an anti-diagonal, like `/`.
    DownLeft,
}

impl Direction {
    /// All four, in the order that decides between lines with the same first cell.
    pub const ALL: [Self; 4] = [Self::Across, Self::Down, Self::DownRight, Self::DownLeft];

    /// What one step adds to the row and to the column.
    pub(crate) fn step(self) -> (i64, i64) {
        match self {
            Self::Across => (0, 1),
            Self::Down => (1, 0),
            Self::DownRight => (1, 1),
            Self::DownLeft => (1, -1),
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Across => "across",
            Self::Down => "down",
            Self::DownRight => "down-right",
            Self::DownLeft => "down-left",
        })
    }
}

/// A straight run of cells. Lines sort by first cell, then by direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    pub(crate) start: Position,
    pub(crate) direction: Direction,
    pub(crate) length: usize,
}

impl Line {
    /// The way it runs.
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Position> + Clone {
        (0..self.length as i64).filter_map(move |steps| self.start.toward(self.direction, steps))
    }

    /// The run through `at` of cells that `belong`, followed for at most `reach` steps each way.
    /// The cell `at` itself is taken to belong.
    pub(crate) fn through(
        at: Position,
        direction: Direction,
        reach: usize,
        belong: impl Fn(Position) -> bool,
    ) -> Self {
        let walk = |sign| {
            let mut end = at;
            let mut steps = 0;
            while steps < reach
                && let Some(next) = end.toward(direction, sign)
                && belong(next)
            {
                end = next;
                steps += 1;
            }
            (end, steps)
        };
        let (start, before) = walk(-1);
        let (_, after) = walk(1);
        Self { start, direction, length: before + 1 + after }
    }
}
