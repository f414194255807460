//! Any encoding and line end in; UTF-8 with `\n` out.

use std::io::{self, Read};

/// A short input touches little memory; a long one soon reads in pieces that fit the cache.
const FIRST_READ: usize = 1 << 10;
pub(super) const FULL_READ: usize = 128 << 10;
const PIECE: usize = 2000;

pub(super) struct Decoder<'r> {
    input: Box<dyn Read + 'r>,
    bytes: Vec<u8>,
    /// Reads UTF-8, or what a byte-order mark names. It puts U+FFFD in place of a bad sequence.
    decoder: encoding_rs::Decoder,
    /// Text is decoded a small piece at a time, as short copies are the fastest.
    piece: String,
    line_ends: LineEnds,
}

impl<'r> Decoder<'r> {
    pub fn new(input: impl Read + 'r) -> Self {
        Self {
            input: Box::new(input),
            bytes: Vec::new(),
            decoder: encoding_rs::UTF_8.new_decoder(),
            piece: String::new(),
            line_ends: LineEnds::default(),
        }
    }

    /// Reads at most `limit` bytes, once, and appends their text. False at the end of the input.
    pub fn read(&mut self, text: &mut String, limit: usize) -> io::Result<bool> {
        if self.bytes.is_empty() {
            self.bytes.resize(FIRST_READ, 0);
            self.piece.reserve_exact(PIECE);
        }
        let room = self.bytes.len().min(limit);
        let count = loop {
            match self.input.read(&mut self.bytes[..room]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        let start = text.len();
        let mut rest = &self.bytes[..count];
        loop {
            self.piece.clear();
            let (result, used, _) =
                self.decoder.decode_to_string(rest, &mut self.piece, count == 0);
            text.push_str(&self.piece);
            rest = &rest[used..];
            if result == encoding_rs::CoderResult::InputEmpty {
                break;
            }
        }
        self.line_ends.mend(text, start);
        if count == self.bytes.len() && count < FULL_READ {
            self.bytes.resize(FULL_READ.min(4 * count), 0);
        }
        Ok(count > 0)
    }
}

/// Turns each of `\r\n`, `\r\r\n` and a lone `\r` into one `\n`.
#[derive(Clone, Copy, Default, PartialEq)]
enum LineEnds {
    #[default]
    InLine,
    /// The first `\r` is passed on at once, as its line may await an answer.
    AfterReturn,
    /// The next character shows whether the second `\r` ended a line of its own.
    AfterTwoReturns,
}

impl LineEnds {
    /// Mends the text from `start` on.
    fn mend(&mut self, text: &mut String, start: usize) {
        if *self == Self::InLine && memchr::memchr(b'\r', &text.as_bytes()[start..]).is_none() {
            return;
        }
        let fresh = text.split_off(start);
        let mut rest = fresh.as_str();
        while let Some(byte) = rest.bytes().next() {
            match (*self, byte) {
                (Self::InLine, b'\r') => {
                    text.push('\n');
                    *self = Self::AfterReturn;
                    rest = &rest[1..];
                }
                (Self::InLine, _) => {
                    let end = memchr::memchr(b'\r', rest.as_bytes()).unwrap_or(rest.len());
                    text.push_str(&rest[..end]);
                    rest = &rest[end..];
                }
                (_, b'\n') => {
                    *self = Self::InLine;
                    rest = &rest[1..];
                }
                (Self::AfterReturn, b'\r') => {
                    *self = Self::AfterTwoReturns;
                    rest = &rest[1..];
                }
                (Self::AfterReturn, _) => *self = Self::InLine,
                (Self::AfterTwoReturns, _) => {
                    text.push('\n');
                    *self = Self::AfterReturn;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encodings_and_line_ends_give_the_same_text_in_reads_of_any_size() {
        let cases: [(&[u8], &str); 7] = [
            (b"a\r\nb\rc\r\r\nd\n", "a\nb\nc\nd\n"),
            (b"a\r\rb", "a\n\nb"),
            (b"\xEF\xBB\xBFa\xC2\xB7", "a\u{B7}"),
            (b"\xFF\xFEa\0\r\0\n\0", "a\n"),
            (b"\xFE\xFF\0a\x27\x4C", "a\u{274C}"),
            (b"a\xB7b", "a\u{FFFD}b"),
            (b"a\xE2\x9D", "a\u{FFFD}"),
        ];
        for (bytes, expected) in cases {
            for limit in [1, 2, 3, 100] {
                let (mut decoder, mut text) = (Decoder::new(bytes), String::new());
                while decoder.read(&mut text, limit).unwrap() {}
                assert_eq!(text, expected, "in reads of {limit}");
            }
        }
    }
}
