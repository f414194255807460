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

use crate::input::Options;
use crate::input::cells::{Marks, is_number};
use crate::input::source::{Passage, range_of};
use crate::input::text::split_margin;
use crate::input::text::{Row, Separator, characters, is_bar, is_label, is_stroked};

/// What a line holds that could be part of a grid.
#[derive(Clone)]
pub(super) struct Candidate {
    pub body: Passage,
    /// `None` for a rule.
    pub row: Option<Traits>,
    /// Rows of one grid have prefixes of equally many words.
    pub prefix_words: usize,
    /// Whether it has no note, and no prefix but `Row 1:`.
    pub stands_alone: bool,
    /// Whether the line holds another row of its kind.
    pub has_twin: bool,
}

/// What tells whether a row belongs with its neighbours.
#[derive(Clone)]
pub(super) struct Traits {
    pub separator: Separator,
    pub label: Option<String>,
    /// Whether it has just the cells of a row, with no label or blank to spare.
    pub is_exact: bool,
    /// Whether its cells count up or down.
    pub counts: bool,
    /// Whether it counts, and is not all marks.
    pub is_header: bool,
    pub is_blank: bool,
    pub has_letters: bool,
    pub has_numbers: bool,
    /// Whether it is unlikely to be anything but a row, unlike `3 5 9` or `---`.
    pub is_firm: bool,
    /// As in `Episode 100` and `Thinking ...`.
    pub is_word_in_sentence: bool,
}

pub(super) fn candidate(line: &Passage, options: &Options) -> Option<Candidate> {
    let alone = in_stretch(line, 0..line.text.len(), options);
    if alone.as_ref().is_some_and(|alone| alone.row.as_ref().is_none_or(|row| row.is_exact)) {
        return alone;
    }
    let stretches = stretches(&line.text, options.width()?, &options.marks).into_iter();
    let all: Vec<_> = stretches.filter_map(|stretch| in_stretch(line, stretch, options)).collect();
    // Of `1 0 2 | INFO | X O .`, the part with letters is the row.
    let best = all.iter().chain(&alone).min_by_key(|candidate| {
        let row = candidate.row.as_ref();
        Reverse(row.map(|row| (row.has_letters, row.is_exact)))
    });
    let Some(best) = best else { return twins_across_a_gap(line, options) };
    let kind = |one: &Candidate| one.row.as_ref().map(|row| row.has_numbers);
    let has_twin = all.iter().filter(|one| kind(one) == kind(best)).count() > 1;
    Some(Candidate { has_twin, ..best.clone() })
}

/// The first of two rows that only white space sets apart, as in `X O .   X O X`.
fn twins_across_a_gap(line: &Passage, options: &Options) -> Option<Candidate> {
    /// Each gap is tried, so a line with more characters for each cell of a row is not.
    const LONGEST_PER_CELL: usize = 40;
    let text = &*line.text;
    if text.len() > LONGEST_PER_CELL * options.width()?.min(32) {
        return None;
    }
    let exact_row = |range: Range<usize>| {
        let found = in_stretch(&line.part(range.clone()), 0..range.len(), options)?;
        found.row.as_ref().is_some_and(|row| row.is_exact).then_some(found)
    };
    let is_spaced =
        |one: &Candidate| one.row.as_ref().is_some_and(|row| row.separator == Separator::Space);
    text.match_indices([' ', '\t']).find_map(|(at, space)| {
        let left = exact_row(0..at)?;
        exact_row(at + 1..text.len())?;
        // Among cells with a space between them, one more space is just the next cell's.
        let is_wide = space == "\t" || text[at + 1..].starts_with(' ');
        (is_wide || !is_spaced(&left)).then_some(Candidate { has_twin: true, ..left })
    })
}

/// The parts of a line between the words that cannot be cells.
fn stretches(line: &str, width: usize, marks: &Marks) -> Vec<Range<usize>> {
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

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| c.is_whitespace() || is_bar(c)).filter(|word| !word.is_empty())
}

fn is_time(text: &str) -> bool {
    text.as_bytes().windows(3).any(|bytes| matches!(bytes, [b'0'..=b'9', b':', b'0'..=b'9']))
}

/// Whether a word is a rule, or is made of cells and labels with commas or nothing between them.
fn could_be_cells(word: &str, width: usize, marks: &Marks) -> bool {
    is_stroked(word, marks)
        || word.split([',', ';']).all(|part| {
            let part = part.replace("**", "").replace(['[', ']', '(', ')', '"', '\'', '`'], "");
            let is_packed = characters(&part).nth(width.max(3)).is_none()
                && characters(&part).all(|cell| marks.sign(cell).is_some());
            let is_short_label = part.len() <= 3 && !part.ends_with(':') && is_label(&part);
            is_packed || is_short_label || marks.is_mark(&part)
        })
}

fn in_stretch(whole: &Passage, stretch: Range<usize>, options: &Options) -> Option<Candidate> {
    let line = &*whole.text;
    let prefix = &line[..stretch.start];
    let note = &line[stretch.end..];
    let has_word = |names: &[&str]| {
        let mut words = prefix.split(|c: char| !c.is_alphabetic());
        words.any(|word| names.iter().any(|name| word.eq_ignore_ascii_case(name)))
    };
    let names: [&[&str]; 2] = [&["row"], &["column", "col"]];
    let [own_names, other_names] = if options.by_column { [names[1], names[0]] } else { names };
    if has_word(other_names) || has_word(&["diagonal", "diag"]) {
        return None;
    }
    let is_named = has_word(own_names);

    let text = &line[stretch];
    let mut bodies = Vec::new();
    for start in starts(text, !prefix.is_empty(), is_named) {
        bodies.extend(ends(text, note).into_iter().filter_map(|end| text.get(start..end)));
    }
    let rows = bodies.iter().filter_map(|&body| Some((body, traits(body, prefix, options)?)));
    let (body, row) = match rows.min_by_key(|(_, row)| !row.is_exact) {
        Some((body, row)) => (body, Some(row)),
        None if note.is_empty() && is_stroked(text, &options.marks) => (text, None),
        None => return None,
    };
    let body = range_of(body, line);
    let prefix = &line[..body.start];
    let label =
        words(prefix).next_back().map(|word| word.trim_matches('*')).filter(|word| is_label(word));
    Some(Candidate {
        row: row.map(|row| Traits { label: row.label.or(label.map(str::to_owned)), ..row }),
        prefix_words: words(prefix).filter(|word| *word != "-").count(),
        stands_alone: (is_named || prefix.is_empty()) && line[body.end..].trim().is_empty(),
        has_twin: false,
        body: whole.part(body),
    })
}

/// Where the body may begin: at once, or after what only joins it to a prefix, as in `INFO - X O .`,
/// `INFO | X | O | .` and `Move 5 X O .`.
fn starts(text: &str, has_prefix: bool, is_named: bool) -> Vec<usize> {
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
fn ends(text: &str, note: &str) -> Vec<usize> {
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

/// `None` unless the body has the cells of a row, perhaps with labels and borders.
fn traits(body: &str, prefix: &str, options: &Options) -> Option<Traits> {
    let row = Row::split(body, options);
    let width = options.width()?;
    let marks = &options.marks;
    let is_decimal = is_number(body.trim()) && body.contains('.') && width > 1;
    if is_decimal && (!prefix.is_empty() || body.contains('0')) {
        return None;
    }
    let is_exact = has_just_cells(&row, width, marks);
    let label = if is_exact {
        None
    } else {
        split_margin(row.text.trim_start().trim_start_matches(is_bar))
    };
    let fits = is_exact
        || has_cells_and_edges(&row, width, marks)
        || label.is_some_and(|(_, rest)| has_just_cells(&Row::split(rest, options), width, marks))
        || has_spaces_between_bars(row.text, width);
    if !fits || (row.is_blank() && row.separator != Separator::Bar && !prefix.is_empty()) {
        return None;
    }
    let is_letter = |cell: &str| marks.is_letter(cell);
    let has_letters = row.filled().any(is_letter) || characters(row.text).any(is_letter);
    let is_header = row.is_header(marks);
    let is_all_marks = row.filled().skip(label.iter().count()).all(|cell| marks.is_mark(cell));
    let is_lone_word = row.separator == Separator::Nothing && !has_letters && body.starts_with(' ');
    let is_sentence =
        !prefix.is_empty() && !is_time(prefix) && !prefix.to_lowercase().contains("row");
    let is_word_in_sentence = is_lone_word && is_sentence;
    let is_doubtful = is_header || is_word_in_sentence || is_stroked(body, marks);
    Some(Traits {
        separator: if body.contains(is_bar) { Separator::Bar } else { row.separator },
        label: label.map(|(label, _)| label.to_owned()),
        is_exact,
        counts: row.counts(),
        is_header,
        is_blank: row.is_blank(),
        has_letters,
        has_numbers: row.filled().skip(label.iter().count()).any(|cell| is_number(cell.trim())),
        is_firm: (has_letters || is_all_marks) && !is_doubtful,
        is_word_in_sentence,
    })
}

/// A cell that is damaged still counts, if it is one character among marks.
fn has_just_cells(row: &Row, width: usize, marks: &Marks) -> bool {
    (row.cells.len() == width || row.inner().len() == width)
        && row.filled().all(|cell| marks.sign(cell).is_some() || is_label(cell))
        && (row.is_mostly_marks(marks) || row.counts())
}

/// Whether there are a row's cells once labels and blanks at the ends are left out.
fn has_cells_and_edges(row: &Row, width: usize, marks: &Marks) -> bool {
    let cells = row.trimmed();
    let first = cells.first().map(|cell| cell.trim()).filter(|cell| is_label(cell));
    let is_on_both_sides = first.is_some() && first == cells.last().map(|cell| cell.trim());
    let labels = match first {
        None => 0,
        Some(_) if is_on_both_sides => 2,
        Some(_) => 1,
    };
    row.separator != Separator::Nothing
        && (width..=width + labels + 2).contains(&row.cells.len())
        && cells.len() <= width + labels
        && row.filled().all(|cell| marks.sign(cell).is_some() || is_label(cell))
}

/// `| X   O |`, where a space is an empty cell.
fn has_spaces_between_bars(text: &str, width: usize) -> bool {
    let parts: Vec<_> = text.trim().split(is_bar).take(4).collect();
    matches!(parts[..], ["", inside, ""] if characters(inside).count().abs_diff(2 * width) <= 1)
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
            let found = candidate(&Passage::of(line), &Options::default())
                .filter(|found| found.row.is_some());
            assert_eq!(found.as_ref().map(|found| found.body.text.trim()), body, "{line}");
        }
    }
}
