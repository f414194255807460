//! Which rows make up one grid.

use std::mem::take;

use super::candidate::{Candidate, Look, Setting};
use super::{reading, row};
use crate::Size;
use crate::input::records::Entry;
use crate::input::source::Passage;
use crate::input::text::{Separator, are_consecutive, classify};
use crate::input::{MAX_FRAMED_SIDE, MAX_TEXT, Options};

/// More blank lines than this end any grid.
const MOST_BLANK_LINES: usize = 2;

/// Rows that follow one another, with the rules around them.
#[derive(Default)]
pub(super) struct Cluster {
    lines: Vec<Candidate>,
    /// How many of them are rows, and not headers.
    height: usize,
    /// The length of their texts.
    bytes: usize,
    /// What has come since the last row.
    gap: Gap,
    /// What came before that row.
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

impl Cluster {
    /// Takes the next line. Returns the cluster so far if that line ends it.
    pub fn add(&mut self, line: &Passage, size: Size, options: &Options) -> Option<Self> {
        let text = &*line.text;
        if is_comment(text, options) && self.is_unfinished(size, options) {
            return None;
        }
        let found = if text.is_empty() { None } else { row::candidate(line, options) };
        let Some(found) = found else { return self.end_at_gap(text) };
        if self.is_oversized {
            return None;
        }
        if self.lines.len() > 3 * MAX_FRAMED_SIDE || self.bytes > MAX_TEXT {
            return Some(std::mem::replace(self, Self { is_oversized: true, ..Self::default() }));
        }
        let ended = if found.is_row() {
            self.end_before_row(&found, size)
        } else {
            self.end_before_rule(&found)
        };
        self.push(found);
        ended
    }

    /// The board or the error that the cluster is; `None` if it is neither.
    pub fn read(&self, size: Size, options: &Options) -> Option<Entry> {
        reading::entry(&self.lines, size, options)
    }

    /// Its rows, and any header or footer.
    fn rows(&self) -> impl DoubleEndedIterator<Item = &Candidate> {
        self.lines.iter().filter(|line| line.is_row())
    }

    /// As in the plain reader, a comment ends a grid only if that is whole.
    fn is_unfinished(&self, size: Size, options: &Options) -> bool {
        if self.rows().next().is_none() || self.height > size.rows + 1 {
            return false;
        }
        match self.read(size, options) {
            Some(entry) => entry.board.is_err() && self.height < size.rows,
            None => true,
        }
    }

    fn push(&mut self, line: Candidate) {
        match line.shape.look {
            Look::Rule => self.gap.rules.push_str(line.body.text.trim()),
            Look::Header => self.gap = Gap::default(),
            _ => {
                if self.height > 0 && self.gap.blank_lines == 0 {
                    self.is_tight = true;
                }
                self.height += 1;
                self.last_gap = take(&mut self.gap);
            }
        }
        self.bytes += line.body.text.len();
        self.lines.push(line);
    }

    /// Prose ends a grid, and so does a blank line unless there is one between all its rows.
    fn end_at_gap(&mut self, text: &str) -> Option<Self> {
        self.gap.blank_lines += 1;
        let is_blank = text.trim().is_empty();
        if is_blank && !self.is_tight && self.gap.blank_lines <= MOST_BLANK_LINES {
            return None;
        }
        Some(take(self))
    }

    /// Of the rules above a grid, the last is enough. One with another prefix is a title.
    fn end_before_rule(&mut self, rule: &Candidate) -> Option<Self> {
        if let Some(last) = self.rows().next_back()
            && (rule.prefix_words == 0 || rule.prefix_words == last.prefix_words)
        {
            return None;
        }
        Some(take(self))
    }

    fn end_before_row(&mut self, row: &Candidate, size: Size) -> Option<Self> {
        let last = self.rows().next_back()?;
        let meets_header = row.is_header() || last.is_header();
        let is_alike = meets_header || row.shape.separator == last.shape.separator;
        let is_spaced = self.gap.blank_lines > 0;
        let are_alone = row.setting == Setting::Alone && last.setting == Setting::Alone;
        if !is_alike
            || (is_spaced && !are_alone)
            || self.labels_start_again(row)
            || self.header_starts_again(row, size)
            || self.is_divided(row, size)
        {
            return Some(take(self));
        }
        // Two rows together are no part of a grid that has blank lines between its rows.
        let is_loose = !self.is_tight && self.height > 1;
        if is_loose && !is_spaced && !meets_header {
            return self.end_before_last_row();
        }
        None
    }

    /// Ends the cluster one row back, and goes on from that row.
    fn end_before_last_row(&mut self) -> Option<Self> {
        let index = self.lines.iter().rposition(Candidate::is_row)?;
        let kept = self.lines.split_off(index);
        self.height -= 1;
        let ended = take(self);
        for line in kept {
            self.push(line);
        }
        Some(ended)
    }

    /// Whether the rows have labels that count, and this one has the first of them again.
    fn labels_start_again(&self, row: &Candidate) -> bool {
        let rows = self.rows().filter(|row| !row.is_header());
        let mut labels = rows.filter_map(|row| row.shape.label.as_deref());
        let (Some(first), Some(second)) = (labels.next(), labels.next()) else { return false };
        row.shape.label.as_deref() == Some(first) && are_consecutive([first, second])
    }

    /// Whether the row repeats the header, or comes after the footer.
    fn header_starts_again(&self, row: &Candidate, size: Size) -> bool {
        let mut rows = self.rows();
        let Some(first) = rows.next() else { return false };
        let repeats_first = first.body.text == row.body.text;
        let Some(last) = rows.next_back() else {
            // A header that heads nothing is replaced by the next.
            return row.is_header() && repeats_first;
        };
        if first.counts() {
            let lines = self.height + usize::from(first.is_header());
            repeats_first && lines > size.rows
        } else {
            last.is_header() && self.height >= size.rows
        }
    }

    /// Whether a whole board's rows are followed by another kind of gap than was between them.
    fn is_divided(&self, row: &Candidate, size: Size) -> bool {
        if self.height < size.rows || row.is_header() || self.gap == self.last_gap {
            return false;
        }
        // Rows that are drawn several lines tall have blank lines of bars, and then a rule.
        let may_be_tall = (self.gap == Gap::default() || self.last_gap == Gap::default())
            && row.shape.separator == Separator::Bar
            && self.rows().any(|row| row.shape.look == Look::Blank);
        !may_be_tall
    }
}

fn is_comment(line: &str, options: &Options) -> bool {
    let content = classify::without_comment(line, options.has_hash_comments());
    content.len() < line.len() && content.trim().is_empty()
}
