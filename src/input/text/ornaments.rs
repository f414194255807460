//! Decoration that could also be cells, and so is removed only where no board is read with it:
//! Markdown's `**X**`, boxed cells as in `| X || O |`, and underlining as in `_X_|___|_O_` or
//! `X|_|O`.

use super::cells::is_blank;
use super::counting::{count, is_label};
use super::row::is_bar;
use crate::input::source::Fault;

/// These lines without their ornaments; `None` if they have none.
pub(crate) fn removed(lines: &[&str]) -> Option<Vec<String>> {
    if !lines.iter().any(|line| line.contains(|c| c == '*' || is_bar(c))) {
        return None;
    }
    // The last row needs no line under it. If another has none, the underscores are rules.
    let mut barred = lines.iter().filter(|line| line.contains(is_bar));
    let last = barred.next_back().filter(|last| !last.contains('_'));
    // A mark that was lost leaves a blank too, but moves the bars after it.
    let bars = |line: &str| Vec::from_iter(line.match_indices(is_bar).map(|(at, _)| at));
    let bars_below = last.filter(|last| last.split(is_bar).any(is_blank)).map(|last| bars(last));
    let is_underlined = barred.all(|line| is_padded(line));

    let mut rows =
        lines.iter().filter(|line| line.contains(is_bar) && line.contains(char::is_alphanumeric));
    let are_boxed =
        rows.all(|line| is_boxed(line) || count(line.split(is_bar).filter(|cell| !is_blank(cell))));

    let plain = lines.iter().map(|line| {
        let mut line = without_bold(line);
        if are_boxed && is_boxed(&line) {
            line = line.replace("||", "|").replace("││", "│");
        }
        let has_underscore = line.split(is_bar).any(|cell| cell.trim() == "_");
        let has_empty_cell = has_underscore && bars_below == Some(bars(&line));
        let is_drawn = has_empty_cell || (is_underlined && is_padded(&line));
        if is_drawn { line.replace('_', " ") } else { line }
    });
    let plain: Vec<_> = plain.collect();
    (plain != lines).then_some(plain)
}

/// A fault in the `plain` lines, pointed at the same cell of the `original` ones.
pub(crate) fn in_original(fault: Fault, plain: &[&str], original: &[&str]) -> Fault {
    for (plain, original) in plain.iter().zip(original) {
        if let Some(range) = fault.range_in(plain) {
            // Characters were only left out, or turned from underscores into spaces.
            let mut rest = original.char_indices();
            let mut places = plain.char_indices().filter_map(|(at, kept)| {
                let (origin, _) =
                    rest.find(|&(_, own)| own == kept || (own, kept) == ('_', ' '))?;
                range.contains(&at).then_some(origin..origin + kept.len_utf8())
            });
            let first = places.next().unwrap_or_default();
            let end = places.last().map_or(first.end, |last| last.end);
            return Fault::at(&original[first.start..end], fault.error);
        }
    }
    fault
}

fn without_bold(mut rest: &str) -> String {
    let mut plain = String::new();
    while let Some((before, after)) = rest.split_once("**") {
        plain.push_str(before);
        match after.split_once("**") {
            Some((word, later)) if !word.is_empty() && !word.contains(['*', '|', '/']) => {
                plain.push_str(word);
                rest = later;
            }
            _ => {
                plain.push('*');
                rest = &rest[before.len() + 1..];
            }
        }
    }
    plain + rest
}

/// Whether every bar between two cells is doubled. A label may stand before the first box.
fn is_boxed(line: &str) -> bool {
    let cells: Vec<_> = line.trim().split(is_bar).collect();
    let [before, boxes @ .., ""] = &cells[..] else { return false };
    let alternate =
        boxes.iter().enumerate().all(|(index, cell)| cell.is_empty() == (index % 2 == 1));
    boxes.len() > 1 && boxes.len() % 2 == 1 && alternate && (before.is_empty() || is_label(before))
}

/// Whether underscores lead up to each bar between two cells, and are more than a mark for empty.
fn is_padded(line: &str) -> bool {
    let cells: Vec<_> = line.trim().trim_matches(is_bar).split(is_bar).collect();
    let is_padded_cell = |cell: &&str| cell.len() > 1 && cell.ends_with('_');
    // A label may stand before the first cell.
    cells.len() > 1 && cells[1..].iter().all(is_padded_cell) && cells[1].starts_with('_')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ornaments_are_removed_where_they_are_consistent() {
        for (written, plain) in [
            ("| **A** | **X** | * |", Some("| A | X | * |")),
            ("X**O****X**", Some("XOX")),
            ("| X || O ||   |", Some("| X | O |   |")),
            ("_X_|___\n___|_O_\n   | X ", Some(" X |   \n   | O \n   | X ")),
            ("* * **", None),
            ("X||O|X", None),
            ("| X || O |\n| X | O |", None),
            ("_|_|X\n_|O|_", None),
            (" X | O \n___|___\n O | X ", None),
        ] {
            let lines: Vec<_> = written.lines().collect();
            assert_eq!(
                removed(&lines).map(|lines| lines.join("\n")).as_deref(),
                plain,
                "{written}"
            );
        }
    }
}
