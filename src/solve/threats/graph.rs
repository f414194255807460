//! The positions that a search by threats has seen. A position that two orders of moves reach is one
//! node.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::ops::Range;

use super::field::Spot;
use super::series::{Series, SeriesEnd};
use crate::random::LowBits;

/// With these limits, a full graph takes less than 100 MB.
const MOST_NODES: usize = 450_000;
const MOST_EDGES: usize = 4_000_000;

pub(super) type NodeId = u32;

/// The effort that can never be met.
pub(super) const NEVER: u32 = u32::MAX / 2;

/// The proof numbers of a node: about how many more positions have to be settled to show that the
/// player to move gets their way, and that the opponent does.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Effort {
    pub to_succeed: u32,
    pub to_fail: u32,
}

impl Effort {
    pub const SUCCESS: Self = Self { to_succeed: 0, to_fail: NEVER };
    pub const FAILURE: Self = Self { to_succeed: NEVER, to_fail: 0 };

    pub fn is_settled(self) -> bool {
        self.to_succeed == 0 || self.to_fail == 0
    }

    /// The effort of a node that is not settled.
    pub fn open(to_succeed: u32, to_fail: u32) -> Self {
        Self { to_succeed: to_succeed.min(NEVER - 1), to_fail: to_fail.min(NEVER - 1) }
    }
}

#[derive(Clone)]
pub(super) struct ProofNode {
    pub effort: Effort,
    pub edges: Range<u32>,
    /// The fours with which the attacker wins: at once, or after any move of the defender's that has
    /// no edge.
    series: Range<u32>,
    series_end: SeriesEnd,
    /// Once the attacker is known to win, the most plies that it takes.
    pub plies: u32,
}

/// A move.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub spot: Spot,
    /// `UNSEEN` until the move is tried.
    pub node: NodeId,
    /// Until then, a guess at the effort to show that it is a good move.
    pub guess: u32,
}

impl Edge {
    pub const UNSEEN: NodeId = NodeId::MAX;
    /// The spot of a turn that is passed, which lies outside every board.
    pub const PASS: Spot = 0;

    pub fn new(spot: Spot, guess: u32) -> Self {
        Self { spot, node: Self::UNSEEN, guess }
    }
}

pub(super) struct Graph {
    pub nodes: Vec<ProofNode>,
    pub edges: Vec<Edge>,
    series: Vec<Spot>,
    pub by_key: HashMap<u128, NodeId, BuildHasherDefault<LowBits>>,
}

impl Graph {
    /// Most moves threaten nothing. They all share this node, in which the defender succeeds.
    pub const NO_THREAT: NodeId = 0;
    /// Every foul of the defender's leads to this node, in which the attacker has won.
    pub const FOUL: NodeId = 1;

    pub fn new() -> Self {
        let mut graph = Self {
            nodes: Vec::new(),
            edges: Vec::new(),
            series: Vec::new(),
            by_key: HashMap::default(),
        };
        graph.add(Effort::SUCCESS, Series::default(), []);
        graph.add(Effort::SUCCESS, Series::default(), []);
        graph
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() >= MOST_NODES || self.edges.len().max(self.series.len()) >= MOST_EDGES
    }

    pub fn add(
        &mut self,
        effort: Effort,
        series: Series,
        edges: impl IntoIterator<Item = Edge>,
    ) -> NodeId {
        let start = self.series.len() as u32;
        self.series.extend_from_slice(&series.moves);
        let id = self.nodes.len() as NodeId;
        self.nodes.push(ProofNode {
            effort,
            edges: 0..0,
            series: start..self.series.len() as u32,
            series_end: series.end,
            plies: series.plies() as u32,
        });
        self.set_edges(id, edges);
        id
    }

    pub fn set_edges(&mut self, id: NodeId, edges: impl IntoIterator<Item = Edge>) {
        let start = self.edges.len() as u32;
        self.edges.extend(edges);
        self.nodes[id as usize].edges = start..self.edges.len() as u32;
    }

    /// Settles the proof of a node that the attacker has won by way of its edges.
    pub fn note_win(&mut self, id: NodeId, attacks: bool) {
        // A transposition may settle another edge later, which no zone so far has allowed for.
        if attacks && let Some(edge) = self.winning_edge(id) {
            self.set_edges(id, [edge]);
        }
        let after_edge = self.edges_of(id).iter().map(|edge| self.node(edge.node).plies).max();
        let after_other_move = self.series_of(id).plies() as u32;
        self.nodes[id as usize].plies = 1 + after_other_move.max(after_edge.unwrap_or(0));
    }

    pub fn node(&self, id: NodeId) -> &ProofNode {
        &self.nodes[id as usize]
    }

    pub fn edges_of(&self, id: NodeId) -> &[Edge] {
        let Range { start, end } = self.node(id).edges;
        &self.edges[start as usize..end as usize]
    }

    pub fn series_of(&self, id: NodeId) -> Series<'_> {
        let ProofNode { series, series_end, .. } = self.node(id);
        let moves = &self.series[series.start as usize..series.end as usize];
        Series { moves: moves.into(), end: *series_end }
    }

    /// The node that a pass leads to, if the defender is not threatened.
    pub fn after_pass(&self, id: NodeId) -> Option<NodeId> {
        self.edges_of(id).first().filter(|edge| edge.spot == Edge::PASS).map(|edge| edge.node)
    }

    /// As the player sees it who moves after the edge.
    pub fn effort_after(&self, edge: &Edge) -> Effort {
        match edge.node {
            Edge::UNSEEN => Effort { to_succeed: 1, to_fail: edge.guess },
            node => self.node(node).effort,
        }
    }

    /// The quickest of the attacker's moves that are known to win.
    pub fn winning_edge(&self, id: NodeId) -> Option<Edge> {
        let wins =
            self.edges_of(id).iter().filter(|edge| self.effort_after(edge) == Effort::FAILURE);
        wins.min_by_key(|edge| self.node(edge.node).plies).copied()
    }

    /// Of the defences that are allowed, the one that holds out longest, once all are known to lose.
    pub fn longest_defence(&self, id: NodeId, is_allowed: impl Fn(Spot) -> bool) -> Option<Edge> {
        // Of equal ones, `max_by_key` takes the last, and the most promising comes first.
        let moves = self.edges_of(id).iter().rev().filter(|edge| edge.spot != Edge::PASS);
        let allowed = moves.filter(|edge| edge.node != Self::FOUL && is_allowed(edge.spot));
        allowed.max_by_key(|edge| self.node(edge.node).plies).copied()
    }
}
