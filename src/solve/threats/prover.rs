//! Depth-first proof-number search, in which each move of the attacker's has to be a threat.
//!
//! A *threat* is a move after which the attacker would win by fours if the defender passed. The
//! defender then has only the few [`defences`] against that series. The attacker may be allowed some
//! *quiet* moves too. After one, the defender first passes. Only if that loses are the replies in the
//! [`zone`] of its proof tried.

use std::cmp::Reverse;

use super::field::{Field, Spot, Wins};
use super::fouls::is_foul;
use super::fours::{Fours, Reach};
use super::graph::{Edge, Effort, Graph, NEVER, NodeId};
use super::promise::Taste;
use super::series::Series;
use super::{candidates, defences, zone};
use crate::Player;
use crate::random::fingerprint;
use crate::solve::clock::{Clock, TimeUp, Timed};

/// A deeper search could overflow the stack.
const MOST_DEPTH: usize = 400;
/// The clock's steps for a move that is looked at.
const EDGE_STEPS: usize = 4;
/// The clock's steps for rating a move, for each cell of a line.
const RATING_STEPS: usize = 8;
/// A guess at the effort that the replies to a quiet move will take.
const REPLIES: u32 = 50;

/// Whose attack it is, and how it stands.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub attacker: Player,
    pub to_move: Player,
    /// How many more times the defender may be left unthreatened.
    pub quiet_moves: u8,
}

impl Turn {
    pub fn attacks(self) -> bool {
        self.to_move == self.attacker
    }

    /// The effort of a node in which the attacker is known to win.
    pub fn won(self) -> Effort {
        if self.attacks() { Effort::SUCCESS } else { Effort::FAILURE }
    }

    fn key(self) -> u128 {
        let number =
            4 * usize::from(self.quiet_moves) + 2 * self.attacker as usize + self.to_move as usize;
        // The marks have the low numbers.
        fingerprint(usize::MAX - number)
    }
}

pub(super) struct Prover {
    pub field: Field,
    pub graph: Graph,
    pub fours: Fours,

    /// The search pauses when it has seen this many more positions.
    positions_left: usize,
    depth: usize,
}

impl Prover {
    pub fn new(field: Field) -> Self {
        Self { field, graph: Graph::new(), fours: Fours::new(), positions_left: 0, depth: 0 }
    }

    /// Searches the position on the field until it is settled, or so many new positions are seen.
    pub fn search_root(
        &mut self,
        turn: Turn,
        positions: usize,
        clock: &mut Clock,
    ) -> Timed<NodeId> {
        self.positions_left = positions;
        let root = self.node(turn, clock)?;
        self.search(root, turn, Effort { to_succeed: NEVER, to_fail: NEVER }, clock)?;
        Ok(root)
    }

    /// The node of the position on the field, which is made if it is new.
    fn node(&mut self, turn: Turn, clock: &mut Clock) -> Timed<NodeId> {
        let key = self.field.key ^ turn.key();
        if let Some(&node) = self.graph.by_key.get(&key) {
            return Ok(node);
        }
        clock.nodes += 1;
        self.positions_left = self.positions_left.saturating_sub(1);
        let node = if turn.attacks() {
            self.new_attack(turn, clock)?
        } else {
            self.new_defence(turn, clock)?
        };
        if node != Graph::NO_THREAT {
            self.graph.by_key.insert(key, node);
            self.update(node, turn);
        }
        Ok(node)
    }

    fn series(&mut self, player: Player, clock: &mut Clock) -> Timed<Option<Series<'static>>> {
        self.fours.find(&mut self.field, player, Reach::QUICK, clock)
    }

    fn new_attack(&mut self, turn: Turn, clock: &mut Clock) -> Timed<NodeId> {
        let attacker = turn.attacker;
        if let Some(series) = self.series(attacker, clock)? {
            return Ok(self.graph.add(Effort::SUCCESS, series, []));
        }
        let moves = match self.series(attacker.opponent(), clock)? {
            Some(counterattack) => defences::all(&mut self.field, &counterattack, attacker),
            None => candidates::attacks(&self.field, attacker, turn.quiet_moves > 1),
        };
        let edges = self.edges(moves, turn, clock)?;
        Ok(self.graph.add(Effort::FAILURE, Series::default(), edges))
    }

    fn new_defence(&mut self, turn: Turn, clock: &mut Clock) -> Timed<NodeId> {
        let defender = turn.to_move;
        if self.field.wins(defender) != Wins::None {
            return Ok(Graph::NO_THREAT);
        }
        let threat = self.series(turn.attacker, clock)?;
        let moves = match &threat {
            Some(series) => defences::all(&mut self.field, series, defender),
            None if turn.quiet_moves > 0 => vec![Edge::PASS],
            None => return Ok(Graph::NO_THREAT),
        };
        let edges = self.edges(moves, turn, clock)?;
        Ok(self.graph.add(Effort::FAILURE, threat.unwrap_or_default(), edges))
    }

    /// The edges for some moves. The attacker's fouls are left out, and the defender's are lost.
    fn edges(&self, mut moves: Vec<Spot>, turn: Turn, clock: &mut Clock) -> Timed<Vec<Edge>> {
        let is_foul =
            |spot: &mut Spot| *spot != Edge::PASS && is_foul(&self.field, *spot, turn.to_move);
        let fouls: Vec<_> = moves.extract_if(.., is_foul).collect();
        let mut edges = self.rated(moves, turn, clock)?;
        if !turn.attacks() {
            edges.extend(fouls.into_iter().map(|spot| Edge { spot, node: Graph::FOUL, guess: 0 }));
        }
        Ok(edges)
    }

    /// The most promising comes first.
    fn rated(&self, moves: Vec<Spot>, turn: Turn, clock: &mut Clock) -> Timed<Vec<Edge>> {
        if let [spot] = moves[..] {
            return Ok(vec![Edge::new(spot, 1)]);
        }
        clock.spend(moves.len() * RATING_STEPS * self.field.length())?;
        let taste = if turn.attacks() { Taste::ATTACKER } else { Taste::DEFENDER };
        let rate = |spot| (Reverse(taste.points(&self.field, spot, turn.to_move)), spot);
        let mut rated: Vec<_> = moves.into_iter().map(rate).collect();
        rated.sort_unstable();
        let edge = |(Reverse(points), spot)| Edge::new(spot, taste.effort(points, self.depth));
        Ok(rated.into_iter().map(edge).collect())
    }

    /// Searches below a node until its effort reaches a limit, or the search has to pause.
    fn search(&mut self, node: NodeId, turn: Turn, limit: Effort, clock: &mut Clock) -> Timed {
        if self.depth == MOST_DEPTH {
            return Err(TimeUp);
        }
        if self.graph.node(node).effort.is_settled() {
            return Ok(());
        }
        loop {
            clock.spend(EDGE_STEPS * self.graph.edges_of(node).len())?;
            self.add_replies_if_a_pass_loses(node, turn, clock)?;
            let Some(NextEdge { index, runner_up }) = self.update(node, turn) else {
                return Ok(());
            };
            let effort = self.graph.node(node).effort;
            let is_over_limit =
                effort.to_succeed >= limit.to_succeed || effort.to_fail >= limit.to_fail;
            if is_over_limit || self.positions_left == 0 || self.graph.is_full() {
                return Ok(());
            }
            let own = self.graph.effort_after(&self.graph.edges[index]);
            // A little slack spares the search from switching back and forth between two moves.
            let slack = runner_up / 6 + 1;
            let child_limit = Effort {
                to_succeed: (limit.to_fail - effort.to_fail + own.to_succeed).min(NEVER),
                to_fail: limit.to_succeed.min(runner_up + slack),
            };
            self.follow(node, index, turn, child_limit, clock)?;
        }
    }

    /// Plays an edge, and makes its node or searches below it.
    fn follow(
        &mut self,
        parent: NodeId,
        index: usize,
        turn: Turn,
        limit: Effort,
        clock: &mut Clock,
    ) -> Timed {
        let Edge { spot, node, .. } = self.graph.edges[index];
        if spot != Edge::PASS {
            self.field.play(spot, turn.to_move);
        }
        let mut next = Turn { to_move: turn.to_move.opponent(), ..turn };
        // A four of the defender's only puts the real reply off.
        if self.graph.after_pass(parent).is_some() && self.field.wins(turn.to_move) == Wins::None {
            next.quiet_moves -= 1;
        }
        self.depth += 1;
        let outcome = match node {
            Edge::UNSEEN => self.node(next, clock).map(|new| self.graph.edges[index].node = new),
            _ => self.search(node, next, limit, clock),
        };
        self.depth -= 1;
        if spot != Edge::PASS {
            self.field.undo(turn.to_move);
        }
        outcome
    }

    /// The pass stays among the edges, and stands for every reply outside the zone.
    fn add_replies_if_a_pass_loses(
        &mut self,
        node: NodeId,
        turn: Turn,
        clock: &mut Clock,
    ) -> Timed {
        let &[pass] = self.graph.edges_of(node) else { return Ok(()) };
        if pass.spot != Edge::PASS || self.graph.effort_after(&pass) != Effort::SUCCESS {
            return Ok(());
        }
        let replies = zone::replies(&mut self.field, &self.graph, pass.node, turn.attacker, clock)?;
        let edges = self.edges(replies, turn, clock)?;
        self.graph.set_edges(node, [pass].into_iter().chain(edges));
        Ok(())
    }

    /// Works out a node's effort from its edges, and chooses the one to follow unless it is settled.
    fn update(&mut self, node: NodeId, turn: Turn) -> Option<NextEdge> {
        let edges = self.graph.edges_of(node);
        if edges.is_empty() {
            return None;
        }
        let mut easiest = NEVER;
        let mut choice = NextEdge { index: 0, runner_up: NEVER };
        let mut hardest_refutation = 0;
        let mut unrefuted: u32 = 0;
        for (index, edge) in (self.graph.node(node).edges.start as usize..).zip(edges) {
            let after = self.graph.effort_after(edge);
            unrefuted += u32::from(after.to_succeed > 0);
            hardest_refutation = hardest_refutation.max(after.to_succeed);
            if after.to_fail < easiest {
                choice = NextEdge { index, runner_up: easiest };
                easiest = after.to_fail;
            } else {
                choice.runner_up = choice.runner_up.min(after.to_fail);
            }
        }
        // The refutations share most of their work, so their sum would be far too much.
        let to_refute = hardest_refutation + unrefuted.saturating_sub(1);
        let effort = if easiest == 0 {
            Effort::SUCCESS
        } else if let [Edge { spot: Edge::PASS, .. }] = edges {
            // A pass proves nothing, as all the replies are yet to come.
            Effort::open(easiest, to_refute + REPLIES)
        } else if unrefuted == 0 {
            Effort::FAILURE
        } else {
            Effort::open(easiest, to_refute)
        };
        self.graph.nodes[node as usize].effort = effort;
        if effort == turn.won() {
            self.graph.note_win(node, turn.attacks());
        }
        (!effort.is_settled()).then_some(choice)
    }
}

/// The edge that is cheapest to show good, and the effort of the next cheapest.
struct NextEdge {
    index: usize,
    runner_up: u32,
}
