//! The search for a forced win of either player, which can pause and go on.

use std::collections::VecDeque;

use super::field::{Field, Spot, Wins};
use super::fouls::is_foul;
use super::fours::Reach;
use super::line::{ForcedWin, LineOfPlay};
use super::prover::{Prover, Turn};
use super::series::Series;
use crate::rules::Goal;
use crate::solve::clock::{Clock, Timed};
use crate::{Board, Player};

/// How many positions an attack may look at in each round, by its number of quiet moves.
const SHARES: [usize; 3] = [1_250, 500, 250];
/// How many rounds it has before an attack with one more quiet move joins it.
const ROUNDS_ALONE: [usize; 2] = [35, 200];
/// The effort to find a shorter series of fours, once one is known.
const POSITIONS_TO_SHORTEN: usize = 20_000;

pub(in crate::solve) struct ThreatSearch {
    prover: Prover,
    to_move: Player,
    has_tried_fours: bool,
    /// The attacks that may still succeed, the next to go on first.
    attacks: VecDeque<Attack>,
}

struct Attack {
    turn: Turn,
    /// How many more rounds it has before a quieter attack joins it; `None` if none will.
    rounds_alone: Option<usize>,
}

impl Attack {
    fn new(turn: Turn) -> Self {
        Self { turn, rounds_alone: ROUNDS_ALONE.get(usize::from(turn.quiet_moves)).copied() }
    }
}

impl ThreatSearch {
    /// Whether it is of use under these rules. With a shorter line, every move is a threat, and the
    /// exact search ends at once.
    pub fn applies(board: &Board, goal: Goal, gravity: bool) -> bool {
        let longest_side = board.size().rows().max(board.size().columns());
        !gravity && (3..=longest_side).contains(&goal.length)
    }

    pub fn new(board: &Board, goal: Goal, to_move: Player, clock: &mut Clock) -> Timed<Self> {
        let win = Turn { attacker: to_move, to_move, quiet_moves: 0 };
        let loss = Turn { attacker: to_move.opponent(), ..win };
        Ok(Self {
            prover: Prover::new(Field::new(board, goal, clock)?),
            to_move,
            has_tried_fours: false,
            attacks: [win, loss].map(Attack::new).into(),
        })
    }

    /// Searches until it has a proof, or has nothing left to try. After a pause it can be called again.
    pub fn run(&mut self, clock: &mut Clock) -> Timed<Option<ForcedWin>> {
        if !self.has_tried_fours {
            let win = self.by_fours(clock)?;
            self.has_tried_fours = true;
            if win.is_some() {
                return Ok(win);
            }
        }
        while let Some(&Attack { turn, .. }) = self.attacks.front() {
            let share = SHARES[usize::from(turn.quiet_moves)];
            let root = self.prover.search_root(turn, share, clock)?;
            let effort = self.prover.graph.node(root).effort;
            if effort == turn.won() {
                let Prover { field, graph, .. } = &mut self.prover;
                let mut line = LineOfPlay::new(field, turn.to_move);
                line.follow_proof(graph, root, turn.attacker);
                return Ok(Some(line.finish(turn.attacker, graph.node(root).plies as usize)));
            }
            if self.prover.graph.is_full() {
                break;
            }
            self.end_round(effort.is_settled());
        }
        Ok(None)
    }

    /// Sends the current attack to the back, unless it has failed. One that fails or is slow is
    /// joined by one with another quiet move.
    fn end_round(&mut self, has_failed: bool) {
        let Some(mut attack) = self.attacks.pop_front() else { return };
        match attack.rounds_alone {
            Some(rounds) if rounds > 0 && !has_failed => attack.rounds_alone = Some(rounds - 1),
            Some(_) => {
                attack.rounds_alone = None;
                let quieter = Turn { quiet_moves: attack.turn.quiet_moves + 1, ..attack.turn };
                self.attacks.push_back(Attack::new(quieter));
            }
            None => {}
        }
        if !has_failed {
            self.attacks.push_back(attack);
        }
    }

    /// A win of the player to move by fours alone, or of the opponent after a forced block. It is the
    /// easiest kind to follow.
    fn by_fours(&mut self, clock: &mut Clock) -> Timed<Option<ForcedWin>> {
        let player = self.to_move;
        if let Some(series) = self.short_series(player, clock)? {
            return Ok(Some(self.win_along(player, None, &series)));
        }
        let field = &mut self.prover.field;
        let Wins::One(block) = field.wins(player.opponent()) else { return Ok(None) };
        if field.wins(player) != Wins::None || is_foul(field, block, player) {
            return Ok(None);
        }
        field.play(block, player);
        let series = self.short_series(player.opponent(), clock);
        self.prover.field.undo(player);
        Ok(series?.map(|series| self.win_along(player.opponent(), Some(block), &series)))
    }

    fn short_series(
        &mut self,
        player: Player,
        clock: &mut Clock,
    ) -> Timed<Option<Series<'static>>> {
        let Prover { fours, field, .. } = &mut self.prover;
        let Some(mut series) = fours.find(field, player, Reach::THOROUGH, clock)? else {
            return Ok(None);
        };
        while series.plies() > 3 {
            let reach = Reach {
                most_plies: series.plies() - 2,
                most_positions: POSITIONS_TO_SHORTEN,
                ..Reach::THOROUGH
            };
            let Ok(Some(shorter)) = fours.find(field, player, reach, clock) else { break };
            series = shorter;
        }
        Ok(Some(series))
    }

    fn win_along(&mut self, winner: Player, block: Option<Spot>, series: &Series) -> ForcedWin {
        let mut line = LineOfPlay::new(&mut self.prover.field, self.to_move);
        if let Some(block) = block {
            line.play(block);
        }
        line.follow_series(series);
        line.finish(winner, usize::from(block.is_some()) + series.plies())
    }
}
