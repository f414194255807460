//! Making a stencil. It knows nothing of syntax: it guesses which bytes are the cells, and asks the
//! general reader whether other marks in those places read as they should.

use std::ops::Range;
use std::rc::Rc;

use super::alphabet::{self, Alphabet};
use super::segments::{LIST_LEVELS, Segment, ShortText, Slot, value_length};
use super::stencil::Stencil;
use crate::input::brackets::{self, Value};
use crate::input::detect::Context;
use crate::input::general::Text;
use crate::input::records::{Entry, find, key_is};
use crate::input::source::{Passage, Source, newlines, range_of};
use crate::input::text::characters;
use crate::input::{Options, Search};
use crate::{Board, Cell};

/// A longer record has too little punctuation for its cells to be worth a stencil.
const LONGEST_RECORD: usize = 64 << 10;

/// The boards on which readings differ if on any: all empty, all full, and counting.
const TRIALS: [fn(usize) -> Cell; 4] =
    [|_| Cell::Empty, |_| Cell::X, |_| Cell::O, |index| Cell::ALL[index % 3]];

/// The parts of a record that vary, in order.
type Slots = Vec<(Range<usize>, Slot)>;

/// A good record, as the general reader read it.
struct Sample<'a> {
    text: &'a str,
    board: &'a Board,
    id: Option<&'a str>,
    context: Context,
    options: &'a Rc<Options>,
}

/// The stencil of the first record in the text, if all of it is there and it shows all three marks.
pub(super) fn stencil(ahead: &str, context: Context, options: &Rc<Options>) -> Option<Stencil> {
    // What these make of a record depends on more than its cells.
    if !options.fields.is_empty() || options.planes.is_some() || options.search != Search::Off {
        return None;
    }
    let ahead = ahead.get(..LONGEST_RECORD).unwrap_or(ahead);
    let (entry, length) = read_alone(ahead, context, options)?;
    let text = &ahead[..length];
    let reads_other_keys = options.reads_fouls() || options.reads_turns;
    if options.asked_player_key().is_some() || (reads_other_keys && text.contains(['{', '='])) {
        return None;
    }
    let board = entry.board.ok()?;
    let sample = Sample { text, board: &board, id: entry.tags.id.as_deref(), context, options };
    let (marks, slots) = sample.varying_parts()?;
    Some(Stencil {
        context,
        segments: segments(text.as_bytes(), slots),
        marks,
        lines: newlines(text),
        lines_before: entry.line - 1,
        line: 0,
        tags: entry.tags,
        board,
    })
}

/// The first record of the text and its length, if the general reader needs no byte past the text
/// to read it, and ends in the context in which it began.
fn read_alone(text: &str, context: Context, options: &Rc<Options>) -> Option<(Entry, usize)> {
    let mut reader = Text::new(Source::of(Passage::of(text)), options, context);
    let entry = reader.next()?;
    let detector = reader.detector().filter(|detector| detector.context() == Some(context))?;
    let source = &detector.stream().source;
    (!source.has_ended).then(|| (entry, text.len() - source.window().len()))
}

impl Sample<'_> {
    /// Its three marks, and where its cells and its other values are.
    fn varying_parts(&self) -> Option<([ShortText; 3], Slots)> {
        let options = self.options;
        let record = self.text.trim_start_matches([',', ' ', '\t', '\n']);
        let (tree, _) = brackets::parse(record, options.has_hash_comments()).unwrap_or_default();
        let root = tree.root(record);
        let under_key = find(root, &options.board_key).ok()?;
        let content = under_key.map_or(self.text, Value::text);

        let is_grid = self.text.trim().contains('\n') || content.contains('\\');
        // Whether an edge of a grid holds labels can turn on its marks.
        if is_grid && (options.labels || options.size.is_none()) {
            return None;
        }
        // A cell is a character, a value in brackets or a word.
        let cuts: [Vec<_>; 3] = [
            characters(content).collect(),
            under_key.unwrap_or(root).leaves().collect(),
            content.split([' ', '\t', '\n', ',', ';', '|', '[', ']']).collect(),
        ];
        let (alphabet, mut slots) = cuts.iter().find_map(|cut| self.proven_cells(cut, is_grid))?;
        slots.extend(self.values_beside(root, range_of(content, self.text)));
        slots.sort_by_key(|(range, _)| range.start);
        Some((alphabet.map(|mark| ShortText::new(mark.as_bytes())), slots))
    }

    /// The first guess at the cells among these tokens that passes every trial.
    fn proven_cells<'t>(&self, tokens: &[&'t str], is_grid: bool) -> Option<(Alphabet<'t>, Slots)> {
        for alphabet in alphabet::guesses(tokens, is_grid, &self.options.marks) {
            // With no size, spaces that fall between all the marks may be gaps.
            if alphabet[Cell::Empty as usize] == " " && self.options.size.is_none() {
                continue;
            }
            let Some(cells) = self.find_cells(tokens, alphabet) else { continue };
            if TRIALS.into_iter().all(|trial| self.passes(trial, &cells, alphabet)) {
                return Some((alphabet, cells));
            }
        }
        None
    }

    /// Where the cells are, if the tokens of this alphabet spell the board.
    fn find_cells(&self, tokens: &[&str], alphabet: Alphabet) -> Option<Slots> {
        let board = self.board;
        let marks: Vec<_> = tokens.iter().filter(|token| alphabet.contains(token)).collect();
        if marks.len() != board.cells().len() {
            return None;
        }
        let mut cells = Slots::new();
        for (written, &mark) in marks.into_iter().enumerate() {
            let index = board.order.upright(written, board.size());
            if mark != alphabet[board.cells()[index] as usize] {
                return None;
            }
            cells.push((range_of(mark, self.text), Slot::Cell(index)));
        }
        Some(cells)
    }

    /// Whether the record reads as the trial's board, once that board's marks are in its cells.
    fn passes(&self, trial: fn(usize) -> Cell, cells: &Slots, alphabet: Alphabet) -> bool {
        let mut text = self.text.to_owned();
        for (range, slot) in cells.iter().rev() {
            if let &Slot::Cell(index) = slot {
                text.replace_range(range.clone(), alphabet[trial(index) as usize]);
            }
        }
        let Some((entry, length)) = read_alone(&text, self.context, self.options) else {
            return false;
        };
        let meant: Vec<_> = (0..cells.len()).map(trial).collect();
        let has_board = entry.board.is_ok_and(|board| board.cells() == meant);
        // An id may be a part of the board, and then changes with it.
        has_board && length == text.len() && entry.tags.id.as_deref() == self.id
    }

    /// The plain values of an object that may change: those that hold no part of its board or its
    /// id, and the id itself.
    fn values_beside(&self, object: Value, board: Range<usize>) -> Slots {
        let id_key = self.options.id_key.as_str();
        let first_step = id_key.split('.').next().unwrap_or_default();
        // An id that stands twice has to be compared with itself, so both are fixed text.
        let ids = object.fields().filter(|(key, _)| key_is(key, id_key)).count();
        let has_one_id = self.id.is_some() && ids == 1;
        let mut values = Slots::new();
        for (key, value) in object.fields() {
            let range = range_of(value.text(), self.text);
            let is_id = has_one_id && key_is(key, id_key);
            let leads_to_id = key_is(key, id_key) || key_is(key, first_step);
            let is_beside = range.end <= board.start || board.end <= range.start;
            let is_plain = value_length(value.text().as_bytes(), LIST_LEVELS) == Some(range.len());
            if is_beside && is_plain && (is_id || !leads_to_id) {
                values.push((range, Slot::Value { is_id }));
            }
        }
        values
    }
}

/// Cuts the fixed text around the slots into pieces that can each be compared at once.
fn segments(text: &[u8], slots: Slots) -> Vec<Segment> {
    let mut segments = Vec::new();
    let mut at = 0;
    for (range, then) in slots.into_iter().chain([(text.len()..text.len(), Slot::Nothing)]) {
        while range.start - at > ShortText::LONGEST {
            let fixed = ShortText::new(&text[at..at + ShortText::LONGEST]);
            segments.push(Segment { fixed, then: Slot::Nothing });
            at += ShortText::LONGEST;
        }
        segments.push(Segment { fixed: ShortText::new(&text[at..range.start]), then });
        at = range.end;
    }
    segments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stencil_is_made_only_where_any_marks_read_alike() {
        for (record, is_learned) in [
            ("[[1,2,0],[0,0,0],[0,0,0]]\n", true),
            ("{\"id\":7,\"board\":\"XO.......\"}\n", true),
            ("X O .\n. . .\n. . .\n\n", true),
            // It does not show how O is written.
            ("[[1,0,0],[0,0,0],[0,0,0]]\n", false),
            // A row of dashes could be a rule.
            ("X O -\n- - X\n- O -\n\n", false),
            ("[[1,2,0],[0,0,0]]\n", false),
        ] {
            let options = Rc::default();
            let text = record.repeat(3);
            let mut reader = Text::new(Source::new(text.as_bytes()), &options, Context::default());
            reader.next();
            let context = reader.detector().unwrap().context().unwrap();
            assert_eq!(stencil(&text, context, &options).is_some(), is_learned, "{record}");
        }
    }
}
