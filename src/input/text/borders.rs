//! All that is known about borders: when a separator at the edge of a row separates no cell.
//!
//! A line can show that by itself (`| X O . |`), or only together with the other rows
//! (`| X     |`). Where a border and an empty cell are both possible, both are proposed.

use std::ops::Range;

use super::block::{Block, Body, without_ends};
use super::cells::{characters, is_blank, spaces_are_cells, spell_empty};
use super::row::Row;
use super::separator::{Separator, is_bar};
use crate::input::Options;

impl<'a> Row<'a> {
    /// The cells, without the blanks outside a bar at each end.
    pub fn inner(&self) -> &[&'a str] {
        let [first, inner @ .., last] = self.cells.as_slice() else { return &self.cells };
        let is_framed = self.separator == Separator::Bar && is_blank(first) && is_blank(last);
        if is_framed { inner } else { &self.cells }
    }
}

/// If a delimited row's one field is several cells, separated in another way, returns those:
/// `| X O . |`, `XO.,`.
pub(super) fn look_inside<'a>(row: Row<'a>, options: &Options) -> Row<'a> {
    let field = match *row.cells {
        [before, field, after] if is_blank(before) && is_blank(after) => field,
        [field, blank] | [blank, field] if is_blank(blank) => field,
        _ => return row,
    };
    if options.marks.is_mark(field) {
        return row;
    }
    let inside = Row::plain(field, options);
    let is_border = row.separator == Separator::Bar || inside.is_mostly_marks(&options.marks);
    if inside.cells.len() > 1 && is_border { Row { text: row.text, ..inside } } else { row }
}

/// Where every row has just two bars and those are a border, splits the rows inside them.
///
/// One row cannot show this, as `| X     |` is also a mark between two empty cells.
pub(super) fn remove_outer_bars(block: &mut Block, body: Range<usize>, options: &Options) {
    let rows = &mut block.rows[body];
    let barred: Option<Vec<_>> = rows.iter().map(|row| Barred::of(row.text)).collect();
    let Some(barred) = barred else { return };
    let has_several_cells = rows.iter().any(|row| row.separator != Separator::Bar);
    let needs_several_cells = options.width().is_some_and(|width| width > 1);
    if has_several_cells || (needs_several_cells && has_no_outer_cells(&barred)) {
        for (row, Barred { inside, .. }) in rows.iter_mut().zip(barred) {
            *row = spaced(inside, options).unwrap_or_else(|| Row::plain(inside, options));
        }
    }
}

/// The range among the columns `all` that most likely holds the cells, and perhaps another that
/// may. Blank columns at the edges may be the outside of a border.
pub(super) fn propose(body: &Body, all: Range<usize>, options: &Options) -> Vec<Range<usize>> {
    let first = all.start;
    let last = all.end - 1;
    let is_blank_left = body.is_blank(first);
    let is_blank_right = body.is_blank(last);
    if !is_blank_left && !is_blank_right {
        return vec![all];
    }
    // Where empty is spelled another way, no blank is a cell.
    let mut filled = all.clone().filter(|&column| !body.is_blank(column));
    if let Some(start) = filled.next() {
        let filled = start..filled.next_back().unwrap_or(start) + 1;
        if spell_empty(body.cells(&filled), &options.marks) {
            return vec![filled];
        }
    }
    if body.rows[0].separator != Separator::Bar || all.len() < 2 {
        return vec![all];
    }

    // A bar after a label is as good as the left half of a border.
    let edges = body.edges;
    let is_closed = (is_blank_left || edges.left) && (is_blank_right || edges.right);
    let inside =
        without_ends(all.clone(), is_blank_left && !edges.left, is_blank_right && !edges.right);
    let is_sized = options.size.is_some();

    let is_too_narrow_for_a_cell = body.is_blank(0) && breadth(body, 0) < breadth(body, 1) / 2;
    if is_closed && (body.block.is_framed || (is_sized && is_too_narrow_for_a_cell)) {
        return vec![inside];
    }
    // Blanks as wide as a cell after every last bar are cells.
    let may_end_at_bar =
        edges.right || breadth(body, first) == 0 || body.column(last).any(|cell| cell.len() < 2);
    let may_be_border = !is_sized || (is_closed && may_end_at_bar);
    if may_be_border && inside != all { vec![inside, all] } else { vec![all] }
}

/// The number of characters in the widest cell of a column.
fn breadth(body: &Body, column: usize) -> usize {
    body.column(column).map(|cell| cell.chars().count()).max().unwrap_or(0)
}

/// A line with just two bars, and only white space outside them.
struct Barred<'a> {
    before: &'a str,
    inside: &'a str,
    after: &'a str,
}

impl<'a> Barred<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let mut parts = line.split(is_bar);
        let barred = Self { before: parts.next()?, inside: parts.next()?, after: parts.next()? };
        let is_barred = parts.next().is_none() && is_blank(barred.before) && is_blank(barred.after);
        is_barred.then_some(barred)
    }

    /// The least room that a cell like the one inside would take before the first bar.
    fn room_of_a_cell(&self) -> usize {
        let breadth = self.inside.chars().count();
        let is_centred = self.inside.trim_start().len().abs_diff(self.inside.trim_end().len()) < 2;
        if is_centred { breadth / 2 } else { breadth }
    }
}

/// Whether the blanks outside are too narrow to be cells like those inside. Beside a centred cell
/// they may lack half its padding, and some may have been trimmed away.
fn has_no_outer_cells(rows: &[Barred]) -> bool {
    let indent = rows.iter().map(|row| row.before.len()).max().unwrap_or(0);
    rows.iter().all(|row| row.after.len() < 2)
        && rows.iter().any(|row| indent < row.room_of_a_cell())
}

/// A row of the expected width with one space after each cell, so that a further space is an empty
/// cell. Only a border shows where such a row begins and ends.
fn spaced<'a>(inside: &'a str, options: &Options) -> Option<Row<'a>> {
    let width = options.width()?;
    if !spaces_are_cells(inside, &options.marks) {
        return None;
    }
    for text in [Some(inside), inside.strip_prefix(' ')].into_iter().flatten() {
        let cells: Vec<_> = characters(text).step_by(2).take(width + 1).collect();
        if cells.len() == width && characters(text).skip(1).step_by(2).all(is_blank) {
            return Some(Row { text: inside, separator: Separator::Space, cells });
        }
    }
    None
}
