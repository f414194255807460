//! Each line is one record, read as if it were a whole input.

use crate::Error;
use crate::input::source::Source;

pub(crate) struct Lines<'r> {
    pub source: Source<'r>,
    /// The rest of a line that broke the limit waits its turn, as it may never end.
    is_in_long_line: bool,
}

impl<'r> Lines<'r> {
    pub fn new(source: Source<'r>) -> Self {
        Self { source, is_in_long_line: false }
    }

    /// The next line's number, and the line as an input of its own.
    pub fn next(&mut self) -> Option<(u64, Result<Source<'static>, Error>)> {
        if std::mem::take(&mut self.is_in_long_line) {
            self.source.skip_line();
        }
        self.source.byte(0)?;
        let number = self.source.line_number(0);
        let (line, next) = self.source.line_at(0);
        if let Some(error) = self.source.take_overflow() {
            self.is_in_long_line = true;
            return Some((number, Err(error)));
        }
        let part = self.source.part(line);
        self.source.consume(next);
        Some((number, Ok(part)))
    }
}
