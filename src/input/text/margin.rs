//! Row labels that stand apart in another way than the cells do: `1 XO.`, `A  X | O | .`.
//! They cannot be cells, so they go without ado. Those that could be are left to the readings.

use super::cells::{Row, Separator, is_bar};
use super::labels;
use crate::input::Options;

/// A line's first word, if it could be a row's label, and the rest of the line.
pub(super) fn split(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start();
    let end = line.find(|c: char| c.is_whitespace() || is_bar(c))?;
    Some(line.split_at(end)).filter(|(label, _)| labels::is_label(label))
}

/// Takes such labels off these rows, and tells whether there were any.
pub(super) fn remove(rows: &mut [Row], options: &Options) -> bool {
    let Some(parts) = rows.iter().map(|row| split(row.text)).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let stand_apart = || {
        rows.iter().any(|row| row.cells.iter().take(2).any(|cell| is_several_cells(cell, options)))
            || rows.iter().zip(&parts).all(|(row, (_, rest))| has_room_for_a_blank(row, rest))
    };
    if !labels::count(parts.iter().map(|(label, _)| *label)) || !stand_apart() {
        return false;
    }
    let ends_alike =
        |&(label, rest): &(&str, &str)| rest.split_whitespace().skip(1).last() == Some(label);
    let is_on_both_sides = parts.iter().all(ends_alike);
    for (row, (label, rest)) in rows.iter_mut().zip(parts) {
        let rest = rest.strip_prefix(' ').unwrap_or(rest);
        let between = rest.trim_end().strip_suffix(label).filter(|_| is_on_both_sides);
        *row = Row::split(between.unwrap_or(rest), options);
    }
    true
}

fn is_several_cells(cell: &str, options: &Options) -> bool {
    let is_one = options.marks.is_mark(cell) || (labels::is_label(cell) && cell.trim().len() < 3);
    !is_one && Row::split(cell, options).cells.len() > 1
}

/// `A    | X | O` has an empty cell between its label and its first bar. Digits have no blanks.
fn has_room_for_a_blank(row: &Row, after_label: &str) -> bool {
    let gap = after_label.len() - after_label.trim_start().len();
    row.separator == Separator::Bar
        && !after_label.contains(char::is_numeric)
        && row.cells.get(1).is_some_and(|cell| gap >= cell.len().max(2))
}
