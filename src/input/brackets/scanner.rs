//! The tokens of bracketed text: names, strings, white space and comments.

use std::ops::Range;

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
pub(crate) trait Bytes {
    fn byte(&mut self, at: usize) -> Option<u8>;
    /// Bytes that have been asked for.
    fn slice(&self, range: Range<usize>) -> &[u8];
}

impl Bytes for &str {
    fn byte(&mut self, at: usize) -> Option<u8> {
        self.as_bytes().get(at).copied()
    }

    fn slice(&self, range: Range<usize>) -> &[u8] {
        &self.as_bytes()[range]
    }
}

impl Bytes for &mut Source<'_> {
    fn byte(&mut self, at: usize) -> Option<u8> {
        Source::byte(self, at)
    }

    fn slice(&self, range: Range<usize>) -> &[u8] {
        &self.window().as_bytes()[range]
    }
}

pub(crate) struct Scanner<T> {
    pub text: T,
    pub at: usize,
    /// False where `#` is a mark.
    hash_comments: bool,
}

impl<T: Bytes> Scanner<T> {
    pub fn new(text: T, at: usize, hash_comments: bool) -> Self {
        Self { text, at, hash_comments }
    }

    pub fn string(&mut self, quote: u8) -> Result<(), SyntaxError> {
        self.at += 1;
        while !self.eat(quote) {
            self.eat(b'\\');
            if matches!(self.peek(), None | Some(b'\n')) {
                return Err(SyntaxError::Expected("a closing quote"));
            }
            self.at += 1;
        }
        Ok(())
    }

    /// Passes what Python prints for an enum or an object: `<Cell.X: 1>`, `<Bot object at 0x7f>`.
    pub fn eat_angled(&mut self) -> bool {
        const LONGEST: usize = 200;
        for at in self.at + 1..self.at + LONGEST {
            match self.text.byte(at) {
                Some(b'>') => {
                    self.at = at + 1;
                    return true;
                }
                None | Some(b'\n' | b'<' | b',' | b'[' | b']' | b'(' | b')' | b'{' | b'}') => break,
                Some(_) => {}
            }
        }
        false
    }

    /// Passes a word, and tells whether it names the bracket after it: `array(`, `new int[][] {`.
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
        if !is_named {
            self.at = end;
        }
        is_named
    }

    pub fn word(&mut self) -> bool {
        let start = self.at;
        loop {
            match self.peek() {
                Some(b':') if self.is_at(b"::") => self.at += 2,
                Some(b' ' | b'\t' | b'\n' | b',' | b';' | b':' | b'=') | None => break,
                Some(b'[' | b']' | b'(' | b')' | b'{' | b'}') => break,
                Some(_) => self.at += 1,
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

    pub fn skip_space(&mut self) {
        self.skip_inline_space();
        while self.eat(b'\n') {
            self.skip_inline_space();
        }
    }

    /// Passes white space and comments, but no line end.
    pub fn skip_inline_space(&mut self) {
        const NO_BREAK_SPACE: &[u8] = "\u{A0}".as_bytes();
        loop {
            match self.peek() {
                Some(b' ' | b'\t') => self.at += 1,
                Some(0x80..) if self.eat_all(NO_BREAK_SPACE) => {}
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
        let after = self.text.byte(self.at + 1);
        self.hash_comments && matches!(after, None | Some(b' ' | b'\t' | b'\n'))
    }

    pub fn peek(&mut self) -> Option<u8> {
        self.text.byte(self.at)
    }

    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        if found {
            self.at += 1;
        }
        found
    }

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
