//! Boards that stand in a line with `/` between their rows.

use std::ops::Range;

use super::found::{self, Scope, has_marks_in_shape};
use crate::input::Options;
use crate::input::cells::{Marks, matrix};
use crate::input::source::{Fault, range_of};
use crate::input::text::{Row, characters, one_line::OneLine};
use crate::{Board, Size};

type RowTexts<'a> = Vec<&'a str>;

/// Each such board in a line, with its place.
pub(super) fn boards(
    line: &str,
    size: Size,
    scope: Scope,
    options: &Options,
) -> Vec<(Range<usize>, Result<Board, Fault>)> {
    let mut boards = Vec::new();
    if size.rows == 1 {
        return boards;
    }
    for segment in line.split(['"', '\'', '`']).filter(|segment| segment.contains('/')) {
        // Only quotes or the ends of the line show where a row with spaces for cells begins.
        if let Some(board) = whole_slash_board(segment, options) {
            boards.push((range_of(segment, line), board));
            continue;
        }
        for rows in slashed_rows(segment, size.columns, &options.marks) {
            let first_cell = rows[0][0];
            let last_cell = rows[rows.len() - 1][size.columns - 1];
            let range = range_of(first_cell, line).start..range_of(last_cell, line).end;
            let board = matrix::table_board(&rows, options);
            let is_meant = is_meant_as_board(&rows, &line[range.end..], &options.marks);
            if rows.len() < size.rows && is_meant {
                boards.push((range.clone(), Err(found::cut_off(&line[range]))));
            } else if has_marks_in_shape(&board) || (scope == Scope::Attempts && is_meant) {
                boards.push((range, board));
            }
        }
    }
    boards
}

/// Whether rows that make no board are still meant as one. It takes two signs, as `100/200` has one.
fn is_meant_as_board(rows: &[RowTexts], after: &str, marks: &Marks) -> bool {
    let has_letters = rows.iter().flatten().any(|cell| marks.is_letter(cell));
    let next_row = after.trim_start().strip_prefix('/');
    let goes_on =
        next_row.is_some_and(|row| characters(row).take(1).all(|cell| marks.is_mark(cell)));
    let signs = [has_letters, goes_on, rows.len() > 1];
    signs.into_iter().filter(|&sign| sign).count() >= 2
}

/// Each series of rows that has only slashes between them.
fn slashed_rows<'a>(text: &'a str, width: usize, marks: &Marks) -> Vec<Vec<RowTexts<'a>>> {
    let mut all = Vec::new();
    let mut rows = Vec::new();
    for (before, part) in text.split('/').zip(text.split('/').skip(1)) {
        if rows.is_empty() {
            rows.extend(row_at_end(before, width, marks));
        }
        if rows.is_empty() {
            continue;
        }
        let row = row_at_start(part, width, marks);
        let goes_on = row.as_ref().is_some_and(|row| is_all_of(row, part));
        rows.extend(row);
        if !goes_on {
            all.push(std::mem::take(&mut rows));
        }
    }
    if !rows.is_empty() {
        all.push(rows);
    }
    all
}

fn whole_slash_board(text: &str, options: &Options) -> Option<Result<Board, Fault>> {
    let Some(rows @ OneLine::Rows(_)) = OneLine::of(&Row::bare(text, options), options) else {
        return None;
    };
    let board = rows.board(options);
    has_marks_in_shape(&board).then_some(board)
}

fn is_all_of(row: &[&str], part: &str) -> bool {
    row.last().is_some_and(|cell| part[range_of(cell, part).end..].trim().is_empty())
}

fn is_gap(character: char) -> bool {
    matches!(character, ' ' | ',' | '|' | '(' | ')' | '[' | ']' | ':' | '=' | '!' | '?' | ';')
}

/// The row with which a text ends.
fn row_at_end<'a>(text: &'a str, width: usize, marks: &Marks) -> Option<RowTexts<'a>> {
    let text = text.trim_end();
    if text.ends_with(is_gap) {
        return None;
    }
    let words = text.rsplit(is_gap).filter(|word| !word.is_empty());
    let mut cells: Vec<_> = words.take(width).collect();
    let word = *cells.first()?;
    let packed = word.strip_prefix("**").filter(|rest| rest.len() >= width).unwrap_or(word);
    cells.reverse();
    as_row(packed, cells, width, marks)
}

/// The row with which a text begins. A full stop may follow it.
fn row_at_start<'a>(text: &'a str, width: usize, marks: &Marks) -> Option<RowTexts<'a>> {
    let without_stop = |word: &'a str, length: usize| {
        let end: usize = characters(word).take(length).map(str::len).sum();
        if matches!(&word[end..], "." | "**" | "**.") { &word[..end] } else { word }
    };
    let words = text.split(is_gap).filter(|word| !word.is_empty());
    let mut cells: Vec<_> = words.take(width).collect();
    let packed = without_stop(cells.first()?, width);
    let last = cells.last_mut()?;
    *last = without_stop(last, 1);
    as_row(packed, cells, width, marks)
}

/// The characters of the word next to a slash, or else the words there, if they are a row.
fn as_row<'a>(
    packed: &'a str,
    words: RowTexts<'a>,
    width: usize,
    marks: &Marks,
) -> Option<RowTexts<'a>> {
    let packed = characters(packed).take(width + 1).collect();
    let are_cells = |cells: &RowTexts| cells.iter().all(|cell| marks.sign(cell).is_some());
    [packed, words].into_iter().find(|cells| cells.len() == width && are_cells(cells))
}
