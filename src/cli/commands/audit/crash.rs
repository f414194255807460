//! Which board makes a program crash.
//!
//! The first board with no answer need not be the one, as answers that were still in the program's
//! buffer are lost with it. So the program is run again on ever fewer boards.

use anyhow::Result;

use super::case::Case;
use super::program::Program;

/// Enough to narrow any suite down several times over.
const MOST_RUNS: usize = 120;
/// The most cells that are kept for one run.
const MOST_CELLS: usize = 64 << 20;

/// A case on which the program crashes when it gets that case alone.
pub fn culprit(program: &Program, mut cases: impl Iterator<Item = Case>) -> Result<Option<Case>> {
    let mut runs_left = MOST_RUNS;
    // It is likeliest to be near the start, so the batches begin small and double.
    let mut length = 1;
    while runs_left > 0 {
        let batch: Vec<_> = cases.by_ref().take(length).collect();
        let Some(first) = batch.first() else { break };
        if let Some(case) = among(&batch, program, &mut runs_left)? {
            return Ok(Some(case));
        }
        length = (2 * length).min(MOST_CELLS / first.board.size().area());
    }
    Ok(None)
}

fn among(cases: &[Case], program: &Program, runs_left: &mut usize) -> Result<Option<Case>> {
    if *runs_left == 0 {
        return Ok(None);
    }
    let run = program.ask(&mut cases.iter().cloned(), &mut |_| {})?;
    *runs_left = if run.has_stalled() { 0 } else { *runs_left - 1 };
    match cases.split_at(cases.len() / 2) {
        _ if !run.has_crashed() => Ok(None),
        ([], only) => Ok(only.first().cloned()),
        (earlier, later) => match among(earlier, program, runs_left)? {
            None => among(later, program, runs_left),
            found => Ok(found),
        },
    }
}
