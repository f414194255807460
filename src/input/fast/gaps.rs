//! The parts of an object that change from record to record, beside its board: `"id":17`.

use std::ops::Range;

/// Fixed text, and then a JSON number, word or plain string of any length.
pub(super) struct Gap {
    pub before: Vec<u8>,
    /// Which of the record's tags the value is, if any.
    pub tag: Option<usize>,
}

/// Passes the gaps from `at` on, shows each value to `found`, and returns where they end.
#[inline(always)]
pub(super) fn pass(
    gaps: &[Gap],
    text: &[u8],
    mut at: usize,
    mut found: impl FnMut(&Gap, Range<usize>),
) -> Option<usize> {
    for gap in gaps {
        let start = pass_fixed(&gap.before, text, at)?;
        at = start + scalar_length(&text[start..])?;
        found(gap, start..at);
    }
    Some(at)
}

#[inline(always)]
pub(super) fn pass_fixed(fixed: &[u8], text: &[u8], at: usize) -> Option<usize> {
    // These are a few bytes, which a loop compares sooner than a call to `memcmp` does.
    let found = text.get(at..at + fixed.len())?;
    found.iter().zip(fixed).all(|(one, other)| one == other).then_some(at + fixed.len())
}

/// The length of the scalar that the text begins with, if it is JSON of the plainest kind.
#[inline(always)]
pub(super) fn scalar_length(text: &[u8]) -> Option<usize> {
    let digits =
        |from: usize| from + text[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    match text.first()? {
        b'0'..=b'9' | b'-' => {
            let start = usize::from(text[0] == b'-');
            let whole = if *text.get(start)? == b'0' { start + 1 } else { digits(start) };
            let end = if text.get(whole) == Some(&b'.') { digits(whole + 1) } else { whole };
            (whole > start && end != whole + 1).then_some(end)
        }
        b'"' => {
            let inside = text[1..]
                .iter()
                .position(|byte| !matches!(byte, b' '..=b'~') || b"\"\\".contains(byte))?;
            (text[1 + inside] == b'"').then_some(inside + 2)
        }
        _ => ["true", "false", "null"]
            .into_iter()
            .find(|word| text.starts_with(word.as_bytes()))
            .map(str::len),
    }
}
