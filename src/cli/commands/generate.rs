//! `generate`: print boards with their answers.

use std::io::{self, IsTerminal};

use anyhow::{Result, anyhow, bail};
use boardstate::generate::{self, AllPositions, RandomPlay};
use boardstate::{Game, Rules, State};

use crate::cli::args::GenerateCommand;
use crate::cli::console::{Status, Stdout};
use crate::cli::expectation::Expectation;
use crate::cli::output::{Format, Printer};
use crate::cli::progress::Progress;

/// Enough for all of 4x4 tic-tac-toe and of 4x5 Connect Four, within 1 GB.
const MOST_POSITIONS: u32 = 10_000_000;
const MOST_GAMES_IN_VAIN: usize = 100_000;

pub fn main(args: &GenerateCommand, stdout: &Stdout) -> Result<Status> {
    let rules = args.rules.for_fixed_size()?;
    let format = args.format.chosen().unwrap_or(Format::Json);
    let mut generator = Generator {
        args,
        printer: Printer::for_stdout(format, args.rules.legal),
        stdout,
        // Boards that scroll by are progress enough.
        progress: Progress::new("boards", args.random, !io::stdout().is_terminal()),
        printed: 0,
    };
    match args.random {
        Some(count) => generator.random(rules, count)?,
        None if args.all => generator.all(rules)?,
        None => generator.edge_cases(rules)?,
    }
    Ok(Status::Success)
}

struct Generator<'a> {
    args: &'a GenerateCommand,
    printer: Printer,
    stdout: &'a Stdout,
    progress: Progress,
    printed: u64,
}

impl Generator<'_> {
    fn edge_cases(&mut self, rules: Rules) -> Result<()> {
        let stdout = self.stdout;
        for game in generate::edge_cases(rules)?.take_while(|_| !stdout.has_failed()) {
            self.offer(&game);
        }
        Ok(())
    }

    fn all(&mut self, rules: Rules) -> Result<()> {
        let mut positions = AllPositions::new(rules, self.args.plies, MOST_POSITIONS)?;
        while !self.stdout.has_failed() {
            let position = positions.next_position().map_err(|error| {
                anyhow!("{error}: stop sooner with --plies {}, or take --random N", error.ply - 1)
            })?;
            let Some(game) = position else { break };
            self.offer(game);
        }
        Ok(())
    }

    fn random(&mut self, rules: Rules, count: u64) -> Result<()> {
        let mut play = RandomPlay::new(rules, self.args.seed)?;
        let wants_endings = !matches!(
            self.args.only,
            None | Some(Expectation::Ongoing | Expectation::State(State::NoWinnerYet))
        );
        let mut in_vain = 0;
        while self.printed < count && !self.stdout.has_failed() {
            let game = if wants_endings { play.next_ending() } else { play.next_position() };
            in_vain = if self.offer(game) { 0 } else { in_vain + 1 };
            if in_vain == MOST_GAMES_IN_VAIN {
                bail!("100,000 games in a row had no board for --only; try --edge-cases");
            }
        }
        Ok(())
    }

    /// Prints the position if it is wanted, and tells whether it was.
    fn offer(&mut self, game: &Game) -> bool {
        let is_wanted = self.args.only.is_none_or(|only| only.is_met_by(Ok(&game.verdict())));
        if is_wanted {
            self.stdout.write(|out| self.printer.judged(out, None, &game.into()));
            self.printed += 1;
        }
        self.progress.show(self.printed);
        is_wanted
    }
}
