//! Which boards a program is asked about.

use std::iter;

use anyhow::Result;
use boardstate::generate::{AllPositions, RandomPlay, edge_cases, foul_cases, last_move_cases};
use boardstate::{Game, Rules};

use super::case::Case;
use super::passed_over::PassedOver;
use super::{board_files, last_move, player};
use crate::cli::args::AuditCommand;
use crate::cli::fixtures::Fixture;

/// A game with no more positions than this is tested on all of them.
const MOST_POSITIONS: u32 = 100_000;
const RANDOM_BOARDS: usize = 10_000;

/// A recipe that gives the same cases each time: some that were chosen, and then random ones.
pub struct Suite {
    pub rules: Rules,
    /// `None` for the edge cases, which are made as they are needed.
    listed: Option<Vec<Case>>,
    pub random: usize,
    pub passed_over: PassedOver,
    seed: u64,
    with_last_move: bool,
}

impl Suite {
    pub fn new(args: &AuditCommand, fixtures: Option<&[Fixture]>) -> Result<Self> {
        let rules = args.rules.for_fixed_size()?;
        let mut passed_over = PassedOver::default();
        let mut listed = match fixtures {
            Some(fixtures) => Some(board_files::cases(fixtures, args, &mut passed_over)?),
            None if args.each && args.player.is_none() => None,
            None if args.last_move => all_positions(rules)?
                .map(|all| all.iter().flat_map(|case| last_move::with_each(case, rules)).collect()),
            None => all_positions(rules)?,
        };
        if let Some(side) = args.player {
            let boards = listed.as_ref().map_or(0, Vec::len);
            let exercises = player::cases(args, side, listed)?;
            if fixtures.is_some() {
                passed_over.boards_of_other_turns = boards - exercises.len();
            }
            listed = Some(exercises);
        }
        let usual = if args.each { 0 } else { RANDOM_BOARDS };
        let random = if listed.is_some() { 0 } else { args.random.unwrap_or(usual) };
        Ok(Self {
            rules,
            listed,
            random,
            passed_over,
            seed: args.seed,
            with_last_move: args.last_move,
        })
    }

    /// `new` has seen these rules work, so no generator fails here.
    pub fn chosen(&self) -> Box<dyn Iterator<Item = Case> + '_> {
        let case = |game| Case::of_game(&game, self.with_last_move);
        match &self.listed {
            Some(cases) => Box::new(cases.iter().cloned()),
            None if self.with_last_move => {
                let lines = last_move_cases(self.rules).into_iter().flatten().filter_map(case);
                let fouls = foul_cases(self.rules).into_iter().flatten().filter_map(case_of_shape);
                Box::new(lines.chain(fouls))
            }
            None => Box::new(edge_cases(self.rules).into_iter().flatten().filter_map(case)),
        }
    }

    pub fn played(&self) -> impl Iterator<Item = Case> {
        let mut play = RandomPlay::new(self.rules, self.seed).ok();
        let next = move || Some(Case::of_game(play.as_mut()?.next_position(), self.with_last_move));
        iter::from_fn(next).flatten().take(self.random)
    }

    pub fn cases(&self) -> impl Iterator<Item = Case> {
        self.chosen().chain(self.played())
    }

    /// How many cases there are, if that is known without making them.
    pub fn known_length(&self) -> Option<u64> {
        self.listed.as_ref().map(|cases| cases.len() as u64)
    }
}

fn case_of_shape((shape, game): (&'static str, Game)) -> Option<Case> {
    let mut case = Case::of_game(&game, true)?;
    case.key.shape = Some(shape);
    Some(case)
}

/// Every position, unless there are too many.
fn all_positions(rules: Rules) -> Result<Option<Vec<Case>>> {
    // Counting first spares the boards of a large game, which would be copied in vain.
    let mut positions = AllPositions::new(rules, None, MOST_POSITIONS)?;
    let mut results =
        iter::from_fn(|| positions.next_position().map(|game| game.map(drop)).transpose());
    if results.any(|result| result.is_err()) {
        return Ok(None);
    }
    let mut positions = AllPositions::new(rules, None, MOST_POSITIONS)?;
    Ok(Some(iter::from_fn(|| Case::of_game(positions.next_position().ok()??, false)).collect()))
}
