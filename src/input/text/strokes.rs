//! Lines drawn with strokes alone. Most are rules, but `- - -` may be a row of empty cells.

use super::cells::{is_blank, spell_empty};
use super::row::Row;
use super::separator::is_bar;
use crate::input::{Marks, Options};

/// Whether a line has strokes and nothing else, bars aside.
pub(crate) fn is_stroked(text: &str, marks: &Marks) -> bool {
    let is_stroke = |c: char| {
        matches!(c, '-' | '_' | '=' | '+' | '*' | '~' | '#' | '‾' | '–' | '—' | '─'..='╿')
            && !is_bar(c)
            && !marks.is_letter(c.encode_utf8(&mut [0; 4]))
    };
    let is_filler = |c: char| is_bar(c) || c == ':' || c.is_whitespace();
    text.chars().all(|c| is_stroke(c) || is_filler(c)) && text.chars().any(is_stroke)
}

/// Whether a rule is closed at both ends, as that of a frame is.
pub(super) fn has_corners(rule: &str) -> bool {
    let is_corner = |c: char| is_bar(c) || matches!(c, '+' | '┌'..='╋' | '╒'..='╰');
    rule.trim_start().starts_with(is_corner) && rule.trim_end().ends_with(is_corner)
}

/// The mark in every cell of the line, if it is the same one.
pub(super) fn only_mark<'a>(line: &Row<'a>, marks: &Marks) -> Option<&'a str> {
    let mut cells = line.inner().iter().map(|cell| cell.trim());
    cells.next().filter(|&first| marks.is_mark(first) && cells.all(|cell| cell == first))
}

/// Tells which lines of a grid are rules. A stroked line is a row instead if it has a row's cells:
/// marks, separated like those of the other rows, and no more of them.
pub(super) fn find_rules(lines: &[Row], options: &Options) -> Vec<bool> {
    let marks = &options.marks;
    // A row that has lost its underlining is blank, and one that is too long has no cells.
    let is_drawn =
        |line: &Row| is_stroked(line.text, marks) && (line.cells.is_empty() || !line.is_blank());
    let stroked: Vec<_> = lines.iter().map(is_drawn).collect();
    if !stroked.contains(&true) {
        return stroked;
    }
    let is_plain_row = |(line, stroked): &(&Row, &bool)| !**stroked && !line.is_header(marks);
    let rows: Vec<_> =
        lines.iter().zip(&stroked).filter(is_plain_row).map(|(row, _)| row).collect();
    let widest = rows.iter().copied().max_by_key(|row| row.cells.len());
    let Some(model) = widest.or_else(|| empty_row(lines, options)) else { return stroked };

    let dashes_are_rules = spell_empty_without_dashes(&rows, marks);
    let is_row = |line: &Row| {
        line.separator == model.separator
            && (1..=model.cells.len()).contains(&line.cells.len())
            && line.filled().all(|cell| marks.is_mark(cell))
            && !(dashes_are_rules && line.filled().all(is_dash))
    };
    lines.iter().zip(stroked).map(|(line, stroked)| stroked && !is_row(line)).collect()
}

fn is_dash(cell: &str) -> bool {
    cell.trim() == "-"
}

fn spell_empty_without_dashes(rows: &[&Row], marks: &Marks) -> bool {
    let cells = || rows.iter().flat_map(|row| row.inner()).copied();
    // A row of digits settles it even beside labels in letters.
    let is_of_digits = |row: &&Row| !row.counts() && spell_empty(row.filled(), marks);
    marks.custom().is_none()
        && !cells().any(is_dash)
        && (cells().any(is_blank) || spell_empty(cells(), marks) || rows.iter().any(is_of_digits))
}

/// In a grid of strokes alone, a line that shows what its rows look like.
fn empty_row<'r, 'a>(lines: &'r [Row<'a>], options: &Options) -> Option<&'r Row<'a>> {
    let is_wide_as_board =
        |line: &Row| options.width().is_none_or(|width| width == line.inner().len());
    let could_be_row = |line: &&Row| {
        only_mark(line, &options.marks).is_some() && Some(line.inner().len()) != options.area()
    };
    let candidates = || lines.iter().filter(could_be_row);
    let model = candidates().min_by_key(|line| (!is_wide_as_board(line), line.separator))?;
    // One such line is a rule, and so are two that are not as wide as a board.
    let alike = candidates().filter(|line| line.is_separated_like(model)).count();
    (alike > 2 || (alike == 2 && is_wide_as_board(model))).then_some(model)
}
