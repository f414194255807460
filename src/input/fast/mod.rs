//! The fast path. One program prints all its boards alike, so one of them is kept
//! as a `stencil`, and a later one that matches it needs no parsing; one that does not goes to the
//! general reader, which alone reports errors. Where only states are wanted, a `bitboard` finds
//! them in the text itself. Games differ in length, so theirs is a parser for a `plain_game`.

mod bitboard;
mod gaps;
mod learn;
pub(super) mod plain_game;
mod stencil;

use self::bitboard::Bitboard;
use self::stencil::Stencil;
use super::Record;
use super::frame::Frame;
use crate::{Board, Rules, State};

pub(super) use self::bitboard::OVERREAD;

/// Learning costs a few readings, so in a stream with no one form it is tried only this often.
const MISSES_PER_LESSON: u64 = 256;

#[derive(Default)]
pub(super) struct FastPath {
    stencil: Option<Stencil>,
    /// The stencil's bitboard under these rules, if it has one.
    bitboard: Option<(Rules, Option<Bitboard>)>,
    misses: u64,
    states: Vec<State>,
}

impl FastPath {
    /// Reads the next board if it matches the stencil; `record` then lends it.
    #[inline]
    pub fn advance(&mut self, frame: &mut Frame) -> bool {
        if self.stencil.as_mut().is_some_and(|stencil| stencil.read(frame)) {
            return true;
        }
        self.misses += 1;
        let is_due = self.misses > 1
            && (self.misses.is_power_of_two() || self.misses.is_multiple_of(MISSES_PER_LESSON));
        if is_due && let Some(stencil) = learn::from_next_board(frame) {
            (self.stencil, self.bitboard) = (Some(stencil), None);
        }
        false
    }

    #[inline]
    pub fn record(&self) -> Option<Record<'_, Board>> {
        self.stencil.as_ref().map(Stencil::record)
    }

    /// Judges boards for as long as they match the stencil, are good, and have been read in.
    pub fn states(&mut self, frame: &mut Frame, rules: &Rules) -> &[State] {
        self.states.clear();
        if let Some(stencil) = self.stencil.as_ref().filter(|stencil| stencil.is_ready(frame)) {
            if self.bitboard.as_ref().is_none_or(|(known, _)| known != rules) {
                self.bitboard = Some((*rules, Bitboard::new(stencil, rules, &frame.options)));
            }
            if let Some((_, Some(bitboard))) = &self.bitboard {
                let length = bitboard.judge_all(stencil, &frame.source, &mut self.states);
                frame.source.consume_lines(length, stencil.lines * self.states.len() as u64);
            }
        }
        &self.states
    }
}
