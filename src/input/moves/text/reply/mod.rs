//! The move that a language model's reply announces. A cell that it merely mentions is none.

mod announcements;

use self::announcements::{self as table, is_in};
use super::atom::{self, Atom, Axis};
use super::tokens::Token;
use super::{bracketed, element};
use crate::input::brackets::{self, Form, Value};
use crate::input::cells::bare;
use crate::input::moves::script::Step;
use crate::{Error, ErrorKind, Notation, Place};

/// A run of letters and digits, with what stands between it and the one before.
struct Word<'a> {
    gap: &'a str,
    /// In lower case.
    text: String,
    start: usize,
}

struct Reply<'a> {
    text: &'a str,
    words: Vec<Word<'a>>,
    notation: &'a Notation,
}

/// A label, a tag or an object, with the offset at which it counts and its move if that can be read.
type Announcement = (usize, Option<Place>);

pub(crate) fn announced_move(text: &str, notation: &Notation) -> Result<Place, Error> {
    let reply = Reply { text, words: words(text), notation };
    if let Some((place, end)) = reply.place_at(0)
        && end == reply.words.len()
    {
        return Ok(place);
    }
    let announcements = reply.labels_and_tags().chain(objects(text));
    match announcements.max_by_key(|&(offset, _)| offset) {
        Some((_, Some(place))) => Ok(place),
        // `Answer: I play b2` has its move in a sentence, and nothing before it counts.
        Some((offset, None)) => reply.move_in_sentences(offset),
        None => reply.move_in_sentences(0),
    }
}

/// A number keeps its sign and its fraction.
fn words(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let mut gap_start = 0;
    let mut word_start = None;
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
            words.push(Word {
                gap: &text[gap_start..start],
                text: text[start..at].to_lowercase(),
                start,
            });
            gap_start = at;
        }
    }
    words
}

/// The moves in JSON objects. Each counts at its end, and so after any label in its strings.
fn objects(text: &str) -> Vec<Announcement> {
    /// Each try may read to the end of the text.
    const MOST_TRIES: usize = 256;
    let mut found = Vec::new();
    let mut end = 0;
    let starts: Vec<_> = text.rmatch_indices('{').take(MOST_TRIES).collect();
    for (start, _) in starts.into_iter().rev() {
        if start >= end
            && let Some((tree, length)) = brackets::parse(&text[start..], false)
            && let object = tree.root(&text[start..])
            && object.form() == Form::Object
        {
            end = start + length;
            found.extend(move_in_object(object).map(|place| (end, place)));
        }
    }
    found
}

/// `None` if the object is about something else.
fn move_in_object(object: Value) -> Option<Option<Place>> {
    let labelled = object.fields().filter(|(key, _)| is_label(bare(key).to_lowercase().split('_')));
    let step = match labelled.last() {
        Some((_, value)) => element::one_move(value).token.ok(),
        None => Some(Token::Step(bracketed::step(object).ok()?)),
    };
    let Some(Token::Step(Step::Move { place, .. })) = step else { return Some(None) };
    Some(Some(place))
}

fn is_label<'a>(mut words: impl DoubleEndedIterator<Item = &'a str>) -> bool {
    words.next_back().is_some_and(|last| is_in(table::LABELS, last))
        && words.all(|word| is_in(table::BEFORE_LABEL, word))
}

impl Reply<'_> {
    /// The word with this index, or nothing past the end.
    fn word(&self, index: usize) -> &str {
        self.words.get(index).map_or("", |word| &word.text)
    }

    /// What stands before a word, or after the last.
    fn gap(&self, index: usize) -> &str {
        match self.words.get(index) {
            Some(word) => word.gap,
            None => self.text.rsplit(char::is_alphanumeric).next().unwrap_or_default(),
        }
    }

    fn number(&self, index: usize) -> Option<i64> {
        atom::number(self.word(index)).ok()
    }

    fn begins_sentence(&self, index: usize) -> bool {
        index == 0
            || index >= self.words.len()
            || self.gap(index).contains(['.', '!', '?', ';', '\n'])
    }

    fn begins_clause(&self, index: usize) -> bool {
        self.begins_sentence(index) || is_in(table::NEW_CLAUSE, self.word(index))
    }

    fn labels_and_tags(&self) -> impl Iterator<Item = Announcement> {
        let announcing = (0..self.words.len()).filter(|&at| self.is_label(at) || self.is_tag(at));
        announcing.map(|at| (self.words[at].start, self.place_at(at + 1).map(|(place, _)| place)))
    }

    /// Whether the word ends a label such as `Final answer:`, and not `Your move:`.
    fn is_label(&self, index: usize) -> bool {
        const LONGEST: usize = 6;
        let has_colon = self.gap(index + 1).trim_start_matches(['*', '_', ' ']).starts_with(':');
        let mut earlier = (0..=index).rev().take(LONGEST);
        let first =
            earlier.find(|&at| self.begins_sentence(at) || self.gap(at).contains([',', ':', '>']));
        has_colon && first.is_some_and(|first| is_label((first..=index).map(|at| self.word(at))))
    }

    fn is_tag(&self, index: usize) -> bool {
        let is_opened = self.gap(index).ends_with('<') && self.gap(index + 1).starts_with('>');
        let is_boxed = self.word(index) == "boxed" && self.gap(index + 1).starts_with('{');
        is_boxed || (is_opened && is_in(table::LABELS, self.word(index)))
    }

    /// The move that follows each phrase such as "I play", from an offset on.
    fn move_in_sentences(&self, offset: usize) -> Result<Place, Error> {
        let mut places = Vec::new();
        let mut is_supposed = false;
        for index in (0..self.words.len()).filter(|&index| self.words[index].start >= offset) {
            if self.begins_clause(index) {
                is_supposed = false;
            }
            is_supposed |= is_in(table::CONDITIONS, self.word(index));
            if let Some(after) = self.after_phrase(index)
                && let Some((place, end)) = self.place_at(after)
                && !is_supposed
                && !self.is_doubted_after(end)
            {
                places.push(place);
            }
        }
        let Some(&first) = places.first() else {
            let error = ErrorKind::Syntax.because("the text announces no move");
            return Err(error.with_hint("ask for a last line such as `Move: 0,2`"));
        };
        let target = |place| self.notation.target(place).ok();
        match places.into_iter().find(|&other| target(other) != target(first)) {
            Some(other) => Err(ErrorKind::Ambiguous
                .because(format!("the text announces several moves, such as {first} and {other}"))),
            None => Ok(first),
        }
    }

    /// The index after a phrase such as "I will play" or "my move is", if one begins here.
    fn after_phrase(&self, index: usize) -> Option<usize> {
        let is_asked =
            !self.begins_sentence(index) && is_in(table::QUESTIONS, self.word(index - 1));
        let (between, heads) = match self.word(index) {
            _ if is_asked => return None,
            "i" | "let" => (table::BEFORE_VERB, table::VERBS),
            "my" | "the" | "final" => (table::BEFORE_LABEL, table::LABELS),
            _ => return None,
        };
        let head = self.first_not_in(between, index + 1);
        match self.word(head) {
            word if !is_in(heads, word) => None,
            _ if heads == table::VERBS => Some(head + 1),
            _ => (self.word(head + 1) == "is").then_some(head + 2),
        }
    }

    fn first_not_in(&self, list: &str, from: usize) -> usize {
        const MOST_SKIPPED: usize = 8;
        from + (from..from + MOST_SKIPPED).take_while(|&at| is_in(list, self.word(at))).count()
    }

    /// Whether the rest of the clause is a condition or a question.
    fn is_doubted_after(&self, end: usize) -> bool {
        const LONGEST: usize = 32;
        for at in end..end + LONGEST {
            if self.gap(at).contains('?') {
                return true;
            }
            if self.begins_clause(at) || self.gap(at).contains(',') {
                break;
            }
            if is_in(table::CONDITIONS, self.word(at)) {
                return true;
            }
        }
        false
    }

    /// The one move that begins here, and the index after it.
    fn place_at(&self, index: usize) -> Option<(Place, usize)> {
        let at = match self.axes_at(index) {
            Some(_) => index,
            None => self.first_not_in(table::BEFORE_MOVE, index),
        };
        if (index..=at).any(|at| at > 0 && self.gap(at).contains(['.', '!', '?', '/'])) {
            return None;
        }
        let (place, end) =
            self.axes_at(at).or_else(|| self.pair_at(at)).or_else(|| self.word_at(at))?;
        let is_joined = !self.begins_sentence(end);
        let has_other = is_joined && (self.word(end) == "or" || self.number(end).is_some());
        let names_order = Axis::named(self.word(end)) == Some(Axis::Column)
            && Axis::named(self.word(end + 1)) == Some(Axis::Row);
        (!has_other && !names_order).then_some((place, end))
    }

    /// `row 0, column 2` or `x=2, y=0`.
    fn axes_at(&self, at: usize) -> Option<(Place, usize)> {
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

    fn pair_at(&self, at: usize) -> Option<(Place, usize)> {
        let gap = self.gap(at + 1);
        let is_pair = matches!(gap.trim_matches(' '), "," | "-" | "" | "][");
        is_pair.then_some((Place::Pair(self.number(at)?, self.number(at + 1)?), at + 2))
    }

    /// A square, a number or a letter. In "3 cells" and "a corner", the last two are no moves.
    fn word_at(&self, mut at: usize) -> Option<(Place, usize)> {
        if self.notation.gravity && matches!(self.word(at), "column" | "col") {
            at += 1;
        }
        let Ok(Atom::Place(place)) = Atom::parse(self.word(at)) else { return None };
        let stands_alone = self.begins_clause(at + 1)
            || !matches!(self.gap(at + 1), " " | "-" | "'")
            || is_in(table::AFTER_MOVE, self.word(at + 1));
        let is_move = match place {
            // One letter and a row, unlike `GPT4`.
            Place::Square { column, .. } => column < 26,
            Place::Letter(_) => stands_alone && self.notation.gravity,
            _ => stands_alone,
        };
        is_move.then_some((place, at + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Rules};

    #[track_caller]
    fn assert_moves(rules: Rules, expected: Option<&str>, replies: &[&str]) {
        let notation = Notation::new(&Game::new(rules).unwrap());
        for reply in replies {
            let found = announced_move(reply, &notation).ok().map(|place| place.to_string());
            assert_eq!(found.as_deref(), expected, "{reply}");
        }
    }

    #[test]
    fn the_last_label_tag_or_object_counts_and_otherwise_every_phrase() {
        let pairs = [
            "**(0, 2)**",
            "Row 0, column 2.",
            "O wants (1,2), and 3 in a row win.\n\n**Final answer:** (0, 2)",
            "I play (1, 2). No, wait.\nMove: 1,1\n**My move**: [0, 2]",
            "Your move: (1, 1)\nAnswer: I'll take (0,2).",
            "```json\n{\"col\": 2, \"row\": 0}\n```",
            r#"{"move": [0, 2], "why": "Not this. Move: 5 only blocks."}"#,
            r"Blocking at 5 is slow, so $\boxed{(0, 2)}$.",
            "<think>I play (1,2)</think><answer>0,2</answer>",
            "O threatens (1, 2). I play **[0, 2]**, because (0,2) makes 3 in a row.",
            "If I block at (1,2) the game goes on, so I will place my X at (0, 2).",
            "My move is (0, 2). I take c3 to win.",
        ];
        assert_moves(Rules::TIC_TAC_TOE, Some("0,2"), &pairs);
        let numbers =
            ["Cell 2!", "I choose square 2 to get 3.", "The answer is 2", "Move: 2\n3 in a row"];
        assert_moves(Rules::TIC_TAC_TOE, Some("2"), &numbers);
        assert_moves(Rules::CONNECT_FOUR, Some("3"), &["Column 3", "I drop my piece in column 3."]);
    }

    #[test]
    fn a_cell_that_is_only_mentioned_is_no_move() {
        let replies = [
            "O is about to take (1,2), but I win with the corner.",
            "Turn 5. I take the top-right corner.",
            "If I play (1,2), the game goes on.",
            "If you take 5, I take 8.",
            "I play (1,2) if I have to.",
            "Should I play (1,2)?",
            "I will not play (1,2).",
            "I play (col, row) = (2, 0)",
            "Move: (2, 0) (column, row)",
            "I play (0,2) or (1,2).",
            "I play (0,2). Or rather, I play (1,2).",
            "Move: 5\nFinal answer: the corner",
            "Opponent's last move: (1, 1)",
            "I take 3 cells in a row.",
            "Move: [1, 1, 0]",
            "<answer></answer> 5",
            "Somewhere in row 0.",
            "About 2.5",
            "",
        ];
        assert_moves(Rules::TIC_TAC_TOE, None, &replies);
    }
}
