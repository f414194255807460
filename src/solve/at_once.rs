//! The moves that win or lose at once, which take no search to find.

use super::solution::{Ending, Solution};
use crate::game::winning_line;
use crate::rules::Goal;
use crate::{Board, Cell, Direction, Move, Player, Position};

/// A board with its rules.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub board: &'a Board,
    pub goal: Goal,
    pub gravity: bool,
}

impl Setting<'_> {
    fn is_legal(self, at: Position) -> bool {
        let is_empty = |at: Position| self.board.get(at) == Some(Cell::Empty);
        is_empty(at) && !(self.gravity && is_empty(Position { row: at.row + 1, ..at }))
    }

    /// In reading order.
    pub fn legal_moves(self) -> Vec<Position> {
        let size = self.board.size();
        (0..size.area()).map(|index| size.position(index)).filter(|&at| self.is_legal(at)).collect()
    }

    pub fn is_foul(self, player: Player, at: Position) -> bool {
        self.goal.has_fouls(player) && self.board.foul_at(at).is_some()
    }

    /// The only cells that a move can have made into wins: those at the ends of its runs, and the one
    /// above it.
    pub fn cells_opened_by(self, played: Move) -> Vec<Position> {
        let mut cells = vec![Position { row: played.at.row - 1, ..played.at }];
        for direction in Direction::ALL {
            for sign in [-1, 1] {
                let mut ray = (1..).map_while(|steps| played.at.toward(direction, sign * steps));
                cells.extend(ray.find(|&at| self.board.get(at) != Some(played.player.into())));
            }
        }
        cells
    }

    /// Fills in the wins and the threats, all of which are among the `candidates`.
    pub fn fill_in(self, solution: &mut Solution, player: Player, candidates: &[Position]) {
        let wins_of = |player: Player| {
            let is_own = |at| self.board.get(at) == Some(player.into());
            let wins = |&at: &Position| {
                self.is_legal(at) && winning_line(at, self.goal.of(player), is_own).is_some()
            };
            let mut wins: Vec<_> = candidates.iter().copied().filter(wins).collect();
            wins.sort_unstable();
            wins.dedup();
            wins
        };
        solution.wins = wins_of(player);
        solution.threats = wins_of(player.opponent());
        solution.blocks = solution.threats.clone();
        solution.blocks.retain(|&at| !self.is_foul(player, at));
        solution.best = solution.wins.iter().copied().min_by_key(|&at| self.preference(at));
        if solution.best.is_some() {
            solution.ending = Some(Ending::exact(Some(player), 1));
        } else if self.has_only_fouls(player) {
            solution.ending = Some(Ending::exact(Some(player.opponent()), 1));
            solution.best = self.legal_moves().into_iter().min_by_key(|&at| self.preference(at));
        }
    }

    pub fn has_only_fouls(self, player: Player) -> bool {
        let size = self.board.size();
        let mut moves = (0..size.area()).map(|index| size.position(index));
        self.goal.has_fouls(player)
            && moves.all(|at| !self.is_legal(at) || self.is_foul(player, at))
    }

    /// Sorts equal moves, the best first.
    pub fn preference(self, at: Position) -> (i64, Position) {
        let down = 2 * at.row + 1 - self.board.size().rows() as i64;
        let right = 2 * at.column + 1 - self.board.size().columns() as i64;
        if self.gravity {
            return (right.abs(), Position { row: 0, ..at });
        }
        (down * down + right * right, at)
    }
}
