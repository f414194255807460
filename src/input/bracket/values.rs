//! A stream of values: one after another, or the elements of an array, and where to go on after a
//! broken one.

use super::parser::{Form, Parser, Parting};
use super::value::{Sequel, Syntax, Value};
use crate::input::source::Source;

/// An array of records that is being read one element at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Array {
    closer: u8,
    parting: Parting,
}

/// Where the stream stands between two records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Values {
    array: Option<Array>,
    /// Another value follows the last on its line.
    mid_line: bool,
    /// The rest of a broken value is yet to be skipped.
    recovering: bool,
    /// An array was broken into, so its closing bracket may still turn up.
    unclosed: bool,
}

/// A value, and the array of which it is an element.
pub(crate) type Opening = (Value, Option<Array>);

/// Parses the value at `at`, or the first element if it is an array of records.
pub(crate) fn open(source: &mut Source, at: usize, syntax: Syntax) -> Opening {
    let mut parser = Parser::new(&mut *source, at, syntax.hash_comments, |_| {});
    let Some(closer) = parser.open_array() else {
        let mut value = Value::parse(source, at, None, syntax);
        value.find_sequel(source, syntax);
        return (value, None);
    };
    parser.scan.skip_space();
    let (inside, mut array) = (parser.scan.at, Array { closer, parting: Parting::Unknown });
    let mut first = Value::parse(source, inside, Some(&mut array.parting), syntax);
    // Until a comma shows that this is an array, it may be a line that was cut off after its `[`.
    let mut parser = Parser::new(&mut *source, first.span.end, syntax.hash_comments, |_| {});
    parser.parting = array.parting;
    if let Err(broken) = first.form.and_then(|_| parser.next_item(closer)) {
        (first.span, first.form, first.is_deep) = (at..parser.scan.at, Err(broken), true);
        return (first, None);
    }
    (first, Some(array))
}

impl Values {
    /// The next value, if the stream is inside an array or in the middle of a line.
    pub fn resume(&mut self, source: &mut Source, syntax: Syntax) -> Option<Opening> {
        if let Some(mut array) = self.array.take() {
            let mut parser = Parser::new(&mut *source, 0, syntax.hash_comments, |_| {});
            parser.parting = array.parting;
            let more = parser.next_item(array.closer).map(|more| {
                more && {
                    parser.scan.skip_space();
                    !parser.scan.eat(array.closer)
                }
            });
            let at = parser.scan.at;
            if more.is_ok_and(|more| more) {
                array.parting = parser.parting;
                return Some((
                    Value::parse(source, at, Some(&mut array.parting), syntax),
                    Some(array),
                ));
            }
            let mut end = Value::spanning(0..at, more.map(|_| Form::Mixed));
            end.find_sequel(source, syntax);
            let end = (end, None);
            if !end.0.is_whole() {
                return Some(end);
            }
            self.pass(source, &end);
        }
        self.mid_line.then(|| open(source, 0, syntax))
    }

    /// Consumes a value that has been read.
    pub fn pass(&mut self, source: &mut Source, (value, array): &Opening) {
        if value.is_whole() {
            source.consume(value.next);
            (self.array, self.mid_line) =
                (*array, array.is_none() && value.sequel == Sequel::Value);
        } else {
            source.consume(value.span.start);
            self.abandon();
        }
    }

    /// Whether the next line is a record of its own.
    pub fn is_at_rest(&self) -> bool {
        self.array.is_none() && !self.mid_line && !self.recovering
    }

    /// Gives up on the record that begins on the current line.
    pub fn abandon(&mut self) {
        *self = Self { array: None, mid_line: false, recovering: true, unclosed: true };
    }

    /// Skips what is left of a broken value: its first line, and all that follow while they start
    /// with white space or a closing bracket. Tells whether the last of them was blank.
    ///
    /// This waits for the next record's turn, so that the error is out even if the line never ends.
    pub fn recover(&mut self, source: &mut Source) -> bool {
        let mut was_blank = false;
        if std::mem::take(&mut self.recovering) {
            source.skip_line();
            while let Some(first @ (b' ' | b'\t' | b'\n' | b']' | b')' | b'}')) = source.byte(0) {
                was_blank = first == b'\n';
                source.skip_line();
            }
        } else if self.unclosed && self.array.is_none() && source.byte(0) == Some(b']') {
            self.unclosed = false;
            source.skip_line();
        }
        was_blank
    }
}
