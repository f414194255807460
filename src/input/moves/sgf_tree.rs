//! The syntax of SGF: one game tree, of which only the main line is kept.
//!
//! It counts brackets and does not recurse, so no tree is too deep. A parser from a library would
//! need the whole file, and could not say where a fault is.

use std::ops::Range;

use crate::input::source::Source;

/// The properties that bear on a game's moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Name {
    Black,
    White,
    AddBlack,
    AddWhite,
    AddEmpty,
    Game,
    Size,
    Rules,
}

impl Name {
    fn of(capitals: &[u8]) -> Option<Self> {
        Some(match capitals {
            b"B" => Self::Black,
            b"W" => Self::White,
            b"AB" => Self::AddBlack,
            b"AW" => Self::AddWhite,
            b"AE" => Self::AddEmpty,
            b"GM" => Self::Game,
            b"SZ" => Self::Size,
            b"RU" => Self::Rules,
            _ => return None,
        })
    }
}

#[derive(Default)]
pub(super) struct Tree {
    /// The values of the main line, as ranges of the text.
    pub values: Vec<(Name, Range<usize>)>,
    pub length: usize,
    /// Where the first thing is that SGF does not allow, and what was due there.
    pub fault: Option<(usize, &'static str)>,
}

/// Whether a tree opens at this offset, perhaps after white space.
pub(super) fn opens_at(source: &mut Source, at: usize) -> bool {
    let at = after_space(source, at);
    if source.byte(at) != Some(b'(') {
        return false;
    }
    let node = after_space(source, at + 1);
    source.byte(node) == Some(b';')
}

pub(super) fn after_space(source: &mut Source, mut at: usize) -> usize {
    while source.byte(at).is_some_and(|byte| byte.is_ascii_whitespace()) {
        at += 1;
    }
    at
}

/// Reads the tree with which the source begins, and consumes nothing.
pub(super) fn read(source: &mut Source) -> Tree {
    let mut tree = Tree::default();
    let mut depth = 0_usize;
    // The first variation goes on with the main line, so that ends at the first `)`.
    let mut is_in_main_line = true;
    let mut capitals = Vec::new();
    let mut is_after_value = false;
    let mut at = 0;
    while let Some(byte) = source.byte(at) {
        at += 1;
        if byte != b'[' && !byte.is_ascii_whitespace() && std::mem::take(&mut is_after_value) {
            capitals.clear();
        }
        match byte {
            b'(' | b')' | b';' if !capitals.is_empty() => {
                tree.fault.get_or_insert((at - 1, "a value in `[]`"));
                capitals.clear();
                at -= 1;
            }
            b'(' => depth += 1,
            b')' if depth <= 1 => return Tree { length: at, ..tree },
            b')' => {
                depth -= 1;
                is_in_main_line = false;
            }
            b'[' => {
                if capitals.is_empty() {
                    tree.fault.get_or_insert((at - 1, "the name of a property"));
                }
                let Some(end) = value_end(source, at) else { break };
                if is_in_main_line && let Some(name) = Name::of(&capitals) {
                    tree.values.push((name, at..end));
                }
                is_after_value = true;
                at = end + 1;
            }
            b'A'..=b'Z' => capitals.push(byte),
            // Old files spell names out, as in `AddBlack`.
            b';' | b'a'..=b'z' => {}
            _ if byte.is_ascii_whitespace() => {}
            _ => {
                tree.fault.get_or_insert((at - 1, "a property, `;` or a bracket"));
            }
        }
    }
    Tree { length: source.window().len(), fault: Some((0, "a `)` to close this game")), ..tree }
}

/// Where the `]` is that closes a value.
///
/// In GBK and Shift JIS, a character may end with the byte of `]` or `\`. So after a byte that was
/// not UTF-8, only what follows tells whether the value ends.
fn value_end(source: &mut Source, start: usize) -> Option<usize> {
    let mut is_other_encoding = false;
    let mut at = start;
    loop {
        let byte = source.byte(at)?;
        let before = &source.window().as_bytes()[start..at];
        is_other_encoding |= before.ends_with("\u{FFFD}".as_bytes());
        let may_end_character =
            is_other_encoding && before.last().is_some_and(|last| !last.is_ascii());
        match byte {
            b']' if !may_end_character || goes_on_as_tree(source, at + 1) => return Some(at),
            b'\\'
                if may_end_character
                    && source.byte(at + 1) == Some(b']')
                    && goes_on_as_tree(source, at + 2) =>
            {
                return Some(at + 1);
            }
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

fn goes_on_as_tree(source: &mut Source, at: usize) -> bool {
    let start = after_space(source, at);
    let mut end = start;
    while source.byte(end).is_some_and(|byte| byte.is_ascii_uppercase()) {
        end += 1;
    }
    match source.byte(end) {
        Some(b'[') => true,
        Some(b';' | b'(' | b')') => end == start,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_line_is_found_past_comments_in_any_encoding() {
        let cases: [(&[u8], Option<&str>); 9] = [
            (b"(;AB[aa] [bb]C[a \\] (;B[gg\\])];B[cc])", Some("aa bb cc")),
            (b"(;B[aa](;W[bb](;B[cc])(;B[dd]))(;W[ee]))", Some("aa bb cc")),
            (b"(;AddBlack[aa]C[caf\xE9];B[bb])", Some("aa bb")),
            (b"(;C[\x83]\x83\x41];B[aa])", Some("aa")),
            (b"(;C[\x95\\];B[aa])", Some("aa")),
            (b"(;B[aa];W[bb", None),
            (b"(;B[aa];W;B[bb])", None),
            (b"(;B[aa];[bb])", None),
            (b"(;B[aa]?)", None),
        ];
        for (text, expected) in cases {
            let mut source = Source::new(text);
            let tree = read(&mut source);
            let values: Vec<_> =
                tree.values.into_iter().map(|(_, range)| &source.window()[range]).collect();
            let found = tree.fault.is_none().then(|| values.join(" "));
            assert_eq!(found.as_deref(), expected, "{}", source.window());
        }
    }
}
