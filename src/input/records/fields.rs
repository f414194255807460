//! The fields of an object: the one that holds its board or moves, and its tags.

use super::record::Tags;
use crate::ErrorKind;
use crate::input::brackets::{Form, Value, json};
use crate::input::fault::{Fault, quote};
use crate::input::quotes::{inside_quotes, unquoted};

/// Whether a key has this name, quotes and escapes aside.
#[inline]
pub(crate) fn key_is(key: &str, name: &str) -> bool {
    let written = inside_quotes(key).unwrap_or(key);
    if written.len() > name.len() && written.contains('\\') {
        return unquoted(key).as_deref().unwrap_or(key) == name;
    }
    written == name
}

/// Which tag a key names, if any.
#[inline]
pub(crate) fn tag_of(key: &str, content_key: &str) -> Option<usize> {
    Tags::KEYS.iter().position(|&name| name != content_key && key_is(key, name))
}

/// The tags of an object; none for another value. Of two equal keys the later counts.
#[inline]
pub(crate) fn tags(object: Value, content_key: &str) -> Tags {
    let mut tags = Tags::default();
    for (key, value) in object.fields() {
        if let Some(tag) = tag_of(key, content_key) {
            tags.0[tag] = json::compact(value.text());
        }
    }
    tags
}

/// The value under `key` if this is an object, and otherwise the value itself. `None` if an object
/// lacks the key.
#[inline]
pub(crate) fn content<'a>(
    value: Value<'a>,
    key: &str,
    tags: &Tags,
) -> Result<Option<Value<'a>>, Fault> {
    if value.form() != Form::Object {
        return Ok(Some(value));
    }
    let mut content = None;
    for (name, field) in value.fields() {
        if key_is(name, key) {
            if content.replace(field).is_some() {
                let message = format!("the object has the key {} twice", quote(key));
                return Err(Fault::at(field.text(), ErrorKind::Syntax.because(message)));
            }
        } else if tags.0[Tags::ID].is_none() && key_is(name, "id") {
            let message = format!("the id {} is not JSON", quote(field.text()));
            return Err(Fault::at(field.text(), ErrorKind::Syntax.because(message)));
        }
    }
    Ok(content)
}

pub(crate) fn missing_key(key: &str) -> Fault {
    ErrorKind::Syntax.because(format!("the object has no key {}", quote(key))).into()
}
