//! One pass over one fixture. Until a record turns up with an answer of its own, there is no
//! telling whether the answers are there or in the golden file, so both are followed.

use std::io::Read;
use std::ops::ControlFlow;
use std::str::Lines;

use boardstate::ErrorKind;
use boardstate::input::ReadError;

use crate::cli::answer::Answer;
use crate::cli::claim::Claim;
use crate::cli::console;
use crate::cli::escape::{self, excerpt, explain, indented, printable};
use crate::cli::expectation::{self, Expectation};
use crate::cli::output::{self, Printer};
use crate::cli::referee::{Event, Referee};
use crate::cli::report::{Report, Test};

/// How many faults of one fixture are shown; the rest are counted.
const FAULTS_SHOWN: usize = 5;
/// A board with more cells is not drawn in a report.
const LARGEST_DRAWN: usize = 32 * 32;

#[derive(Default)]
pub struct Findings {
    /// Whether the records carried answers; if so, each has been reported as a test.
    pub has_own_answers: bool,
    /// How the output differs from the golden file.
    pub differences: Option<String>,
    /// The first board that is neither good nor bad.
    pub undecided: Option<String>,
    /// When blessing: the output, and why each `invalid` in it is.
    pub printed: Vec<u8>,
    pub invalid: Vec<String>,
}

pub struct Trial<'a, 'o> {
    name: &'a str,
    referee: &'a Referee,
    printer: Printer,
    /// The lines of the golden file that are yet to be matched, and how many have been.
    golden: Option<Lines<'a>>,
    golden_line: usize,
    differences: usize,
    /// How many records have failed their own answers.
    failures: usize,
    is_blessing: bool,
    /// The records with no answer that came before the first with one, by line.
    unanswered: Vec<u64>,
    findings: Findings,
    report: &'a mut Report<'o>,
}

impl<'a, 'o> Trial<'a, 'o> {
    pub fn new(
        name: &'a str,
        referee: &'a Referee,
        golden: Option<&'a str>,
        is_blessing: bool,
        report: &'a mut Report<'o>,
    ) -> Self {
        Self {
            name,
            referee,
            printer: Printer::for_file(referee.format, referee.lists_moves()),
            golden: golden.map(str::lines),
            golden_line: 0,
            differences: 0,
            failures: 0,
            is_blessing,
            unanswered: Vec::new(),
            findings: Findings::default(),
            report,
        }
    }

    /// Returns the complaint if the fixture holds nothing to test.
    pub fn run(&mut self, input: impl Read) -> Result<Option<String>, ReadError> {
        let ended = self.referee.run(input, |event| {
            match event {
                Event::Print(answer) if !self.findings.has_own_answers => self.print(answer),
                Event::End(answer) => self.conclude(answer),
                Event::Warning(warning) => console::complain(&escape::warning(self.name, warning)),
                _ => {}
            }
            ControlFlow::Continue(())
        });
        match ended {
            Err(ReadError::Empty(error)) => Ok(Some(explain(self.name, None, &error))),
            Err(error) => Err(error),
            Ok(_) if self.golden_line == 0 => {
                Ok(Some("nothing to test: it prints no verdict".to_owned()))
            }
            Ok(_) => Ok(None),
        }
    }

    pub fn findings(mut self) -> Findings {
        if self.failures > FAULTS_SHOWN {
            self.report.note(&format!(
                "and {} more failures in {}",
                self.failures - FAULTS_SHOWN,
                self.name
            ));
        }
        while let Some(surplus) = self.golden.as_mut().and_then(Iterator::next) {
            self.golden_line += 1;
            self.differ(|line| {
                format!(
                    "line {line} of the golden file:\n  expected: {}\n  found:    no more boards\n",
                    excerpt(surplus)
                )
            });
        }
        if let Some(shown) =
            self.findings.differences.as_mut().filter(|_| self.differences > FAULTS_SHOWN)
        {
            *shown += &format!("and {} more\n", self.differences - FAULTS_SHOWN);
        }
        self.findings
    }

    fn differ(&mut self, describe: impl FnOnce(usize) -> String) {
        self.differences += 1;
        if self.differences <= FAULTS_SHOWN {
            *self.findings.differences.get_or_insert_default() += &describe(self.golden_line);
        }
    }

    /// Holds what was printed for one answer to the next lines of the golden file.
    fn compare(&mut self, printed: &str, answer: &Answer) {
        let mut has_differed = false;
        for found in printed.lines() {
            self.golden_line += 1;
            let Some(expected) = self.golden.as_mut().map(Iterator::next) else { continue };
            let is_same =
                expected.is_some_and(|line| line == found || output::is_same_error(line, found));
            if !is_same && !has_differed {
                has_differed = true;
                let place = format!("{}:{}", printable(self.name), answer.place());
                // Tabs separate the fields of `tsv`, and read better as spaces than escaped.
                let [expected, found] = [expected.unwrap_or("no more lines"), found]
                    .map(|line| excerpt(&line.replace('\t', "  ")));
                self.differ(|line| {
                    format!(
                        "{place}, line {line} of the golden file:\n{}",
                        difference(&expected, &found, answer)
                    )
                });
            }
        }
    }

    fn print(&mut self, answer: &Answer) {
        let mut printed = Vec::new();
        self.printer.answer(&mut printed, answer, self.name);
        self.compare(&String::from_utf8_lossy(&printed), answer);
        if self.is_blessing {
            self.findings.printed.append(&mut printed);
        }
        let Err(error) = &answer.result else { return };
        let reason = explain(self.name, Some(answer.line), error);
        if error.kind() == ErrorKind::Undecided && self.findings.undecided.is_none() {
            self.findings.undecided =
                Some(format!("an undecided board cannot serve as an answer: {reason}"));
        }
        if self.is_blessing {
            self.findings.invalid.push(reason);
        }
    }

    fn conclude(&mut self, answer: &Answer) {
        const NO_ANSWER: &str = "no answer: other records here have an \"expect\" or a \"state\"";
        let expected = self.referee.claim(answer).or_else(|| usual_claim(answer));
        if expected.is_none() && !self.findings.has_own_answers {
            return self.unanswered.push(answer.line);
        }
        self.findings.has_own_answers = true;
        for line in std::mem::take(&mut self.unanswered) {
            self.test(line, None, Some(NO_ANSWER.to_owned()));
        }
        let failure = match (expected, answer.verdict()) {
            (Some(Ok(expected)), result) if expected.is_met_by(result) => self.wrong_winner(answer),
            (Some(Ok(expected)), result) => {
                Some(difference(&expected.to_string(), &expectation::found(result), answer))
            }
            (Some(Err(why)), _) => Some(why),
            (None, Ok(_)) => Some(NO_ANSWER.to_owned()),
            (None, Err(error)) => Some(format!("{NO_ANSWER}\n{error}")),
        };
        self.test(answer.line, answer.id, failure);
    }

    /// The failure of a record whose `winner` names the loser.
    fn wrong_winner(&self, answer: &Answer) -> Option<String> {
        let named = serde_json::from_str::<String>(self.referee.extra_field(answer)?).ok()?;
        let loser = Expectation::Won(answer.verdict().ok()?.winner?.opponent());
        (Expectation::named(&named) == Some(loser)).then(|| {
            difference(
                &format!("the winner {loser}"),
                &expectation::found(answer.verdict()),
                answer,
            )
        })
    }

    fn test(&mut self, line: u64, id: Option<&str>, failure: Option<String>) {
        let id = id.map_or(String::new(), |id| format!(" (id {})", excerpt(id)));
        let name = format!("{}:{line}{id}", self.name);
        self.failures += usize::from(failure.is_some());
        if failure.is_some() && self.failures > FAULTS_SHOWN {
            return self.report.add_in_brief(name);
        }
        self.report.add(Test { name, failure });
    }
}

/// The answer that a record carries: under `expect` whatever is there, so that a typo fails; under
/// `state` only an expectation, as logs use that key for other things.
fn usual_claim(answer: &Answer) -> Option<Result<Claim, String>> {
    let claim = |json| Claim::of(json, None);
    answer.expect.map(claim).or_else(|| answer.state.map(claim).filter(Result::is_ok))
}

fn difference(expected: &str, found: &str, answer: &Answer) -> String {
    let subject = match &answer.result {
        Ok(judged) if judged.board.is_some_and(|board| board.size().area() > LARGEST_DRAWN) => {
            String::new()
        }
        Ok(judged) => output::drawing(judged, false),
        Err(error) => {
            let message = Some(error.to_string()).filter(|message| !found.contains(message));
            let hint = error.hint().map(|hint| format!("hint: {hint}"));
            [message.as_deref(), error.excerpt(), hint.as_deref()]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join("\n")
        }
    };
    format!("  expected: {expected}\n  found:    {found}\n{}", indented(&subject, "    "))
}
