//! What a fixture prints, held to its golden file line by line.

use std::str::Lines;

use boardstate::ErrorKind;

use super::difference::{FAULTS_SHOWN, difference};
use crate::cli::fixtures::golden::AnswerCount;
use crate::cli::output::{self, Answer, Printer, json};
use crate::cli::run::Referee;
use crate::cli::terminal::{excerpt, explain, printable};

pub struct Comparison<'a> {
    name: &'a str,
    printer: Printer,
    /// The lines of the golden file that are yet to be matched.
    golden: Lines<'a>,
    lines_compared: usize,
    /// The first few differences.
    shown: String,
    differences: usize,
    pub answers: AnswerCount,
    pub golden_answers: AnswerCount,
    /// The error of the first board that is neither good nor bad.
    undecided: Option<String>,
    /// The error of the first board that is bad, where the golden file has no `invalid`.
    pub new_error: Option<String>,
    /// Whether a board is bad where the golden file has a verdict.
    pub has_lost_verdict: bool,
    /// It is kept only if the golden file may be written.
    pub output: Option<Output>,
}

#[derive(Default)]
pub struct Output {
    pub bytes: Vec<u8>,
    /// The error behind each `invalid`.
    pub errors: Vec<String>,
}

impl<'a> Comparison<'a> {
    pub fn new(name: &'a str, referee: &Referee, golden: &'a str, is_blessing: bool) -> Self {
        Self {
            name,
            printer: Printer::for_file(referee.format),
            golden: golden.lines(),
            lines_compared: 0,
            shown: String::new(),
            differences: 0,
            answers: AnswerCount::default(),
            golden_answers: AnswerCount::of_golden(golden),
            undecided: None,
            new_error: None,
            has_lost_verdict: false,
            output: is_blessing.then(Output::default),
        }
    }

    pub fn add(&mut self, answer: &Answer) {
        let mut printed = Vec::new();
        self.printer.answer(&mut printed, answer, self.name);
        let first_expected = self.golden.clone().next();
        let last_expected = self.compare(&String::from_utf8_lossy(&printed), answer);
        if let Some(output) = &mut self.output {
            output.bytes.append(&mut printed);
        }

        self.answers.add(answer.result.is_err());
        let Err(error) = &answer.result else { return };
        let reason = explain(self.name, Some(answer.line), error);
        if error.kind() == ErrorKind::Undecided {
            self.undecided.get_or_insert_with(|| reason.clone());
        }
        if !last_expected.is_some_and(output::is_invalid) {
            self.new_error.get_or_insert_with(|| reason.clone());
            self.has_lost_verdict |= first_expected.is_some();
        }
        if let Some(output) = &mut self.output {
            output.errors.push(reason);
        }
    }

    /// Holds the lines of one answer to the golden file, and returns the last that it has for them.
    fn compare(&mut self, printed: &str, answer: &Answer) -> Option<&'a str> {
        let mut golden_line = None;
        let mut has_differed = false;
        for found in printed.lines() {
            golden_line = self.golden.next();
            self.lines_compared += 1;
            let expected = golden_line.unwrap_or("no more lines");
            if has_differed || expected == found || json::is_same_error(expected, found) {
                continue;
            }
            has_differed = true;
            let place = format!("{}:{}, ", printable(self.name), answer.place());
            self.add_difference(&place, || difference(&shown(expected), &shown(found), answer));
        }
        golden_line
    }

    fn add_difference(&mut self, place: &str, describe: impl FnOnce() -> String) {
        self.differences += 1;
        if self.differences <= FAULTS_SHOWN {
            let line = self.lines_compared;
            self.shown += &format!("{place}line {line} of the golden file:\n{}", describe());
        }
    }

    /// Why the output could not serve as an answer.
    pub fn objection(&self) -> Option<String> {
        if let Some(reason) = &self.undecided {
            return Some(format!("an undecided board cannot serve as an answer: {reason}"));
        }
        (self.lines_compared == 0).then(|| "nothing to test: it prints no verdict".to_owned())
    }

    /// How the whole output differs from the golden file.
    pub fn differences(&mut self) -> Option<String> {
        while let Some(surplus) = self.golden.next() {
            self.lines_compared += 1;
            let surplus = shown(surplus);
            self.add_difference("", || {
                format!("  expected: {surplus}\n  found:    no more boards\n")
            });
        }
        if self.differences > FAULTS_SHOWN {
            self.shown += &format!("and {} more\n", self.differences - FAULTS_SHOWN);
        }
        (self.differences > 0).then(|| self.shown.clone())
    }
}

/// Tabs separate the fields of `tsv`, and read better as spaces than escaped.
fn shown(line: &str) -> String {
    excerpt(&line.replace('\t', "  "))
}
