//! The parts of an object that change from record to record, beside its board: `"id":17`.

use std::ops::Range;

use crate::input::brackets::json::plain_scalar_length;
use crate::input::records::Tags;

/// Fixed text, and then a JSON number, word or plain string of any length.
pub(super) struct Gap {
    pub before: Vec<u8>,
    /// Which of the record's tags the value is, if any.
    pub tag: Option<usize>,
}

impl Gap {
    #[inline]
    pub fn keep(&self, value: &str, tags: &mut Tags) {
        if let Some(tag) = self.tag {
            tags.set(tag, value);
        }
    }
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
        at = start + plain_scalar_length(&text[start..])?;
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
