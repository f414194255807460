//! The rows of a grid, without the decoration that is certain: rules, padding, margins and borders.

use std::ops::Range;

use super::cells::{Row, spell_empty};
use super::{border, margin, strokes};
use crate::input::Options;
use crate::input::marks::Marks;

#[derive(Default)]
pub(super) struct Block<'a> {
    pub rows: Vec<Row<'a>>,
    /// For each row, the rule under it.
    rules: Vec<Option<&'a str>>,
    /// Whether a rule has corners, which shows the outer bars to be a border.
    pub is_framed: bool,
    /// The rows whose labels were taken from the margin.
    pub margin: Range<usize>,
}

impl<'a> Block<'a> {
    pub fn new(lines: &[&'a str], options: &Options) -> Self {
        let lines: Vec<_> = lines.iter().map(|line| Row::split(line, options)).collect();
        let are_rules = strokes::find_rules(&lines, options);
        let mut block = Self::default();
        for (line, is_rule) in lines.into_iter().zip(are_rules) {
            if is_rule {
                block.add_rule(line.text);
            } else {
                block.rows.push(line);
                block.rules.push(None);
            }
        }
        block.drop_padding(options);
        let body = block.between_headers();
        if margin::remove(&mut block.rows[body.clone()], options) {
            block.margin = body.clone();
        }
        border::remove(&mut block.rows[body], options);
        block.drop_blank_rows(&options.marks);
        block
    }

    /// Whether the rule under row `index` is of a kind found between no other rows.
    pub fn has_own_rule(&self, index: usize) -> bool {
        let between = &self.rules[..self.rules.len() - 1];
        let alike = |rule| between.iter().filter(|&&other| other == rule).count();
        between.len() > 1 && between[index].is_some() && alike(between[index]) == 1
    }

    fn add_rule(&mut self, text: &'a str) {
        self.is_framed |= strokes::has_corners(text);
        if let Some(rule) = self.rules.last_mut() {
            *rule = Some(text);
        }
    }

    /// The rows, but for a first or a last one that counts.
    fn between_headers(&self) -> Range<usize> {
        let start = usize::from(self.rows.first().is_some_and(Row::counts));
        let end = self.rows.len() - usize::from(self.rows.last().is_some_and(Row::counts));
        start..end.max(start)
    }

    fn keep(&mut self, is_kept: impl Fn(&usize) -> bool) {
        let kept_before = |end| (0..end).filter(&is_kept).count();
        self.margin = kept_before(self.margin.start)..kept_before(self.margin.end);
        let rows = self.rows.drain(..).zip(self.rules.drain(..)).enumerate();
        (self.rows, self.rules) =
            rows.filter(|(index, _)| is_kept(index)).map(|(_, row)| row).unzip();
    }

    /// Where rules part the expected rows and each is drawn several lines tall, one line is the
    /// row.
    fn drop_padding(&mut self, options: &Options) {
        let indexes: Vec<_> = (0..self.rows.len()).collect();
        let bands = indexes.split_inclusive(|&index| self.rules[index].is_some());
        let only_line = |band: &[usize]| {
            let mut filled = band.iter().copied().filter(|&index| !self.rows[index].is_blank());
            let line = filled.next().unwrap_or(band[0]);
            (band.len() > 1 && filled.next().is_none()).then_some(line)
        };
        if let Some(lines) = bands.map(only_line).collect::<Option<Vec<_>>>()
            && lines.len() > 1
            && options.written_size().is_some_and(|size| size.rows == lines.len())
        {
            self.keep(|index| lines.binary_search(index).is_ok());
        }
    }

    /// Rows of separators alone around a grid are no rows, if it spells empty another way.
    fn drop_blank_rows(&mut self, marks: &Marks) {
        let Some(first) = self.rows.iter().position(|row| !row.is_blank()) else { return };
        let last = self.rows.iter().rposition(|row| !row.is_blank()).unwrap_or(first);
        let cells = self.rows[self.between_headers()].iter().flat_map(Row::trimmed).copied();
        if last - first + 1 < self.rows.len() && spell_empty(cells, marks) {
            self.keep(|index| (first..=last).contains(index));
        }
    }
}
