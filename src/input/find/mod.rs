//! The search for boards among other text: take each board of the expected size that shows its
//! rows, and skip all else.
//!
//! A board is either `inline`, somewhere in a line, or a `cluster` of lines that each hold a `row`.
//! Before other lines are skipped, they are searched for a `lookalike`.

mod candidate;
mod cluster;
mod flat;
mod found;
mod inline;
mod lookalike;
mod prompt;
mod reading;
mod row;
mod slashes;
mod stretch;

use std::collections::VecDeque;
use std::rc::Rc;

use self::cluster::Cluster;
pub(crate) use self::found::Found;
use self::found::Scope;
use self::lookalike::Lookalike;
use crate::input::records::Entry;
use crate::input::source::{Passage, Source};
use crate::input::{Marks, Options};
use crate::{Error, ErrorKind, Size};

const OPENING_BYTES: usize = 16 << 10;

pub(crate) struct Finder<'r> {
    source: Source<'r>,
    options: Rc<Options>,
    scope: Scope,
    /// The lines that may be a grid.
    cluster: Cluster,
    /// The lines above those, which made no board.
    lookalike: Lookalike,
    ready: VecDeque<Found>,
    /// The first lines of the text, on which other options can be tried if it has no board.
    pub opening: String,
}

impl<'r> Finder<'r> {
    /// It finds nothing if the options have no size.
    pub fn new(source: Source<'r>, options: Rc<Options>) -> Self {
        Self {
            source,
            options,
            scope: Scope::Boards,
            cluster: Cluster::default(),
            lookalike: Lookalike::default(),
            ready: VecDeque::new(),
            opening: String::new(),
        }
    }

    /// Reads one line, and tells whether there was one.
    fn read_line(&mut self, size: Size) -> bool {
        let line = match self.source.first_line() {
            Some(Ok(line)) => line,
            Some(Err(error)) => {
                self.end_grids(size);
                self.ready.push_back(Entry::of_error(error).into());
                return true;
            }
            None => {
                self.end_grids(size);
                return false;
            }
        };
        if self.opening.len() + line.text.len() < OPENING_BYTES {
            self.opening.extend([&line.text, "\n"]);
        }
        let inline = inline::search(&mut self.source, size, self.scope, &self.options);
        let took_more_lines = self.source.line > line.line + 1;
        if inline.is_empty() && !took_more_lines {
            self.add_to_grids(&line, size);
        } else {
            self.end_grids(size);
        }
        self.ready.extend(inline);
        true
    }

    fn add_to_grids(&mut self, line: &Passage, size: Size) {
        if self.cluster.skips(line, size, &self.options) {
            return;
        }
        let found = if line.text.is_empty() { None } else { row::candidate(line, &self.options) };
        let is_text = found.is_none();
        let ended = match found {
            Some(found) => self.cluster.add(found, size, &self.options),
            None => self.cluster.add_text(line),
        };
        if let Some(ended) = ended {
            self.read_cluster(ended, size);
        }
        if is_text {
            let entry = self.lookalike.add(line, None, size, &self.options);
            self.hand_out(entry);
        }
    }

    fn read_cluster(&mut self, cluster: Cluster, size: Size) {
        let entry = cluster.read(size, &self.options);
        let may_be_part = |entry: &Entry| entry.is_misshapen() && cluster.is_short(size);
        if !entry.as_ref().is_none_or(may_be_part) {
            self.end_lookalike(size);
            return self.hand_out(entry);
        }
        for seen in cluster.into_lines() {
            let above = self.lookalike.add(&seen.line.clone(), Some(seen), size, &self.options);
            self.hand_out(above);
        }
        let above = entry.and_then(|error| self.lookalike.hold(error));
        self.hand_out(above);
    }

    fn end_grids(&mut self, size: Size) {
        let ended = std::mem::take(&mut self.cluster);
        self.read_cluster(ended, size);
        self.end_lookalike(size);
    }

    fn end_lookalike(&mut self, size: Size) {
        let entry = self.lookalike.end(size, &self.options);
        self.hand_out(entry);
    }

    fn hand_out(&mut self, entry: Option<Entry>) {
        self.ready.extend(entry.map(Found::from));
    }
}

impl Iterator for Finder<'_> {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        let size = self.options.written_size()?;
        while self.ready.is_empty() && self.read_line(size) {}
        self.ready.pop_front()
    }
}

/// A quick test, which most lines of prose fail.
pub(crate) fn may_hold_board(text: &str, size: Size, marks: &Marks) -> bool {
    let lines = text.lines().filter(|line| !line.is_empty()).count();
    lines >= size.rows.min(size.columns)
        || text.contains(['/', '[', '(', '{'])
        || flat::may_be_in(text, size, marks)
}

/// All that could be meant as a board in some text, flat and misshapen ones too.
pub(crate) fn every_board(text: &str, options: &Rc<Options>) -> impl Iterator<Item = Found> {
    let finder = Finder::new(Source::new(text.as_bytes()), Rc::clone(options));
    Finder { scope: Scope::Attempts, ..finder }
}

/// The last board in some text. If the last attempt at one is no good, that is the error, so that
/// an earlier board is never judged in its place.
pub(crate) fn last(text: &str, options: &Rc<Options>) -> Option<Entry> {
    let mut last: Option<Entry> = None;
    for Found { entry, is_flat } in every_board(text, options) {
        if !is_flat || entry.board.is_err() {
            last = Some(entry);
            continue;
        }
        let is_caption = last.as_ref().is_some_and(|last| last.board == entry.board);
        if !is_caption {
            let why =
                "the last board in the text is flat, and a search takes none that hides its rows";
            let hint = "put `/` between its rows; or if it is all of the string, leave out --find";
            last = Some(Entry::new(
                entry.line,
                Err(ErrorKind::Ambiguous.because(why).with_hint(hint)),
            ));
        }
    }
    last
}

/// Whether a line has a row of the expected width in it.
pub(crate) fn has_row(line: &str, options: &Options) -> bool {
    row::candidate(&Passage::of(line), options).is_some_and(|found| found.is_row())
}

pub(crate) fn nothing_found(options: &Options) -> Error {
    let Some(size) = options.size else {
        return ErrorKind::Ambiguous.because("a search needs a size").with_hint("pass --size");
    };
    let forms = "a grid, as a matrix or with `/` between its rows";
    ErrorKind::Syntax.because(format!("no board of size {size} was found as {forms}"))
}
