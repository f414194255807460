//! The first row of a grid behind a prompt, which is what `input("Your move: ")` leaves in a pipe.
//!
//! ```text
//! Pick one (1-9).X | O | 3
//! 4 | X | 6
//! ```
//!
//! A prompt may say anything and may touch the row, so the row below shows where it ends.

use super::candidate::{Candidate, Setting};
use super::row;
use crate::input::Options;
use crate::input::cells::is_number;
use crate::input::source::Passage;
use crate::input::text::{Separator, is_bar};

/// The end of a line, if it is laid out as the row below it is.
pub(super) fn row_behind(
    line: &Passage,
    below: &Candidate,
    options: &Options,
) -> Option<Candidate> {
    if below.setting != Setting::Alone || below.prefix_words > 0 {
        return None;
    }
    let start = match below.shape.separator {
        Separator::Bar => start_by_bars(&line.text, &below.body.text, options)?,
        _ => start_by_length(&line.text, &below.body.text)?,
    };
    let start = start_of_whole_cell(&line.text, start);
    let prompt = &line.text[..start];
    if prompt.trim().is_empty() || row::is_label_of_column(prompt, options) {
        return None;
    }
    let found = row::from(line, start, options)?;
    (found.shape.separator == below.shape.separator).then_some(found)
}

/// Cells differ in length, so the row below may point into one such as `-1`.
fn start_of_whole_cell(line: &str, start: usize) -> usize {
    let (before, after) = line.split_at(start);
    let is_gap = |c: char| c.is_whitespace() || is_bar(c) || c == ',';
    let word_start = before.trim_end_matches(|c| !is_gap(c)).len();
    let word_end = start + after.find(is_gap).unwrap_or(after.len());
    if word_end > start && is_number(&line[word_start..word_end]) {
        return word_start;
    }
    let has_minus = before.ends_with('-') && after.starts_with(|c: char| c.is_ascii_digit());
    start - usize::from(has_minus)
}

fn start_by_length(line: &str, below: &str) -> Option<usize> {
    characters_back(line.trim_end(), below.trim_end().chars().count())
}

/// Blanks at the end of a row may have been trimmed, so it is the first bars that are lined up.
fn start_by_bars(line: &str, below: &str, options: &Options) -> Option<usize> {
    let widths: Vec<_> = below.split(is_bar).map(|cell| cell.chars().count()).collect();
    let [first, second, ..] = widths[..] else { return None };
    let bars = widths.len() - 1;
    let is_framed = Some(bars) > options.width();
    // An empty cell that is printed as nothing is narrower than a mark in its place would be.
    let has_room_for_a_mark = 2 * first > second;
    if !is_framed && !has_room_for_a_mark {
        return None;
    }
    let (first_bar, _) = line.rmatch_indices(is_bar).nth(bars - 1)?;
    let has_minus = matches!(below.trim_start().as_bytes(), [b'-', b'0'..=b'9', ..]);
    characters_back(&line[..first_bar], first - usize::from(has_minus))
}

/// The offset that lies so many characters before the end of a text.
fn characters_back(text: &str, count: usize) -> Option<usize> {
    let Some(skipped) = count.checked_sub(1) else { return Some(text.len()) };
    let (start, _) = text.char_indices().nth_back(skipped)?;
    Some(start)
}
