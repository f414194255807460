//! A reply as words, and the cells that they name.

use std::ops::Range;

use super::announcements::{AFTER_MOVE, BEFORE_MOVE, NEW_CLAUSE, is_in};
use crate::input::moves::text::atom::{self, Atom, Axis};
use crate::{Notation, Place, Target};

/// No phrase or label has more words that say nothing.
const MOST_SKIPPED: usize = 8;

/// A run of letters and digits, with what stands between it and the one before.
struct Word<'a> {
    gap: &'a str,
    /// In lower case.
    text: String,
    start: usize,
    /// The number of its line.
    line: usize,
}

pub(super) struct Words<'a> {
    words: Vec<Word<'a>>,
    /// What stands after the last.
    last_gap: &'a str,
    notation: &'a Notation,
    /// They are not if the reply names any cell by a pair or a square.
    are_numbers_cells: bool,
}

/// A place, and the index of the word after it.
pub(super) type Named = (Place, usize);

impl<'a> Words<'a> {
    /// A number keeps its sign and its fraction.
    pub fn new(text: &'a str, notation: &'a Notation) -> Self {
        let mut words = Vec::new();
        let mut gap_start = 0;
        let mut word_start = None;
        let mut line = 0;
        for (at, character) in text.char_indices().chain([(text.len(), ' ')]) {
            let (before, after) = text.split_at(at);
            let is_before_digit = after.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
            let is_in_word = match character {
                '.' => is_before_digit && before.ends_with(|c: char| c.is_ascii_digit()),
                '-' => is_before_digit && !before.ends_with(char::is_alphanumeric),
                _ => character.is_alphanumeric(),
            };
            if is_in_word {
                word_start.get_or_insert(at);
            } else if let Some(start) = word_start.take() {
                let gap = &text[gap_start..start];
                line += gap.matches('\n').count();
                words.push(Word { gap, text: text[start..at].to_lowercase(), start, line });
                gap_start = at;
            }
        }
        let mut words =
            Self { words, last_gap: &text[gap_start..], notation, are_numbers_cells: true };
        let mut cells = (0..words.len()).filter_map(|at| words.pair_or_square_at(at));
        words.are_numbers_cells = !cells.any(|place| words.is_on_board(place));
        words
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// The word with this index, or nothing past the end.
    pub fn word(&self, index: usize) -> &str {
        self.words.get(index).map_or("", |word| &word.text)
    }

    /// What stands before a word, or after the last.
    pub fn gap(&self, index: usize) -> &str {
        self.words.get(index).map_or(self.last_gap, |word| word.gap)
    }

    /// The index of the first word that begins at this offset or later.
    pub fn index_at(&self, offset: usize) -> usize {
        self.words.partition_point(|word| word.start < offset)
    }

    /// The words on the same line as this one.
    pub fn line_of(&self, index: usize) -> Range<usize> {
        let line = self.words[index].line;
        self.words.partition_point(|word| word.line < line)
            ..self.words.partition_point(|word| word.line <= line)
    }

    pub fn begins_sentence(&self, index: usize) -> bool {
        index == 0 || index >= self.len() || self.gap(index).contains(['.', '!', '?', ';', '\n'])
    }

    pub fn begins_clause(&self, index: usize) -> bool {
        self.begins_sentence(index) || is_in(NEW_CLAUSE, self.word(index))
    }

    pub fn first_not_in(&self, list: &str, from: usize) -> usize {
        from + (from..from + MOST_SKIPPED).take_while(|&at| is_in(list, self.word(at))).count()
    }

    /// The one move that follows in the same sentence.
    pub fn move_after(&self, index: usize) -> Option<Named> {
        if self.ends_phrase(index + 1) { None } else { self.move_from(index + 1) }
    }

    fn ends_phrase(&self, index: usize) -> bool {
        self.gap(index).contains(['.', '!', '?', '/'])
    }

    /// The one move that begins here, perhaps with words such as "my X at".
    pub fn move_from(&self, index: usize) -> Option<Named> {
        let at = match self.axes_at(index) {
            Some(_) => index,
            None => self.first_not_in(BEFORE_MOVE, index),
        };
        if at >= self.len() || (index + 1..=at).any(|at| self.ends_phrase(at)) {
            return None;
        }
        let (place, end) =
            self.axes_at(at).or_else(|| self.pair_at(at)).or_else(|| self.word_at(at))?;
        let has_more_numbers = !self.begins_sentence(end) && self.number(end).is_some();
        let names_order = Axis::named(self.word(end)) == Some(Axis::Column)
            && Axis::named(self.word(end + 1)) == Some(Axis::Row);
        (!has_more_numbers && !names_order && !self.is_cut_off(at..end)).then_some((place, end))
    }

    /// The cell that this word names, whatever is said of it.
    pub fn mention_at(&self, at: usize) -> Option<Place> {
        let is_column =
            self.notation.gravity && at > 0 && matches!(self.word(at - 1), "column" | "col");
        let is_length = self.word(at + 1) == "in" && self.word(at + 3) == "row";
        self.pair_or_square_at(at).or_else(|| match Atom::parse(self.word(at)) {
            Ok(Atom::Place(place)) if is_column => Some(place),
            Ok(Atom::Place(number @ Place::Number(_))) if self.are_numbers_cells => {
                (!is_length && !self.is_layout(at)).then_some(number)
            }
            _ => None,
        })
    }

    fn number(&self, index: usize) -> Option<i64> {
        atom::number(self.word(index)).ok()
    }

    fn is_on_board(&self, place: Place) -> bool {
        let is_inside = |at| self.notation.size.is_none_or(|size| size.index(at).is_some());
        matches!(self.notation.target(place), Ok(Target::Cell(at)) if is_inside(at))
    }

    /// Two of a longer run of numbers, such as a row of a matrix, are no pair.
    fn pair_or_square_at(&self, at: usize) -> Option<Place> {
        let is_joined = |second: usize| {
            matches!(self.gap(second).trim_matches(' '), "," | "][")
                && second > 0
                && self.number(second - 1).is_some()
                && self.number(second).is_some()
        };
        let is_in_brackets =
            self.gap(at).ends_with(['(', '[']) && self.gap(at + 2).starts_with([')', ']']);
        // In `0,2, 1,2` the spaces show where each pair ends.
        let is_tight = |second: usize| is_joined(second) && self.gap(second) == self.gap(at + 1);
        if is_in_brackets || (is_joined(at + 1) && !is_tight(at) && !is_tight(at + 2)) {
            return self.pair_at(at).map(|(place, _)| place);
        }
        match Atom::parse(self.word(at)) {
            Ok(Atom::Place(square @ Place::Square { .. })) => Some(square),
            _ => self.axes_at(at).map(|(place, _)| place),
        }
    }

    /// `row 0, column 2` or `x=2, y=0`.
    fn axes_at(&self, at: usize) -> Option<Named> {
        let second = if self.word(at + 2) == "and" { at + 3 } else { at + 2 };
        let axis = |at| Some((Axis::named(self.word(at))?, self.number(at + 1)?));
        match (axis(at)?, axis(second)?) {
            ((Axis::Row, row), (Axis::Column, column))
            | ((Axis::Column, column), (Axis::Row, row)) => {
                Some((Place::Axes { row, column }, second + 2))
            }
            _ => None,
        }
    }

    fn pair_at(&self, at: usize) -> Option<Named> {
        let is_pair = matches!(self.gap(at + 1).trim_matches(' '), "," | "-" | "" | "][");
        is_pair.then_some((Place::Pair(self.number(at)?, self.number(at + 1)?), at + 2))
    }

    /// A square, a number or a letter. In "3 cells" and "a corner", the last two are no moves.
    fn word_at(&self, mut at: usize) -> Option<Named> {
        if self.notation.gravity && matches!(self.word(at), "column" | "col") {
            at += 1;
        }
        let Ok(Atom::Place(place)) = Atom::parse(self.word(at)) else { return None };
        let stands_alone = self.begins_clause(at + 1)
            || !matches!(self.gap(at + 1), " " | "-" | "'")
            || is_in(AFTER_MOVE, self.word(at + 1));
        let is_move = match place {
            // One letter and a row, unlike `GPT4`.
            Place::Square { column, .. } => column < 26,
            Place::Letter(_) => stands_alone && self.notation.gravity,
            _ => {
                stands_alone
                    && (self.are_numbers_cells || self.notation.gravity)
                    && !self.is_layout(at)
            }
        };
        is_move.then_some((place, at + 1))
    }

    /// Whether a number is a cell of a drawn board, or begins an item of a list.
    fn is_layout(&self, at: usize) -> bool {
        let line = self.line_of(at);
        let is_item =
            at == line.start && line.len() > 1 && matches!(self.gap(at + 1), ". " | ") " | ". **");
        let has_bar = [at, at + 1].into_iter().any(|at| self.gap(at).contains(['|', '│']));
        let is_cell = |at: usize| !self.word(at).chars().skip(1).any(char::is_alphabetic);
        // The words right beside it are enough, and a line may be very long.
        let near = line.start.max(at.saturating_sub(MOST_SKIPPED))..line.end.min(at + MOST_SKIPPED);
        is_item || ((line.len() > 2 || has_bar) && near.into_iter().all(is_cell))
    }

    /// Whether the text ends in these words before their bracket is closed, or after a comma.
    fn is_cut_off(&self, words: Range<usize>) -> bool {
        let is_open = self.gap(words.start).trim_end().ends_with(['(', '[', '{'])
            && !self.last_gap.contains([')', ']', '}']);
        let awaits_column = words.len() == 1 && self.last_gap.trim_start().starts_with(',');
        words.end == self.len() && (is_open || awaits_column)
    }
}
