//! The plain program: serde_json for each line, then a walk from each cell. The benchmark runs
//! itself in this mode, so that both sides pay for a process and its input.

use std::io::{self, BufRead, BufWriter, Write};

use crate::Result;

pub const MODE: &str = "--baseline";

/// A shell command that judges standard input.
pub fn command(k: usize) -> Result<String> {
    Ok(format!("'{}' {MODE} {k}", std::env::current_exe()?.display()))
}

pub fn main(k: usize) -> Result {
    let mut input = io::stdin().lock();
    let mut out = BufWriter::new(io::stdout().lock());
    let mut line = String::new();
    while input.read_line(&mut line)? > 0 {
        let grid: Vec<Vec<u8>> = serde_json::from_str(&line)?;
        let state = match (has_winner(&grid, k), grid.iter().all(|row| !row.contains(&0))) {
            (true, true) => "winner-no-empty-spaces\n",
            (true, false) => "winner-with-empty-spaces\n",
            (false, true) => "no-winner-no-empty-spaces\n",
            (false, false) => "no-winner-yet\n",
        };
        out.write_all(state.as_bytes())?;
        line.clear();
    }
    Ok(out.flush()?)
}

fn has_winner(grid: &[Vec<u8>], k: usize) -> bool {
    for (row, cells) in grid.iter().enumerate() {
        for (column, mark) in cells.iter().enumerate().filter(|(_, mark)| **mark != 0) {
            for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                let cell = |steps: usize| {
                    grid.get(row + down * steps)?
                        .get(column.checked_add_signed(right * steps as isize)?)
                };
                if (1..k).all(|steps| cell(steps) == Some(mark)) {
                    return true;
                }
            }
        }
    }
    false
}
