//! Turns a pattern into a real game, with spare marks to keep the turns and hold up the rest.
//!
//! The game is played forward, so whatever comes out is legal. A try that gets stuck starts again
//! with other luck, and a pattern that never works out is taken to be one that play cannot reach.

use std::ops::RangeInclusive;

use super::slots;
use crate::game::winning_line;
use crate::random::SplitMix64;
use crate::rules::Goal;
use crate::{Cell, Game, Player, Position, Size, Target};

/// How many open cells a player looks at for one of the right colour before taking any.
const PROBES: usize = 24;
/// Without gravity, spare marks go among this many open cells, so that a huge board fills in the
/// cache.
const WINDOW: usize = 1024;

type Cells = [(Position, Cell)];
type Plan = [Option<Cell>];
type Mark = (Player, Position);

pub(super) struct Stage {
    pub empty: Game,
    pub size: Size,
    pub goal: Goal,
}

impl Stage {
    /// A game whose board has these cells, and at least so many marks. Its last move is `last`, if
    /// that is given.
    pub fn play(&self, cells: &Cells, marks: usize, last: Option<Mark>, seed: u64) -> Option<Game> {
        let rules = self.empty.rules();
        let size = self.size;
        let mut plan = vec![None; size.area()];
        for &(at, cell) in cells {
            let is_buried_gap = cell == Cell::Empty && self.is_covered(at, cells);
            if *plan[size.index(at)?].get_or_insert(cell) != cell || is_buried_gap {
                return None;
            }
        }
        let fills_board = marks == size.area();
        let mut endings = self.endings(cells, &plan, fills_board)?;
        if let Some(last) = last {
            if self.is_covered(last.1, cells) || !(endings.is_empty() || endings.contains(&last)) {
                return None;
            }
            endings = vec![last];
        }
        // On a full board, who began decides who has the last move.
        let last_mover =
            |first: Player| if size.area() % 2 == 1 { first } else { first.opponent() };
        let suits = |&first: &Player| {
            endings.iter().all(|&(winner, _)| !fills_board || winner == last_mover(first))
        };
        let starters: Vec<_> = rules.starters().filter(suits).collect();

        // Play is cramped on a small board, and a try is cheap.
        let tries = (160_000 / size.area() / size.area()).clamp(12, 400);
        // A try that takes many times the moves that its marks need is stuck.
        let depth =
            |at: Position| if rules.has_gravity() { size.rows() - at.row as usize } else { 1 };
        let most_moves = marks + 4 * cells.iter().map(|&(at, _)| depth(at)).sum::<usize>();
        let mut random = SplitMix64::new(seed);
        (0..tries).find_map(|attempt| {
            let first = *starters.get(random.below(starters.len()))?;
            let choice = if attempt % 2 == 0 { 0 } else { random.below(endings.len()) };
            let ending = endings.get(choice).copied();

            let duties = |player: Player| {
                let own = cells.iter().filter(move |&&(_, cell)| cell == player.into());
                own.map(|&(at, _)| at).filter(move |&at| ending != Some((player, at)))
            };
            let staged = Attempt {
                game: self.empty.clone(),
                size,
                goal: self.goal,
                plan: plan.clone(),
                duties: Player::BOTH.map(|player| duties(player).collect()),
                ending,
                open: (0..slots(rules, size) as u32).collect(),
                weave: random.below(8),
                wastes_moves: attempt > 2,
                random: &mut random,
            };
            staged.play(first, marks..=most_moves)
        })
    }

    /// The planned marks that could be the winning move: none if no line is planned, and `None`
    /// if lines are planned that no move could complete.
    fn endings(&self, cells: &Cells, plan: &Plan, fills_board: bool) -> Option<Vec<Mark>> {
        let planned = |at| self.size.index(at).and_then(|index| plan[index]);
        let on_line = |&(at, cell): &(Position, Cell)| {
            let player = cell.player()?;
            winning_line(at, self.goal, |at| planned(at) == Some(cell))?;
            Some((player, at))
        };
        let mut endings: Vec<_> = cells.iter().filter_map(on_line).collect();
        let Some(&(winner, _)) = endings.first() else { return Some(endings) };
        let has_rival = endings.iter().any(|&(player, _)| player != winner);
        let must_be_top = fills_board && self.empty.rules().has_gravity();
        endings.retain(|&(_, at)| !self.is_covered(at, cells) && (at.row == 0 || !must_be_top));
        (!has_rival && !endings.is_empty()).then_some(endings)
    }

    /// Whether a planned mark rests on this cell.
    fn is_covered(&self, at: Position, cells: &Cells) -> bool {
        let is_above = |&(other, cell): &(Position, Cell)| {
            cell != Cell::Empty && other.column == at.column && other.row < at.row
        };
        self.empty.rules().has_gravity() && cells.iter().any(is_above)
    }
}

/// One try at a pattern.
struct Attempt<'d> {
    game: Game,
    size: Size,
    goal: Goal,
    /// What each cell holds or is meant to; `None` for one that is spare.
    plan: Vec<Option<Cell>>,
    /// Each player's planned marks that are yet to be played, but for the ending.
    duties: [Vec<Position>; 2],
    ending: Option<Mark>,
    /// The cells, or the columns under gravity, that may have room for a spare mark.
    open: Vec<u32>,
    /// Which of the eight ways to lay the colouring on the board is used.
    weave: usize,
    /// Whether to waste a move now and then, which changes who gets which cell under gravity.
    wastes_moves: bool,
    random: &'d mut SplitMix64,
}

impl Attempt<'_> {
    fn play(mut self, mut player: Player, marks: RangeInclusive<usize>) -> Option<Game> {
        for _ in 0..=*marks.end() {
            let last_move = if self.ending.is_some() { 1 } else { 0 };
            let has_enough_marks = self.game.moves().len() + last_move >= *marks.start();
            if has_enough_marks && self.duties.iter().all(Vec::is_empty) && self.finish(player) {
                return Some(self.game);
            }
            if !self.play_turn(player) {
                return None;
            }
            player = player.opponent();
        }
        None
    }

    /// Plays the planned last move if it is this player's, and tells whether the game is complete.
    fn finish(&mut self, player: Player) -> bool {
        match self.ending {
            Some((winner, at)) => winner == player && self.game.play_as(player, at).is_ok(),
            None => true,
        }
    }

    /// Makes the most useful move that there is, and tells whether there was one.
    fn play_turn(&mut self, player: Player) -> bool {
        let wastes_move = self.wastes_moves && self.random.below(4) == 0;
        if wastes_move && self.play_spare(player) {
            return true;
        }
        self.play_duty(player) || self.play_support(player) || self.play_spare(player)
    }

    fn play_duty(&mut self, player: Player) -> bool {
        let game = &mut self.game;
        let duties = &mut self.duties[player as usize];
        let played = duties.iter().rposition(|&at| {
            if game.play_as(player, at).is_err() {
                return false;
            }
            // An exact line on the way to a longer run would end the game too soon.
            let ends_too_soon = game.verdict().winner.is_some();
            if ends_too_soon {
                game.undo().expect("a move was just played");
            }
            !ends_too_soon
        });
        let Some(at) = played.map(|index| duties.swap_remove(index)) else { return false };
        duties.retain(|&other| other != at);
        true
    }

    /// Under gravity, builds up a column towards a planned mark.
    fn play_support(&mut self, player: Player) -> bool {
        if !self.game.rules().has_gravity() {
            return false;
        }
        let planned = self.duties.iter().flatten().copied().chain(self.ending.map(|(_, at)| at));
        let landings = planned.filter_map(|at| self.landing(at.column));
        let supports: Vec<_> =
            landings.filter(|&at| self.is_spare(at, player)).take(PROBES).collect();
        if supports.is_empty() {
            return false;
        }
        let at = supports[self.random.below(supports.len())];
        self.take(at, player)
    }

    fn play_spare(&mut self, player: Player) -> bool {
        let count = self.open.len();
        let window = if self.game.rules().has_gravity() { count } else { count.min(WINDOW) };
        let start = count - window + self.random.below(window);
        let order = (0..start).rev().chain((start..count).rev());
        let landing = |index: usize| Some((index, self.landing(self.open[index].into())?));
        let is_spare = |&(_, at): &(usize, Position)| self.is_spare(at, player);
        let probes = order.clone().filter_map(landing).take(PROBES);
        let woven = probes.filter(|&(_, at)| self.colour(at) == player).find(is_spare);
        let Some((index, at)) = woven.or_else(|| order.filter_map(landing).find(is_spare)) else {
            return false;
        };
        if !self.game.rules().has_gravity() || at.row == 0 {
            self.open.swap_remove(index);
        }
        self.take(at, player)
    }

    fn landing(&self, slot: i64) -> Option<Position> {
        self.game.board()?.landing(Target::Number(slot)).ok()
    }

    /// Whether a mark here would spoil nothing, and make no line or foul.
    fn is_spare(&self, at: Position, player: Player) -> bool {
        let planned = |at| self.size.index(at).and_then(|index| self.plan[index]);
        let any_line = Goal { exact: false, ..self.goal };
        planned(at).is_none()
            && winning_line(at, any_line, |at| planned(at) == Some(player.into())).is_none()
            && (player == Player::O || self.game.foul_at(at).is_none())
    }

    fn take(&mut self, at: Position, player: Player) -> bool {
        if let Some(index) = self.size.index(at) {
            self.plan[index] = Some(player.into());
        }
        self.game.play_as(player, at).is_ok()
    }

    /// A colouring with no three in a row, which lets a large board fill up without a win:
    ///
    /// ```text
    /// X X O O X X
    /// O O X X O O
    /// X X O O X X
    /// ```
    fn colour(&self, at: Position) -> Player {
        let (fast, slow) = if self.weave < 4 { (at.row, at.column) } else { (at.column, at.row) };
        Player::BOTH[(2 * fast as usize + slow as usize + self.weave) / 2 % 2]
    }
}
