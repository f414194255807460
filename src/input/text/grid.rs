//! A grid is accepted when exactly one of its readings is a board of the expected size.

use super::block::Block;
use super::cells::Row;
use super::misfit;
use super::readings::{self, Edges, Evidence, Reading};
use crate::input::fault::Fault;
use crate::input::{Options, table};
use crate::{Board, Error, ErrorKind};

/// The board that these lines show; `None` if they are decoration alone.
/// `heading` is the prose right above them.
pub(crate) fn board<'a>(
    lines: &[&'a str],
    heading: Option<&str>,
    options: &Options,
) -> Option<Result<Board, Fault<'a>>> {
    let block = Block::new(lines, options);
    let grid = Grid { block: &block, heading, options };
    match block.rows.as_slice() {
        [] => None,
        // A header or footer that a blank line parts from its grid.
        [row] if is_stray_header(row, options) => None,
        [row] if options.size.is_none() || lines.len() == 1 => {
            Some(table::flat_board(row.inner(), options))
        }
        rows => Some(
            rows.iter()
                .try_for_each(|row| table::refuse_ellipsis(&row.cells))
                .and_then(|()| grid.board()),
        ),
    }
}

fn is_stray_header(row: &Row, options: &Options) -> bool {
    Some(row.filled().count()) == options.width() && row.is_header(&options.marks)
}

struct Grid<'b, 'a> {
    block: &'b Block<'a>,
    heading: Option<&'b str>,
    options: &'b Options,
}

impl<'a> Grid<'_, 'a> {
    fn board(&self) -> Result<Board, Fault<'a>> {
        let options = self.options;
        let plain = self.readings(Edges::default());
        let as_cells = match self.only(self.fitting(plain.iter())) {
            // With a size to fit, an edge that merely counts is a row or column like any other.
            Some(Ok(board)) if options.size.is_some() && !options.labels => return Ok(board),
            other => other,
        };

        let labelled: Vec<_> =
            Edges::every_choice().skip(1).flat_map(|edges| self.readings(edges)).collect();
        let with =
            |least| self.fitting(labelled.iter().filter(move |reading| reading.evidence >= least));
        let least = if matches!(as_cells, Some(Ok(_))) && !options.labels {
            Evidence::Layout
        } else {
            Evidence::Content
        };
        if let Some(result) = self.only(with(least)) {
            return result;
        }
        let doubtful = with(Evidence::None);
        let result = match doubtful.first() {
            _ if options.labels && !labelled.is_empty() => self.only(doubtful),
            Some(reading) if as_cells.is_none() => Some(Err(self.labels_or_cells(reading).into())),
            _ => as_cells,
        };
        result.unwrap_or_else(|| Err(self.wrong_shape(plain.iter().chain(&labelled))))
    }

    fn readings(&self, edges: Edges) -> Vec<Reading> {
        readings::with_labels(edges, self.block, self.heading, self.options)
    }

    /// Those of the expected size; with no size to go by, those that find the most labels.
    fn fitting<'r>(&self, readings: impl Iterator<Item = &'r Reading> + Clone) -> Vec<&'r Reading> {
        let most = readings.clone().map(|reading| reading.labels.count()).max();
        let fits = |reading: &&Reading| match self.options.size {
            Some(_) => table::fits(&reading.table(self.block), self.options),
            None => Some(reading.labels.count()) == most,
        };
        readings.filter(fits).collect()
    }

    /// The one board that these readings give, if there are any.
    fn only(&self, readings: Vec<&Reading>) -> Option<Result<Board, Fault<'a>>> {
        let mut results = readings
            .iter()
            .map(|reading| (reading, table::board(&reading.table(self.block), self.options)));
        let (mut chosen, mut result) = results.next()?;
        for (other, rival) in results {
            match (&result, rival) {
                (Ok(board), Ok(rival)) if *board != rival => {
                    return Some(Err(
                        two_boards((chosen.labels, board), (other.labels, &rival)).into()
                    ));
                }
                (Err(_), Ok(rival)) => (chosen, result) = (other, Ok(rival)),
                _ => {}
            }
        }
        Some(result)
    }

    fn labels_or_cells(&self, reading: &Reading) -> Error {
        let rows = &self.block.rows;
        let whole = format!("{}x{}", rows.len(), rows[rows.len() / 2].inner().len());
        let message =
            format!("the {} may hold labels, or be part of a {whole} board", name(reading.labels));
        ErrorKind::Ambiguous
            .because(message)
            .with_hint(format!("pass --labels for labels, or --size {whole} for cells"))
    }

    /// Why no reading fits, told of the likeliest one.
    fn wrong_shape<'r>(&self, readings: impl Iterator<Item = &'r Reading>) -> Fault<'a> {
        let (rows, options) = (self.block.rows.as_slice(), self.options);
        let credible =
            readings.filter(|reading| options.labels || reading.evidence > Evidence::None);
        let table = match credible.min_by_key(|reading| std::cmp::Reverse(reading.labels.count())) {
            Some(reading) => reading.table(self.block),
            None => {
                let is_heading = |index: usize| {
                    (index == 0 || index + 1 == rows.len())
                        && is_stray_header(&rows[index], options)
                };
                (0..rows.len())
                    .filter(|&index| !is_heading(index))
                    .map(|index| rows[index].inner())
                    .collect()
            }
        };
        misfit::explain(rows, &table, options)
    }
}

fn two_boards(one: (Edges, &Board), other: (Edges, &Board)) -> Error {
    if one.0 == other.0 {
        let (inside, whole) = (one.1.size(), other.1.size());
        let message =
            format!("the outer bars may be a border ({inside}), or part off empty cells ({whole})");
        return ErrorKind::Ambiguous.because(message).with_hint("give the shape with --size");
    }
    let message =
        format!("either the {} or the {} may hold the labels", name(one.0), name(other.0));
    ErrorKind::Ambiguous
        .because(message)
        .with_hint("remove the labels, or set them apart with a rule")
}

fn name(edges: Edges) -> String {
    let names = [
        (edges.top, "first row"),
        (edges.bottom, "last row"),
        (edges.left, "first column"),
        (edges.right, "last column"),
    ];
    names
        .into_iter()
        .filter(|(is_labels, _)| *is_labels)
        .map(|(_, name)| name)
        .collect::<Vec<_>>()
        .join(" and ")
}
