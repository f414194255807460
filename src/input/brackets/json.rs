//! Values as strict JSON.

use serde_json::value::RawValue;

use crate::input::source::unquoted;

/// A value as JSON on one line, with its digits unchanged; `None` if it is not JSON or a string.
pub(crate) fn compact(text: &str) -> Option<String> {
    if serde_json::from_str::<&RawValue>(text).is_err() {
        return Some(string(&unquoted(text)?));
    }
    let mut is_in_string = false;
    let mut is_escaped = false;
    let mut compact = String::new();
    for character in text.chars() {
        if character == '"' && !is_escaped {
            is_in_string = !is_in_string;
        }
        is_escaped = character == '\\' && !is_escaped;
        if is_in_string || !character.is_ascii_whitespace() {
            compact.push(character);
        }
    }
    Some(compact)
}

/// Any text as a JSON string.
pub(crate) fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The length of the scalar that the text begins with, if it is JSON of the plainest kind. The fast
/// paths take no other.
#[inline]
pub(crate) fn plain_scalar_length(text: &[u8]) -> Option<usize> {
    const WORDS: [&str; 3] = ["true", "false", "null"];
    let digits =
        |from: usize| from + text[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    match text.first()? {
        b'0'..=b'9' | b'-' => {
            let start = if text[0] == b'-' { 1 } else { 0 };
            let whole = if *text.get(start)? == b'0' { start + 1 } else { digits(start) };
            let end = if text.get(whole) == Some(&b'.') { digits(whole + 1) } else { whole };
            (whole > start && end != whole + 1).then_some(end)
        }
        b'"' => {
            let is_plain = |byte: &&u8| matches!(byte, b' '..=b'~') && !b"\"\\".contains(byte);
            let end = 1 + text[1..].iter().take_while(is_plain).count();
            (*text.get(end)? == b'"').then_some(end + 1)
        }
        _ => WORDS.into_iter().find(|word| text.starts_with(word.as_bytes())).map(str::len),
    }
}
