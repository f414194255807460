//! An attack after each move of a position in turn. One search of the position gives up at the first
//! move that holds out, while this tells which moves do.
//!
//! It goes in rounds. The first gives each move little work, which settles most, and each later one
//! gives more to those that are left.

use std::collections::VecDeque;

use super::field::{Field, Spot};
use super::graph::{Edge, Graph, NodeId};
use super::line::{ForcedWin, LineOfPlay};
use super::prover::{Prover, Turn};
use super::zone;
use crate::rules::Goal;
use crate::solve::clock::{Clock, Timed};
use crate::{Board, Player, Position};

/// How many positions a move gets in the first round, and how many times more in each later one.
const FIRST_ALLOWANCE: usize = 40;
const GROWTH: usize = 3;
/// The proof against a pass refutes most moves at once, so it gets the work of this many.
const WEIGHT_OF_PASS: usize = 40;
const MOST_QUIET_MOVES: u8 = 2;

pub(in crate::solve) struct Sweep {
    prover: Prover,
    to_move: Player,
    attacker: Player,
    /// The moves that this round has yet to try, and those that it has tried in vain.
    untried: VecDeque<Candidate>,
    survivors: Vec<Candidate>,
    allowance: usize,
    /// The attacker's wins, each of which begins with one of the moves.
    pub wins: Vec<ForcedWin>,
}

#[derive(Clone, Copy)]
struct Candidate {
    spot: Spot,
    /// Every attack with fewer quiet moves has failed.
    quiet_moves: u8,
}

impl Sweep {
    /// None of the `moves` may end the game.
    pub fn new(
        board: &Board,
        goal: Goal,
        [to_move, attacker]: [Player; 2],
        moves: &[Position],
        clock: &mut Clock,
    ) -> Timed<Self> {
        let field = Field::new(board, goal, clock)?;
        let pass = (attacker != to_move).then_some(Edge::PASS);
        let spots = pass.into_iter().chain(moves.iter().map(|&at| field.spot(at)));
        Ok(Self {
            untried: spots.map(|spot| Candidate { spot, quiet_moves: 0 }).collect(),
            prover: Prover::new(field),
            to_move,
            attacker,
            survivors: Vec::new(),
            allowance: FIRST_ALLOWANCE,
            wins: Vec::new(),
        })
    }

    /// Whether another round could prove more.
    pub fn may_go_on(&self) -> bool {
        self.untried.iter().chain(&self.survivors).any(|candidate| candidate.spot != Edge::PASS)
    }

    /// Searches until it has another win, or nothing left to try. After a pause it can be called again.
    pub fn until_next_win(&mut self, clock: &mut Clock) -> Timed {
        let wins = self.wins.len();
        while self.wins.len() == wins && self.may_go_on() {
            match self.untried.front() {
                Some(&candidate) => self.try_next(candidate, clock)?,
                None => {
                    self.untried = std::mem::take(&mut self.survivors).into();
                    self.allowance = self.allowance.saturating_mul(GROWTH);
                }
            }
        }
        Ok(())
    }

    fn try_next(&mut self, candidate: Candidate, clock: &mut Clock) -> Timed {
        let root = self.search_after(candidate, clock)?;
        let effort = self.prover.graph.node(root).effort;
        let has_won = effort == self.turn_after(candidate).won();
        if has_won && candidate.spot == Edge::PASS {
            self.refute_outside_zone(root, clock)?;
        } else if has_won {
            self.note_win(candidate.spot, root);
        }
        self.untried.pop_front();
        if !effort.is_settled() {
            self.survivors.push(candidate);
        } else if !has_won && candidate.quiet_moves < MOST_QUIET_MOVES {
            self.untried
                .push_front(Candidate { quiet_moves: candidate.quiet_moves + 1, ..candidate });
        }
        Ok(())
    }

    fn turn_after(&self, Candidate { quiet_moves, .. }: Candidate) -> Turn {
        Turn { attacker: self.attacker, to_move: self.to_move.opponent(), quiet_moves }
    }

    fn search_after(&mut self, candidate: Candidate, clock: &mut Clock) -> Timed<NodeId> {
        if self.prover.graph.is_full() {
            self.prover.graph = Graph::new();
        }
        let turn = self.turn_after(candidate);
        if candidate.spot == Edge::PASS {
            return self.prover.search_root(
                turn,
                self.allowance.saturating_mul(WEIGHT_OF_PASS),
                clock,
            );
        }
        self.prover.field.play(candidate.spot, self.to_move);
        let root = self.prover.search_root(turn, self.allowance, clock);
        self.prover.field.undo(self.to_move);
        root
    }

    fn refute_outside_zone(&mut self, proof: NodeId, clock: &mut Clock) -> Timed {
        let Prover { field, graph, .. } = &mut self.prover;
        let zone = zone::replies(field, graph, proof, self.attacker, clock)?;
        let is_open = |spot: Spot| spot == Edge::PASS || zone.binary_search(&spot).is_ok();
        let (open, refuted): (_, VecDeque<_>) =
            self.untried.drain(..).partition(|one| is_open(one.spot));
        self.untried = open;
        for candidate in refuted {
            self.note_win(candidate.spot, proof);
        }
        Ok(())
    }

    fn note_win(&mut self, spot: Spot, proof: NodeId) {
        let Prover { field, graph, .. } = &mut self.prover;
        let mut line = LineOfPlay::new(field, self.to_move);
        line.play(spot);
        line.follow_proof(graph, proof, self.attacker);
        self.wins.push(line.finish(self.attacker, 1 + graph.node(proof).plies as usize));
    }
}
