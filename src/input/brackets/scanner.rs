//! The small words of bracketed text: names, strings, white space and comments.

use std::ops::Range;

use wide::u8x16;

use crate::bits::LANES;
use crate::input::source::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SyntaxError {
    TooDeep,
    /// numpy's `...` stands for some rows.
    LeftOut,
    /// What was due at the scanner's position.
    Expected(&'static str),
}

impl SyntaxError {
    pub(super) fn unclosed(closer: u8) -> Self {
        Self::Expected(match closer {
            b']' => "`]`",
            b')' => "`)`",
            _ => "`}`",
        })
    }
}

/// Bytes that may still be arriving.
pub(crate) trait Text {
    fn byte(&mut self, at: usize) -> Option<u8>;
    /// All that has arrived so far.
    fn arrived(&self) -> &[u8];

    fn slice(&self, range: Range<usize>) -> &[u8] {
        &self.arrived()[range]
    }
}

impl Text for &str {
    #[inline]
    fn byte(&mut self, at: usize) -> Option<u8> {
        self.as_bytes().get(at).copied()
    }

    #[inline]
    fn arrived(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl Text for &mut Source<'_> {
    #[inline]
    fn byte(&mut self, at: usize) -> Option<u8> {
        Source::byte(self, at)
    }

    #[inline]
    fn arrived(&self) -> &[u8] {
        self.bytes()
    }
}

pub(crate) struct Scanner<T> {
    pub text: T,
    pub at: usize,
    /// False where `#` is a mark.
    hash_comments: bool,
}

impl<T: Text> Scanner<T> {
    #[inline]
    pub fn new(text: T, at: usize, hash_comments: bool) -> Self {
        Self { text, at, hash_comments }
    }

    #[inline]
    pub fn string(&mut self, quote: u8) -> Result<(), SyntaxError> {
        self.at += 1;
        self.at += plain_string_length(&self.text.arrived()[self.at..], quote);
        if self.eat(quote) { Ok(()) } else { self.rest_of_string(quote) }
    }

    fn rest_of_string(&mut self, quote: u8) -> Result<(), SyntaxError> {
        while !self.eat(quote) {
            self.eat(b'\\');
            if matches!(self.peek(), None | Some(b'\n')) {
                return Err(SyntaxError::Expected("a closing quote"));
            }
            self.at += 1;
        }
        Ok(())
    }

    /// Passes a word, and tells whether it names the bracket after it: `array(`, `new int[][] {`.
    #[inline]
    pub fn name(&mut self) -> bool {
        let start = self.at;
        if !self.word() || !matches!(self.text.slice(start..self.at), [b'A'..=b'z' | b'&', ..]) {
            return false;
        }
        let end = self.at;
        if self.text.slice(start..end) == b"new" {
            self.skip_inline_space();
            self.word();
            while self.eat(b'[') && self.eat(b']') {}
        }
        if self.is_at_opener() {
            return true;
        }
        self.skip_inline_space();
        let is_named = self.peek() == Some(b'{');
        self.at = if is_named { self.at } else { end };
        is_named
    }

    #[inline]
    pub fn word(&mut self) -> bool {
        let start = self.at;
        loop {
            self.at += word_length(&self.text.arrived()[self.at..]);
            match self.peek() {
                Some(b':') if self.text.byte(self.at + 1) == Some(b':') => self.at += 2,
                // More has arrived.
                Some(byte) if IS_IN_WORD[usize::from(byte)] => {}
                _ => break,
            }
        }
        self.at > start
    }

    pub fn is_at_opener(&mut self) -> bool {
        matches!(self.peek(), Some(b'[' | b'(' | b'{'))
    }

    /// Passes an opening bracket, and returns the one that closes it.
    pub fn open(&mut self) -> u8 {
        self.at += 1;
        match self.text.byte(self.at - 1) {
            Some(b'[') => b']',
            Some(b'(') => b')',
            _ => b'}',
        }
    }

    #[inline(always)]
    pub fn skip_space(&mut self) {
        if self.peek().is_some_and(may_begin_space) {
            self.skip_lines();
        }
    }

    #[inline(never)]
    fn skip_lines(&mut self) {
        self.skip_inline_space();
        while self.eat(b'\n') {
            self.skip_inline_space();
        }
    }

    /// Passes white space and comments, but no line end.
    #[inline(always)]
    pub fn skip_inline_space(&mut self) {
        if self.peek().is_some_and(|byte| byte != b'\n' && may_begin_space(byte)) {
            self.skip_spaces_and_comments();
        }
    }

    #[inline(never)]
    fn skip_spaces_and_comments(&mut self) {
        const NO_BREAK_SPACE: &[u8] = "\u{A0}".as_bytes();
        const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
        loop {
            match self.peek() {
                Some(b' ' | b'\t') => self.at += 1,
                Some(0x80..) if self.eat_all(NO_BREAK_SPACE) || self.eat_all(BYTE_ORDER_MARK) => {}
                Some(b'/') if self.eat_all(b"/*") => {
                    while !self.eat_all(b"*/") && self.eat_in_line() {}
                }
                Some(b'/') if self.eat_all(b"//") => while self.eat_in_line() {},
                Some(b'#') if self.is_at_hash_comment() => while self.eat_in_line() {},
                _ => return,
            }
        }
    }

    fn is_at_hash_comment(&mut self) -> bool {
        self.hash_comments
            && matches!(self.text.byte(self.at + 1), None | Some(b' ' | b'\t' | b'\n'))
    }

    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        self.text.byte(self.at)
    }

    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    #[inline]
    pub fn is_at(&mut self, bytes: &[u8]) -> bool {
        (self.at..).zip(bytes).all(|(at, &byte)| self.text.byte(at) == Some(byte))
    }

    pub fn eat_all(&mut self, bytes: &[u8]) -> bool {
        let found = self.is_at(bytes);
        if found {
            self.at += bytes.len();
        }
        found
    }

    fn eat_in_line(&mut self) -> bool {
        self.peek().is_some_and(|byte| byte != b'\n' && self.eat(byte))
    }
}

const IS_IN_WORD: [bool; 256] = {
    let mut table = [true; 256];
    let mut ends: &[u8] = b" \t\n,;:=[](){}";
    while let [end, rest @ ..] = ends {
        table[*end as usize] = false;
        ends = rest;
    }
    table
};

/// Whether white space or a comment may begin with this byte.
#[inline]
const fn may_begin_space(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | b'#' | b'/' | 0xC2 | 0xEF)
}

#[inline]
fn word_length(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&byte| IS_IN_WORD[usize::from(byte)]).count()
}

/// How far a string goes on with no escape.
#[inline(always)]
fn plain_string_length(bytes: &[u8], quote: u8) -> usize {
    let stops = [quote, b'\\', b'\n'];
    let mut length = 0;
    while let Some(&chunk) = bytes[length..].first_chunk::<LANES>() {
        let [a, b, c] = stops.map(|stop| u8x16::from(chunk).simd_eq(u8x16::splat(stop)));
        match (a | b | c).to_bitmask() {
            0 => length += LANES,
            found => return length + found.trailing_zeros() as usize,
        }
    }
    length + bytes[length..].iter().take_while(|byte| !stops.contains(byte)).count()
}

/// The end of the string with no escape that begins at `start`.
#[inline(always)]
pub(super) fn string_end(bytes: &[u8], start: usize) -> Option<usize> {
    let quote = bytes.get(start).copied().filter(|&byte| byte == b'"' || byte == b'\'')?;
    let end = start + 1 + plain_string_length(&bytes[start + 1..], quote);
    (bytes.get(end) == Some(&quote)).then_some(end + 1)
}

/// The end of the word, or the string with no escape, that begins at `start`.
#[inline(always)]
pub(super) fn cell_end(bytes: &[u8], start: usize) -> Option<usize> {
    const BEGINS_WORD: [bool; 256] = {
        let (mut table, mut byte) = (IS_IN_WORD, 0);
        while byte < table.len() {
            table[byte] &= !may_begin_space(byte as u8) && !matches!(byte as u8, b'"' | b'\'');
            byte += 1;
        }
        table
    };
    if !BEGINS_WORD[usize::from(*bytes.get(start)?)] {
        return string_end(bytes, start);
    }
    // A branch on whether the cell is `1` or `-1` could not be predicted.
    let mut end = start + 1 + usize::from(IS_IN_WORD[usize::from(*bytes.get(start + 1)?)]);
    while IS_IN_WORD[usize::from(*bytes.get(end)?)] {
        end += 1;
    }
    Some(end)
}
