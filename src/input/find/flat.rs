//! Boards that stand in a line of prose with all their cells in a row, as in `Final: XXXOO....`.
//!
//! Many things look like that, so a search never judges one. It only has to know that one is there.

use std::ops::Range;

use super::row;
use crate::input::cells::{Marks, matrix};
use crate::input::source::{Fault, Passage, range_of};
use crate::input::text::{Row, Separator, characters, one_line::OneLine, spaces_are_cells};
use crate::input::{Options, Search};
use crate::{Board, Cell, Size};

/// A shorter row of marks is as likely a word or a score.
const FEWEST_CELLS: usize = 4;
const QUOTES: [char; 3] = ['"', '\'', '`'];

type Outcome = Result<Board, Fault>;

/// A quick test, which most prose fails: nearly a board's cells must stand with no word between them.
pub(super) fn may_be_in(text: &str, size: Size, marks: &Marks) -> bool {
    let mut cells = 0;
    let mut rest = text;
    while cells + size.columns <= size.area() {
        let (word, after) = rest.split_at(rest.find(is_gap).unwrap_or(rest.len()));
        cells = cells_in(word, marks).map_or(0, |more| cells + more);
        let mut after = after.chars();
        match after.next() {
            None => return cells + size.columns > size.area(),
            Some('"' | '\'' | '`') => return true,
            // A delimiter may stand for a blank cell.
            Some(',' | ';' | '|' | '\t') => cells += 1,
            Some(_) => {}
        }
        rest = after.as_str();
    }
    true
}

/// How many cells a word may hold; `None` if it is a word of prose.
fn cells_in(word: &str, marks: &Marks) -> Option<usize> {
    // A long number, such as an id, is no row of numbered cells.
    if marks.custom().is_none() && word.bytes().all(|byte| byte.is_ascii_digit()) {
        let are_marks = word.bytes().all(|digit| digit <= b'2');
        return Some(if are_marks { word.len() } else { 1 });
    }
    let mut count = 0;
    for character in characters(word) {
        if marks.sign(character).is_some() {
            count += 1;
        } else if character.starts_with(char::is_alphabetic) {
            return marks.is_mark(word).then_some(1);
        }
    }
    Some(count)
}

/// Each flat board in a line, with its place. One that lacks a few cells is an error.
pub(super) fn boards(line: &str, size: Size, options: &Options) -> Vec<(Range<usize>, Outcome)> {
    let is_line_of_cells = size.rows == 1 || size.columns == 1;
    if size.area() < FEWEST_CELLS || is_line_of_cells || !may_be_in(line, size, &options.marks) {
        return Vec::new();
    }
    let words = line.split(is_gap).filter_map(|word| packed(word, size, options));
    let strings = line.split(QUOTES).filter_map(|string| with_spaces(string, size, options));
    let others = [after_label(line, options), separated(line, size, options)];

    let mut boards: Vec<(Range<usize>, Outcome)> = Vec::new();
    for (text, board) in words.chain(strings).chain(others.into_iter().flatten()) {
        let range = range_of(text, line);
        let is_known = boards.last().is_some_and(|(last, _)| overlap(last, &range));
        if !is_known && is_plausible(text, &board, &options.marks) {
            boards.push((range, board));
        }
    }
    boards
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

fn is_gap(character: char) -> bool {
    if character.is_ascii_alphanumeric() {
        return false;
    }
    let is_bracket = matches!(character, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>');
    let is_punctuation = matches!(character, ',' | ';' | ':' | '=' | '|' | '!' | '?');
    character.is_whitespace() || QUOTES.contains(&character) || is_bracket || is_punctuation
}

/// Cells with no mark may be a rule or a legend. Digits may be a mask of legal moves or a long
/// number, unless the players took turns.
fn is_plausible(text: &str, board: &Outcome, marks: &Marks) -> bool {
    let has_digits = text.contains(|c: char| c.is_ascii_digit());
    let Ok(board) = board else {
        return !has_digits && characters(text).any(|cell| marks.is_letter(cell));
    };
    let x = board.count(Cell::X);
    let o = board.count(Cell::O);
    x + o > 0 && (!has_digits || x.abs_diff(o) <= 1)
}

/// `XXXOO....`, perhaps in bold or before a full stop.
fn packed<'a>(word: &'a str, size: Size, options: &Options) -> Option<(&'a str, Outcome)> {
    let in_bold =
        word.strip_prefix("**").and_then(|rest| rest.trim_end_matches('.').strip_suffix("**"));
    let word = in_bold.filter(|inner| inner.len() >= size.area()).unwrap_or(word);
    let mut cells: Vec<_> = characters(word).take(size.area() + 2).collect();
    if cells.len() == size.area() + 1 && word.ends_with('.') {
        cells.pop();
    }
    let is_about_as_long =
        (size.area() - size.columns + 1..=size.area() + 1).contains(&cells.len());
    let has_letters = cells.iter().any(|cell| options.marks.is_letter(cell));
    let are_cells = cells.iter().all(|cell| options.marks.sign(cell).is_some());
    let is_board = are_cells && (cells.len() == size.area() || (is_about_as_long && has_letters));
    is_board.then(|| (word, matrix::flat_board(cells.into_iter(), options)))
}

/// `"XXXOO    "`, where only the quotes show that the spaces are cells.
fn with_spaces<'a>(string: &'a str, size: Size, options: &Options) -> Option<(&'a str, Outcome)> {
    let is_board = string.contains(' ')
        && characters(string).count() == size.area()
        && spaces_are_cells(string, &options.marks);
    is_board.then(|| {
        (string, matrix::flat_board(Row::bare(string, options).cells.into_iter(), options))
    })
}

/// Whatever would be a board on a line of its own, as in `Final: 1 2 0; 0 1 2; 0 0 1`.
fn after_label<'a>(line: &'a str, options: &Options) -> Option<(&'a str, Outcome)> {
    let (_, rest) = line.rsplit_once([':', '='])?;
    if rest.contains('/') {
        return None;
    }
    let board = OneLine::of(&Row::split(rest, options), options)?.board(options).ok()?;
    Some((rest, Ok(board)))
}

/// `X X X O O . . . .` and `[1,1,1,2,2,0,0,0,0]` are rows as wide as a whole board.
fn separated<'a>(line: &'a str, size: Size, options: &Options) -> Option<(&'a str, Outcome)> {
    let as_one_row = Options {
        size: Some(Size::new(1, size.area()).ok()?),
        by_column: false,
        search: Search::Off,
        ..options.clone()
    };
    let body = row::candidate(&Passage::of(line), &as_one_row)?.body;
    let start = line.find(&*body.text)?;
    let text = &line[start..start + body.text.len()];
    let row = Row::split(text.trim(), options);
    if row.separator == Separator::Nothing {
        return None;
    }
    let board = matrix::flat_board(row.inner().iter().copied(), options).ok()?;
    Some((text, Ok(board)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_with_a_long_number_fails_the_quick_test() {
        let size = Size::new(3, 3).unwrap();
        for title in ["Position 1234567", "Move 120 of game 102021"] {
            assert!(!may_be_in(title, size, &Marks::default()), "{title}");
        }
    }

    #[test]
    fn a_flat_board_is_told_from_other_rows_of_characters() {
        const WON: &[Option<&str>] = &[Some("XXX\nOO.\n...")];
        for (line, expected) in [
            ("Final: XXXOO....", WON),
            ("It ended as XXXOO.....", WON),
            ("so **XXXOO....** wins", WON),
            ("so (111220000) wins", WON),
            ("the string 'XXXOO    ' wins", WON),
            ("Final: X,X,X,O,O,,,,", WON),
            ("so X X X O O . . . . wins", WON),
            ("so [1, 1, 1, 2, 2, 0, 0, 0, 0] wins", WON),
            ("Final: 1 1 1; 2 2 0; 0 0 0", WON),
            ("Final: X X X O O null null null null", WON),
            ("Final: X X X O O 6 7 8 9", WON),
            ("now XXXOO...", &[None]),
            ("mask: [1, 1, 1, 0, 0, 1, 1, 1, 1]", &[]),
            ("Thinking........", &[]),
            ("took 12000000 steps", &[]),
            ("XXX/OO./...", &[]),
            ("--+---+--", &[]),
            ("---------", &[]),
        ] {
            let found = boards(line, Size::new(3, 3).unwrap(), &Options::default());
            let found: Vec<_> =
                found.into_iter().map(|(_, board)| Some(board.ok()?.to_string())).collect();
            assert!(
                found.iter().map(Option::as_deref).eq(expected.iter().copied()),
                "{line}: {found:?}"
            );
        }
    }
}
