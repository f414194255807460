//! The result that a record claims for itself.

use std::fmt;

use boardstate::Verdict;

use super::expectation::Expectation;
use super::vocabulary::{Vocabulary, word_in};
use crate::cli::terminal::excerpt;

const USUAL_WORD: &str =
    "an expectation such as x, draw or ongoing; give a log's own words with --answers";

/// One of these results. There are several where a log has one word for them.
pub struct Claim {
    results: Vec<Expectation>,
    words: Vocabulary,
}

impl From<Expectation> for Claim {
    fn from(result: Expectation) -> Self {
        Self { results: vec![result], words: Vocabulary::default() }
    }
}

impl Claim {
    /// The claim that a JSON value makes, in a log's own words if it has any; or why it makes none.
    pub fn of(json: &str, words: Option<&Vocabulary>) -> Result<Self, String> {
        let word = word_in(json);
        let (meanings, wanted) = match words {
            Some(words) => (words.meanings(&word), "a word of --answers"),
            None => (Expectation::named(&word).map(|meaning| vec![meaning]), USUAL_WORD),
        };
        let results = meanings.ok_or_else(|| format!("{} is not {wanted}", excerpt(json)))?;
        Ok(Self { results, words: words.cloned().unwrap_or_default() })
    }

    /// Those of the results that could describe this verdict.
    pub fn results_for(&self, verdict: Option<&Verdict>) -> impl Iterator<Item = Expectation> {
        let results = self.results.iter().copied();
        results.filter(move |&result| {
            verdict.is_none_or(|verdict| self.words.may_say(result, verdict))
        })
    }

    pub fn is_error(&self) -> bool {
        self.results.iter().any(|expectation| expectation.is_error())
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self.results.iter().map(Expectation::to_string).collect::<Vec<_>>().join(" or "),
        )
    }
}
