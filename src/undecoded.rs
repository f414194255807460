//! Bytes that are not UTF-8. Each stays in the text as a character for private use, so that a file
//! which names its encoding can still be decoded.

/// The byte 0x80 and those above it are this much further on.
const OFFSET: u32 = 0xF700;

pub(crate) fn character_for(byte: u8) -> char {
    char::from_u32(OFFSET + u32::from(byte)).unwrap_or(char::REPLACEMENT_CHARACTER)
}

fn byte_in(character: char) -> Option<u8> {
    let byte = u8::try_from(u32::from(character).checked_sub(OFFSET)?).ok()?;
    (!byte.is_ascii()).then_some(byte)
}

/// Whether a character stands for what could not be decoded, here or by an earlier program.
pub(crate) fn is_undecoded(character: char) -> bool {
    character == char::REPLACEMENT_CHARACTER || byte_in(character).is_some()
}

/// The bytes from which a text was read.
pub(crate) fn bytes_of(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for character in text.chars() {
        match byte_in(character) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    bytes
}
