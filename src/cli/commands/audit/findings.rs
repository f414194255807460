//! What an audit found, in each style of report.

use std::collections::BTreeSet;

use boardstate::{Board, Position};
use serde::Serialize;

use super::case::Case;
use super::program::Transcript;
use super::score::{Group, Marked, groups};
use crate::cli::args::{AuditCommand, AuditReport};
use crate::cli::expect;
use crate::cli::output::{self, Report, Style, json, solved};
use crate::cli::terminal::{Stdout, excerpt, indented, printable, stdout_has_colour};

/// How many of the last lines of the program's standard error are shown.
const STDERR_SHOWN: usize = 20;

/// How many answers that were not understood are shown.
const WORDS_SHOWN: usize = 8;

pub struct Findings<'a> {
    pub args: &'a AuditCommand,
    pub marked: Vec<Marked>,
    /// How many cases the suite has, asked or not.
    pub total: usize,
    pub run: Transcript,
    pub blame: Option<Blame>,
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
    groups: Vec<Group>,
    problems: Vec<String>,
    #[serde(skip_serializing_if = "str::is_empty")]
    stderr: String,
    smallest: Option<&'a Board>,
    /// The move that was sent with that board.
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slower_wins: Option<usize>,
}

impl Findings<'_> {
    fn count(&self, is_counted: impl Fn(&Marked) -> bool) -> usize {
        self.marked.iter().filter(|marked| is_counted(marked)).count()
    }

    fn passed(&self) -> usize {
        self.count(|marked| !marked.has_failed())
    }

    pub fn is_clean(&self) -> bool {
        self.passed() == self.total && self.run.problems.is_empty()
    }

    fn slower_wins(&self) -> Option<usize> {
        self.args.player.map(|_| self.count(|marked| marked.is_slower_win))
    }

    fn stderr(&self) -> String {
        String::from_utf8_lossy(if self.is_clean() { &[] } else { &self.run.stderr }).into_owned()
    }

    fn unknown_answers(&self) -> impl Iterator<Item = &str> {
        let unknown = self.marked.iter().filter(|marked| marked.is_right.is_none());
        unknown.filter_map(|marked| marked.answer.as_deref())
    }

    fn advice(&self) -> &'static str {
        match self.args.player {
            Some(_) => "a move is a row and a column, such as 1,2, or one number",
            None => "give the program's own words with --answers, as in x=1,o=2,draw=0,ongoing=-1",
        }
    }

    fn problems(&self) -> Vec<String> {
        let total = self.total;
        let wrong = self.count(|marked| marked.has_failed() && marked.answer.is_some());
        let missing = total - self.passed() - wrong;
        let (word, advice) = (self.unknown_answers().next(), self.advice());
        let of_answers = [
            (wrong > 0).then(|| format!("wrong answers: {wrong} of {total}")),
            word.map(|word| format!("unknown answer `{}`: {advice}", excerpt(word))),
            (missing > 0).then(|| format!("missing answers: {missing} of {total}")),
        ];
        of_answers.into_iter().flatten().chain(self.run.problems.clone()).collect()
    }

    pub fn print(&self, stdout: &Stdout) {
        match self.args.report {
            AuditReport::Text => stdout.print(&self.text()),
            AuditReport::Json => stdout.print(&(self.json() + "\n")),
            AuditReport::Tap => self.tests(Report::new(Style::Tap, stdout)),
            AuditReport::Junit => self.tests(Report::new(Style::Junit, stdout)),
        }
        stdout.flush();
    }

    fn json(&self) -> String {
        let case = self.blame.as_ref().map(|blame| &blame.case);
        json::to_string(&Json {
            passed: self.passed(),
            failed: self.total - self.passed(),
            groups: groups(&self.marked),
            problems: self.problems(),
            stderr: self.stderr(),
            smallest: case.map(|case| &case.board),
            r#move: case.and_then(|case| case.last_move),
            slower_wins: self.slower_wins(),
        })
    }

    fn text(&self) -> String {
        let mut text = format!("{:<18}{:>8}{:>8}\n", "group", "passed", "failed");
        for Group { name, passed, failed } in groups(&self.marked) {
            let flag = if failed > 0 { "  <--" } else { "" };
            text += &format!("{name:<18}{passed:>8}{failed:>8}{flag}\n");
        }
        let (words, advice) = (BTreeSet::from_iter(self.unknown_answers()), self.advice());
        if !words.is_empty() && self.count(|marked| marked.is_right.is_some()) == 0 {
            let shown: Vec<_> = words.into_iter().take(WORDS_SHOWN).map(excerpt).collect();
            text = format!("No answer was understood: `{}`\nhint: {advice}\n", shown.join("`, `"));
        }
        text += &self.details(stdout_has_colour());
        text.extend(self.slower_wins().map(|count| format!("slower wins, which pass: {count}\n")));
        text + &format!("{} passed, {} failed\n", self.passed(), self.total - self.passed())
    }

    /// A test for each group, and one for the run if something else went wrong. The first failure
    /// carries the details.
    fn tests(&self, mut report: Report) {
        let mut details = Some(format!("\n\nIn the whole audit:\n{}", self.details(false)));
        let mut fail = |why: String| why + &details.take().unwrap_or_default();
        for Group { name, passed, failed } in groups(&self.marked) {
            let total = passed + failed;
            let why = (failed > 0).then(|| fail(format!("{failed} of {total} boards failed")));
            report.add(&name, why.as_deref());
        }
        if !self.run.problems.is_empty() || self.marked.len() < self.total {
            report.add("the run as a whole", Some(&fail(self.problems().join("\n"))));
        }
        report.finish();
    }

    fn details(&self, colour: bool) -> String {
        let mut text = self.blame.as_ref().map_or(String::new(), |blame| self.drawn(blame, colour));
        let stderr = self.stderr().replace('\t', "    ");
        if !stderr.trim().is_empty() {
            let lines: Vec<_> = stderr.lines().map(excerpt).collect();
            let last = lines[lines.len().saturating_sub(STDERR_SHOWN)..].join("\n");
            text += &format!("\nIts standard error ends with:\n{}", indented(&last, "  "));
        }
        text + "\n" + &indented(&self.problems().join("\n"), "")
    }

    fn drawn(&self, Blame { title, case, answer }: &Blame, colour: bool) -> String {
        let (verdict, exercise) = (&case.key.verdict, case.key.exercise.as_deref());
        let (judged, found) = (case.judged(), expect::found(Ok(verdict)));
        let word = self.args.answers.as_ref().and_then(|words| words.word_for(verdict));
        let in_words =
            word.map_or(found.clone(), |word| format!("`{}`, for {found}", printable(word)));
        let (drawing, expected) = match exercise {
            Some(one) => (solved::drawing(&judged, &one.solution, colour), one.right_move()),
            None => (output::drawing(&judged, colour), in_words),
        };
        let (drawing, matrix) = (indented(&drawing, "  "), json::to_string(&case.board));
        let mut text = format!("\n{title}:\n{drawing}\n  board:    {matrix}\n");
        let is_sent_otherwise = case.last_move.is_some() || self.args.marks.is_some();
        let sent = printable(case.question(self.args).trim_end());
        text.extend(is_sent_otherwise.then(|| format!("  sent:     {sent}\n")));
        let answered = answer.as_ref().map_or("nothing".to_owned(), |answer| {
            let fault = exercise.map_or(String::new(), |exercise| exercise.fault(answer));
            format!("`{}`{fault}", excerpt(answer))
        });
        text + &format!("  expected: {expected}\n  answered: {answered}\n")
    }
}
