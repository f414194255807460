//! The syntax of SGF: one game tree, of which only the main line is kept.
//!
//! It counts brackets and does not recurse, so no tree is too deep. A parser from a library would
//! need the whole file, and could not say where a fault is.

use std::ops::Range;

use crate::input::source::Source;
use crate::undecoded::is_undecoded;

/// The properties that bear on a game's moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Property {
    Black,
    White,
    AddBlack,
    AddWhite,
    AddEmpty,
    Game,
    Size,
    Rules,
    Application,
    ToPlay,
}

impl Property {
    /// Whether a name such as `5B` is a known one with other signs beside it.
    fn is_damaged(name: &[u8]) -> bool {
        let letters: Vec<_> = name.iter().copied().filter(u8::is_ascii_uppercase).collect();
        letters.len() < name.len() && (letters.is_empty() || Self::of(&letters).is_some())
    }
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
            b"AP" => Self::Application,
            b"PL" => Self::ToPlay,
            _ => return None,
        })
    }
}

#[derive(Default)]
pub(crate) struct GameTree {
    /// The values of the main line, as ranges of the text.
    pub values: Vec<(Property, Range<usize>)>,
    /// The first value of each property of the root, after its name.
    pub root: Vec<(String, Range<usize>)>,
    pub length: usize,
    /// Where the first thing is that SGF does not allow, and what was due there.
    pub fault: Option<(usize, &'static str)>,
}

/// Whether a tree opens at this offset, perhaps after white space.
pub(crate) fn opens_at(source: &mut Source, at: usize) -> bool {
    let at = after_space(source, at);
    if source.byte(at) != Some(b'(') {
        return false;
    }
    let node = after_space(source, at + 1);
    source.byte(node) == Some(b';')
}

pub(crate) fn after_space(source: &mut Source, mut at: usize) -> usize {
    while source.byte(at).is_some_and(|byte| byte.is_ascii_whitespace()) {
        at += 1;
    }
    at
}

/// Reads the tree with which the source begins, and consumes nothing.
pub(crate) fn read(source: &mut Source) -> GameTree {
    let mut tree = GameTree::default();
    let mut depth = 0_usize;
    // The first variation goes on with the main line, so that ends at the first `)`.
    let mut is_in_main_line = true;
    let mut capitals = Vec::new();
    let mut is_after_value = false;
    let mut nodes = 0;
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
            b')' if depth <= 1 => return GameTree { length: at, ..tree },
            b')' => {
                depth -= 1;
                is_in_main_line = false;
            }
            b'[' => {
                if capitals.is_empty() {
                    tree.fault.get_or_insert((at - 1, "the name of a property"));
                }
                if Property::is_damaged(&capitals) {
                    tree.fault
                        .get_or_insert((at - 1, "nothing but letters in this property's name"));
                }
                let Some((end, is_clear)) = value_end(source, at) else { break };
                if !is_clear {
                    tree.fault
                        .get_or_insert((at - 1, "a clear end to this value, which is not UTF-8"));
                }
                if is_in_main_line && let Some(name) = Property::of(&capitals) {
                    tree.values.push((name, at..end));
                }
                if nodes == 1 && !is_after_value {
                    tree.root.push((String::from_utf8_lossy(&capitals).into_owned(), at..end));
                }
                is_after_value = true;
                at = end + 1;
            }
            // A private property may have other signs in its name, as `5A` has.
            b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'-' => capitals.push(byte),
            b';' => nodes += 1,
            // Old files spell names out, as in `AddBlack`.
            b'a'..=b'z' => {}
            _ if byte.is_ascii_whitespace() => {}
            _ => {
                tree.fault.get_or_insert((at - 1, "a property, `;` or a bracket"));
            }
        }
    }
    GameTree { length: source.window().len(), fault: Some((0, "a `)` to close this game")), ..tree }
}

/// Where the `]` is that closes a value, and whether that is beyond doubt.
///
/// In GBK and Shift JIS, a character may end with the byte of `]` or `\`. So after a byte that was
/// not UTF-8, only what follows tells whether the value ends. If it seems to go on over another
/// property, a move could be lost.
fn value_end(source: &mut Source, start: usize) -> Option<(usize, bool)> {
    let mut is_other_encoding = false;
    let mut has_passed_bracket = false;
    let mut is_clear = true;
    let mut at = start;
    loop {
        let byte = source.byte(at)?;
        let before = &source.window().as_bytes()[start..at];
        is_other_encoding |=
            source.window().get(start..at).is_some_and(|text| text.ends_with(is_undecoded));
        let previous = before.last().copied().unwrap_or_default();
        let may_end_character = is_other_encoding && !previous.is_ascii();
        let escapes_bracket = byte == b'\\' && source.byte(at + 1) == Some(b']');
        if may_end_character && (byte == b']' || escapes_bracket) {
            let bracket = if escapes_bracket { at + 1 } else { at };
            if goes_on_as_tree(source, bracket + 1) {
                return Some((bracket, is_clear));
            }
            has_passed_bracket = true;
        } else if byte == b']' {
            return Some((at, is_clear));
        } else if byte == b'[' && has_passed_bracket && previous.is_ascii_alphabetic() {
            is_clear = false;
        }
        at += if byte == b'\\' { 2 } else { 1 };
    }
}

/// Whether nothing but SGF's own signs and names lead up to the next value, or to the end.
fn goes_on_as_tree(source: &mut Source, mut at: usize) -> bool {
    let mut is_in_name = false;
    loop {
        match source.byte(at) {
            Some(b'[') => return true,
            None => return !is_in_name,
            Some(b';' | b'(' | b')') if !is_in_name => {}
            Some(b'A'..=b'Z' | b'0'..=b'9') => is_in_name = true,
            Some(b'a'..=b'z') if is_in_name => {}
            Some(byte) if byte.is_ascii_whitespace() => {}
            Some(_) => return false,
        }
        at += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_line_is_found_past_comments_in_any_encoding() {
        let cases: [(&[u8], Option<&str>); 14] = [
            (b"(;AB[aa] [bb]C[a \\] (;B[gg\\])];B[cc])", Some("aa bb cc")),
            (b"(;B[aa](;W[bb](;B[cc])(;B[dd]))(;W[ee]))", Some("aa bb cc")),
            (b"(;AddBlack[aa]C[caf\xE9];B[bb])", Some("aa bb")),
            (b"(;C[\x83]\x83\x41];B[aa])", Some("aa")),
            (b"(;C[\x95\\];B[aa])", Some("aa")),
            (b"(;Comment[caf\xE9]Black[aa];White[bb])", Some("aa bb")),
            (b"(;C[(\xD5\xC5[\xB6\xCE\\])];B[aa])", Some("aa")),
            (b"(;C[caf\xE9]?;B[aa];W[bb])", None),
            (b"(;B[aa];W[bb", None),
            (b"(;B[aa];W;B[bb])", None),
            (b"(;B[aa];[bb])", None),
            (b"(;B[aa]?)", None),
            (b"(;5A[]MY_ID[7];B[aa])", Some("aa")),
            (b"(;B[aa];2W[bb])", None),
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
