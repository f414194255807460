//! Users' text, made fit to stand in a message or a report.

use std::fmt::Display;

use boardstate::Error;

pub use crate::printable::printable;
use crate::printable::shortened;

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

/// The same without the place, where the error is in an option's value or stops a command.
pub fn in_one_line(error: Error) -> anyhow::Error {
    let hint = error.hint().map_or(String::new(), |hint| format!("; {hint}"));
    anyhow::anyhow!("{error} [{}]{hint}", error.kind())
}

pub fn warning(file: &str, line: u64, text: impl Display) -> String {
    format!("{}:{line}: warning: {text}", printable(file))
}

/// Users' text, made printable and cut short.
pub fn excerpt(text: &str) -> String {
    const SHOWN: usize = 200;
    shortened(text, SHOWN)
}

pub fn indented(text: &str, indent: &str) -> String {
    text.lines().map(|line| format!("{indent}{line}").trim_end().to_owned() + "\n").collect()
}

/// A field of `tsv`.
pub fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("-".to_owned(), |value| value.to_string())
}
