//! A CSV table with a header. Each row is one record, and keys name its columns.

use std::io::{self, Read};
use std::ops::Range;

use csv::{Reader, ReaderBuilder, StringRecord, Terminator};

use super::record::Tags;
use crate::error::counted;
use crate::input::MAX_TEXT;
use crate::input::brackets::json;
use crate::input::fault::quote;
use crate::input::source::{Source, newlines, too_much_text};
use crate::{Error, ErrorKind};

/// A wider row holds no board, and keeping its fields would take many times its length.
const MOST_COLUMNS: usize = 20_000_000;

pub(crate) struct Table<'r> {
    reader: Reader<Feed<'r>>,
    header: StringRecord,
    header_line: u64,
    /// The row that was read last.
    row: StringRecord,
    /// The columns of the usual tags, and of the fields that were asked for.
    tag_columns: [Option<usize>; Tags::KEYS.len()],
    asked_columns: Vec<Option<usize>>,
}

impl<'r> Table<'r> {
    /// Reads as far as the header. `content_key` is no tag, and `paths` are further ones.
    pub fn open(mut source: Source<'r>, content_key: &str, paths: &[String]) -> Self {
        let delimiter = skip_to_header(&mut source);
        let feed = Feed {
            source,
            delimiter,
            given: 0,
            delimiters: 0,
            last_line_end: b"\n",
            state: State::Open,
        };
        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .terminator(Terminator::Any(b'\n'))
            .from_reader(feed);
        let mut table = Self {
            header: StringRecord::new(),
            header_line: reader.get_ref().source.line_number(0),
            reader,
            row: StringRecord::new(),
            tag_columns: [None; Tags::KEYS.len()],
            asked_columns: Vec::new(),
        };
        if let Some((_, Ok(()))) = table.read() {
            table.header = table.row.clone();
        }
        let is_tag = |key: &str| !key.eq_ignore_ascii_case(content_key);
        table.tag_columns = Tags::KEYS.map(|key| table.column(key).filter(|_| is_tag(key)));
        table.asked_columns = paths.iter().map(|path| table.column(path)).collect();
        table
    }

    pub fn take_failure(&mut self) -> io::Result<()> {
        self.reader.get_mut().source.take_failure()
    }

    /// The column that a key names, or the run of them that `FIRST..LAST` does. The error says that
    /// `option` names it.
    pub fn columns(&self, key: &str, option: &str) -> Result<Range<usize>, Error> {
        let (first, last) = match key.split_once("..") {
            Some(ends) if self.column(key).is_none() => ends,
            _ => (key, key),
        };
        let start = self.only_column(first, option)?;
        let end = self.only_column(last, option)?;
        if end < start {
            let message = format!("the column {} comes before {}", quote(last), quote(first));
            return Err(ErrorKind::Syntax.because(message).on_line(self.header_line));
        }
        Ok(start..end + 1)
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns_named(name).next()
    }

    /// A column in the same letter case wins over others.
    fn columns_named(&self, name: &str) -> impl Iterator<Item = usize> {
        let is_exact = self.header.iter().any(|column| column.trim() == name);
        let folded = name.to_lowercase();
        (0..self.header.len()).filter(move |&index| match self.header[index].trim() {
            column if is_exact => column == name,
            column => column.to_lowercase() == folded,
        })
    }

    fn only_column(&self, name: &str, option: &str) -> Result<usize, Error> {
        const SHOWN: usize = 12;
        let mut found = self.columns_named(name);
        let error = match (found.next(), found.next()) {
            (Some(index), None) => return Ok(index),
            (Some(_), Some(_)) => ErrorKind::Syntax
                .because(format!("the table has two columns named {}", quote(name))),
            _ if self.header.is_empty() => {
                ErrorKind::Syntax.because("no header, and so no board in the input")
            }
            _ => {
                let mut names: Vec<_> = self.header.iter().take(SHOWN).map(quote).collect();
                if self.header.len() > SHOWN + 1 {
                    names.push("…".to_owned());
                }
                names.extend(self.header.iter().skip(SHOWN).last().map(quote));
                let (name, names) = (quote(name), names.join(", "));
                ErrorKind::Syntax
                    .because(format!(
                        "the table has no column {name}; its first line names {names}"
                    ))
                    .with_hint(format!(
                        "name a column with {option} NAME, or a run of them with {option} \
                         FIRST..LAST; the header has to be the first line"
                    ))
            }
        };
        Err(error.on_line(self.header_line))
    }

    /// Reads the next row, and gives its line. Rows of blanks are skipped, unless all their columns
    /// are `cells`.
    pub fn next_row(&mut self, cells: &Range<usize>) -> Option<(u64, Result<(), Error>)> {
        let width = self.header.len();
        loop {
            let (line, result) = self.read()?;
            let is_all_cells = cells.len() == width && self.row.len() == width && width > 1;
            if result.is_ok() && !is_all_cells && self.row.iter().all(is_blank) {
                continue;
            }
            return Some((line, result.and_then(|()| self.validate_width())));
        }
    }

    /// A row with a field too many or too few may have its others in the wrong columns.
    fn validate_width(&self) -> Result<(), Error> {
        let width = self.header.len();
        if self.row.len() == width
            || (self.row.len() > width && self.row.iter().skip(width).all(is_blank))
        {
            return Ok(());
        }
        let fields = counted(self.row.len(), "field");
        Err(ErrorKind::Shape.because(format!("the row has {fields}, but the header has {width}")))
    }

    fn read(&mut self) -> Option<(u64, Result<(), Error>)> {
        let feed = self.reader.get_mut();
        feed.given = 0;
        feed.delimiters = 0;
        // The feed gives valid text and no error, so the reader has no way to fail.
        if !self.reader.read_record(&mut self.row).unwrap_or(false) {
            return None;
        }
        // The reader's own position for a row is before any blank lines, so count back from its end.
        let state = self.reader.get_ref().state;
        let lines = newlines(self.row.as_slice().as_bytes()) + u64::from(state == State::Open);
        let line = self.header_line + self.reader.position().line() - 1 - lines;
        Some((
            line,
            match state {
                State::Open => Ok(()),
                State::Ended => Err(ErrorKind::Syntax.because(
                    "a quote in this row is never closed, so the rest of the table is in its field",
                )),
                State::PastLimit => Err(too_much_text()),
            },
        ))
    }

    pub fn fields(&self, columns: Range<usize>) -> impl ExactSizeIterator<Item = &str> + Clone {
        columns.map(|column| self.row.get(column).unwrap_or_default())
    }

    pub fn tags(&self) -> Tags {
        let field = |column: Option<usize>| self.row.get(column?);
        let mut tags = Tags::default();
        for (index, &column) in self.tag_columns.iter().enumerate() {
            let text = if index == Tags::ID { field(column) } else { field(column).map(str::trim) };
            if let Some(text) = text.filter(|text| !text.is_empty()) {
                tags.values().usual[index] = Some(json::string(text));
            }
        }
        for &column in &self.asked_columns {
            tags.values().asked.push(field(column).map(|text| json::string(text.trim())));
        }
        tags
    }
}

fn is_blank(field: &str) -> bool {
    field.trim().is_empty()
}

/// Passes empty rows, and returns the separator that the header has most of outside quotes.
fn skip_to_header(source: &mut Source) -> u8 {
    const DELIMITERS: [u8; 3] = *b";\t,";
    loop {
        let (line, next) = source.line_at(0);
        let text = source.text(line);
        if next == 0 || !text.bytes().all(|byte| byte == b' ' || DELIMITERS.contains(&byte)) {
            let unquoted = text.split('"').step_by(2).flat_map(str::bytes);
            let count =
                |&delimiter: &u8| unquoted.clone().filter(|&byte| byte == delimiter).count();
            return DELIMITERS.into_iter().max_by_key(count).unwrap_or(b',');
        }
        source.consume(next);
    }
}

/// Hands the decoded text to the CSV reader, with a line end after the last row, and ends it at a
/// row that is past the limit.
struct Feed<'r> {
    source: Source<'r>,
    delimiter: u8,
    /// How many bytes it has given for the current row, and how many of them were delimiters.
    given: usize,
    delimiters: usize,
    last_line_end: &'static [u8],
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Open,
    Ended,
    PastLimit,
}

impl Read for Feed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.given > MAX_TEXT || self.delimiters > MOST_COLUMNS {
            self.state = State::PastLimit;
        }
        if self.state != State::Open {
            return Ok(0);
        }
        if self.source.byte(0).is_none() {
            let count = self.last_line_end.read(buffer)?;
            self.state = if count == 0 { State::Ended } else { State::Open };
            return Ok(count);
        }
        let window = self.source.window();
        let fits = |&end: &usize| window.is_char_boundary(end);
        let length = (0..=buffer.len().min(window.len())).rfind(fits).unwrap_or(0);
        let bytes = &window.as_bytes()[..length];
        buffer[..length].copy_from_slice(bytes);
        self.given += length;
        self.delimiters += memchr::memchr_iter(self.delimiter, bytes).count();
        self.source.consume_lines(length, 0);
        Ok(length)
    }
}
