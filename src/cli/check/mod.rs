//! `check`: compare fixtures with their answers.

mod fixtures;
mod golden;
mod report;
mod trial;

use std::fs::File;
use std::io::{self, Read};

use anyhow::{Context, Result};

use self::fixtures::{Fixture, Setup};
use self::report::{Report, Test};
use self::trial::Trial;
use super::args::CheckCommand;
use super::console::{self, Status};

pub fn main(args: &CheckCommand) -> Result<Status> {
    // Every wrong call is found before anything runs, so that `--bless` does all its work or none.
    let found = fixtures::find(args)?;
    let mut report = Report::new(args.report)?;
    let checked =
        found.fixtures.iter().try_for_each(|fixture| check(fixture, args.bless, &mut report));
    if let Err(error) = checked {
        report.abort()?;
        return Err(error);
    }
    for orphan in &found.orphans {
        report.add(Test::failed(
            orphan.display().to_string(),
            "this golden file has no fixture".to_owned(),
        ))?;
    }
    Ok(Status::of_tests(report.finish()?))
}

fn check(fixture: &Fixture, bless: bool, report: &mut Report) -> Result<()> {
    let name = fixture.path.display().to_string();
    let expected = fixture.golden.as_deref().map(golden::read).transpose()?.flatten();
    let Setup { referee, format } = &*fixture.setup;
    let input: Box<dyn Read> = match fixture.golden {
        Some(_) => {
            Box::new(File::open(&fixture.path).with_context(|| format!("cannot read {name}"))?)
        }
        None => Box::new(io::stdin().lock()),
    };
    let mut trial = Trial::new(&name, *format, expected.as_deref(), bless, report);
    let emptiness = trial.run(referee, input).with_context(|| format!("cannot check {name}"))?;
    let findings = trial.findings();

    let failure = match (&fixture.golden, &expected) {
        (Some(golden), Some(_)) if findings.has_own_answers => {
            let why = format!(
                "this golden file is not used: {} carries its own answers",
                console::printable(&name)
            );
            return Ok(report.add(Test::failed(golden.display().to_string(), why))?);
        }
        _ if findings.has_own_answers => return Ok(()),
        _ if emptiness.is_some() => emptiness,
        _ if findings.undecided.is_some() => findings.undecided,
        (None, _) => Some(format!(
            "no answer: records on standard input need an \"expect\" or a \"state\"\n{}",
            how_to_judge("-")
        )),
        (Some(_), Some(_)) if findings.differences.is_none() => None,
        (Some(golden), _) if bless => {
            golden::write(golden, &findings.printed)?;
            report.note(&format!("wrote {}", golden.display()))?;
            findings.invalid.iter().for_each(|reason| {
                console::complain(&format!("warning: blessed `invalid` for {reason}"))
            });
            None
        }
        (Some(_), Some(_)) => findings.differences,
        (Some(golden), None) => {
            let golden = console::printable(&golden.display().to_string());
            Some(format!(
                "no answer: there is no {golden}; --bless writes it\n{}",
                how_to_judge(&name)
            ))
        }
    };
    Ok(report.add(Test { name, failure })?)
}

fn how_to_judge(name: &str) -> String {
    format!("to judge a board, leave out `check`: boardstate {}", console::printable(name))
}
