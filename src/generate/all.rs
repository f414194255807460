//! Every reachable position, breadth first.

use std::ops::Range;

use super::{key, new_game, slots};
use crate::random::{Fingerprints, fingerprint};
use crate::{Foul, Game, Move, Player, Rules, RulesError, Size, Target};

/// The next ply would take the number of positions past the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("more than {limit} positions lie within {ply} moves")]
#[non_exhaustive]
pub struct TooManyPositions {
    /// The limit.
    pub limit: u32,
    /// The number of moves that was too many; all positions of fewer have been returned.
    pub ply: usize,
}

/// Every position that play reaches, once each, fewest marks first.
///
/// ```
/// use boardstate::{Rules, generate::AllPositions};
///
/// let mut positions = AllPositions::new(Rules::TIC_TAC_TOE, None, 100_000)?;
/// let mut count = 0;
/// while let Some(_game) = positions.next_position()? {
///     count += 1;
/// }
/// assert_eq!(count, 5_478);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct AllPositions {
    size: Size,
    last_ply: Option<usize>,
    limit: u32,
    /// A tree of moves, ply after ply: 12 bytes a position, whatever the size of the board.
    nodes: Vec<Node>,
    ply: usize,
    /// The nodes of this ply, and those of them that are yet to be returned.
    layer: Range<usize>,
    pending: Range<usize>,
    /// The game stands at the end of this path from a root.
    game: Game,
    path: Vec<usize>,
    detour: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    parent: u32,
    slot: u32,
    to_move: Player,
    /// The same board has a node already, with the other player to move.
    is_repeat: bool,
}

impl AllPositions {
    /// The positions of at most `plies` moves, or of any number. To bound its memory, it gives up
    /// before a ply that would make more than `limit` in all. Fails if the rules have no size.
    pub fn new(rules: Rules, plies: Option<usize>, limit: u32) -> Result<Self, RulesError> {
        let (game, size) = new_game(rules)?;
        let root = |(index, to_move)| Node { parent: 0, slot: 0, to_move, is_repeat: index > 0 };
        let nodes: Vec<_> = rules.starters().enumerate().map(root).collect();
        let layer = 0..nodes.len();
        let pending = 0..nodes.len();
        let path = Vec::new();
        let detour = Vec::new();
        Ok(Self { size, last_ply: plies, limit, nodes, ply: 0, layer, pending, game, path, detour })
    }

    /// The game at the next position; `None` after the last.
    pub fn next_position(&mut self) -> Result<Option<&Game>, TooManyPositions> {
        loop {
            if let Some(node) = self.pending.find(|&node| !self.nodes[node].is_repeat) {
                self.go_to(node);
                return Ok(Some(&self.game));
            }
            if self.layer.is_empty() || self.last_ply == Some(self.ply) {
                return Ok(None);
            }
            self.expand()?;
        }
    }

    /// Finds the next ply.
    fn expand(&mut self) -> Result<(), TooManyPositions> {
        let mut seen = Fingerprints::default();
        let turn_key = |player: Player| fingerprint(usize::MAX - player as usize);
        let either_begins = self.game.rules().first().is_none();
        for parent in self.layer.clone() {
            self.go_to(parent);
            if self.game.is_over() {
                continue;
            }
            let Some(board) = self.game.board() else { continue };
            let player = self.nodes[parent].to_move;
            let before = key(self.game.moves(), self.size);
            for slot in 0..slots(self.game.rules(), self.size) {
                let Ok(at) = board.landing(Target::Number(slot as i64)) else { continue };
                // The board would not show this foul, and other orders of moves may reach it.
                if player == Player::X && self.game.foul_at(at).is_some_and(Foul::needs_last_move) {
                    continue;
                }
                let after = before ^ key(&[Move { player, at }], self.size);
                if !seen.insert(after ^ turn_key(player)) {
                    continue;
                }
                if self.nodes.len() >= self.limit as usize {
                    self.nodes.truncate(self.layer.end);
                    return Err(TooManyPositions { limit: self.limit, ply: self.ply + 1 });
                }
                let to_move = player.opponent();
                let is_repeat = either_begins && seen.contains(&(after ^ turn_key(to_move)));
                let parent = parent as u32;
                let slot = slot as u32;
                self.nodes.push(Node { parent, slot, to_move, is_repeat });
            }
        }
        self.layer = self.layer.end..self.nodes.len();
        self.pending = self.layer.clone();
        self.ply += 1;
        Ok(())
    }

    /// Brings the game to a node of this ply. Neighbours in a ply share most of their path.
    fn go_to(&mut self, mut node: usize) {
        let mut shared = self.ply + 1;
        while shared > 0 && self.path.get(shared - 1) != Some(&node) {
            self.detour.push(node);
            node = self.nodes[node].parent as usize;
            shared -= 1;
        }
        self.path.truncate(shared);
        while self.game.moves().len() >= shared && self.game.undo().is_ok() {}
        while let Some(node) = self.detour.pop() {
            if !self.path.is_empty() {
                let Node { slot, to_move, .. } = self.nodes[node];
                let played = self.game.play_as(to_move.opponent(), i64::from(slot));
                debug_assert!(played.is_ok());
            }
            self.path.push(node);
        }
    }
}
