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
    if inner.contains('\\')
        && let Ok(decoded) = serde_json::from_str(&as_json(inner))
    {
        return Some(Cow::Owned(decoded));
    }
    Some(Cow::Borrowed(inner))
}

/// Writes the inside of a Python or JSON string as a JSON string.
fn as_json(mut rest: &str) -> String {
    let mut json = String::from('"');
    while let Some(first) = rest.chars().next() {
        let (character, length) = match rest.as_bytes() {
            [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't' | b'u', ..] => {
                json.push_str(&rest[..2]);
                rest = &rest[2..];
                continue;
            }
            [b'\\', b'\'', ..] => ('\'', 2),
            [b'\\', b'x', ..] => code_point(rest, 4).unwrap_or((first, 1)),
            [b'\\', b'U', ..] => code_point(rest, 10).unwrap_or((first, 1)),
            _ => (first, first.len_utf8()),
        };
        match character {
            '"' | '\\' | '\0'..' ' => json += &format!("\\u{:04x}", u32::from(character)),
            _ => json.push(character),
        }
        rest = &rest[length..];
    }
    json + "\""
}

/// The character of a hexadecimal escape of this length at the start of the text.
fn code_point(text: &str, length: usize) -> Option<(char, usize)> {
    let number = u32::from_str_radix(text.get(2..length)?, 16).ok()?;
    Some((char::from_u32(number)?, length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_undone_as_their_language_would() {
        for (written, meant) in [
            (r#""a\n\u274c\ud83d\udd34\/""#, "a\n❌🔴/"),
            (r#"'it\'s "so"\n'"#, "it's \"so\"\n"),
            (r#""it's\x07\xe9\U0001f534""#, "it's\x07é🔴"),
            (r"'a\\b\q'", r"a\b\q"),
        ] {
            assert_eq!(unquoted(written).as_deref(), Some(meant));
        }
    }
}
