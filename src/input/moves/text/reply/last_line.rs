//! A reply whose last line is only a move, perhaps after a label and in some decoration.

use super::announcements::{BEFORE_LABEL, LABELS, is_in};
use super::words::Words;
use crate::Place;

/// The tags of HTML that may stand around a move.
const EMPHASIS: &str = "b strong em code p";

pub(super) fn only_move(words: &Words) -> Option<Place> {
    let end = (0..words.len()).rev().find(|&at| !is_closing(words, at))? + 1;
    let line = words.line_of(end - 1);
    let mut at = after_openings(words, line.start);
    let colon = (at + 1..end).find(|&next| words.gap(next).contains(':'));
    if let Some(after) = colon.filter(|&after| is_label((at..after).map(|at| words.word(at)))) {
        at = after_openings(words, after);
    }
    let (place, after_move) = move_on_its_line(words, at)?;
    let is_doubted = words.gap(end).contains('?');
    (after_move == end && !is_doubted && !is_later_item(words, line.start)).then_some(place)
}

/// Whether these words are a label such as "Final answer", and not "Your move".
pub(super) fn is_label<'a>(mut words: impl DoubleEndedIterator<Item = &'a str>) -> bool {
    words.next_back().is_some_and(|last| is_in(LABELS, last))
        && words.all(|word| is_in(BEFORE_LABEL, word))
}

/// Whether a word is the name of a tag such as `<move>`, or of `\boxed{`.
pub(super) fn is_opening(words: &Words, at: usize) -> bool {
    let is_tag = words.gap(at).ends_with('<') && words.gap(at + 1).starts_with('>');
    let is_box = words.word(at) == "boxed" && words.gap(at + 1).starts_with('{');
    is_box || (is_tag && is_in(LABELS, words.word(at)))
}

fn is_closing(words: &Words, at: usize) -> bool {
    words.gap(at).ends_with("</") && words.gap(at + 1).starts_with('>')
}

fn after_openings(words: &Words, mut at: usize) -> usize {
    let is_emphasis = |at| words.gap(at).ends_with('<') && is_in(EMPHASIS, words.word(at));
    while is_opening(words, at) || is_emphasis(at) {
        at += 1;
    }
    at
}

/// The last row of a drawing, such as `X 8 9`, is no move with its mark.
fn move_on_its_line(words: &Words, at: usize) -> Option<(Place, usize)> {
    let (place, end) = words.move_from(at)?;
    let has_mark = (at..end).any(|at| matches!(words.word(at), "x" | "o"));
    let may_be_row = match place {
        Place::Number(_) => has_mark,
        Place::Pair(..) => (has_mark && words.gap(end - 1) == " ") || words.gap(end - 1) == " - ",
        _ => false,
    };
    (!may_be_row).then_some((place, end))
}

/// The last of several items in a list is one candidate among others.
fn is_later_item(words: &Words, first: usize) -> bool {
    let has_bullet = |at: usize| {
        let indent = words.gap(at).rsplit('\n').next().unwrap_or_default().trim_start();
        ["- ", "* ", "• "].iter().any(|bullet| indent.starts_with(bullet))
    };
    first > 0 && has_bullet(first) && has_bullet(words.line_of(first - 1).start)
}
