//! One line of play through a proof, in which the attacker is quickest and the defender holds out
//! longest. X is shown to foul only where it has no other move.

use super::field::{Field, Spot};
use super::fouls::is_foul;
use super::graph::{Edge, Graph, NodeId};
use super::series::Series;
use crate::{Player, Position};

pub(in crate::solve) struct ForcedWin {
    pub winner: Player,
    /// No defence lasts longer.
    pub plies: usize,
    /// One line of play to the win, with both players' moves in turn.
    pub line: Vec<Position>,
}

/// The moves so far, which are on the field until the line is finished.
pub(super) struct LineOfPlay<'f> {
    field: &'f mut Field,
    moves: Vec<Spot>,
    to_move: Player,
}

impl<'f> LineOfPlay<'f> {
    pub fn new(field: &'f mut Field, to_move: Player) -> Self {
        Self { field, moves: Vec::new(), to_move }
    }

    pub fn play(&mut self, spot: Spot) {
        self.field.play(spot, self.to_move);
        self.moves.push(spot);
        self.to_move = self.to_move.opponent();
    }

    /// A proof may have been made without one of X's marks that are now on the field. It still holds,
    /// but any defence in it may have become a foul.
    pub fn follow_proof(&mut self, graph: &Graph, node: NodeId, attacker: Player) {
        let edge = if self.to_move == attacker {
            graph.winning_edge(node)
        } else {
            graph.longest_defence(node, |spot| !self.is_foul(spot))
        };
        if let Some(edge) = edge {
            self.play(edge.spot);
            return self.follow_proof(graph, edge.node, attacker);
        }
        if self.to_move != attacker {
            let mut defences = graph.edges_of(node).iter().map(|edge| edge.spot);
            let foul = defences.find(|&spot| spot != Edge::PASS);
            if foul.is_some_and(|foul| !self.avoid_foul(foul)) {
                return;
            }
        }
        match graph.after_pass(node) {
            Some(after_pass) => self.follow_proof(graph, after_pass, attacker),
            None => self.follow_series(&graph.series_of(node)),
        }
    }

    /// The attacker is to move. A four that X may not block wins in the cell of that block.
    pub fn follow_series(&mut self, series: &Series) {
        for turn in series.moves.chunks(2) {
            self.play(turn[0]);
            let Some(&block) = turn.get(1) else { return };
            if self.is_foul(block) {
                if self.avoid_foul(block) {
                    self.play(block);
                }
                return;
            }
            self.play(block);
        }
    }

    fn is_foul(&self, spot: Spot) -> bool {
        is_foul(self.field, spot, self.to_move)
    }

    /// Plays any move that is no foul, or else this foul. Tells whether the game goes on.
    fn avoid_foul(&mut self, foul: Spot) -> bool {
        let field = &*self.field;
        let allowed = field.empty_spots().filter(|&spot| !self.is_foul(spot));
        let near = field.position(foul);
        let other = allowed.min_by_key(|&spot| {
            let at = field.position(spot);
            at.row.abs_diff(near.row) + at.column.abs_diff(near.column)
        });
        self.play(other.unwrap_or(foul));
        other.is_some()
    }

    /// Takes the moves off the field again.
    pub fn finish(mut self, winner: Player, plies: usize) -> ForcedWin {
        for _ in &self.moves {
            self.to_move = self.to_move.opponent();
            self.field.undo(self.to_move);
        }
        let line = self.moves.iter().map(|&spot| self.field.position(spot)).collect();
        ForcedWin { winner, plies, line }
    }
}
