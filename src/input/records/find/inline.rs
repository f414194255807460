//! Boards that stand anywhere in a line: a matrix, a list of row strings, or rows between slashes.

use std::ops::Range;

use crate::input::brackets::{Form, Parser, Scanner, Tree, Value};
use crate::input::fault::{Fault, range_of};
use crate::input::marks::{Marks, Sign, is_number};
use crate::input::records::{Entry, colours};
use crate::input::source::{Source, newlines};
use crate::input::text::one_line::OneLine;
use crate::input::text::{Row, characters, ornaments};
use crate::input::{Options, bracketed, matrix};
use crate::{Board, ErrorKind, Size};

pub(super) struct Found {
    pub entries: Vec<Entry>,
    /// Where the next line begins, after any matrix that went on below this one.
    pub next: usize,
}

/// A board, and where it was written.
type Hit = (Range<usize>, Result<Board, Fault>);

pub(super) fn search(
    source: &mut Source,
    line: Range<usize>,
    size: Size,
    options: &Options,
) -> Found {
    let mut hits = Hits { entries: Vec::new(), counted: 0, line: source.line_number(0) };
    let mut tree = Tree::default();
    let mut end = line.end;
    // The text from `plain` to `at` is in no matrix.
    let mut plain = line.start;
    let mut at = line.start;
    let has_semicolon = source.text(line.clone()).contains(';');
    while let Some(offset) = memchr::memchr3(b'[', b'(', b'{', &source.bytes()[at..end]) {
        let start = at + offset;
        at = start + 1;
        let Some(after) = parse(source, start..end, has_semicolon, &mut tree) else { continue };
        let value = tree.root(&source.window()[start..]);
        let board = list_board(value, size, options);
        // The rows of a matrix of another size are not searched for a board.
        if board.is_some() || value.form() == Form::MATRIX {
            hits.add(slash_boards(source.window(), plain..start, size, options), source, options);
            hits.add(board.map(|board| (start..after, board)), source, options);
            (plain, at) = (after, after);
            if after > end {
                end = source.line_at(after).0.end;
            }
        }
    }
    // To have looked too far for the end of a list is no fault of the input's.
    source.take_overflow();
    hits.add(slash_boards(source.window(), plain..end, size, options), source, options);
    Found { entries: hits.entries, next: source.line_at(end).1 }
}

/// The hits so far. Each becomes an entry at once, as a fault cannot be located after more is read.
struct Hits {
    entries: Vec<Entry>,
    /// How far the line ends have been counted, and the line there.
    counted: usize,
    line: u64,
}

impl Hits {
    fn add(&mut self, hits: impl IntoIterator<Item = Hit>, source: &Source, options: &Options) {
        for (range, board) in hits {
            self.line += newlines(&source.bytes()[self.counted..range.start]);
            self.counted = range.start;
            let board = board.map_err(|fault| fault.located(source.text(range.clone()), self.line));
            let mut entry = Entry::new(self.line, board);
            colours::validate(&mut entry, source, range, &options.marks);
            self.entries.push(entry);
        }
    }
}

/// Parses the list that opens at the start of `rest`, and returns its end. Only a list of lists or
/// of strings may go on past the line, so that a stray bracket in prose costs little.
fn parse(
    source: &mut Source,
    rest: Range<usize>,
    has_semicolon: bool,
    tree: &mut Tree,
) -> Option<usize> {
    let mut scan = Scanner::new(&mut *source, rest.start + 1, true);
    scan.skip_space();
    if matches!(scan.peek()?, b'"' | b'\'' | b'[' | b'(' | b'{') || scan.name() {
        let mut parser = Parser::new(Scanner::new(source, rest.start, true), tree);
        return parser.parse().ok().map(|_| parser.scan.at);
    }
    let line = source.text(0..rest.end);
    let mut parser = Parser::new(Scanner::new(line, rest.start, true), tree);
    (has_semicolon && parser.parse().is_ok()).then_some(parser.scan.at)
}

/// The board, good or bad, if the value is meant as one of the expected size.
fn list_board(value: Value, size: Size, options: &Options) -> Option<Result<Board, Fault>> {
    if value.items().take(size.rows + 1).count() != size.rows {
        return None;
    }
    match value.form() {
        Form::MATRIX if value.items().all(|row| row.cells().len() == size.columns) => {
            let board = bracketed::board(value, options);
            (board.is_ok() || are_meant_as_cells(value.leaves(), &options.marks)).then_some(board)
        }
        Form::FLAT if bracketed::are_row_strings(value.cells(), options) => {
            Some(bracketed::board(value, options)).filter(has_marks_in_shape)
        }
        _ => None,
    }
}

/// Whether most are marks, and none is a fraction, as in a matrix of probabilities.
fn are_meant_as_cells<'a>(cells: impl Iterator<Item = &'a str> + Clone, marks: &Marks) -> bool {
    let is_fraction = |cell: &str| {
        is_number(cell) && !matches!(Marks::default().sign(cell), Some(Sign::Number(_)))
    };
    2 * cells.clone().filter(|cell| marks.is_mark(cell)).count() > cells.clone().count()
        && !cells.into_iter().any(is_fraction)
}

fn has_marks_in_shape(board: &Result<Board, Fault>) -> bool {
    board.as_ref().err().is_none_or(|fault| fault.error.kind() == ErrorKind::Ambiguous)
}

/// The boards with `/` between their rows in this part of the window.
fn slash_boards(window: &str, range: Range<usize>, size: Size, options: &Options) -> Vec<Hit> {
    let mut hits = Vec::new();
    if size.rows < 2 || !window[range.clone()].contains('/') {
        return hits;
    }
    for segment in window[range].split(['"', '\'', '`']).filter(|text| text.contains('/')) {
        // Only quotes or the ends of the line show where a row with spaces for cells begins.
        if let Some(board) = whole_slash_board(segment, options) {
            hits.push((range_of(segment, window), board));
            continue;
        }
        let mut parts = segment.split('/');
        let mut last = parts.next().unwrap_or_default();
        let mut rows = Vec::new();
        for part in parts {
            if rows.is_empty() {
                rows.extend(row_at_end(last, size.columns, &options.marks));
            }
            last = part;
            let row = row_at_start(part, size.columns, &options.marks).filter(|_| !rows.is_empty());
            let goes_on = row.as_ref().is_some_and(|row| is_all_of(row, part));
            rows.extend(row);
            if !goes_on {
                hits.extend(rows_board(&std::mem::take(&mut rows), window, options));
            }
        }
        hits.extend(rows_board(&rows, window, options));
    }
    hits
}

fn whole_slash_board(text: &str, options: &Options) -> Option<Result<Board, Fault>> {
    let board = match OneLine::of(&Row::bare(text, options), options) {
        Some(rows @ OneLine::Rows(_)) => Some(rows.board(options)).filter(has_marks_in_shape),
        _ => None,
    };
    board.or_else(|| whole_slash_board(&ornaments::removed(&[text])?[0], options))
}

fn rows_board(rows: &[Vec<&str>], window: &str, options: &Options) -> Option<Hit> {
    let start = range_of(rows.first()?.first()?, window).start;
    let end = range_of(rows.last()?.last()?, window).end;
    Some((start..end, matrix::table_board(rows, options)))
        .filter(|(_, board)| has_marks_in_shape(board))
}

fn is_all_of(row: &[&str], part: &str) -> bool {
    row.last().is_some_and(|cell| part[range_of(cell, part).end..].trim().is_empty())
}

fn is_gap(character: char) -> bool {
    matches!(character, ' ' | ',' | '|' | '(' | ')' | '[' | ']' | ':' | '=' | '!' | '?' | ';')
}

/// The row with which a text ends.
fn row_at_end<'a>(text: &'a str, width: usize, marks: &Marks) -> Option<Vec<&'a str>> {
    let text = text.trim_end();
    let words = text.rsplit(is_gap).filter(|word| !word.is_empty());
    let mut cells: Vec<_> = words.take(width).collect();
    let packed = cells
        .first()
        .map(|word| word.strip_prefix("**").filter(|rest| rest.len() >= width).unwrap_or(word));
    cells.reverse();
    as_row(packed.filter(|_| !text.ends_with(is_gap))?, cells, width, marks)
}

/// The row with which a text begins. A full stop may follow it.
fn row_at_start<'a>(text: &'a str, width: usize, marks: &Marks) -> Option<Vec<&'a str>> {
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
    words: Vec<&'a str>,
    width: usize,
    marks: &Marks,
) -> Option<Vec<&'a str>> {
    let packed = characters(packed).take(width + 1).collect();
    [packed, words].into_iter().find(|cells: &Vec<_>| {
        cells.len() == width && cells.iter().all(|cell| marks.sign(cell).is_some())
    })
}
