//! `generate`: print boards with their answers.

use std::io::{self, IsTerminal};

use anyhow::{Result, anyhow, bail};
use boardstate::generate::{self, AllPositions, RandomPlay};
use boardstate::{Game, Rules, State};

use super::args::GenerateCommand;
use super::console::{self, Status, Stdout};
use super::expectation::Expectation;
use super::output::{Format, Printer};
use super::progress::Progress;
use super::referee::Judged;

/// Enough for all of 4x4 tic-tac-toe and of 4x5 Connect Four, within 1 GB.
const MOST_POSITIONS: u32 = 10_000_000;
const MOST_GAMES_IN_VAIN: usize = 100_000;

pub fn main(args: &GenerateCommand) -> Result<Status> {
    let rules = args.rules.for_fixed_size()?;
    let format = args.format.chosen().unwrap_or(Format::Json);
    let mut press = Press {
        args,
        printer: Printer::new(format, console::stdout_has_colour()),
        stdout: Stdout::default(),
        // Boards that scroll by are progress enough.
        progress: Progress::new(args.random, !io::stdout().is_terminal()),
        printed: 0,
    };
    let done = match args.random {
        Some(count) => press.random(rules, count),
        None if args.all => press.all(rules),
        None => generate::edge_cases(rules)?.try_for_each(|game| press.offer(&game).map(drop)),
    };
    press.stdout.flush()?;
    done.map(|()| Status::Success)
}

struct Press<'a> {
    args: &'a GenerateCommand,
    printer: Printer,
    stdout: Stdout,
    progress: Progress,
    printed: u64,
}

impl Press<'_> {
    fn all(&mut self, rules: Rules) -> Result<()> {
        let mut positions = AllPositions::new(rules, self.args.plies, MOST_POSITIONS)?;
        while let Some(game) = positions.next_position().map_err(|error| {
            anyhow!("{error}: stop sooner with --plies {}, or take --random N", error.ply - 1)
        })? {
            self.offer(game)?;
        }
        Ok(())
    }

    fn random(&mut self, rules: Rules, count: u64) -> Result<()> {
        let mut play = RandomPlay::new(rules, self.args.seed)?;
        let is_ongoing =
            |only| matches!(only, Expectation::Ongoing | Expectation::State(State::NoWinnerYet));
        let wants_endings = self.args.only.is_some_and(|only| !is_ongoing(only));
        let mut in_vain = 0;
        while self.printed < count {
            let game = if wants_endings { play.next_ending() } else { play.next_position() };
            in_vain = if self.offer(game)? { 0 } else { in_vain + 1 };
            if in_vain == MOST_GAMES_IN_VAIN {
                bail!("100,000 games in a row had no board for --only; try --edge-cases");
            }
        }
        Ok(())
    }

    /// Prints the position if it is wanted, and tells whether it was.
    fn offer(&mut self, game: &Game) -> Result<bool> {
        let judged = Judged::game(game, self.args.rules.legal);
        let is_wanted = self.args.only.is_none_or(|only| only.is_met_by(Ok(&judged.verdict)));
        if is_wanted {
            self.printer.judged(&mut self.stdout.buffer, None, &judged);
            self.stdout.flush_if_full()?;
            self.printed += 1;
        }
        self.progress.show(self.printed);
        Ok(is_wanted)
    }
}
