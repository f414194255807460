//! The reader of boards, a subject in each file.

mod any_layout;
mod borders;
mod fast_paths;
mod hints;
mod labels;
mod limits;
mod lines;
mod prose;
mod search;
mod values;

use boardstate::input::{Boards, Options};
use boardstate::{ErrorKind, Size};

use crate::{Matrix, matrix};

fn read(text: &[u8], rows: usize, columns: usize) -> Vec<Result<Matrix, ErrorKind>> {
    read_with(text, Options::new(Size::new(rows, columns).ok()))
}

fn read_with(text: &[u8], options: Options) -> Vec<Result<Matrix, ErrorKind>> {
    let mut boards = Boards::new(text, options);
    std::iter::from_fn(|| {
        Some(boards.next_record().ok()??.content.map(matrix).map_err(|error| error.kind()))
    })
    .collect()
}

/// A record's line, with its kind of error if it has one.
type Summary = (u64, Option<ErrorKind>);

fn records(text: &str, options: Options) -> Vec<Summary> {
    let mut boards = Boards::new(text.as_bytes(), options);
    let next = || {
        let record = boards.next_record().unwrap()?;
        Some((record.line, record.content.err().map(|error| error.kind())))
    };
    std::iter::from_fn(next).collect()
}

const GOOD: Option<ErrorKind> = None;
const DOUBTFUL: Option<ErrorKind> = Some(ErrorKind::Ambiguous);
const SHAPE: Option<ErrorKind> = Some(ErrorKind::Shape);
const GRID: &str = "XO.\n...\n...\n\n";

#[track_caller]
fn assert_records(options: &Options, cases: &[(&str, &[Summary])]) {
    for &(text, expected) in cases {
        let text = text.replace("GRID ", GRID);
        assert_eq!(records(&text, options.clone()), expected, "\n{text}");
    }
}
