//! A second look at the lines that made no board. What is laid out like a board is read or refused,
//! whatever its cells hold, and is never skipped.

use std::collections::BTreeSet;
use std::mem::take;

use super::candidate::{Candidate, Setting};
use super::found::are_meant_as_cells;
use super::{prompt, row};
use crate::input::Options;
use crate::input::cells::{Marks, Texts, integer, is_number, matrix};
use crate::input::records::Entry;
use crate::input::source::Passage;
use crate::input::text::{Row, grid};
use crate::{Board, Cell, Error, ErrorKind, Size};

/// Rows that are split alike, with nothing but blank lines and signs between them.
#[derive(Default)]
pub(super) struct Lookalike {
    /// The text above the first row, which may end in an earlier one.
    above: Option<Passage>,
    rows: Vec<Candidate>,
    /// The last line of signs since the last row.
    signs: Option<Passage>,
    /// What lay between the last two rows.
    last_spacing: Spacing,
    /// That of a part of these rows, which stands unless all of them together explain more.
    error: Option<Entry>,
}

#[derive(Default, PartialEq)]
struct Spacing {
    lines: u64,
    signs: Option<String>,
}

impl Lookalike {
    /// Takes a line that is in no board, with the row that the search saw in it. Returns the entry
    /// of the rows above if the line ends them.
    pub fn add(
        &mut self,
        line: &Passage,
        seen: Option<Candidate>,
        size: Size,
        options: &Options,
    ) -> Option<Entry> {
        let is_known = self.rows.last().is_some_and(|last| last.line.line >= line.line);
        if is_known || line.text.trim().is_empty() {
            return None;
        }
        let found = row_in(line, seen, options);
        let has_signs_alone = !line.text.contains(char::is_alphanumeric);
        if let Some(row) = &found {
            self.part_from_prompt(row, options);
        }
        match found {
            Some(_) if has_signs_alone && self.is_divider(line, size) => self.end(size, options),
            Some(row) if self.is_like_last(&row) || !has_signs_alone || self.rows.is_empty() => {
                self.add_row(row, size, options)
            }
            _ if has_signs_alone => {
                self.signs = Some(line.clone());
                None
            }
            _ => {
                let entry = self.end(size, options);
                self.above = Some(line.clone());
                entry
            }
        }
    }

    /// Holds the error of the rows that were added last. Returns any that was held before.
    pub fn hold(&mut self, error: Entry) -> Option<Entry> {
        self.error.replace(error)
    }

    /// Whether a line such as `* * *` follows enough rows, none of which has its sign.
    fn is_divider(&self, line: &Passage, size: Size) -> bool {
        let Some(sign) = line.text.trim().chars().next() else { return false };
        self.rows.len() >= size.rows && self.rows.iter().all(|row| !row.body.text.contains(sign))
    }

    fn is_like_last(&self, row: &Candidate) -> bool {
        self.rows.last().is_some_and(|last| last.shape.separator == row.shape.separator)
    }

    fn add_row(&mut self, row: Candidate, size: Size, options: &Options) -> Option<Entry> {
        let Some(last) = self.rows.last() else {
            self.signs = None;
            self.rows.push(row);
            return None;
        };
        let spacing = Spacing {
            lines: row.line.line - last.line.line,
            signs: self.signs.take().map(|signs| signs.text.trim().to_owned()),
        };
        let is_divided = self.rows.len() >= size.rows && spacing != self.last_spacing;
        let is_prompted =
            row.prefix_words > last.prefix_words || row::names_other_line(row.prefix(), options);
        let is_next_grid = is_divided || is_prompted || !self.is_like_last(&row);
        let entry = if is_next_grid { self.end(size, options) } else { None };
        self.last_spacing = spacing;
        // With a header and a footer there are two more. A further one shows that it is no board.
        if self.rows.len() > size.rows + 2 {
            self.rows.pop();
        }
        self.rows.push(row);
        entry
    }

    /// The first row that stands alone shows where a prompt above it ends.
    fn part_from_prompt(&mut self, row: &Candidate, options: &Options) {
        let above = match &self.rows[..] {
            [] => self.above.as_ref(),
            [first] => Some(&first.line),
            _ => None,
        };
        if let Some(first) = above.and_then(|above| prompt::row_behind(above, row, options)) {
            self.rows = vec![first];
        }
    }

    /// The entry that the rows so far are, if they are one.
    pub fn end(&mut self, size: Size, options: &Options) -> Option<Entry> {
        let Self { rows, error, .. } = take(self);
        entry(&rows, size, options).or(error)
    }
}

fn row_in(line: &Passage, seen: Option<Candidate>, options: &Options) -> Option<Candidate> {
    let short = row::with_short_cells(line, options);
    match seen {
        _ if short.as_ref().is_some_and(|short| short.start == 0) => short,
        Some(seen) if seen.setting == Setting::InSentence || seen.has_twin => None,
        Some(seen) if seen.is_row() && (seen.shape.is_exact || short.is_none()) => Some(seen),
        _ => short,
    }
}

fn entry(rows: &[Candidate], size: Size, options: &Options) -> Option<Entry> {
    if !(size.rows.max(2)..=size.rows + 2).contains(&rows.len()) {
        return None;
    }
    let bodies: Vec<_> = rows.iter().map(|row| row.body.clone()).collect();
    let split: Vec<_> = bodies.iter().map(|body| Row::split(&body.text, options)).collect();
    let cells = split.iter().flat_map(Row::inner).copied();
    let has_letters = rows.iter().any(|row| row.shape.has_letters);
    if !has_letters
        && !are_meant_as_cells(cells.clone(), &options.marks)
        && !have_strange_marks(cells, &options.marks)
    {
        return None;
    }
    let board = match as_grid(&bodies, options) {
        Some(Ok(board)) if board.count(Cell::Empty) == size.area() => return None,
        Some(board) => board,
        None if rows.len() == size.rows => Err(error_in_cells(&split, &bodies, options)?),
        None => return None,
    };
    Some(Entry::shown(&bodies, board, &options.marks))
}

/// Whether some cells are free, and the others hold just one or two signs that are no numbers. With
/// pictures such as `⚪`, a third sign may stand for the free cells.
fn have_strange_marks<'a>(cells: impl Texts<'a>, marks: &Marks) -> bool {
    let mut has_free_cell = false;
    let mut signs = BTreeSet::new();
    for (index, cell) in (0..).zip(cells) {
        let is_own = |number| number == index || number == index + 1;
        if marks.cell(cell) == Some(Cell::Empty) || integer(cell.trim()).is_some_and(is_own) {
            has_free_cell = true;
        } else {
            signs.insert(cell.trim());
        }
    }
    if !has_free_cell {
        return (2..=3).contains(&signs.len()) && signs.iter().all(|sign| !sign.is_ascii());
    }
    (1..=2).contains(&signs.len()) && !signs.into_iter().any(is_number)
}

/// `None` if the grid has another shape than a board.
fn as_grid(bodies: &[Passage], options: &Options) -> Option<Result<Board, Error>> {
    let texts: Vec<_> = bodies.iter().map(|body| &*body.text).collect();
    match grid::board(&texts, None, options)? {
        Err(fault) if fault.error.kind() == ErrorKind::Shape => None,
        board => Some(board.map_err(|fault| fault.among(bodies))),
    }
}

/// A row of strange signs, such as `# # #`, is a rule to the reader of grids.
fn error_in_cells(rows: &[Row], bodies: &[Passage], options: &Options) -> Option<Error> {
    let cells = rows.iter().map(|row| row.inner().iter().copied());
    let fault = matrix::board(cells, options).err()?;
    (fault.error.kind() != ErrorKind::Shape).then(|| fault.among(bodies))
}
