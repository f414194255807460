//! `solve`: how each board ends under perfect play.

use std::time::Duration;

use anyhow::{Result, bail};
use boardstate::Rules;
use boardstate::RulesError::NeedsSize;
use boardstate::solve::Solver;
use clap::ArgMatches;

use crate::cli::args::SolveCommand;
use crate::cli::output::{Analysis, Format, Judged};
use crate::cli::run::{Finding, Referee, Run};
use crate::cli::terminal::{Progress, Status, Stdout};

const USUAL_TIMEOUT: Duration = Duration::from_secs(60);
/// Unless they ask to, nobody waits longer for the shortest win once the winner is known.
const TIME_TO_SHORTEN: Duration = Duration::from_secs(2);

/// A solver with the time-out that the user has chosen, or else with the usual one.
pub fn solver(rules: Rules, chosen: Option<Duration>, usual: Duration) -> Solver {
    match chosen {
        Some(timeout) => Solver::new(rules).with_timeout(timeout),
        None => Solver::new(rules).with_timeout(usual).with_time_to_shorten(TIME_TO_SHORTEN),
    }
}

pub fn main(args: &SolveCommand, matches: &ArgMatches, stdout: &Stdout) -> Result<Status> {
    if args.choices && args.format.or_tsv() == Format::Tsv {
        bail!("the tsv format has no room for --choices: add --json or --format pretty");
    }
    let referee = Referee::of_boards(&args.rules, &args.input, args.format.or_tsv())?;
    let referee = referee.with_turns(&args.player);
    let solver = solver(referee.rules, args.timeout, USUAL_TIMEOUT).with_book(!args.no_book);
    let mut solver = solver.with_choices(args.choices);
    let solve = |judged: &Judged| {
        let mut progress = None;
        let board = judged.board.ok_or(NeedsSize)?;
        let solution = solver.solve_judged(board, judged.verdict, |nodes, win| {
            // The answers so far should not wait for a long search.
            stdout.flush();
            let bar =
                progress.get_or_insert_with(|| Progress::new("positions searched", None, true));
            bar.show(nodes);
            if let Some(win) = win {
                bar.remark(format!("; {win}; seeking the shortest win"));
            }
        })?;
        let (what, usual) = match solution.ending {
            Some(win) if !win.is_exact => {
                (format!("{win}, but the shortest win was not"), TIME_TO_SHORTEN)
            }
            Some(_) => ("not every choice was".to_owned(), USUAL_TIMEOUT),
            None => ("the outcome was not".to_owned(), USUAL_TIMEOUT),
        };
        let seconds = args.timeout.unwrap_or(usual).as_secs_f64();
        let warning = (!solution.is_complete() && seconds > 0.0)
            .then(|| format!("{what} proved in {seconds} s; a longer --timeout may help"));
        let solution = Box::new(solution);
        Ok(Finding { analysis: Analysis::Solved { solution, has_choices: args.choices }, warning })
    };
    Ok(Run::new(&referee, &args.stream, stdout).with_analyst(Box::new(solve)).read_all(matches))
}
