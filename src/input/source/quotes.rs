//! Strings in quotes.

use std::borrow::Cow;

/// What is inside a quoted string, as it is written.
pub(crate) fn inside_quotes(text: &str) -> Option<&str> {
    match text.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => Some(&text[1..text.len() - 1]),
        _ => None,
    }
}

/// What is inside a quoted string, with the escapes of JSON and of Python undone.
pub(crate) fn unquoted(text: &str) -> Option<Cow<'_, str>> {
    let inner = inside_quotes(text)?;
    Some(if inner.contains('\\') { unescaped(inner).into() } else { inner.into() })
}

/// A JSON library would refuse Python's escapes, and half of a surrogate pair, which logs do have.
/// An unknown escape stands for itself, and half of a surrogate pair for an unknown character.
fn unescaped(mut rest: &str) -> String {
    let mut units = Vec::new();
    while let Some((before, after)) = rest.split_once('\\') {
        let (code, length) = escape(after).unwrap_or(('\\'.into(), 0));
        units.extend(before.encode_utf16());
        match char::from_u32(code) {
            Some(character) => units.extend_from_slice(character.encode_utf16(&mut [0; 2])),
            None => units.push(code.try_into().unwrap_or(char::REPLACEMENT_CHARACTER as u16)),
        }
        rest = &after[length..];
    }
    String::from_utf16_lossy(&units) + rest
}

/// The code point and the length of the escape that follows a backslash.
fn escape(text: &str) -> Option<(u32, usize)> {
    let in_hex =
        |digits: usize| Some((u32::from_str_radix(text.get(1..=digits)?, 16).ok()?, 1 + digits));
    let character = match text.chars().next()? {
        'x' => return in_hex(2),
        'u' => return in_hex(4),
        'U' => return in_hex(8),
        'b' => '\x08',
        'f' => '\x0C',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        sign @ ('"' | '\'' | '\\' | '/') => sign,
        _ => return None,
    };
    Some((character.into(), 1))
}
