//! `review`: grade every move of every game.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use boardstate::RulesError::NeedsSize;
use boardstate::solve::{Grade, Solver};
use clap::ArgMatches;

use crate::cli::args::{EXPECTATIONS, ReviewCommand};
use crate::cli::output::{Analysis, Judged};
use crate::cli::run::{Finding, Referee, Run};
use crate::cli::terminal::{Progress, Status, Stdout};

const PATIENCE: Duration = Duration::from_millis(5);

pub fn main(args: &ReviewCommand, matches: &ArgMatches, stdout: &Stdout) -> Result<Status> {
    if args.rules.is_infinite() || EXPECTATIONS.iter().any(|id| matches.contains_id(id)) {
        bail!("--size infinite, --expect, --expect-key and --answers are for replay, not review");
    }
    let referee = Referee::of_games(&args.rules, &args.games, args.format.or_tsv())?;
    let solver = Solver::new(referee.rules).with_timeout(args.timeout);
    let mut solver = solver.with_book(!args.no_book);
    let new_progress = || Progress::new("moves graded", None, true);
    let mut progress = new_progress();
    let mut graded = 0;
    let is_watched = io::stdout().is_terminal();
    let mut review = |judged: &Judged| {
        let game = judged.game.ok_or(NeedsSize)?;
        let start = Instant::now();
        let reviews = solver.review(game, |done| {
            // The answers so far should not wait for a long search.
            if start.elapsed() > PATIENCE {
                stdout.flush();
            }
            progress.show(graded + done as u64);
        })?;
        graded += reviews.len() as u64;
        // The line has to go before the game is printed on the same terminal.
        if is_watched {
            progress = new_progress();
        }
        let unknown = reviews.iter().filter(|review| review.grade == Grade::Unknown).count();
        let seconds = args.timeout.as_secs_f64();
        let what = || format!("{unknown} of the moves could not be graded in {seconds} s");
        let warning = (unknown > 0 && seconds > 0.0).then(|| what() + "; try a longer --timeout");
        Ok(Finding { analysis: Analysis::Reviewed(reviews), warning })
    };
    let run = Run::new(&referee, &args.stream, stdout).with_game_numbers();
    Ok(run.with_analyst(&mut review).read_all(matches))
}
