//! One row of a CSV table, cut into its fields.

use std::ops::Range;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use crate::input::MAX_TEXT;
use crate::input::source::{Source, too_much_text};
use crate::{Error, ErrorKind};

/// A wider row holds no board, and keeping its fields would take many times its length.
const MOST_COLUMNS: usize = 20_000_000;

#[derive(Default)]
pub(crate) struct CsvRow {
    pub line: u64,
    /// How many line ends are inside its quotes.
    inner_ends: u64,
    /// As it is in the input, without its last line end.
    pub written: String,
    /// The fields without their quotes, one after another, and where each ends.
    text: String,
    ends: Vec<usize>,
    pub error: Option<Error>,
}

impl CsvRow {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn fields(&self, columns: Range<usize>) -> impl Iterator<Item = &str> {
        let start = columns.start.checked_sub(1).map_or(0, |before| self.ends[before]);
        let mut rest = &self.text[start..];
        self.ends[columns].iter().map(move |&end| {
            let field;
            (field, rest) = rest.split_at(rest.len() + end - self.text.len());
            field
        })
    }

    pub fn is_blank(&self) -> bool {
        self.fields(0..self.len()).all(|field| field.trim().is_empty())
    }

    pub fn is_too_long(&self) -> bool {
        self.error.as_ref().is_some_and(|error| error.kind() == ErrorKind::Limit)
    }

    /// Whether a field goes on after its closing quote. The CSV parser allows that, and so takes
    /// any later quote for the end of a stray one.
    fn has_text_after_a_quote(&self) -> bool {
        let mut rest = self.written.as_str();
        self.fields(0..self.len()).any(|field| {
            let quotes = if rest.starts_with('"') { 2 + field.matches('"').count() } else { 0 };
            let (written, later) = rest.split_at_checked(field.len() + quotes).unwrap_or_default();
            rest = later.get(1..).unwrap_or_default();
            quotes > 0 && !written.trim_end_matches(' ').ends_with('"')
        })
    }

    pub fn consume(&self, source: &mut Source) {
        source.consume_lines(self.written.len(), self.inner_ends);
        source.skip_line();
    }
}

pub(super) struct Splitter {
    parser: Box<Reader>,
    separator: u8,
}

impl Splitter {
    pub fn new(separator: u8) -> Self {
        Self { parser: Box::new(ReaderBuilder::new().delimiter(separator).build()), separator }
    }

    /// The row with which the source begins, which is not consumed. It reuses the buffers of `old`.
    pub fn first_row(&mut self, source: &mut Source, old: CsvRow) -> Option<CsvRow> {
        source.byte(0)?;
        self.parser.reset();
        let mut row = CsvRow { line: source.line, inner_ends: 0, ..old };
        let mut text = std::mem::take(&mut row.text).into_bytes();
        text.clear();
        row.written.clear();
        row.ends.clear();
        row.error = loop {
            let start = row.written.len();
            let end = source.line_end(start);
            let line = &source.window()[start..end];
            let columns = row.len() + memchr::memchr_iter(self.separator, line.as_bytes()).count();
            if columns > MOST_COLUMNS || end > MAX_TEXT {
                break Some(too_much_text());
            }
            row.written.extend([line, "\n"]);
            let length = text.len();
            let count = row.len();
            text.resize(length + line.len() + 2, 0);
            row.ends.resize(columns + 1, 0);
            let line = &row.written.as_bytes()[start..];
            let (result, _, bytes, fields) =
                self.parser.read_record(line, &mut text[length..], &mut row.ends[count..]);
            text.truncate(length + bytes);
            row.ends.truncate(count + fields);
            if result == ReadRecordResult::Record || end == 0 {
                break None;
            }
            if source.byte(end + 1).is_none() {
                let why = "a quote in this row is never closed, and has swallowed the table";
                break Some(ErrorKind::Syntax.because(why));
            }
            row.inner_ends += 1;
        };
        row.error = source.take_overflow().or(row.error.take());
        row.written.pop();
        // Only quotes and separators were taken out, so this cannot fail.
        row.text = String::from_utf8(text).ok()?;
        if row.error.is_none() && row.inner_ends > 0 && row.has_text_after_a_quote() {
            let why = "a stray quote in this row has swallowed the rows after it";
            row.error = Some(ErrorKind::Syntax.because(why).with_hint("close it, or double it"));
        }
        Some(row)
    }
}
