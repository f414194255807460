//! `check`: compare fixtures with their answers.
//!
//! Until a record turns up with an answer of its own, there is no telling whether a fixture's
//! answers are in its `records` or in its golden file, so it is held to both in one pass.

mod comparison;
mod difference;
mod records;

use std::path::Path;

use anyhow::{Context, Result};
use boardstate::input::{Ignored, ReadError};
use clap::ArgMatches;

use self::comparison::{Comparison, Output};
use self::records::OwnAnswers;
use crate::cli::args::CheckCommand;
use crate::cli::fixtures::{self, Fixture, Settings, golden};
use crate::cli::output::{Report, passed_over};
use crate::cli::run::Input;
use crate::cli::terminal::{Guarded, Status, Stdout, complain, explain, printable};

const WHERE_OPTIONS_BELONG: &str = "hint: a board that has a verdict in its golden file was refused; \
    if it needs options, they belong in a file named .args beside it";

pub fn main(args: &CheckCommand, matches: &ArgMatches, stdout: &Stdout) -> Result<Status> {
    // Every wrong call is found before anything runs, so that `--bless` does all its work or none.
    let settings = Settings::of_check(matches);
    let (fixtures, orphans) = fixtures::find(&args.paths, &settings)?;
    let mut checker = Checker {
        report: Report::new(args.report, stdout),
        bless: if args.bless { Some(Guarded::new((), |()| {})?) } else { None },
        may_bless_errors: args.keep_going,
        invalid_answers: 0,
        has_lost_verdict: false,
        ignored: Ignored::default(),
    };
    for fixture in &fixtures {
        if let Err(error) = checker.check(fixture) {
            checker.report.abort();
            return Err(error);
        }
    }
    let mut report = checker.report;
    for orphan in orphans {
        report.add(&orphan.display().to_string(), Some("this golden file has no fixture"));
    }
    if checker.has_lost_verdict {
        report.note(WHERE_OPTIONS_BELONG);
    }
    match checker.invalid_answers {
        0 => {}
        1 => report.note("1 answer is invalid"),
        count => report.note(&format!("{count} answers are invalid")),
    }
    let all_passed = report.finish();
    if let Some(line) = passed_over(checker.ignored) {
        complain(&line);
    }
    Ok(Status::of_tests(all_passed))
}

struct Checker<'a> {
    report: Report<'a>,
    /// Under `--bless`, a lock for writing. An interrupt waits for it, and so leaves no temporary file.
    bless: Option<Guarded<()>>,
    may_bless_errors: bool,
    /// Among the answers that are held to golden files.
    invalid_answers: usize,
    /// Whether a board is bad where its golden file has a verdict.
    has_lost_verdict: bool,
    ignored: Ignored,
}

impl Checker<'_> {
    fn check(&mut self, fixture: &Fixture) -> Result<()> {
        let name = &fixture.path.display().to_string();
        let referee = &fixture.referee;
        let expected = match &fixture.golden {
            Some(path) => golden::read(path)?,
            None => None,
        };
        let golden = expected.as_deref().unwrap_or_default();
        let mut comparison = Comparison::new(name, referee, golden, self.bless.is_some());
        let mut records = OwnAnswers::default();

        let input =
            Input::of_path(&fixture.path).open().with_context(|| format!("cannot read {name}"))?;
        let mut answers = referee.read(input)?;
        let why_empty = loop {
            match answers.next(|step| comparison.add(step)) {
                Ok(Some(answer)) => {
                    self.ignored += answer.ignored;
                    let is_printed = !referee.trace || answer.result.is_err();
                    if is_printed && !records.has_any {
                        comparison.add(&answer);
                    }
                    records.test(&answer, name, referee, &mut self.report);
                }
                Ok(None) => break None,
                Err(ReadError::Empty(error)) => break Some(explain(name, None, &error)),
                Err(error) => return Err(error).context(format!("cannot check {name}")),
            }
        };

        if records.has_any {
            records.finish(name, &mut self.report);
            if let (Some(path), Some(_)) = (&fixture.golden, &expected) {
                let why = format!(
                    "this golden file is not used: {} has its own answers",
                    printable(name)
                );
                self.report.add(&path.display().to_string(), Some(&why));
            }
            return Ok(());
        }
        self.invalid_answers += comparison.answers.invalid;
        let has_no_board_left = why_empty.is_some() && comparison.golden_answers.verdicts > 0;
        let has_lost_verdict = comparison.has_lost_verdict || has_no_board_left;
        let failure = match (why_empty.or(comparison.objection()), &fixture.golden) {
            (Some(objection), _) => Some(objection),
            (None, None) => {
                Some(no_answer(name, "records on standard input need an \"expect\" or a \"state\""))
            }
            (None, Some(path)) => {
                self.hold_to_golden(comparison, path, expected.is_some(), name)?
            }
        };
        self.has_lost_verdict |= has_lost_verdict && failure.is_some();
        self.report.add(name, failure.as_deref());
        Ok(())
    }

    /// Returns why the fixture fails, if it does.
    fn hold_to_golden(
        &mut self,
        mut comparison: Comparison,
        path: &Path,
        exists: bool,
        name: &str,
    ) -> Result<Option<String>> {
        let golden = printable(&path.display().to_string());
        let differences = comparison.differences();
        if exists && differences.is_none() {
            return Ok(None);
        }
        let Some(output) = comparison.output.take() else {
            let missing = || no_answer(name, &format!("there is no {golden}; --bless writes it"));
            return Ok(if exists { differences } else { Some(missing()) });
        };
        if let Some(refusal) = self.refusal_to_bless(&comparison, &golden) {
            let error = comparison.new_error.as_ref().or(output.errors.first());
            return Ok(Some(format!("{refusal}\n{}", error.map_or("", String::as_str))));
        }
        self.write(path, &output)?;
        Ok(None)
    }

    /// Under the wrong options every board is bad, and a golden file that says so passes for ever.
    fn refusal_to_bless(&self, comparison: &Comparison, golden: &str) -> Option<String> {
        let old = comparison.golden_answers;
        let new = comparison.answers;
        let has_more_errors = new.invalid > old.invalid;
        // Under the wrong size, several boards may be read as one bad grid.
        let has_errors_alone = new.verdicts == 0;
        if new.verdicts < old.verdicts && (has_more_errors || has_errors_alone) {
            let advice = format!("if that is meant, delete {golden} and pass --keep-going");
            return Some(format!("--bless does not replace a verdict with `invalid`; {advice}"));
        }
        let advice = "if the board is meant to be bad, pass --keep-going";
        let is_refused = new.invalid > 0 && !self.may_bless_errors;
        is_refused.then(|| {
            format!("--bless writes no golden file for a fixture with a bad board; {advice}")
        })
    }

    fn write(&mut self, path: &Path, output: &Output) -> Result<()> {
        let writing = self.bless.as_ref().map(Guarded::lock);
        golden::write(path, &output.bytes)?;
        drop(writing);
        self.report.note(&format!("wrote {}", path.display()));
        for error in &output.errors {
            complain(&format!("warning: blessed `invalid` for {error}"));
        }
        Ok(())
    }
}

fn no_answer(name: &str, why: &str) -> String {
    format!("no answer: {why}\nto judge a board, leave out `check`: boardstate {}", printable(name))
}
