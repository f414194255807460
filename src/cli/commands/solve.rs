//! `solve`: how each board ends under perfect play.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Result, bail};
use boardstate::Board;
use boardstate::solve::{Solution, Solver};
use clap::ArgMatches;

use crate::cli::answer::{Answer, Judged};
use crate::cli::args::SolveCommand;
use crate::cli::console::{Status, Stdout};
use crate::cli::output::Format;
use crate::cli::progress::Progress;
use crate::cli::referee::{Event, Referee};
use crate::cli::run::Run;

pub fn main(args: &SolveCommand, matches: &ArgMatches, stdout: &Stdout) -> Result<Status> {
    let format = args.format();
    if args.choices && format == Format::Tsv {
        bail!("the tsv format has no room for --choices: add --json or --format pretty");
    }
    let referee = Referee::of_boards(&args.rules, &args.input, format)?;
    let solver = Solver::new(args.rules.for_boards()?).with_timeout(args.timeout);
    let mut solving = Solving { solver: solver.with_choices(args.choices), args, stdout };
    let run = Run::new(&referee, &args.stream, stdout);
    Ok(run.read_all(matches, |run, event| match event {
        Event::Print(Answer { result: Ok(_), .. }) => ControlFlow::Continue(()),
        Event::End(answer @ Answer { result: Ok(Judged { board: Some(board), .. }), .. }) => {
            solving.answer(run, answer, board)
        }
        event => run.handle(event),
    }))
}

struct Solving<'a> {
    solver: Solver,
    args: &'a SolveCommand,
    stdout: &'a Stdout,
}

impl Solving<'_> {
    fn answer(&mut self, run: &mut Run, answer: &Answer, board: &Board) -> ControlFlow<()> {
        let solution = match self.solve(board) {
            Ok(solution) => solution,
            Err(error) => {
                let invalid = Answer { result: Err(error), ..*answer };
                run.handle(Event::Print(&invalid))?;
                return run.handle(Event::End(&invalid));
            }
        };
        run.print(|printer, out| {
            printer.solved(out, answer.id, board, &solution, self.args.choices)
        });
        if !solution.is_complete() && self.args.timeout != Duration::ZERO {
            let what = if solution.ending.is_none() {
                "the outcome was not"
            } else {
                "not every choice was"
            };
            let seconds = self.args.timeout.as_secs_f64();
            run.warn(answer, &format!("{what} proved in {seconds} s; a longer --timeout may help"));
        }
        if self.stdout.has_failed() {
            return ControlFlow::Break(());
        }
        run.hold_to_expectations(answer, &solution)
    }

    fn solve(&mut self, board: &Board) -> Result<Solution, boardstate::Error> {
        let mut progress = None;
        self.solver.solve_with_progress(board, |nodes| {
            // The answers so far should not wait for a long search.
            self.stdout.flush();
            progress
                .get_or_insert_with(|| Progress::new("positions searched", None, true))
                .show(nodes);
        })
    }
}
