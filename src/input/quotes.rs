//! Strings in quotes.

use std::borrow::Cow;

/// What is inside a quoted string, as it is written.
#[inline]
pub(super) fn inside_quotes(text: &str) -> Option<&str> {
    match text.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => Some(&text[1..text.len() - 1]),
        _ => None,
    }
}

/// What is inside a quoted string, with JSON's escapes undone.
pub(super) fn unquoted(text: &str) -> Option<Cow<'_, str>> {
    let inner = inside_quotes(text)?;
    if inner.contains('\\')
        && let Ok(decoded) = serde_json::from_str(&format!("\"{inner}\""))
    {
        return Some(Cow::Owned(decoded));
    }
    Some(Cow::Borrowed(inner))
}
