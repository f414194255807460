//! All that is known about labels: when an edge of a grid names its rows or columns.
//!
//! Labels in a margin cannot be cells, and are removed at once. Any other edge that counts is
//! proposed as labels, with the evidence for it.

use std::ops::Range;

use super::block::{Block, Body};
use super::cells::is_blank;
use super::counting::{are_consecutive, is_label};
use super::row::Row;
use super::separator::{Separator, is_bar};
use crate::input::Options;
use crate::input::cells::{Marks, Sign, Texts, bare};

/// How well a block shows that some edges are labels, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    /// They count, but could all be cells.
    None,
    /// They are no marks, or are digits beside a board that has none.
    Content,
    /// A blank corner, or a rule that sets the header apart.
    Layout,
}

/// Whether a line could label the columns of a board, and could not be a row of it.
pub(super) fn is_stray_header(row: &Row, options: &Options) -> bool {
    Some(row.filled().count()) == options.width() && row.is_header(&options.marks)
}

/// A line's first word, if it could be a row's label, and the rest of the line.
pub(crate) fn split_margin(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start();
    let end =
        line.find(|c: char| !c.is_ascii_alphanumeric() && (c.is_whitespace() || is_bar(c)))?;
    let (label, rest) = line.split_at(end);
    is_label(label).then_some((label, rest))
}

/// Takes off labels that stand apart in another way than the cells do: `1 XO.`, `A  X | O | .`.
pub(super) fn remove_margin(block: &mut Block, body: Range<usize>, options: &Options) {
    let rows = &mut block.rows[body.clone()];
    let margins = rows.iter().map(|row| split_margin(row.text));
    if !are_consecutive(margins.clone().map(|margin| margin.map_or("", |(label, _)| label))) {
        return;
    }
    let parts: Vec<_> = margins.flatten().collect();
    let mut first_cells = rows.iter().flat_map(|row| row.cells.iter().take(2));
    let stand_apart = first_cells.any(|cell| is_several_cells(cell, options))
        || rows.iter().zip(&parts).all(|(row, (_, rest))| has_room_for_a_blank(row, rest));
    if !stand_apart {
        return;
    }
    let is_on_both_sides =
        parts.iter().all(|&(label, rest)| rest.split_whitespace().skip(1).last() == Some(label));
    for (row, (label, rest)) in rows.iter_mut().zip(parts) {
        let mut cells = rest.strip_prefix(' ').unwrap_or(rest);
        if is_on_both_sides {
            cells = cells.trim_end().strip_suffix(label).unwrap_or(cells);
        }
        *row = Row::split(cells, options);
    }
    block.margin = body;
}

fn is_several_cells(cell: &str, options: &Options) -> bool {
    let is_one = options.marks.is_mark(cell) || (is_label(cell) && cell.trim().len() < 3);
    !is_one && Row::split(cell, options).cells.len() > 1
}

/// `A    | X | O` has an empty cell between its label and its first bar. Digits have no blanks.
fn has_room_for_a_blank(row: &Row, after_label: &str) -> bool {
    let gap = after_label.len() - after_label.trim_start().len();
    row.separator == Separator::Bar
        && !after_label.contains(char::is_numeric)
        && row.cells.get(1).is_some_and(|cell| gap >= cell.len().max(2))
}

/// The labels that a body's choice of edges would give it.
pub(super) struct Labels<'p, 'a> {
    body: &'p Body<'p, 'a>,
    /// The columns that hold labels.
    left: Option<usize>,
    right: Option<usize>,
    options: &'p Options,
}

impl<'p, 'a> Labels<'p, 'a> {
    /// `None` if a side that was chosen does not count.
    pub fn propose(body: &'p Body<'p, 'a>, options: &'p Options) -> Option<Self> {
        let last = body.width - 1;
        // A column of labels may lie inside a border.
        let left = body.edges.left.then(|| if body.is_blank(0) { last.min(1) } else { 0 });
        let right = body
            .edges
            .right
            .then(|| if body.is_blank(last) { last.saturating_sub(1) } else { last });
        let labels = Self { body, left, right, options };
        let sides_count = labels.sides().all(|side| are_consecutive(body.column(side)));
        (sides_count && !labels.between().is_empty()).then_some(labels)
    }

    /// The columns between the labels.
    pub fn between(&self) -> Range<usize> {
        self.left.map_or(0, |left| left + 1)..self.right.unwrap_or(self.body.width)
    }

    fn sides(&self) -> impl Iterator<Item = usize> + use<> {
        self.left.into_iter().chain(self.right)
    }

    /// What shows the least evident of them to be labels, if the cells are in `columns`; `None` if
    /// the header or footer does not label those. `heading` is the prose right above the block.
    pub fn evidence(&self, columns: &Range<usize>, heading: Option<&str>) -> Option<Evidence> {
        let Body { block, edges, .. } = *self.body;
        let last = block.rows.len() - 1;
        let mut weakest = Evidence::Layout;
        let mut has_corner = false;
        // Each end with the rule that would set it apart.
        let ends = [edges.top.then_some((0, 0)), edges.bottom.then(|| (last, last - 1))];
        for (index, rule) in ends.into_iter().flatten() {
            if block.margin.contains(&index) {
                return None;
            }
            let line = &block.rows[index];
            let is_ruled = block.has_own_rule(rule);
            // Markdown has no table without a header, so people leave it blank.
            if index == 0 && is_ruled && line.is_blank() {
                continue;
            }
            let (names, is_cornered) = self.of_columns(line, columns)?;
            has_corner = has_corner || is_cornered;
            if !is_cornered && !is_ruled {
                weakest = weakest.min(self.by_content(names.into_iter(), columns));
            }
        }
        let heading_has_corner =
            || !edges.top && heading.is_some_and(|text| self.has_blank_corner(text, columns));
        for side in self.sides() {
            if !has_corner && !heading_has_corner() {
                weakest = weakest.min(self.by_content(self.body.column(side), columns));
            }
        }
        Some(weakest)
    }

    /// A line's labels, if it has one for each column; and whether it has a corner, where it meets
    /// the labels of the rows, that is no cell.
    fn of_columns(&self, line: &Row<'a>, columns: &Range<usize>) -> Option<(Vec<&'a str>, bool)> {
        let Body { block, edges, rows, .. } = *self.body;
        let mut names: Vec<_> = line.filled().collect();
        let corner = (edges.left && names.len() == columns.len() + 1).then(|| names.remove(0));
        if let Some(corner) = corner {
            // What goes on counting is no corner: the `A` of `A B C D`, or a `3` below `0 1 2`.
            let neighbours =
                [names.first().copied(), rows[0].filled().next(), rows.last()?.filled().next()];
            if neighbours.into_iter().flatten().any(|next| are_consecutive([corner, next])) {
                return None;
            }
        }
        let is_misaligned = line.is_separated_like(&rows[0])
            && line.cells[columns.clone()].iter().any(|cell| is_blank(cell));
        if names.len() != columns.len() || is_misaligned || !are_consecutive(names.iter().copied())
        {
            return None;
        }
        let meets_labels = edges.left
            || !block.margin.is_empty()
            || (edges.right && indent(line) <= indent(&rows[0]));
        let corner_is_a_cell =
            corner.is_some_and(|cell| self.options.marks.is_mark(cell) && !bare(cell).is_empty());
        Some((names, meets_labels && !corner_is_a_cell))
    }

    fn by_content(&self, mut labels: impl Texts<'a>, columns: &Range<usize>) -> Evidence {
        let has_digits = self.body.cells(columns).any(is_digit);
        // The `7 8 9` below two rows of numbered cells goes on with their numbers.
        let area = self.body.rows.len() * columns.len();
        let could_be_cells = labels.all(|label| {
            let is_next_cell = bare(label).parse().is_ok_and(|number: usize| number >= area);
            (self.options.marks.is_mark(label) || is_next_cell) && (has_digits || !is_digit(label))
        });
        if could_be_cells { Evidence::None } else { Evidence::Content }
    }

    /// Whether prose is a header of words, with nothing above the column of labels.
    fn has_blank_corner(&self, heading: &str, columns: &Range<usize>) -> bool {
        let heading = Row::plain(heading, self.options);
        let row = &self.body.rows[0];
        let lines_up = if heading.separator == Separator::Space {
            heading.text.starts_with("  ")
                && heading.text.trim_end().len() == row.text.trim_end().len()
        } else {
            heading.cells.len() == row.cells.len()
                && heading.inner().first().is_some_and(|corner| is_blank(corner))
        };
        heading.separator == row.separator && lines_up && heading.filled().count() == columns.len()
    }
}

fn is_digit(cell: &str) -> bool {
    matches!(Marks::default().sign(cell), Some(Sign::Number(_)))
}

fn indent(row: &Row) -> usize {
    row.text.len() - row.text.trim_start().len()
}
