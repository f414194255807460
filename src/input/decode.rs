//! Any encoding and line end in; UTF-8 with `\n` out.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Reads `\n`, `\r\n`, `\r\r\n` and a lone `\r` each as one `\n`.
pub(super) struct Decoder<'r> {
    utf8: DecodeReaderBytes<Box<dyn Read + 'r>, Vec<u8>>,
    /// How many `\r` came last. The first is passed on at once, as its line may await an answer;
    /// a second is held until the next byte shows whether it ends a line of its own.
    returns: u8,
}

impl<'r> Decoder<'r> {
    /// The least room that `read` needs: a held line end, and the longest character.
    pub const MIN_ROOM: usize = 8;

    pub fn new(input: impl Read + 'r) -> Self {
        let mut builder = DecodeReaderBytesBuilder::new();
        let utf8 =
            builder.utf8_passthru(true).strip_bom(true).build(Box::new(input) as Box<dyn Read>);
        Self { utf8, returns: 0 }
    }

    /// Returns 0 only at the end of the input.
    pub fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        loop {
            let held = usize::from(self.returns == 2);
            let end = match self.utf8.read(&mut room[held..]) {
                Ok(0) => return Ok(0),
                Ok(count) => held + count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            let length = self.mend_line_ends(&mut room[..end], held);
            if length > 0 {
                return Ok(length);
            }
        }
    }

    /// Rewrites `bytes[from..]` to the front of `bytes`, and returns its new length.
    fn mend_line_ends(&mut self, bytes: &mut [u8], mut from: usize) -> usize {
        let mut to = 0;
        while let Some(&byte) = bytes.get(from) {
            match (self.returns, byte) {
                (0, b'\r') => {
                    bytes[to] = b'\n';
                    (to, from, self.returns) = (to + 1, from + 1, 1);
                }
                (0, _) => {
                    let plain = memchr::memchr(b'\r', &bytes[from..]).unwrap_or(bytes.len() - from);
                    if to != from {
                        bytes.copy_within(from..from + plain, to);
                    }
                    (to, from) = (to + plain, from + plain);
                }
                (_, b'\n') => (from, self.returns) = (from + 1, 0),
                (1, b'\r') => (from, self.returns) = (from + 1, 2),
                (1, _) => self.returns = 0,
                (_, _) => {
                    bytes[to] = b'\n';
                    (to, self.returns) = (to + 1, 1);
                }
            }
        }
        to
    }
}
