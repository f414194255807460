//! A record whose parts have names: an object, or a table's row.

use std::str::Split;

use super::framed::Framed;
use super::record::Tags;
use super::table::Table;
use crate::input::Options;
use crate::input::brackets::{Form, Value, json};
use crate::input::source::{Fault, quote, shell_word, unquoted};
use crate::{Error, ErrorKind};

#[derive(Clone, Copy)]
pub(crate) enum Keyed<'a> {
    /// A value that is no object has no keys, and is its own board or moves.
    Value(&'a Framed),
    Row(&'a Table),
}

/// What is under a key.
pub(crate) enum Field<'a> {
    Value(Value<'a>),
    /// The text of one column, or of each in a run.
    Columns(Vec<&'a str>),
}

/// A question about a value and its key.
type Test<'t> = dyn Fn(&str, Value) -> bool + 't;

impl<'a> Keyed<'a> {
    pub fn line(self) -> u64 {
        match self {
            Self::Value(framed) => framed.passage.line,
            Self::Row(table) => table.row.line,
        }
    }

    pub fn has_keys(self) -> bool {
        !matches!(self, Self::Value(framed) if framed.value().form() != Form::Object)
    }

    /// What the record says beside its content, which is under `key`. Also fails if the record is
    /// broken, or if its id is not JSON, as that could not be printed.
    pub fn tags(self, key: &str, options: &Options) -> (Tags, Result<(), Fault>) {
        let mut tags = Tags::default();
        let mut error = match self {
            Self::Value(framed) => framed.error.clone().map(Fault::from),
            Self::Row(table) => table.row.error.clone().map(Fault::from),
        };
        for (index, name) in options.tag_keys().into_iter().enumerate() {
            tags.usual[index] = match self {
                Self::Value(framed) if name != key => {
                    // Of two equal keys, the later counts.
                    let fields = framed.value().fields().filter(|(own, _)| key_is(own, name));
                    let nested =
                        || name.contains('.').then(|| find(framed.value(), name).ok()?)?;
                    let value = fields.last().map(|(_, value)| value);
                    let Some(value) = value.or_else(nested) else { continue };
                    let json = json::compact(value.text());
                    if json.is_none() && index == 0 {
                        let why = format!("the id {} is not JSON", quote(value.text()));
                        error.get_or_insert(Fault::new(value.text(), ErrorKind::Syntax, why));
                    }
                    json
                }
                Self::Row(table) if !name.eq_ignore_ascii_case(key) => {
                    let Some(fields) = table.fields(name) else { continue };
                    let text = if index == 0 { fields[0] } else { fields[0].trim() };
                    (!text.is_empty()).then(|| json::string(text))
                }
                _ => None,
            };
        }
        let as_json = |field| match field {
            Field::Value(one) => json::compact(one.text()).unwrap_or(json::string(one.text())),
            Field::Columns(fields) => json::string(fields[0].trim()),
        };
        tags.asked = options.fields.iter().map(|path| self.get(path).ok()?.map(as_json)).collect();
        (tags, error.map_or(Ok(()), Err))
    }

    pub fn get(self, path: &str) -> Result<Option<Field<'a>>, Fault> {
        Ok(match self {
            Self::Value(framed) => find(framed.value(), path)?.map(Field::Value),
            Self::Row(table) => table.fields(path).map(Field::Columns),
        })
    }

    /// The values under a path such as `steps.*.action`; `None` if it has no `*` after a list.
    pub fn each(self, path: &str) -> Result<Option<Vec<Value<'a>>>, Fault> {
        let Some((head, tail)) = path.split_once(".*") else { return Ok(None) };
        let Some(Field::Value(list)) = self.get(head)? else { return Ok(None) };
        let mut steps = tail.split('.');
        let is_list = matches!(list.form(), Form::Mixed | Form::Nested(1..));
        let under = |item: Value<'a>, steps| {
            let why = || format!("an element of the list has nothing for {}", quote(path));
            follow(item, steps)?.ok_or_else(|| Fault::new(item.text(), ErrorKind::Syntax, why()))
        };
        let is_step = is_list && steps.next() == Some("");
        is_step.then(|| list.items().map(|item| under(item, steps.clone())).collect()).transpose()
    }

    /// The board or the moves. If there is no such key, the error names the path to a value that
    /// `is_wanted`, to be given to `option`.
    pub fn content(self, key: &str, option: &str, is_wanted: &Test) -> Result<Field<'a>, Fault> {
        match self {
            Self::Value(framed) if !self.has_keys() => Ok(Field::Value(framed.value())),
            _ => self.get(key)?.ok_or_else(|| self.missing_key(key, option, is_wanted).into()),
        }
    }

    fn missing_key(self, key: &str, option: &str, is_wanted: &Test) -> Error {
        let error = ErrorKind::Syntax.because(format!("the object has no key {}", quote(key)));
        let Self::Value(framed) = self else { return error };
        let is_named = |name: &str, _: Value| name == key;
        let is_both = |name: &str, value: Value| is_named(name, value) && is_wanted(name, value);
        let tests: [&Test; 3] = [&is_both, is_wanted, &is_named];
        let path = tests.into_iter().find_map(|test| path_to(framed.value(), test));
        let hint = |path: &str| format!("it may be under another key: pass {option} {path}");
        path.iter().map(|path| hint(&shell_word(path))).fold(error, Error::with_hint)
    }

    /// Gives a fault in the record its line and excerpt.
    pub fn locate(self, fault: Fault) -> Error {
        let line = self.line();
        match self {
            Self::Value(framed) => fault.located(&framed.passage.text, line),
            Self::Row(Table { row, .. }) => {
                let field =
                    row.fields(0..row.len()).find(|field| field.len() > 2 && fault.is_in(field));
                fault.located(field.unwrap_or_default(), line).on_line(line)
            }
        }
    }
}

/// Whether a key has this name, quotes and escapes aside.
pub(crate) fn key_is(key: &str, name: &str) -> bool {
    unquoted(key).as_deref().unwrap_or(key) == name
}

/// The value under the key `path`; or failing that, under its keys and list indexes joined by dots.
pub(crate) fn find<'a>(object: Value<'a>, path: &str) -> Result<Option<Value<'a>>, Fault> {
    let under_key = field(object, path)?;
    if under_key.is_some() || object.form() != Form::Object {
        return Ok(under_key);
    }
    follow(object, path.split('.'))
}

fn follow<'a>(mut value: Value<'a>, steps: Split<char>) -> Result<Option<Value<'a>>, Fault> {
    for step in steps {
        let next = match value.form() {
            Form::Object => field(value, step)?,
            // Whatever the path leads to is lost, and this says why.
            Form::TooLarge => break,
            _ => item(value, step),
        };
        let Some(next) = next else { return Ok(None) };
        value = next;
    }
    Ok(Some(value))
}

fn field<'a>(object: Value<'a>, key: &str) -> Result<Option<Value<'a>>, Fault> {
    let mut values = object.fields().filter(|(name, _)| key_is(name, key)).map(|(_, value)| value);
    let first = values.next();
    let Some(second) = values.next() else { return Ok(first) };
    let why = format!("the object has the key {} twice", quote(key));
    Err(Fault::at(second.text(), ErrorKind::Syntax.because(why)))
}

/// A negative index counts from the end.
fn item<'a>(list: Value<'a>, index: &str) -> Option<Value<'a>> {
    let index = match index.strip_prefix('-') {
        Some(from_end) => list.items().count().checked_sub(from_end.parse().ok()?)?,
        None => index.parse().ok()?,
    };
    list.items().nth(index)
}

fn path_to(value: Value, is_wanted: &Test) -> Option<String> {
    let path_through = |name: &str, child: Value| {
        if is_wanted(name, child) {
            return Some(name.to_owned());
        }
        Some(format!("{name}.{}", path_to(child, is_wanted)?))
    };
    if value.form() == Form::Mixed {
        let mut items = value.items().enumerate();
        return items.find_map(|(index, child)| path_through(&index.to_string(), child));
    }
    let mut fields = value.fields();
    fields.find_map(|(key, child)| path_through(&unquoted(key).unwrap_or(key.into()), child))
}
