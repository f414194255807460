//! One run over the inputs: printing, expectations, complaints and the exit status.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use boardstate::input::ReadError;
use clap::ArgMatches;

use super::answer::Answer;
use super::args::StreamArgs;
use super::console::{self, Status, Stdout};
use super::escape::{self, explain, printable};
use super::expectation::{Expectation, Finding};
use super::inputs::{self, Flushing, Input};
use super::output::{self, Printer};
use super::referee::{Event, Referee};

pub struct Run<'a> {
    args: &'a StreamArgs,
    referee: &'a Referee,
    printer: Printer,
    stdout: &'a Stdout,
    /// The name of the current input.
    file: String,
    status: Status,
}

impl<'a> Run<'a> {
    pub fn new(referee: &'a Referee, args: &'a StreamArgs, stdout: &'a Stdout) -> Self {
        let printer = Printer::for_stdout(referee.format, referee.lists_moves());
        Self { args, referee, printer, stdout, file: String::new(), status: Status::Success }
    }

    /// Reads every input. `handle` is [`Run::handle`], or stands in front of it.
    pub fn read_all(
        mut self,
        matches: &ArgMatches,
        mut handle: impl FnMut(&mut Self, Event) -> ControlFlow<()>,
    ) -> Status {
        let inputs = inputs::list(self.args, matches);
        let _ = inputs.iter().try_for_each(|input| self.read(input, &mut handle));
        self.status
    }

    fn read(
        &mut self,
        input: &Input,
        handle: &mut impl FnMut(&mut Self, Event) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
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
            .and_then(|input| referee.run(Flushing { input, stdout }, |event| handle(self, event)));
        match ended {
            _ if stdout.has_failed() => ControlFlow::Break(()),
            Ok(flow) => flow,
            Err(ReadError::Io(error)) => self.trouble(&inputs::unreadable(&self.file, &error)),
            Err(ReadError::Empty(error)) => self.trouble(&explain(&self.file, None, &error)),
            Err(error) => self.trouble(&format!("{}: {error}", printable(&self.file))),
        }
    }

    #[inline]
    pub fn handle(&mut self, event: Event) -> ControlFlow<()> {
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
        self.hold_to_expectations(answer, result)
    }

    #[inline]
    pub fn hold_to_expectations(
        &mut self,
        answer: &Answer,
        finding: impl Finding,
    ) -> ControlFlow<()> {
        if let Some(expected) = self.args.expect.filter(|&expected| !finding.meets(expected)) {
            self.fail(answer, &format!("expected {expected}, found {}", finding.described()))?;
        }
        match self.referee.claim(answer) {
            Some(Ok(claim)) if !claim.is_met_by(finding) => {
                self.fail(answer, &format!("expected {claim}, found {}", finding.described()))
            }
            Some(Err(why)) => self.fail(answer, &why),
            _ => ControlFlow::Continue(()),
        }
    }

    /// Prints, unless the run is quiet.
    pub fn print(&mut self, print: impl FnOnce(&mut Printer, &mut Vec<u8>)) {
        if !self.args.quiet {
            self.stdout.write(|out| print(&mut self.printer, out));
        }
    }

    pub fn warn(&self, answer: &Answer, warning: &str) {
        self.stdout.flush();
        console::complain(&format!(
            "{}:{}: warning: {warning}",
            printable(&self.file),
            answer.line
        ));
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
