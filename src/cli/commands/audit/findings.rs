//! What an audit found, in each style of report.

use std::collections::BTreeSet;
use std::rc::Rc;

use boardstate::{Board, Position, Rules};
use serde::Serialize;

use super::case::Case;
use super::exercise::{Exercise, Marking};
use super::passed_over::PassedOver;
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

/// The least room for the names of the groups.
const NAME_WIDTH: usize = 18;

const OUT_OF_STEP: &str = "The program is out of step: it printed more lines than it got boards. \
    It may print only its answers, so send any banner or prompt to standard error.";

const FLUSH: &str = "Make the program flush its output after each line, as `python3 -u` does. \
    It answers a board alone, but gave no answer in time among many.";

const NO_DOUBLES: &str = "No double three or double four was tested, as a board alone shows neither: \
    pass --last-move.";

pub struct Findings<'a> {
    pub args: &'a AuditCommand,
    pub rules: Rules,
    pub marked: Vec<Marked>,
    /// How many cases the suite has, asked or not.
    pub total: usize,
    pub passed_over: &'a PassedOver,
    pub run: Transcript,
    /// Whether the missing answers seem to wait in the program's buffer. They are then no failures.
    pub is_buffered: bool,
    pub blame: Option<Blame>,
}

/// The one case that the report draws.
pub struct Blame {
    pub title: &'static str,
    pub case: Case,
    pub answer: Option<String>,
}

#[derive(Serialize)]
struct FindingJson<'a> {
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
    fixture: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slower_wins: Option<usize>,
    #[serde(skip_serializing_if = "PassedOver::is_empty")]
    passed_over: &'a PassedOver,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
}

impl Findings<'_> {
    pub fn wrong_answers(&self) -> usize {
        self.count(|marked| marked.has_failed() && marked.answer.is_some())
    }

    pub fn missing_answers(&self) -> usize {
        self.total - self.passed() - self.wrong_answers()
    }

    fn untested_fouls(&self) -> Option<&'static str> {
        let tests_verdicts = self.args.player.is_none();
        (self.rules.is_renju() && tests_verdicts && !self.args.last_move).then_some(NO_DOUBLES)
    }

    /// A line for each thing that the audit did not test.
    fn untested(&self) -> Vec<String> {
        let mut lines = self.passed_over.lines();
        lines.extend(self.untested_fouls().map(str::to_owned));
        lines
    }
    fn count(&self, is_counted: impl Fn(&Marked) -> bool) -> usize {
        self.marked.iter().filter(|marked| is_counted(marked)).count()
    }

    fn passed(&self) -> usize {
        self.count(|marked| !marked.has_failed())
    }

    fn failed(&self) -> usize {
        let counted = if self.is_buffered { self.marked.len() } else { self.total };
        counted - self.passed()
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
            Some(_) => {
                "a move is a row and a column, such as 1,2, a square such as b2, or one number"
            }
            None => "give the program's own words with --answers, as in x=1,o=2,draw=0,ongoing=0",
        }
    }

    /// The options that would fit what the program did.
    fn hints(&self) -> Vec<String> {
        let mut hints = Vec::new();
        let has_answered_once = self.marked.len() == 1 && self.total > 1 && !self.run.has_stalled();
        if has_answered_once && !self.args.each {
            hints.push(
                "hint: it answered once and ended; to start it for each board, pass --each"
                    .to_owned(),
            );
        }
        if !self.args.one_based && self.fits_counting_from_1() {
            hints.push(
                "hint: its moves fit counting from 1; if they do that, pass --one-based".to_owned(),
            );
        }
        hints
    }

    /// Whether some moves are illegal, and none would be if they counted from 1.
    fn fits_counting_from_1(&self) -> bool {
        let moves = self
            .marked
            .iter()
            .filter_map(|marked| marked.key.exercise.as_ref().zip(marked.answer.as_ref()));
        let is_illegal = |one_based, (exercise, answer): (&Rc<Exercise>, &String)| {
            exercise.grade_in(answer, exercise.notation.with_one_based(one_based))
                == Marking::Illegal
        };
        moves.clone().any(|one| is_illegal(false, one))
            && !moves.into_iter().any(|one| is_illegal(true, one))
    }

    /// What the program has to mend before its answers can count.
    fn headline(&self) -> Option<&'static str> {
        if self.run.is_out_of_step() {
            return Some(OUT_OF_STEP);
        }
        self.is_buffered.then_some(FLUSH)
    }

    fn problems(&self) -> Vec<String> {
        let mut problems = Vec::new();
        let total = self.total;
        let wrong = self.wrong_answers();
        if wrong > 0 {
            problems.push(format!("wrong answers: {wrong} of {total}"));
        }
        if let Some(word) = self.unknown_answers().next() {
            problems.push(format!("unknown answer `{}`: {}", excerpt(word), self.advice()));
        }
        let missing = self.missing_answers();
        if missing > 0 && !self.run.is_out_of_step() {
            problems.push(format!("missing answers: {missing} of {total}"));
        }
        problems.extend(self.run.problems.iter().map(ToString::to_string));
        problems.extend(self.hints());
        problems
    }

    fn headline_and_problems(&self) -> Vec<String> {
        self.headline().map(str::to_owned).into_iter().chain(self.problems()).collect()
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
        json::to_string(&FindingJson {
            passed: self.passed(),
            failed: self.failed(),
            groups: groups(&self.marked),
            problems: self.headline_and_problems(),
            stderr: self.stderr(),
            smallest: case.map(|case| &case.board),
            r#move: case.and_then(|case| case.last_move),
            fixture: case.and_then(|case| case.fixture.as_deref()),
            slower_wins: self.slower_wins(),
            passed_over: self.passed_over,
            note: self.untested_fouls(),
        })
    }

    fn text(&self) -> String {
        let mut text = self.headline().map_or(String::new(), |line| format!("{line}\n"));
        if text.is_empty() || !self.marked.is_empty() {
            text += &self.table();
        }
        text += &self.details(stdout_has_colour());
        if let Some(count) = self.slower_wins() {
            text += &format!("slower wins, which pass: {count}\n");
        }
        text += &indented(&self.untested().join("\n"), "");
        text + &format!("{} passed, {} failed\n", self.passed(), self.failed())
    }

    fn table(&self) -> String {
        let words = BTreeSet::from_iter(self.unknown_answers());
        if !words.is_empty() && self.count(|marked| marked.is_right.is_some()) == 0 {
            let shown: Vec<_> = words.into_iter().take(WORDS_SHOWN).map(excerpt).collect();
            let advice = self.advice();
            return format!("No answer was understood: `{}`\nhint: {advice}\n", shown.join("`, `"));
        }
        let groups = groups(&self.marked);
        let width = groups.iter().map(|group| group.name.len()).fold(NAME_WIDTH, usize::max);
        let mut text = format!("{:<width$}{:>8}{:>8}\n", "group", "passed", "failed");
        for Group { name, passed, failed } in groups {
            let flag = if failed > 0 { "  <--" } else { "" };
            text += &format!("{name:<width$}{passed:>8}{failed:>8}{flag}\n");
        }
        text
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
            report.add("the run as a whole", Some(&fail(self.headline_and_problems().join("\n"))));
        }
        for line in self.untested() {
            report.note(&line);
        }
        report.finish();
    }

    fn details(&self, colour: bool) -> String {
        let drawing = self.blame.as_ref().map_or(String::new(), |blame| self.drawn(blame, colour));
        drawing + &self.end_of_stderr() + "\n" + &indented(&self.problems().join("\n"), "")
    }

    fn end_of_stderr(&self) -> String {
        let stderr = self.stderr().replace('\t', "    ");
        if stderr.trim().is_empty() {
            return String::new();
        }
        let lines: Vec<_> = stderr.lines().map(excerpt).collect();
        let last = lines[lines.len().saturating_sub(STDERR_SHOWN)..].join("\n");
        format!("\nIts standard error ends with:\n{}", indented(&last, "  "))
    }

    fn drawn(&self, Blame { title, case, answer }: &Blame, colour: bool) -> String {
        let verdict = &case.key.verdict;
        let exercise = case.key.exercise.as_deref();
        let judged = case.judged(self.rules);
        let found = expect::found(Ok(verdict));
        let word = self.args.answers.as_ref().and_then(|words| words.word_for(verdict));
        let in_words =
            word.map_or(found.clone(), |word| format!("`{}`, for {found}", printable(word)));
        let (drawing, expected) = match exercise {
            Some(one) => {
                let notes = solved::choices(&judged, &one.solution, one.notation, colour);
                (notes, one.right_move(answer.as_deref()))
            }
            None => (output::drawing_with_last_move(&judged, case.last_move, colour), in_words),
        };
        let drawing = indented(&drawing, "  ");
        let sent = printable(case.question(self.args).trim_end());
        let mut text = format!("\n{title}:\n{drawing}\n");
        if let Some(fixture) = &case.fixture {
            text += &format!("  fixture:  {}\n", printable(fixture));
        }
        text += &format!("  sent:     {sent}\n");
        let answered = answer.as_ref().map_or("nothing".to_owned(), |answer| {
            let fault = exercise.map_or(String::new(), |exercise| exercise.fault(answer));
            format!("`{}`{fault}", excerpt(answer))
        });
        text + &format!("  expected: {expected}\n  answered: {answered}\n")
    }
}
