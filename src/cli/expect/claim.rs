//! The result that a record claims for itself.

use std::fmt;

use super::expectation::Expectation;
use super::vocabulary::{Vocabulary, word_in};
use crate::cli::terminal::excerpt;

const USUAL_WORD: &str =
    "an expectation such as x, draw or ongoing; give a log's own words with --answers";

/// One of these results. There are several where a log has one word for them.
pub struct Claim(pub Vec<Expectation>);

impl Claim {
    /// The claim that a JSON value makes, in a log's own words if it has any; or why it makes none.
    pub fn of(json: &str, words: Option<&Vocabulary>) -> Result<Self, String> {
        let word = word_in(json);
        let (meanings, wanted) = match words {
            Some(words) => (words.meanings(&word), "a word of --answers"),
            None => (Expectation::named(&word).map(|meaning| vec![meaning]), USUAL_WORD),
        };
        meanings.map(Self).ok_or_else(|| format!("{} is not {wanted}", excerpt(json)))
    }

    pub fn is_error(&self) -> bool {
        self.0.iter().any(|expectation| expectation.is_error())
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Expectation::to_string).collect::<Vec<_>>().join(" or "))
    }
}
