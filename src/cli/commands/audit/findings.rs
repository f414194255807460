//! What an audit found, in each style of report.

use boardstate::{Board, Verdict};
use serde::Serialize;

use super::case::Case;
use super::exercise::Exercise;
use super::score::{Group, Score};
use crate::cli::args::{AuditReport, Form};
use crate::cli::console::{self, Stdout};
use crate::cli::escape::{excerpt, indented, printable};
use crate::cli::report::{Report, Style, Test};
use crate::cli::{expectation, output};

/// How many of the last lines of the program's standard error are shown.
const STDERR_SHOWN: usize = 20;

pub struct Findings {
    pub score: Score,
    pub total: usize,
    /// What went wrong with the run, other than its answers.
    pub problems: Vec<String>,
    pub stderr: String,
    pub blame: Option<Blame>,
    pub form: Form,
}

/// The one case that the report draws.
pub struct Blame {
    pub title: &'static str,
    pub case: Case,
    pub answer: Option<String>,
}

#[derive(Serialize)]
struct Json<'a> {
    passed: usize,
    failed: usize,
    groups: &'a [Group],
    problems: Vec<String>,
    #[serde(skip_serializing_if = "str::is_empty")]
    stderr: &'a str,
    smallest: Option<&'a Board>,
    /// The move that was sent with that board.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    last_move: Option<boardstate::Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slower_wins: Option<usize>,
}

impl Findings {
    pub fn is_clean(&self) -> bool {
        self.failed() == 0 && self.problems.is_empty()
    }

    fn failed(&self) -> usize {
        self.total - self.score.passed
    }

    fn all_problems(&self) -> Vec<String> {
        [self.score.problems(self.total), self.problems.clone()].concat()
    }

    pub fn print(&self, style: AuditReport, stdout: &Stdout) -> serde_json::Result<()> {
        match style {
            AuditReport::Text => stdout.print(&self.text()),
            AuditReport::Json => stdout.print(&(self.json()? + "\n")),
            AuditReport::Tap => self.tests(Report::new(Style::Tap, stdout)),
            AuditReport::Junit => self.tests(Report::new(Style::Junit, stdout)),
        }
        Ok(())
    }

    fn json(&self) -> serde_json::Result<String> {
        let case = self.blame.as_ref().map(|blame| &blame.case);
        serde_json::to_string(&Json {
            passed: self.score.passed,
            failed: self.failed(),
            groups: &self.score.groups,
            problems: self.all_problems(),
            stderr: if self.is_clean() { "" } else { &self.stderr },
            smallest: case.map(|case| &case.board),
            last_move: case.and_then(|case| case.last_move),
            slower_wins: self.score.slower_wins,
        })
    }

    fn text(&self) -> String {
        let mut text = format!("{:<18}{:>8}{:>8}\n", "group", "passed", "failed");
        for Group { name, passed, failed } in &self.score.groups {
            let flag = if *failed > 0 { "  <--" } else { "" };
            text += &format!("{name:<18}{passed:>8}{failed:>8}{flag}\n");
        }
        text += &self.details(console::stdout_has_colour());
        if let Some(count) = self.score.slower_wins {
            text += &format!("slower wins, which pass: {count}\n");
        }
        text + &format!("{} passed, {} failed\n", self.score.passed, self.failed())
    }

    /// A test for each group, and one for the run if something else went wrong. The first failure
    /// carries the details.
    fn tests(&self, mut report: Report) {
        let mut details = Some(self.details(false));
        for Group { name, passed, failed } in &self.score.groups {
            let failure = (*failed > 0).then(|| {
                let details = details.take().map(|text| format!("\n\nIn the whole audit:\n{text}"));
                format!(
                    "{failed} of {} boards failed{}",
                    passed + failed,
                    details.unwrap_or_default()
                )
            });
            report.add(Test { name: name.clone(), failure });
        }
        if !self.problems.is_empty() || self.failed() > self.score.failures.len() {
            let why = details.map_or(self.all_problems().join("\n"), |details| {
                format!("{}\n{details}", self.all_problems().last().map_or("", String::as_str))
            });
            report.add(Test::failed("the run as a whole".to_owned(), why));
        }
        report.finish();
    }

    fn details(&self, colour: bool) -> String {
        let mut text = self.blame.as_ref().map_or(String::new(), |blame| self.drawn(blame, colour));
        if !self.is_clean() && !self.stderr.trim().is_empty() {
            let lines: Vec<_> =
                self.stderr.lines().map(|line| excerpt(&line.replace('\t', "    "))).collect();
            let last = lines[lines.len().saturating_sub(STDERR_SHOWN)..].join("\n");
            text += &format!("\nIts standard error ends with:\n{}", indented(&last, "  "));
        }
        text += "\n";
        text.extend(self.all_problems().iter().map(|problem| format!("{problem}\n")));
        text
    }

    fn drawn(&self, Blame { title, case, answer }: &Blame, colour: bool) -> String {
        let mut matrix = Vec::new();
        output::matrix(&mut matrix, Some(&case.board));
        let exercise = case.key.exercise.as_deref();
        let drawing = match exercise {
            Some(exercise) => output::solved_drawing(&case.board, &exercise.solution, colour),
            None => output::drawing(&case.judged(), colour),
        };
        let drawing = indented(&drawing, "  ");
        let mut text =
            format!("\n{title}:\n{drawing}\n  board:    {}\n", String::from_utf8_lossy(&matrix));
        if case.last_move.is_some() {
            text += &format!("  sent:     {}", String::from_utf8_lossy(&case.question(self.form)));
        }
        let expected =
            exercise.map_or_else(|| self.right_word(&case.key.verdict), Exercise::right_move);
        let answered = answer.as_ref().map_or("nothing".to_owned(), |answer| {
            let fault = exercise.map_or(String::new(), |exercise| exercise.fault(answer));
            format!("`{}`{fault}", excerpt(answer))
        });
        text + &format!("  expected: {expected}\n  answered: {answered}\n")
    }

    fn right_word(&self, verdict: &Verdict) -> String {
        let found = expectation::found(Ok(verdict));
        match self.score.vocabulary.word_for(verdict) {
            Some(word) => format!("`{}`, for {found}", printable(word)),
            None => found,
        }
    }
}
