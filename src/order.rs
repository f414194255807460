//! The order in which a program keeps a board's cells: by row or by column, from the top or from the
//! bottom. Boards and moves are both turned upright here.

use crate::{Position, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Order {
    pub by_column: bool,
    pub bottom_up: bool,
    /// Whether they were one list, which does not show where a row or column ends.
    pub is_flat: bool,
}

impl Order {
    /// The cell with these indexes into the program's lists. An infinite board has no size.
    pub fn position(self, outer: i64, inner: i64, size: Option<Size>) -> Position {
        let (row, column) = if self.by_column { (inner, outer) } else { (outer, inner) };
        Position { row: self.flipped(row, size), column }
    }

    /// The index of a cell's list, and its index in that list.
    pub fn indexes(self, at: Position, size: Option<Size>) -> (i64, i64) {
        let row = self.flipped(at.row, size);
        if self.by_column { (at.column, row) } else { (row, at.column) }
    }

    /// The number of a row, counted from the other end if the bottom comes first.
    pub fn flipped(self, row: i64, size: Option<Size>) -> i64 {
        match size {
            Some(size) if self.bottom_up => (size.rows as i64 - 1).saturating_sub(row),
            _ => row,
        }
    }

    pub fn list_length(self, size: Size) -> usize {
        if self.by_column { size.rows } else { size.columns }
    }

    /// Where the cell written in place `index` lies on the upright board.
    pub fn upright(self, index: usize, size: Size) -> usize {
        let length = self.list_length(size);
        let at = self.position((index / length) as i64, (index % length) as i64, Some(size));
        at.row as usize * size.columns + at.column as usize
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
