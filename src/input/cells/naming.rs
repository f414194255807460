//! The hint for a board whose marks are not understood. It advises `--marks` only if that can help.

use std::collections::BTreeSet;

use super::marks::{Marks, Texts, bare, integer, is_nothing};
use crate::Cell;
use crate::input::source::shell_word;

pub(super) const TOO_MANY: &str =
    "mend the cell; the board has more than three marks, so --marks cannot name them";
const ANY_MARKS: &str = "name the marks with --marks EMPTY,X,O";

pub(super) fn hint<'a>(texts: impl Texts<'a>) -> Option<String> {
    let mut spellings = [0, 1]
        .into_iter()
        .find_map(|base| beside_numbered_cells(texts.clone(), base))
        .or_else(|| at_most(3, texts))?;
    if !spellings.remove("0") {
        return Some(ANY_MARKS.to_owned());
    }
    let usual = Marks::default();
    let has_letters = spellings.iter().any(|spelling| usual.is_letter(spelling));
    if !has_letters || !spellings.iter().all(|spelling| is_letter_or_empty(spelling, &usual)) {
        return Some(ANY_MARKS.to_owned());
    }
    let has_o = spellings.iter().any(|spelling| usual.cell(spelling) == Some(Cell::O));
    let empty = spellings.iter().find(|spelling| !usual.is_letter(spelling));
    match (empty, has_o) {
        (None, true) => Some("if `0` is an empty cell, pass --marks 0,X,O".to_owned()),
        (None, false) => {
            Some("pass --marks 0,X,O if `0` is empty, or --marks .,X,0 if it is O".to_owned())
        }
        (Some(empty), false) => {
            Some(format!("if `0` is O, pass --marks {}", shell_word(&format!("{empty},X,0"))))
        }
        (Some(_), true) => Some(ANY_MARKS.to_owned()),
    }
}

fn is_letter_or_empty(spelling: &str, marks: &Marks) -> bool {
    marks.is_letter(spelling) || marks.cell(spelling) == Some(Cell::Empty)
}

/// The spellings of a board on which several cells show their numbers, with `""` for those.
fn beside_numbered_cells<'a>(texts: impl Texts<'a>, base: i64) -> Option<BTreeSet<String>> {
    let numbers = base..base + texts.clone().count() as i64;
    let cells = texts.zip(numbers.clone());
    let is_numbered = |&(text, number): &(&str, i64)| integer(&bare(text)) == Some(number);
    cells.clone().find(|cell| is_numbered(cell) && cell.1 > 2)?;
    let mut marks = at_most(2, cells.filter(|cell| !is_numbered(cell)).map(|(text, _)| text))?;
    if marks.iter().filter_map(|mark| integer(mark)).any(|number| numbers.contains(&number)) {
        return None;
    }
    marks.insert(String::new()).then_some(marks)
}

/// The ways in which the cells are spelled, unless there are more.
fn at_most<'a>(most: usize, texts: impl Iterator<Item = &'a str>) -> Option<BTreeSet<String>> {
    let mut spellings = BTreeSet::new();
    for text in texts.map(bare) {
        spellings.insert(match integer(&text) {
            Some(number) => number.to_string(),
            None if is_nothing(&text) => String::new(),
            None => text.to_lowercase(),
        });
        if spellings.len() > most {
            return None;
        }
    }
    Some(spellings)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_named_only_if_three_cover_the_board() {
        for (texts, expected) in [
            ("R,Y,.,r", Some("EMPTY,X,O")),
            ("1,-1,0,1.0", Some("EMPTY,X,O")),
            ("R,2,Y,4", Some("EMPTY,X,O")),
            ("X,0,.,X", Some("--marks .,X,0")),
            ("X,0,3,4", Some("--marks ,X,0")),
            ("X,0,O,0", Some("--marks 0,X,O")),
            ("X,O,.,Q", None),
            ("X,O,.,0", None),
            ("X,O,Q,4", None),
        ] {
            let found = hint(texts.split(','));
            assert_eq!(found.is_some(), expected.is_some(), "{texts}: {found:?}");
            assert!(found.zip(expected).is_none_or(|(hint, end)| hint.ends_with(end)), "{texts}");
        }
    }
}
