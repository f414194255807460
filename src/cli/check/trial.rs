//! One pass over one fixture. Until a record turns up with an answer of its own, there is no
//! telling whether the answers are there or in the golden file, so both are followed.

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::str::Lines;

use boardstate::ErrorKind;
use boardstate::input::ReadError;

use super::report::{Report, Test};
use crate::cli::console::{self, excerpt, indented};
use crate::cli::expectation::{self, Expectation};
use crate::cli::output::{self, Format, Printer};
use crate::cli::referee::{Listener, Referee, Ruling};

/// How many differences from one golden file are shown; the rest are counted.
const DIFFERENCES_SHOWN: usize = 5;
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

pub struct Trial<'a> {
    name: &'a str,
    printer: Printer,
    /// The lines of the golden file that are yet to be matched, and how many have been.
    golden: Option<Lines<'a>>,
    golden_line: usize,
    differences: usize,
    is_blessing: bool,
    /// The records with no answer that came before the first with one, by line.
    unanswered: Vec<u64>,
    findings: Findings,
    report: &'a mut Report,
}

impl<'a> Trial<'a> {
    pub fn new(
        name: &'a str,
        format: Format,
        golden: Option<&'a str>,
        is_blessing: bool,
        report: &'a mut Report,
    ) -> Self {
        let (printer, golden) = (Printer::new(format, false), golden.map(str::lines));
        let (unanswered, findings) = (Vec::new(), Findings::default());
        Self {
            name,
            printer,
            golden,
            golden_line: 0,
            differences: 0,
            is_blessing,
            unanswered,
            findings,
            report,
        }
    }

    /// Returns the complaint if the fixture holds nothing to test.
    pub fn run(
        &mut self,
        referee: &Referee,
        input: impl Read,
    ) -> Result<Option<String>, ReadError> {
        match referee.run(input, self) {
            Err(ReadError::Empty(error)) => Ok(Some(console::explain(self.name, None, &error))),
            ended => ended.map(|_| {
                (self.golden_line == 0).then(|| "nothing to test: it prints no verdict".to_owned())
            }),
        }
    }

    pub fn findings(mut self) -> Findings {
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
            self.findings.differences.as_mut().filter(|_| self.differences > DIFFERENCES_SHOWN)
        {
            *shown += &format!("and {} more\n", self.differences - DIFFERENCES_SHOWN);
        }
        self.findings
    }

    fn differ(&mut self, describe: impl FnOnce(usize) -> String) {
        self.differences += 1;
        if self.differences <= DIFFERENCES_SHOWN {
            *self.findings.differences.get_or_insert_default() += &describe(self.golden_line);
        }
    }

    /// Holds what was printed for one ruling to the next lines of the golden file.
    fn compare(&mut self, printed: &str, ruling: &Ruling) {
        let mut has_differed = false;
        for found in printed.lines() {
            self.golden_line += 1;
            let Some(expected) = self.golden.as_mut().map(Iterator::next) else { continue };
            let is_same_error = || {
                output::without_wording(found)
                    .is_some_and(|error| expected.and_then(output::without_wording) == Some(error))
            };
            if expected != Some(found)
                && !is_same_error()
                && !std::mem::replace(&mut has_differed, true)
            {
                let place = format!("{}:{}", console::printable(self.name), ruling.line());
                // Tabs part the fields of `tsv`, and read better as spaces than escaped.
                let [expected, found] = [expected.unwrap_or("no more lines"), found]
                    .map(|line| excerpt(&line.replace('\t', "  ")));
                self.differ(|line| {
                    format!(
                        "{place}, line {line} of the golden file:\n{}",
                        difference(&expected, &found, ruling)
                    )
                });
            }
        }
    }

    fn test(&mut self, line: u64, id: Option<&str>, failure: Option<String>) -> io::Result<()> {
        let id = id.map_or(String::new(), |id| format!(" (id {})", excerpt(id)));
        self.report.add(Test { name: format!("{}:{line}{id}", self.name), failure })
    }
}

/// The answer that a record carries: under `expect` whatever is there, so that a typo fails; under
/// `state` only an expectation, as logs use that key for other things.
fn own_answer(ruling: &Ruling) -> Option<Result<Expectation, String>> {
    let parse = |json: &str| {
        let word = serde_json::from_str::<String>(json).unwrap_or_default();
        word.parse()
            .map_err(|choices| format!("{} is not an expectation: {choices}", excerpt(json)))
    };
    ruling.expect.map(parse).or_else(|| ruling.state.map(parse).filter(Result::is_ok))
}

fn difference(expected: &str, found: &str, ruling: &Ruling) -> String {
    let subject = match &ruling.outcome {
        Ok(judged) if judged.board().is_some_and(|board| board.size().area() > LARGEST_DRAWN) => {
            String::new()
        }
        Ok(judged) => output::drawing(judged, false),
        Err(error) => format!("{error}\n{}", error.excerpt().unwrap_or_default()),
    };
    format!("  expected: {expected}\n  found:    {found}\n{}", indented(&subject, "    "))
}

impl Listener for Trial<'_> {
    fn show(&mut self, ruling: &Ruling) -> io::Result<()> {
        if self.findings.has_own_answers {
            return Ok(());
        }
        let mut printed = Vec::new();
        self.printer.ruling(&mut printed, ruling, self.name);
        self.compare(&String::from_utf8_lossy(&printed), ruling);
        if let Err(error) = &ruling.outcome {
            let reason = || console::explain(self.name, Some(ruling.line), error);
            if error.kind() == ErrorKind::Undecided {
                self.findings
                    .undecided
                    .get_or_insert_with(|| format!("undecided is no answer: {}", reason()));
            }
            self.findings.invalid.extend(self.is_blessing.then(reason));
        }
        if self.is_blessing {
            self.findings.printed.append(&mut printed);
        }
        Ok(())
    }

    fn conclude(&mut self, ruling: &Ruling) -> io::Result<ControlFlow<()>> {
        let no_answer =
            || "no answer: other records here have an \"expect\" or a \"state\"".to_owned();
        let answer = own_answer(ruling);
        if answer.is_none() && !self.findings.has_own_answers {
            self.unanswered.push(ruling.line);
            return Ok(ControlFlow::Continue(()));
        }
        self.findings.has_own_answers = true;
        for line in std::mem::take(&mut self.unanswered) {
            self.test(line, None, Some(no_answer()))?;
        }
        let failure = match answer {
            Some(Ok(expected)) if expected.is_met_by(ruling.verdict()) => None,
            Some(Ok(expected)) => Some(difference(
                &expected.to_string(),
                &expectation::found(ruling.verdict()),
                ruling,
            )),
            Some(Err(why)) => Some(why),
            None => Some(
                ruling
                    .outcome
                    .as_ref()
                    .map_or_else(|error| format!("{}\n{error}", no_answer()), |_| no_answer()),
            ),
        };
        self.test(ruling.line, ruling.id, failure)?;
        Ok(ControlFlow::Continue(()))
    }
}
