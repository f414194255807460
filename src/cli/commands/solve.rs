//! `solve`: how each board ends under perfect play.

use anyhow::{Result, bail};
use boardstate::RulesError::NeedsSize;
use boardstate::solve::Solver;
use clap::ArgMatches;

use crate::cli::args::SolveCommand;
use crate::cli::output::{Analysis, Format, Judged};
use crate::cli::run::{Finding, Referee, Run};
use crate::cli::terminal::{Progress, Status, Stdout};

pub fn main(args: &SolveCommand, matches: &ArgMatches, stdout: &Stdout) -> Result<Status> {
    if args.choices && args.format.or_tsv() == Format::Tsv {
        bail!("the tsv format has no room for --choices: add --json or --format pretty");
    }
    let referee = Referee::of_boards(&args.rules, &args.input, args.format.or_tsv())?;
    let solver = Solver::new(referee.rules).with_timeout(args.timeout).with_book(!args.no_book);
    let mut solver = solver.with_choices(args.choices);
    let mut solve = |judged: &Judged| {
        let mut progress = None;
        let solution = solver.solve_and_watch(judged.board.ok_or(NeedsSize)?, |nodes, win| {
            // The answers so far should not wait for a long search.
            stdout.flush();
            let bar =
                progress.get_or_insert_with(|| Progress::new("positions searched", None, true));
            bar.show(nodes);
            bar.remark(win.map(|win| format!("; {win}; seeking the shortest win")));
        })?;
        let what = match solution.ending {
            Some(win) if !win.is_exact => format!("{win}, but the shortest win was not"),
            Some(_) => "not every choice was".to_owned(),
            None => "the outcome was not".to_owned(),
        };
        let seconds = args.timeout.as_secs_f64();
        let warning = (!solution.is_complete() && seconds > 0.0)
            .then(|| format!("{what} proved in {seconds} s; a longer --timeout may help"));
        Ok(Finding { analysis: Analysis::Solved { solution, has_choices: args.choices }, warning })
    };
    Ok(Run::new(&referee, &args.stream, stdout).with_analyst(&mut solve).read_all(matches))
}
