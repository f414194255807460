//! What can go wrong in a run of the program, other than a wrong or missing answer.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use crate::cli::terminal::excerpt;

#[derive(Clone)]
pub enum Problem {
    /// It printed this line after an answer for each board, so no answer can be matched with one.
    ExtraLine(String),
    TimeOut(Duration),
    WantsTerminal,
    Crash(ExitStatus),
    /// It crashed on many boards, and on none of them alone.
    NoCulprit,
}

impl Problem {
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ExtraLine(line) => {
                write!(f, "extra answer: `{}` came after one line for each board", excerpt(line))
            }
            Self::TimeOut(limit) => {
                let seconds = limit.as_secs_f64();
                write!(f, "time-out: it neither took input nor answered for {seconds} s (see --timeout)")
            }
            Self::WantsTerminal => f.write_str(
                "stopped: it tried to set up or read the terminal, which it does not have in an audit",
            ),
            Self::Crash(exit) => write!(f, "non-zero exit: it ended with {exit}"),
            Self::NoCulprit => {
                f.write_str("no board was found on which it fails when it gets that board alone")
            }
        }
    }
}
