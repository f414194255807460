//! Which rows make up one grid.

use std::mem::take;

use super::candidate::{Candidate, Look, Setting};
use super::{prompt, reading, row};
use crate::input::records::Entry;
use crate::input::source::Passage;
use crate::input::text::{Separator, are_consecutive, classify, is_bar, is_stroked};
use crate::input::{MAX_FRAMED_SIDE, MAX_TEXT, Options};
use crate::{Board, Cell, Size};

/// More blank lines than this end any grid.
const MOST_BLANK_LINES: usize = 2;

/// Rows that follow one another, with the rules around them.
#[derive(Default)]
pub(super) struct Cluster {
    /// The prose right above it, which may be a prompt with the first row behind it.
    above: Option<Passage>,
    /// That row. It counts only if the others make no board without it.
    prompted: Option<Candidate>,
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
    /// Takes the row or the rule of the next line. Returns the cluster so far if that ends it.
    pub fn add(&mut self, found: Candidate, size: Size, options: &Options) -> Option<Self> {
        if self.is_oversized {
            return None;
        }
        if self.lines.len() > 3 * MAX_FRAMED_SIDE || self.bytes > MAX_TEXT {
            return Some(std::mem::replace(self, Self { is_oversized: true, ..Self::default() }));
        }
        if self.is_divider(&found, size, options) {
            return Some(take(self));
        }
        let ended = if found.is_row() {
            self.part_from_prompt(&found, options);
            self.end_before_row(&found, size, options)
        } else {
            self.end_before_rule(&found)
        };
        self.push(found);
        ended
    }

    /// Prose ends a grid, and so does a blank line unless there is one between all its rows.
    pub fn add_text(&mut self, line: &Passage) -> Option<Self> {
        if !line.text.trim().is_empty() {
            let next = Self { above: Some(line.clone()), ..Self::default() };
            return Some(std::mem::replace(self, next));
        }
        self.above = None;
        self.gap.blank_lines += 1;
        (self.is_tight || self.gap.blank_lines > MOST_BLANK_LINES).then(|| take(self))
    }

    /// As in the plain reader, a comment ends a grid only if that is whole.
    pub fn skips(&self, line: &Passage, size: Size, options: &Options) -> bool {
        is_comment(&line.text, options)
            && self.is_unfinished(size, options)
            && row::with_short_cells(line, options).is_none()
    }

    /// The board or the error that the cluster is; `None` if it is neither.
    pub fn read(&self, size: Size, options: &Options) -> Option<Entry> {
        let alone = reading::entry(&self.lines, size, options);
        let has_shape = |entry: &Entry| !entry.is_misshapen();
        let Some(first_row) = &self.prompted else { return alone };
        let below = self.lines.iter().filter(|line| line.line.line > first_row.line.line);
        let whole: Vec<_> = [first_row].into_iter().chain(below).cloned().collect();
        let whole = reading::entry(&whole, size, options).filter(has_shape);
        let is_in_doubt = whole.as_ref().is_some_and(|whole| whole.board.is_err());
        if alone.as_ref().is_some_and(has_shape) && !(is_in_doubt && first_row.is_firm()) {
            return alone;
        }
        whole.or(alone)
    }

    /// Whether it has too few rows, so that a line beside it may be a row with strange marks.
    pub fn is_short(&self, size: Size) -> bool {
        self.height < size.rows && self.rows().count() <= size.rows
    }

    pub fn into_lines(self) -> Vec<Candidate> {
        self.lines
    }

    /// The first row that stands alone shows where a prompt above it ends.
    fn part_from_prompt(&mut self, row: &Candidate, options: &Options) {
        match (self.lines.iter_mut().rfind(|line| line.is_row()), &self.above) {
            (None, Some(above)) => self.prompted = prompt::row_behind(above, row, options),
            (Some(last), _) if last.prefix_words > 0 => {
                if let Some(parted) = prompt::row_behind(&last.line, row, options) {
                    *last = Candidate { setting: last.setting, ..parted };
                }
            }
            _ => {}
        }
    }

    /// The board that the lines so far are, if they have no rows to spare but labels.
    fn board(&self, size: Size, options: &Options) -> Option<Board> {
        let count = self.rows().take(size.rows + 3).count();
        let fewest = size.rows - usize::from(self.prompted.is_some());
        if !(fewest..=size.rows + 2).contains(&count) {
            return None;
        }
        self.read(size, options)?.board.ok()
    }

    /// A first row of numbered cells looks like a header, and so adds nothing to the height.
    fn is_whole(&self, size: Size, options: &Options) -> bool {
        self.height >= size.rows || self.board(size, options).is_some()
    }

    /// Its rows, and any header or footer.
    fn rows(&self) -> impl DoubleEndedIterator<Item = &Candidate> {
        self.lines.iter().filter(|line| line.is_row())
    }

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
            Look::Header => self.last_gap = take(&mut self.gap),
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

    /// Of the rules above a grid, the last is enough. One with another prefix is a title.
    fn end_before_rule(&mut self, rule: &Candidate) -> Option<Self> {
        if let Some(last) = self.rows().next_back()
            && (rule.prefix_words == 0 || rule.prefix_words == last.prefix_words)
        {
            return None;
        }
        // Behind a prompt, what seems a rule may be the end of a row such as `- - -`.
        let above = (rule.prefix_words > 0).then(|| rule.line.clone());
        let above = above.or(self.above.take().filter(|above| above.line + 1 == rule.line.line));
        Some(std::mem::replace(self, Self { above, ..Self::default() }))
    }

    fn end_before_row(&mut self, row: &Candidate, size: Size, options: &Options) -> Option<Self> {
        let last = self.rows().next_back()?;
        let meets_header = row.is_header() || last.is_header();
        let is_alike = meets_header || row.shape.separator == last.shape.separator;
        let is_spaced = self.gap.blank_lines > 0;
        let are_alone = row.setting == Setting::Alone && last.setting == Setting::Alone;
        let is_prompted = row.prefix_words > last.prefix_words;
        if !is_alike
            || (is_spaced && !are_alone)
            || self.labels_start_again(row)
            || self.header_starts_again(row, size)
            || (is_prompted && self.is_whole(size, options))
            || self.is_divided(row, size, options)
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
    fn is_divided(&self, row: &Candidate, size: Size, options: &Options) -> bool {
        if self.gap == self.last_gap || !self.is_whole(size, options) {
            return false;
        }
        // A line that counts may be the footer of a grid that needs it.
        if row.is_header() && self.board(size, options).is_none() {
            return false;
        }
        !self.may_be_tall(row)
    }

    /// Rows that are drawn several lines tall have blank lines of bars, and then a rule as wide.
    fn may_be_tall(&self, row: &Candidate) -> bool {
        let rule = match (&self.gap, &self.last_gap) {
            (gap, other) | (other, gap) if *other == Gap::default() => &gap.rules,
            _ => return false,
        };
        let cells = row.body.text.split(is_bar);
        let cell_width = cells.map(|cell| cell.chars().count()).max().unwrap_or(0);
        let is_about_as_wide =
            rule.chars().count().abs_diff(row.body.text.chars().count()) <= cell_width;
        let is_blank = |line: &Candidate| line.shape.look == Look::Blank;
        let rows = || self.prompted.iter().chain(self.rows());
        let blank_rows = rows().filter(|line| is_blank(line)).count();
        let first = rows().find(|line| !line.is_header());
        let begins_like_first_row = first.is_some_and(is_blank) == is_blank(row);
        row.shape.separator == Separator::Bar
            && cell_width > 1
            && is_about_as_wide
            && 2 * blank_rows >= self.height
            && (self.gap == Gap::default() || begins_like_first_row)
    }

    /// Whether a line such as `* * *` follows a whole board that writes its empty cells another way.
    fn is_divider(&self, row: &Candidate, size: Size, options: &Options) -> bool {
        let text = row.body.text.trim();
        let Some(sign) = text.chars().next() else { return false };
        row.shape.look == Look::Doubtful
            && is_stroked(text, &options.marks)
            && self.board(size, options).is_some_and(|board| board.count(Cell::Empty) > 0)
            && self.lines.iter().all(|line| !line.body.text.contains(sign))
    }
}

fn is_comment(line: &str, options: &Options) -> bool {
    let content = classify::without_comment(line, options.has_hash_comments());
    content.len() < line.len() && content.trim().is_empty()
}
