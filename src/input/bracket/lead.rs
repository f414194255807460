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
        b'[' if eat_tag(&mut scan) => {
            let after_tag = scan.at;
            let (line, _) = source.line_at(after_tag);
            Some(after_name(&source.buffered()[line]).map_or(at, |lead| after_tag + lead))
        }
        b'[' | b'(' | b'{' | b'"' | b'\'' => Some(at),
        b'A'..=b'z' | b'&' | b'$' => {
            let (line, _) = source.line_at(at);
            let line = &source.buffered()[line];
            let call = || value_from(line, 0).map(|(start, _)| start);
            after_name(line).or_else(call).map(|lead| at + lead)
        }
        _ => None,
    }
}

/// Passes the `[INFO]` of a log or the `[src/main.rs:4:5]` of Rust's `dbg!`, and a space.
fn eat_tag(scan: &mut Scanner<&mut Source>) -> bool {
    scan.eat(b'[');
    while scan.word() && scan.eat(b':') {}
    scan.eat_all(b"] ")
}

/// The value's offset in `NAME = value` or in `label: matrix`.
fn after_name(line: &[u8]) -> Option<usize> {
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
    assigned().or_else(labelled)
}

/// If a value comes next: where it begins, and where its bracket or quote is.
fn value_from(line: &[u8], at: usize) -> Option<(usize, usize)> {
    let mut scan = Scanner { text: line, at, hash_comments: false };
    scan.skip_inline_space();
    let start = scan.at;
    (matches!(scan.peek(), Some(b'[' | b'(' | b'{' | b'"' | b'\'')) || scan.name())
        .then_some((start, scan.at))
}
