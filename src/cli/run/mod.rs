//! The one loop over the inputs: read a record, ask the command for its answer, print it, hold it
//! to the expectations, and keep the exit status.

mod inputs;
mod referee;
mod start;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow::{self, Break, Continue};

use boardstate::Error;
use boardstate::input::ReadError;
use clap::ArgMatches;

use self::inputs::Flushing;
pub use self::inputs::Input;
pub use self::referee::Referee;
use super::args::StreamArgs;
use super::expect::{Claim, Expectation};
use super::output::{self, Analysis, Answer, Format, Judged, Printer};
use super::terminal::{self, Status, Stdout, excerpt, explain, printable};

/// What a command makes of a good record, and perhaps a warning.
pub type Analyst<'a> = dyn FnMut(&Judged) -> Result<(Analysis, Option<String>), Error> + 'a;

pub struct Run<'a> {
    args: &'a StreamArgs,
    referee: &'a Referee,
    /// `None` where the verdict is the answer.
    analyst: Option<&'a mut Analyst<'a>>,
    pub printer: Printer,
    stdout: &'a Stdout,
    /// The name of the current input.
    file: String,
    status: Status,
}

impl<'a> Run<'a> {
    pub fn new(referee: &'a Referee, args: &'a StreamArgs, stdout: &'a Stdout) -> Self {
        let printer = Printer::for_stdout(referee.format, referee.lists_moves());
        let file = String::new();
        let status = Status::Success;
        Self { args, referee, analyst: None, printer, stdout, file, status }
    }

    pub fn with_analyst(self, analyst: &'a mut Analyst<'a>) -> Self {
        Self { analyst: Some(analyst), ..self }
    }

    pub fn read_all(mut self, matches: &ArgMatches) -> Status {
        let _ = inputs::list(self.args, matches).iter().try_for_each(|input| {
            self.file = input.name();
            match self.read(input) {
                _ if self.stdout.has_failed() => Break(()),
                Ok(flow) => flow,
                Err(ReadError::Empty(error)) => self.trouble(&explain(&self.file, None, &error)),
                Err(ReadError::Io(error)) => self.trouble(&inputs::unreadable(&self.file, &error)),
                Err(error) => self.trouble(&format!("{}: {error}", printable(&self.file))),
            }
        });
        self.status
    }

    fn read(&mut self, input: &Input) -> Result<ControlFlow<()>, ReadError> {
        if matches!(input, Input::Stdin) && io::stdin().is_terminal() {
            let game = "a game, such as 0,0 1,1 0,1";
            let board = "a board, such as XO./.XO/..X";
            let example = if self.referee.replay.is_some() { game } else { board };
            terminal::complain(&format!("type {example}; Ctrl-D ends, -h helps"));
        }
        // Opening a named pipe can block too.
        self.stdout.flush();
        let mut answers = self.referee.read(Flushing { input: input.open()?, stdout: self.stdout });
        let prints_states = self.args.quiet || self.referee.format == Format::State;
        let needs_states_alone =
            prints_states && self.args.expect.is_none() && self.analyst.is_none();
        loop {
            while needs_states_alone && let states @ [_, ..] = answers.next_states() {
                let shown = if self.args.quiet { &[] } else { states };
                self.stdout.write(|out| output::states(out, shown));
            }
            let answer = answers.next(|step| self.print(step));
            let flow = answer.map(|answer| answer.map(|answer| self.report(answer)));
            match flow? {
                Some(Continue(())) => {}
                last => return Ok(last.unwrap_or(Continue(()))),
            }
        }
    }

    fn report(&mut self, mut answer: Answer) -> ControlFlow<()> {
        let mut warning = None;
        if let (Some(analyst), Ok(judged)) = (&mut self.analyst, &mut answer.result) {
            match analyst(judged) {
                Ok((analysis, doubt)) => {
                    (judged.analysis, warning) = (Some(analysis.into()), doubt)
                }
                Err(error) => answer.result = Err(error),
            }
        }
        let claim = self.referee.claim(&answer);
        let expects_error = self.args.expect.is_some_and(Expectation::is_error)
            || matches!(&claim, Some(Ok(claim)) if claim.is_error());
        let is_printed = match answer.result {
            Ok(_) => !self.referee.trace,
            Err(_) => self.args.keep_going || expects_error,
        };
        if is_printed {
            self.print(&answer);
        }
        warning.inspect(|warning| self.warn(answer.line, warning));
        match &answer.result {
            Err(error) if !expects_error => {
                self.trouble(&explain(&self.file, Some(answer.line), error))
            }
            _ if self.stdout.has_failed() => Break(()),
            _ => {
                let expected = self.args.expect.map(|expected| Ok(Claim(vec![expected])));
                expected.into_iter().chain(claim).try_for_each(|claim| self.hold_to(claim, &answer))
            }
        }
    }

    fn print(&mut self, answer: &Answer) {
        if !self.args.quiet {
            self.stdout.write(|out| self.printer.answer(out, answer, &self.file));
        }
    }

    fn warn(&self, line: u64, warning: &str) {
        self.stdout.flush();
        terminal::complain(&terminal::warning(&self.file, line, warning));
    }

    fn hold_to(&mut self, claim: Result<Claim, String>, answer: &Answer) -> ControlFlow<()> {
        let differs = |claim: Claim| {
            Some(format!("expected {claim}, found {}", answer.unless_it_meets(&claim.0)?))
        };
        let Some(why) = claim.map_or_else(Some, differs) else { return Continue(()) };
        let id = answer.id.map_or(String::new(), |id| format!(" (id {})", excerpt(id)));
        let message = format!("{}:{}: {why}{id}", printable(&self.file), answer.place());
        self.complain(Status::FailedExpectation, &message)
    }

    fn trouble(&mut self, message: &str) -> ControlFlow<()> {
        self.complain(Status::Trouble, message)?;
        if self.args.keep_going { Continue(()) } else { Break(()) }
    }

    /// Breaks if no one is listening any more. Complaints are all the output that a quiet run has.
    fn complain(&mut self, status: Status, message: &str) -> ControlFlow<()> {
        self.status = self.status.max(status);
        // On a terminal, the complaint belongs after the verdicts before it.
        self.stdout.flush();
        let is_lost = || terminal::try_to_complain(message).is_err() && self.args.quiet;
        let must_stop = self.stdout.has_failed() || is_lost();
        if must_stop { Break(()) } else { Continue(()) }
    }
}
