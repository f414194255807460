//! When an edge of a grid names its rows or columns. Any edge that counts is proposed as labels,
//! with the evidence for it.
//!
//! ```text
//!     a b c    the header, with a blank corner
//!   1 X O .
//!   2 . X .    1, 2 and 3 are a side
//!   3 . . O
//! ```

use std::ops::Range;

use super::block::Body;
use super::cells::is_blank;
use super::counting::are_consecutive;
use super::row::Row;
use super::separator::Separator;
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

/// The labels that a body's choice of edges would give it.
pub(super) struct Labels<'p, 'a> {
    body: &'p Body<'p, 'a>,
    /// The columns that hold labels.
    left: Option<usize>,
    right: Option<usize>,
    options: &'p Options,
}

/// A header or a footer that has a label for each column.
struct ColumnLabels<'a> {
    names: Vec<&'a str>,
    /// Whether it meets the labels of the rows in a corner that is no cell.
    has_corner: bool,
}

impl<'p, 'a> Labels<'p, 'a> {
    /// `None` if a side that was chosen does not count.
    pub fn propose(body: &'p Body<'p, 'a>, options: &'p Options) -> Option<Self> {
        let mut labels = Self { body, left: None, right: None, options };
        let last = body.width - 1;
        // A column of labels may lie inside a border.
        if body.edges.left {
            labels.left = Some(if body.is_blank(0) { last.min(1) } else { 0 });
        }
        if body.edges.right {
            labels.right = Some(if body.is_blank(last) { last.saturating_sub(1) } else { last });
        }
        let sides_count = labels.sides().all(|side| are_consecutive(body.column(side)));
        (sides_count && !labels.between().is_empty()).then_some(labels)
    }

    /// The columns between the labels.
    pub fn between(&self) -> Range<usize> {
        self.left.map_or(0, |left| left + 1)..self.right.unwrap_or(self.body.width)
    }

    /// What shows the least evident of them to be labels, if the cells are in `columns`; `None` if
    /// the header or footer does not label those. `heading` is the prose right above the block.
    pub fn evidence(&self, columns: &Range<usize>, heading: Option<&str>) -> Option<Evidence> {
        let block = self.body.block;
        let mut weakest = Evidence::Layout;
        let mut has_corner = false;
        for index in self.ends() {
            if block.margin.contains(&index) {
                return None;
            }
            let line = &block.rows[index];
            // The rule of a header is under it, and that of a footer under the row before.
            let is_ruled = block.has_own_rule(index.saturating_sub(1));
            // Markdown has no table without a header, so people leave it blank.
            if index == 0 && is_ruled && line.is_blank() {
                continue;
            }
            let labels = self.of_columns(line, columns)?;
            if labels.has_corner {
                has_corner = true;
            } else if !is_ruled {
                weakest = weakest.min(self.by_content(labels.names.into_iter(), columns));
            }
        }
        for side in self.sides() {
            if !has_corner && !self.is_below_blank_corner(heading, columns) {
                weakest = weakest.min(self.by_content(self.body.column(side), columns));
            }
        }
        Some(weakest)
    }

    /// The columns that hold labels.
    fn sides(&self) -> impl Iterator<Item = usize> + use<> {
        self.left.into_iter().chain(self.right)
    }

    /// The rows of the block that hold labels.
    fn ends(&self) -> impl Iterator<Item = usize> + use<> {
        let Body { block, edges, .. } = *self.body;
        edges.top.then_some(0).into_iter().chain(edges.bottom.then_some(block.rows.len() - 1))
    }

    /// `None` unless the line has one label for each column, and they count.
    fn of_columns(&self, line: &Row<'a>, columns: &Range<usize>) -> Option<ColumnLabels<'a>> {
        let mut names: Vec<_> = line.filled().collect();
        let mut has_corner = self.meets_a_side(line);
        if self.left.is_some() && names.len() == columns.len() + 1 {
            let corner = names.remove(0);
            if self.goes_on_counting(corner, &names) {
                return None;
            }
            if self.options.marks.is_mark(corner) && !bare(corner).is_empty() {
                has_corner = false;
            }
        }
        let has_gap = line.is_separated_like(&self.body.rows[0])
            && line.cells[columns.clone()].iter().any(|cell| is_blank(cell));
        if has_gap || names.len() != columns.len() || !are_consecutive(names.iter().copied()) {
            return None;
        }
        Some(ColumnLabels { names, has_corner })
    }

    /// Whether the rows have labels too, so that a header or footer leaves a corner beside them.
    fn meets_a_side(&self, line: &Row) -> bool {
        self.left.is_some()
            || !self.body.block.margin.is_empty()
            || (self.right.is_some() && indent(line) <= indent(&self.body.rows[0]))
    }

    /// What goes on counting is no corner: the `A` of `A B C D`, or a `3` below `0 1 2`.
    fn goes_on_counting(&self, corner: &str, names: &[&str]) -> bool {
        let rows = self.body.rows;
        let outer_rows = [rows.first(), rows.last()].into_iter().flatten();
        let row_labels = outer_rows.filter_map(|row| row.filled().next());
        let mut neighbours = names.first().copied().into_iter().chain(row_labels);
        neighbours.any(|next| are_consecutive([corner, next]))
    }

    fn by_content(&self, mut labels: impl Texts<'a>, columns: &Range<usize>) -> Evidence {
        let has_digits = self.body.cells(columns).any(is_digit);
        if !has_digits && labels.clone().any(is_digit) {
            return Evidence::Content;
        }
        let area = self.body.rows.len() * columns.len();
        let marks = &self.options.marks;
        let could_be_cells = labels.all(|label| marks.is_mark(label) || is_later_cell(label, area));
        if could_be_cells { Evidence::None } else { Evidence::Content }
    }

    /// Whether the prose above is a header of words, with nothing above the column of labels.
    fn is_below_blank_corner(&self, heading: Option<&str>, columns: &Range<usize>) -> bool {
        let Some(heading) = heading else { return false };
        let heading = Row::plain(heading, self.options);
        let row = &self.body.rows[0];
        if self.body.edges.top
            || heading.separator != row.separator
            || heading.filled().count() != columns.len()
        {
            return false;
        }
        if heading.separator == Separator::Space {
            return heading.text.starts_with("  ")
                && heading.text.trim_end().len() == row.text.trim_end().len();
        }
        heading.cells.len() == row.cells.len()
            && heading.inner().first().is_some_and(|corner| is_blank(corner))
    }
}

/// The `7 8 9` below two rows of numbered cells goes on with their numbers.
fn is_later_cell(label: &str, area: usize) -> bool {
    bare(label).parse().is_ok_and(|number: usize| number >= area)
}

fn is_digit(cell: &str) -> bool {
    matches!(Marks::default().sign(cell), Some(Sign::Number(_)))
}

fn indent(row: &Row) -> usize {
    row.text.len() - row.text.trim_start().len()
}
