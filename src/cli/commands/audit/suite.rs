//! Which boards a program is asked about.

use std::iter;

use anyhow::Result;
use boardstate::generate::{self, AllPositions, RandomPlay};
use boardstate::{Game, Rules};

use crate::cli::args::AuditCommand;

/// A game with no more positions than this is tested on all of them.
const MOST_POSITIONS: u32 = 100_000;
const RANDOM_BOARDS: usize = 10_000;

/// A recipe that gives the same boards each time.
#[derive(Clone, Copy)]
pub enum Suite {
    All(Rules),
    EdgeCases { rules: Rules, random: usize, seed: u64 },
}

impl Suite {
    pub fn new(args: &AuditCommand) -> Result<Self> {
        let (rules, seed) = (args.rules.for_fixed_size()?, args.seed);
        if args.each {
            return Ok(Self::EdgeCases { rules, random: args.random.unwrap_or(0), seed });
        }
        let mut positions = AllPositions::new(rules, None, MOST_POSITIONS)?;
        loop {
            match positions.next_position() {
                Ok(Some(_)) => {}
                Ok(None) => return Ok(Self::All(rules)),
                Err(_) => {
                    return Ok(Self::EdgeCases {
                        rules,
                        random: args.random.unwrap_or(RANDOM_BOARDS),
                        seed,
                    });
                }
            }
        }
    }

    /// `new` has seen these rules work, so no generator fails here.
    pub fn games(self) -> Box<dyn Iterator<Item = Game>> {
        match self {
            Self::All(rules) => {
                let mut positions = AllPositions::new(rules, None, MOST_POSITIONS).ok();
                Box::new(iter::from_fn(move || positions.as_mut()?.next_position().ok()?.cloned()))
            }
            Self::EdgeCases { rules, random, seed } => {
                let mut play = RandomPlay::new(rules, seed).ok();
                let random = iter::from_fn(move || Some(play.as_mut()?.next_position().clone()))
                    .take(random);
                Box::new(generate::edge_cases(rules).into_iter().flatten().chain(random))
            }
        }
    }
}
