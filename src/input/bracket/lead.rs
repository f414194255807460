//! What may come before a value on its line.

use memchr::memmem;

use super::scanner::Scanner;
use super::value::Syntax;
use crate::input::marks::Marks;
use crate::input::source::Source;
use crate::input::text::cells::is_mostly_marks;
use crate::input::text::lines;

/// Where a value begins on the line at `from`, if one does. A line that opens with a bracket is
/// not read to its end, as it may never have one.
pub(crate) fn value_start(source: &mut Source, from: usize, syntax: Syntax) -> Option<usize> {
    let mut scan = Scanner { text: &mut *source, at: from, hash_comments: syntax.hash_comments };
    scan.skip_inline_space();
    let at = scan.at;
    match scan.peek()? {
        b'[' if eat_tag(&mut scan) => {
            let after_tag = scan.at;
            let lead = after_name(rest_of_line(source, after_tag, syntax));
            Some(lead.map_or(at, |lead| after_tag + lead))
        }
        b'[' | b'(' | b'{' | b'"' | b'\'' => Some(at),
        b'A'..=b'z' | b'0'..=b'9' | b'&' | b'$' => {
            let line = rest_of_line(source, at, syntax);
            after_name(line).or_else(|| value_from(line.as_bytes(), 0)).map(|lead| at + lead)
        }
        _ => None,
    }
}

/// Up to its comment, in which a value would be no value.
fn rest_of_line<'s>(source: &'s mut Source, from: usize, syntax: Syntax) -> &'s str {
    let (line, _) = source.line_at(from);
    source.mend(line.clone());
    let text = source.text(line);
    &text[..lines::without_comment(text, syntax.hash_comments).end]
}

/// Passes the `[INFO]` of a log or the `[src/main.rs:4:5]` of Rust's `dbg!`, and a space.
fn eat_tag(scan: &mut Scanner<&mut Source>) -> bool {
    scan.eat(b'[');
    while scan.word() && scan.eat(b':') {}
    scan.eat_all(b"] ")
}

/// The value's offset in `NAME = value`, or in `label: matrix`, where the label may be a log's
/// whole prefix.
fn after_name(text: &str) -> Option<usize> {
    let line = text.as_bytes();
    let assigned = || {
        let sign = memchr::memchr3(b'=', b'(', b'{', line).filter(|&at| line[at] == b'=')?;
        value_from(line, sign + 1)
    };
    // Anything less than a matrix after a colon is part of a sentence.
    let labelled = || {
        let colon = memchr::memchr3(b':', b'(', b'{', line).filter(|&at| line[at] == b':')?;
        let bracket = colon + memmem::find(&line[colon..], b"[[")?;
        let word = line[..bracket].iter().rposition(|byte| b" \t:".contains(byte))? + 1;
        value_from(line, word)
    };
    let start = assigned().or_else(labelled)?;
    // Cells or moves are no name, and must not be skipped as one.
    let words = text.get(..start)?.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    (!is_mostly_marks(words, &Marks::default())).then_some(start)
}

/// Where a value begins, if one comes next.
fn value_from(line: &[u8], at: usize) -> Option<usize> {
    let mut scan = Scanner { text: line, at, hash_comments: false };
    scan.skip_inline_space();
    let start = scan.at;
    (matches!(scan.peek(), Some(b'[' | b'(' | b'{' | b'"' | b'\'')) || scan.name()).then_some(start)
}
