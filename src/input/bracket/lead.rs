//! What may come before a value on its line.

use super::scanner::Scanner;
use super::value::Syntax;
use crate::input::source::Source;

/// Where a value begins on the line at `from`, if one does. A line that opens with a bracket is
/// not read to its end, as it may never have one.
pub(crate) fn value_start(source: &mut Source, from: usize, syntax: Syntax) -> Option<usize> {
    let mut scan = Scanner { text: &mut *source, at: from, hash_comments: syntax.hash_comments };
    scan.skip_inline_space();
    let at = scan.at;
    match scan.peek()? {
        b'[' | b'(' | b'{' | b'"' | b'\'' => Some(at),
        b'A'..=b'z' | b'&' | b'$' => {
            let (line, _) = source.line_at(at);
            after_lead(&source.buffered()[line]).map(|lead| at + lead)
        }
        _ => None,
    }
}

/// The value's offset in `NAME = value`, in `label: matrix`, or in a line that opens with `name(`.
fn after_lead(line: &[u8]) -> Option<usize> {
    let after = |sign| {
        let lead = line.iter().take_while(|&&byte| byte != b'(' && byte != b'{');
        lead.copied().position(|byte| byte == sign).map(|at| at + 1)
    };
    let assigned = || value_from(line, after(b'=')?).map(|(start, _)| start);
    // Anything less than a matrix after a colon is part of a sentence.
    let labelled = || {
        let (start, bracket) = value_from(line, after(b':')?)?;
        matches!(line[bracket..], [b'[', b'[', ..] | [b'(', b'[', b'[', ..]).then_some(start)
    };
    assigned().or_else(labelled).or_else(|| value_from(line, 0).map(|(start, _)| start))
}

/// If a value comes next: where it begins, and where its bracket or quote is.
fn value_from(line: &[u8], at: usize) -> Option<(usize, usize)> {
    let mut scan = Scanner { text: line, at, hash_comments: false };
    scan.skip_inline_space();
    let start = scan.at;
    (matches!(scan.peek(), Some(b'[' | b'(' | b'{' | b'"' | b'\'')) || scan.name())
        .then_some((start, scan.at))
}
