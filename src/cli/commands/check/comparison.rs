//! What a fixture prints, held to its golden file line by line.

use std::str::Lines;

use boardstate::ErrorKind;

use super::difference::{FAULTS_SHOWN, difference};
use crate::cli::output::{Answer, Printer, json};
use crate::cli::run::Referee;
use crate::cli::terminal::{excerpt, explain, printable};

pub struct Comparison<'a> {
    name: &'a str,
    printer: Printer,
    /// The lines of the golden file that are yet to be matched, and how many have been.
    golden: Lines<'a>,
    line: usize,
    /// The first few differences, and how many there are.
    shown: String,
    count: usize,
    /// The first board that is neither good nor bad.
    undecided: Option<String>,
    /// When blessing: the output, and why each `invalid` in it is.
    is_blessing: bool,
    pub printed: Vec<u8>,
    pub invalid: Vec<String>,
}

impl<'a> Comparison<'a> {
    pub fn new(name: &'a str, referee: &Referee, golden: &'a str, is_blessing: bool) -> Self {
        let printer = Printer::for_file(referee.format, referee.lists_moves());
        let golden = golden.lines();
        let (line, shown, count, undecided, printed, invalid) = Default::default();
        Self { name, printer, golden, line, shown, count, undecided, is_blessing, printed, invalid }
    }

    pub fn add(&mut self, answer: &Answer) {
        let mut printed = Vec::new();
        self.printer.answer(&mut printed, answer, self.name);
        let mut has_differed = false;
        for found in String::from_utf8_lossy(&printed).lines() {
            let expected = self.golden.next().unwrap_or("no more lines");
            self.line += 1;
            if has_differed || expected == found || json::is_same_error(expected, found) {
                continue;
            }
            has_differed = true;
            // Tabs separate the fields of `tsv`, and read better as spaces than escaped.
            let [expected, found] =
                [expected, found].map(|line| excerpt(&line.replace('\t', "  ")));
            let place = format!("{}:{}, ", printable(self.name), answer.place());
            self.differ(&place, || difference(&expected, &found, answer));
        }
        let reason =
            answer.result.as_ref().err().map(|error| explain(self.name, Some(answer.line), error));
        if answer.verdict().is_err_and(|error| error.kind() == ErrorKind::Undecided) {
            self.undecided = self.undecided.take().or(reason.clone());
        }
        if self.is_blessing {
            self.printed.append(&mut printed);
            self.invalid.extend(reason);
        }
    }

    fn differ(&mut self, place: &str, describe: impl FnOnce() -> String) {
        self.count += 1;
        if self.count <= FAULTS_SHOWN {
            self.shown += &format!("{place}line {} of the golden file:\n{}", self.line, describe());
        }
    }

    /// Why the output could not serve as an answer.
    pub fn objection(&self) -> Option<String> {
        match &self.undecided {
            Some(reason) => Some(format!("an undecided board cannot serve as an answer: {reason}")),
            None => (self.line == 0).then(|| "nothing to test: it prints no verdict".to_owned()),
        }
    }

    /// How the whole output differs from the golden file.
    pub fn differences(&mut self) -> Option<String> {
        while let Some(surplus) = self.golden.next() {
            self.line += 1;
            let surplus = excerpt(surplus);
            self.differ("", || format!("  expected: {surplus}\n  found:    no more boards\n"));
        }
        if self.count > FAULTS_SHOWN {
            self.shown += &format!("and {} more\n", self.count - FAULTS_SHOWN);
        }
        (self.count > 0).then(|| self.shown.clone())
    }
}
