//! Positions from seeded random play.

use super::{new_game, slots};
use crate::random::SplitMix64;
use crate::{Game, Player, Rules, RulesError};

/// Positions from random play. They may repeat, and a seed gives the same ones on any machine.
///
/// ```
/// use boardstate::{Rules, generate::RandomPlay};
///
/// let mut play = RandomPlay::new(Rules::GOMOKU, 7)?;
/// assert!(play.next_ending().is_over());
/// # Ok::<(), boardstate::RulesError>(())
/// ```
#[derive(Clone, Debug)]
pub struct RandomPlay {
    game: Game,
    area: usize,
    random: SplitMix64,
    /// Every cell, or every column under gravity. During a game, those that are full move to the
    /// end.
    slots: Vec<u32>,
}

impl RandomPlay {
    /// Fails if the rules have no size.
    pub fn new(rules: Rules, seed: u64) -> Result<Self, RulesError> {
        let (game, size) = new_game(rules)?;
        let slots = (0..slots(rules, size) as u32).collect();
        Ok(Self { game, area: size.area(), random: SplitMix64::new(seed), slots })
    }

    /// A new game, stopped after a random number of moves unless it ends sooner.
    pub fn next_position(&mut self) -> &Game {
        let moves = self.random.below(self.area + 1);
        self.play(moves)
    }

    /// A new game, played to its end.
    pub fn next_ending(&mut self) -> &Game {
        self.play(self.area)
    }

    fn play(&mut self, moves: usize) -> &Game {
        self.game.restart();
        let mut player =
            self.game.rules().first().unwrap_or_else(|| Player::BOTH[self.random.below(2)]);
        let mut open = self.slots.len();
        while self.game.moves().len() < moves && !self.game.is_over() {
            let choice = self.random.below(open);
            if self.game.play_as(player, i64::from(self.slots[choice])).is_ok() {
                player = player.opponent();
            } else {
                open -= 1;
                self.slots.swap(choice, open);
            }
        }
        &self.game
    }
}
