//! Which board makes a program crash.
//!
//! The first board with no answer need not be the one, as answers that were still in the program's
//! buffer are lost with it. So the program is run again on ever fewer boards.

use anyhow::Result;

use super::case::Case;
use super::process::Program;
use crate::cli::args::Form;

/// Enough to narrow any suite down several times over.
const MOST_RUNS: usize = 120;
/// The most cells that are kept for one run.
const MOST_CELLS: usize = 64 << 20;

/// A case on which the program crashes when it gets that case alone.
pub fn culprit(
    program: &Program,
    mut cases: impl Iterator<Item = Case>,
    form: Form,
) -> Result<Option<Case>> {
    let mut hunt = Hunt { program, form, runs: 0 };
    // It is likeliest to be near the start, so the batches begin small and double.
    let mut length = 1;
    while hunt.runs < MOST_RUNS {
        let batch: Vec<_> = cases.by_ref().take(length).collect();
        let Some(first) = batch.first() else { break };
        if let Some(case) = hunt.among(&batch)? {
            return Ok(Some(case.clone()));
        }
        length = (2 * length).min(MOST_CELLS / first.board.size().area());
    }
    Ok(None)
}

struct Hunt<'a> {
    program: &'a Program<'a>,
    form: Form,
    runs: usize,
}

impl Hunt<'_> {
    fn among<'c>(&mut self, cases: &'c [Case]) -> Result<Option<&'c Case>> {
        if self.runs == MOST_RUNS {
            return Ok(None);
        }
        self.runs += 1;
        let mut lines = cases.iter().map(|case| case.question(self.form));
        let run = self.program.ask(&mut lines, &mut |_| {})?;
        if run.has_timed_out {
            self.runs = MOST_RUNS;
        }
        match cases {
            _ if !run.has_crashed => Ok(None),
            [only] => Ok(Some(only)),
            _ => {
                let (earlier, later) = cases.split_at(cases.len() / 2);
                self.among(earlier)?.map_or_else(|| self.among(later), |case| Ok(Some(case)))
            }
        }
    }
}
