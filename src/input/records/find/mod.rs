//! The search for boards among other text: take each board of the expected size that shows its
//! rows, and skip all else.
//!
//! A board is either `inline`, somewhere in a line, or a `run` of lines that each hold a `row`.

mod inline;
mod row;
mod run;

use std::collections::VecDeque;
use std::rc::Rc;

use self::run::Run;
use super::{Entry, colours};
use crate::input::Options;
use crate::input::source::Source;
use crate::{Error, ErrorKind, Size};

pub(crate) struct Finder<'r> {
    pub source: Source<'r>,
    options: Rc<Options>,
    /// As it is written.
    size: Size,
    /// The lines that may be a grid. They stay in the source, and the next line begins at `at`.
    run: Run,
    at: usize,
    /// The rest of a line that broke the limit waits its turn, as it may never end.
    is_in_long_line: bool,
    ready: VecDeque<Entry>,
}

impl<'r> Finder<'r> {
    /// `None` if the options have no size.
    pub fn new(source: Source<'r>, options: Rc<Options>) -> Option<Self> {
        Some(Self {
            source,
            size: options.written_size()?,
            options,
            run: Run::default(),
            at: 0,
            is_in_long_line: false,
            ready: VecDeque::new(),
        })
    }

    /// Reads one line; false at the end of the input.
    fn step(&mut self) -> bool {
        if std::mem::take(&mut self.is_in_long_line) {
            self.source.skip_line();
        }
        if self.source.byte(self.at).is_none() && self.source.has_ended() {
            self.end_run();
            return false;
        }
        let (line, next) = self.source.line_at(self.at);
        if let Some(error) = self.source.take_overflow() {
            let number = self.source.line_number(self.at);
            self.end_run();
            self.ready.push_back(Entry::new(number, Err(error.on_line(number))));
            self.is_in_long_line = true;
            self.release(line.start);
            return true;
        }

        let found = inline::search(&mut self.source, line.clone(), self.size, &self.options);
        if !found.entries.is_empty() || found.next > next {
            self.end_run();
            self.ready.extend(found.entries);
            self.release(found.next);
            return true;
        }
        let ended = self.run.add(self.source.window(), line, self.size, &self.options);
        self.read_run(ended);
        self.at = next;
        let unneeded = self.run.start().unwrap_or(next);
        self.run.move_back(unneeded);
        self.source.consume(unneeded);
        self.at -= unneeded;
        true
    }

    /// Consumes the text before an offset, where the next line begins.
    fn release(&mut self, next: usize) {
        self.source.consume(next);
        self.at = 0;
    }

    fn end_run(&mut self) {
        let run = std::mem::take(&mut self.run);
        self.read_run(Some(run));
    }

    fn read_run(&mut self, run: Option<Run>) {
        let window = self.source.window();
        let Some((range, board)) = run.and_then(|run| run.read(window, self.size, &self.options))
        else {
            return;
        };
        let line = self.source.line_number(range.start);
        let start = window[..range.start].rfind('\n').map_or(0, |end| end + 1);
        let board = board.map_err(|fault| fault.located(&window[start..range.end], line));
        let mut entry = Entry::new(line, board);
        colours::validate(&mut entry, &self.source, range, &self.options.marks);
        self.ready.push_back(entry);
    }
}

impl Iterator for Finder<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while self.ready.is_empty() && self.step() {}
        self.ready.pop_front()
    }
}

/// What a search of some text finds, if the options have a size.
pub(crate) fn search(text: &str, options: &Rc<Options>) -> impl Iterator<Item = Entry> {
    Finder::new(Source::new(text.as_bytes()), Rc::clone(options)).into_iter().flatten()
}

/// Whether a line has a row of the expected width in it.
pub(crate) fn has_row(line: &str, options: &Options) -> bool {
    let found = options.width().and_then(|width| row::candidate(line, width, options));
    found.is_some_and(|found| found.row.is_some())
}

pub(crate) fn nothing_found(options: &Options) -> Error {
    match options.size {
        Some(size) => ErrorKind::Syntax
            .because(format!(
                "no board of size {size} was found as a grid, as a matrix or with `/` between its rows"
            ))
            .with_hint("for another size or other marks, see --size and --marks"),
        None => {
            ErrorKind::Ambiguous.because("a search needs a fixed size").with_hint("pass --size")
        }
    }
}
