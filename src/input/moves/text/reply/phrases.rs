//! The announcements in a reply: a label such as `Move:`, a tag, or a phrase such as "I play".

use super::announcements::{BEFORE_LABEL, BEFORE_VERB, CONDITIONS, LABELS, VERBS, is_in};
use super::last_line::{is_label, is_opening};
use super::words::Words;
use crate::Place;

pub(super) struct Announcement {
    /// `None` if what is announced cannot be read.
    pub place: Option<Place>,
    /// The index of the word after it.
    pub end: usize,
}

pub(super) fn all(words: &Words) -> Vec<Announcement> {
    let mut found = Vec::new();
    let mut is_supposed = false;
    for at in 0..words.len() {
        if words.begins_clause(at) {
            is_supposed = false;
        }
        is_supposed |= is_in(CONDITIONS, words.word(at));
        if ends_label(words, at) || is_opening(words, at) {
            found.extend(after_label(words, at));
        } else if let Some(last) = end_of_phrase(words, at)
            && let Some((place, end)) = words.move_after(last)
            && !is_supposed
            && !is_doubted_after(words, end)
        {
            found.push(Announcement { place: Some(place), end });
        }
    }
    found
}

/// A label at the end of its line may head a drawing, and then announces nothing.
fn after_label(words: &Words, at: usize) -> Option<Announcement> {
    match words.move_after(at) {
        Some((place, end)) if !words.gap(end).contains('?') => {
            Some(Announcement { place: Some(place), end })
        }
        _ if words.gap(at + 1).contains('\n') => None,
        _ => Some(Announcement { place: None, end: at + 1 }),
    }
}

fn ends_label(words: &Words, index: usize) -> bool {
    const LONGEST: usize = 6;
    let has_colon = words.gap(index + 1).trim_start_matches(['*', '_', ' ']).starts_with(':');
    let mut earlier = (0..=index).rev().take(LONGEST);
    let first =
        earlier.find(|&at| words.begins_sentence(at) || words.gap(at).contains([',', ':', '>']));
    has_colon && first.is_some_and(|first| is_label((first..=index).map(|at| words.word(at))))
}

/// The index of the last word of a phrase such as "I will play" or "my move is", if one begins here.
fn end_of_phrase(words: &Words, index: usize) -> Option<usize> {
    match words.word(index) {
        "i" | "let" => {
            let verb = words.first_not_in(BEFORE_VERB, index + 1);
            is_in(VERBS, words.word(verb)).then_some(verb)
        }
        "my" | "the" | "final" => {
            let label = words.first_not_in(BEFORE_LABEL, index + 1);
            (is_in(LABELS, words.word(label)) && words.word(label + 1) == "is").then_some(label + 1)
        }
        _ => None,
    }
}

/// Whether the rest of the clause is a condition or a question.
fn is_doubted_after(words: &Words, end: usize) -> bool {
    const LONGEST: usize = 32;
    for at in end..end + LONGEST {
        if words.gap(at).contains('?') {
            return true;
        }
        if words.begins_clause(at) || words.gap(at).contains(',') {
            break;
        }
        if is_in(CONDITIONS, words.word(at)) {
            return true;
        }
    }
    false
}
