//! The fast path. One program prints all its boards alike, so one of them is kept
//! as a `stencil`, and a later one that matches it needs no parsing; one that does not goes to the
//! general reader, which alone reports errors. Where only states are wanted, a `bitboard` finds
//! them in the text itself.

mod alphabet;
mod bitboard;
mod body;
mod learn;
mod segments;
mod stencil;

use self::bitboard::Bitboard;
use self::stencil::Stencil;
use crate::input::general::Reader;
use crate::input::records::{Entry, Record};
use crate::{Board, Rules, State};

/// Learning costs a few readings, so in a stream with no one form it is tried only this often.
const MISSES_BETWEEN_TRIES: u64 = 1024;
/// Trying a stencil costs a little too, so one that no longer fits is dropped.
const MOST_MISSES_IN_A_ROW: u64 = 6;

#[derive(Default)]
pub(super) struct FastPath {
    stencil: Option<Stencil>,
    /// The stencil's bitboard under these rules, if it has one.
    bitboard: Option<(Rules, Option<Bitboard>)>,
    misses: u64,
    misses_in_a_row: u64,
    states: Vec<State>,
}

impl FastPath {
    /// Reads the next board if it matches the stencil; `record` then lends it.
    pub fn advance(&mut self, reader: &mut Reader) -> bool {
        let Some(text) = &mut reader.text else { return false };
        let Some(detector) = text.detector() else { return false };
        if let Some(stencil) = &mut self.stencil
            && stencil.read(detector)
        {
            text.set_last_board(&stencil.board);
            self.misses_in_a_row = 0;
            return true;
        }
        self.misses += 1;
        self.misses_in_a_row += 1;
        if self.misses_in_a_row == MOST_MISSES_IN_A_ROW {
            self.stencil = None;
        }
        let is_due =
            self.misses.is_power_of_two() || self.misses.is_multiple_of(MISSES_BETWEEN_TRIES);
        if is_due
            && let Some(context) = detector.context()
            && let ahead = detector.stream().source.window()
            && let Some(stencil) = learn::stencil(ahead, context, &reader.options)
        {
            self.stencil = Some(stencil);
            self.bitboard = None;
            self.misses_in_a_row = 0;
        }
        false
    }

    pub fn record(&self) -> Option<Record<'_, Board>> {
        self.stencil.as_ref().map(|stencil| stencil.tags.record(stencil.line, Ok(&stencil.board)))
    }

    pub fn entry(&self) -> Option<Entry> {
        let Stencil { line, tags, board, .. } = self.stencil.as_ref()?;
        Some(Entry { line: *line, tags: tags.clone(), board: Ok(board.clone()), refused: None })
    }

    /// Judges boards for as long as they match the stencil, are good, and have been read in.
    pub fn states(&mut self, reader: &mut Reader, rules: &Rules) -> &[State] {
        self.states.clear();
        let Some(text) = &mut reader.text else { return &[] };
        let Some(detector) = text.detector() else { return &[] };
        let Some(stencil) = &mut self.stencil else { return &[] };
        if !stencil.applies(detector) {
            return &[];
        }
        if self.bitboard.as_ref().is_none_or(|(known, _)| known != rules) {
            self.bitboard = Some((*rules, Bitboard::new(stencil, rules, &reader.options)));
        }
        let source = &mut detector.stream().source;
        let last_record = match &self.bitboard {
            Some((_, Some(bitboard))) => {
                bitboard.judge_all(source.window().as_bytes(), &mut self.states)
            }
            _ => stencil.judge_all(source.window(), rules, &mut self.states),
        };
        if !self.states.is_empty() {
            stencil.fill(&source.window()[last_record.start..]);
            source.consume_lines(last_record.end, stencil.lines * self.states.len() as u64);
            text.set_last_board(&stencil.board);
            self.misses_in_a_row = 0;
        }
        &self.states
    }
}
