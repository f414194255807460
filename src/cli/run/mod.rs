//! The one loop over the inputs: read a record, ask the command for its answer, print it, hold it
//! to the expectations, and keep the exit status.

mod inputs;
mod referee;
mod start;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow::{self, Break, Continue};

use boardstate::Error;
use boardstate::input::{Ignored, ReadError};
use clap::ArgMatches;

use self::inputs::Flushing;
pub use self::inputs::Input;
use self::referee::Answers;
pub use self::referee::{Material, Referee};
use super::args::StreamArgs;
use super::expect::{Claim, Expectation};
use super::output::{self, Analysis, Answer, Format, Judged, Printer, Totals};
use super::terminal::{self, Complaints, Status, Stdout, excerpt, explain, printable};

/// What `solve` or `review` makes of a good record.
pub type Analyst<'a> = dyn FnMut(&Judged) -> Result<Finding, Error> + 'a;

pub struct Finding {
    pub analysis: Analysis,
    /// What could not be found out in time.
    pub warning: Option<String>,
}

pub struct Run<'a> {
    args: &'a StreamArgs,
    referee: &'a Referee,
    /// `None` where the verdict is the answer.
    analyst: Option<Box<Analyst<'a>>>,
    printer: Printer,
    stdout: &'a Stdout,
    /// The table that is printed in place of the answers.
    totals: Option<Totals>,
    ignored: Ignored,
    complaints: Complaints,
    /// The name of the current input.
    file: String,
    status: Status,
}

impl<'a> Run<'a> {
    pub fn new(referee: &'a Referee, args: &'a StreamArgs, stdout: &'a Stdout) -> Self {
        let is_kept_open = referee.records.lines && args.keep_going;
        let complaints =
            if is_kept_open { Complaints::that_never_block() } else { Complaints::Unlimited };
        Self {
            args,
            referee,
            analyst: None,
            printer: Printer::for_stdout(referee.format),
            stdout,
            totals: None,
            ignored: Ignored::default(),
            complaints,
            file: String::new(),
            status: Status::Success,
        }
    }

    pub fn with_analyst(self, analyst: Box<Analyst<'a>>) -> Self {
        Self { analyst: Some(analyst), ..self }
    }

    /// Prints each answer with the number of its game.
    pub fn with_game_numbers(self) -> Self {
        Self { printer: self.printer.with_game_numbers(), ..self }
    }

    pub fn with_totals(self, totals: Option<Totals>) -> Self {
        Self { totals, ..self }
    }

    pub fn read_all(mut self, matches: &ArgMatches) -> Status {
        let inputs = inputs::list(self.args, matches);
        let flow = inputs.into_iter().try_for_each(|input| self.read_or_complain(&input));
        // An analyst may have a line of progress on the terminal.
        self.analyst = None;
        if let Some(totals) = self.totals.take()
            && !self.args.quiet
        {
            match flow {
                Continue(()) => self.stdout.print(&totals.text(self.referee.format)),
                // The totals of a run that has stopped early could pass for those of the whole.
                Break(()) => self.remark(
                    "no totals are printed; to count the bad records and go on, pass --keep-going",
                ),
            }
        }
        if let Some(line) = output::passed_over(self.ignored) {
            self.remark(&line);
        }
        self.status
    }

    fn read_or_complain(&mut self, input: &Input) -> ControlFlow<()> {
        self.file = input.name();
        match self.read(input) {
            _ if self.stdout.has_failed() => Break(()),
            Ok(flow) => flow,
            Err(ReadError::Empty(error)) => self.trouble(&explain(&self.file, None, &error)),
            Err(ReadError::Io(error)) => self.trouble(&inputs::unreadable(&self.file, &error)),
            Err(error) => self.trouble(&format!("{}: {error}", printable(&self.file))),
        }
    }

    fn read(&mut self, input: &Input) -> Result<ControlFlow<()>, ReadError> {
        if matches!(input, Input::Stdin) && io::stdin().is_terminal() {
            self.prompt();
        }
        // Opening a named pipe can block, just as reading can.
        self.stdout.flush();
        let mut answers =
            self.referee.read(Flushing { input: input.open()?, stdout: self.stdout })?;
        let needs_states_alone = self.needs_states_alone();
        loop {
            if needs_states_alone {
                self.print_quick_states(&mut answers);
            }
            let Some(answer) = answers.next(|step| self.print(step))? else {
                return Ok(Continue(()));
            };
            if self.report(answer).is_break() {
                return Ok(Break(()));
            }
        }
    }

    fn prompt(&self) {
        let example = match self.referee.material {
            Material::Moves(..) => "a game, such as 0,0 1,1 0,1",
            Material::Boards | Material::BoardRuns(_) => "a board, such as XO./.XO/..X",
        };
        terminal::complain(&format!("type {example}; Ctrl-D ends, -h helps"));
    }

    fn needs_states_alone(&self) -> bool {
        let prints_states = self.args.quiet || self.referee.format == Format::State;
        prints_states && self.args.expect.is_none() && self.analyst.is_none()
    }

    /// Prints the states of as many boards as the fast path can judge.
    fn print_quick_states(&self, answers: &mut Answers) {
        while let states @ [_, ..] = answers.next_states() {
            if !self.args.quiet {
                self.stdout.write(|out| output::states(out, states));
            }
        }
    }

    fn report(&mut self, mut answer: Answer) -> ControlFlow<()> {
        self.ignored += answer.ignored;
        let warning = self.analyse(&mut answer);
        let own_claim = self.referee.claim(&answer.claims);
        let expects_error = self.args.expect.is_some_and(Expectation::is_error)
            || matches!(&own_claim, Some(Ok(claim)) if claim.is_error());

        let is_printed = match answer.result {
            // A trace has printed the last position already.
            Ok(_) => !self.referee.trace,
            Err(_) => self.args.keep_going || expects_error,
        };
        if is_printed {
            self.print(&answer);
        }
        if let Some(warning) = warning {
            self.remark(&terminal::warning(&self.file, answer.line, warning));
        }

        if let Err(error) = &answer.result
            && !expects_error
        {
            return self.trouble(&explain(&self.file, Some(answer.line), error));
        }
        if self.stdout.has_failed() {
            return Break(());
        }
        if let Some(expected) = self.args.expect {
            self.hold_to(&expected.into(), &answer)?;
        }
        match own_claim {
            Some(Ok(claim)) => self.hold_to(&claim, &answer),
            Some(Err(why)) => self.fail(&answer, &why),
            None => Continue(()),
        }
    }

    /// Adds the analysis to a good answer, and returns its warning.
    fn analyse(&mut self, answer: &mut Answer) -> Option<String> {
        let analyst = self.analyst.as_mut()?;
        let judged = answer.result.as_mut().ok()?;
        match analyst(judged) {
            Ok(finding) => {
                judged.analysis = Some(finding.analysis);
                finding.warning
            }
            Err(error) => {
                answer.result = Err(error);
                None
            }
        }
    }

    fn print(&mut self, answer: &Answer) {
        if let Some(totals) = &mut self.totals {
            totals.add(answer);
        } else if !self.args.quiet {
            self.stdout.write(|out| self.printer.answer(out, answer, &self.file));
        }
    }

    /// Says something that changes no answer, and so may be lost.
    fn remark(&mut self, message: &str) {
        self.stdout.flush();
        let _ = self.complaints.write(message);
    }

    fn hold_to(&mut self, claim: &Claim, answer: &Answer) -> ControlFlow<()> {
        match answer.unless_it_meets(claim) {
            Some(found) => self.fail(answer, &format!("expected {claim}, found {found}")),
            None => Continue(()),
        }
    }

    fn fail(&mut self, answer: &Answer, why: &str) -> ControlFlow<()> {
        let id = answer.id.map_or(String::new(), |id| format!(" (id {})", excerpt(id)));
        let message = format!("{}:{}: {why}{id}", printable(&self.file), answer.place());
        self.complain(Status::FailedExpectation, &message)
    }

    fn trouble(&mut self, message: &str) -> ControlFlow<()> {
        self.complain(Status::Trouble, message)?;
        if self.args.keep_going { Continue(()) } else { Break(()) }
    }

    /// Breaks if no one is listening any more.
    fn complain(&mut self, status: Status, message: &str) -> ControlFlow<()> {
        self.status = self.status.max(status);
        // On a terminal, the complaint belongs after the verdicts before it.
        self.stdout.flush();
        if self.stdout.has_failed() {
            return Break(());
        }
        let is_lost = self.complaints.write(message).is_err();
        // Complaints are all the output that a quiet run has.
        if is_lost && self.args.quiet { Break(()) } else { Continue(()) }
    }
}
