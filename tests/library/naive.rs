//! The definition, written as simply as it can be and with nothing from the library.

use std::collections::HashSet;

use crate::Matrix;

pub type Run = Vec<(i64, i64)>;

/// Every winning run of `mark`, by first cell and then by direction.
pub fn runs(grid: &Matrix, mark: u8, k: usize, exact: bool) -> Vec<Run> {
    let holds = |(row, column): (i64, i64)| {
        grid.get(row as usize).and_then(|cells| cells.get(column as usize)) == Some(&mark)
    };
    let mut runs = Vec::new();
    for row in 0..grid.len() as i64 {
        for column in 0..grid[0].len() as i64 {
            for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                let run: Run = (0..)
                    .map(|i| (row + i * down, column + i * right))
                    .take_while(|&at| holds(at))
                    .collect();
                if !holds((row - down, column - right))
                    && (run.len() == k || (run.len() > k && !exact))
                {
                    runs.push(run);
                }
            }
        }
    }
    runs
}

/// The state, the winner's number and the first line; `None` if both players have a line.
pub fn verdict(grid: &Matrix, k: usize, exact: bool) -> Option<(&'static str, u8, Run)> {
    let is_full = !grid.concat().contains(&0);
    let (winner, line) = match [1, 2].map(|mark| runs(grid, mark, k, exact).into_iter().next()) {
        [Some(_), Some(_)] => return None,
        [Some(line), None] => (1, line),
        [None, Some(line)] => (2, line),
        [None, None] => {
            return Some((
                if is_full { "no-winner-no-empty-spaces" } else { "no-winner-yet" },
                0,
                vec![],
            ));
        }
    };
    Some((
        if is_full { "winner-no-empty-spaces" } else { "winner-with-empty-spaces" },
        winner,
        line,
    ))
}

pub fn floats(grid: &Matrix) -> bool {
    grid.windows(2)
        .any(|rows| rows[0].iter().zip(&rows[1]).any(|(&upper, &lower)| upper != 0 && lower == 0))
}

/// Every position that alternate play reaches when `first` begins.
pub fn reachable(
    rows: usize,
    columns: usize,
    k: usize,
    gravity: bool,
    exact: bool,
    first: u8,
) -> HashSet<Matrix> {
    let mut seen = HashSet::from([vec![vec![0; columns]; rows]]);
    let mut pending = vec![(vec![vec![0; columns]; rows], first)];
    while let Some((grid, mark)) = pending.pop() {
        if !runs(&grid, 3 - mark, k, exact).is_empty() {
            continue;
        }
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let mut next = grid.clone();
            next[row][column] = mark;
            if grid[row][column] == 0 && !(gravity && floats(&next)) && seen.insert(next.clone()) {
                pending.push((next, 3 - mark));
            }
        }
    }
    seen
}
