//! How a difference is shown.

use crate::cli::output::{self, Answer};
use crate::cli::terminal::indented;

/// How many faults of one fixture are shown; the rest are counted.
pub const FAULTS_SHOWN: usize = 5;
/// A board with more cells is not drawn in a report.
const LARGEST_DRAWN: usize = 32 * 32;

pub fn difference(expected: &str, found: &str, answer: &Answer) -> String {
    let subject = match &answer.result {
        Ok(judged) if judged.board.is_some_and(|board| board.size().area() > LARGEST_DRAWN) => {
            vec![]
        }
        Ok(judged) => vec![output::drawing(judged, false)],
        Err(error) => {
            let message = Some(error.to_string()).filter(|message| !found.contains(message));
            let hint = error.hint().map(|hint| format!("hint: {hint}"));
            [message, error.excerpt().map(str::to_owned), hint].into_iter().flatten().collect()
        }
    };
    format!(
        "  expected: {expected}\n  found:    {found}\n{}",
        indented(&subject.join("\n"), "    ")
    )
}
