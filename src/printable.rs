//! Users' text, made harmless for a terminal. The library's messages and the command's share it.

/// Escapes whatever could steer a terminal, break XML or not be seen. Quotes and backslashes stay.
pub fn printable(text: &str) -> String {
    const KEPT: [char; 3] = ['\'', '"', '\\'];
    // The reader keeps each byte that is not UTF-8 as one of these characters.
    let text = text.replace(|c| matches!(c, '\u{F780}'..='\u{F7FF}'), "\u{FFFD}");
    let mut safe = String::new();
    for piece in text.split_inclusive(KEPT) {
        let escaped = piece.trim_end_matches(KEPT);
        safe.extend(escaped.escape_debug());
        safe.push_str(&piece[escaped.len()..]);
    }
    safe
}

/// The same, cut off after so many characters.
pub fn shortened(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((cut, _)) => printable(&text[..cut]) + "…",
        None => printable(text),
    }
}
