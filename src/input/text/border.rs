//! Two bars around each row, with the cells between them parted in another way: `| X O . |`.
//!
//! One row cannot show this, as `| X     |` is also a mark between two empty cells. So the grid
//! decides for all its rows.

use super::cells::{Row, Separator, characters, is_bar, is_blank, spaces_are_cells};
use crate::input::Options;

/// Splits these rows anew inside their bars, if those are a border.
pub(super) fn remove(rows: &mut [Row], options: &Options) {
    let Some(barred) = rows.iter().map(|row| Barred::of(row.text)).collect::<Option<Vec<_>>>()
    else {
        return;
    };
    let has_several_cells = rows.iter().any(|row| row.separator != Separator::Bar);
    let needs_several_cells = options.width().is_some_and(|width| width > 1);
    if has_several_cells || (needs_several_cells && has_no_outer_cells(&barred)) {
        for (row, Barred { inside, .. }) in rows.iter_mut().zip(barred) {
            *row = spaced(inside, options).unwrap_or_else(|| Row::plain(inside, options));
        }
    }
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
        let (before, inside, after) = (parts.next()?, parts.next()?, parts.next()?);
        (parts.next().is_none() && is_blank(before) && is_blank(after)).then_some(Self {
            before,
            inside,
            after,
        })
    }
}

/// Whether the blanks outside are too narrow to be cells like those inside. Beside a centred cell
/// they may lack half its padding, and some may have been trimmed away.
fn has_no_outer_cells(rows: &[Barred]) -> bool {
    let indent = rows.iter().map(|row| row.before.len()).max().unwrap_or(0);
    let is_wider = |inside: &str| {
        let is_centred = inside.trim_start().len().abs_diff(inside.trim_end().len()) < 2;
        indent < inside.chars().count() / if is_centred { 2 } else { 1 }
    };
    rows.iter().all(|row| row.after.len() < 2) && rows.iter().any(|row| is_wider(row.inside))
}

/// A row of the expected width with one space after each cell, so that a further space is an empty
/// cell. Only a border shows where such a row begins and ends.
fn spaced<'a>(inside: &'a str, options: &Options) -> Option<Row<'a>> {
    let width = options.width().filter(|_| spaces_are_cells(inside, &options.marks))?;
    let split =
        |text: &'a str| {
            let cells: Vec<_> = characters(text).step_by(2).take(width + 1).collect();
            (cells.len() == width && characters(text).skip(1).step_by(2).all(is_blank))
                .then_some(Row { text: inside, separator: Separator::Space, cells })
        };
    split(inside).or_else(|| split(inside.strip_prefix(' ')?))
}
