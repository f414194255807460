//! The moves that can stop a threatened series of fours. The proof of a win rests on this list being
//! whole, as every other move is taken to lose to the series.
//!
//! The attacker plays the series whatever the defender's extra mark is. That fails only if the mark
//! is on one of its cells, or if it lets the defender threaten to win on the way. Then it lies on a
//! line that lacks two of the defender's marks, either now or after some of the forced blocks. Under
//! `--exact` an extra mark can also spoil a line of the defender's, but that stops nothing. Under
//! Renju it can also change which moves are [`fouls`].

use super::field::{Field, Spot};
use super::fouls;
use super::series::Series;
use crate::Player;

pub(super) fn all(field: &mut Field, series: &Series, defender: Player) -> Vec<Spot> {
    let mut defences = series.moves.to_vec();
    // Against a four, the defender's own fours come too late.
    if series.plies() > 1 {
        defences.extend(field.gaps_of_lines(defender, 2));
    }
    defences.extend(gaps_after_blocks(field, series, defender, 2));
    defences.extend(fouls::grounds_of_series(field, series, defender.opponent()));
    defences.sort_unstable();
    defences.dedup();
    defences
}

/// The empty cells of the lines that would lack so many marks by the forced blocks of a series.
pub(super) fn gaps_after_blocks(
    field: &mut Field,
    series: &Series,
    defender: Player,
    missing: usize,
) -> Vec<Spot> {
    let attacker = defender.opponent();
    let turns = series.blocked_fours();
    let mut gaps = Vec::new();
    for &[four, block] in turns {
        field.play(four, attacker);
        let old_lines = field.count_listed(defender, missing);
        field.play(block, defender);
        let new_lines = field.lines_since(defender, missing, old_lines);
        gaps.extend(new_lines.flat_map(|line| field.gaps(line)));
    }
    for _ in turns {
        field.undo(defender);
        field.undo(attacker);
    }
    gaps
}
