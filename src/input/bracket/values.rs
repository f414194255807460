//! Where bracketed values begin and end in a stream, and where to go on after a broken one.

use std::ops::Range;

use serde_json::value::RawValue;

use super::parser::{Broken, Event, Form, Parser, Parting};
use super::scanner::Scanner;
use crate::ErrorKind;
use crate::input::fault::{Fault, quote};
use crate::input::marks::unquoted;
use crate::input::source::Source;
use crate::input::{MAX_DEPTH, Tags, table};

/// What a reader wants from values.
#[derive(Clone, Copy)]
pub(crate) struct Syntax<'a> {
    /// The key that holds the board or the moves.
    pub key: &'a str,
    pub hash_comments: bool,
}

/// One value, whole or not, by its offsets in the source.
pub(crate) struct Value {
    /// As far as the parser came.
    pub span: Range<usize>,
    pub form: Result<Form, Broken>,
    /// Whether a bracket in a bracket, or an object, was still open there.
    pub is_deep: bool,
    pub sequel: Sequel,
    /// Where the sequel begins.
    pub next: usize,
    fields: Fields,
}

/// What comes after a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sequel {
    NewLine,
    Value,
    /// Something on the same line that is no value.
    Text,
}

#[derive(Default)]
struct Fields {
    content: Option<Range<usize>>,
    repeated: bool,
    tags: [Option<Range<usize>>; Tags::KEYS.len()],
}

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

/// Where a value begins on the line at `from`, if one does. A line that opens with a bracket is
/// not read to its end, as it may never have one.
pub(crate) fn start(source: &mut Source, from: usize, syntax: Syntax) -> Option<usize> {
    let mut scan = Scanner { text: &mut *source, at: from, hash_comments: syntax.hash_comments };
    scan.skip_inline_space();
    let at = scan.at;
    match scan.peek()? {
        b'[' | b'(' | b'{' | b'"' | b'\'' => Some(at),
        b'A'..=b'z' | b'&' | b'$' => {
            let (line, _) = source.line_at(at);
            after_lead(&source.buffered()[line]).map(|lead| at + lead)
        }
        _ => None,
    }
}

/// The value's offset in `NAME = value`, in `label: [[…]]`, or in a line that opens with `name(`.
fn after_lead(line: &[u8]) -> Option<usize> {
    memchr::memchr3(b'[', b'(', b'{', line).or_else(|| memchr::memchr(b'=', line))?;
    let scan_from = |at| {
        let mut scan = Scanner { text: line, at, hash_comments: false };
        scan.skip_inline_space();
        scan
    };
    let value_from = |at| {
        let mut scan = scan_from(at);
        let start = scan.at;
        (matches!(scan.peek(), Some(b'[' | b'(' | b'{' | b'"' | b'\'')) || scan.name())
            .then_some(start)
    };
    let after = |sign| {
        line.iter().take_while(|&&byte| byte != b'(' && byte != b'{').position(|&byte| byte == sign)
    };
    let labelled =
        || Some(scan_from(after(b':')? + 1).at).filter(|&at| line[at..].starts_with(b"[["));
    after(b'=').and_then(|sign| value_from(sign + 1)).or_else(labelled).or_else(|| value_from(0))
}

/// Parses the value at `at`, or the first element if it is an array of records.
pub(crate) fn open(source: &mut Source, at: usize, syntax: Syntax) -> Opening {
    let mut parser = Parser::new(&mut *source, at, syntax.hash_comments, |_| {});
    let Some(closer) = parser.open_array() else {
        let mut value = parse(source, at, None, syntax);
        value.find_sequel(source, syntax);
        return (value, None);
    };
    parser.scan.skip_space();
    let (inside, mut array) = (parser.scan.at, Array { closer, parting: Parting::Unknown });
    let mut first = parse(source, inside, Some(&mut array), syntax);
    // Until a comma shows that this is an array, it may be a line that was cut off after its `[`.
    let mut parser = Parser::new(&mut *source, first.span.end, syntax.hash_comments, |_| {});
    parser.parting = array.parting;
    if let Err(broken) = first.form.and_then(|_| parser.next_item(closer)) {
        (first.span, first.form, first.is_deep) = (at..parser.scan.at, Err(broken), true);
        return (first, None);
    }
    (first, Some(array))
}

fn parse(source: &mut Source, at: usize, array: Option<&mut Array>, syntax: Syntax) -> Value {
    let mut fields = Fields::default();
    let mut parser = Parser::new(source, at, syntax.hash_comments, |event| {
        if let Event::Field { key, value } = event {
            fields.note(key, value, syntax.key);
        }
    });
    if let Some(array) = &array {
        (parser.depth, parser.parting) = (1, array.parting);
    }
    let form = parser.value();
    if let Some(array) = array {
        array.parting = parser.parting;
    }
    let (end, depth) = (parser.scan.at, parser.depth);
    let is_deep =
        depth > 1 || parser.scan.text.buffered()[at..end].contains(&b'{') && form.is_err();
    Value { span: at..end, form, is_deep, sequel: Sequel::Value, next: end, fields }
}

/// A key's name, without quotes or escapes.
pub(crate) fn key_is(key: &[u8], name: &str) -> bool {
    match key {
        [b'"' | b'\'', inner @ .., _] if !inner.contains(&b'\\') => inner == name.as_bytes(),
        _ => std::str::from_utf8(key)
            .is_ok_and(|key| unquoted(key).as_deref().unwrap_or(key) == name),
    }
}

impl Fields {
    fn note(&mut self, key: &[u8], value: Range<usize>, content_key: &str) {
        if key_is(key, content_key) {
            self.repeated |= self.content.replace(value).is_some();
        } else if let Some(tag) = Tags::KEYS.iter().position(|name| key_is(key, name)) {
            self.tags[tag] = Some(value);
        }
    }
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
                return Some((parse(source, at, Some(&mut array), syntax), Some(array)));
            }
            let (form, fields) = (more.map(|_| Form::Mixed), Fields::default());
            let mut end =
                Value { span: 0..at, form, is_deep: true, sequel: Sequel::Value, next: at, fields };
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

impl Value {
    pub fn is_whole(&self) -> bool {
        self.form.is_ok() && self.sequel != Sequel::Text
    }

    fn find_sequel(&mut self, source: &mut Source, syntax: Syntax) {
        if self.form.is_err() {
            return;
        }
        let mut scan =
            Scanner { text: source, at: self.span.end, hash_comments: syntax.hash_comments };
        scan.skip_inline_space();
        if scan.eat(b',') || scan.eat(b';') {
            scan.skip_inline_space();
        }
        self.sequel = match scan.peek() {
            None | Some(b'\n') => Sequel::NewLine,
            Some(b'[' | b'(' | b'{' | b'"') => Sequel::Value,
            Some(_) => Sequel::Text,
        };
        scan.eat(b'\n');
        self.next = scan.at;
    }

    /// The range whose text `read` needs: for a broken value a little more, to show the fault.
    pub fn extent(&self, source: &mut Source) -> Range<usize> {
        const SHOWN: usize = 160;
        let mut end = self.span.end;
        if !self.is_whole() {
            end = end.max(self.next);
            let limit = end + SHOWN;
            let is_inside_character = |byte: u8| byte & 0xC0 == 0x80;
            while source.byte(end).is_some_and(|byte| {
                if end < limit { byte != b'\n' } else { is_inside_character(byte) }
            }) {
                end += 1;
            }
        }
        source.mend(self.span.start..end);
        self.span.start..end
    }

    /// The object's tags, and the text of its content: the value itself, if it is no object.
    /// `text` is that of its `extent`.
    pub fn read<'a>(&self, text: &'a str, syntax: Syntax) -> (Tags, Result<&'a str, Fault<'a>>) {
        let piece = |range: &Range<usize>| {
            text.get(range.start - self.span.start..range.end - self.span.start).unwrap_or_default()
        };
        let tags = Tags(self.fields.tags.each_ref().map(|range| as_json(piece(range.as_ref()?))));
        let syntax_error =
            |at, message: String| Err(Fault::at(at, ErrorKind::Syntax.because(message)));
        let content = match (self.form, &self.fields.content, &self.fields.tags, &tags.0) {
            (Err(broken), ..) => Err(self.explain(broken, text)),
            _ if self.sequel == Sequel::Text => {
                let rest = text.get(self.next - self.span.start..).unwrap_or_default();
                syntax_error(rest, format!("unexpected {} after the value", quote(rest)))
            }
            (Ok(Form::Object), _, [Some(id), ..], [None, ..]) => {
                syntax_error(piece(id), format!("the id {} is not JSON", quote(piece(id))))
            }
            (Ok(Form::Object), Some(content), ..) if self.fields.repeated => syntax_error(
                piece(content),
                format!("the object has the key {} twice", quote(syntax.key)),
            ),
            (Ok(Form::Object), Some(content), ..) => Ok(piece(content)),
            (Ok(Form::Object), None, ..) => Err(ErrorKind::Syntax
                .because(format!("the object has no key {}", quote(syntax.key)))
                .into()),
            _ => Ok(text),
        };
        (tags, content)
    }

    /// Whether the value is an object without the key that was asked for.
    pub fn lacks_key(&self) -> bool {
        self.is_whole() && self.is_object() && self.fields.content.is_none()
    }

    pub fn is_object(&self) -> bool {
        matches!(self.form, Ok(Form::Object))
    }

    fn explain<'a>(&self, broken: Broken, text: &'a str) -> Fault<'a> {
        let (before, rest) = text.split_at_checked(self.span.len()).unwrap_or((text, ""));
        let next = &rest[..rest.chars().next().map_or(0, char::len_utf8)];
        match broken {
            Broken::LeftOut => table::left_out(next),
            Broken::TooDeep => ErrorKind::Limit
                .because(format!("brackets nest deeper than the limit of {MAX_DEPTH}"))
                .into(),
            // The fault shows on a later line, which may well be the next record: blame this one.
            Broken::Expected(what) if rest.is_empty() || is_at_next_record(before) => {
                let first_line = before.lines().next().unwrap_or_default();
                let error =
                    ErrorKind::Syntax.because(format!("the value is cut off: expected {what}"));
                Fault::at(&first_line[first_line.len()..], error)
            }
            Broken::Expected(what) => Fault::at(
                next,
                ErrorKind::Syntax.because(format!("expected {what}, found {}", quote(rest))),
            ),
        }
    }
}

/// Whether the text reaches into a line at which reading would resume.
fn is_at_next_record(text: &str) -> bool {
    text.split('\n').skip(1).any(|line| !line.starts_with([' ', '\t', ']', ')', '}']))
}

/// A value as JSON on one line, with its digits unchanged.
fn as_json(text: &str) -> Option<String> {
    if serde_json::from_str::<&RawValue>(text).is_err() {
        let string = unquoted(text).filter(|_| text.starts_with('\''))?;
        return serde_json::to_string(&string).ok();
    }
    let (mut in_string, mut escaped) = (false, false);
    let compact = text.chars().filter(|&character| {
        in_string ^= character == '"' && !escaped;
        escaped = character == '\\' && !escaped;
        in_string || !character.is_ascii_whitespace()
    });
    Some(compact.collect())
}
