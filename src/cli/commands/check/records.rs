//! Records that carry their own answers. Each is a test.

use super::difference::{FAULTS_SHOWN, difference};
use crate::cli::expect::{self, Expectation};
use crate::cli::output::{Answer, Report};
use crate::cli::run::Referee;
use crate::cli::terminal::excerpt;

const NO_ANSWER: &str = "no answer: other records here have an \"expect\" or a \"state\"";

#[derive(Default)]
pub struct OwnAnswers {
    pub has_any: bool,
    /// The records with no answer that came before the first with one, by line.
    unanswered: Vec<u64>,
    failures: usize,
}

impl OwnAnswers {
    pub fn test(&mut self, answer: &Answer, name: &str, referee: &Referee, report: &mut Report) {
        let failure = match (referee.claim_of_fixture(&answer.claims), &answer.result) {
            (None, _) if !self.has_any => return self.unanswered.push(answer.line),
            (None, Ok(_)) => Some(NO_ANSWER.to_owned()),
            (None, Err(error)) => Some(format!("{NO_ANSWER}\n{error}")),
            (Some(Err(why)), _) => Some(why),
            (Some(Ok(claim)), _) => match answer.unless_it_meets(&claim) {
                Some(found) => Some(difference(&claim.to_string(), &found, answer)),
                None => wrong_winner(answer),
            },
        };
        self.has_any = true;
        for line in std::mem::take(&mut self.unanswered) {
            self.add(&format!("{name}:{line}"), Some(NO_ANSWER), report);
        }
        let id = answer.id.map_or(String::new(), |id| format!(" (id {})", excerpt(id)));
        self.add(&format!("{name}:{}{id}", answer.line), failure.as_deref(), report);
    }

    fn add(&mut self, name: &str, failure: Option<&str>, report: &mut Report) {
        if failure.is_some() {
            self.failures += 1;
            if self.failures > FAULTS_SHOWN {
                return report.add_in_brief(name);
            }
        }
        report.add(name, failure);
    }

    pub fn finish(self, name: &str, report: &mut Report) {
        if self.failures > FAULTS_SHOWN {
            report.note(&format!("and {} more failures in {name}", self.failures - FAULTS_SHOWN));
        }
    }
}

/// The failure of a record whose `winner` names the loser.
fn wrong_winner(answer: &Answer) -> Option<String> {
    let named = serde_json::from_str::<String>(answer.claims.winner?).ok()?;
    let loser = Expectation::Won(answer.verdict().ok()?.winner?.opponent());
    let found = expect::found(answer.verdict());
    let is_wrong = Expectation::named(&named) == Some(loser);
    is_wrong.then(|| difference(&format!("the winner {loser}"), &found, answer))
}
