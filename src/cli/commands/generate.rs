//! `generate`: print boards with their answers.

use std::io::{self, IsTerminal};

use anyhow::{Result, anyhow, bail};
use boardstate::generate::{self, AllPositions, RandomPlay, TooManyPositions};
use boardstate::{Foul, Game, State};

use crate::cli::args::GenerateCommand;
use crate::cli::expect::Expectation;
use crate::cli::output::{Format, Judged, Printer};
use crate::cli::terminal::{Progress, Status, Stdout};

/// Enough for all of 4x4 tic-tac-toe and of 4x5 Connect Four, within 1 GB.
const MOST_POSITIONS: u32 = 10_000_000;
const MOST_GAMES_IN_VAIN: usize = 100_000;

pub fn main(args: &GenerateCommand, stdout: &Stdout) -> Result<Status> {
    let rules = args.rules.for_fixed_size()?;
    let format = args.format.chosen().unwrap_or(Format::Json);
    let mut printer = Printer::for_stdout(format);
    // Boards that scroll by are progress enough.
    let mut progress = Progress::new("boards", args.random, !io::stdout().is_terminal());
    let mut printed = 0;
    // Prints the position if it is wanted, and tells how many have been printed.
    let mut offer = |game: &Game| {
        let verdict = game.verdict();
        let is_shown_by_board = !verdict.foul.is_some_and(Foul::needs_last_move);
        if is_shown_by_board && args.only.is_none_or(|only| only.is_met_by(Ok(&verdict))) {
            let moves = args.rules.legal.then(|| game.moves().into());
            stdout.write(|out| printer.position(out, &Judged { moves, ..Judged::of_game(game) }));
            printed += 1;
        }
        progress.show(printed);
        printed
    };
    if let Some(count) = args.random {
        let mut play = RandomPlay::new(rules, args.seed)?;
        let ongoing = [Expectation::Ongoing, Expectation::State(State::NoWinnerYet)];
        let wants_endings = args.only.is_some_and(|only| !ongoing.contains(&only));
        let mut done = 0;
        let mut in_vain = 0;
        while done < count && !stdout.has_failed() {
            let now = offer(if wants_endings { play.next_ending() } else { play.next_position() });
            in_vain = if now > done { 0 } else { in_vain + 1 };
            done = now;
            if in_vain == MOST_GAMES_IN_VAIN {
                bail!("100,000 games in a row had no board for --only; try --edge-cases");
            }
        }
    } else if args.all {
        let mut positions = AllPositions::new(rules, args.plies, MOST_POSITIONS)?;
        while !stdout.has_failed()
            && let Some(game) = positions.next_position().map_err(too_many)?
        {
            offer(game);
        }
    } else {
        for game in generate::edge_cases(rules)?.take_while(|_| !stdout.has_failed()) {
            offer(&game);
        }
    }
    Ok(Status::Success)
}

fn too_many(error: TooManyPositions) -> anyhow::Error {
    anyhow!("{error}: stop sooner with --plies {}, or take --random N", error.ply - 1)
}
