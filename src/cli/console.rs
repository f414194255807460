//! Standard output and error, and what the run has earned as its exit code.

use std::io::{self, Write};

use boardstate::Error;

/// The exit codes, in the order in which one wins over another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    FailedExpectation = 1,
    Trouble = 2,
}

impl Status {
    pub fn of_tests(all_passed: bool) -> Self {
        if all_passed { Self::Success } else { Self::FailedExpectation }
    }
}

/// Marks an `io::Error` as one of writing, wherever it surfaces: output is flushed within reads
/// too.
#[derive(Debug, thiserror::Error)]
#[error("cannot write to standard output: {0}")]
struct WriteFailed(io::Error);

fn write_failed(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), WriteFailed(error))
}

pub fn is_write_failure(error: &io::Error) -> bool {
    error.get_ref().is_some_and(|inner| inner.is::<WriteFailed>())
}

/// Whether the reader of the output has gone away, which is no fault.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref()
        .is_some_and(|error| is_write_failure(error) && error.kind() == io::ErrorKind::BrokenPipe)
}

/// Standard output, behind a buffer that printers append to.
#[derive(Default)]
pub struct Stdout {
    pub buffer: Vec<u8>,
    outlasts_reader: bool,
}

impl Stdout {
    /// For a command that finishes its work even if no one reads the report.
    pub fn outlasting_its_reader() -> Self {
        Self { buffer: Vec::new(), outlasts_reader: true }
    }

    #[inline]
    pub fn flush_if_full(&mut self) -> io::Result<()> {
        const FULL: usize = 64 << 10;
        if self.buffer.len() >= FULL { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if self.buffer.is_empty() {
            return Ok(());
        }
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(&self.buffer).and_then(|()| stdout.flush());
        self.buffer.clear();
        match written {
            Err(error) if self.outlasts_reader && error.kind() == io::ErrorKind::BrokenPipe => {
                Ok(())
            }
            written => written.map_err(write_failed),
        }
    }

    pub fn print(&mut self, text: &str) -> io::Result<()> {
        self.buffer.extend_from_slice(text.as_bytes());
        self.flush_if_full()
    }
}

pub fn stdout_has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Prints clap's help, version or complaint.
pub fn show_usage(usage: &clap::Error) -> anyhow::Result<Status> {
    let shown = usage.print();
    if usage.use_stderr() {
        return Ok(Status::Trouble);
    }
    shown.map_err(write_failed)?;
    Ok(Status::Success)
}

pub fn complain(message: &str) {
    // With standard error gone there is nowhere to say so; the exit code still tells.
    let _ = io::stderr().write_all(format!("boardstate: {message}\n").as_bytes());
}

/// `FILE:LINE`, what is wrong and its kind; then the input at fault, and what would help.
pub fn explain(file: &str, line: Option<u64>, error: &Error) -> String {
    let line = error.line().or(line).map_or(String::new(), |line| format!(":{line}"));
    let mut text = format!("{}{line}: {error} [{}]", printable(file), error.kind());
    for line in error.excerpt().into_iter().flat_map(str::lines) {
        text += &format!("\n    {line}");
    }
    if let Some(hint) = error.hint() {
        text += &format!("\n  hint: {hint}");
    }
    text
}

/// Users' text with whatever could steer a terminal, or break XML, escaped.
pub fn printable(text: &str) -> String {
    let turns_text_round = |c| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let is_unsafe =
        |c: char| c.is_control() || turns_text_round(c) || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    text.chars().fold(String::new(), |mut safe, c| {
        if is_unsafe(c) {
            safe.extend(c.escape_default())
        } else {
            safe.push(c)
        }
        safe
    })
}

/// The same, and cut short.
pub fn excerpt(text: &str) -> String {
    const SHOWN: usize = 200;
    match text.char_indices().nth(SHOWN) {
        Some((cut, _)) => printable(&text[..cut]) + "…",
        None => printable(text),
    }
}

pub fn indented(text: &str, indent: &str) -> String {
    text.lines().map(|line| format!("{indent}{line}").trim_end().to_owned() + "\n").collect()
}
