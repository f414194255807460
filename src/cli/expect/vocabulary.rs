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
        let holds = |meaning: Expectation| meaning.is_met_by(Ok(verdict));
        let look_up = |same: fn(&str, &str) -> bool| {
            let entries = self.0.iter().filter(|(_, word)| same(word, answer));
            entries.map(|&(meaning, _)| holds(meaning)).max()
        };
        let usual = || Expectation::named(answer).filter(|meaning| !meaning.is_error()).map(holds);
        look_up(str::eq).or_else(|| look_up(str::eq_ignore_ascii_case)).or_else(usual)
    }

    /// What a word in a log may mean. `1`, `1.0`, `1,0` and `"1"` are one word.
    pub fn meanings(&self, word: &str) -> Option<Vec<Expectation>> {
        let number =
            |text: &str| text.replace(',', ".").parse().ok().filter(|&n| f64::is_finite(n));
        let is_exact = self.0.iter().any(|(_, own)| own == word);
        let is_spelled = |own: &str| own == word || (!is_exact && own.eq_ignore_ascii_case(word));
        let is_equal = |own: &str| number(own).is_some_and(|own| Some(own) == number(word));
        let entries = self.0.iter().filter(|(_, own)| is_spelled(own) || is_equal(own));
        let meanings: Vec<_> = entries.map(|&(meaning, _)| meaning).collect();
        if meanings.is_empty() { None } else { Some(meanings) }
    }

    /// The program's own word for the right answer.
    pub fn word_for(&self, verdict: &Verdict) -> Option<&str> {
        Some(&self.0.iter().find(|(meaning, _)| meaning.is_met_by(Ok(verdict)))?.1)
    }
}
