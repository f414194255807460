//! Progress on standard error for long runs, where that is a terminal.

use std::io::{self, IsTerminal};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle, WeakProgressBar};

use super::interrupt::Guarded;

/// A run that is over sooner shows nothing.
const FIRST_SHOWN: Duration = Duration::from_millis(300);

/// The bar that an interrupt has to wipe.
static DRAWN: LazyLock<io::Result<Guarded<WeakProgressBar>>> = LazyLock::new(|| {
    Guarded::new(WeakProgressBar::new(), |drawn| {
        if let Some(bar) = drawn.upgrade() {
            bar.finish_and_clear();
        }
    })
});

pub struct Progress {
    /// What is being counted.
    unit: &'static str,
    total: Option<u64>,
    /// When to begin drawing; `None` for never.
    due: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(unit: &'static str, total: Option<u64>, is_wanted: bool) -> Self {
        let due = (is_wanted && io::stderr().is_terminal()).then(|| Instant::now() + FIRST_SHOWN);
        Self { unit, total, due, bar: None }
    }

    /// Adds a clause to the line, once that is drawn.
    pub fn remark(&self, clause: String) {
        if let Some(bar) = &self.bar {
            bar.set_message(clause);
        }
    }

    /// Where the total is known, this draws a bar and the time left.
    pub fn show(&mut self, done: u64) {
        if self.bar.is_none() && self.due.is_some_and(|due| Instant::now() >= due) {
            let bar = self.total.map_or_else(ProgressBar::no_length, ProgressBar::new);
            let template = match self.total {
                Some(_) => "{bar:30} {human_pos} of {human_len} {prefix}, {eta} left",
                None => "{spinner} {human_pos} {prefix} in {elapsed}{msg}",
            };
            let style = ProgressStyle::with_template(template).unwrap_or_else(|_| bar.style());
            let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
            if let Ok(drawn) = &*DRAWN {
                *drawn.lock() = bar.downgrade();
            }
            self.bar = Some(bar.with_prefix(self.unit));
        }
        if let Some(bar) = &self.bar {
            bar.set_position(done);
        }
    }
}
