//! Renju's fouls by their definition, with nothing from the library. The check of proofs shares this
//! file.

use std::collections::BTreeSet;

pub type Grid = Vec<Vec<u8>>;
pub type At = (i64, i64);

pub const STEPS: [At; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

pub fn cell(grid: &Grid, (row, column): At) -> Option<u8> {
    grid.get(row as usize)?.get(column as usize).copied()
}

pub fn with_x(grid: &Grid, (row, column): At) -> Grid {
    let mut grid = grid.clone();
    grid[row as usize][column as usize] = 1;
    grid
}

pub fn along(at: At, step: At, steps: i64) -> At {
    (at.0 + steps * step.0, at.1 + steps * step.1)
}

/// The length of X's run through a cell, which is taken to be X's.
pub fn run(grid: &Grid, at: At, step: At) -> usize {
    let arm =
        |sign: i64| (1..).take_while(|n| cell(grid, along(at, step, sign * n)) == Some(1)).count();
    arm(1) + 1 + arm(-1)
}

pub fn makes_five(grid: &Grid, at: At) -> bool {
    STEPS.iter().any(|&step| run(grid, at, step) == 5)
}

/// For each cell that would make exactly five through `at`, the four marks that it would join.
pub fn fours(grid: &Grid, at: At, step: At) -> Vec<Vec<At>> {
    let mut fours = Vec::new();
    for first in -4..=0 {
        let window = (first..first + 5).map(|n| along(at, step, n));
        let marks: Vec<_> = window.clone().filter(|&one| cell(grid, one) == Some(1)).collect();
        let gap = window.clone().find(|&one| cell(grid, one) == Some(0));
        if marks.len() == 4 && gap.is_some_and(|gap| run(grid, gap, step) == 5) {
            fours.push(marks);
        }
    }
    fours
}

/// The cells that would make an open four with `at`.
pub fn ways_to_open_four(grid: &Grid, at: At, step: At) -> Vec<At> {
    let cells = (-3..=3).map(|n| along(at, step, n)).filter(|&next| cell(grid, next) == Some(0));
    let marks = (-3..=3).filter(|&n| cell(grid, along(at, step, n)) == Some(1)).count();
    let is_open = |&next: &At| {
        let fours = fours(&with_x(grid, next), at, step);
        matches!(&fours[..], [one, other] if one == other && one.contains(&next))
    };
    if marks < 3 { Vec::new() } else { cells.filter(is_open).collect() }
}

/// The foul that an X in this empty cell would be.
pub fn foul(grid: &Grid, at: At) -> Option<&'static str> {
    let grid = &with_x(grid, at);
    if makes_five(grid, at) {
        return None;
    }
    if STEPS.iter().any(|&step| run(grid, at, step) > 5) {
        return Some("overline");
    }
    if BTreeSet::from_iter(STEPS.iter().flat_map(|&step| fours(grid, at, step))).len() > 1 {
        return Some("double-four");
    }
    let ways = STEPS.map(|step| ways_to_open_four(grid, at, step));
    if ways.iter().filter(|cells| !cells.is_empty()).count() < 2 {
        return None;
    }
    let is_allowed = |&next: &At| !makes_five(grid, next) && foul(grid, next).is_none();
    (ways.iter().filter(|cells| cells.iter().any(is_allowed)).count() > 1).then_some("double-three")
}
