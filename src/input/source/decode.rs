//! Any encoding and line end in; UTF-8 with `\n` out.

use std::io::{self, Read};

use encoding_rs::DecoderResult;

use crate::undecoded;

/// A short input touches little memory; a long one soon reads in pieces that fit the cache.
const FIRST_READ: usize = 512;
pub(crate) const FULL_READ: usize = 256 << 10;

/// Files that were joined have one in the middle, where it means nothing.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

pub(crate) struct Decoder<'r> {
    input: Box<dyn Read + 'r>,
    bytes: Vec<u8>,
    /// Reads UTF-8, or what a byte-order mark names.
    decoder: encoding_rs::Decoder,
    /// The last bytes that it took, in which a bad sequence may have begun.
    last_bytes: Vec<u8>,
    /// How many `\r` the text so far ended with: 0, 1 or 2.
    returns: u8,
}

impl<'r> Decoder<'r> {
    pub fn new(input: impl Read + 'r) -> Self {
        let decoder = encoding_rs::UTF_8.new_decoder();
        Self {
            input: Box::new(input),
            bytes: vec![0; FIRST_READ],
            decoder,
            last_bytes: Vec::new(),
            returns: 0,
        }
    }

    /// Reads at most `limit` bytes, once, and appends their text. False at the end of the input.
    pub fn read(&mut self, text: &mut String, limit: usize) -> io::Result<bool> {
        let room = self.bytes.len().min(limit);
        let count = loop {
            match self.input.read(&mut self.bytes[..room]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        let start = text.len();
        self.decode(count, text);
        let lead = BYTE_ORDER_MARK.as_bytes()[0];
        if self.returns > 0 || memchr::memchr2(b'\r', lead, &text.as_bytes()[start..]).is_some() {
            self.mend_line_ends(&text.split_off(start).replace(BYTE_ORDER_MARK, ""), text);
        }
        if count == self.bytes.len() {
            self.bytes.resize(FULL_READ.min(4 * count), 0);
        }
        Ok(count > 0)
    }

    /// Appends the text of so many bytes, which are none at the end of the input.
    fn decode(&mut self, count: usize, text: &mut String) {
        const LONGEST_SEQUENCE: usize = 4;
        let mut rest = &self.bytes[..count];
        loop {
            text.reserve(self.decoder.max_utf8_buffer_length(rest.len()).unwrap_or(0));
            let (result, taken) =
                self.decoder.decode_to_string_without_replacement(rest, text, count == 0);
            self.last_bytes.extend(&rest[taken.saturating_sub(LONGEST_SEQUENCE)..taken]);
            self.last_bytes.drain(..self.last_bytes.len().saturating_sub(LONGEST_SEQUENCE));
            rest = &rest[taken..];
            let DecoderResult::Malformed(length, _) = result else { return };
            if self.decoder.encoding() == encoding_rs::UTF_8 {
                let start = self.last_bytes.len().saturating_sub(length.into());
                text.extend(self.last_bytes[start..].iter().copied().map(undecoded::character_for));
            } else {
                text.push(char::REPLACEMENT_CHARACTER);
            }
        }
    }

    /// Turns each of `\r\n`, `\r\r\n` and a lone `\r` into one `\n`. A first `\r` is passed on at
    /// once, as its line may await an answer. What follows a second shows if it ended a line too.
    fn mend_line_ends(&mut self, fresh: &str, text: &mut String) {
        for mut piece in fresh.split_inclusive('\r') {
            if self.returns == 2 && !piece.starts_with('\n') {
                text.push('\n');
            }
            if self.returns > 0 && piece == "\r" {
                self.returns = 2;
                continue;
            }
            if self.returns > 0 {
                piece = piece.strip_prefix('\n').unwrap_or(piece);
            }
            if let Some(line) = piece.strip_suffix('\r') {
                text.extend([line, "\n"]);
                self.returns = 1;
            } else {
                text.push_str(piece);
                self.returns = 0;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encodings_and_line_ends_give_the_same_text_in_reads_of_any_size() {
        let cases: [(&[u8], &str); 8] = [
            (b"a\r\nb\rc\r\r\nd\n", "a\nb\nc\nd\n"),
            (b"a\r\rb", "a\n\nb"),
            (b"\xEF\xBB\xBFa\xC2\xB7", "a\u{B7}"),
            (b"\xFF\xFEa\0\r\0\n\0", "a\n"),
            (b"\xFE\xFF\0a\x27\x4C", "a\u{274C}"),
            (b"a\n\xEF\xBB\xBFb", "a\nb"),
            (b"a\xB7b", "a\u{F7B7}b"),
            (b"a\xE2\x9D", "a\u{F7E2}\u{F79D}"),
        ];
        for (bytes, expected) in cases {
            for limit in [1, 2, 3, 100] {
                let mut decoder = Decoder::new(bytes);
                let mut text = String::new();
                while decoder.read(&mut text, limit).unwrap() {}
                assert_eq!(text, expected, "in reads of {limit}");
            }
        }
    }
}
