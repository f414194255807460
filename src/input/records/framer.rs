//! The one place where an input is cut up as `--lines` and `--csv` say, for boards and for games.

use std::io;

use super::table::Table;
use crate::Error;
use crate::input::options::Key;
use crate::input::source::{Failure, Source};
use crate::input::{Framing, Options, ReadError};

pub(crate) enum Frame<'a, 'r> {
    /// The whole input, for its reader to cut up.
    Input(Source<'r>),
    /// A line, which has to hold just one record.
    Line(Source<'r>),
    /// A line that broke the limit.
    TooLong(Error),
    /// A table, at its next row.
    Row(&'a Table),
}

type NextFrame<'a, 'r> = Result<Option<Frame<'a, 'r>>, ReadError>;

pub(crate) struct Framer<'r> {
    /// `None` once it has been given away.
    source: Option<Source<'r>>,
    /// A table's header is read when its first row is asked for.
    table: Option<Table>,
    /// Whether the table's header was no good.
    is_refused: bool,
    /// Whether the table's current row is to come once more.
    repeats_row: bool,
    failure: Failure,
}

impl<'r> Framer<'r> {
    pub fn new(source: Source<'r>) -> Self {
        let failure = source.failure.clone();
        Self { source: Some(source), table: None, is_refused: false, repeats_row: false, failure }
    }

    /// A table must have the columns that `keys` name. The first holds the board or the moves.
    /// The `optional` ones can be asked for too.
    pub fn next(
        &mut self,
        keys: &[Key],
        optional: &[&str],
        options: &Options,
    ) -> NextFrame<'_, 'r> {
        let Some(source) = &mut self.source else { return Ok(None) };
        match options.framing {
            Framing::Auto => Ok(self.source.take().map(Frame::Input)),
            Framing::Lines => Ok(next_line(source)),
            Framing::Csv if self.is_refused => Ok(None),
            Framing::Csv => {
                if self.table.is_none() {
                    let table = Table::open(source, keys, optional, options);
                    self.is_refused = table.is_err();
                    self.table = Some(table.map_err(ReadError::Empty)?);
                }
                let Some(table) = &mut self.table else { return Ok(None) };
                let has_row =
                    std::mem::take(&mut self.repeats_row) || table.advance(source, options);
                Ok(has_row.then_some(Frame::Row(table)))
            }
        }
    }

    /// Lets the table's current row be the next again.
    pub fn put_row_back(&mut self) {
        self.repeats_row = true;
    }

    /// Fails, once, if reading has. That is then the cause of whatever else seemed wrong.
    pub fn take_failure(&self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }
}

fn next_line<'a, 'r>(source: &mut Source) -> Option<Frame<'a, 'r>> {
    Some(match source.first_line()? {
        Ok(line) => {
            source.skip_line();
            Frame::Line(Source::of(line))
        }
        Err(error) => Frame::TooLong(error),
    })
}
