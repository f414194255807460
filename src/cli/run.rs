//! The main job, and `replay`: print a verdict for each record of each input.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use boardstate::input::ReadError;
use clap::ArgMatches;

use crate::cli::answer::Answer;
use crate::cli::args::StreamArgs;
use crate::cli::console::{self, Status, Stdout};
use crate::cli::escape::{self, explain, printable};
use crate::cli::expectation::{self, Expectation};
use crate::cli::inputs::{self, Flushing, Input};
use crate::cli::output::{self, Format, Printer};
use crate::cli::referee::{Event, Referee};

pub fn main(
    mut referee: Referee,
    args: &StreamArgs,
    matches: &ArgMatches,
    stdout: &Stdout,
) -> Status {
    referee.needs_states_alone = args.expect.is_none()
        && !referee.has_expect_key()
        && (args.quiet || referee.format == Format::State);
    let mut run = Run {
        args,
        referee: &referee,
        printer: Printer::for_stdout(referee.format, referee.lists_moves()),
        stdout,
        file: String::new(),
        status: Status::Success,
    };
    let _ = inputs::list(args, matches).iter().try_for_each(|input| run.read(input));
    run.status
}

struct Run<'a> {
    args: &'a StreamArgs,
    referee: &'a Referee,
    printer: Printer,
    stdout: &'a Stdout,
    /// The name of the current input.
    file: String,
    status: Status,
}

impl Run<'_> {
    fn read(&mut self, input: &Input) -> ControlFlow<()> {
        let referee = self.referee;
        self.file = input.name();
        if matches!(input, Input::Stdin) && io::stdin().is_terminal() {
            let example = if referee.reads_games() {
                "a game, such as 0,0 1,1 0,1"
            } else {
                "a board, such as XO./.XO/..X"
            };
            console::complain(&format!("type {example}; Ctrl-D ends, -h helps"));
        }
        // Opening a named pipe can block too.
        self.stdout.flush();
        let stdout = self.stdout;
        let ended = input
            .open()
            .map_err(ReadError::Io)
            .and_then(|input| referee.run(Flushing { input, stdout }, |event| self.handle(event)));
        match ended {
            _ if stdout.has_failed() => ControlFlow::Break(()),
            Ok(flow) => flow,
            Err(ReadError::Io(error)) => self.trouble(&inputs::unreadable(&self.file, &error)),
            Err(ReadError::Empty(error)) => self.trouble(&explain(&self.file, None, &error)),
            Err(error) => self.trouble(&format!("{}: {error}", printable(&self.file))),
        }
    }

    #[inline]
    fn handle(&mut self, event: Event) -> ControlFlow<()> {
        match event {
            Event::End(answer) => return self.conclude(answer),
            Event::Warning(warning) => {
                self.stdout.flush();
                console::complain(&escape::warning(&self.file, warning));
            }
            _ if self.args.quiet => {}
            Event::States(states) => self.stdout.write(|out| output::states(out, states)),
            Event::Print(answer) => {
                if answer.result.is_ok() || self.args.keep_going || self.expects_error(answer) {
                    self.stdout.write(|out| self.printer.answer(out, answer, &self.file));
                }
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn conclude(&mut self, answer: &Answer) -> ControlFlow<()> {
        let result = answer.verdict();
        if let Err(error) = result
            && !self.expects_error(answer)
        {
            return self.trouble(&explain(&self.file, Some(answer.line), error));
        }
        if let Some(expected) = self.args.expect.filter(|expected| !expected.is_met_by(result)) {
            self.fail(
                answer,
                &format!("expected {expected}, found {}", expectation::found(result)),
            )?;
        }
        match self.referee.claim(answer) {
            Some(Ok(claim)) if !claim.is_met_by(result) => self
                .fail(answer, &format!("expected {claim}, found {}", expectation::found(result))),
            Some(Err(why)) => self.fail(answer, &why),
            _ => ControlFlow::Continue(()),
        }
    }

    fn fail(&mut self, answer: &Answer, why: &str) -> ControlFlow<()> {
        let id = answer.id.map_or(String::new(), |id| format!(" (id {})", escape::excerpt(id)));
        let message = format!("{}:{}: {why}{id}", printable(&self.file), answer.place());
        self.complain(Status::FailedExpectation, &message)
    }

    fn trouble(&mut self, message: &str) -> ControlFlow<()> {
        self.complain(Status::Trouble, message)?;
        if self.args.keep_going { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Breaks if no one is listening any more.
    fn complain(&mut self, status: Status, message: &str) -> ControlFlow<()> {
        self.status = self.status.max(status);
        // On a terminal, the complaint belongs after the verdicts before it.
        self.stdout.flush();
        if self.stdout.has_failed() {
            return ControlFlow::Break(());
        }
        match console::try_to_complain(message) {
            // Complaints are all the output that a quiet run has.
            Err(_) if self.args.quiet => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    }

    fn expects_error(&self, answer: &Answer) -> bool {
        self.args.expect.is_some_and(Expectation::is_error)
            || matches!(self.referee.claim(answer), Some(Ok(claim)) if claim.is_error())
    }
}
