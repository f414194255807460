//! Decoration inside a row: Markdown's `**X**`, boxed cells as in `| X || O |`, and underlining as in
//! `_X_|___|_O_`. It is taken off the cells, which stay slices of their line.

use super::cells::{characters, is_blank};
use super::counting::is_label;
use super::separator::{Separator, is_bar};
use crate::input::Options;

const BOLD: &str = "**";

/// The cells of a line without their ornaments.
pub(super) fn remove<'a>(
    text: &'a str,
    separator: Separator,
    mut cells: Vec<&'a str>,
    options: &Options,
) -> Vec<&'a str> {
    if text.as_bytes().windows(2).any(|pair| pair == BOLD.as_bytes()) && !options.marks.claims('*')
    {
        if separator != Separator::Nothing {
            cells = cells.into_iter().map(without_bold).collect();
        } else if let Some(size) = options.written_size()
            && cells.len() != size.area()
        {
            // The stars are empty cells if the row would be too short without them.
            let plain: Vec<_> =
                characters_outside_bold_signs(text.trim()).take(options.cell_limit()).collect();
            if plain.len() >= size.columns {
                cells = plain;
            }
        }
    }
    if separator == Separator::Bar {
        if has_bar_after_each_cell(&cells, options) {
            cells.pop();
        }
        if are_boxes(&cells, options) {
            cells = without_gaps(&cells);
        }
        // Underscores alone may be a rule, which only the grid can tell.
        if is_underlined(text) && text.contains(char::is_alphanumeric) {
            cells = cells.into_iter().map(without_underline).collect();
        }
    }
    cells
}

/// `print(cell, end=" | ")` leaves one space after the last bar, where an empty cell would take two.
fn has_bar_after_each_cell(cells: &[&str], options: &Options) -> bool {
    let [first, inner @ .., " "] = cells else { return false };
    Some(cells.len() - 1) == options.width()
        && first.len() > 1
        && inner.iter().all(|cell| cell.len() > 2)
}

fn without_bold(cell: &str) -> &str {
    let word = cell.trim();
    let word = word.strip_prefix(BOLD).unwrap_or(word);
    let word = word.strip_suffix(BOLD).unwrap_or(word);
    let is_bold = word.len() < cell.trim().len() && !word.is_empty() && !word.contains('*');
    if is_bold { word } else { cell }
}

fn characters_outside_bold_signs(mut rest: &str) -> impl Iterator<Item = &str> {
    let pieces = std::iter::from_fn(move || {
        let bold = rest.strip_prefix(BOLD).and_then(|after| after.split_once(BOLD));
        let (piece, later) = match bold {
            Some((word, later)) if !word.is_empty() && !word.contains(['*', '/']) => (word, later),
            _ => rest.split_at(characters(rest).next()?.len()),
        };
        rest = later;
        Some(piece)
    });
    pieces.flat_map(characters)
}

/// Whether every bar between two cells is doubled, and the row does not need the gaps as cells. A
/// label may stand before the first box.
fn are_boxes(cells: &[&str], options: &Options) -> bool {
    let [before, inside @ .., after] = cells else { return false };
    let boxes = inside.iter().step_by(2);
    let alternate = inside.len() % 2 == 1
        && inside.iter().skip(1).step_by(2).all(|gap| gap.is_empty())
        && boxes.clone().all(|cell| !cell.is_empty());
    let fill_row = match options.width() {
        Some(width) => boxes.len() >= width.max(2),
        None => boxes.len() > 1 && boxes.clone().all(|cell| cell.len() > 1),
    };
    alternate && fill_row && is_blank(after) && (is_blank(before) || is_label(before))
}

/// The boxes of a row, with what stands before the first and after the last.
fn without_gaps<'a>(cells: &[&'a str]) -> Vec<&'a str> {
    let [before, inside @ .., after] = cells else { return cells.to_vec() };
    [before].into_iter().chain(inside.iter().step_by(2)).chain([after]).copied().collect()
}

/// Whether underscores lead up to each bar between two cells, and are more than a mark for empty.
pub(super) fn is_underlined(line: &str) -> bool {
    // A label may stand before the first cell.
    let mut cells = line.trim().trim_matches(is_bar).split(is_bar).skip(1).peekable();
    cells.peek().is_some_and(|second| second.starts_with('_'))
        && cells.all(|cell| cell.len() > 1 && cell.ends_with('_'))
}

/// A cell of nothing but underscores becomes a blank as wide.
pub(super) fn without_underline(cell: &str) -> &str {
    const SPACES: &str = "                ";
    match cell.trim_matches(['_', ' ']) {
        "" => &SPACES[..cell.len().min(SPACES.len())],
        mark => mark,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ornaments_are_removed_unless_the_row_needs_them_as_cells() {
        for (text, expected) in [
            ("| **A** | **X** | * |", ",A,X,*,"),
            ("**X O .**", "X,O,."),
            ("X**O****X**", "X,O,X"),
            ("**X**....", "*,*,X,*,*,.,.,.,."),
            ("| X || O ||   |", ",X,O,,"),
            ("|X||O|", ",X,,O,"),
            ("  |   | X | ", ",,X"),
            ("_X_|___|_O_", "X,,O"),
            ("___|___|___", "___,___,___"),
            ("_|_|X", "_,_,X"),
        ] {
            let options = Options::default();
            let separator = Separator::strongest_in(text);
            let cells = match separator {
                Separator::Nothing => characters(text).collect(),
                _ => separator.split(text, 99),
            };
            let found: Vec<_> =
                remove(text, separator, cells, &options).into_iter().map(str::trim).collect();
            assert_eq!(found.join(","), expected, "{text}");
        }
    }
}
