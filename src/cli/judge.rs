//! The main job, and `replay`: print a verdict for each record of each input.

use std::cell::RefCell;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;
use boardstate::State;
use boardstate::input::ReadError;
use clap::ArgMatches;

use super::console::{self, Status, Stdout};
use super::expectation::{self, Expectation};
use super::options::StreamArgs;
use super::output::{self, Format, Printer};
use super::referee::{Listener, Referee, Ruling};

pub fn main(
    referee: &Referee,
    args: &StreamArgs,
    format: Option<Format>,
    matches: &ArgMatches,
) -> Result<Status> {
    let format = format.unwrap_or(Format::State);
    let stdout = RefCell::new(Stdout::default());
    let printer = (!args.quiet)
        .then(|| Printer::new(format, format == Format::Pretty && console::stdout_has_colour()));
    let mut run =
        Run { args, printer, stdout: &stdout, file: String::new(), status: Status::Success };
    match run.all(referee, &inputs(args, matches)).map_err(anyhow::Error::from) {
        Err(error) if !console::is_closed_pipe(&error) => Err(error),
        _ => Ok(run.status),
    }
}

enum Input<'a> {
    Stdin,
    File(&'a Path),
    /// The text of a `--board`, and its number among them.
    Text(&'a OsString, usize),
}

/// Files and `--board` texts, in the order of the command line.
fn inputs<'a>(args: &'a StreamArgs, matches: &ArgMatches) -> Vec<Input<'a>> {
    let places = |id| matches.indices_of(id).into_iter().flatten();
    let files = args
        .files
        .iter()
        .map(|path| if path == Path::new("-") { Input::Stdin } else { Input::File(path) });
    let texts = args.board.iter().zip(1..).map(|(text, number)| Input::Text(text, number));
    let mut inputs: Vec<_> = places("files").zip(files).chain(places("board").zip(texts)).collect();
    inputs.sort_by_key(|(place, _)| *place);
    if inputs.is_empty() {
        vec![Input::Stdin]
    } else {
        inputs.into_iter().map(|(_, input)| input).collect()
    }
}

/// Flushes the output before each read, which could block while someone waits for an answer.
struct Flushing<'a, R> {
    input: R,
    stdout: &'a RefCell<Stdout>,
}

impl<R: Read> Read for Flushing<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stdout.borrow_mut().flush()?;
        self.input.read(buffer)
    }
}

struct Run<'a> {
    args: &'a StreamArgs,
    /// `None` under `--quiet`.
    printer: Option<Printer>,
    stdout: &'a RefCell<Stdout>,
    /// The name of the current input.
    file: String,
    status: Status,
}

impl Run<'_> {
    fn all(&mut self, referee: &Referee, inputs: &[Input]) -> io::Result<()> {
        for input in inputs {
            let flow = match self.one(referee, input) {
                Ok(flow) => flow,
                Err(ReadError::Io(error)) if console::is_write_failure(&error) => {
                    return Err(error);
                }
                Err(ReadError::Empty(error)) => {
                    self.trouble(&console::explain(&self.file, None, &error))?
                }
                Err(error) => self.trouble(&unreadable(&self.file, &error))?,
            };
            if flow.is_break() {
                break;
            }
        }
        self.stdout.borrow_mut().flush()
    }

    fn one(&mut self, referee: &Referee, input: &Input) -> Result<ControlFlow<()>, ReadError> {
        let input: Box<dyn Read> = match input {
            Input::Stdin => {
                self.file = "-".to_owned();
                if io::stdin().is_terminal() {
                    console::complain(match referee {
                        Referee::Boards { .. } => {
                            "type a board, such as XO./.XO/..X; Ctrl-D ends, -h helps"
                        }
                        Referee::Games { .. } => {
                            "type a game, such as 0,0 1,1 0,1; Ctrl-D ends, -h helps"
                        }
                    });
                }
                widen_pipe();
                Box::new(io::stdin().lock())
            }
            Input::File(path) => {
                self.file = path.display().to_string();
                // Opening a named pipe can block too.
                self.stdout.borrow_mut().flush()?;
                Box::new(File::open(path)?)
            }
            Input::Text(text, number) => {
                self.file = format!("<board {number}>");
                Box::new(text.as_encoded_bytes())
            }
        };
        referee.run(Flushing { input, stdout: self.stdout }, self)
    }

    fn trouble(&mut self, message: &str) -> io::Result<ControlFlow<()>> {
        self.complain(Status::Trouble, message)?;
        Ok(if self.args.keep_going { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    fn complain(&mut self, status: Status, message: &str) -> io::Result<()> {
        self.status = self.status.max(status);
        // On a terminal, the complaint belongs after the verdicts before it.
        self.stdout.borrow_mut().flush()?;
        console::complain(message);
        Ok(())
    }

    fn expects_error(&self) -> bool {
        self.args.expect.is_some_and(Expectation::is_error)
    }
}

/// If standard input is a pipe, lets its writer run further ahead, so that neither side waits as
/// often.
fn widen_pipe() {
    #[cfg(target_os = "linux")]
    {
        const WIDE: usize = 256 << 10;
        if rustix::pipe::fcntl_getpipe_size(io::stdin()).is_ok_and(|size| size < WIDE) {
            let _ = rustix::pipe::fcntl_setpipe_size(io::stdin(), WIDE);
        }
    }
}

fn unreadable(file: &str, error: &ReadError) -> String {
    let is_made_of = |allowed: fn(char) -> bool| file.len() > 2 && file.chars().all(allowed);
    let hint = match error {
        ReadError::Io(error) if error.kind() == io::ErrorKind::IsADirectory => {
            "name the files in it; or to test a folder of fixtures, run boardstate check"
        }
        ReadError::Io(error) if error.kind() != io::ErrorKind::NotFound => "",
        _ if is_made_of(|c| "XOxo0123456789.,_-/[] ".contains(c)) => {
            "to give a board on the command line, put -b before it"
        }
        _ if is_made_of(char::is_alphabetic) => "if you meant a command, boardstate -h lists them",
        _ => "",
    };
    let hint = if hint.is_empty() { String::new() } else { format!("\n  hint: {hint}") };
    format!("{}: cannot read: {error}{hint}", console::excerpt(file))
}

impl Listener for Run<'_> {
    fn needs_states_alone(&self) -> bool {
        self.args.expect.is_none()
            && self.printer.as_ref().is_none_or(|printer| printer.format() == Format::State)
    }

    fn show_states(&mut self, states: &[State]) -> io::Result<()> {
        let mut stdout = self.stdout.borrow_mut();
        if self.printer.is_some() {
            output::states(&mut stdout.buffer, states);
        }
        stdout.flush_if_full()
    }

    #[inline]
    fn show(&mut self, ruling: &Ruling) -> io::Result<()> {
        let is_shown = ruling.outcome.is_ok() || self.args.keep_going || self.expects_error();
        if let Some(printer) = self.printer.as_mut().filter(|_| is_shown) {
            printer.ruling(&mut self.stdout.borrow_mut().buffer, ruling, &self.file);
        }
        // A failed write must not hide a bad board, so the flush after one is left to `conclude`.
        if ruling.outcome.is_ok() { self.stdout.borrow_mut().flush_if_full() } else { Ok(()) }
    }

    #[inline]
    fn conclude(&mut self, ruling: &Ruling) -> io::Result<ControlFlow<()>> {
        match (ruling.verdict(), self.args.expect) {
            (Err(error), _) if !self.expects_error() => {
                return self.trouble(&console::explain(&self.file, Some(ruling.line), error));
            }
            (outcome, Some(expected)) if !expected.is_met_by(outcome) => {
                let (file, found) = (console::printable(&self.file), expectation::found(outcome));
                let message =
                    format!("{file}:{}: expected {expected}, found {found}", ruling.line());
                self.complain(Status::FailedExpectation, &message)?;
            }
            _ => {}
        }
        Ok(ControlFlow::Continue(()))
    }
}
