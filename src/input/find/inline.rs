//! Boards that stand anywhere in a line. The lists are found here, and the text between them is
//! searched for the other forms.

use std::ops::Range;

use super::found::{self, Found, Scope, are_meant_as_cells, has_marks_in_shape};
use super::{flat, slashes};
use crate::input::brackets::{self, Form, Parser, Scanner, Tree, Value};
use crate::input::cells::{Marks, Texts};
use crate::input::records::value;
use crate::input::source::{Fault, Passage, Source, inside_quotes};
use crate::input::text::characters;
use crate::input::{MAX_DEPTH, Options};
use crate::{Board, Size};

/// A board has no deeper brackets, even with cells such as `Some(Mark(X))`. With a limit this low,
/// no text is parsed more than a few times.
const DEEPEST: usize = 5;

const OPENERS: [char; 3] = ['[', '(', '{'];

/// Consumes the first line, and any matrix that goes on below it.
pub(super) fn search(
    source: &mut Source,
    size: Size,
    scope: Scope,
    options: &Options,
) -> Vec<Found> {
    let mut line_end = source.line_end(0);
    let has_semicolon = source.window()[..line_end].contains(';');
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(start) = next_list(&source.window()[..line_end], at) {
        at = start + 1;
        let parsed = parse(source, start..line_end, has_semicolon);
        let (tree, end) = parsed.unwrap_or((Tree::default(), at));
        let begins_like_board = begins_with_row(source, at, size, scope, options);

        let text = &source.window()[start..];
        let value = tree.root(text);
        let mut board = list_board(value, size, options);
        if board.is_none() && begins_like_board && value.leaves().count() < size.area() {
            board = Some(Err(found::cut_off(&text[..end - start])));
        }
        if board.is_none() && scope == Scope::Attempts {
            board = misshapen_matrix(value, size, options);
        }
        // The rows of a matrix of another size are not searched for a board.
        if board.is_none() && value.form() != Form::MATRIX {
            continue;
        }
        found.extend(search_text(&source.passage(0..start), size, scope, options));
        if let Some(board) = board {
            let list = source.passage(start..end);
            found.push(Found::new(&list, &text[..end - start], board, options));
        }
        line_end = source.line_end(line_end.max(end)) - end;
        source.consume(end);
        at = 0;
    }
    // To have looked too far for the end of a list is no fault of the input's.
    source.take_overflow();
    found.extend(search_text(&source.passage(0..line_end), size, scope, options));
    source.skip_line();
    found
}

/// Where the next list may begin. Of many brackets in a row, only the last three can open a board.
fn next_list(line: &str, from: usize) -> Option<usize> {
    let first = from + line[from..].find(OPENERS)?;
    let after_brackets = line[first..].trim_start_matches(|c| c == ' ' || OPENERS.contains(&c));
    let brackets = &line[first..line.len() - after_brackets.len()];
    let third_from_last = brackets.rmatch_indices(OPENERS).nth(2);
    Some(first + third_from_last.map_or(0, |(index, _)| index))
}

/// The boards in a part of one line that has no matrix.
fn search_text(line: &Passage, size: Size, scope: Scope, options: &Options) -> Vec<Found> {
    let place = |(range, board): (Range<usize>, _), is_flat| {
        let found =
            Found::new(&line.part(range.clone()), &line.text[range.clone()], board, options);
        (range.start, Found { is_flat, ..found })
    };
    let slashed = slashes::boards(&line.text, size, scope, options);
    let mut all: Vec<_> = slashed.into_iter().map(|board| place(board, false)).collect();
    if scope == Scope::Attempts {
        let flat = flat::boards(&line.text, size, options);
        all.extend(flat.into_iter().map(|board| place(board, true)));
        all.sort_by_key(|&(start, _)| start);
    }
    all.into_iter().map(|(_, found)| found).collect()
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
    // A flat list is a board only if semicolons end its rows, as in `[1 2; 0 1]`.
    if !has_semicolon {
        return None;
    }
    let (tree, length) = brackets::parse(&source.window()[rest.clone()], true)?;
    Some((tree, rest.start + length))
}

/// Whether a list of as many marks as a row has comes next. Among attempts, a string may do.
fn begins_with_row(
    source: &mut Source,
    at: usize,
    size: Size,
    scope: Scope,
    options: &Options,
) -> bool {
    // A line of prose may end in `:(`.
    if source.window()[at - 1..].starts_with("(\n") {
        return false;
    }
    let mut parser = Parser::new(Scanner::new(&mut *source, at, true));
    parser.depth = MAX_DEPTH - 1;
    parser.scan.skip_space();
    let is_at_string = matches!(parser.scan.peek(), Some(b'"' | b'\''));
    let may_be_row = parser.scan.is_at_opener() || (is_at_string && scope == Scope::Attempts);
    if !may_be_row || parser.parse().is_err() {
        return false;
    }
    let Parser { tree, origin, .. } = parser;
    let first = tree.root(&source.window()[origin..]);
    match inside_quotes(first.text()) {
        Some(row) => {
            size.columns > 1
                && is_row(characters(row), size, &options.marks)
                && characters(row).any(|cell| options.marks.is_letter(cell))
        }
        None => first.form() == Form::FLAT && is_row(first.cells(), size, &options.marks),
    }
}

fn is_row<'a>(mut cells: impl Texts<'a>, size: Size, marks: &Marks) -> bool {
    cells.clone().count() == size.columns && cells.all(|cell| marks.is_mark(cell))
}

/// The fault of a matrix of marks that has a row of a board, and is none.
fn misshapen_matrix(value: Value, size: Size, options: &Options) -> Option<Result<Board, Fault>> {
    let is_meant_as_board = value.form() == Form::MATRIX
        && value.items().any(|row| is_row(row.cells(), size, &options.marks))
        && are_meant_as_cells(value.leaves(), &options.marks);
    is_meant_as_board.then(|| value::board(value, options))
}

/// The board, good or bad, if the value is meant as one of the expected size.
fn list_board(value: Value, size: Size, options: &Options) -> Option<Result<Board, Fault>> {
    if let Err(fault) = value::refuse_planes(value, options) {
        return Some(Err(fault));
    }
    if value.items().take(size.rows + 1).count() != size.rows {
        return None;
    }
    match value.form() {
        Form::MATRIX if value.items().all(|row| row.cells().len() == size.columns) => {
            let board = value::board(value, options);
            (board.is_ok() || are_meant_as_cells(value.leaves(), &options.marks)).then_some(board)
        }
        Form::FLAT if value::are_row_strings(value.cells(), options) => {
            let board = value::board(value, options);
            has_marks_in_shape(&board).then_some(board)
        }
        _ => None,
    }
}
