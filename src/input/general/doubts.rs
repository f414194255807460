//! Watches what a text is cut into, in order to warn of a reading that may not be the one meant.

use std::rc::Rc;

use crate::input::brackets::{self, Form};
use crate::input::cells::planes;
use crate::input::records::{Array, Framed, Item};
use crate::input::source::WarningKind::{Divider, Planes, SkippedBoard};
use crate::input::source::Warnings;
use crate::input::{Options, find};
use crate::{Rules, Size};

/// With this much skipped text, the search of it does not wait for the next board.
const MOST_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Doubts {
    /// What was skipped since the last board, with an empty line for each that was not.
    pub skipped: String,
    pub first_line: u64,
    last_line: u64,
    /// The size of the last board, for when the options have none.
    pub size: Option<Size>,
    /// The first matrices of the current array, and its line.
    elements: Vec<Rc<str>>,
    array_line: u64,
    has_grid: bool,
    /// The first line of one repeated mark that was read as an empty board.
    divider: Option<u64>,
}

impl Doubts {
    /// `item` is `None` at the end of the text.
    pub fn observe(&mut self, item: Option<&Item>, options: &Rc<Options>, warnings: &mut Warnings) {
        let goes_on = match item {
            Some(Item::Value(framed)) => framed.array.is_some_and(|array| array.index > 0),
            _ => matches!(item, Some(Item::Grid)),
        };
        if !goes_on {
            self.end_array(warnings);
        }
        match item {
            Some(Item::Skipped(line)) => self.skip(&line.text, line.line, options, warnings),
            Some(Item::Value(framed)) => self.value(framed, options, warnings),
            Some(Item::Grid) => self.has_grid = true,
            Some(&Item::Doubt(Divider, line)) => self.divider = self.divider.or(Some(line)),
            Some(&Item::Doubt(kind, line)) => warnings.add(kind, line),
            Some(Item::Entry(_)) | None => {}
        }
        if let Some(line) = self.divider.filter(|_| self.has_grid) {
            warnings.add(Divider, line);
        }
    }

    fn value(&mut self, framed: &Framed, options: &Rc<Options>, warnings: &mut Warnings) {
        let line = framed.passage.line;
        if !framed.prefix.trim().is_empty() {
            self.skip(&framed.prefix, line, options, warnings);
        }
        if framed.array.is_some_and(|array| array.index < Array::MANY) && options.planes.is_none() {
            self.array_line = if self.elements.is_empty() { line } else { self.array_line };
            let is_matrix = framed.form == Some(Form::MATRIX);
            self.elements.push(if is_matrix { framed.passage.text.clone() } else { "[]".into() });
        }
    }

    /// An array of two or three boards may be the one-hot planes of one.
    fn end_array(&mut self, warnings: &mut Warnings) {
        let elements = std::mem::take(&mut self.elements);
        if let [first, _] | [first, _, _] = &elements[..]
            && let text =
                format!("[{}]", elements.join(if first.contains(',') { "," } else { " " }))
            && let Some((tree, _)) = brackets::parse(&text, true)
            && planes::are_likely(tree.root(&text).sides(), tree.root(&text).leaves())
        {
            warnings.add(Planes, self.array_line);
        }
    }

    fn skip(&mut self, text: &str, line: u64, options: &Rc<Options>, warnings: &mut Warnings) {
        let gap = line.saturating_sub(self.last_line) as usize;
        if self.skipped.len() + gap > MOST_BYTES {
            self.search_skipped(options, warnings);
        }
        if self.skipped.is_empty() {
            self.first_line = line;
        } else {
            self.skipped.extend(std::iter::repeat_n('\n', gap));
        }
        self.last_line = line;
        self.skipped.push_str(text);
    }

    /// Searches the skipped text, so that no board in it is lost in silence, and forgets it.
    pub fn search_skipped(&mut self, options: &Rc<Options>, warnings: &mut Warnings) {
        let size = options.size.or(self.size).or(Rules::default().size());
        let lines = self.skipped.lines().filter(|line| !line.is_empty()).count();
        let may_hold_board = size.is_some_and(|size| lines >= size.rows.min(size.columns))
            || self.skipped.contains(['/', '[', '(', '{']);
        if may_hold_board && !warnings.has(SkippedBoard) {
            let options = Rc::new(Options { size, ..Options::clone(options) });
            let mut found = find::search(&self.skipped, &options);
            if let Some(entry) = found.find(|entry| entry.board.is_ok()) {
                warnings.add(SkippedBoard, self.first_line + entry.line - 1);
            }
        }
        self.skipped.clear();
    }
}
