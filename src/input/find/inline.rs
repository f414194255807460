//! Boards that stand anywhere in a line: a matrix, a list of row strings, or rows between slashes.

use std::ops::Range;

use crate::input::brackets::{self, Form, Parser, Scanner, Tree, Value};
use crate::input::cells::{Marks, Texts, integer, is_number, matrix, planes};
use crate::input::records::{Entry, Item, value};
use crate::input::source::{Fault, Passage, Source, range_of};
use crate::input::text::{Row, characters, one_line::OneLine, ornaments};
use crate::input::{MAX_DEPTH, Options, WarningKind};
use crate::{Board, Error, ErrorKind, Size};

/// A board has no deeper brackets, even with cells such as `Some(Mark(X))`. With a limit this low,
/// no text is parsed more than a few times.
const DEEPEST: usize = 5;

const OPENERS: [char; 3] = ['[', '(', '{'];

type Cells<'a> = Vec<&'a str>;

/// Consumes the first line, and any matrix that goes on below it.
pub(super) fn search(source: &mut Source, size: Size, options: &Options) -> Vec<Item> {
    let mut end = source.line_end(0);
    let mut found = Vec::new();
    let has_semicolon = source.window()[..end].contains(';');
    let mut at = 0;
    while let Some(offset) = source.window()[at..end].find(OPENERS) {
        // Of many brackets in a row, only the last few can open a board.
        let rest = &source.window()[at + offset..end];
        let run = &rest[..rest.find(|c| c != ' ' && !OPENERS.contains(&c)).unwrap_or(rest.len())];
        let start = at + offset + run.rmatch_indices(OPENERS).nth(2).map_or(0, |(index, _)| index);
        at = start + 1;
        let (tree, after) =
            parse(source, start..end, has_semicolon).unwrap_or((Tree::default(), at));
        let value = tree.root(&source.window()[start..]);
        let (form, line) = (value.form(), source.line);
        let board = list_board(value, size, options);
        if are_planes(value, size) {
            found.push(Item::Doubt(WarningKind::Planes, line));
        }
        let is_short = board.is_none() && value.leaves().count() < size.area();
        let is_cut_off = is_short && begins_with_row(source, at, size, options);
        // The rows of a matrix of another size are not searched for a board.
        if board.is_some() || form == Form::MATRIX || is_cut_off {
            let after = if board.is_some() || form == Form::MATRIX { after } else { at };
            found.extend(slash_boards(&source.passage(0..start), size, options));
            found.extend(is_cut_off.then_some(Item::Doubt(WarningKind::CutOff, line)));
            let list = source.passage(start..after);
            let located = |fault: Fault| fault.located(&source.window()[start..after], line);
            found.extend(board.map(|board| item(&list, board.map_err(located), options)));
            end = source.line_end(end.max(after)) - after;
            source.consume(after);
            at = 0;
        }
    }
    // To have looked too far for the end of a list is no fault of the input's.
    source.take_overflow();
    found.extend(slash_boards(&source.passage(0..end), size, options));
    source.skip_line();
    found
}

/// Parses the list that opens at the start of `rest`, and returns its end. Only a list of lists or
/// of strings may go on past the line, so that a stray bracket in prose costs little.
fn parse(source: &mut Source, rest: Range<usize>, has_semicolon: bool) -> Option<(Tree, usize)> {
    let mut scan = Scanner::new(&mut *source, rest.start + 1, true);
    scan.skip_space();
    if matches!(scan.peek()?, b'"' | b'\'' | b'[' | b'(' | b'{') || scan.name() {
        let mut parser = Parser::new(Scanner::new(source, rest.start, true));
        parser.depth = MAX_DEPTH - DEEPEST;
        return parser.parse().ok().map(|_| (parser.tree, parser.scan.at));
    }
    let line = Some(&source.window()[rest.clone()]).filter(|_| has_semicolon)?;
    brackets::parse(line, true).map(|(tree, length)| (tree, rest.start + length))
}

/// Whether a list of as many marks as a row has comes next.
fn begins_with_row(source: &mut Source, at: usize, size: Size, options: &Options) -> bool {
    let mut parser = Parser::new(Scanner::new(&mut *source, at, true));
    parser.depth = MAX_DEPTH - 1;
    parser.scan.skip_space();
    let is_flat = parser.scan.is_at_opener() && parser.parse() == Ok(Form::FLAT);
    let (tree, origin) = (parser.tree, parser.origin);
    let mut cells = tree.root(&source.window()[origin..]).cells();
    is_flat && cells.len() == size.columns && cells.all(|cell| options.marks.is_mark(cell))
}

fn are_planes(value: Value, size: Size) -> bool {
    let sides = (value.form() == Form::Nested(3)).then(|| value.sides()).flatten();
    let sides = sides.filter(|sides| sides.ends_with(&[size.rows, size.columns]));
    planes::are_likely(sides, value.leaves())
}

/// The board, good or bad, if the value is meant as one of the expected size.
fn list_board(value: Value, size: Size, options: &Options) -> Option<Result<Board, Fault>> {
    if value.items().take(size.rows + 1).count() != size.rows {
        return None;
    }
    match value.form() {
        Form::MATRIX if value.items().all(|row| row.cells().len() == size.columns) => {
            let board = value::board(value, options);
            (board.is_ok() || are_meant_as_cells(value.leaves(), &options.marks)).then_some(board)
        }
        Form::FLAT if value::are_row_strings(value.cells(), options) => {
            Some(value::board(value, options)).filter(has_marks_in_shape)
        }
        _ => None,
    }
}

/// Whether most are marks, and none is a fraction, as in a matrix of probabilities.
fn are_meant_as_cells<'a>(cells: impl Texts<'a>, marks: &Marks) -> bool {
    let is_whole = |cell: &str| !is_number(cell) || integer(cell).is_some();
    2 * cells.clone().filter(|cell| marks.is_mark(cell)).count() > cells.clone().count()
        && cells.into_iter().all(is_whole)
}

fn has_marks_in_shape(board: &Result<Board, Fault>) -> bool {
    board.as_ref().err().is_none_or(|fault| fault.error.kind() == ErrorKind::Ambiguous)
}

/// The boards with `/` between their rows in a part of one line.
fn slash_boards(line: &Passage, size: Size, options: &Options) -> Vec<Item> {
    let mut found = Vec::new();
    let located = |range: Range<usize>, board: Result<Board, Fault>| {
        let board = board.map_err(|fault| fault.located(&line.text[range.clone()], line.line));
        item(&line.part(range), board, options)
    };
    let segments = line.text.split(['"', '\'', '`']);
    for segment in segments.filter(|text| size.rows > 1 && text.contains('/')) {
        // Only quotes or the ends of the line show where a row with spaces for cells begins.
        if let Some(board) = whole_slash_board(segment, options) {
            found.push(located(range_of(segment, &line.text), board));
            continue;
        }
        for rows in slashed_rows(segment, size.columns, &options.marks) {
            let [first, last] = [&rows[0][0], &rows[rows.len() - 1][size.columns - 1]]
                .map(|cell| range_of(cell, &line.text));
            let board = Some(matrix::table_board(&rows, options)).filter(has_marks_in_shape);
            found.extend(board.map(|board| located(first.start..last.end, board)));
            if rows.len() < size.rows && is_cut_off(&rows, &line.text[last.end..], &options.marks) {
                found.push(Item::Doubt(WarningKind::CutOff, line.line));
            }
        }
    }
    found
}

/// Whether too few rows are still meant as a board. It takes two signs, as `100/200` has one.
fn is_cut_off(rows: &[Cells], after: &str, marks: &Marks) -> bool {
    let has_letters = rows.iter().flatten().any(|cell| marks.is_letter(cell));
    let next_row = after.trim_start().strip_prefix('/');
    let goes_on =
        next_row.is_some_and(|row| characters(row).take(1).all(|cell| marks.is_mark(cell)));
    u8::from(has_letters) + u8::from(goes_on) + u8::from(rows.len() > 1) >= 2
}

fn item(text: &Passage, board: Result<Board, Error>, options: &Options) -> Item {
    Item::Entry(Entry::shown(std::slice::from_ref(text), board, &options.marks))
}

/// Each series of rows that has only slashes between them.
fn slashed_rows<'a>(text: &'a str, width: usize, marks: &Marks) -> Vec<Vec<Cells<'a>>> {
    let mut all = Vec::new();
    let mut rows = Vec::new();
    for (before, part) in text.split('/').zip(text.split('/').skip(1)) {
        if rows.is_empty() {
            rows.extend(row_at_end(before, width, marks));
        }
        let row = row_at_start(part, width, marks).filter(|_| !rows.is_empty());
        let goes_on = row.as_ref().is_some_and(|row| is_all_of(row, part));
        rows.extend(row);
        if !goes_on && !rows.is_empty() {
            all.push(std::mem::take(&mut rows));
        }
    }
    all.extend(Some(rows).filter(|rows| !rows.is_empty()));
    all
}

fn whole_slash_board(text: &str, options: &Options) -> Option<Result<Board, Fault>> {
    let board = match OneLine::of(&Row::bare(text, options), options) {
        Some(rows @ OneLine::Rows(_)) => Some(rows.board(options)).filter(has_marks_in_shape),
        _ => None,
    };
    board.or_else(|| whole_slash_board(&ornaments::removed(&[text])?[0], options))
}

fn is_all_of(row: &[&str], part: &str) -> bool {
    row.last().is_some_and(|cell| part[range_of(cell, part).end..].trim().is_empty())
}

fn is_gap(character: char) -> bool {
    matches!(character, ' ' | ',' | '|' | '(' | ')' | '[' | ']' | ':' | '=' | '!' | '?' | ';')
}

/// The row with which a text ends.
fn row_at_end<'a>(text: &'a str, width: usize, marks: &Marks) -> Option<Cells<'a>> {
    let text = text.trim_end();
    let words = text.rsplit(is_gap).filter(|word| !word.is_empty());
    let mut cells: Vec<_> = words.take(width).collect();
    let word = *cells.first().filter(|_| !text.ends_with(is_gap))?;
    let packed = word.strip_prefix("**").filter(|rest| rest.len() >= width).unwrap_or(word);
    cells.reverse();
    as_row(packed, cells, width, marks)
}

/// The row with which a text begins. A full stop may follow it.
fn row_at_start<'a>(text: &'a str, width: usize, marks: &Marks) -> Option<Cells<'a>> {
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
fn as_row<'a>(packed: &'a str, words: Cells<'a>, width: usize, marks: &Marks) -> Option<Cells<'a>> {
    let packed = characters(packed).take(width + 1).collect();
    let are_cells = |cells: &Cells| cells.iter().all(|cell| marks.sign(cell).is_some());
    [packed, words].into_iter().find(|cells| cells.len() == width && are_cells(cells))
}
