//! Standard output and error, and what the run has earned as its exit code.

use std::cell::{OnceCell, RefCell};
use std::io::{self, Write};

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

/// Standard output, behind a buffer.
///
/// Writing returns no error. The first failure is kept and later output is dropped, so a command
/// asks [`Stdout::has_failed`] if it wants to stop early, and `main` reports the failure at the end.
#[derive(Default)]
pub struct Stdout {
    buffer: RefCell<Vec<u8>>,
    failure: OnceCell<io::Error>,
}

impl Stdout {
    /// Lets a printer append to the buffer.
    pub fn write<T>(&self, append: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        const FULL: usize = 64 << 10;
        let result = append(&mut self.buffer.borrow_mut());
        if self.buffer.borrow().len() >= FULL {
            self.flush();
        }
        result
    }

    pub fn print(&self, text: &str) {
        self.write(|buffer| buffer.extend_from_slice(text.as_bytes()));
    }

    pub fn flush(&self) {
        let mut buffer = self.buffer.borrow_mut();
        if !buffer.is_empty() && !self.has_failed() {
            let mut stdout = io::stdout().lock();
            self.note(stdout.write_all(&buffer).and_then(|()| stdout.flush()));
        }
        buffer.clear();
    }

    /// Takes note of how a write to standard output went.
    pub fn note(&self, written: io::Result<()>) {
        if let Err(error) = written {
            self.failure.get_or_init(|| error);
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.get().is_some()
    }

    /// Writes what is left. That its reader has gone away is no error.
    pub fn finish(self) -> io::Result<()> {
        self.flush();
        match self.failure.into_inner() {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            _ => Ok(()),
        }
    }
}

pub fn stdout_has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

pub fn complain(message: &str) {
    // With standard error gone there is nowhere to say so; the exit code still tells.
    let _ = try_to_complain(message);
}

pub fn try_to_complain(message: &str) -> io::Result<()> {
    io::stderr().write_all(format!("boardstate: {message}\n").as_bytes())
}
