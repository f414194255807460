//! Where one bracketed value lies in the input, whole or broken, and what is wrong with it.

use std::ops::Range;

use crate::ErrorKind;
use crate::input::brackets::{Delimiter, Form, SyntaxError};
use crate::input::fault::{Fault, quote};
use crate::input::source::Source;
use crate::input::{MAX_DEPTH, matrix};

pub(crate) struct Framed {
    /// As far as the parser came.
    pub span: Range<usize>,
    /// Where the parsed value begins: later than the span, if an array broke at its first element.
    pub origin: usize,
    pub form: Result<Form, SyntaxError>,
    /// Whether a bracket in a bracket, or an object, was still open where it broke.
    pub broke_deep: bool,
    /// The array of which it is an element.
    pub array: Option<Array>,
    pub trailing: Trailing,
    /// Where the trailing part begins.
    pub next: usize,
}

/// An array of records that is being read one element at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Array {
    pub closer: u8,
    pub delimiter: Delimiter,
    /// Which element this is. It stops counting at `MANY`, so that all later ones are alike.
    pub index: u8,
}

impl Array {
    pub const MANY: u8 = 4;
}

/// What comes after a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trailing {
    NewLine,
    Value,
    /// Something on the same line that is no value.
    Text,
}

impl Framed {
    pub fn new(span: Range<usize>, form: Result<Form, SyntaxError>) -> Self {
        Self {
            origin: span.start,
            next: span.end,
            span,
            form,
            broke_deep: true,
            array: None,
            trailing: Trailing::Value,
        }
    }

    /// Whether it is no more than a string or a flat list, or the broken start of one.
    pub fn is_shallow(&self) -> bool {
        self.array.is_none() && self.form.map_or(!self.broke_deep, |form| form <= Form::FLAT)
    }

    pub fn is_whole(&self) -> bool {
        self.form.is_ok() && self.trailing != Trailing::Text
    }

    /// Keeps the offsets true when so many bytes before them are consumed.
    pub fn move_back(&mut self, bytes: usize) {
        self.span = self.span.start - bytes..self.span.end - bytes;
        self.origin -= bytes;
        self.next -= bytes;
    }

    /// The text to show with an error: for a broken value, a little more than was parsed.
    pub fn extent(&self, source: &mut Source) -> Range<usize> {
        const SHOWN: usize = 160;
        if self.is_whole() {
            return self.span.clone();
        }
        let mut end = self.span.end.max(self.next);
        let limit = end + SHOWN;
        while source.byte(end).is_some_and(|byte| byte != b'\n')
            && (end < limit || !source.window().is_char_boundary(end))
        {
            end += 1;
        }
        self.span.start..end
    }

    /// Fails if the value is broken, or has text after it. `text` is that of its extent.
    pub fn validate(&self, text: &str) -> Result<(), Fault> {
        if let Err(error) = self.form {
            let (parsed, rest) = text.split_at(self.span.len());
            return Err(explain(error, parsed, rest));
        }
        if self.trailing == Trailing::Text {
            let rest = &text[self.next - self.span.start..];
            let message = format!("unexpected {} after the value", quote(rest));
            return Err(Fault::at(rest, ErrorKind::Syntax.because(message)));
        }
        Ok(())
    }
}

fn explain(error: SyntaxError, parsed: &str, rest: &str) -> Fault {
    let next = &rest[..rest.chars().next().map_or(0, char::len_utf8)];
    match error {
        SyntaxError::LeftOut => matrix::left_out(next),
        SyntaxError::TooDeep => ErrorKind::Limit
            .because(format!("brackets nest deeper than the limit of {MAX_DEPTH}"))
            .into(),
        // The fault shows on a later line, which may well be the next record: blame this one.
        SyntaxError::Expected(what) if rest.is_empty() || reaches_next_record(parsed) => {
            let first_line = parsed.lines().next().unwrap_or_default();
            let error = ErrorKind::Syntax.because(format!("the value is cut off: expected {what}"));
            Fault::at(&first_line[first_line.len()..], error)
        }
        SyntaxError::Expected(what) => {
            let message = format!("expected {what}, found {}", quote(rest));
            Fault::at(next, ErrorKind::Syntax.because(message))
        }
    }
}

/// Whether the text reaches into a line at which reading would resume.
fn reaches_next_record(text: &str) -> bool {
    text.split('\n').skip(1).any(|line| !line.starts_with([' ', '\t', ']', ')', '}']))
}
