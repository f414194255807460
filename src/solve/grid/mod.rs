//! A position under any rules and of any size, seen through its open lines.
//!
//! Each `Question` of the search is whether one player, the attacker, wins by a certain ply. Only the
//! lines that can be filled by then matter, and on a large board those are few. `settle` answers the
//! question where those lines are enough, and `moves` lists what is worth trying where they are not.

mod lines;
mod moves;
mod settle;
mod symmetry;
mod zugzwang;

use self::lines::Lines;
use self::moves::Weights;
use self::symmetry::Images;
use super::at_once::Setting;
use super::clock::{Clock, Timed};
use super::root::Root;
use super::score::{Scale, Score};
use super::search::Node;
use crate::rules::Goal;
use crate::{Board, Cell, Player, Position};

pub(super) struct Grid {
    board: Board,
    goal: Goal,
    gravity: bool,
    player: Player,
    empty: i32,
    lines: Lines,
    images: Images,
    /// The only move that does not lose at once, as the last call of `settle` found.
    forced: Option<Position>,
    weights: Weights,
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    cell: u32,
    weight: u64,
}

#[derive(Clone, Copy)]
struct Question {
    attacker: Player,
    /// The ply by which the attacker must have won.
    plies: usize,
    /// How many moves X and O have until then.
    moves: [usize; 2],
}

impl Grid {
    pub fn new(root: &Root, clock: &mut Clock) -> Timed<Self> {
        let Root { board, goal, gravity, player, empty, .. } = *root;
        Ok(Self {
            lines: Lines::new(board, goal.length, clock)?,
            images: Images::new(board, gravity, clock)?,
            board: board.clone(),
            goal,
            gravity,
            player,
            empty,
            forced: None,
            weights: Weights::new(board.size().area()),
        })
    }

    fn scale(&self) -> Scale {
        Scale::new(self.empty, self.goal)
    }

    fn setting(&self) -> Setting<'_> {
        Setting { board: &self.board, goal: self.goal, gravity: self.gravity }
    }

    /// The player to move reaches a winning target by an attack, and any other by foiling one.
    fn question(&self, target: Score) -> Question {
        let plies_to = |score| self.scale().horizon(score).max(0) as usize;
        let opponent = self.player.opponent();
        if target <= 0 {
            let plies = plies_to(1 - target);
            return Question { attacker: opponent, plies, moves: [plies / 2; 2] };
        }
        let plies = plies_to(target);
        let mut moves = [plies.div_ceil(2); 2];
        // The defender's move after the attacker's last one does not count.
        moves[opponent as usize] = plies.saturating_sub(1) / 2;
        Question { attacker: self.player, plies, moves }
    }

    fn is_playable(&self, at: Position) -> bool {
        let is_empty = |at: Position| self.board.get(at) == Some(Cell::Empty);
        is_empty(at) && !(self.gravity && is_empty(Position { row: at.row + 1, ..at }))
    }

    fn set(&mut self, at: Position, cell: Cell) {
        let index = self.move_at(at).cell as usize;
        self.board.cells_mut()[index] = cell;
    }
}

impl Node for Grid {
    type Key = u128;
    type Move = Mark;
    type Undo = Position;

    const LOOKS_AHEAD: bool = false;

    fn key(&self) -> Option<u128> {
        Some(self.images.key(self.player))
    }

    fn settle(&mut self, target: Score, clock: &mut Clock) -> Timed<Option<bool>> {
        let question = self.question(target);
        let survey = self.survey(question, clock)?;
        self.forced = survey.block;
        if let Some(score) = self.score_at_once(&survey) {
            return Ok(Some(target <= score));
        }
        let defends = question.attacker != self.player;
        Ok(self.must_fail(question, &survey, clock)?.then_some(defends))
    }

    fn moves(&mut self, target: Score, clock: &mut Clock, mut list: impl FnMut(Mark)) -> Timed {
        match self.forced {
            Some(block) => list(self.move_at(block)),
            None => self.list_moves(self.question(target), clock, list)?,
        }
        Ok(())
    }

    fn promise(&self, mark: Mark) -> u64 {
        mark.weight
    }

    fn move_at(&self, at: Position) -> Mark {
        Mark { cell: (at.row * self.board.size().columns() as i64 + at.column) as u32, weight: 0 }
    }

    fn place_of(&self, mark: Mark) -> Position {
        self.board.size().position(mark.cell as usize)
    }

    fn play(&mut self, mark: Mark) -> Position {
        let at = self.place_of(mark);
        self.set(at, self.player.into());
        self.lines.update(at, self.player, 1);
        self.images.toggle(at, self.player);
        self.player = self.player.opponent();
        self.empty -= 1;
        at
    }

    fn undo(&mut self, at: Position) {
        self.empty += 1;
        self.player = self.player.opponent();
        self.images.toggle(at, self.player);
        self.lines.update(at, self.player, -1);
        self.set(at, Cell::Empty);
    }
}
