//! The order in which a board's cells were written.

use crate::Size;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Order {
    pub by_column: bool,
    pub bottom_up: bool,
    /// Whether they were one list, which does not show where a row or column ends.
    pub is_flat: bool,
}

impl Order {
    /// Where the cell written in place `index` lies on the upright board.
    pub fn upright(self, index: usize, size: Size) -> usize {
        let (row, column) = if self.by_column {
            (index % size.rows, index / size.rows)
        } else {
            (index / size.columns, index % size.columns)
        };
        let row = if self.bottom_up { size.rows - 1 - row } else { row };
        row * size.columns + column
    }

    /// The cells in reading order.
    pub fn put_upright<T: Copy>(self, written: Vec<T>, size: Size) -> Vec<T> {
        let mut cells = written.clone();
        for (index, cell) in written.into_iter().enumerate() {
            cells[self.upright(index, size)] = cell;
        }
        cells
    }

    /// The other orders in which the same text is a board of this size.
    pub fn alternatives(self, size: Size) -> impl Iterator<Item = Self> {
        let flipped = Self { bottom_up: !self.bottom_up, ..self };
        let turned = [self, flipped].map(|order| Self { by_column: !order.by_column, ..order });
        let may_turn = self.is_flat || size.side().is_some();
        std::iter::once(flipped).chain(turned.into_iter().filter(move |_| may_turn))
    }

    /// How to change the command's options from this order to another.
    pub fn advice(self, better: Self) -> String {
        let options = [
            ("--by-column", self.by_column, better.by_column),
            ("--bottom-up", self.bottom_up, better.bottom_up),
        ];
        let changes = options.into_iter().filter(|(_, was, is)| was != is);
        let word = |is_given| if is_given { "with" } else { "without" };
        let changes: Vec<_> = changes.map(|(name, _, is)| format!("{} {name}", word(is))).collect();
        changes.join(" and ")
    }
}
