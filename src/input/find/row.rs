//! The row of a grid on a line that may also have a prompt before it and a note after it.
//!
//! ```text
//! 12:00:01 INFO   X | O | .    <-- the last move
//! └── prefix ─┘└──── body ────┘└───── note ────┘
//! ```
//!
//! The body is a stretch of words that could all be cells. The text reader splits it as it would a
//! line of its own.

use std::cmp::Reverse;
use std::ops::Range;

use super::candidate::{Candidate, RowShape, Setting, has_small_word, is_short};
use super::stretch::{ends, is_time, starts, stretches, words};
use crate::input::Options;
use crate::input::source::{Passage, range_of};
use crate::input::text::{Row, Separator, is_bar, is_label, is_stroked};

const ROW_NAMES: &[&str] = &["row"];
const COLUMN_NAMES: &[&str] = &["column", "col"];
const DIAGONAL_NAMES: &[&str] = &["diagonal", "diag"];

/// The likeliest row or rule in a line.
pub(super) fn candidate(line: &Passage, options: &Options) -> Option<Candidate> {
    let whole = in_stretch(line, 0..line.text.len(), options);
    if whole.as_ref().is_some_and(|whole| !whole.is_row() || whole.shape.is_exact) {
        return whole;
    }
    let stretches = stretches(&line.text, options.width()?, &options.marks).into_iter();
    let parts: Vec<_> = stretches.filter_map(|part| in_stretch(line, part, options)).collect();
    let Some(best) = parts.iter().chain(&whole).min_by_key(|one| Reverse(likelihood(one))) else {
        return twins_across_a_gap(line, options);
    };
    let alike = parts.iter().filter(|part| are_of_one_kind(part, best)).count();
    Some(Candidate { has_twin: alike > 1, ..best.clone() })
}

/// The row that a line has from this offset on, whatever stands before it.
pub(super) fn from(line: &Passage, start: usize, options: &Options) -> Option<Candidate> {
    let body = &line.text[start..];
    let shape =
        RowShape::of(body, false, options).or_else(|| RowShape::of_short_cells(body, options))?;
    Some(behind(line, start, shape))
}

/// The row of a line whose cells are short, but need not be marks: `X | Q | ?`.
pub(super) fn with_short_cells(line: &Passage, options: &Options) -> Option<Candidate> {
    let text = &*line.text;
    let marks = &options.marks;
    if let Some(shape) = RowShape::of_short_cells(text, options) {
        return Some(behind(line, 0, shape));
    }
    let is_prose = |word: &&str| {
        has_small_word(word, marks) || !word.split([',', ';']).all(|part| is_short(part, marks))
    };
    let last_of_prefix = words(text).rfind(is_prose)?;
    let start = range_of(last_of_prefix, text).end - touching_row(last_of_prefix).len();
    let is_cell_lost = text[start..].starts_with(is_bar) || text[start..].starts_with('\t');
    if is_cell_lost && !text[..start].ends_with([':', '>', '=']) {
        return None;
    }
    let shape = RowShape::of_short_cells(&text[start..], options)?;
    let is_row = shape.separator != Separator::Nothing && !is_label_of_column(text, options);
    is_row.then(|| behind(line, start, shape))
}

/// The `X` of `INFO:root:X`.
fn touching_row(word: &str) -> &str {
    match word.rsplit_once([':', '>', '=']) {
        Some((_, tail)) if !is_time(word) => tail,
        _ => "",
    }
}

fn behind(line: &Passage, start: usize, shape: RowShape) -> Candidate {
    Candidate {
        line: line.clone(),
        start,
        body: line.part(start..line.text.len()),
        shape,
        setting: if start == 0 { Setting::Alone } else { Setting::BesideText },
        prefix_words: words(&line.text[..start]).count(),
        has_twin: false,
    }
}

/// Whether a prefix speaks of a column or a diagonal, so that the cells after it may be those.
pub(super) fn names_other_line(prefix: &str, options: &Options) -> bool {
    let other_names = if options.by_column { ROW_NAMES } else { COLUMN_NAMES };
    has_name(prefix, other_names) || has_name(prefix, DIAGONAL_NAMES)
}

/// Whether a text begins like `Column 1:`, and so is no prompt.
pub(super) fn is_label_of_column(text: &str, options: &Options) -> bool {
    let mut words = words(text).map(|word| word.trim_matches('*')).skip_while(|word| *word == "-");
    words.next().is_some_and(|name| names_other_line(name, options))
        && words.next().is_some_and(is_label)
}

/// Of `1 0 2 | INFO | X O .`, the part with letters is the row.
fn likelihood(candidate: &Candidate) -> impl Ord + use<> {
    (candidate.is_row(), candidate.shape.has_letters, candidate.shape.is_exact)
}

fn are_of_one_kind(one: &Candidate, other: &Candidate) -> bool {
    one.is_row() == other.is_row() && one.shape.has_numbers == other.shape.has_numbers
}

/// The first of two rows that only white space sets apart, as in `X O .   X O X`.
fn twins_across_a_gap(line: &Passage, options: &Options) -> Option<Candidate> {
    /// Each gap is tried, so a line with more characters for each cell of a row is not.
    const LONGEST_PER_CELL: usize = 40;
    let text = &*line.text;
    if text.len() > LONGEST_PER_CELL * options.width()?.min(32) {
        return None;
    }
    for (at, space) in text.match_indices([' ', '\t']) {
        let Some(left) = exact_row(&line.part(0..at), options) else { continue };
        let has_right = begins_with_row(&line.part(at + 1..text.len()), options);
        // Among cells with a space between them, one more space is just the next cell's.
        let is_wide = space == "\t" || text[at + 1..].starts_with(' ');
        if has_right && (is_wide || left.shape.separator != Separator::Space) {
            return Some(Candidate { line: line.clone(), has_twin: true, ..left });
        }
    }
    None
}

/// Whether a text is a row, or has one before a wide gap.
fn begins_with_row(part: &Passage, options: &Options) -> bool {
    let text = &*part.text;
    let gaps = text.match_indices("  ").chain(text.match_indices('\t')).map(|(at, _)| at);
    [text.len()].into_iter().chain(gaps).any(|end| exact_row(&part.part(0..end), options).is_some())
}

fn exact_row(part: &Passage, options: &Options) -> Option<Candidate> {
    in_stretch(part, 0..part.text.len(), options).filter(|found| found.shape.is_exact)
}

fn in_stretch(passage: &Passage, stretch: Range<usize>, options: &Options) -> Option<Candidate> {
    let line = &*passage.text;
    let before = &line[..stretch.start];
    if names_other_line(before, options) {
        return None;
    }
    let is_named = has_name(before, if options.by_column { COLUMN_NAMES } else { ROW_NAMES });
    let (body, mut shape) = body_in(line, stretch, is_named, options)?;

    let range = range_of(body, line);
    let prefix = &line[..range.start];
    let note = &line[range.end..];
    let has_note = !note.trim().is_empty();
    if has_text_in_outer_cell(prefix, body, note, options) {
        return None;
    }
    let setting = if (is_named || prefix.is_empty()) && !has_note {
        Setting::Alone
    } else if is_sentence(before) && is_lone_word(body, &shape, options) {
        Setting::InSentence
    } else {
        Setting::BesideText
    };
    shape.label = shape.label.or_else(|| label_at_end(prefix));
    Some(Candidate {
        line: passage.clone(),
        start: range.start,
        body: passage.part(range),
        shape,
        setting,
        prefix_words: words(prefix).filter(|word| *word != "-").count(),
        has_twin: false,
    })
}

/// The first part of a stretch that is exactly a row; or else the first that is one at all; or else
/// the whole stretch as a rule.
fn body_in<'a>(
    line: &'a str,
    stretch: Range<usize>,
    is_named: bool,
    options: &Options,
) -> Option<(&'a str, RowShape)> {
    let has_prefix = stretch.start > 0;
    let note = &line[stretch.end..];
    let text = &line[stretch];
    let mut inexact = None;
    for start in starts(text, has_prefix, is_named) {
        for body in ends(text, note).into_iter().filter_map(|end| text.get(start..end)) {
            let Some(shape) = RowShape::of(body, has_prefix, options) else { continue };
            if shape.is_exact {
                return Some((body, shape));
            }
            inexact.get_or_insert((body, shape));
        }
    }
    if inexact.is_none() && note.is_empty() && is_stroked(text, &options.marks) {
        return Some((text, RowShape::RULE));
    }
    inexact
}

/// In `X | O | @`, the `@` is no note after an empty cell, as it leaves that cell no room.
fn has_text_in_outer_cell(prefix: &str, body: &str, note: &str, options: &Options) -> bool {
    let has_note = !note.trim().is_empty();
    let may_be_mark = |word: &str| is_short(word, &options.marks) && !word.ends_with([':', '>']);
    let has_mark_before = words(prefix).next_back().is_some_and(may_be_mark);
    if !has_note && !has_mark_before {
        return false;
    }
    let cells: Vec<_> = body.split(is_bar).collect();
    let [first, second, .., last] = cells[..] else { return false };
    let is_crowded =
        |cell: &str| cell.trim().is_empty() && 2 * cell.len() <= second.chars().count();
    Some(cells.len()) == options.width()
        && ((has_mark_before && is_crowded(first)) || (has_note && is_crowded(last)))
}

fn has_name(prefix: &str, names: &[&str]) -> bool {
    let mut words = prefix.split(|c: char| !c.is_alphabetic());
    words.any(|word| names.iter().any(|name| word.eq_ignore_ascii_case(name)))
}

fn label_at_end(prefix: &str) -> Option<String> {
    let word = words(prefix).next_back()?.trim_matches('*');
    is_label(word).then(|| word.to_owned())
}

fn is_lone_word(body: &str, shape: &RowShape, options: &Options) -> bool {
    let is_packed = Row::split(body, options).separator == Separator::Nothing;
    is_packed && !shape.has_letters && body.starts_with(' ')
}

/// A log's prefix has a time in it or is all in capitals, and is no sentence.
fn is_sentence(prefix: &str) -> bool {
    prefix.contains(char::is_lowercase)
        && !is_time(prefix)
        && !prefix.to_lowercase().contains("row")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_told_from_its_prefix_and_its_note() {
        for (line, body) in [
            ("X O .", Some("X O .")),
            ("Pick a square (1-9): X | O |  ", Some("X | O |")),
            ("2026-01-02 12:00:01,123 - game - INFO - X - O", Some("X - O")),
            ("12:00:01 | INFO | X | O | .", Some("X | O | .")),
            ("INFO:root:XO.", Some("XO.")),
            ("- **Row 1:** X, O, _", Some("X, O, _")),
            ("Move 5 X O .", Some("X O .")),
            ("2 | X | O | . |", Some("2 | X | O | . |")),
            ("X|O|O   X wins", Some("X|O|O")),
            ("X O . - my move", Some("X O .")),
            ("X O . (1, 1)", Some("X O .")),
            (" | |X   <-- the winning move", Some("| |X")),
            ("Column 1: X O .", None),
            ("Score: X 1 - 0 O", None),
            ("Free cells: 3, 4, 5, 6, 7", None),
            ("Reward: 1.0", None),
            ("1 1", None),
            ("X O . X O .", None),
        ] {
            let found =
                candidate(&Passage::of(line), &Options::default()).filter(Candidate::is_row);
            assert_eq!(found.as_ref().map(|found| found.body.text.trim()), body, "{line}");
        }
    }
}
