//! The result that a record claims for itself.

use std::fmt;

use super::expectation::Expectation;
use super::vocabulary::Vocabulary;
use crate::cli::terminal::excerpt;

/// One of these results. There are several where a log has one word for them.
pub struct Claim(pub Vec<Expectation>);

impl Claim {
    /// The claim that a JSON value makes, in a log's own words if it has any; or why it makes none.
    pub fn of(json: &str, words: Option<&Vocabulary>) -> Result<Self, String> {
        let word = serde_json::from_str::<String>(json).unwrap_or_else(|_| json.to_owned());
        let not_usual = |why| format!("an expectation: {why}");
        let meanings = match words {
            None => word.parse().map(|one| vec![one]).map_err(not_usual),
            Some(words) => words.meanings(word.trim()).ok_or("a word of --answers".to_owned()),
        };
        meanings.map(Self).map_err(|what| format!("{} is not {what}", excerpt(json)))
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
