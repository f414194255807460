//! `review`: grade every move of every game.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use boardstate::RulesError::NeedsSize;
use boardstate::solve::Grade;
use clap::ArgMatches;

use super::solve::solver;
use crate::cli::args::{EXPECTATIONS, ReviewCommand};
use crate::cli::output::{Analysis, Judged, Totals};
use crate::cli::run::{Finding, Referee, Run};
use crate::cli::terminal::{Progress, Status, Stdout};

const USUAL_TIMEOUT: Duration = Duration::from_secs(10);
/// The answers so far do not wait for a search that takes longer than this.
const PATIENCE: Duration = Duration::from_millis(5);

pub fn main(args: &ReviewCommand, matches: &ArgMatches, stdout: &Stdout) -> Result<Status> {
    if args.rules.is_infinite() || EXPECTATIONS.iter().any(|id| matches.contains_id(id)) {
        bail!("--size infinite, --expect, --expect-key and --answers are for replay, not review");
    }
    let mut referee = Referee::of_games(&args.rules, &args.games, args.format.or_tsv())?;
    if let Some(paths) = &args.players {
        referee = referee.with_players(paths);
    }
    let totals = args.totals.then(|| Totals::new(args.players.is_some()));
    let mut solver = solver(referee.rules, args.timeout, USUAL_TIMEOUT).with_book(!args.no_book);
    let new_progress = || Progress::new("games reviewed", None, true);
    let mut progress = new_progress();
    let mut games = 0;
    let is_watched = io::stdout().is_terminal();
    let review = move |judged: &Judged| {
        let game = judged.game.ok_or(NeedsSize)?;
        let positions = game.moves().len() + 1;
        let start = Instant::now();
        let show_progress = |solved| {
            progress.show(games);
            if start.elapsed() > PATIENCE {
                stdout.flush();
                progress.remark(format!("; {solved} of this game's {positions} positions solved"));
            }
        };
        let has_attempts_alone =
            game.moves().is_empty() && judged.ignored.is_some_and(|ignored| ignored.total() > 0);
        let reviews =
            if has_attempts_alone { Vec::new() } else { solver.review(game, show_progress)? };
        games += 1;
        progress.remark(String::new());
        // The line has to go before the game is printed on the same terminal.
        if is_watched {
            progress = new_progress();
        }
        let unknown = reviews.iter().filter(|review| review.grade == Grade::Unknown).count();
        let timeout = args.timeout.unwrap_or(USUAL_TIMEOUT);
        let is_worth_a_warning = unknown > 0 && !timeout.is_zero();
        let warning = is_worth_a_warning.then(|| ungraded(unknown, start.elapsed(), timeout));
        Ok(Finding { analysis: Analysis::Reviewed { reviews, is_summary: args.summary }, warning })
    };
    let run = Run::new(&referee, &args.stream, stdout).with_game_numbers().with_totals(totals);
    Ok(run.with_analyst(Box::new(review)).read_all(matches))
}

/// On a large board, a review ends before its time when it stops proving anything new.
fn ungraded(count: usize, spent: Duration, timeout: Duration) -> String {
    let moves = format!("{count} of the moves could not be graded");
    if spent < timeout {
        return format!(
            "{moves} before the search stopped proving anything new; a longer --timeout makes it more patient"
        );
    }
    format!("{moves} within {} s; try a longer --timeout", timeout.as_secs_f64())
}
