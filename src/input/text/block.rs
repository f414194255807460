//! The rows of a grid without its rules and padding, and the parts into which a reading cuts them.

use std::ops::Range;

use super::cells::{is_blank, spell_empty};
use super::ornaments;
use super::row::Row;
use super::separator::{Separator, is_bar};
use super::strokes::{self, is_stroked};
use crate::input::{MAX_FRAMED_SIDE, Marks, Options};

#[derive(Default)]
pub(super) struct Block<'a> {
    pub rows: Vec<Row<'a>>,
    /// For each row, the rule under it.
    rules: Vec<Option<&'a str>>,
    /// Whether a rule has corners, as those of a frame do.
    pub is_framed: bool,
    /// The rows whose labels were taken from the margin.
    pub margin: Range<usize>,
    /// Whether a blank last row was taken for decoration.
    pub has_lost_last_row: bool,
}

impl<'a> Block<'a> {
    pub fn new(lines: &[&'a str], options: &Options) -> Self {
        let mut lines: Vec<_> = lines.iter().map(|line| split_line(line, options)).collect();
        blank_out_underlines(&mut lines, options);
        let are_rules = strokes::find_rules(&lines, options);
        if !are_rules.contains(&true) {
            return Self { rules: vec![None; lines.len()], rows: lines, ..Self::default() };
        }
        let mut block = Self::default();
        for (line, is_rule) in lines.into_iter().zip(are_rules) {
            if !is_rule {
                block.rows.push(line);
                block.rules.push(None);
                continue;
            }
            if strokes::has_corners(line.text) {
                block.is_framed = true;
            }
            if let Some(rule) = block.rules.last_mut() {
                *rule = Some(line.text);
            }
        }
        block.drop_padding(options);
        block
    }

    /// Whether the rule under row `index` is of a kind found between no other rows.
    pub fn has_own_rule(&self, index: usize) -> bool {
        let between = &self.rules[..self.rules.len() - 1];
        let alike = between.iter().filter(|&&rule| rule == between[index]);
        between.len() > 1 && between[index].is_some() && alike.count() == 1
    }

    /// The rows, but for a first or a last one that counts.
    pub fn between_headers(&self) -> Range<usize> {
        let has_header = self.rows.first().is_some_and(Row::counts);
        let has_footer = self.rows.last().is_some_and(Row::counts);
        without_ends(0..self.rows.len(), has_header, has_footer)
    }

    /// Rows of separators alone around a grid are no rows, if it spells empty another way.
    pub fn drop_blank_rows(&mut self, marks: &Marks) {
        let Some(first) = self.rows.iter().position(|row| !row.is_blank()) else { return };
        let last = self.rows.iter().rposition(|row| !row.is_blank()).unwrap_or(first);
        if last - first + 1 == self.rows.len() {
            return;
        }
        let cells = self.rows[self.between_headers()].iter().flat_map(Row::trimmed).copied();
        if spell_empty(cells, marks) {
            self.has_lost_last_row = last + 1 < self.rows.len();
            self.keep(|index| (first..=last).contains(index));
        }
    }

    /// The rows between the header and the footer that `edges` names, if they are a rectangle.
    pub fn body(&self, edges: Edges) -> Option<Body<'_, 'a>> {
        let range = without_ends(0..self.rows.len(), edges.top, edges.bottom);
        let rows = self.rows.get(range.clone())?;
        let width = rows.first()?.cells.len();
        let is_rectangle = width > 0 && rows.iter().all(|row| row.cells.len() == width);
        is_rectangle.then_some(Body { block: self, edges, range, rows, width })
    }

    /// Where rules separate the expected rows and each is drawn several lines tall, one line is
    /// the row.
    fn drop_padding(&mut self, options: &Options) {
        let Some(height) = options.written_size().map(|size| size.rows) else { return };
        if height < 2 || self.rows.len() < 2 * height {
            return;
        }
        let indexes: Vec<_> = (0..self.rows.len()).collect();
        let mut kept = Vec::new();
        for band in indexes.split_inclusive(|&index| self.rules[index].is_some()) {
            let mut filled = band.iter().copied().filter(|&index| !self.rows[index].is_blank());
            kept.push(filled.next().unwrap_or(band[0]));
            if band.len() < 2 || filled.next().is_some() {
                return;
            }
        }
        if kept.len() == height {
            self.keep(|index| kept.binary_search(index).is_ok());
        }
    }

    fn keep(&mut self, is_kept: impl Fn(&usize) -> bool) {
        let start = (0..self.margin.start).filter(&is_kept).count();
        self.margin = start..start + self.margin.clone().filter(&is_kept).count();
        let rows = self.rows.drain(..).zip(self.rules.drain(..)).enumerate();
        (self.rows, self.rules) =
            rows.filter(|(index, _)| is_kept(index)).map(|(_, row)| row).unzip();
    }
}

/// The rules of a large grid have many times the cells of its rows, so they keep none.
fn split_line<'a>(line: &'a str, options: &Options) -> Row<'a> {
    let mut row = Row::split(line, options);
    if row.cells.len() > MAX_FRAMED_SIDE && is_stroked(line, &options.marks) {
        row.cells = Vec::new();
    }
    row
}

/// A range without its first index, or its last, or both.
pub(super) fn without_ends(mut range: Range<usize>, first: bool, last: bool) -> Range<usize> {
    if first {
        range.next();
    }
    if last {
        range.next_back();
    }
    range
}

/// Underscores may draw the line under every row but the last, whose empty cells are then blanks.
/// They do in `___|_X_|___`, and in `_|X|_` above a last row such as ` |O| `.
fn blank_out_underlines(lines: &mut [Row], options: &Options) {
    let mut barred: Vec<_> =
        lines.iter_mut().filter(|line| line.separator == Separator::Bar).collect();
    let last = barred.pop_if(|last| !last.text.contains('_'));
    let are_all_underlined = barred.iter().all(|line| ornaments::is_underlined(line.text));

    // A blank last line is decoration, unless the grid needs it.
    let height = options.written_size().map_or(0, |size| size.rows);
    let rows = barred.iter().filter(|line| !line.is_header(&options.marks)).count();
    let last = last.filter(|last| !last.is_blank() || rows < height);

    for line in barred {
        if are_all_underlined
            || last.as_ref().is_some_and(|last| has_underscores_for_blanks(line, last))
        {
            line.cells = line.cells.iter().map(|cell| ornaments::without_underline(cell)).collect();
        }
    }
}

/// Whether a line writes `_` for empty, where the last line of its grid leaves a blank.
fn has_underscores_for_blanks(line: &Row, last: &Row) -> bool {
    let mut columns = line.cells.iter().zip(&last.cells);
    line.cells.iter().any(|cell| cell.trim() == "_")
        && columns.any(|(own, below)| !is_blank(own) && is_blank(below))
        // A mark that was lost leaves a blank too, but moves the bars after it.
        && bar_offsets(line.text).eq(bar_offsets(last.text))
}

fn bar_offsets(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices(is_bar).map(|(at, _)| at)
}

/// The edges of a block that a reading takes for labels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Edges {
    pub top: bool,
    pub bottom: bool,
    pub left: bool,
    pub right: bool,
}

impl Edges {
    /// Every choice of one edge or more.
    pub fn every_choice() -> impl Iterator<Item = Self> {
        (1..16).map(|bits| Self {
            top: bits & 1 != 0,
            left: bits & 2 != 0,
            bottom: bits & 4 != 0,
            right: bits & 8 != 0,
        })
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let edges = [
            (self.top, "first row"),
            (self.bottom, "last row"),
            (self.left, "first column"),
            (self.right, "last column"),
        ];
        edges.into_iter().filter_map(|(is_chosen, name)| is_chosen.then_some(name))
    }

    pub fn count(self) -> usize {
        self.names().count()
    }
}

/// The rows of a block that hold cells, under one choice of edges. They are equally wide.
pub(super) struct Body<'b, 'a> {
    pub block: &'b Block<'a>,
    pub edges: Edges,
    pub range: Range<usize>,
    pub rows: &'b [Row<'a>],
    pub width: usize,
}

impl<'a> Body<'_, 'a> {
    pub fn column(&self, index: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().map(move |row| row.cells[index])
    }

    pub fn cells(&self, columns: &Range<usize>) -> impl Iterator<Item = &'a str> {
        self.rows.iter().flat_map(|row| &row.cells[columns.clone()]).copied()
    }

    pub fn is_blank(&self, column: usize) -> bool {
        self.rows[0].separator.is_delimiter() && self.column(column).all(is_blank)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;

    #[test]
    fn a_rule_too_long_for_a_row_is_no_row() {
        let rule = "-".repeat(3 * 4096);
        let row = "-".repeat(4095) + "X";
        let block = Block::new(&[&rule, &row], &Options::new(Size::new(4096, 4096).ok()));
        assert!(block.rows.iter().map(|row| row.text).eq([row.as_str()]));
    }
}
