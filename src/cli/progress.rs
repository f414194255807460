//! A count on standard error for long runs, where that is a terminal.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

/// A run that is over sooner shows nothing.
const FIRST_SHOWN: Duration = Duration::from_millis(300);
const REDRAWN: Duration = Duration::from_millis(100);

pub struct Progress {
    total: Option<u64>,
    /// When to draw next; `None` for never.
    due: Option<Instant>,
    width: usize,
}

impl Progress {
    pub fn new(total: Option<u64>, is_wanted: bool) -> Self {
        let due = (is_wanted && io::stderr().is_terminal()).then(|| Instant::now() + FIRST_SHOWN);
        Self { total, due, width: 0 }
    }

    pub fn show(&mut self, done: u64) {
        if self.due.is_none_or(|due| Instant::now() < due) {
            return;
        }
        let text = match self.total {
            Some(total) => format!(
                "{done} of {total} boards ({}%)",
                done as u128 * 100 / u128::from(total.max(1))
            ),
            None => format!("{done} boards"),
        };
        let _ = write!(io::stderr(), "\r{text}");
        (self.due, self.width) = (Some(Instant::now() + REDRAWN), text.len());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.width > 0 {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.width));
        }
    }
}
