//! A quick test of whether a short line has any of a few bytes, which most lines have not.

pub(super) struct ByteSet([bool; 256]);

impl ByteSet {
    pub const fn of(mut bytes: &[u8]) -> Self {
        let mut table = [false; 256];
        while let [byte, rest @ ..] = bytes {
            table[*byte as usize] = true;
            bytes = rest;
        }
        Self(table)
    }

    #[inline]
    pub fn is_in(&self, text: &str) -> bool {
        text.bytes().any(|byte| self.0[usize::from(byte)])
    }
}
