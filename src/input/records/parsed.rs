//! One bracketed value as it lies in the input, whole or broken, and what is wrong with it.

use std::ops::Range;

use crate::input::MAX_DEPTH;
use crate::input::brackets::{Delimiter, Form, Parser, SyntaxError, Tree, Value};
use crate::input::cells::matrix;
use crate::input::source::{Fault, Passage, Source, quote};
use crate::{Error, ErrorKind};

/// How much of the line after a fault is kept, to show with it.
const SHOWN: usize = 160;

pub(crate) struct Parsed {
    /// Its text, and for a broken value a little more than was parsed.
    pub passage: Passage,
    /// What stands before it on its line.
    pub prefix: String,
    tree: Tree,
    /// Where the tree begins in the text: not at its start, if an array broke at its first element.
    origin: usize,
    /// `None` if it is broken.
    pub form: Option<Form>,
    /// Whether it is no more than a string or a flat list, or the broken start of one.
    pub is_shallow: bool,
    /// Why it is broken, or that it has text after it.
    pub error: Option<Error>,
    /// The array of which it is an element.
    pub array: Option<Array>,
    pub trailing: Trailing,
    /// Until the source is consumed: as far as the parser came, and where the next thing begins.
    pub span: Range<usize>,
    pub(super) next: usize,
}

/// An array of records that is being read one element at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Array {
    pub closer: u8,
    pub delimiter: Delimiter,
    /// Whether this is its first element.
    pub is_first: bool,
}

/// What comes after a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trailing {
    NewLine,
    Value,
    /// Something on the same line that is no value.
    Text,
}

impl Parsed {
    /// What the parser has made of the text from `start` on.
    pub(super) fn new(
        parser: Parser<&mut Source>,
        start: usize,
        form: Result<Form, SyntaxError>,
        array: Option<Array>,
    ) -> Self {
        let Parser { mut scan, tree, origin, depth, .. } = parser;
        let span = start..scan.at;
        let mut trailing = Trailing::Value;
        if form.is_ok() && array.is_none() {
            scan.skip_inline_space();
            // The `>` ends Python's `<tf.Tensor: ... numpy=array(...)>`.
            if scan.eat(b',') || scan.eat(b';') || scan.eat(b'>') {
                scan.skip_inline_space();
            }
            trailing = match scan.peek() {
                None | Some(b'\n') => Trailing::NewLine,
                Some(b'[' | b'(' | b'{' | b'"') => Trailing::Value,
                Some(_) => Trailing::Text,
            };
            scan.eat(b'\n');
        }
        let source = scan.text;
        let next = scan.at;
        let is_whole = form.is_ok() && trailing != Trailing::Text;
        let end = if is_whole { span.end } else { shown_end(source, next) };
        let passage = source.passage(start..end);
        let fault = match form {
            Err(error) => Some(explain(error, passage.text.split_at(span.len()))),
            Ok(_) if is_whole => None,
            Ok(_) => Some(unexpected(&passage.text[next - start..])),
        };
        let broke_deep =
            || depth > 1 || origin > start || passage.text[..span.len()].contains(['{', '=']);
        Self {
            prefix: source.window()[..if array.is_none() { start } else { 0 }].to_owned(),
            tree,
            origin: origin - start,
            form: form.ok(),
            is_shallow: array.is_none()
                && form.map_or_else(|_| !broke_deep(), |form| form <= Form::FLAT),
            error: fault.map(|fault| fault.located(&passage.text, passage.line)),
            passage,
            array,
            trailing,
            span,
            next,
        }
    }

    pub fn value(&self) -> Value<'_> {
        self.tree.root(&self.passage.text[self.origin..])
    }

    /// As far as the parser came.
    pub fn text(&self) -> &str {
        &self.passage.text[..self.span.len()]
    }
}

/// A place a little further on in the line.
fn shown_end(source: &mut Source, from: usize) -> usize {
    let mut end = from;
    while source.byte(end).is_some_and(|byte| byte != b'\n')
        && (end < from + SHOWN || !source.window().is_char_boundary(end))
    {
        end += 1;
    }
    end
}

fn unexpected(rest: &str) -> Fault {
    Fault::new(rest, ErrorKind::Syntax, format!("unexpected {} after the value", quote(rest)))
}

fn explain(error: SyntaxError, (parsed, rest): (&str, &str)) -> Fault {
    let next = &rest[..rest.chars().next().map_or(0, char::len_utf8)];
    let mut later_lines = parsed.split('\n').skip(1);
    let reaches_next_record = later_lines.any(|line| !line.starts_with([' ', '\t', ']', ')', '}']));
    let too_deep = format!("brackets nest deeper than the limit of {MAX_DEPTH}");
    match error {
        SyntaxError::LeftOut => matrix::left_out(next),
        SyntaxError::TooDeep => ErrorKind::Limit.because(too_deep).into(),
        // The fault shows on a later line, which may well be the next record: blame this one.
        SyntaxError::Expected(what) if rest.is_empty() || reaches_next_record => {
            let first_line = parsed.lines().next().unwrap_or_default();
            let error = ErrorKind::Syntax.because(format!("the value is cut off: expected {what}"));
            Fault::at(&first_line[first_line.len()..], error)
        }
        SyntaxError::Expected(what) => {
            Fault::new(next, ErrorKind::Syntax, format!("expected {what}, found {}", quote(rest)))
        }
    }
}
