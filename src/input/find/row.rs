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

use super::candidate::{Candidate, RowShape, Setting};
use super::stretch::{ends, is_time, starts, stretches, words};
use crate::input::Options;
use crate::input::source::{Passage, range_of};
use crate::input::text::{Row, Separator, is_label, is_stroked};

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
        let has_right = exact_row(&line.part(at + 1..text.len()), options).is_some();
        // Among cells with a space between them, one more space is just the next cell's.
        let is_wide = space == "\t" || text[at + 1..].starts_with(' ');
        if has_right && (is_wide || left.shape.separator != Separator::Space) {
            return Some(Candidate { has_twin: true, ..left });
        }
    }
    None
}

fn exact_row(part: &Passage, options: &Options) -> Option<Candidate> {
    in_stretch(part, 0..part.text.len(), options).filter(|found| found.shape.is_exact)
}

fn in_stretch(passage: &Passage, stretch: Range<usize>, options: &Options) -> Option<Candidate> {
    let line = &*passage.text;
    let before = &line[..stretch.start];
    let (own_names, other_names) =
        if options.by_column { (COLUMN_NAMES, ROW_NAMES) } else { (ROW_NAMES, COLUMN_NAMES) };
    if has_name(before, other_names) || has_name(before, DIAGONAL_NAMES) {
        return None;
    }
    let is_named = has_name(before, own_names);
    let (body, mut shape) = body_in(line, stretch, is_named, options)?;

    let range = range_of(body, line);
    let prefix = &line[..range.start];
    let has_note = !line[range.end..].trim().is_empty();
    let setting = if (is_named || prefix.is_empty()) && !has_note {
        Setting::Alone
    } else if is_sentence(before) && is_lone_word(body, &shape, options) {
        Setting::InSentence
    } else {
        Setting::BesideText
    };
    shape.label = shape.label.or_else(|| label_at_end(prefix));
    Some(Candidate {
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

/// A log's prefix has a time in it, and is no sentence.
fn is_sentence(prefix: &str) -> bool {
    !prefix.is_empty() && !is_time(prefix) && !prefix.to_lowercase().contains("row")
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
