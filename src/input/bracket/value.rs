//! One bracketed value, whole or broken: its extent, its tags, and the text of its board or moves.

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
    pub(super) is_deep: bool,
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

/// Whether a key has this name, quotes and escapes aside.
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

impl Value {
    /// Parses the value at `at`. Within an array, `parting` is how that has parted its items so
    /// far.
    pub(super) fn parse(
        source: &mut Source,
        at: usize,
        parting: Option<&mut Parting>,
        syntax: Syntax,
    ) -> Self {
        let mut fields = Fields::default();
        let mut parser = Parser::new(source, at, syntax.hash_comments, |event| {
            if let Event::Field { key, value } = event {
                fields.note(key, value, syntax.key);
            }
        });
        if let Some(&&mut parting) = parting.as_ref() {
            (parser.depth, parser.parting) = (1, parting);
        }
        let form = parser.value();
        if let Some(parting) = parting {
            *parting = parser.parting;
        }
        let end = parser.scan.at;
        let is_deep = form.is_err()
            && (parser.depth > 1 || parser.scan.text.buffered()[at..end].contains(&b'{'));
        Self { is_deep, fields, ..Self::spanning(at..end, form) }
    }

    /// A stretch of an array that is no element of it.
    pub(super) fn spanning(span: Range<usize>, form: Result<Form, Broken>) -> Self {
        let (sequel, next, fields) = (Sequel::Value, span.end, Fields::default());
        Self { span, form, is_deep: true, sequel, next, fields }
    }

    /// Whether it is no more than a string or a flat list, or the broken start of one.
    pub fn is_shallow(&self) -> bool {
        self.form.map_or(!self.is_deep, |form| form <= Form::FLAT)
    }

    pub fn is_whole(&self) -> bool {
        self.form.is_ok() && self.sequel != Sequel::Text
    }

    pub(super) fn find_sequel(&mut self, source: &mut Source, syntax: Syntax) {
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
