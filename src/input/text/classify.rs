//! What kind of line this is, judged by itself.

use super::cells::{characters, is_blank, is_made_of_marks, is_mostly_marks, is_one_character};
use super::one_line::{OneLine, rows_as_words};
use super::row::Row;
use super::separator::Separator;
use super::{counting, margin, strokes};
use crate::input::cells::{Marks, Sign};
use crate::input::{MAX_FRAMED_SIDE, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// White space, or a code fence.
    Blank,
    Comment,
    /// Prose that announces what follows: it ends in `:` or `=`.
    Caption,
    Prose,
    /// Strokes alone: a rule or border, unless its grid shows it to be a row of empty cells.
    Rule,
    /// A rule with as many cells as a board. Dashes are `doubtful`; `_________` is a board.
    EmptyBoard {
        doubtful: bool,
    },
    Row,
    /// A row of more cells than any board has.
    LongRow,
    Board,
    /// A board by its length, but it counts, as the header of a table of boards does.
    Counting,
}

impl Kind {
    pub fn is_in_grid(self) -> bool {
        matches!(self, Self::Row | Self::LongRow | Self::Rule | Self::EmptyBoard { .. })
    }
}

/// The part of a line before its comment: `//`, or `#` before a space or the end.
pub(crate) fn without_comment(line: &str, hash_comments: bool) -> &str {
    for at in memchr::memchr2_iter(b'#', b'/', line.as_bytes()) {
        let (before, rest) = line.split_at(at);
        let is_hash = rest.starts_with('#') && rest.chars().nth(1).is_none_or(char::is_whitespace);
        let begins_word = before.chars().next_back().is_none_or(char::is_whitespace);
        if begins_word && (rest.starts_with("//") || (is_hash && hash_comments)) {
            return before;
        }
    }
    line
}

pub(crate) fn is_fence(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with("```") || (text.starts_with("~~~") && !text.starts_with("~~~~"))
}

/// A line's kind, and its pattern: how many cells it has, if each is one character. Prose or a blank
/// line with such a pattern is a row after all beside a line that has the same.
pub(crate) fn classify(text: &str, has_comment: bool, options: &Options) -> (Kind, Option<usize>) {
    let marks = &options.marks;
    let trimmed = text.trim();
    if trimmed.is_empty() {
        return if has_comment { (Kind::Comment, None) } else { classify_blank(text, options) };
    }
    let row = Row::split(text, options);
    let announces = trimmed.ends_with(':') || trimmed.ends_with(" =");
    let kind = if is_fence(trimmed) {
        Kind::Blank
    } else if strokes::is_stroked(text, marks) {
        classify_strokes(&row, options)
    } else if announces && !row.is_mostly_marks(marks) {
        Kind::Caption
    } else {
        match OneLine::of(&row, options) {
            Some(OneLine::Flat(cells)) if is_table_header(&cells, row.separator, marks) => {
                Kind::Counting
            }
            Some(_) => Kind::Board,
            None => return classify_row(&row, options),
        }
    };
    (kind, None)
}

fn is_table_header(cells: &[&str], separator: Separator, marks: &Marks) -> bool {
    separator.is_delimiter() && counting::is_header(cells.iter().copied(), marks)
}

fn classify_row(row: &Row, options: &Options) -> (Kind, Option<usize>) {
    let pattern = pattern_of(row);
    let kind = if !is_row(row, options) {
        Kind::Prose
    } else if row.cells.len() > MAX_FRAMED_SIDE {
        Kind::LongRow
    } else {
        Kind::Row
    };
    (kind, pattern.filter(|&count| count <= MAX_FRAMED_SIDE))
}

fn pattern_of(row: &Row) -> Option<usize> {
    row.cells.iter().all(|cell| is_one_character(cell)).then_some(row.inner().len())
}

/// White space alone is a row of empty cells in tab-separated text, or where a space is a cell.
fn classify_blank(text: &str, options: &Options) -> (Kind, Option<usize>) {
    let widths = options.width().map_or(1..=MAX_FRAMED_SIDE, |width| width..=width);
    let spaces_are_cells = options.marks.space_is_empty();
    match text.matches('\t').count() {
        0 if spaces_are_cells && Some(text.len()) == options.area() => (Kind::Board, None),
        0 if spaces_are_cells && widths.contains(&text.len()) => (Kind::Row, None),
        0 => (Kind::Blank, None),
        tabs if widths.contains(&(tabs + 1)) => (Kind::Blank, Some(tabs + 1)),
        _ => (Kind::Blank, None),
    }
}

fn classify_strokes(line: &Row, options: &Options) -> Kind {
    // `___ ___ ___` is as likely the top of a grid's frame.
    if let Some(rows) = rows_as_words(line, options)
        && rows.iter().flatten().all(|&cell| cell == rows[0][0])
    {
        return Kind::EmptyBoard { doubtful: options.marks.custom().is_none() };
    }
    let Some(mark) = strokes::only_mark(line, &options.marks) else { return Kind::Rule };
    let doubtful =
        mark == "-" && line.separator != Separator::Bar && options.marks.custom().is_none();
    let count = line.inner().len();
    let could_be_board = match options.area() {
        Some(area) => count == area,
        None => doubtful && count >= 9 && count.isqrt().pow(2) == count,
    };
    if could_be_board { Kind::EmptyBoard { doubtful } } else { Kind::Rule }
}

/// Whether a line is too like a row to be prose, so that a damaged row is not skipped as a title.
fn is_row(row: &Row, options: &Options) -> bool {
    let width = options.width();
    row.is_mostly_marks(&options.marks)
        || pattern_of(row)
            .is_some_and(|count| width == Some(count) || width == Some(row.filled().count()))
        || (row.counts() && row.filled().nth(2).is_some())
        || has_marks_and_spaces_alone(row.text, &options.marks)
        || is_row_after_label(row.text, options)
}

/// `XO  X` has words by its spaces, but no character that a board lacks.
fn has_marks_and_spaces_alone(text: &str, marks: &Marks) -> bool {
    characters(text).all(|cell| match marks.sign(cell) {
        Some(Sign::Letter(_) | Sign::Number(_)) => true,
        _ => is_blank(cell) || cell == ".",
    })
}

fn is_row_after_label(text: &str, options: &Options) -> bool {
    let Some((_, rest)) = margin::split_margin(text) else { return false };
    let rest = Row::split(rest, options);
    rest.cells.len() > 1 && rest.filled().all(|cell| options.marks.is_cell_like(cell))
}

/// Whether a line has a word of two letters or more that is not made of marks.
pub(crate) fn has_word(text: &str, marks: &Marks) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.chars().nth(1).is_some() && !is_made_of_marks(word, marks))
}

/// How many marks a line has, if it has no word, and most of its cells are marks or numbers once
/// the punctuation is removed.
pub(crate) fn marks_among_punctuation(text: &str, marks: &Marks) -> Option<usize> {
    if has_word(text, marks) {
        return None;
    }
    let mut count = 0;
    let mut others = 0;
    let mut rest = text;
    while let Some(character) = characters(rest).next() {
        // No mark is longer than this, and looking further would take quadratic time.
        let length: usize =
            rest.chars().take(16).take_while(|c| c.is_alphanumeric()).map(char::len_utf8).sum();
        let word = &rest[..length];
        let cell = if !word.is_empty() && marks.is_mark(word) { word } else { character };
        if !is_blank(cell) && marks.sign(cell).is_some() {
            count += 1;
        } else if cell.starts_with(char::is_alphanumeric) {
            others += 1;
        }
        rest = &rest[cell.len()..];
    }
    (count > others).then_some(count)
}

/// Whether a line that opens with a bracket is a remark: `[INFO] new game`, `(X to move)`.
pub(crate) fn is_remark(line: &str, marks: &Marks) -> bool {
    let words = line.split(is_between_values).filter(|word| !word.is_empty());
    let is_value =
        line.trim_start().starts_with("[\"") || line.trim_end().ends_with(['[', '(', '{', ',']);
    !is_value && !is_mostly_marks(words.clone(), marks) && !words.into_iter().all(is_one_character)
}

fn is_between_values(character: char) -> bool {
    character.is_whitespace() || ",[](){}".contains(character)
}
