//! Which moves the attacker tries. A move that is left out can hide a win, but never makes a proof
//! wrong.

use super::field::{Field, Spot};
use crate::Player;

/// The moves that make a four or may threaten a series of them. With `builds_up`, also those
/// that only prepare such a move.
pub(super) fn attacks(field: &Field, attacker: Player, builds_up: bool) -> Vec<Spot> {
    let mut moves: Vec<_> = field.gaps_of_lines(attacker, 2).collect();
    moves.extend(field.gaps_of_lines(attacker, 3));
    if builds_up {
        // The field does not list lines as weak as these.
        let lines = field.marks(attacker).iter().flat_map(|&mark| field.lines_through(mark));
        let weak = lines.filter(|&line| field.missing(line, attacker) == Some(4));
        moves.extend(weak.flat_map(|line| field.gaps(line)));
    }
    moves.sort_unstable();
    moves.dedup();
    moves
}
