//! Questions about some cells, wherever they stand.

use crate::input::cells::{Marks, Sign, Spelling, bare, is_invisible};

/// Whether more than half of these cells are marks or numbers. No cells at all are.
pub(crate) fn is_mostly_marks<'a>(cells: impl Iterator<Item = &'a str>, marks: &Marks) -> bool {
    let votes = cells.map(|cell| if marks.is_cell_like(cell) { 1 } else { -1 });
    votes.reduce(|sum, vote| sum + vote).is_none_or(|sum: isize| sum > 0)
}

pub(crate) fn is_made_of_marks(word: &str, marks: &Marks) -> bool {
    marks.is_mark(word) || characters(word).all(|cell| marks.is_mark(cell))
}

pub(crate) fn is_blank(cell: &str) -> bool {
    !matches!(cell.as_bytes(), [b'!'..=b'~', ..]) && cell.chars().all(char::is_whitespace)
}

pub(crate) fn is_one_character(cell: &str) -> bool {
    cell.len() == 1 || characters(&bare(cell)).nth(1).is_none()
}

/// Whether these cells spell empty in a way that can be seen. Cells that are all digits always do.
pub(crate) fn spell_empty<'a>(cells: impl Iterator<Item = &'a str>, marks: &Marks) -> bool {
    if marks.custom().is_some() {
        return marks.sign("").is_none();
    }
    let mut numbers = false;
    let mut others = false;
    for cell in cells {
        match marks.sign(cell) {
            Some(Sign::Empty(Spelling::Visible(_))) => return true,
            Some(Sign::Number(_)) => numbers = true,
            _ => others = true,
        }
    }
    numbers && !others
}

/// Whether spaces are all that could stand for the empty cells of this text.
pub(crate) fn spaces_are_cells(text: &str, marks: &Marks) -> bool {
    characters(text).all(|cell| {
        matches!(marks.sign(cell), Some(Sign::Letter(_) | Sign::Empty(Spelling::Nothing)))
    })
}

/// The characters of a text, each with its variation selector.
pub(crate) fn characters(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let mut later = rest.char_indices();
        later.next()?;
        let end = later.find(|&(_, c)| !is_invisible(c)).map_or(rest.len(), |(at, _)| at);
        let (character, later) = rest.split_at(end);
        rest = later;
        Some(character)
    })
}
