//! On a small board, a bit for each cell of each line shows that nearly every move wins nothing.
//! That spares the walks, whose every step is a branch that cannot be predicted.

use crate::bits::WORD;
use crate::{Player, Position, Size};

#[derive(Clone, Debug)]
pub(super) struct Masks {
    size: Size,
    /// For each line, each player's marks on it: the rows, the columns, and each kind of diagonal.
    lines: Vec<[u64; 2]>,
}

impl Masks {
    /// `None` if a line has more cells than a word has bits.
    pub fn new(size: Size) -> Option<Self> {
        (size.rows.max(size.columns) <= WORD)
            .then(|| Self { size, lines: vec![[0; 2]; 3 * (size.rows + size.columns)] })
    }

    /// Adds a mark or takes it away, and returns the player's marks on the four lines through it.
    pub fn toggle(&mut self, player: Player, at: Position) -> [u64; 4] {
        let row = at.row as usize;
        let column = at.column as usize;
        let Size { rows, columns } = self.size;
        let both = rows + columns;
        let places = [
            (row, column),
            (rows + column, row),
            (both + rows + column - row, row),
            (2 * both + row + column, row),
        ];
        places.map(|(line, bit)| {
            let marks = &mut self.lines[line][player as usize];
            *marks ^= 1 << bit;
            *marks
        })
    }

    /// Adds a mark, and tells whether a line through it now has `length` in a row.
    pub fn add(&mut self, player: Player, at: Position, length: usize) -> bool {
        let mut runs = self.toggle(player, at);
        for _ in 1..length {
            runs = runs.map(|run| run & (run >> 1));
        }
        runs != [0; 4]
    }
}
