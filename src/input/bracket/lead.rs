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

/// The value's offset in `NAME = value`, in `label: [[…]]`, or in a line that opens with `name(`.
fn after_lead(line: &[u8]) -> Option<usize> {
    memchr::memchr3(b'[', b'(', b'{', line).or_else(|| memchr::memchr(b'=', line))?;
    let scan_from = |at| {
        let mut scan = Scanner { text: line, at, hash_comments: false };
        scan.skip_inline_space();
        scan
    };
    let value_from = |at| {
        let mut scan = scan_from(at);
        let start = scan.at;
        (matches!(scan.peek(), Some(b'[' | b'(' | b'{' | b'"' | b'\'')) || scan.name())
            .then_some(start)
    };
    let after = |sign| {
        line.iter().take_while(|&&byte| byte != b'(' && byte != b'{').position(|&byte| byte == sign)
    };
    let labelled =
        || Some(scan_from(after(b':')? + 1).at).filter(|&at| line[at..].starts_with(b"[["));
    after(b'=').and_then(|sign| value_from(sign + 1)).or_else(labelled).or_else(|| value_from(0))
}
