//! What may come before a value on its line: a name, a label, or a log's prefix.

use memchr::{memchr3, memmem};

use crate::input::brackets::Scanner;
use crate::input::cells::Marks;
use crate::input::source::Source;
use crate::input::text::{classify, is_mostly_marks};

/// Where a value begins on the first line, if one does. A line that opens with a bracket is
/// not read to its end, as it may never have one.
pub(crate) fn value_start(source: &mut Source, hash_comments: bool) -> Option<usize> {
    let mut scan = Scanner::new(&mut *source, 0, hash_comments);
    scan.skip_inline_space();
    let at = scan.at;
    match scan.peek()? {
        b'[' if !scan.is_at(b"[[") && eat_tag(&mut scan) => {
            let after_tag = scan.at;
            let start = after_name(rest_of_line(source, after_tag, hash_comments));
            Some(start.map_or(at, |start| after_tag + start))
        }
        b'[' | b'(' | b'{' | b'"' | b'\'' => Some(at),
        b'A'..=b'z' | b'0'..=b'9' | b'&' | b'$' => {
            if !has_opener(source, at) {
                return None;
            }
            let line = rest_of_line(source, at, hash_comments);
            after_name(line).or_else(|| value_from(line, 0)).map(|start| at + start)
        }
        _ => None,
    }
}

/// Whether the rest of the line has a bracket or a quote, as every value does and most rows do not.
fn has_opener(source: &mut Source, from: usize) -> bool {
    let end = source.line_end(from);
    source.window()[from..end].bytes().any(|byte| matches!(byte, b'[' | b'(' | b'{' | b'"' | b'\''))
}

/// Up to its comment, in which a value would be no value.
fn rest_of_line<'s>(source: &'s mut Source, from: usize, hash_comments: bool) -> &'s str {
    let end = source.line_end(from);
    classify::without_comment(&source.window()[from..end], hash_comments)
}

/// Passes the `[INFO]` of a log or the `[src/main.rs:4:5]` of Rust's `dbg!`, and a space.
fn eat_tag(scan: &mut Scanner<&mut Source>) -> bool {
    scan.eat(b'[');
    while scan.word() && scan.eat(b':') {}
    scan.eat_all(b"] ")
}

/// The value's offset in `NAME = value` or `label: matrix`.
fn after_name(line: &str) -> Option<usize> {
    let start = after_assignment(line).or_else(|| after_label(line))?;
    // Cells or moves are no name, and must not be skipped as one.
    let words = line[..start].split([' ', '\t', ',']).filter(|word| !word.is_empty());
    (!is_mostly_marks(words, &Marks::default())).then_some(start)
}

fn after_assignment(line: &str) -> Option<usize> {
    value_from(line, before_any_call(line, b'=')? + 1)
}

/// The label may be a log's whole prefix. Anything less than a matrix after a colon is part of a
/// sentence.
fn after_label(line: &str) -> Option<usize> {
    let colon = before_any_call(line, b':')?;
    let bracket = colon + memmem::find(&line.as_bytes()[colon..], b"[[")?;
    value_from(line, line[..bracket].rfind([' ', '\t', ':'])? + 1)
}

/// Where `sign` is, unless a call or an object opens first.
fn before_any_call(line: &str, sign: u8) -> Option<usize> {
    memchr3(sign, b'(', b'{', line.as_bytes()).filter(|&at| line.as_bytes()[at] == sign)
}

/// Where a value begins, if one comes next.
fn value_from(line: &str, at: usize) -> Option<usize> {
    let mut scan = Scanner::new(line, at, false);
    scan.skip_inline_space();
    let start = scan.at;
    (matches!(scan.peek(), Some(b'[' | b'(' | b'{' | b'"' | b'\'')) || scan.name()).then_some(start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_or_a_label_is_skipped_but_cells_are_not() {
        for (line, value) in [
            ("  [1, 2]", Some("[1, 2]")),
            ("int[][] b = {{1}}", Some("{{1}}")),
            ("INFO:root: [[1]]", Some("[[1]]")),
            ("[INFO] board: array([[1]])", Some("array([[1]])")),
            ("Some([1])", Some("Some([1])")),
            ("played: (1, 1)", None),
            ("1 1 1 x = [0]", None),
            ("X O . # was = [1]", None),
        ] {
            let start = value_start(&mut Source::new(line.as_bytes()), true);
            assert_eq!(start.map(|start| &line[start..]), value, "{line}");
        }
    }
}
