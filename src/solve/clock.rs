//! When a search has to stop.

use std::time::Instant;

use super::solution::Ending;

/// The time, or the allowance of work, has run out.
#[derive(Debug)]
pub(super) struct TimeUp;

/// What a search has found, unless it had to stop.
pub(super) type Timed<T = ()> = Result<T, TimeUp>;

/// The work between two looks at the time: about a millisecond's.
const LAP: u64 = 1 << 18;

pub(super) type Watcher<'w> = dyn FnMut(u64, Option<Ending>) + 'w;

/// Counts work in steps, each of which is about a look at one cell or line.
pub(super) struct Clock<'a> {
    /// How many positions have been searched.
    pub nodes: u64,
    /// A win that is known while the search goes on for the shortest.
    forced_win: Option<Ending>,
    steps: u64,
    next_look: u64,
    most_steps: u64,
    pub deadline: Option<Instant>,
    watch: &'a mut Watcher<'a>,
}

impl<'a> Clock<'a> {
    /// `watch` is told the number of nodes and the forced win now and then.
    pub fn new(most_steps: u64, watch: &'a mut Watcher<'a>) -> Self {
        let next_look = LAP.min(most_steps);
        Self { nodes: 0, forced_win: None, steps: 0, next_look, most_steps, deadline: None, watch }
    }

    /// Tells the watcher of a forced win, now and from now on.
    pub fn announce(&mut self, forced_win: Option<Ending>) {
        self.forced_win = forced_win;
        (self.watch)(self.nodes, forced_win);
    }

    pub fn spend(&mut self, steps: usize) -> Timed {
        self.steps += steps as u64;
        if self.steps < self.next_look { Ok(()) } else { self.look() }
    }

    #[cold]
    fn look(&mut self) -> Timed {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.steps >= self.most_steps {
            return Err(TimeUp);
        }
        (self.watch)(self.nodes, self.forced_win);
        self.next_look = (self.steps + LAP).min(self.most_steps);
        Ok(())
    }
}
