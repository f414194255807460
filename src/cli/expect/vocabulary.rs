//! The words in which a program or a log gives its results.

use std::str::FromStr;

use boardstate::Verdict;

use super::expectation::Expectation;

/// A program's own words, each with a meaning. One word may have several.
#[derive(Clone, Default)]
pub struct Vocabulary(Vec<(Expectation, String)>);

impl FromStr for Vocabulary {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let entry = |pair: &str| {
            let (meaning, word) =
                pair.split_once('=').ok_or("expected pairs such as x=1,o=2,draw=0,ongoing=-1")?;
            Ok((Expectation::of_verdict(meaning.trim())?, word.trim().to_owned()))
        };
        text.split(',').map(entry).collect::<Result<_, String>>().map(Self)
    }
}

impl Vocabulary {
    /// Whether the answer is right; `None` if it is no word of the program's or of ours.
    pub fn is_right(&self, answer: &str, verdict: &Verdict) -> Option<bool> {
        let word = word_in(answer);
        let usual = Expectation::named(&word).filter(|meaning| !meaning.is_error());
        let mut meanings = self.meanings(&word).or_else(|| Some(vec![usual?]))?;
        meanings.retain(|&meaning| self.may_say(meaning, verdict));
        Some(meanings.iter().any(|meaning| meaning.is_met_by(Ok(verdict))))
    }

    /// Where fouls have a word of their own, the word for a win of O's does not cover them.
    pub fn may_say(&self, meaning: Expectation, verdict: &Verdict) -> bool {
        meaning == Expectation::Foul || verdict.foul.is_none() || !self.has_word_for_fouls()
    }

    pub fn has_word_for_fouls(&self) -> bool {
        self.0.iter().any(|&(meaning, _)| meaning == Expectation::Foul)
    }

    /// What a word may mean. Letter case counts only where it tells two words apart, and `1`, `1.0`
    /// and `1,0` are one word.
    pub fn meanings(&self, word: &str) -> Option<Vec<Expectation>> {
        let is_exact = self.0.iter().any(|(_, own)| own == word);
        let mut meanings = Vec::new();
        for (meaning, own) in &self.0 {
            let own = word_in(own);
            let is_spelled = own == word || (!is_exact && own.eq_ignore_ascii_case(word));
            let is_equal = number(&own).is_some_and(|own| Some(own) == number(word));
            if is_spelled || is_equal {
                meanings.push(*meaning);
            }
        }
        if meanings.is_empty() { None } else { Some(meanings) }
    }

    /// The program's own word for the right answer.
    pub fn word_for(&self, verdict: &Verdict) -> Option<&str> {
        let is_right =
            |meaning: Expectation| meaning.is_met_by(Ok(verdict)) && self.may_say(meaning, verdict);
        Some(&self.0.iter().find(|&&(meaning, _)| is_right(meaning))?.1)
    }
}

/// A text, or what is in it if it is a JSON string.
pub(super) fn word_in(text: &str) -> String {
    let string = serde_json::from_str::<String>(text);
    string.as_deref().unwrap_or(text).trim().to_owned()
}

fn number(word: &str) -> Option<f64> {
    word.replace(',', ".").parse().ok().filter(|&number| f64::is_finite(number))
}
