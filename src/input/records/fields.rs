//! The fields of an object: the one that holds its board or moves, and its tags.

use super::record::Tags;
use crate::ErrorKind;
use crate::input::brackets::{Form, Value, json};
use crate::input::fault::{Fault, quote, shell_word};
use crate::input::quotes::{inside_quotes, unquoted};

/// Whether a key has this name, quotes and escapes aside.
pub(crate) fn key_is(key: &str, name: &str) -> bool {
    let written = inside_quotes(key).unwrap_or(key);
    if written.len() > name.len() {
        return is_escaped_form(key, name);
    }
    // Keys are too short for a call of `memcmp` to pay.
    written.len() == name.len() && written.bytes().eq(name.bytes())
}

fn is_escaped_form(key: &str, name: &str) -> bool {
    key.as_bytes().contains(&b'\\') && unquoted(key).as_deref() == Some(name)
}

/// Which tag a key names, if any.
pub(crate) fn tag_of(key: &str, content_key: &str) -> Option<usize> {
    let may_be_tag =
        matches!(key.as_bytes(), [b'i' | b'e' | b's', ..] | [_, b'i' | b'e' | b's' | b'\\', ..]);
    let is_tag = |&name: &&str| key_is(key, name) && name != content_key;
    if may_be_tag { Tags::KEYS.iter().position(is_tag) } else { None }
}

/// The tags of an object, with the fields at `paths`. Of two equal keys the later counts. Also
/// fails if the id is not JSON, as it could not be printed.
pub(crate) fn tags(
    object: Value,
    content_key: &str,
    paths: &[String],
) -> (Tags, Result<(), Fault>) {
    let has_any = object.fields().any(|(key, _)| tag_of(key, content_key).is_some());
    if has_any || !paths.is_empty() {
        read_tags(object, content_key, paths)
    } else {
        (Tags::default(), Ok(()))
    }
}

fn read_tags(object: Value, content_key: &str, paths: &[String]) -> (Tags, Result<(), Fault>) {
    let mut tags = Tags::default();
    let mut id = None;
    for (key, value) in object.fields() {
        if let Some(tag) = tag_of(key, content_key) {
            tags.values().usual[tag] = json::compact(value.text());
            id = if tag == Tags::ID { Some(value.text()) } else { id };
        }
    }
    for path in paths {
        let text = find(object, path).ok().flatten().map(Value::text);
        tags.values()
            .asked
            .push(text.map(|text| json::compact(text).unwrap_or_else(|| json::string(text))));
    }
    let Some(id) = id.filter(|_| tags.values().usual[Tags::ID].is_none()) else {
        return (tags, Ok(()));
    };
    let error = ErrorKind::Syntax.because(format!("the id {} is not JSON", quote(id)));
    (tags, Err(Fault::at(id, error)))
}

/// The value at `path` if this is an object, and otherwise the value itself. `None` if an object
/// has no such path.
pub(crate) fn content<'a>(value: Value<'a>, path: &str) -> Result<Option<Value<'a>>, Fault> {
    if value.form() == Form::Object { find(value, path) } else { Ok(Some(value)) }
}

/// The value under the key `path`; or failing that, under its keys and list indexes joined by dots.
pub(crate) fn find<'a>(object: Value<'a>, path: &str) -> Result<Option<Value<'a>>, Fault> {
    match field(object, path)? {
        None if path.contains('.') => follow(object, path),
        under_key => Ok(under_key),
    }
}

fn follow<'a>(object: Value<'a>, path: &str) -> Result<Option<Value<'a>>, Fault> {
    let mut value = object;
    for step in path.split('.') {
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
    let mut found = None;
    for (name, value) in object.fields() {
        if key_is(name, key) && found.replace(value).is_some() {
            return Err(key_twice(key, value));
        }
    }
    Ok(found)
}

fn key_twice(key: &str, second: Value) -> Fault {
    let message = format!("the object has the key {} twice", quote(key));
    Fault::at(second.text(), ErrorKind::Syntax.because(message))
}

/// A negative index counts from the end.
fn item<'a>(list: Value<'a>, index: &str) -> Option<Value<'a>> {
    let index = match index.strip_prefix('-') {
        Some(from_end) => list.items().count().checked_sub(from_end.parse().ok()?)?,
        None => index.parse().ok()?,
    };
    list.items().nth(index)
}

/// A question about a value and its key.
type Test<'t> = dyn Fn(&str, Value) -> bool + 't;

/// The error for an object without `key`. It names the path to a value that `is_wanted`, to be
/// given to `option`.
pub(crate) fn missing_key(object: Value, key: &str, option: &str, is_wanted: &Test) -> Fault {
    let error = ErrorKind::Syntax.because(format!("the object has no key {}", quote(key)));
    let is_named = |name: &str, _: Value| name == key;
    let is_both = |name: &str, value: Value| is_named(name, value) && is_wanted(name, value);
    let tests: [&Test; 3] = [&is_both, is_wanted, &is_named];
    let Some(path) = tests.into_iter().find_map(|test| path_to(object, test)) else {
        return error.into();
    };
    let path = shell_word(&path);
    error.with_hint(format!("it may be under another key: pass {option} {path}")).into()
}

fn path_to(value: Value, is_wanted: &Test) -> Option<String> {
    let path_through = |name: &str, child: Value| {
        if is_wanted(name, child) {
            return Some(name.to_owned());
        }
        Some(format!("{name}.{}", path_to(child, is_wanted)?))
    };
    match value.form() {
        Form::Object => value
            .fields()
            .find_map(|(key, child)| path_through(&unquoted(key).unwrap_or(key.into()), child)),
        Form::Mixed => value
            .items()
            .enumerate()
            .find_map(|(index, child)| path_through(&index.to_string(), child)),
        _ => None,
    }
}
