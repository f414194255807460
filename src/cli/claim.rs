//! The result that a record claims for itself.

use std::fmt;

use super::escape::excerpt;
use super::expectation::{Expectation, Finding};
use super::vocabulary::Vocabulary;

/// One of these results. There are several where a log has one word for them.
pub struct Claim(Vec<Expectation>);

impl Claim {
    /// The claim that a JSON value makes, in a log's own words if it has any; or why it makes none.
    pub fn of(json: &str, words: Option<&Vocabulary>) -> Result<Self, String> {
        let word = serde_json::from_str::<String>(json).unwrap_or_else(|_| json.to_owned());
        let Some(words) = words else {
            return match word.parse() {
                Ok(expectation) => Ok(Self(vec![expectation])),
                Err(choices) => Err(format!("{} is not an expectation: {choices}", excerpt(json))),
            };
        };
        match words.meanings(word.trim()) {
            meanings if meanings.is_empty() => {
                Err(format!("{} is not a word of --answers", excerpt(json)))
            }
            meanings => Ok(Self(meanings)),
        }
    }

    pub fn is_error(&self) -> bool {
        self.0.iter().any(|expectation| expectation.is_error())
    }

    pub fn is_met_by(&self, finding: impl Finding) -> bool {
        self.0.iter().any(|&expectation| finding.meets(expectation))
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Expectation::to_string).collect::<Vec<_>>().join(" or "))
    }
}
