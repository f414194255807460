//! `audit`: test another program's win check, or its choice of moves.

mod board_files;
mod case;
mod crash;
mod exercise;
mod findings;
mod last_move;
mod passed_over;
mod pipes;
mod player;
mod problem;
mod process_group;
mod program;
mod save;
mod score;
mod suite;

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::ArgMatches;

use self::findings::{Blame, Findings};
use self::problem::Problem;
use self::program::Program;
use self::score::Marked;
use self::suite::Suite;
use crate::cli::args::{AuditCommand, Form};
use crate::cli::expect::Vocabulary;
use crate::cli::fixtures::Fixture;
use crate::cli::terminal::{Progress, Status, Stdout};

pub fn main(args: &AuditCommand, matches: &ArgMatches, stdout: &Stdout) -> Result<Status> {
    let is_no_word = |mark: &String| {
        let text = case::inside_quotes(mark).unwrap_or(mark);
        text.is_empty() || text.contains(char::is_whitespace)
    };
    if args.send == Form::Flat && args.marks.iter().flatten().any(is_no_word) {
        bail!("--send flat puts spaces between the cells, so each of the --marks must be a word");
    }
    let names_fouls = args.answers.as_ref().is_some_and(Vocabulary::has_word_for_fouls);
    if names_fouls && !args.rules.for_fixed_size()?.is_renju() {
        bail!("only Renju has fouls, so a word for them in --answers needs --game renju");
    }
    let fixtures =
        args.boards.as_ref().map(|path| board_files::fixtures(path, matches)).transpose()?;
    if let Some(path) = &args.save {
        let mut read: Vec<_> = args.command.iter().map(PathBuf::from).collect();
        read.extend(fixtures.iter().flatten().flat_map(Fixture::files));
        save::refuse_to_overwrite(path, &read)?;
    }
    let suite = Suite::new(args, fixtures.as_deref())?;
    let program = Program::new(args)?;
    let mut findings = examine(&suite, &program, args)?;
    find_cause(&mut findings, &suite, &program)?;
    findings.print(stdout);
    if let Some(path) = &args.save {
        save::failures(path, &suite, &findings)?;
    }
    Ok(Status::of_tests(findings.is_clean()))
}

fn examine<'a>(
    suite: &'a Suite,
    program: &Program,
    args: &'a AuditCommand,
) -> Result<Findings<'a>> {
    let mut progress = Progress::new("boards", suite.known_length(), true);
    let mut keys = Vec::new();
    let mut chosen_asked = 0;
    let mut chosen = suite.chosen().fuse();
    let mut played = suite.played();
    let mut cases = std::iter::from_fn(|| {
        let case = match chosen.next() {
            Some(case) => {
                chosen_asked += 1;
                case
            }
            None => played.next()?,
        };
        keys.push(case.key.clone());
        Some(case)
    });
    let ask = if args.each { Program::ask_one_by_one } else { Program::ask };
    let mut run = ask(program, &mut cases, &mut |done| progress.show(done as u64))?;
    // Random cases need not be made to be counted.
    let total = chosen_asked + chosen.count() + suite.random;
    let answers = keys.into_iter().zip(run.answers.drain(..));
    let marked = answers.map(|(key, answer)| Marked::new(key, answer, args)).collect();
    let passed_over = &suite.passed_over;
    Ok(Findings {
        args,
        rules: suite.rules,
        marked,
        total,
        passed_over,
        run,
        is_buffered: false,
        blame: None,
    })
}

/// Finds the board to blame, or else what is to blame in its place.
fn find_cause(findings: &mut Findings, suite: &Suite, program: &Program) -> Result<()> {
    if findings.run.is_out_of_step() {
        findings.marked.clear();
        return Ok(());
    }
    let unanswered = first_unanswered(suite, findings);
    // Under --each, every board has been tried alone already.
    if let Some(Blame { case, .. }) = &unanswered
        && !findings.args.each
    {
        if findings.run.has_crashed() {
            findings.blame = blame_for_crash(suite, program, findings)?;
            if findings.blame.is_none() {
                findings.run.problems.push(Problem::NoCulprit);
            }
            return Ok(());
        }
        if findings.run.has_stalled() {
            let alone = program.ask_alone(case.clone())?;
            findings.is_buffered = alone.problems.is_empty() && !alone.answers.is_empty();
        }
    }
    findings.blame = smallest_failure(suite, findings);
    if findings.blame.is_none() && !findings.is_buffered {
        findings.blame = unanswered;
    }
    Ok(())
}

fn first_unanswered(suite: &Suite, findings: &Findings) -> Option<Blame> {
    let answered = findings.marked.len();
    if answered == findings.total {
        return None;
    }
    let title = "The first board with no answer (a program that buffers may have read further)";
    Some(Blame { title, case: suite.cases().nth(answered)?, answer: None })
}

fn smallest_failure(suite: &Suite, findings: &Findings) -> Option<Blame> {
    let failures = findings.marked.iter().enumerate().filter(|(_, marked)| marked.has_failed());
    let (index, marked) = failures.min_by_key(|(_, marked)| marked.rank())?;
    let title = match findings.args.player {
        Some(_) => "The position with the fewest empty cells that it gets wrong",
        None => "The smallest board that it gets wrong",
    };
    Some(Blame { title, case: suite.cases().nth(index)?, answer: marked.answer.clone() })
}

/// A case on which the program fails alone: by a crash, or else by a wrong answer.
fn blame_for_crash(suite: &Suite, program: &Program, findings: &Findings) -> Result<Option<Blame>> {
    // What it printed as it crashed may have been taken for answers.
    let start = findings.marked.iter().take_while(|marked| !marked.has_failed()).count();
    if let Some(case) = crash::culprit(program, suite.cases().skip(start))? {
        return Ok(Some(Blame { title: "A board that crashes it", case, answer: None }));
    }
    let Some(blame) = smallest_failure(suite, findings) else { return Ok(None) };
    let mut alone = program.ask_alone(blame.case.clone())?;
    let marked = Marked::new(blame.case.key.clone(), alone.answers.pop().flatten(), findings.args);
    Ok(marked.has_failed().then_some(blame))
}
