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
        let mut first: Option<Line> = None;
        for (counter, line) in self.lines_through(at) {
            let count = &mut self.counts[player as usize][counter];
            *count += 1;
            if *count == self.side && first.is_none_or(|first| line < first) {
                first = Some(line);
            }
        }
        first
    }

    pub fn remove(&mut self, player: Player, at: Position) {
        for (counter, _) in self.lines_through(at) {
            self.counts[player as usize][counter] -= 1;
        }
    }

    /// The lines through a cell, each with the index of its counter.
    fn lines_through(&self, at: Position) -> impl Iterator<Item = (usize, Line)> + use<> {
        let (side, last) = (self.side, self.side as i64 - 1);
        let line =
            |start: (i64, i64), direction| Line { start: start.into(), direction, length: side };
        [
            Some((at.row as usize, line((at.row, 0), Direction::Across))),
            Some((side + at.column as usize, line((0, at.column), Direction::Down))),
            (at.row == at.column).then(|| (2 * side, line((0, 0), Direction::DownRight))),
            (at.row + at.column == last)
                .then(|| (2 * side + 1, line((0, last), Direction::DownLeft))),
        ]
        .into_iter()
        .flatten()
    }
}

#[cfg(test)]
mod tests {
    use crate::{Game, Rules};

    fn counts_after(moves: &[(i64, i64)], undos: usize) -> [Vec<usize>; 2] {
        let mut game = Game::new(Rules::TIC_TAC_TOE).unwrap();
        for &cell in moves {
            game.play(cell).unwrap();
        }
        for _ in 0..undos {
            game.undo().unwrap();
        }
        game.counters.unwrap().counts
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
