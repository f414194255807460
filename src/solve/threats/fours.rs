//! The search for a win by a series of fours.

use super::field::{Field, Spot, Wins};
use super::fouls::is_foul;
use super::series::{Series, SeriesEnd};
use crate::Player;
use crate::solve::clock::{Clock, Timed};

/// A longer series could overflow the stack.
const MOST_PLIES: usize = 301;
/// The clock's steps for a position.
const STEPS: usize = 64;
/// How many positions without a series are remembered.
const REMEMBERED: usize = 1 << 14;

/// How far to look for a series.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// Whether each four after the first has to build on an earlier one.
    pub are_connected: bool,
    pub most_plies: usize,
    pub most_positions: usize,
}

impl Reach {
    /// It is spent on every position of the search by threats.
    pub const QUICK: Self =
        Self { are_connected: true, most_plies: MOST_PLIES, most_positions: 100 };
    pub const THOROUGH: Self =
        Self { are_connected: false, most_plies: MOST_PLIES, most_positions: 200_000 };
}

pub(super) struct Fours {
    /// Positions from which no series was found. A wrong entry can only hide a win.
    in_vain: Vec<u64>,
    /// It sets the entries of each search apart.
    searches: u64,
    positions_left: usize,
    /// The untried fours of every position on the current path, one list after another.
    untried: Vec<Spot>,
    /// The moves of the series that was found, the last first.
    series: Vec<Spot>,
    end: SeriesEnd,
    /// Room for the block that each four of one position forces.
    blocks: Vec<Spot>,
}

/// What stays the same throughout one search.
#[derive(Clone, Copy)]
struct Assault {
    player: Player,
    /// After the first move, only lines that were listed after this many may become fours.
    old_lines: usize,
}

impl Fours {
    pub fn new() -> Self {
        Self {
            in_vain: vec![0; REMEMBERED],
            searches: 0,
            positions_left: 0,
            untried: Vec::new(),
            series: Vec::new(),
            end: SeriesEnd::Win,
            blocks: Vec::new(),
        }
    }

    /// A series for `player`, who is to move.
    pub fn find(
        &mut self,
        field: &mut Field,
        player: Player,
        reach: Reach,
        clock: &mut Clock,
    ) -> Timed<Option<Series<'static>>> {
        if let Wins::One(win) | Wins::Several(win, _) = field.wins(player) {
            return Ok(Some(Series { moves: vec![win].into(), end: SeriesEnd::Win }));
        }
        self.searches += 1;
        self.positions_left = reach.most_positions;
        self.untried.clear();
        let old_lines = if reach.are_connected { field.count_listed(player, 2) } else { 0 };
        let is_found =
            self.extend(field, Assault { player, old_lines }, 0, reach.most_plies, clock)?;
        Ok(is_found.then(|| Series { moves: self.series.drain(..).rev().collect(), end: self.end }))
    }

    /// Whether there is a series of at most so many plies. Its first four is on a line that was
    /// listed after `skipped` others.
    fn extend(
        &mut self,
        field: &mut Field,
        attack: Assault,
        skipped: usize,
        plies: usize,
        clock: &mut Clock,
    ) -> Timed<bool> {
        let entry = (field.key as u64).wrapping_add(self.searches);
        let place = (field.key >> 64) as usize % REMEMBERED;
        if plies < 3 || self.positions_left == 0 || self.in_vain[place] == entry {
            return Ok(false);
        }
        self.positions_left -= 1;
        clock.spend(STEPS)?;

        let first = self.untried.len();
        match field.wins(attack.player.opponent()) {
            Wins::Several(..) => return Ok(false),
            // The series goes on only if the block is a four too.
            Wins::One(block) => self.untried.push(block),
            Wins::None => self.list_fours(field, attack.player, skipped),
        }
        // The newest lines come last, and are the likeliest to lead on.
        for index in (first..self.untried.len()).rev() {
            let four = self.untried[index];
            if is_foul(field, four, attack.player) {
                continue;
            }
            field.play(four, attack.player);
            let wins = self.goes_on(field, attack, plies, clock);
            field.undo(attack.player);
            if wins? {
                self.series.push(four);
                return Ok(true);
            }
        }
        self.untried.truncate(first);
        self.in_vain[place] = entry;
        Ok(false)
    }

    /// A cell that makes two lines into fours may win outright, so it is put last.
    fn list_fours(&mut self, field: &Field, player: Player, skipped: usize) {
        let first = self.untried.len();
        let mut double = None;
        let others = &mut self.blocks;
        others.clear();
        for line in field.lines_since(player, 2, skipped) {
            let mut gaps = field.gaps(line);
            let (Some(one), Some(other)) = (gaps.next(), gaps.next()) else { continue };
            for (four, block) in [(one, other), (other, one)] {
                match self.untried[first..].iter().position(|&known| known == four) {
                    Some(index) if others[index] != block => double = Some(first + index),
                    Some(_) => {}
                    None => {
                        self.untried.push(four);
                        others.push(block);
                    }
                }
            }
        }
        if let Some(index) = double {
            let last = self.untried.len() - 1;
            self.untried.swap(index, last);
        }
    }

    /// Whether the attacker's last move was a four that leads to a win.
    fn goes_on(
        &mut self,
        field: &mut Field,
        attack: Assault,
        plies: usize,
        clock: &mut Clock,
    ) -> Timed<bool> {
        let defender = attack.player.opponent();
        match field.wins(attack.player) {
            Wins::None => Ok(false),
            Wins::Several(block, win) => {
                self.series = vec![win, block];
                self.end = SeriesEnd::Win;
                Ok(true)
            }
            Wins::One(block) if is_foul(field, block, defender) => {
                self.series = vec![block];
                self.end = SeriesEnd::ForbiddenBlock;
                Ok(true)
            }
            Wins::One(_)
                if field.lines_since(attack.player, 2, attack.old_lines).next().is_none() =>
            {
                Ok(false)
            }
            Wins::One(block) => {
                field.play(block, defender);
                let wins = self.extend(field, attack, attack.old_lines, plies - 2, clock);
                field.undo(defender);
                if wins.as_ref().is_ok_and(|&wins| wins) {
                    self.series.push(block);
                }
                wins
            }
        }
    }
}
