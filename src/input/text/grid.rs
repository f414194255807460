//! A grid is accepted when exactly one of its readings is a board of the expected size.

use std::cmp::Reverse;
use std::ops::Range;

use super::block::{Block, Edges, without_ends};
use super::labels::{Evidence, Labels, is_stray_header};
use super::row::Row;
use super::separator::Separator;
use super::spaces;
use super::{borders, diagnose, margin};
use crate::input::Options;
use crate::input::cells::matrix;
use crate::input::source::Fault;
use crate::{Board, Error, ErrorKind, Size};

/// The board that these lines show; `None` if they are decoration alone.
/// `heading` is the prose right above them.
pub(crate) fn board(
    lines: &[&str],
    heading: Option<&str>,
    options: &Options,
) -> Option<Result<Board, Fault>> {
    let mut block = Block::new(lines, options);
    let body = block.between_headers();
    margin::remove(&mut block, body.clone(), options);
    borders::remove_outer_bars(&mut block, body, options);
    block.drop_blank_rows(&options.marks);
    match block.rows.as_slice() {
        [] => None,
        // A header or footer that a blank line separates from its grid.
        [row] if is_stray_header(row, options) => None,
        [row] if options.size.is_none() || lines.len() == 1 => {
            Some(matrix::flat_board(row.inner().iter().copied(), options))
        }
        _ => Some(Grid { block, heading, options }.board()),
    }
}

struct Grid<'b, 'a> {
    block: Block<'a>,
    heading: Option<&'b str>,
    options: &'b Options,
}

/// One way to find the cells in a block.
#[derive(Clone)]
struct Reading {
    rows: Range<usize>,
    columns: Range<usize>,
    labels: Edges,
    evidence: Evidence,
}

impl Reading {
    fn has_size(&self, size: Size) -> bool {
        self.rows.len() == size.rows && self.columns.len() == size.columns
    }
}

type Choice = Result<(Reading, Board), Fault>;

impl<'a> Grid<'_, 'a> {
    fn board(&self) -> Result<Board, Fault> {
        let (reading, board) = self.choose()?;
        if self.options.size.is_some() {
            return Ok(board);
        }
        let rows: Vec<_> = self.rows(&reading).collect();
        if self.block.has_lost_last_row
            || diagnose::empty_cells_may_be_decoration(&rows, &self.options.marks)
        {
            let why = "the blanks or strokes of this grid may be empty cells, or decoration";
            return Err(ErrorKind::Ambiguous
                .because(why)
                .with_hint("give its shape with --size")
                .into());
        }
        let lines = &self.block.rows;
        let is_bare = lines.iter().all(|line| line.separator == Separator::Nothing);
        if (is_bare && spaces::may_be_gaps(&rows))
            || spaces::may_be_cells(lines, &self.options.marks)
        {
            return Err(spaces::doubt());
        }
        Ok(board)
    }

    /// The one place where a reading is chosen.
    fn choose(&self) -> Choice {
        let options = self.options;
        for row in &self.block.rows {
            matrix::refuse_ellipsis(row.cells.iter().copied())?;
        }
        let unlabelled = self.readings(Edges::default());
        let as_cells = match self.only_board(self.fitting(&unlabelled, Evidence::None)) {
            // With a size to fit, an edge that merely counts is a row or column like any other.
            Some(Ok(choice)) if options.size.is_some() && !options.labels => return Ok(choice),
            other => other,
        };

        let labelled: Vec<_> =
            Edges::every_choice().flat_map(|edges| self.readings(edges)).collect();
        let cells_make_a_board = matches!(as_cells, Some(Ok(_))) && !options.labels;
        let needed = if cells_make_a_board { Evidence::Layout } else { Evidence::Content };
        if let Some(choice) = self.only_board(self.fitting(&labelled, needed)) {
            return choice;
        }

        let doubtful = self.fitting(&labelled, Evidence::None);
        let choice = if options.labels && !labelled.is_empty() {
            self.only_board(doubtful)
        } else {
            as_cells.or_else(|| Some(Err(self.labels_or_cells(doubtful.first()?).into())))
        };
        choice.unwrap_or_else(|| Err(self.wrong_shape(unlabelled.iter().chain(&labelled))))
    }

    /// The readings that take just these edges for labels.
    fn readings(&self, edges: Edges) -> Vec<Reading> {
        let Some(body) = self.block.body(edges) else { return Vec::new() };
        let Some(labels) = Labels::propose(&body, self.options) else { return Vec::new() };
        let mut readings = Vec::new();
        for columns in borders::propose(&body, labels.between(), self.options) {
            if !columns.is_empty()
                && let Some(evidence) = labels.evidence(&columns, self.heading)
            {
                readings.push(Reading {
                    rows: body.range.clone(),
                    columns,
                    labels: edges,
                    evidence,
                });
            }
        }
        readings
    }

    fn rows(&self, reading: &Reading) -> impl Iterator<Item = &[&'a str]> + Clone {
        let rows = &self.block.rows[reading.rows.clone()];
        rows.iter().map(|row| &row.cells[reading.columns.clone()])
    }

    /// Of the readings with the evidence `needed`, those of the expected size; with no size to go
    /// by, those that find the most labels.
    fn fitting<'r>(&self, readings: &'r [Reading], needed: Evidence) -> Vec<&'r Reading> {
        let evident = readings.iter().filter(|reading| reading.evidence >= needed);
        if let Some(size) = self.options.written_size() {
            return evident.filter(|reading| reading.has_size(size)).collect();
        }
        let most_labels = evident.clone().map(|reading| reading.labels.count()).max();
        evident.filter(|reading| Some(reading.labels.count()) == most_labels).collect()
    }

    /// The one board that these readings give; `None` if there are no readings.
    fn only_board(&self, readings: Vec<&Reading>) -> Option<Choice> {
        let mut choice: Option<Choice> = None;
        for reading in readings {
            let rows = self.rows(reading).map(|cells| cells.iter().copied());
            match (&choice, matrix::board(rows, self.options)) {
                (Some(Ok((chosen, board))), Ok(rival)) if *board != rival => {
                    let error = two_boards((chosen.labels, board), (reading.labels, &rival));
                    return Some(Err(error.into()));
                }
                (None | Some(Err(_)), Ok(board)) => choice = Some(Ok((reading.clone(), board))),
                (None, Err(fault)) => choice = Some(Err(fault)),
                _ => {}
            }
        }
        choice
    }

    fn labels_or_cells(&self, reading: &Reading) -> Error {
        let rows = &self.block.rows;
        let whole = format!("{}x{}", rows.len(), rows[rows.len() / 2].inner().len());
        let edges = name(reading.labels);
        ErrorKind::Ambiguous
            .because(format!("the {edges} may hold labels, or be part of a {whole} board"))
            .with_hint(format!("pass --labels for labels, or --size {whole} for cells"))
    }

    /// Why no reading fits, told of the likeliest one.
    fn wrong_shape<'r>(&self, readings: impl Iterator<Item = &'r Reading>) -> Fault {
        let options = self.options;
        let likeliest = readings
            .filter(|reading| options.labels || reading.evidence > Evidence::None)
            .min_by_key(|reading| Reverse(reading.labels.count()));
        let table = match likeliest {
            Some(reading) => self.rows(reading).collect::<Vec<_>>(),
            None => self.without_headers().iter().map(Row::inner).collect(),
        };
        diagnose::explain(&self.block.rows, &table, options)
    }

    fn without_headers(&self) -> &[Row<'a>] {
        let rows = &self.block.rows;
        let has_header = rows.first().is_some_and(|row| is_stray_header(row, self.options));
        let has_footer = rows.last().is_some_and(|row| is_stray_header(row, self.options));
        &rows[without_ends(0..rows.len(), has_header, has_footer)]
    }
}

fn two_boards((labels, board): (Edges, &Board), (rival_labels, rival): (Edges, &Board)) -> Error {
    if labels == rival_labels {
        let inside = board.size();
        let whole = rival.size();
        let why =
            format!("the outer bars may be a border ({inside}), or lie between cells ({whole})");
        return ErrorKind::Ambiguous.because(why).with_hint("give the shape with --size");
    }
    let why =
        format!("either the {} or the {} may hold the labels", name(labels), name(rival_labels));
    ErrorKind::Ambiguous.because(why).with_hint("remove the labels, or set them apart with a rule")
}

fn name(edges: Edges) -> String {
    edges.names().collect::<Vec<_>>().join(" and ")
}
