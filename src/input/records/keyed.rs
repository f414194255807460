//! A record whose parts have names: an object, or a table's row.

use super::other_key::{self, Test};
use super::parsed::Parsed;
use super::record::Tags;
use super::table::Table;
use crate::input::Options;
use crate::input::brackets::{Form, Value, json};
use crate::input::cells::bare;
use crate::input::options::Key;
use crate::input::source::{Fault, quote, unquoted};
use crate::undecoded::is_undecoded;
use crate::{Error, ErrorKind, Player};

#[derive(Clone, Copy)]
pub(crate) enum Keyed<'a> {
    /// A value that is no object has no keys, and is its own board or moves.
    Value(&'a Parsed),
    Row(&'a Table),
}

/// What is under a key.
pub(crate) enum Field<'a> {
    Value(Value<'a>),
    /// The text of one column, or of each in a run.
    Columns(Vec<&'a str>),
}

impl<'a> Field<'a> {
    /// As it is written. Of a run of columns, this is the first.
    pub fn text(&self) -> &'a str {
        match self {
            Self::Value(value) => value.text(),
            Self::Columns(fields) => fields[0],
        }
    }

    /// What is not JSON becomes a string.
    fn to_json(&self) -> String {
        match self {
            Self::Value(value) => {
                json::compact(value.text()).unwrap_or_else(|| json::string(value.text()))
            }
            Self::Columns(fields) => json::string(fields[0].trim()),
        }
    }
}

impl<'a> Keyed<'a> {
    pub fn line(self) -> u64 {
        match self {
            Self::Value(parsed) => parsed.passage.line,
            Self::Row(table) => table.row.line,
        }
    }

    pub fn has_keys(self) -> bool {
        !matches!(self, Self::Value(parsed) if parsed.value().form() != Form::Object)
    }

    /// What the record says beside its content, which is under `key`. Also fails if the record is
    /// broken, or if its id or a field is.
    pub fn tags(self, key: &str, options: &Options) -> (Tags, Result<(), Fault>) {
        let mut tags = Tags::default();
        let mut faults = Vec::new();
        let syntax = match self {
            Self::Value(parsed) => &parsed.error,
            Self::Row(table) => &table.row.error,
        };
        faults.extend(syntax.clone().map(Fault::from));
        if !options.id_key.eq_ignore_ascii_case(key) {
            match self.id(&options.id_key) {
                Ok(id) => tags.id = id,
                Err(fault) => faults.push(fault),
            }
        }
        for path in &options.fields {
            match self.get(path) {
                Ok(Some(field)) => tags.fields.push((path.clone(), field.to_json())),
                Ok(None) => {}
                Err(fault) => faults.push(fault),
            }
        }
        (tags, faults.into_iter().next().map_or(Ok(()), Err))
    }

    /// The id as JSON. It is printed again, so it has to be whole.
    fn id(self, path: &str) -> Result<Option<String>, Fault> {
        let parts = match self.get(path)? {
            Some(Field::Value(value)) => vec![id_in(value)?],
            Some(Field::Columns(fields)) if fields.concat().is_empty() => Vec::new(),
            Some(Field::Columns(fields)) => {
                fields.iter().try_for_each(|field| refuse_broken_id(field))?;
                fields.into_iter().map(json::string).collect()
            }
            None => self.run_of_keys(path).into_iter().map(id_in).collect::<Result<_, _>>()?,
        };
        Ok(match &parts[..] {
            [] => None,
            [only] => Some(only.clone()),
            _ => Some(format!("[{}]", parts.join(","))),
        })
    }

    /// For `FIRST..LAST`, the values of an object from the one key to the other.
    fn run_of_keys(self, path: &str) -> Vec<Value<'a>> {
        let (Self::Value(parsed), Some((first, last))) = (self, path.split_once("..")) else {
            return Vec::new();
        };
        let fields = parsed.value().fields();
        let index = |name| fields.clone().position(|(key, _)| key_is(key, name));
        let (Some(first), Some(last)) = (index(first), index(last)) else { return Vec::new() };
        fields.take(last + 1).skip(first).map(|(_, value)| value).collect()
    }

    /// The `next` beside a board. In our own JSON, it says whose turn it is on the one under `board`.
    pub fn turn_on(self, board_key: &str) -> Result<Option<Player>, Fault> {
        if !is_usual_board_key(board_key) {
            return Ok(None);
        }
        let field = self.get(&key_beside(board_key, "next"))?;
        Ok(field.and_then(|field| bare(field.text()).parse().ok()))
    }

    pub fn get(self, path: &str) -> Result<Option<Field<'a>>, Fault> {
        Ok(match self {
            Self::Value(parsed) => find(parsed.value(), path)?.map(Field::Value),
            Self::Row(table) => table.fields(path)?.map(Field::Columns),
        })
    }

    /// For a path such as `steps.*.action`, the values along it from each element on; `None` if it
    /// has no `*` after a list.
    pub fn each(self, path: &str) -> Result<Option<Vec<Vec<Value<'a>>>>, Fault> {
        let Some((head, tail)) = path.split_once(".*") else { return Ok(None) };
        let Some(Field::Value(list)) = self.get(head)? else { return Ok(None) };
        let is_list = matches!(list.form(), Form::Mixed | Form::Nested(1..));
        if !is_list || !(tail.is_empty() || tail.starts_with('.')) {
            return Ok(None);
        }
        let mut all = Vec::new();
        for item in list.items() {
            let values = match tail.strip_prefix('.') {
                Some(rest) => values_along(item, rest)?,
                None => vec![item],
            };
            if values.len() < tail.split('.').count() {
                let why = format!("an element of the list has nothing for {}", quote(path));
                return Err(Fault::new(item.text(), ErrorKind::Syntax, why));
            }
            all.push(values);
        }
        Ok(Some(all))
    }

    /// The board or the moves, of which a record has just one. If there is no such key, the hint names
    /// the path to a value that `is_wanted`.
    pub fn content(self, key: Key, is_wanted: &Test) -> Result<Field<'a>, Fault> {
        match self {
            Self::Value(parsed) if !self.has_keys() => Ok(Field::Value(parsed.value())),
            Self::Value(parsed) if values_under(parsed.value(), key.path).nth(1).is_some() => {
                let why = format!("the object has the key {} twice", quote(key.path));
                Err(ErrorKind::Syntax.because(why).into())
            }
            _ => self.get(key.path)?.ok_or_else(|| self.missing_key(key, is_wanted).into()),
        }
    }

    fn missing_key(self, key: Key, is_wanted: &Test) -> Error {
        let error = ErrorKind::Syntax.because(format!("the object has no key {}", quote(key.path)));
        let Self::Value(parsed) = self else { return error };
        error.with_any_hint(other_key::hint(parsed.value(), key, is_wanted))
    }

    /// Gives a fault in the record its line and excerpt.
    pub fn locate(self, fault: Fault) -> Error {
        let line = self.line();
        match self {
            Self::Value(parsed) => fault.located(&parsed.passage.text, line),
            Self::Row(Table { row, .. }) => {
                let field =
                    row.fields(0..row.len()).find(|field| field.len() > 2 && fault.is_in(field));
                let line = fault.error.line().filter(|&earlier| earlier < line).unwrap_or(line);
                fault.located(field.unwrap_or_default(), line).on_line(line)
            }
        }
    }
}

fn id_in(value: Value) -> Result<String, Fault> {
    let text = value.text();
    refuse_broken_id(text)?;
    let why = || format!("the id {} is not JSON", quote(text));
    json::compact(text).ok_or_else(|| Fault::new(text, ErrorKind::Syntax, why()))
}

fn is_usual_board_key(path: &str) -> bool {
    path.rsplit('.').next().is_some_and(|name| name.eq_ignore_ascii_case("board"))
}

pub(crate) fn refuse_broken_id(id: &str) -> Result<(), Fault> {
    if !id.contains(is_undecoded) {
        return Ok(());
    }
    let why = format!("the id {} is not UTF-8", quote(id));
    Err(Fault::new(id, ErrorKind::Syntax, why).with_hint("save the file as UTF-8"))
}

/// The path of another key in the object that holds the end of this path.
pub(crate) fn key_beside(path: &str, key: &str) -> String {
    path.rsplit_once('.').map_or(key.to_owned(), |(object, _)| format!("{object}.{key}"))
}

/// Whether a key has this name, quotes and escapes aside.
pub(crate) fn key_is(key: &str, name: &str) -> bool {
    unquoted(key).as_deref().unwrap_or(key) == name
}

/// The value under the key `path`; or failing that, under its keys and list indexes joined by dots.
pub(crate) fn find<'a>(object: Value<'a>, path: &str) -> Result<Option<Value<'a>>, Fault> {
    let under_key = field(object, path)?;
    if under_key.is_some() || object.form() != Form::Object || !path.contains('.') {
        return Ok(under_key);
    }
    let values = values_along(object, path)?;
    // Whatever a path leads to inside a value that is too large is lost, and that value says why.
    let is_whole = values.len() > path.split('.').count();
    Ok(values.last().copied().filter(|last| is_whole || last.form() == Form::TooLarge))
}

/// A value, and the one after each step of a path for as far as that leads.
pub(crate) fn values_along<'a>(mut value: Value<'a>, path: &str) -> Result<Vec<Value<'a>>, Fault> {
    let mut values = vec![value];
    for step in path.split('.') {
        let next =
            if value.form() == Form::Object { field(value, step)? } else { item(value, step) };
        let Some(next) = next else { break };
        value = next;
        values.push(value);
    }
    Ok(values)
}

fn values_under<'a>(object: Value<'a>, key: &str) -> impl Iterator<Item = Value<'a>> {
    object.fields().filter(move |(name, _)| key_is(name, key)).map(|(_, value)| value)
}

fn field<'a>(object: Value<'a>, key: &str) -> Result<Option<Value<'a>>, Fault> {
    let mut values = values_under(object, key);
    let Some(first) = values.next() else { return Ok(None) };
    let spelling =
        |value: Value| json::compact(value.text()).unwrap_or_else(|| value.text().to_owned());
    let Some(other) = values.find(|&other| spelling(other) != spelling(first)) else {
        return Ok(Some(first));
    };
    let why = format!("the object has the key {} twice, with different values", quote(key));
    Err(Fault::new(other.text(), ErrorKind::Syntax, why).with_hint("remove or rename one"))
}

/// A negative index counts from the end.
fn item<'a>(list: Value<'a>, index: &str) -> Option<Value<'a>> {
    let index = match index.strip_prefix('-') {
        Some(from_end) => list.items().count().checked_sub(from_end.parse().ok()?)?,
        None => index.parse().ok()?,
    };
    list.items().nth(index)
}
