//! `audit`: test another program's win check.

mod process;
mod process_group;
mod score;
mod suite;

use std::iter;

use anyhow::{Context, Result};
use boardstate::{Board, Game};

use self::process::{Program, Transcript};
use self::score::Score;
use self::suite::Suite;
use crate::cli::args::{AuditCommand, AuditReport, Form};
use crate::cli::console::{Status, Stdout};
use crate::cli::output::{self, Format, Printer};
use crate::cli::progress::Progress;

pub fn main(args: &AuditCommand, stdout: &Stdout) -> Result<Status> {
    let suite = Suite::new(args)?;
    let total = suite.games().count();
    let program = Program::new(&args.command, args.timeout)?;
    let mut progress = Progress::new("boards", Some(total as u64), true);
    let form = args.send;
    let transcript = if args.each {
        one_run_each(&program, suite, form, &mut progress)?
    } else {
        program.ask(
            move || suite.games().map(move |game| question(&game, form)),
            total,
            |done| progress.show(done),
        )?
    };
    drop(progress);

    // The boards are made a second time rather than kept, as they may be large.
    let mut score = Score::new(args.answers.clone().unwrap_or_default());
    let mut failures = Vec::new();
    let mut printer = Printer::for_file(Format::Json, false);
    for (game, answer) in
        suite.games().zip(transcript.answers.iter().map(Option::as_deref).chain(iter::repeat(None)))
    {
        if !score.mark(&game, answer) && args.save.is_some() {
            printer.judged(&mut failures, None, &(&game).into());
        }
    }
    score.close(transcript.problems, transcript.stderr);

    stdout.print(&match args.report {
        AuditReport::Text => score.text(),
        AuditReport::Json => score.json()?,
    });
    stdout.flush();
    if let Some(path) = &args.save {
        std::fs::write(path, failures)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(Status::of_tests(score.is_clean()))
}

/// Runs the program once for each board. A run with a problem fails its board, and a time-out ends
/// the audit, as the next would only wait as long again.
fn one_run_each(
    program: &Program,
    suite: Suite,
    form: Form,
    progress: &mut Progress,
) -> Result<Transcript> {
    let mut all = Transcript::default();
    for game in suite.games() {
        let line = question(&game, form);
        let run = program.ask(|| iter::once(line), 1, |_| {})?;
        all.answers
            .push(run.answers.into_iter().next().flatten().filter(|_| run.problems.is_empty()));
        if all.problems.is_empty() && !(run.problems.is_empty() && run.stderr.is_empty()) {
            all.stderr = run.stderr;
        }
        for problem in run.problems {
            if !all.problems.contains(&problem) {
                all.problems.push(problem);
            }
        }
        if run.timed_out {
            break;
        }
        progress.show(all.answers.len() as u64);
    }
    Ok(all)
}

/// A board as the program gets it, with its line end.
fn question(game: &Game, form: Form) -> Vec<u8> {
    let mut line = Vec::new();
    match form {
        Form::Json => output::matrix(&mut line, game.board()),
        Form::Flat => {
            line.extend(
                game.board()
                    .map_or(&[][..], Board::cells)
                    .iter()
                    .flat_map(|&cell| [b'0' + cell as u8, b' ']),
            );
            line.pop();
        }
    }
    line.push(b'\n');
    line
}
