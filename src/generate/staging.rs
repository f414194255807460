//! Turns a pattern into a real game, with spare marks to keep the turns and hold up the rest.
//!
//! The game is played forward, so whatever comes out is legal. A try that gets stuck starts again
//! with other luck, and a pattern that never works out is taken to be one that play cannot reach.

use super::patterns::Pattern;
use super::slots;
use crate::chance::Dice;
use crate::game::winning_line;
use crate::rules::Goal;
use crate::{Cell, Game, Player, Position, Size, Target};

/// How many cells' worth of tries a pattern gets: many on a small board, where play is cramped.
const PATIENCE: usize = 20_000;
const FEWEST_TRIES: usize = 12;
/// How many open cells a player looks at for one of the right colour before taking any.
const PROBES: usize = 24;

pub(super) fn stage(
    pattern: &Pattern,
    empty: &Game,
    size: Size,
    goal: Goal,
    seed: u64,
) -> Option<Game> {
    let rules = empty.rules();
    let mut plan = vec![None; size.area()];
    for &(at, cell) in &pattern.cells {
        if *plan[size.index(at)?].get_or_insert(cell) != cell {
            return None;
        }
    }
    let planned = |at| size.index(at).and_then(|index| plan[index]);
    let marks = || pattern.cells.iter().filter_map(|&(at, cell)| Some((at, cell.player()?)));
    let is_covered = |at: Position| {
        rules.has_gravity()
            && marks().any(|(other, _)| other.column == at.column && other.row < at.row)
    };
    if pattern.cells.iter().any(|&(at, cell)| cell == Cell::Empty && is_covered(at)) {
        return None;
    }
    let winning: Vec<_> = marks()
        .filter(|&(at, player)| {
            winning_line(at, goal, |at| planned(at) == Some(player.into())).is_some()
        })
        .collect();
    let winner = winning.first().map(|&(_, player)| player);
    let fills_board = pattern.marks == size.area();
    let can_be_last =
        |&at: &Position| !is_covered(at) && !(rules.has_gravity() && fills_board && at.row > 0);
    let endings: Vec<_> = winning.iter().map(|&(at, _)| at).filter(can_be_last).collect();
    let last_mover = |first: Player| if size.area() % 2 == 1 { first } else { first.opponent() };
    let starters: Vec<_> = rules
        .starters()
        .filter(|&first| !fills_board || winner.is_none_or(|winner| winner == last_mover(first)))
        .collect();
    if starters.is_empty()
        || winning.iter().any(|&(_, player)| Some(player) != winner)
        || (winner.is_some() && endings.is_empty())
    {
        return None;
    }

    let mut dice = Dice(seed);
    (0..FEWEST_TRIES.max(PATIENCE / size.area().max(50))).find_map(|attempt| {
        let ending =
            endings.get(if attempt % 2 == 0 { 0 } else { dice.below(endings.len()) }).copied();
        let mut duties = [Vec::new(), Vec::new()];
        marks()
            .filter(|&(at, _)| Some(at) != ending)
            .for_each(|(at, player)| duties[player as usize].push(at));
        let first = starters[dice.below(starters.len())];
        let open = (0..slots(rules, size) as u32).collect();
        let (game, plan, weave) = (empty.clone(), plan.clone(), dice.below(8));
        let dawdles = attempt > 2;
        Rehearsal {
            game,
            size,
            goal,
            plan,
            duties,
            ending: winner.zip(ending),
            open,
            weave,
            dawdles,
            dice: &mut dice,
        }
        .play(first, pattern.marks)
    })
}

/// One try at a pattern.
struct Rehearsal<'d> {
    game: Game,
    size: Size,
    goal: Goal,
    /// What each cell holds or is meant to; `None` for one that is spare.
    plan: Vec<Option<Cell>>,
    /// Each player's planned marks that are yet to be played, but for the ending.
    duties: [Vec<Position>; 2],
    ending: Option<(Player, Position)>,
    /// The cells, or the columns under gravity, that may have room for a spare mark.
    open: Vec<u32>,
    weave: usize,
    /// Whether to waste a move now and then, which changes who gets which cell under gravity.
    dawdles: bool,
    dice: &'d mut Dice,
}

impl Rehearsal<'_> {
    fn play(mut self, mut player: Player, marks: usize) -> Option<Game> {
        loop {
            let enough = self.game.moves().len() + usize::from(self.ending.is_some()) >= marks;
            if enough && self.duties.iter().all(Vec::is_empty) {
                match self.ending {
                    Some((winner, at))
                        if winner != player || self.game.play_as(player, at).is_err() => {}
                    _ => return Some(self.game),
                }
            }
            let idles = self.dawdles && self.dice.below(4) == 0 && self.play_spare(player);
            if !(idles
                || self.play_duty(player)
                || self.play_support(player)
                || self.play_spare(player))
            {
                return None;
            }
            player = player.opponent();
        }
    }

    fn play_duty(&mut self, player: Player) -> bool {
        let (game, duties) = (&mut self.game, &mut self.duties[player as usize]);
        let played = duties.iter().rposition(|&at| {
            // An exact line on the way to a longer run would end the game too soon.
            game.play_as(player, at).is_ok()
                && (game.verdict().winner.is_none() || game.undo().is_err())
        });
        played
            .map(|index| duties.swap_remove(index))
            .map(|at| duties.retain(|&other| other != at))
            .is_some()
    }

    /// Under gravity, builds up a column towards a planned mark.
    fn play_support(&mut self, player: Player) -> bool {
        if !self.game.rules().has_gravity() {
            return false;
        }
        let planned = self.duties.iter().flatten().copied().chain(self.ending.map(|(_, at)| at));
        let supports: Vec<_> =
            planned.filter_map(|at| self.spare_cell(at.column, player)).take(PROBES).collect();
        !supports.is_empty() && {
            let at = supports[self.dice.below(supports.len())];
            self.take(at, player)
        }
    }

    fn play_spare(&mut self, player: Player) -> bool {
        let start = self.dice.below(self.open.len());
        let mut choices = (start..self.open.len())
            .chain(0..start)
            .filter_map(|index| Some((index, self.spare_cell(self.open[index].into(), player)?)));
        let woven = choices.clone().take(PROBES).find(|&(_, at)| self.colour(at) == player);
        let Some((index, at)) = woven.or_else(|| choices.next()) else { return false };
        if !self.game.rules().has_gravity() || at.row == 0 {
            self.open.swap_remove(index);
        }
        self.take(at, player)
    }

    /// Where a mark in this slot would land, if it would spoil nothing and make no line.
    fn spare_cell(&self, slot: i64, player: Player) -> Option<Position> {
        let at = self.game.board()?.landing(Target::Number(slot)).ok()?;
        let planned = |at| self.size.index(at).and_then(|index| self.plan[index]);
        let any_line = Goal { exact: false, ..self.goal };
        (planned(at).is_none()
            && winning_line(at, any_line, |at| planned(at) == Some(player.into())).is_none())
        .then_some(at)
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
