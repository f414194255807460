//! The ways to read a block: which of its edges are labels, and which bars are borders.

use std::ops::Range;

use super::block::Block;
use super::cells::{Row, Separator, is_blank, spell_empty};
use super::labels;
use crate::input::Options;
use crate::input::marks::{Marks, Sign, bare};

/// How well a block shows that the edges left out are labels, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    /// They count, but could all be cells.
    None,
    /// They are no marks, or are digits beside a board that has none.
    Content,
    /// A blank corner, or a rule that sets the header apart.
    Layout,
}

/// One way to find the cells in a block.
pub(super) struct Reading {
    rows: Range<usize>,
    columns: Range<usize>,
    pub labels: Edges,
    /// That for the least evident of its labels.
    pub evidence: Evidence,
}

/// The edges that hold labels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Edges {
    pub top: bool,
    pub bottom: bool,
    pub left: bool,
    pub right: bool,
}

impl Edges {
    pub fn every_choice() -> impl Iterator<Item = Self> {
        (0..16).map(|bits| Self {
            top: bits & 1 > 0,
            left: bits & 2 > 0,
            bottom: bits & 4 > 0,
            right: bits & 8 > 0,
        })
    }

    pub fn count(self) -> usize {
        [self.top, self.bottom, self.left, self.right].into_iter().filter(|&edge| edge).count()
    }
}

impl Reading {
    pub fn table<'b, 'a>(&self, block: &'b Block<'a>) -> Vec<&'b [&'a str]> {
        block.rows[self.rows.clone()].iter().map(|row| &row.cells[self.columns.clone()]).collect()
    }
}

/// The rows between the header and the footer, if they are a rectangle.
struct Body<'b, 'a> {
    block: &'b Block<'a>,
    range: Range<usize>,
    rows: &'b [Row<'a>],
    options: &'b Options,
}

/// The readings that take just these edges for labels. `heading` is the prose right above the
/// block.
pub(super) fn with_labels(
    edges: Edges,
    block: &Block,
    heading: Option<&str>,
    options: &Options,
) -> Vec<Reading> {
    let range = usize::from(edges.top)..block.rows.len() - usize::from(edges.bottom);
    let rows = block.rows.get(range.clone()).unwrap_or_default();
    let Some(width) = rows.first().map(|row| row.cells.len()).filter(|&width| width > 0) else {
        return Vec::new();
    };
    if rows.iter().any(|row| row.cells.len() != width) {
        return Vec::new();
    }
    let body = Body { block, range, rows, options };
    // A column of labels may lie inside a border.
    let left = edges.left.then(|| usize::from(body.is_blank(0)).min(width - 1));
    let right =
        edges.right.then(|| (width - 1).saturating_sub(usize::from(body.is_blank(width - 1))));
    let between = left.map_or(0, |left| left + 1)..right.unwrap_or(width);
    if between.is_empty()
        || ![left, right].into_iter().flatten().all(|index| labels::count(body.column(index)))
    {
        return Vec::new();
    }
    let reading = |columns: Range<usize>| {
        let evidence = body.evidence(edges, [left, right], &columns, heading)?;
        Some(Reading { rows: body.range.clone(), columns, labels: edges, evidence })
    };
    body.borders(between, edges)
        .into_iter()
        .filter(|columns| !columns.is_empty())
        .filter_map(reading)
        .collect()
}

impl<'a> Body<'_, 'a> {
    fn column(&self, index: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().map(move |row| row.cells[index])
    }

    fn cells(&self, columns: &Range<usize>) -> impl Iterator<Item = &'a str> {
        self.rows.iter().flat_map(|row| &row.cells[columns.clone()]).copied()
    }

    fn is_blank(&self, index: usize) -> bool {
        self.rows[0].separator.is_delimiter() && self.column(index).all(is_blank)
    }

    fn breadth(&self, index: usize) -> usize {
        self.column(index).map(|cell| cell.chars().count()).max().unwrap_or(0)
    }

    /// The ranges of columns that may be the cells, given that blank ones at the edges may be the
    /// outside of a border. The likeliest comes first.
    fn borders(&self, all: Range<usize>, edges: Edges) -> Vec<Range<usize>> {
        let (first, last) = (all.start, all.end - 1);
        let (open_left, open_right) = (self.is_blank(first), self.is_blank(last));
        if !open_left && !open_right {
            return vec![all];
        }
        let filled = all.clone().find(|&index| !self.is_blank(index)).unwrap_or(first)
            ..all.clone().rfind(|&index| !self.is_blank(index)).map_or(first, |index| index + 1);
        if !filled.is_empty() && spell_empty(self.cells(&filled), &self.options.marks) {
            return vec![filled];
        }
        if self.rows[0].separator != Separator::Bar || all.len() < 2 {
            return vec![all];
        }
        // A bar after a label is as good as the left half of a border.
        let inside = first + usize::from(open_left && !edges.left)
            ..all.end - usize::from(open_right && !edges.right);
        let is_closed = (open_left || edges.left) && (open_right || edges.right);
        let is_too_narrow_for_a_cell = self.is_blank(0) && self.breadth(0) < self.breadth(1) / 2;
        // Blanks as wide as a cell after every last bar are cells.
        let may_end_at_bar =
            edges.right || self.breadth(first) == 0 || self.column(last).any(|cell| cell.len() < 2);
        let (may_be_border, must_be_border) = match self.options.size {
            Some(_) => (
                is_closed && may_end_at_bar,
                is_closed && (self.block.is_framed || is_too_narrow_for_a_cell),
            ),
            None => (true, is_closed && self.block.is_framed),
        };
        match (may_be_border && inside != all, must_be_border) {
            (_, true) => vec![inside],
            (true, false) => vec![inside, all],
            (false, false) => vec![all],
        }
    }

    /// What shows the edges to be labels; `None` if a header or footer does not label these
    /// columns.
    fn evidence(
        &self,
        edges: Edges,
        sides: [Option<usize>; 2],
        columns: &Range<usize>,
        heading: Option<&str>,
    ) -> Option<Evidence> {
        let last = self.block.rows.len() - 1;
        let mut has_corner = !edges.top
            && heading.is_some_and(|heading| self.has_blank_corner(heading, columns.len()));
        let mut weakest = Evidence::Layout;
        // Each end with the rule that would set it apart.
        let ends = [edges.top.then_some((0, 0)), edges.bottom.then(|| (last, last - 1))];
        for (index, rule) in ends.into_iter().flatten() {
            if self.block.margin.contains(&index) {
                return None;
            }
            let (line, is_ruled) = (&self.block.rows[index], self.block.has_own_rule(rule));
            // Markdown has no table without a header, so people leave it blank.
            if index == 0 && is_ruled && line.is_blank() {
                continue;
            }
            let (names, is_cornered) = self.column_labels(line, edges, columns)?;
            has_corner |= is_cornered;
            if !is_cornered && !is_ruled {
                weakest = weakest.min(self.by_content(names.into_iter(), columns));
            }
        }
        let sides = sides.into_iter().flatten().filter(|_| !has_corner);
        Some(
            sides
                .map(|index| self.by_content(self.column(index), columns))
                .fold(weakest, Evidence::min),
        )
    }

    /// A line's labels, if it has one for each column; and whether it has a corner, where it meets
    /// the labels of the rows, that is no cell.
    fn column_labels(
        &self,
        line: &Row<'a>,
        edges: Edges,
        columns: &Range<usize>,
    ) -> Option<(Vec<&'a str>, bool)> {
        let row = &self.rows[0];
        let mut names: Vec<_> = line.filled().collect();
        let corner = (edges.left && names.len() == columns.len() + 1).then(|| names.remove(0));
        // What goes on counting is a label, not a corner: the `A` of `A B C D`, or a `3` below `0 1
        // 2`.
        let neighbours =
            [names.first().copied(), row.filled().next(), self.rows.last()?.filled().next()];
        if corner.is_some_and(|corner| {
            neighbours.into_iter().flatten().any(|next| labels::count([corner, next]))
        }) {
            return None;
        }

        let is_misaligned = line.is_parted_like(row)
            && line.cells[columns.clone()].iter().any(|cell| is_blank(cell));
        if names.len() != columns.len() || is_misaligned || !labels::count(names.iter().copied()) {
            return None;
        }
        let indent = |row: &Row| row.text.len() - row.text.trim_start().len();
        let meets_labels = edges.left
            || !self.block.margin.is_empty()
            || (edges.right && indent(line) <= indent(row));
        let is_cell = |corner| self.options.marks.is_mark(corner) && !bare(corner).is_empty();
        Some((names, meets_labels && !corner.is_some_and(is_cell)))
    }

    fn by_content(
        &self,
        mut labels: impl Iterator<Item = &'a str>,
        columns: &Range<usize>,
    ) -> Evidence {
        let is_digit = |cell: &str| matches!(Marks::default().sign(cell), Some(Sign::Number(_)));
        let has_digits = self.cells(columns).any(is_digit);
        // The `7 8 9` below two rows of numbered cells goes on with their numbers.
        let area = self.rows.len() * columns.len();
        let is_next_cell = |label| bare(label).parse().is_ok_and(|number: usize| number >= area);
        let could_be_cell = |label| {
            (self.options.marks.is_mark(label) || is_next_cell(label))
                && (has_digits || !is_digit(label))
        };
        if labels.all(could_be_cell) { Evidence::None } else { Evidence::Content }
    }

    /// Whether prose is a header of words, with nothing above the column of labels.
    fn has_blank_corner(&self, heading: &str, columns: usize) -> bool {
        let (heading, row) = (Row::plain(heading, self.options), &self.rows[0]);
        let lines_up = match heading.separator {
            Separator::Space => {
                heading.text.starts_with("  ")
                    && heading.text.trim_end().len() == row.text.trim_end().len()
            }
            _ => {
                heading.cells.len() == row.cells.len()
                    && heading.inner().first().is_some_and(|corner| is_blank(corner))
            }
        };
        heading.separator == row.separator && lines_up && heading.filled().count() == columns
    }
}
