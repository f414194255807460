//! Guesses at how a record spells its three kinds of cell.

use std::collections::BTreeSet;

use super::segments::ShortText;
use crate::Cell;
use crate::input::Marks;

/// A record with more spellings of one kind of cell is not worth more guesses.
const MOST_SPELLINGS: usize = 6;

/// The spellings of empty, X and O.
pub(super) type Alphabet<'a> = [&'a str; 3];

/// Each safe way to spell the three cells with these tokens.
pub(super) fn guesses<'a>(tokens: &[&'a str], is_grid: bool, marks: &Marks) -> Vec<Alphabet<'a>> {
    let [empties, xs, os] = Cell::ALL.map(|cell| spellings(cell, tokens, marks));
    let mut alphabets = Vec::new();
    for &empty in &empties {
        for &x in &xs {
            alphabets.extend(os.iter().map(|&o| [empty, x, o]));
        }
    }
    alphabets.retain(|alphabet| are_distinct(alphabet) && mix_safely(alphabet, is_grid));
    alphabets
}

fn spellings<'a>(cell: Cell, tokens: &[&'a str], marks: &Marks) -> Vec<&'a str> {
    let short = tokens.iter().filter(|token| (1..=ShortText::LONGEST).contains(&token.len()));
    let distinct = BTreeSet::from_iter(short.copied()).into_iter();
    distinct.filter(|token| marks.cell(token) == Some(cell)).take(MOST_SPELLINGS).collect()
}

/// A stencil tells marks apart by their first bytes, so none may begin with another.
fn are_distinct(alphabet: &Alphabet) -> bool {
    alphabet.iter().all(|one| alphabet.iter().filter(|other| other.starts_with(one)).count() == 1)
}

/// Whether no mix of these marks changes how a record is read, as a row of dashes in a grid would,
/// or a `.` after a digit.
fn mix_safely(&[empty, x, o]: &Alphabet, is_grid: bool) -> bool {
    match empty {
        "." => is_letters(x) && is_letters(o),
        "_" | "-" | " " => !is_grid && is_letters(x) && is_letters(o),
        _ => is_word(empty) && is_word(x) && is_word(o),
    }
}

fn is_letters(mark: &str) -> bool {
    mark.bytes().all(|byte| byte.is_ascii_alphabetic())
}

fn is_word(mark: &str) -> bool {
    mark.contains(|c: char| c.is_ascii_alphanumeric() || c == '"' || c == '\'')
}
