//! Where in a line the body of a row may begin and end.

use std::ops::Range;

use crate::input::cells::{Marks, is_number};
use crate::input::source::range_of;
use crate::input::text::{characters, is_bar, is_label, is_stroked};

/// The parts of a line between the words that cannot be cells.
pub(super) fn stretches(line: &str, width: usize, marks: &Marks) -> Vec<Range<usize>> {
    /// A row is not sought further into a line than this many stretches.
    const MOST: usize = 64;
    let mut stretches = Vec::new();
    let mut start = 0;
    for word in words(line).filter(|word| !could_be_cells(word, width, marks)) {
        let range = range_of(word, line);
        stretches.push(start..range.start);
        // A prompt may touch the row: `INFO:root:X O .`, but not as in `12:00:01`.
        let tail = word.rsplit([':', '>', '=']).next().unwrap_or_default();
        let is_in_row = could_be_cells(tail, width, marks) && !is_time(word) && tail != "**";
        start = if is_in_row { range.end - tail.len() } else { range.end };
        stretches.retain(|stretch| !stretch.is_empty() && &line[stretch.clone()] != " ");
        if stretches.len() == MOST {
            return stretches;
        }
    }
    stretches.push(start..line.len());
    stretches
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| c.is_whitespace() || is_bar(c)).filter(|word| !word.is_empty())
}

pub(super) fn is_time(text: &str) -> bool {
    text.as_bytes().windows(3).any(|bytes| matches!(bytes, [b'0'..=b'9', b':', b'0'..=b'9']))
}

/// Whether a word is a rule, or is made of cells and labels with commas or nothing between them.
fn could_be_cells(word: &str, width: usize, marks: &Marks) -> bool {
    is_stroked(word, marks)
        || word.split([',', ';']).all(|part| is_cells_or_label(part, width, marks))
}

fn is_cells_or_label(part: &str, width: usize, marks: &Marks) -> bool {
    let part = part.replace("**", "").replace(['[', ']', '(', ')', '"', '\'', '`'], "");
    let is_short = characters(&part).nth(width.max(3)).is_none();
    let is_packed = is_short && characters(&part).all(|cell| marks.sign(cell).is_some());
    let is_short_label = part.len() <= 3 && !part.ends_with(':') && is_label(&part);
    is_packed || is_short_label || marks.is_mark(&part)
}

/// Where the body may begin: at once, or after what only joins it to a prefix, as in `INFO - X O .`,
/// `INFO | X | O | .` and `Move 5 X O .`.
pub(super) fn starts(text: &str, has_prefix: bool, is_named: bool) -> Vec<usize> {
    let mut starts = vec![0];
    let trimmed = text.trim_start();
    if !has_prefix {
        return starts;
    }
    let (first, _) = trimmed.split_once(' ').unwrap_or((trimmed, ""));
    let rest = &trimmed[first.len()..];
    let is_count = is_number(first) && (is_named || !rest.contains(|c: char| c.is_ascii_digit()));
    if matches!(first, "-" | "|" | "=") || is_count {
        starts.push(range_of(rest, text).start);
    }
    starts
}

/// Where the body may end: at the last word, or before one that begins the note, as in
/// `X O . - my move`, `X O .   X wins` and `X O . (1, 1)`.
pub(super) fn ends(text: &str, note: &str) -> Vec<usize> {
    let mut ends = vec![text.len()];
    for word in words(text).rev().take(3) {
        let range = range_of(word, text);
        let before = &text[..range.start];
        let is_dash = word.chars().all(|c| matches!(c, '-' | '–' | '—' | '#' | '*' | '='));
        let joins_note = !note.is_empty() && text[range.end..].trim().is_empty() && is_dash;
        let is_last = &text[range.end..] == " " && note.starts_with(char::is_alphabetic);
        if word.starts_with('(') || joins_note || (is_last && before.ends_with("  ")) {
            ends.push(range.start);
        }
    }
    ends
}
