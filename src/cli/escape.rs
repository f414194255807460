//! Users' text, made fit to stand in a message or a report.

use boardstate::Error;
use boardstate::input::Warning;

/// `FILE:LINE`, what is wrong and its kind; then the input at fault, and what would help.
pub fn explain(file: &str, line: Option<u64>, error: &Error) -> String {
    let line = error.line().or(line).map_or(String::new(), |line| format!(":{line}"));
    let mut text = format!("{}{line}: {error} [{}]", printable(file), error.kind());
    for line in error.excerpt().into_iter().flat_map(str::lines) {
        text += &format!("\n    {line}");
    }
    if let Some(hint) = error.hint() {
        text += &format!("\n  hint: {hint}");
    }
    text
}

pub fn warning(file: &str, warning: Warning) -> String {
    format!("{}:{}: warning: {warning}", printable(file), warning.line)
}

/// Users' text with whatever could steer a terminal, or break XML, escaped.
pub fn printable(text: &str) -> String {
    let mut safe = String::new();
    for character in text.chars() {
        let turns_text_round =
            matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if character.is_control()
            || turns_text_round
            || matches!(character, '\u{FFFE}' | '\u{FFFF}')
        {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// The same, and cut short.
pub fn excerpt(text: &str) -> String {
    const SHOWN: usize = 200;
    match text.char_indices().nth(SHOWN) {
        Some((cut, _)) => printable(&text[..cut]) + "…",
        None => printable(text),
    }
}

pub fn indented(text: &str, indent: &str) -> String {
    text.lines().map(|line| format!("{indent}{line}").trim_end().to_owned() + "\n").collect()
}
