//! Where a faulty walk comes back on the board after it has left an edge.

use crate::{Direction, Line, Position, Size};

#[derive(Clone, Copy)]
pub(super) enum Wrap {
    /// A negative or modular index.
    Torus,
    /// A flat index, row after row.
    ByRows,
    /// A flat index, column after column.
    ByColumns,
    /// A count carried from the end of one line to the start of the next, on one side or the other.
    Carried(i64),
}

impl Wrap {
    pub const ALL: [Self; 5] =
        [Self::Torus, Self::ByRows, Self::ByColumns, Self::Carried(1), Self::Carried(-1)];

    /// The cells that such a walk visits.
    pub fn walk(self, at: Position, way: Direction, size: Size) -> impl Iterator<Item = Position> {
        std::iter::successors(Some(at), move |&at| self.step(at, way, size))
    }

    fn step(self, from: Position, direction: Direction, size: Size) -> Option<Position> {
        let rows = size.rows() as i64;
        let columns = size.columns() as i64;
        let is_on_board = |at: Position| size.index(at).is_some();
        let next @ Position { row, column } = from.toward(direction, 1)?;
        let (row, column) = match self {
            _ if is_on_board(next) => (row, column),
            Self::Torus => (row, column),
            Self::ByRows => (row + column.div_euclid(columns), column),
            Self::ByColumns => (row, column + row.div_euclid(rows)),
            Self::Carried(side) => {
                // The next diagonal may have a cell beside this one, or above or below it.
                let (down, right) = direction.step();
                let shifts =
                    if down == 0 { [(side, 0); 2] } else { [(0, side), (-side * right, 0)] };
                let beside =
                    shifts.map(|(down, right)| (from.row + down, from.column + right).into());
                let on_next_line = beside.into_iter().find(|&at| at != from && is_on_board(at))?;
                let line = Line::through(on_next_line, direction, Size::MAX_SIDE, is_on_board);
                return Some(line.start);
            }
        };
        Some(Position { row: row.rem_euclid(rows), column: column.rem_euclid(columns) })
    }
}
