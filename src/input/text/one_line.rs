//! A whole board on one line: flat, or with `/`, `;` or spaces between its rows.

use super::cells::{self, characters, is_blank, is_mostly_marks, is_one_character};
use super::row::Row;
use super::separator::Separator;
use super::spaces;
use crate::Board;
use crate::input::cells::{Marks, bare, matrix};
use crate::input::source::{Fault, inside_quotes};
use crate::input::{MAX_FRAMED_SIDE, Options};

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
            Self::Doubtful => Err(spaces::doubt()),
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
    line_of(strings, false, options).board(options)
}

/// The cells of rows that came as strings or between slashes, where a space may be a cell.
/// With `padded`, the space around each may be mere padding.
fn line_of<'a>(parts: &[&'a str], padded: bool, options: &Options) -> OneLine<'a> {
    if !have_only_letters(parts, &options.marks) {
        return OneLine::Rows(split_each(parts, Row::plain, options));
    }
    let bare = split_each(parts, Row::bare, options);
    let is_settled = |rows: &[Vec<&str>]| options.size.is_some() && matrix::fits(rows, options);
    let may_be_spaced = padded || parts.iter().all(|part| part.trim().contains(' '));
    if may_be_spaced && !matrix::fits(&bare, options) {
        let spaced = split_each(parts, Row::plain, options);
        if is_settled(&spaced) {
            return OneLine::Rows(spaced);
        }
        // Its size is the one to report, unless rows of one length show that blanks were lost.
        if is_rectangle(&spaced) {
            let has_lost_blanks = is_rectangle(&bare) && !spaces::line_up(parts.iter().copied());
            return if has_lost_blanks { OneLine::Doubtful } else { OneLine::Rows(spaced) };
        }
    }
    if !is_settled(&bare) && spaces::may_be_gaps(&bare) {
        return OneLine::Doubtful;
    }
    OneLine::Rows(bare)
}

fn is_rectangle(rows: &[Vec<&str>]) -> bool {
    rows.iter().all(|row| row.len() == rows[0].len())
}

fn have_only_letters(parts: &[&str], marks: &Marks) -> bool {
    parts.iter().all(|part| cells::spaces_are_cells(part, marks))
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
    let parts = parts_of(text, sign, options);
    if parts.len() < 2 || (sign == ';' && parts.iter().any(|part| is_one_cell(part, marks))) {
        return None;
    }
    let padded = parts[1..].iter().all(|part| part.starts_with(' '));
    let line = line_of(&parts, padded, options);
    let OneLine::Rows(rows) = &line else { return Some(line) };
    let filled = rows.iter().flatten().copied().filter(|cell| !is_blank(cell));
    let has_words = filled.clone().any(|cell| !is_one_character(cell) && !marks.is_cell_like(cell));
    let fits = options.size.is_some() && matrix::fits(rows, options);
    let are_marks = is_mostly_marks(filled, marks);
    let is_board = if has_words { fits && are_marks } else { fits || are_marks };
    // Runs of X and O are no words, so such a line is a board even if it is a bad one.
    let has_runs = has_words && have_only_letters(&parts, marks);
    (is_board || has_runs).then_some(line)
}

/// Spaces beside a sign or at the ends of the line are cells only where that makes the rows equal.
fn parts_of<'a>(text: &'a str, sign: char, options: &Options) -> Vec<&'a str> {
    let are_equal = |parts: &[&str]| {
        parts.iter().all(|part| characters(part).count() == characters(parts[0]).count())
    };
    let parts = parts_between(sign, text);
    if are_equal(&parts) {
        return parts;
    }
    let unpadded: Vec<_> = text.split(" / ").take(MAX_FRAMED_SIDE).collect();
    if unpadded.len() == parts.len()
        && are_equal(&unpadded)
        && have_only_letters(&unpadded, &options.marks)
        && matches!(line_of(&unpadded, false, options), OneLine::Rows(_))
    {
        return unpadded;
    }
    parts_between(sign, text.trim())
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
