//! The replies that matter after a quiet move. The attacker is known to win if the defender passes,
//! and the same proof holds after any reply outside its *zone*.
//!
//! An extra mark of the defender's spoils a proof only if it is on a cell that the proof uses, if it
//! stops a series of fours, or if it adds a defence against a threat. A defence lies on a line that
//! lacks two marks, so a mark that adds one lies on a line that lacks three. Under Renju it
//! may also change whether a move of the proof is a foul.

use std::collections::HashSet;

use super::field::{Field, MOST_MISSING, Spot};
use super::graph::{Graph, NodeId};
use super::{defences, fouls};
use crate::Player;
use crate::solve::clock::{Clock, Timed};

/// The clock's steps for a node of the proof.
const STEPS: usize = 256;

/// The empty cells in the zone of a proof, which starts with the attacker's move on this field.
pub(super) fn replies(
    field: &mut Field,
    graph: &Graph,
    proof: NodeId,
    attacker: Player,
    clock: &mut Clock,
) -> Timed<Vec<Spot>> {
    let mut zone = Zone {
        holds: vec![false; field.count_spots()],
        // The field does not list lines without a mark, and here those lack only three.
        is_everywhere: field.length() <= MOST_MISSING,
        seen: HashSet::new(),
        field,
        graph,
        attacker,
    };
    zone.add(proof, attacker);
    clock.spend(STEPS * zone.seen.len() + zone.holds.len())?;
    let Zone { holds, is_everywhere, field, .. } = zone;
    Ok(field.empty_spots().filter(|&spot| is_everywhere || holds[spot as usize]).collect())
}

struct Zone<'a> {
    field: &'a mut Field,
    graph: &'a Graph,
    attacker: Player,
    holds: Vec<bool>,
    is_everywhere: bool,
    seen: HashSet<NodeId>,
}

impl Zone<'_> {
    fn add(&mut self, node: NodeId, to_move: Player) {
        // A proof with a quiet move of its own would have to allow for two extra marks.
        self.is_everywhere |= self.graph.after_pass(node).is_some();
        if self.is_everywhere || !self.seen.insert(node) {
            return;
        }
        let defender = self.attacker.opponent();
        let series = &self.graph.series_of(node);
        let mut spots = defences::all(self.field, series, defender);
        // An extra mark on one of these lines would be a four.
        spots.extend(self.field.gaps_of_lines(defender, 2));
        // Against a four, the block is the only defence.
        if to_move == defender && series.plies() > 1 {
            spots.extend(self.field.gaps_of_lines(defender, 3));
            spots.extend(defences::gaps_after_blocks(self.field, series, defender, 3));
        }
        let edges = match to_move == defender {
            true => self.graph.edges_of(node).to_vec(),
            false => self.graph.winning_edge(node).into_iter().collect(),
        };
        for edge in edges {
            spots.push(edge.spot);
            if to_move == self.attacker || edge.node == Graph::FOUL {
                spots.extend(fouls::grounds(self.field, edge.spot, to_move));
            }
            if edge.node == Graph::FOUL {
                continue;
            }
            self.field.play(edge.spot, to_move);
            self.add(edge.node, to_move.opponent());
            self.field.undo(to_move);
        }
        for spot in spots {
            self.holds[spot as usize] = true;
        }
    }
}
