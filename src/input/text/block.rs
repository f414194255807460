//! The lines of a grid, without the decoration that is certain: rules, margins and blank rows.

use super::cells::{Row, Separator, is_bar, is_blank, spell_empty};
use super::{labels, lines};
use crate::input::Options;
use crate::input::marks::Marks;

pub(crate) struct Block<'a> {
    pub rows: Vec<Row<'a>>,
    /// For each row, the rule under it.
    rules: Vec<Option<&'a str>>,
    /// Whether a rule has corners, which shows the outer bars to be a border.
    pub is_framed: bool,
    /// Whether labels were taken from the margin.
    pub had_margin: bool,
}

impl<'a> Block<'a> {
    pub fn new(lines: &[&'a str], options: &Options) -> Self {
        let split =
            |&line: &&'a str| (Row::split(line, options), lines::is_rule(line, &options.marks));
        let lines: Vec<_> = lines.iter().map(split).collect();
        let are_rows = find_rows(&lines, options);
        let mut block =
            Self { rows: Vec::new(), rules: Vec::new(), is_framed: false, had_margin: false };
        for ((line, _), is_row) in lines.into_iter().zip(are_rows) {
            if is_row {
                block.rows.push(line);
                block.rules.push(None);
                continue;
            }
            block.is_framed |= has_corners(line.text.trim());
            if let Some(rule) = block.rules.last_mut() {
                *rule = Some(line.text);
            }
        }
        block.drop_padding(options);
        block.had_margin = block.drop_margin(options);
        block.drop_blank_rows(&options.marks);
        block
    }

    /// Whether the rule under row `index` is of a kind found between no other rows.
    pub fn has_own_rule(&self, index: usize) -> bool {
        let between = &self.rules[..self.rules.len() - 1];
        let alike = |rule| between.iter().filter(|&&other| other == rule).count();
        between.len() > 1 && between[index].is_some() && alike(between[index]) == 1
    }

    fn keep(&mut self, keep: &[bool]) {
        let (mut rows, mut rules) = (keep.iter(), keep.iter());
        self.rows.retain(|_| rows.next() == Some(&true));
        self.rules.retain(|_| rules.next() == Some(&true));
    }

    /// Where rules part the expected rows and each is drawn several lines tall, one line is the row.
    fn drop_padding(&mut self, options: &Options) {
        let indexes: Vec<_> = (0..self.rows.len()).collect();
        let bands: Vec<_> = indexes.split_inclusive(|&index| self.rules[index].is_some()).collect();
        if bands.len() < 2 || Some(bands.len()) != options.written_size().map(|size| size.rows) {
            return;
        }
        let mut keep = vec![false; self.rows.len()];
        for band in bands {
            let mut filled =
                band.iter().filter(|&&index| self.rows[index].filled().next().is_some());
            keep[*filled.next().unwrap_or(&band[0])] = true;
            if band.len() < 2 || filled.next().is_some() {
                return;
            }
        }
        self.keep(&keep);
    }

    /// Labels that stand apart in another way than the cells do (`1 XO.`, `A  X | O | .`) cannot
    /// be cells. Those that could are left to the readings.
    fn drop_margin(&mut self, options: &Options) -> bool {
        let is_heading =
            |row: Option<&Row>| usize::from(row.is_some_and(|row| labels::count(row.filled())));
        let body = is_heading(self.rows.first())..self.rows.len() - is_heading(self.rows.last());
        let rows = self.rows.get_mut(body).unwrap_or_default();
        let Some(margins) =
            rows.iter().map(|row| labels::margin(row.text)).collect::<Option<Vec<_>>>()
        else {
            return false;
        };
        let is_glued =
            |row: &Row| row.cells.iter().take(2).any(|cell| is_several_cells(cell, options));
        // `A    | X | O` has room for an empty cell before the first bar.
        let hides_blank = |(row, (_, rest)): (&Row, &(&str, &str))| {
            let gap = rest.len() - rest.trim_start().len();
            row.separator == Separator::Bar
                && !rest.contains(char::is_numeric)
                && row.cells.get(1).is_some_and(|cell| gap >= cell.len().max(2))
        };
        let stand_apart = rows.iter().any(is_glued) || rows.iter().zip(&margins).all(hides_blank);
        if !stand_apart || !labels::count(margins.iter().map(|(label, _)| *label)) {
            return false;
        }
        let is_mirrored = margins
            .iter()
            .all(|(label, rest)| rest.split_whitespace().skip(1).last() == Some(label));
        for (row, (label, rest)) in rows.iter_mut().zip(margins) {
            let rest = rest.strip_prefix(' ').unwrap_or(rest);
            *row = Row::split(
                rest.trim_end().strip_suffix(label).filter(|_| is_mirrored).unwrap_or(rest),
                options,
            );
        }
        true
    }

    /// Rows of separators alone around a grid are no rows, if it spells empty another way.
    fn drop_blank_rows(&mut self, marks: &Marks) {
        let is_filled = |row: &Row| row.filled().next().is_some();
        let (Some(first), Some(last)) =
            (self.rows.iter().position(is_filled), self.rows.iter().rposition(is_filled))
        else {
            return;
        };
        let is_heading = |index: usize| {
            (index == 0 || index + 1 == self.rows.len()) && labels::count(self.rows[index].filled())
        };
        let cells = (first..=last)
            .filter(|&index| !is_heading(index))
            .flat_map(|index| trimmed(&self.rows[index].cells));
        if last - first + 1 < self.rows.len() && spell_empty(cells.copied(), marks) {
            self.keep(
                &(0..self.rows.len())
                    .map(|index| (first..=last).contains(&index))
                    .collect::<Vec<_>>(),
            );
        }
    }
}

fn has_corners(rule: &str) -> bool {
    let is_corner = |c: char| {
        c == '+'
            || is_bar(c)
            || ('\u{250C}'..='\u{254B}').contains(&c)
            || ('\u{2552}'..='\u{2570}').contains(&c)
    };
    rule.starts_with(is_corner) && rule.ends_with(is_corner)
}

fn is_several_cells(cell: &str, options: &Options) -> bool {
    let is_one = options.marks.is_mark(cell) || (labels::is_label(cell) && cell.trim().len() < 3);
    !is_one && Row::split(cell, options).cells.len() > 1
}

/// Cells without the blanks at their ends.
fn trimmed<'r, 'a>(mut cells: &'r [&'a str]) -> &'r [&'a str] {
    while let [first, rest @ ..] = cells
        && is_blank(first)
    {
        cells = rest;
    }
    while let [rest @ .., last] = cells
        && is_blank(last)
    {
        cells = rest;
    }
    cells
}

/// Which lines are rows. Each comes with whether it is drawn with strokes alone, as `- - -` is:
/// such a line is a row if it is parted like the others and no longer than they are. But dashes
/// are a rule wherever the other rows spell empty another way.
fn find_rows(lines: &[(Row, bool)], options: &Options) -> Vec<bool> {
    let marks = &options.marks;
    if lines.iter().all(|(_, is_stroked)| !is_stroked) {
        return vec![true; lines.len()];
    }
    let is_heading =
        |row: &Row| labels::count(row.filled()) && !row.filled().all(|cell| marks.is_mark(cell));
    let others: Vec<_> = lines
        .iter()
        .filter(|(row, is_stroked)| !is_stroked && !is_heading(row))
        .map(|(row, _)| row)
        .collect();
    let could_be_row =
        |row: &Row| row.inner().iter().all(|cell| is_blank(cell) || marks.is_mark(cell));
    let Some(model) = others
        .iter()
        .copied()
        .max_by_key(|row| row.cells.len())
        .or_else(|| empty_model(lines, options))
    else {
        return lines.iter().map(|(_, is_stroked)| !is_stroked).collect();
    };

    let cells = || others.iter().flat_map(|row| row.inner()).copied();
    let dashes_are_rules = marks.custom().is_none()
        && !cells().any(|cell| cell.trim() == "-")
        && (cells().any(is_blank)
            || others
                .iter()
                .any(|row| !labels::count(row.filled()) && spell_empty(row.filled(), marks))
            || spell_empty(cells(), marks));
    let is_row = |row: &Row| {
        row.separator == model.separator
            && row.cells.len() <= model.cells.len()
            && could_be_row(row)
            && !(dashes_are_rules && row.filled().all(|cell| cell.trim() == "-"))
    };
    lines.iter().map(|(row, is_stroked)| !is_stroked || is_row(row)).collect()
}

/// In a grid of strokes alone, a line that shows what its rows look like.
fn empty_model<'r, 'a>(lines: &'r [(Row<'a>, bool)], options: &Options) -> Option<&'r Row<'a>> {
    let is_uniform = |row: &&Row| {
        let mut cells = row.inner().iter().map(|cell| cell.trim());
        cells
            .next()
            .is_some_and(|first| options.marks.is_mark(first) && cells.all(|cell| cell == first))
            && Some(row.inner().len()) != options.area()
    };
    let candidates = || lines.iter().map(|(row, _)| row).filter(is_uniform);
    let model = candidates()
        .min_by_key(|row| (Some(row.inner().len()) != options.width(), row.separator))?;
    // One such line is a rule, and so are two that are not as wide as a board.
    let alike = candidates()
        .filter(|row| (row.separator, row.cells.len()) == (model.separator, model.cells.len()))
        .count();
    let is_wide_as_board = options.width().is_none_or(|width| width == model.inner().len());
    (alike > 2 || (alike == 2 && is_wide_as_board)).then_some(model)
}
