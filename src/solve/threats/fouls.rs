//! Renju's fouls in a proof. Whether a move is one can turn on marks that are far from it, so a proof
//! that relies on the answer has to try the defender's mark on every cell that the test has read.

use std::cell::RefCell;

use super::field::{Field, Spot};
use super::series::{Series, SeriesEnd};
use crate::foul::{foul_at, looks_like_foul};
use crate::{Cell, Player};

pub(super) fn is_foul(field: &Field, spot: Spot, player: Player) -> bool {
    field.has_fouls(player)
        && is_crowded(field, spot)
        && foul_at(field.position(spot), |at| field.cell(at)).is_some()
}

/// A quick test, which every foul passes: several lines through the cell lack few of X's marks.
fn is_crowded(field: &Field, spot: Spot) -> bool {
    let mut shapes = 0;
    for tally in field.tally_lines(spot)[Player::X as usize] {
        let [fours, threes, ..] = tally.to_le_bytes();
        shapes += fours.max(u8::from(threes >= 2));
    }
    shapes >= 2
}

/// The empty cells in which a mark could change whether a move is a foul. Where it does not even look
/// like one, no mark of O's can, and no proof relies on what a mark of X's would do.
pub(super) fn grounds(field: &Field, spot: Spot, player: Player) -> Vec<Spot> {
    if !field.has_fouls(player) || !is_crowded(field, spot) {
        return Vec::new();
    }
    let at = field.position(spot);
    if !looks_like_foul(at, |at| field.cell(at)) {
        return Vec::new();
    }
    let read = RefCell::new(Vec::new());
    foul_at(at, |at| {
        let cell = field.cell(at);
        if cell == Some(Cell::Empty) {
            read.borrow_mut().push(field.spot(at));
        }
        cell
    });
    read.into_inner()
}

/// The grounds of all that a series takes for granted: that X's fours are no fouls, or that X's last
/// block is one.
pub(super) fn grounds_of_series(field: &mut Field, series: &Series, attacker: Player) -> Vec<Spot> {
    let mut all = Vec::new();
    if !field.has_fouls(attacker) && series.end == SeriesEnd::Win {
        return all;
    }
    let before_win = series.moves_before_win();
    let players = [attacker, attacker.opponent()];
    for (ply, &spot) in before_win.iter().enumerate() {
        let player = players[ply % 2];
        if player == attacker || ply + 1 == before_win.len() {
            all.extend(grounds(field, spot, player));
        }
        field.play(spot, player);
    }
    for ply in (0..before_win.len()).rev() {
        field.undo(players[ply % 2]);
    }
    all
}
