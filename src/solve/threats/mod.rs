//! Wins by threats, in games without gravity.
//!
//! The defender has few choices against a threat, so this sees many times further than the exact
//! search. What it finds is a proof of the win, but there may be a shorter one.

// Each group uses only those above it.
mod field;

mod series;

mod fouls;

mod candidates;
mod defences;
mod fours;
mod graph;
mod promise;

mod line;
mod zone;

mod prover;

mod search;
mod sweep;

#[cfg(test)]
mod checker;
#[cfg(test)]
#[path = "../../../tests/library/naive_fouls.rs"]
mod naive_fouls;
#[cfg(test)]
mod tests;

pub(super) use self::line::ForcedWin;
pub(super) use self::search::ThreatSearch;
pub(super) use self::sweep::Sweep;
