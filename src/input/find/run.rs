//! Which rows make up one grid.

use std::ops::Range;

use super::row::{self, Candidate, Traits};
use crate::input::records::Entry;
use crate::input::source::Passage;
use crate::input::text::{Separator, are_consecutive, classify, grid};
use crate::input::{MAX_FRAMED_SIDE, MAX_TEXT, Options};
use crate::{ErrorKind, Size};

/// Rows that follow one another, with the rules around them.
#[derive(Default)]
pub(super) struct Run {
    lines: Vec<Candidate>,
    /// How many of them are rows, and not headers.
    rows: usize,
    /// The length of their texts.
    bytes: usize,
    /// What has come since the last row, and what came before that row.
    gap: Gap,
    last_gap: Gap,
    /// Whether two of its rows had no blank line between them.
    is_tight: bool,
    /// Whether it has been reported as too long, so that the rest is skipped.
    is_oversized: bool,
}

#[derive(Clone, Default, PartialEq)]
struct Gap {
    blank_lines: usize,
    rules: String,
}

fn is_comment(line: &str, options: &Options) -> bool {
    let content = classify::without_comment(line, options.has_hash_comments());
    content.len() < line.len() && content.trim().is_empty()
}

impl Run {
    /// Takes the next line. Returns the run so far if that line ends it.
    pub fn add(&mut self, line: &Passage, size: Size, options: &Options) -> Option<Self> {
        let text = &*line.text;
        if self.is_comment_inside(text, size, options) {
            return None;
        }
        let found = if text.is_empty() { None } else { row::candidate(line, options) };
        let Some(found) = found else {
            self.gap.blank_lines += 1;
            let may_go_on = text.trim().is_empty() && !self.is_tight && self.gap.blank_lines <= 2;
            return (!may_go_on).then(|| std::mem::take(self));
        };
        if self.is_oversized {
            return None;
        }
        if self.lines.len() > 3 * MAX_FRAMED_SIDE || self.bytes > MAX_TEXT {
            return Some(std::mem::replace(self, Self { is_oversized: true, ..Self::default() }));
        }
        let ended = match &found.row {
            Some(row) => self.end_before_row(&found, row, size),
            None => self.end_before_rule(&found),
        };
        self.push(found);
        ended
    }

    /// As in the plain reader, a comment ends a grid only if that is whole.
    fn is_comment_inside(&self, text: &str, size: Size, options: &Options) -> bool {
        let is_begun = self.all_rows().next().is_some();
        is_begun
            && is_comment(text, options)
            && self.rows <= size.rows + 1
            && self
                .read(size, options)
                .is_none_or(|entry| entry.board.is_err() && self.rows < size.rows)
    }

    fn push(&mut self, line: Candidate) {
        match &line.row {
            None => self.gap.rules.push_str(line.body.text.trim()),
            Some(row) if row.is_header => self.gap = Gap::default(),
            Some(_) => {
                if self.rows > 0 && self.gap.blank_lines == 0 {
                    self.is_tight = true;
                }
                self.rows += 1;
                self.last_gap = std::mem::take(&mut self.gap);
            }
        }
        self.bytes += line.body.text.len();
        self.lines.push(line);
    }

    fn all_rows(&self) -> impl DoubleEndedIterator<Item = (&Candidate, &Traits)> {
        self.lines.iter().filter_map(|line| Some((line, line.row.as_ref()?)))
    }

    /// Of the rules above a grid, the last is enough. One with another prefix is a title.
    fn end_before_rule(&mut self, rule: &Candidate) -> Option<Self> {
        let last = self.all_rows().next_back();
        let words = rule.prefix_words;
        let belongs = last.is_some_and(|(last, _)| words == 0 || words == last.prefix_words);
        (!belongs).then(|| std::mem::take(self))
    }

    fn end_before_row(&mut self, line: &Candidate, row: &Traits, size: Size) -> Option<Self> {
        let (last_line, last) = self.all_rows().next_back()?;
        let is_spaced = self.gap.blank_lines > 0;
        let is_alike = row.separator == last.separator || row.is_header || last.is_header;
        if !is_alike
            || (is_spaced && !(line.stands_alone && last_line.stands_alone))
            || self.labels_start_again(line, row, size)
            || self.is_divided(row, size)
        {
            return Some(std::mem::take(self));
        }
        // Two rows together are no part of a grid that has blank lines between its rows.
        if !is_spaced && !self.is_tight && self.rows > 1 && !row.is_header && !last.is_header {
            let index = self.lines.iter().rposition(|line| line.row.is_some())?;
            let moved = self.lines.split_off(index);
            self.rows -= 1;
            let ended = std::mem::take(self);
            for line in moved {
                self.push(line);
            }
            return Some(ended);
        }
        None
    }

    fn labels_start_again(&self, line: &Candidate, row: &Traits, size: Size) -> bool {
        let mut rows = self.all_rows();
        let (Some((first_line, first)), Some((_, last))) = (rows.next(), rows.next_back()) else {
            // A header that heads nothing is replaced by the next.
            return row.is_header
                && self.all_rows().any(|(first, _)| first.body.text == line.body.text);
        };
        let mut labels = self
            .all_rows()
            .filter(|(_, row)| !row.is_header)
            .filter_map(|(_, row)| row.label.as_deref());
        let first_label = labels.next();
        let is_first_label = row.label.is_some()
            && row.label.as_deref() == first_label
            && are_consecutive(first_label.into_iter().chain(labels.next()));
        let lines = if first.is_header { self.rows + 1 } else { self.rows };
        let has_header = lines > size.rows && first.counts;
        let is_header_again = has_header && first_line.body.text == line.body.text;
        let is_after_footer = self.rows >= size.rows && last.is_header;
        is_first_label || is_header_again || (is_after_footer && !first.counts)
    }

    /// Whether a whole board's rows are followed by another kind of gap than was between them.
    fn is_divided(&self, row: &Traits, size: Size) -> bool {
        // Rows that are drawn several lines tall have blank lines of bars, and then a rule.
        let may_be_tall = [&self.gap, &self.last_gap].contains(&&Gap::default())
            && row.separator == Separator::Bar
            && self.all_rows().any(|(_, row)| row.is_blank);
        self.rows >= size.rows && !row.is_header && self.gap != self.last_gap && !may_be_tall
    }

    /// Whether a second grid stands beside it.
    fn has_twin(&self, size: Size) -> bool {
        let twins = self.all_rows().filter(|(line, row)| line.has_twin && !row.is_header);
        twins.count() >= size.rows.min(2)
    }

    /// The board or the error that the run is; `None` if it is neither.
    pub fn read(&self, size: Size, options: &Options) -> Option<Entry> {
        let rows: Vec<_> =
            (0..self.lines.len()).filter(|&index| self.lines[index].row.is_some()).collect();
        let are_sentences = self.all_rows().all(|(_, row)| row.is_word_in_sentence);
        if rows.len() < size.rows.min(2) || are_sentences {
            return None;
        }
        if self.has_twin(size) {
            let error = ErrorKind::Ambiguous.because("two grids stand side by side");
            let line = self.lines[rows[0]].body.line;
            return Some(Entry::new(
                line,
                Err(error.with_hint("--find needs one below the other")),
            ));
        }
        let read = |lines: Range<usize>| {
            let lines: Vec<_> = self.lines[lines].iter().map(|line| line.body.clone()).collect();
            let texts: Vec<_> = lines.iter().map(|line| &*line.text).collect();
            let grid = grid::board(&texts, None, options)?;
            Some((grid.map_err(|fault| fault.among(&lines)), lines))
        };
        let mut found = read(0..self.lines.len())?;
        // A score or a list of free cells may stand right beside the grid.
        if let ([first, second, ..], [.., before_last, last]) = (&rows[..], &rows[..])
            && found.0.is_err()
            && rows.len() > 2
        {
            let start = if self.is_stray(*first, *second) { first + 1 } else { 0 };
            let end = if self.is_stray(*last, *before_last) { *last } else { self.lines.len() };
            let trimmed = [start..self.lines.len(), 0..end, start..end].into_iter();
            found = trimmed.filter_map(read).find(|(board, _)| board.is_ok()).unwrap_or(found);
        }
        let (board, lines) = found;
        let firm_rows = self.all_rows().filter(|(_, row)| row.is_firm).count();
        (board.is_ok() || firm_rows >= 2).then(|| Entry::shown(&lines, board, &options.marks))
    }

    /// Whether the row at `index` is unlike the one beside it, and may be no row at all.
    fn is_stray(&self, index: usize, neighbour: usize) -> bool {
        let line = &self.lines[index];
        let neighbour = &self.lines[neighbour];
        let (Some(row), Some(other)) = (&line.row, &neighbour.row) else { return false };
        let has_own_prefix = line.prefix_words != neighbour.prefix_words
            || (row.is_word_in_sentence && !other.is_word_in_sentence);
        let is_like_a_row = row.has_letters && row.is_exact == other.is_exact;
        let is_numbers_beside_marks = !row.is_firm && other.is_firm && !other.has_numbers;
        (has_own_prefix && !is_like_a_row) || is_numbers_beside_marks
    }
}
