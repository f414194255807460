//! Labels that stand apart in another way than the cells do, as in `1 XO.` and `A  X | O | .`.
//! They cannot be cells, and so are taken off at once.

use std::ops::Range;

use super::block::Block;
use super::counting::{are_consecutive, is_label};
use super::row::Row;
use super::separator::{Separator, is_bar};
use crate::input::Options;

/// A line's first word, if it could be a row's label, and the rest of the line.
pub(crate) fn split_margin(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start();
    let end =
        line.find(|c: char| !c.is_ascii_alphanumeric() && (c.is_whitespace() || is_bar(c)))?;
    let (label, rest) = line.split_at(end);
    is_label(label).then_some((label, rest))
}

/// Takes the labels off these rows, if they count and stand apart.
pub(super) fn remove(block: &mut Block, body: Range<usize>, options: &Options) {
    let rows = &mut block.rows[body.clone()];
    let labels = rows.iter().map(|row| split_margin(row.text).map_or("", |(label, _)| label));
    if !are_consecutive(labels) {
        return;
    }
    let parts: Vec<_> = rows.iter().filter_map(|row| split_margin(row.text)).collect();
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
