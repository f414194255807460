//! What kind of line this is, judged by itself.

use std::collections::HashSet;
use std::ops::Range;

use super::cells::{Row, Separator, characters, is_blank, is_mostly_marks, is_one_character};
use super::one_line::OneLine;
use super::{labels, margin, strokes};
use crate::input::marks::{Marks, Sign};
use crate::input::{MAX_FRAMED_SIDE, Options};

/// How a terminal colour code begins; an `m` ends it.
pub(crate) const COLOUR_CODE: &str = "\u{1B}[";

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

#[derive(Clone, Copy)]
pub(crate) struct Class {
    pub kind: Kind,
    /// How many cells the line has, if each is one character. Prose or a blank line with such a
    /// pattern is a row after all beside a line that has the same.
    pub pattern: Option<usize>,
}

/// The part of a line before its comment: `//`, or `#` before a space or the end.
pub(crate) fn without_comment(whole: &str, hash_comments: bool) -> Range<usize> {
    // Files that were joined have byte-order marks in the middle.
    let line = whole.trim_start_matches('\u{FEFF}');
    let start = whole.len() - line.len();
    let opens_comment = |&at: &usize| {
        let (before, rest) = line.split_at(at);
        let is_hash = rest
            .strip_prefix('#')
            .is_some_and(|rest| rest.chars().next().is_none_or(char::is_whitespace));
        before.chars().next_back().is_none_or(char::is_whitespace)
            && (rest.starts_with("//") || (is_hash && hash_comments))
    };
    start
        ..start
            + memchr::memchr2_iter(b'#', b'/', line.as_bytes())
                .find(opens_comment)
                .unwrap_or(line.len())
}

pub(crate) fn is_fence(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with("```") || (text.starts_with("~~~") && !text.starts_with("~~~~"))
}

pub(crate) fn classify(text: &str, has_comment: bool, options: &Options) -> Class {
    let marks = &options.marks;
    let plain = |kind| Class { kind, pattern: None };
    if is_blank(text) {
        return if has_comment { plain(Kind::Comment) } else { classify_blank(text, options) };
    }
    if is_fence(text) {
        return plain(Kind::Blank);
    }
    let row = Row::split(text, options);
    if strokes::is_stroked(text, marks) {
        return plain(classify_strokes(&row, options));
    }
    if [":", " ="].iter().any(|sign| text.trim_end().ends_with(sign)) && !row.is_mostly_marks(marks)
    {
        return plain(Kind::Caption);
    }
    let separator = row.separator;
    let row = match OneLine::of(row, options) {
        Ok(OneLine::Flat(cells))
            if separator.is_delimiter() && labels::is_header(cells.iter().copied(), marks) =>
        {
            return plain(Kind::Counting);
        }
        Ok(_) => return plain(Kind::Board),
        Err(row) => row,
    };
    let pattern = row.cells.iter().all(|cell| is_one_character(cell)).then_some(row.inner().len());
    let kind = match is_row(&row, pattern, options) {
        true if row.cells.len() > MAX_FRAMED_SIDE => Kind::LongRow,
        true => Kind::Row,
        false => Kind::Prose,
    };
    Class { kind, pattern: pattern.filter(|&count| count <= MAX_FRAMED_SIDE) }
}

/// White space alone is a row of empty cells in tab-separated text, or where a space is a cell.
fn classify_blank(text: &str, options: &Options) -> Class {
    let is_wide_as = |cells| options.width().is_none_or(|width| width == cells);
    let tabs = text.matches('\t').count();
    let (kind, pattern) = match text.len() {
        _ if tabs > 0 => (
            Kind::Blank,
            Some(tabs + 1).filter(|&cells| is_wide_as(cells) && cells <= MAX_FRAMED_SIDE),
        ),
        spaces if options.marks.space_is_empty() && Some(spaces) == options.area() => {
            (Kind::Board, None)
        }
        spaces @ 1..=MAX_FRAMED_SIDE if options.marks.space_is_empty() && is_wide_as(spaces) => {
            (Kind::Row, None)
        }
        _ => (Kind::Blank, None),
    };
    Class { kind, pattern }
}

fn classify_strokes(line: &Row, options: &Options) -> Kind {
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

/// What is never prose, so that a damaged row is not skipped as a title.
fn is_row(row: &Row, pattern: Option<usize>, options: &Options) -> bool {
    let marks = &options.marks;
    let is_wide_as_board = |count| Some(count) == options.width();
    let has_a_boards_width = pattern
        .is_some_and(|count| is_wide_as_board(count) || is_wide_as_board(row.filled().count()));
    let is_header = || row.filled().nth(2).is_some() && row.counts();
    // `XO  X` has words by its spaces, but no character that a board lacks.
    let is_unparted = || {
        let is_plain_mark =
            |cell| matches!(marks.sign(cell), Some(Sign::Letter(_) | Sign::Number(_)));
        characters(row.text).all(|cell| is_blank(cell) || cell == "." || is_plain_mark(cell))
    };
    let is_row_after_label = || {
        let rest = margin::split(row.text).map(|(_, rest)| Row::split(rest, options));
        rest.is_some_and(|rest| {
            rest.cells.len() > 1 && rest.filled().all(|cell| marks.is_cell_like(cell))
        })
    };
    let is_row_in_colour = || {
        let uncoloured = without_colours(row.text).filter(|text| !strokes::is_stroked(text, marks));
        uncoloured.is_some_and(|text| {
            !is_blank(&text) && Row::split(&text, options).is_mostly_marks(marks)
        })
    };
    row.is_mostly_marks(marks)
        || has_a_boards_width
        || is_header()
        || is_unparted()
        || is_row_after_label()
        || is_row_in_colour()
}

/// The text without its terminal colour codes, if it has any.
fn without_colours(text: &str) -> Option<String> {
    let (before, rest) = text.split_once(COLOUR_CODE)?;
    let after_codes =
        rest.split(COLOUR_CODE).map(|part| part.split_once('m').map_or("", |(_, text)| text));
    Some([before].into_iter().chain(after_codes).collect())
}

/// Whether a line that opens with a bracket is a remark: `[INFO] new game`, `(X to move)`.
pub(crate) fn is_remark(line: &str, marks: &Marks) -> bool {
    let words = line
        .split(|c: char| c.is_whitespace() || ",[](){}".contains(c))
        .filter(|word| !word.is_empty());
    let is_value =
        line.trim_start().starts_with("[\"") || line.trim_end().ends_with(['[', '(', '{', ',']);
    !is_value && !is_mostly_marks(words.clone(), marks) && !words.into_iter().all(is_one_character)
}

/// Whether prose names the columns of the one-line board below it.
pub(crate) fn is_csv_header(header: &str, board: &str, options: &Options) -> bool {
    let (header, board) = (Row::plain(header, options), Row::plain(board, options));
    let names = header.inner();
    let spans_board =
        options.area().is_some_and(|area| names.len() == area || names.len() == area + 1);
    header.separator.is_delimiter()
        && header.separator == board.separator
        && (spans_board || names.len() == board.inner().len())
        && names.iter().collect::<HashSet<_>>().len() == names.len()
}

/// Whether a rule among one-line boards is rather an empty board of the wrong length.
pub(crate) fn is_damaged_board(rule: &str, options: &Options) -> bool {
    let cells = Row::split(rule, options).cells;
    cells.iter().all(|cell| options.marks.is_mark(cell))
        && options
            .written_size()
            .is_some_and(|size| cells.len().abs_diff(size.area()) < size.columns())
}
