//! `check`: compare fixtures with their answers.

mod args_file;
mod fixtures;
mod golden;
mod trial;

use anyhow::{Context, Result};

use self::fixtures::Fixture;
use self::trial::Trial;
use crate::cli::args::CheckCommand;
use crate::cli::console::{self, Status, Stdout};
use crate::cli::escape::printable;
use crate::cli::inputs::Input;
use crate::cli::interrupt::Guarded;
use crate::cli::report::{Report, Test};

pub fn main(args: &CheckCommand, stdout: &Stdout) -> Result<Status> {
    // Every wrong call is found before anything runs, so that `--bless` does all its work or none.
    let found = fixtures::find(args)?;
    let mut report = Report::new(args.report, stdout);
    // An interrupt waits for a golden file that is being written, and so leaves no temporary one.
    let bless = args.bless.then(|| Guarded::new((), |()| {})).transpose()?;
    let checked =
        found.fixtures.iter().try_for_each(|fixture| check(fixture, bless.as_ref(), &mut report));
    if let Err(error) = checked {
        report.abort();
        return Err(error);
    }
    for orphan in &found.orphans {
        report.add(Test::failed(
            orphan.display().to_string(),
            "this golden file has no fixture".to_owned(),
        ));
    }
    Ok(Status::of_tests(report.finish()))
}

fn check(fixture: &Fixture, bless: Option<&Guarded<()>>, report: &mut Report) -> Result<()> {
    let name = fixture.path.display().to_string();
    let expected = fixture.golden.as_deref().map(golden::read).transpose()?.flatten();
    let input =
        Input::of_path(&fixture.path).open().with_context(|| format!("cannot read {name}"))?;
    let mut trial =
        Trial::new(&name, &fixture.referee, expected.as_deref(), bless.is_some(), report);
    let emptiness = trial.run(input).with_context(|| format!("cannot check {name}"))?;
    let findings = trial.findings();

    let failure = match (&fixture.golden, &expected) {
        (Some(golden), Some(_)) if findings.has_own_answers => {
            let why = format!(
                "this golden file is not used: {} carries its own answers",
                printable(&name)
            );
            report.add(Test::failed(golden.display().to_string(), why));
            return Ok(());
        }
        _ if findings.has_own_answers => return Ok(()),
        _ if emptiness.is_some() => emptiness,
        _ if findings.undecided.is_some() => findings.undecided,
        (None, _) => Some(format!(
            "no answer: records on standard input need an \"expect\" or a \"state\"\n{}",
            how_to_judge("-")
        )),
        (Some(_), Some(_)) if findings.differences.is_none() => None,
        (Some(golden), _) if bless.is_some() => {
            let writing = bless.map(Guarded::lock);
            golden::write(golden, &findings.printed)?;
            drop(writing);
            report.note(&format!("wrote {}", golden.display()));
            findings.invalid.iter().for_each(|reason| {
                console::complain(&format!("warning: blessed `invalid` for {reason}"))
            });
            None
        }
        (Some(_), Some(_)) => findings.differences,
        (Some(golden), None) => {
            let golden = printable(&golden.display().to_string());
            Some(format!(
                "no answer: there is no {golden}; --bless writes it\n{}",
                how_to_judge(&name)
            ))
        }
    };
    report.add(Test { name, failure });
    Ok(())
}

fn how_to_judge(name: &str) -> String {
    format!("to judge a board, leave out `check`: boardstate {}", printable(name))
}
