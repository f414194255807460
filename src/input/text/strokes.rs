//! Lines drawn with strokes alone. Most are rules, but `- - -` may be a row of empty cells.

use super::cells::{is_blank, spell_empty};
use super::row::Row;
use super::separator::is_bar;
use crate::input::{Marks, Options};

/// Whether a line has strokes and nothing else, bars aside.
pub(crate) fn is_stroked(text: &str, marks: &Marks) -> bool {
    let mut drawn = text.chars().filter(|&c| !is_filler(c)).peekable();
    drawn.peek().is_some() && drawn.all(|c| is_stroke(c, marks))
}

fn is_filler(character: char) -> bool {
    is_bar(character) || character == ':' || character.is_whitespace()
}

fn is_stroke(character: char, marks: &Marks) -> bool {
    matches!(character, '-' | '_' | '=' | '+' | '*' | '~' | '#' | '‾' | '–' | '—' | '─'..='╿')
        && !marks.is_letter(character.encode_utf8(&mut [0; 4]))
}

/// Whether a rule is closed at both ends, as that of a frame is.
pub(super) fn has_corners(rule: &str) -> bool {
    rule.trim_start().starts_with(is_corner) && rule.trim_end().ends_with(is_corner)
}

fn is_corner(character: char) -> bool {
    is_bar(character) || matches!(character, '+' | '┌'..='╋' | '╒'..='╰')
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
    let mut are_rules: Vec<_> = lines.iter().map(|line| is_drawn(line, marks)).collect();
    if !are_rules.contains(&true) {
        return are_rules;
    }
    let unstroked = lines.iter().zip(&are_rules).filter(|&(_, &is_rule)| !is_rule);
    let mut rows: Vec<_> =
        unstroked.map(|(row, _)| row).filter(|row| !row.is_header(marks)).collect();
    // A lone `0 1 2` above all the rows of an empty board is their header.
    let has_row_to_spare =
        options.written_size().is_some_and(|size| size.rows > 1 && lines.len() > size.rows);
    if has_row_to_spare && matches!(rows[..], [only] if only.counts() && !are_rules[0]) {
        rows.clear();
    }
    let widest = rows.iter().copied().max_by_key(|row| row.cells.len());
    let Some(model) = widest.or_else(|| empty_row(lines, options)) else { return are_rules };

    let dashes_are_rules = spell_empty_without_dashes(&rows, marks);
    for (line, is_rule) in lines.iter().zip(&mut are_rules) {
        let is_dashed_rule = dashes_are_rules && line.filled().all(is_dash);
        if *is_rule && !is_dashed_rule && is_row_like(line, model, marks) {
            *is_rule = false;
        }
    }
    are_rules
}

/// A row that has lost its underlining is blank, and one that is too long has no cells.
fn is_drawn(line: &Row, marks: &Marks) -> bool {
    is_stroked(line.text, marks) && (line.cells.is_empty() || !line.is_blank())
}

fn is_row_like(line: &Row, model: &Row, marks: &Marks) -> bool {
    line.separator == model.separator
        && (1..=model.cells.len()).contains(&line.cells.len())
        && line.filled().all(|cell| marks.is_mark(cell))
}

fn is_dash(cell: &str) -> bool {
    cell.trim() == "-"
}

fn spell_empty_without_dashes(rows: &[&Row], marks: &Marks) -> bool {
    let cells = rows.iter().flat_map(|row| row.inner()).copied();
    if marks.custom().is_some() || cells.clone().any(is_dash) {
        return false;
    }
    if cells.clone().any(is_blank) || spell_empty(cells, marks) {
        return true;
    }
    // A row of digits settles it even beside labels in letters.
    rows.iter().any(|row| !row.counts() && spell_empty(row.filled(), marks))
}

/// In a grid of strokes alone, a line that shows what its rows look like.
fn empty_row<'r, 'a>(lines: &'r [Row<'a>], options: &Options) -> Option<&'r Row<'a>> {
    let candidates = lines.iter().filter(|line| could_be_empty_row(line, options));
    let model =
        candidates.clone().min_by_key(|line| (!has_width(line, options), line.separator))?;
    // One such line is a rule, and so are two that are not as wide as a board.
    let alike = candidates.filter(|line| line.is_separated_like(model)).count();
    (alike > 2 || (alike == 2 && has_width(model, options))).then_some(model)
}

fn could_be_empty_row(line: &Row, options: &Options) -> bool {
    only_mark(line, &options.marks).is_some() && Some(line.inner().len()) != options.area()
}

fn has_width(line: &Row, options: &Options) -> bool {
    options.width().is_none_or(|width| width == line.inner().len())
}
