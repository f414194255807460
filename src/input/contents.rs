//! The kinds of byte that a line has, found in one pass. Most lines have few of them, and so most
//! questions about a line are answered without looking at it again.

use std::ops::BitOr;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contents(u16);

impl Contents {
    pub const SPACE: Self = Self(1 << 0);
    pub const TAB: Self = Self(1 << 1);
    pub const SEMICOLON: Self = Self(1 << 2);
    pub const COMMA: Self = Self(1 << 3);
    pub const BAR: Self = Self(1 << 4);
    pub const QUOTE: Self = Self(1 << 5);
    pub const OPENING_BRACKET: Self = Self(1 << 6);
    pub const SLASH: Self = Self(1 << 7);
    pub const HASH: Self = Self(1 << 8);
    pub const STAR: Self = Self(1 << 9);
    pub const LETTER_OR_DIGIT: Self = Self(1 << 10);
    /// A control character, or one outside ASCII. It may be a kind of space or bar.
    pub const UNUSUAL: Self = Self(1 << 11);

    #[inline]
    pub fn of(text: &str) -> Self {
        static TABLE: [Contents; 256] = {
            let mut table = [Contents(0); 256];
            let mut byte = 0;
            while byte < table.len() {
                table[byte] = Contents::of_byte(byte as u8);
                byte += 1;
            }
            table
        };
        text.bytes().fold(Self::default(), |all, byte| all | TABLE[usize::from(byte)])
    }

    const fn of_byte(byte: u8) -> Self {
        match byte {
            b' ' => Self::SPACE,
            b'\t' => Self::TAB,
            b';' => Self::SEMICOLON,
            b',' => Self::COMMA,
            b'|' => Self::BAR,
            b'"' | b'\'' => Self::QUOTE,
            b'[' | b'(' | b'{' => Self::OPENING_BRACKET,
            b'/' => Self::SLASH,
            b'#' => Self::HASH,
            b'*' => Self::STAR,
            _ if byte.is_ascii_alphanumeric() => Self::LETTER_OR_DIGIT,
            _ if byte.is_ascii_graphic() => Self(0),
            _ => Self::UNUSUAL,
        }
    }

    /// Whether it has any of these kinds.
    #[inline]
    pub fn has(self, kinds: Self) -> bool {
        self.0 & kinds.0 != 0
    }
}

impl BitOr for Contents {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
