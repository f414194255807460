//! The way in which the program keeps a board: a list for each row or for each column, from the top
//! or from the bottom.

use boardstate::{Board, Cell, Position, Size};

use crate::cli::args::AuditCommand;

#[derive(Clone, Copy)]
pub struct Layout {
    size: Size,
    by_column: bool,
    bottom_up: bool,
}

impl Layout {
    pub fn new(args: &AuditCommand, size: Size) -> Self {
        Self { size, by_column: args.by_column, bottom_up: args.bottom_up }
    }

    /// The board as the program's lists.
    pub fn lists(self, board: &Board) -> impl Iterator<Item = Vec<Cell>> {
        let mut rows: Vec<_> = board.rows().collect();
        if self.bottom_up {
            rows.reverse();
        }
        let count = if self.by_column { self.size.columns() } else { self.size.rows() };
        (0..count).map(move |index| {
            if self.by_column {
                rows.iter().map(|row| row[index]).collect()
            } else {
                rows[index].to_vec()
            }
        })
    }

    /// The index of a cell's list, and its index in that list.
    pub fn indexes(self, at: Position) -> [i64; 2] {
        let row = if self.bottom_up { self.size.rows() as i64 - 1 - at.row } else { at.row };
        if self.by_column { [at.column, row] } else { [row, at.column] }
    }
}
