//! A whole board on one line: flat, or with `/`, `;` or spaces between its rows.

use super::cells::{self, characters, is_blank, is_mostly_marks, is_one_character};
use super::row::Row;
use super::separator::Separator;
use crate::input::cells::{Marks, bare, matrix};
use crate::input::source::{Fault, inside_quotes};
use crate::input::{MAX_FRAMED_SIDE, Options};
use crate::{Board, ErrorKind};

/// The cells of a one-line board, good or bad.
pub(crate) enum OneLine<'a> {
    Rows(Vec<Vec<&'a str>>),
    Flat(Vec<&'a str>),
    /// Rows whose spaces may be cells or gaps.
    Doubtful,
}

impl<'a> OneLine<'a> {
    /// `None` if the line holds no board.
    pub fn of(row: &Row<'a>, options: &Options) -> Option<Self> {
        separated_rows(row.text, options)
            .or_else(|| rows_as_words(row, options).map(Self::Rows))
            .or_else(|| flat(row, options).map(Self::Flat))
    }

    pub fn board(&self, options: &Options) -> Result<Board, Fault> {
        match self {
            Self::Rows(rows) => matrix::table_board(rows, options),
            Self::Flat(cells) => matrix::flat_board(cells.iter().copied(), options),
            Self::Doubtful => Err(doubtful_spaces()),
        }
    }
}

/// The board on a line that has to be one.
pub(crate) fn board(text: &str, options: &Options) -> Result<Board, Fault> {
    row_board(&Row::split(text, options), options)
}

pub(super) fn row_board(row: &Row, options: &Options) -> Result<Board, Fault> {
    match OneLine::of(row, options) {
        Some(line) => line.board(options),
        None => matrix::flat_board(row.inner().iter().copied(), options),
    }
}

/// The board whose rows came as these strings.
pub(crate) fn strings_board(strings: &[&str], options: &Options) -> Result<Board, Fault> {
    if has_doubtful_spaces(strings, options) {
        return Err(doubtful_spaces());
    }
    matrix::table_board(&rows_of(strings, false, options), options)
}

/// With no size to settle it, rows such as `X O X` may have three cells or five.
fn has_doubtful_spaces(parts: &[&str], options: &Options) -> bool {
    let is_spaced = |part: &&str| {
        let row = part.trim();
        cells::spaces_are_cells(part, &options.marks)
            && row.contains(' ')
            && row.split(' ').all(|mark| characters(mark).count() == 1)
    };
    let is_aligned =
        |part: &&str| characters(part).map(is_blank).eq(characters(parts[0]).map(is_blank));
    options.size.is_none() && parts.iter().all(|part| is_spaced(part) && is_aligned(part))
}

fn doubtful_spaces() -> Fault {
    let why = "the spaces in these rows may be empty cells, or gaps between the cells";
    ErrorKind::Ambiguous.because(why).with_hint("give its shape with --size").into()
}

/// The cells of rows that came as strings or between slashes, where a space may be a cell.
/// With `padded`, the space around each may be mere padding.
fn rows_of<'a>(parts: &[&'a str], padded: bool, options: &Options) -> Vec<Vec<&'a str>> {
    if !parts.iter().all(|part| cells::spaces_are_cells(part, &options.marks)) {
        return split_each(parts, Row::plain, options);
    }
    let bare = split_each(parts, Row::bare, options);
    let may_be_spaced = padded || parts.iter().all(|part| part.trim().contains(' '));
    if may_be_spaced && !matrix::fits(&bare, options) {
        let spaced = split_each(parts, Row::plain, options);
        // If it has the wrong size too, this is the size to report.
        if spaced.iter().all(|row| row.len() == spaced[0].len()) {
            return spaced;
        }
    }
    bare
}

fn split_each<'a>(
    parts: &[&'a str],
    split: fn(&'a str, &Options) -> Row<'a>,
    options: &Options,
) -> Vec<Vec<&'a str>> {
    parts.iter().map(|part| kept_cells(&split(part, options))).collect()
}

/// Each row is cut at the limit, as together they would otherwise hold cells without number.
fn kept_cells<'a>(row: &Row<'a>) -> Vec<&'a str> {
    row.inner().iter().copied().take(MAX_FRAMED_SIDE).collect()
}

fn separated_rows<'a>(text: &'a str, options: &Options) -> Option<OneLine<'a>> {
    let marks = &options.marks;
    if !text.bytes().any(|byte| byte == b'/' || byte == b';') {
        return None;
    }
    let sign = ['/', ';'].into_iter().find(|&sign| text.contains(sign) && !marks.claims(sign))?;
    // Space at the ends of the line is a cell only where that makes the rows equal.
    let mut parts = parts_between(sign, text);
    if parts.iter().any(|part| characters(part).count() != characters(parts[0]).count()) {
        parts = parts_between(sign, text.trim());
    }
    if parts.len() < 2 || (sign == ';' && parts.iter().any(|part| is_one_cell(part, marks))) {
        return None;
    }
    if has_doubtful_spaces(&parts, options) {
        return Some(OneLine::Doubtful);
    }
    let padded = parts[1..].iter().all(|part| part.starts_with(' '));
    let rows = rows_of(&parts, padded, options);
    let filled = rows.iter().flatten().copied().filter(|cell| !is_blank(cell));
    let has_words = filled.clone().any(|cell| !is_one_character(cell) && !marks.is_cell_like(cell));
    let fits = options.size.is_some() && matrix::fits(&rows, options);
    let are_marks = is_mostly_marks(filled, marks);
    let is_board = if has_words { fits && are_marks } else { fits || are_marks };
    is_board.then_some(OneLine::Rows(rows))
}

fn parts_between(sign: char, text: &str) -> Vec<&str> {
    text.strip_suffix(sign).unwrap_or(text).split(sign).take(MAX_FRAMED_SIDE).collect()
}

fn is_one_cell(text: &str, marks: &Marks) -> bool {
    marks.is_mark(text) || is_one_character(text)
}

/// The rows of `XXX OO. ...`. Words that are cells themselves, as in `1.0 2.0 0.0`, are one row.
pub(super) fn rows_as_words<'a>(row: &Row<'a>, options: &Options) -> Option<Vec<Vec<&'a str>>> {
    let size = options.written_size()?;
    let marks = &options.marks;
    let has_words = matches!(row.separator, Separator::Space | Separator::Tab);
    if !has_words || size.columns == 1 || row.cells.len() != size.rows {
        return None;
    }
    if row.cells.iter().any(|word| characters(word).count() != size.columns || marks.is_mark(word))
    {
        return None;
    }
    let rows: Vec<Vec<_>> = row.cells.iter().map(|word| characters(word).collect()).collect();
    is_mostly_marks(rows.iter().flatten().copied(), marks).then_some(rows)
}

/// The cells of a line that has as many as a board, perhaps with a data set's label after them.
fn flat<'a>(row: &Row<'a>, options: &Options) -> Option<Vec<&'a str>> {
    let area = options.area()?;
    let marks = &options.marks;
    let may_have_label = !matches!(row.separator, Separator::Nothing | Separator::List);
    let (board, rest) = row.inner().split_at(area.min(row.inner().len()));
    let is_end = match rest {
        [] => true,
        [blank] if is_blank(blank) => cells::spell_empty(board.iter().copied(), marks),
        [label, blanks @ ..] => is_word(label, marks) && blanks.iter().all(|cell| is_blank(cell)),
    };
    let ends_well = is_end && (may_have_label || rest.is_empty());
    if board.len() == area && ends_well && could_be_board(board, row.separator, marks) {
        return Some(board.to_vec());
    }
    // The cells may be packed into one field, with the label in another: `XO..XO..X,win`.
    if let [first, label] = *row.inner()
        && may_have_label
        && is_word(label, marks)
    {
        let packed = match inside_quotes(first.trim()) {
            Some(string) => Row::of_string(string, Some(area), options),
            None => Row::plain(first, options),
        };
        if packed.cells.len() == area && packed.is_mostly_marks(marks) {
            return Some(packed.cells);
        }
    }
    None
}

fn could_be_board(cells: &[&str], separator: Separator, marks: &Marks) -> bool {
    separator == Separator::List
        || cells.iter().all(|cell| is_one_character(cell))
        || is_mostly_marks(cells.iter().copied().filter(|cell| !is_blank(cell)), marks)
}

/// Whether a cell is a word that is not made of marks.
fn is_word(cell: &str, marks: &Marks) -> bool {
    let word = bare(cell);
    let is_marks = cells::is_made_of_marks(&word, marks);
    // R writes `NA` for a missing label as well as for an empty cell.
    word.eq_ignore_ascii_case("na") || (word.starts_with(char::is_alphabetic) && !is_marks)
}
