//! How a difference is shown.

use boardstate::Board;

use crate::cli::output::{self, Answer};
use crate::cli::terminal::indented;

/// How many faults of one fixture are shown; the rest are counted.
pub const FAULTS_SHOWN: usize = 5;
/// A board with more cells is not drawn in a report.
const LARGEST_DRAWN: usize = 32 * 32;

pub fn difference(expected: &str, found: &str, answer: &Answer) -> String {
    let is_large = |board: &Board| board.size().area() > LARGEST_DRAWN;
    let subject = match &answer.result {
        Ok(judged) if judged.board.is_some_and(is_large) => vec![],
        Ok(judged) => vec![output::drawing(judged, false)],
        Err(error) => {
            let mut lines = Vec::new();
            if !found.contains(&error.to_string()) {
                lines.push(error.to_string());
            }
            lines.extend(error.excerpt().map(str::to_owned));
            lines.extend(error.hint().map(|hint| format!("hint: {hint}")));
            lines
        }
    };
    let subject = indented(&subject.join("\n"), "    ");
    format!("  expected: {expected}\n  found:    {found}\n{subject}")
}
