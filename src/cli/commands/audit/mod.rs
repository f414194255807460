//! `audit`: test another program's win check, or its choice of moves.

mod board_file;
mod case;
mod crash;
mod exercise;
mod findings;
mod last_move;
mod player;
mod process;
mod process_group;
mod score;
mod suite;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::iter;
use std::path::Path;

use anyhow::{Context, Result};

use self::case::{Case, Key};
use self::findings::{Blame, Findings};
use self::process::{Program, Transcript};
use self::score::Score;
use self::suite::Suite;
use crate::cli::args::{AuditCommand, Form};
use crate::cli::console::{Status, Stdout};
use crate::cli::progress::Progress;

pub fn main(args: &AuditCommand, stdout: &Stdout) -> Result<Status> {
    let suite = Suite::new(args)?;
    let program = Program::new(&args.command, args.timeout)?;
    let audit = Audit { suite: &suite, program: &program, form: args.send };
    let Exam { keys, answers, total, run } = audit.examine(args.each)?;

    let score = Score::new(&keys, &answers, args.answers.clone().unwrap_or_default());
    let mut problems = run.problems;
    let blame = if run.has_crashed && answers.len() < total {
        let blame = audit.blame_for_crash(&score, answers.len())?;
        if blame.is_none() {
            problems.push(
                "no board was found on which it fails when it gets that board alone".to_owned(),
            );
        }
        blame
    } else {
        audit.smallest_failure(&score).or_else(|| audit.first_unanswered(answers.len(), total))
    };
    let findings = Findings { score, total, problems, stderr: run.stderr, blame, form: args.send };
    findings.print(args.report, stdout)?;
    stdout.flush();
    if let Some(path) = &args.save {
        save(path, &suite, &findings.score.failures)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(Status::of_tests(findings.is_clean()))
}

struct Audit<'a> {
    suite: &'a Suite,
    program: &'a Program<'a>,
    form: Form,
}

/// What was asked and answered.
struct Exam {
    keys: Vec<Key>,
    /// For the first cases. `None` stands for a run on that case alone that gave no answer.
    answers: Vec<Option<String>>,
    /// How many cases the suite has, asked or not.
    total: usize,
    run: Transcript,
}

impl Audit<'_> {
    fn examine(&self, one_run_each: bool) -> Result<Exam> {
        let length = self.suite.known_length().map(|length| length as u64);
        let mut progress = Progress::new("boards", length, true);
        let mut show = |done: usize| progress.show(done as u64);
        let (mut uncounted, counted, count) = self.suite.parts();
        let mut keys = Vec::new();
        let mut total = count;
        let cases = uncounted.by_ref().inspect(|_| total += 1).chain(counted);
        let mut lines = cases.map(|case| {
            let line = case.question(self.form);
            keys.push(case.key);
            line
        });
        let (answers, run) = if one_run_each {
            self.ask_one_by_one(lines, &mut show)?
        } else {
            let mut run = self.program.ask(&mut lines, &mut show)?;
            drop(lines);
            (run.answers.drain(..).map(Some).collect(), run)
        };
        Ok(Exam { keys, answers, total: total + uncounted.count(), run })
    }

    /// A run with a problem fails its board, and a time-out ends the audit, as the next would only
    /// wait as long again.
    fn ask_one_by_one(
        &self,
        lines: impl Iterator<Item = Vec<u8>>,
        show: &mut dyn FnMut(usize),
    ) -> Result<(Vec<Option<String>>, Transcript)> {
        let mut answers = Vec::new();
        let mut all = Transcript::default();
        for line in lines {
            let mut run = self.program.ask(&mut iter::once(line), &mut |_| {})?;
            answers.push(run.answers.pop().filter(|_| run.problems.is_empty()));
            if all.problems.is_empty() && !(run.problems.is_empty() && run.stderr.is_empty()) {
                all.stderr = run.stderr;
            }
            run.problems.retain(|problem| !all.problems.contains(problem));
            all.problems.append(&mut run.problems);
            if run.has_timed_out {
                break;
            }
            show(answers.len());
        }
        Ok((answers, all))
    }

    fn smallest_failure(&self, score: &Score) -> Option<Blame> {
        let (index, answer) = score.smallest.clone()?;
        Some(Blame { title: score.title(), case: self.suite.cases().nth(index)?, answer })
    }

    fn first_unanswered(&self, answered: usize, total: usize) -> Option<Blame> {
        let case = (answered < total).then(|| self.suite.cases().nth(answered))??;
        let title = "The first board with no answer (a program that buffers may have read further)";
        Some(Blame { title, case, answer: None })
    }

    /// A case on which the program fails alone: by a crash, or else by a wrong answer.
    fn blame_for_crash(&self, score: &Score, answered: usize) -> Result<Option<Blame>> {
        // What it printed as it crashed may have been taken for answers.
        let start = score.failures.first().copied().unwrap_or(answered);
        if let Some(case) = crash::culprit(self.program, self.suite.cases().skip(start), self.form)?
        {
            return Ok(Some(Blame { title: "A board that crashes it", case, answer: None }));
        }
        let Some(blame) = self.smallest_failure(score) else { return Ok(None) };
        Ok(self.fails_alone(&blame.case, score)?.then_some(blame))
    }

    fn fails_alone(&self, case: &Case, score: &Score) -> Result<bool> {
        let run = self.program.ask(&mut iter::once(case.question(self.form)), &mut |_| {})?;
        Ok(run.answers.first().and_then(|answer| score.is_right(&case.key, answer)) != Some(true))
    }
}

/// `failures` are places in the suite, in order.
fn save(path: &Path, suite: &Suite, failures: &[usize]) -> std::io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    let cases = suite.cases().take(failures.last().map_or(0, |last| last + 1));
    for (_, case) in cases.enumerate().filter(|(index, _)| failures.binary_search(index).is_ok()) {
        file.write_all(&case.saved())?;
    }
    file.flush()
}
