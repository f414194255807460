//! `check`: compare fixtures with their answers.
//!
//! Until a record turns up with an answer of its own, there is no telling whether a fixture's
//! answers are in its `records` or in its golden file, so it is held to both in one pass.

mod args_file;
mod comparison;
mod difference;
mod fixtures;
mod golden;
mod records;

use anyhow::{Context, Result};
use boardstate::input::ReadError;

use self::comparison::Comparison;
use self::fixtures::Fixture;
use self::records::OwnAnswers;
use crate::cli::args::CheckCommand;
use crate::cli::output::Report;
use crate::cli::run::Input;
use crate::cli::terminal::{Guarded, Status, Stdout, complain, explain, printable, warning};

pub fn main(args: &CheckCommand, stdout: &Stdout) -> Result<Status> {
    // Every wrong call is found before anything runs, so that `--bless` does all its work or none.
    let (fixtures, orphans) = fixtures::find(args)?;
    let mut report = Report::new(args.report, stdout);
    // An interrupt waits for a golden file that is being written, and so leaves no temporary one.
    let bless = args.bless.then(|| Guarded::new((), |()| {})).transpose()?;
    for fixture in &fixtures {
        check(fixture, bless.as_ref(), &mut report).inspect_err(|_| report.abort())?;
    }
    for orphan in orphans {
        report.add(&orphan.display().to_string(), Some("this golden file has no fixture"));
    }
    Ok(Status::of_tests(report.finish()))
}

fn check(fixture: &Fixture, bless: Option<&Guarded<()>>, report: &mut Report) -> Result<()> {
    let (name, referee) = (&fixture.path.display().to_string(), &fixture.referee);
    let expected = fixture.golden.as_deref().map(golden::read).transpose()?.flatten();
    let input =
        Input::of_path(&fixture.path).open().with_context(|| format!("cannot read {name}"))?;
    let golden = expected.as_deref().unwrap_or_default();
    let mut comparison = Comparison::new(name, referee, golden, bless.is_some());
    let mut records = OwnAnswers::default();
    let mut answers = referee.read(input);
    let emptiness = loop {
        match answers.next(|step| comparison.add(step)) {
            Ok(Some(answer)) => {
                if !records.has_any && (!referee.trace || answer.result.is_err()) {
                    comparison.add(&answer);
                }
                records.test(&answer, name, referee, report);
            }
            Ok(None) => break None,
            Err(ReadError::Empty(error)) => break Some(explain(name, None, &error)),
            Err(error) => return Err(error).context(format!("cannot check {name}")),
        }
    };
    while let Some((line, doubt)) = answers.next_warning() {
        complain(&warning(name, line, doubt));
    }
    let golden_name = fixture.golden.as_ref().map(|golden| golden.display().to_string());
    if records.has_any {
        records.finish(name, report);
        if let Some(golden) = golden_name.filter(|_| expected.is_some()) {
            let why =
                format!("this golden file is not used: {} has its own answers", printable(name));
            report.add(&golden, Some(&why));
        }
        return Ok(());
    }
    let how_to_judge =
        format!("to judge a board, leave out `check`: boardstate {}", printable(name));
    let no_answer = |why: &str| Some(format!("no answer: {why}\n{how_to_judge}"));
    let (objection, differences) = (emptiness.or(comparison.objection()), comparison.differences());
    let failure = match (fixture.golden.as_ref().zip(golden_name), bless) {
        _ if objection.is_some() => objection,
        (None, _) => no_answer("records on standard input need an \"expect\" or a \"state\""),
        _ if expected.is_some() && (differences.is_none() || bless.is_none()) => differences,
        (Some((_, golden)), None) => {
            no_answer(&format!("there is no {}; --bless writes it", printable(&golden)))
        }
        (Some((path, golden)), Some(bless)) => {
            let writing = bless.lock();
            golden::write(path, &comparison.printed)?;
            drop(writing);
            report.note(&format!("wrote {golden}"));
            for why in &comparison.invalid {
                complain(&format!("warning: blessed `invalid` for {why}"));
            }
            None
        }
    };
    report.add(name, failure.as_deref());
    Ok(())
}
