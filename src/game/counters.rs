//! Where a line spans a square board, a count of marks for each line tells a win in O(1).

use crate::{Direction, Line, Player, Position};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Counters {
    side: usize,
    /// For each player: the rows, the columns, the diagonal and the anti-diagonal.
    counts: [Vec<usize>; 2],
}

impl Counters {
    pub fn new(side: usize) -> Self {
        Self { side, counts: [vec![0; 2 * side + 2], vec![0; 2 * side + 2]] }
    }

    /// Counts a mark, and returns the first line that it completes.
    pub fn add(&mut self, player: Player, at: Position) -> Option<Line> {
        let side = self.side;
        let last = self.side as i64 - 1;
        let counts = self.update(player, at, 1);
        if !counts.contains(&side) {
            return None;
        }
        let starts = [(at.row, 0), (0, at.column), (0, 0), (0, last)];
        let line =
            |(start, direction)| Line { start: Position::from(start), direction, length: side };
        let lines = starts.into_iter().zip(Direction::ALL).map(line).zip(counts);
        lines.filter(|&(_, count)| count == side).map(|(line, _)| line).min()
    }

    pub fn remove(&mut self, player: Player, at: Position) {
        self.update(player, at, -1);
    }

    /// Changes the counts of the cell's row and column and of each diagonal that it is on.
    fn update(&mut self, player: Player, at: Position, change: isize) -> [usize; 4] {
        let side = self.side;
        let row = at.row as usize;
        let column = at.column as usize;
        let lines = [
            (row, true),
            (side + column, true),
            (2 * side, row == column),
            (2 * side + 1, row + column + 1 == side),
        ];
        lines.map(|(line, holds_cell)| {
            let count = &mut self.counts[player as usize][line];
            *count = count.wrapping_add_signed(change * isize::from(holds_cell));
            *count
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::game::Tracker;
    use crate::{Game, Rules};

    fn counts_after(moves: &[(i64, i64)], undos: usize) -> [Vec<usize>; 2] {
        let mut game = Game::new(Rules::TIC_TAC_TOE).unwrap();
        for &cell in moves {
            game.play(cell).unwrap();
        }
        for _ in 0..undos {
            game.undo().unwrap();
        }
        let Tracker::Counters(counters) = game.tracker else { panic!("3x3 keeps counters") };
        counters.counts
    }

    const AFTER_THREE_MOVES: [[usize; 8]; 2] = [[2, 0, 0, 1, 1, 0, 1, 0], [0, 1, 0, 0, 1, 0, 1, 1]];

    #[test]
    fn counts_rows_columns_and_diagonals() {
        assert_eq!(counts_after(&[(0, 0), (1, 1), (0, 1)], 0), AFTER_THREE_MOVES);
    }

    #[test]
    fn undoing_a_win_restores_the_counts() {
        assert_eq!(counts_after(&[(0, 0), (1, 1), (0, 1), (2, 0), (0, 2)], 2), AFTER_THREE_MOVES);
    }
}
