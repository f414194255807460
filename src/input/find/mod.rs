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
use crate::input::Options;
use crate::input::records::{Entry, Item};
use crate::input::source::WarningKind::{CutOff, SideBySide};
use crate::input::source::{Passage, Source, Warnings};
use crate::{Error, ErrorKind};

pub(crate) struct Finder<'r> {
    source: Source<'r>,
    options: Rc<Options>,
    /// The lines that may be a grid.
    run: Run,
    ready: VecDeque<Item>,
}

impl<'r> Finder<'r> {
    /// It finds nothing if the options have no size.
    pub fn new(source: Source<'r>, options: Rc<Options>) -> Self {
        Self { source, options, run: Run::default(), ready: VecDeque::new() }
    }

    /// Reads one line; `None` at the end of the input.
    fn step(&mut self) -> Option<()> {
        let (options, size) = (&self.options, self.options.written_size()?);
        let line = self.source.first_line();
        let is_at_end = line.is_none();
        let (found, row) = match line {
            None => (Vec::new(), None),
            Some(Err(error)) => (vec![Item::Entry(Entry::of_error(error))], None),
            Some(Ok(line)) => (inline::search(&mut self.source, size, options), Some(line)),
        };
        let has_board = found.iter().any(|item| matches!(item, Item::Entry(_)));
        let ended = match row.filter(|row| !has_board && self.source.line <= row.line + 1) {
            Some(row) => self.run.add(&row, size, options),
            None => Some(std::mem::take(&mut self.run)),
        };
        if let Some((entry, run)) = ended.and_then(|run| Some((run.read(size, options)?, run))) {
            self.ready.extend(run.has_twin().then_some(Item::Doubt(SideBySide, entry.line)));
            self.ready.push_back(Item::Entry(entry));
        }
        self.ready.extend(found);
        (!is_at_end).then_some(())
    }
}

impl Iterator for Finder<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while self.ready.is_empty() && self.step().is_some() {}
        self.ready.pop_front()
    }
}

/// The boards, good or bad, that a search of some text finds.
pub(crate) fn search(text: &str, options: &Rc<Options>) -> impl Iterator<Item = Entry> {
    Finder::new(Source::new(text.as_bytes()), Rc::clone(options)).filter_map(|item| match item {
        Item::Entry(entry) => Some(entry),
        _ => None,
    })
}

/// The last of them. A board that is cut off is worth a warning only if it comes later.
pub(crate) fn last(text: &str, options: &Rc<Options>, warnings: &mut Warnings) -> Option<Entry> {
    let (mut last, mut cut_off) = (None, None);
    for item in Finder::new(Source::new(text.as_bytes()), Rc::clone(options)) {
        match item {
            Item::Entry(entry) => (last, cut_off) = (Some(entry), None),
            Item::Doubt(CutOff, line) => cut_off = Some(line),
            Item::Doubt(kind, line) => warnings.add(kind, line),
            _ => {}
        }
    }
    cut_off.into_iter().for_each(|line| warnings.add(CutOff, line));
    last
}

/// Whether a line has a row of the expected width in it.
pub(crate) fn has_row(line: &str, options: &Options) -> bool {
    row::candidate(&Passage::of(line), options).is_some_and(|found| found.row.is_some())
}

pub(crate) fn nothing_found(options: &Options) -> Error {
    let Some(size) = options.size else {
        return ErrorKind::Ambiguous.because("a search needs a size").with_hint("pass --size");
    };
    let forms = "a grid, as a matrix or with `/` between its rows";
    ErrorKind::Syntax.because(format!("no board of size {size} was found as {forms}"))
}
