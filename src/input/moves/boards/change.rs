//! How a board differs from the one before it.

use crate::{Board, Cell, Error, ErrorKind, Move, Notation, Player};

/// More cells than this are only counted.
const MOST_NAMED: usize = 4;

/// The marks that differ, each list in reading order.
#[derive(Default)]
pub(super) struct Change {
    added: Vec<Move>,
    removed: Vec<Move>,
    /// These stand where the opponent's stood.
    replacing: Vec<Move>,
}

impl Change {
    pub fn between(earlier: &Board, later: &Board) -> Self {
        let mut change = Self::default();
        let pairs = earlier.cells().iter().zip(later.cells()).enumerate();
        for (index, (was, is)) in pairs.filter(|(_, (was, is))| was != is) {
            let (list, player) = match (was.player(), is.player()) {
                (None, Some(new)) => (&mut change.added, new),
                (Some(_), Some(new)) => (&mut change.replacing, new),
                (Some(old), None) => (&mut change.removed, old),
                (None, None) => continue,
            };
            list.push(Move { player, at: later.size().position(index) });
        }
        change
    }

    /// The moves that make the change, if it is at most one for each player. The move of `due` comes
    /// first, and otherwise X's, unless that lies on top of the other under gravity.
    pub fn moves(&mut self, due: Option<Player>, notation: &Notation) -> Option<&[Move]> {
        if !self.removed.is_empty() || !self.replacing.is_empty() {
            return None;
        }
        match self.added[..] {
            [] | [_] => {}
            [upper, lower] if upper.player != lower.player => {
                let is_stacked = notation.gravity && upper.at.column == lower.at.column;
                let first = due.unwrap_or(if is_stacked { lower.player } else { Player::X });
                self.added.sort_by_key(|played| played.player != first);
            }
            _ => return None,
        }
        Some(&self.added)
    }

    /// Why no moves make the change.
    pub fn fault(&self, is_over: bool, notation: &Notation) -> Error {
        let by_one_player = self.added.windows(2).all(|pair| pair[0].player == pair[1].player);
        let (kind, why) = if !self.replacing.is_empty() {
            (ErrorKind::CellTaken, "a mark has changed")
        } else if is_over {
            (ErrorKind::GameOver, "the board has changed after the end of the game")
        } else if self.removed.is_empty() && by_one_player {
            (ErrorKind::TurnOrder, "a player has moved twice running")
        } else {
            (ErrorKind::Unreachable, "the board does not follow from the one before")
        };
        kind.because(format!("{why}: {}", self.in_words(notation)))
    }

    pub fn in_words(&self, notation: &Notation) -> String {
        let mut clauses = Vec::new();
        let name = |mark: &Move| notation.name(mark.at);
        for mark in self.replacing.iter().take(MOST_NAMED) {
            clauses.push(format!(
                "{} was {} and is now {}",
                name(mark),
                mark.player.opponent(),
                mark.player
            ));
        }
        for mark in self.removed.iter().take(MOST_NAMED) {
            clauses.push(format!("{} has lost its {}", name(mark), mark.player));
        }
        for mark in self.added.iter().take(MOST_NAMED) {
            clauses.push(format!("{} has a new {}", name(mark), mark.player));
        }
        let unnamed = self.replacing.len() + self.removed.len() + self.added.len() - clauses.len();
        if unnamed > 0 {
            clauses.push(format!("there are {unnamed} more"));
        }
        clauses.join("; ")
    }
}

/// Whether a board has at most one mark of each player, as the first of a game has.
pub(super) fn follows_from_empty(board: &Board) -> bool {
    board.count(Cell::X) <= 1 && board.count(Cell::O) <= 1
}

pub(super) fn is_empty(board: &Board) -> bool {
    board.count(Cell::Empty) == board.size().area()
}
