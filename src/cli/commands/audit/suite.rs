//! Which boards a program is asked about.

use std::iter;

use anyhow::Result;
use boardstate::Rules;
use boardstate::generate::{self, AllPositions, RandomPlay};

use super::case::Case;
use super::{board_file, last_move, player};
use crate::cli::args::AuditCommand;

/// A game with no more positions than this is tested on all of them.
const MOST_POSITIONS: u32 = 100_000;
const RANDOM_BOARDS: usize = 10_000;

/// A recipe that gives the same cases each time.
pub enum Suite {
    Listed(Vec<Case>),
    /// The edge cases and some random boards. They are made as they are needed.
    Generated {
        rules: Rules,
        with_last_move: bool,
        random: usize,
        seed: u64,
    },
}

type Cases<'a> = Box<dyn Iterator<Item = Case> + 'a>;

impl Suite {
    pub fn new(args: &AuditCommand) -> Result<Self> {
        let rules = args.rules.for_fixed_size()?;
        let from_file =
            args.boards.as_ref().map(|path| board_file::read(path, args)).transpose()?;
        if let Some(side) = args.player {
            let listed = if from_file.is_some() { from_file } else { all_positions(rules)? };
            return Ok(Self::Listed(player::cases(args, side, listed)?));
        }
        if let Some(cases) = from_file {
            return Ok(Self::Listed(cases));
        }
        if !args.each
            && let Some(all) = all_positions(rules)?
        {
            if !args.last_move {
                return Ok(Self::Listed(all));
            }
            return Ok(Self::Listed(
                all.iter().flat_map(|case| last_move::with_each(case, rules)).collect(),
            ));
        }
        let random = args.random.unwrap_or(if args.each { 0 } else { RANDOM_BOARDS });
        Ok(Self::Generated { rules, with_last_move: args.last_move, random, seed: args.seed })
    }

    /// The cases in two parts: those that have to be made to be counted, and the random ones with
    /// their number. `new` has seen these rules work, so no generator fails here.
    pub fn parts(&self) -> (Cases<'_>, Cases<'_>, usize) {
        match *self {
            Self::Listed(ref cases) => {
                (Box::new(iter::empty()), Box::new(cases.iter().cloned()), cases.len())
            }
            Self::Generated { rules, with_last_move, random, seed } => {
                let edges: Box<dyn Iterator<Item = _>> = if with_last_move {
                    Box::new(generate::last_move_cases(rules).into_iter().flatten())
                } else {
                    Box::new(generate::edge_cases(rules).into_iter().flatten())
                };
                let edges = edges.filter_map(move |game| Case::of_game(&game, with_last_move));
                let mut play = RandomPlay::new(rules, seed).ok();
                let played = iter::from_fn(move || {
                    Some(Case::of_game(play.as_mut()?.next_position(), with_last_move))
                });
                (Box::new(edges), Box::new(played.flatten().take(random)), random)
            }
        }
    }

    pub fn cases(&self) -> impl Iterator<Item = Case> {
        let (first, second, _) = self.parts();
        first.chain(second)
    }

    /// How many cases there are, if that is known without making them.
    pub fn known_length(&self) -> Option<usize> {
        match self {
            Self::Listed(cases) => Some(cases.len()),
            Self::Generated { .. } => None,
        }
    }
}

/// Every position, unless there are too many.
fn all_positions(rules: Rules) -> Result<Option<Vec<Case>>> {
    // Counting first spares the boards of a large game, which would be copied in vain.
    let mut positions = AllPositions::new(rules, None, MOST_POSITIONS)?;
    loop {
        match positions.next_position() {
            Ok(Some(_)) => {}
            Ok(None) => break,
            Err(_) => return Ok(None),
        }
    }
    let mut positions = AllPositions::new(rules, None, MOST_POSITIONS)?;
    Ok(Some(iter::from_fn(|| Case::of_game(positions.next_position().ok()??, false)).collect()))
}
