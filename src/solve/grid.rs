//! A position under any rules and of any size, seen through its open lines.
//!
//! Each question of the search asks whether one player, the attacker, wins by a certain ply. Only
//! the lines that can be filled by then matter, and on a large board those are few.

use super::at_once::Setting;
use super::clock::{Clock, Timed};
use super::lines::{Lines, OpenLine};
use super::root::Root;
use super::score::{Scale, Score};
use super::search::Node;
use super::symmetry::Images;
use super::zugzwang;
use crate::rules::Goal;
use crate::{Board, Cell, Player, Position};

/// A line that lacks n marks weighs 2⁻ⁿ of this, rounded up.
const WHOLE: u64 = 1 << 32;

/// The clock's steps for the test of a foul.
const FOUL_STEPS: usize = 32;

fn weight(line: OpenLine) -> u64 {
    WHOLE >> line.missing.min(32)
}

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
    /// Room for `moves`: the weight of the lines through each cell, and the cells that have any.
    weights: Vec<u64>,
    weighed: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    cell: u32,
    weight: u64,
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
            weights: vec![0; board.size().area()],
            weighed: Vec::new(),
        })
    }

    fn scale(&self) -> Scale {
        Scale::new(self.empty, self.goal)
    }

    fn setting(&self) -> Setting<'_> {
        Setting { board: &self.board, goal: self.goal, gravity: self.gravity }
    }

    /// The ply by which the attack must have won.
    fn horizon(&self, target: Score) -> usize {
        self.scale().horizon(if target > 0 { target } else { 1 - target }).max(0) as usize
    }

    /// The attacker, and how many moves X and O have before the attack must have won.
    fn attack(&self, target: Score) -> (Player, [usize; 2]) {
        let attacks = target > 0;
        let plies = self.horizon(target);
        let opponent = self.player.opponent();
        let mut moves = [plies / 2; 2];
        if !attacks {
            return (opponent, moves);
        }
        // The defender's move after the attacker's last one does not count.
        moves[self.player as usize] = plies.div_ceil(2);
        moves[opponent as usize] = plies.saturating_sub(1) / 2;
        (self.player, moves)
    }

    fn is_playable(&self, at: Position) -> bool {
        let is_empty = |at: Position| self.board.get(at) == Some(Cell::Empty);
        is_empty(at) && !(self.gravity && is_empty(Position { row: at.row + 1, ..at }))
    }

    /// Whether filling the line would make a run that is too long to win.
    fn is_spoiled(&self, line: OpenLine) -> bool {
        let is_own = |steps| self.board.get(line.at(steps)) == Some(line.owner.into());
        self.goal.of(line.owner).exact && (is_own(-1) || is_own(self.goal.length as i64))
    }

    /// Weighs each playable cell by the lines through it that matter. Where a run can be too long,
    /// the cells just past the ends of a line matter too.
    fn weigh(&mut self, moves: [usize; 2], clock: &mut Clock) -> Timed {
        let mut weights = std::mem::take(&mut self.weights);
        let mut weighed = std::mem::take(&mut self.weighed);
        for cell in weighed.drain(..) {
            weights[cell as usize] = 0;
        }
        let length = self.goal.length as i64;
        let margin = if self.goal.exact { 1 } else { 0 };
        let result = self.lines.for_each_open(moves, clock, |line| {
            for steps in -margin..length + margin {
                let at = line.at(steps);
                if self.is_playable(at) {
                    let cell = self.move_at(at).cell;
                    if weights[cell as usize] == 0 {
                        weighed.push(cell);
                    }
                    weights[cell as usize] +=
                        if (0..length).contains(&steps) { weight(line) } else { 1 };
                }
            }
        });
        self.weights = weights;
        self.weighed = weighed;
        result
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

    /// Without gravity, the defender who always takes the heaviest cell never lets the weight of
    /// the attacker's lines grow (Erdős and Selfridge, 1973). If it is below that of a whole line
    /// on the defender's turn, the attack fails. One move at most doubles it.
    fn settle(&mut self, target: Score, clock: &mut Clock) -> Timed<Option<bool>> {
        let (attacker, moves) = self.attack(target);
        let mut potential = 0;
        let mut wins = false;
        let mut forced = None;
        let mut is_forked = false;
        self.lines.for_each_open(moves.map(|moves| moves.max(1)), clock, |line| {
            if self.is_spoiled(line) {
                return;
            }
            if line.owner == attacker && line.missing <= moves[attacker as usize] {
                potential += weight(line);
            }
            let mut cells = (0..self.goal.length as i64).map(|steps| line.at(steps));
            if line.missing == 1
                && let Some(gap) = cells.find(|&at| self.is_playable(at))
            {
                if line.owner == self.player {
                    wins = true;
                } else if *forced.get_or_insert(gap) != gap {
                    is_forked = true;
                }
            }
        })?;
        self.forced = forced;
        let attacks = attacker == self.player;
        // O's attack on X under Renju can also succeed by the cells that X may not take.
        let defender_has_fouls = self.goal.has_fouls(attacker.opponent());
        let needed = match attacks {
            _ if self.gravity || defender_has_fouls => 1,
            true => WHOLE / 2,
            false => WHOLE,
        };
        // The attacker's move now has been seen to win nothing.
        let is_out_of_moves = moves[attacker as usize] <= if attacks { 1 } else { 0 };
        let has_no_line = potential < needed || is_out_of_moves;
        let setting = self.setting();
        if wins {
            return Ok(Some(target <= self.scale().win_in(1)));
        }
        if is_forked || forced.is_some_and(|block| setting.is_foul(self.player, block)) {
            let plies = if setting.has_only_fouls(self.player) { 1 } else { 2 };
            return Ok(Some(target <= -self.scale().win_in(plies)));
        }
        if has_no_line && defender_has_fouls {
            let plies = self.horizon(target).min(self.empty as usize);
            clock.spend(self.board.size().area())?;
            return Ok((!zugzwang::may_come(&self.board, self.player, plies)).then_some(!attacks));
        }
        Ok(has_no_line.then_some(!attacks))
    }

    /// A cell that matters to no line is as good as a pass. Another mark never harms its owner, so
    /// a pass is worth a try only where a run can be too long. Under gravity every move matters, as
    /// it lifts its column, and under Renju any mark may make a foul or prevent one.
    fn moves(&mut self, target: Score, clock: &mut Clock, mut list: impl FnMut(Mark)) -> Timed {
        if let Some(block) = self.forced {
            list(self.move_at(block));
            return Ok(());
        }
        self.weigh(self.attack(target).1, clock)?;
        let size = self.board.size();
        let setting = self.setting();
        if self.goal.has_fouls(self.player) {
            clock.spend(FOUL_STEPS * size.area())?;
        }
        for &cell in &self.weighed {
            if !setting.is_foul(self.player, size.position(cell as usize)) {
                list(Mark { cell, weight: self.weights[cell as usize] });
            }
        }
        let passes = match self.goal {
            _ if self.gravity => usize::MAX,
            Goal { renju: true, .. } => usize::MAX,
            Goal { exact: true, .. } => 1,
            _ => 0,
        };
        let idle = (0..size.area()).filter(|&cell| self.weights[cell] == 0);
        let idle = idle.map(|cell| size.position(cell));
        let idle = idle.filter(|&at| self.is_playable(at) && !setting.is_foul(self.player, at));
        idle.take(passes).for_each(|at| list(self.move_at(at)));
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
