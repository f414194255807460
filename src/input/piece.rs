//! What begins at the start of a line: a bracketed value, or a line of text.

use std::ops::Range;

use super::bracket::value::{Sequel, Value};
use super::bracket::values::{self, Opening};
use super::bracket::{lead, matrix};
use super::marks::unquoted;
use super::source::Source;
use super::text::cells::{Row, Separator};
use super::text::lines::{self, Class, Kind};
use super::text::one_line;
use super::{MAX_FRAMED_SIDE, Options};

pub(super) enum Piece {
    End,
    Value(Box<Opening>),
    Line(Line),
}

#[derive(Clone)]
pub(super) struct Line {
    pub class: Class,
    /// Valid UTF-8, without comment or line end. A row in brackets may span several lines.
    pub text: Range<usize>,
    pub next: usize,
}

/// A matrix or an object is always a record. A string or a flat list may be more than one thing.
enum Role {
    Record,
    Row,
    /// Just how a line of text begins.
    Text,
}

impl Piece {
    pub fn at(source: &mut Source, at: usize, options: &Options) -> Self {
        if source.byte(at).is_none() {
            return Self::End;
        }
        let Some(start) = lead::value_start(source, at, options.syntax()) else {
            return Self::Line(Line::at(source, at, options));
        };
        let (value, array) = values::open(source, start, options.syntax());
        match if array.is_some() { Role::Record } else { role(&value, source, at, options) } {
            Role::Record => Self::Value(Box::new((value, array))),
            Role::Row => {
                let class = Class { kind: Kind::Row, pattern: None };
                Self::Line(Line { class, text: value.span, next: value.next })
            }
            Role::Text => Self::Line(Line::at(source, at, options)),
        }
    }
}

impl Line {
    pub fn at(source: &mut Source, at: usize, options: &Options) -> Self {
        let (text, next) = source.line_at(at);
        source.mend(text.clone());
        let line = source.text(text.clone());
        let content = lines::without_comment(line, options.syntax().hash_comments);
        let class = lines::classify(&line[content.clone()], content.end < line.len(), options);
        Self { class, text: at + content.start..at + content.end, next }
    }
}

fn role(value: &Value, source: &mut Source, line_start: usize, options: &Options) -> Role {
    if !value.is_shallow() {
        return Role::Record;
    }
    source.mend(value.span.clone());
    let text = source.text(value.span.clone());
    if text.starts_with(['"', '\'']) {
        let is_board =
            unquoted(text).is_some_and(|string| one_line::string_is_board(&string, options));
        return if is_board && value.is_whole() { Role::Record } else { Role::Text };
    }
    let items = matrix::flat_items(text, options).unwrap_or_default();
    let (count, spans_lines) = (items.len(), text.contains('\n'));
    if Some(count) == options.area() || matrix::are_row_strings(&items, options) {
        return Role::Record;
    }

    let (line, _) = source.line_at(line_start);
    source.mend(line.clone());
    let line = source.text(line);
    let ends_line = value.is_whole() && value.sequel == Sequel::NewLine;
    let is_alone = ends_line && line.trim_start().starts_with(['[', '(', '{']);
    // `move = (1, 1)` and `(1, 1) is taken` are too short for a row, and have words beside them.
    let is_aside = !is_alone
        && line.contains(char::is_alphabetic)
        && options.width().is_some_and(|width| (1..width).contains(&count));
    let is_boxes = !ends_line && Row::split(line, options).separator == Separator::List;
    let is_wide_as_row = options.width().is_none_or(|width| width == count);
    if is_boxes
        || (!(ends_line && spans_lines) && (is_aside || lines::is_remark(line, &options.marks)))
    {
        Role::Text
    } else if ends_line
        && (1..=MAX_FRAMED_SIDE).contains(&count)
        && (is_wide_as_row || !spans_lines)
    {
        Role::Row
    } else {
        Role::Record
    }
}
