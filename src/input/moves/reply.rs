//! The one move that a language model's reply names, among its other words.

use super::step::{self, Atom, Axis};
use crate::input::source::quote;
use crate::{Error, ErrorKind, Notation, Place};

/// A run of letters and digits, with what stands between it and the one before.
#[derive(Clone, Copy)]
struct Word<'a> {
    gap: &'a str,
    text: &'a str,
}

/// The only cell that the text names as a pair, a square or an object, or else its only number.
pub(super) fn only_move(text: &str, notation: &Notation) -> Result<Place, Error> {
    let words = words(text);
    let mut places = cells(&words);
    if places.is_empty() {
        places = numbers(&words, notation.gravity)?;
    }
    let Some(&first) = places.first() else {
        return Err(ErrorKind::Syntax.because("the text names no move"));
    };
    let is_same = |other: &Place| {
        *other == first
            || notation.target(*other).is_ok_and(|target| notation.target(first) == Ok(target))
    };
    match places.into_iter().find(|other| !is_same(other)) {
        Some(other) => Err(ErrorKind::Ambiguous
            .because(format!("the text names several moves, such as {first} and {other}"))),
        None => Ok(first),
    }
}

/// A number keeps its sign and its fraction.
fn words(text: &str) -> Vec<Word<'_>> {
    let bytes = text.as_bytes();
    let is_digit =
        |at: Option<usize>| at.and_then(|at| bytes.get(at)).is_some_and(u8::is_ascii_digit);
    let is_in_word = |at: usize, character: char| match character {
        '.' => is_digit(at.checked_sub(1)) && is_digit(Some(at + 1)),
        '-' => is_digit(Some(at + 1)) && !text[..at].ends_with(char::is_alphanumeric),
        _ => character.is_alphanumeric(),
    };
    let mut words = Vec::new();
    let mut gap_start = 0;
    let mut word_start = None;
    for (at, character) in text.char_indices().chain([(text.len(), ' ')]) {
        if is_in_word(at, character) {
            word_start.get_or_insert(at);
        } else if let Some(start) = word_start.take() {
            words.push(Word { gap: &text[gap_start..start], text: &text[start..at] });
            gap_start = at;
        }
    }
    words
}

fn cells(words: &[Word]) -> Vec<Place> {
    let mut places: Vec<_> = words.iter().filter_map(square).collect();
    // Three numbers or more in a list are no pair, and may be a board's row.
    let is_joined = |one: &Word, next: &Word| {
        next.gap.trim() == "," && number(one).is_some() && number(next).is_some()
    };
    for list in words.chunk_by(is_joined) {
        if let [row, column] = list {
            places.extend(
                number(row).zip(number(column)).map(|(row, column)| Place::Pair(row, column)),
            );
        }
    }
    for four in words.windows(4) {
        match (coordinate(&four[0], &four[1]), coordinate(&four[2], &four[3])) {
            (Some((Axis::Row, row)), Some((Axis::Column, column)))
            | (Some((Axis::Column, column)), Some((Axis::Row, row))) => {
                places.push(Place::Pair(row, column));
            }
            _ => {}
        }
    }
    places
}

fn number(word: &Word) -> Option<i64> {
    step::number(word.text).ok()
}

/// One letter and a row, unlike `GPT4`.
fn square(word: &Word) -> Option<Place> {
    match Atom::parse(word.text) {
        Ok(Atom::Place(square @ Place::Square { column: 0..26, .. })) => Some(square),
        _ => None,
    }
}

/// `row 0`, `"col": 2` or `x=1`. In `X 1`, the letter is a player.
fn coordinate(name: &Word, value: &Word) -> Option<(Axis, i64)> {
    if name.text.len() == 1 && !value.gap.contains([':', '=']) {
        return None;
    }
    Some((Axis::named(name.text)?, number(value)?))
}

fn numbers(words: &[Word], gravity: bool) -> Result<Vec<Place>, Error> {
    let mut places = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let is_length_of_line =
            words[index + 1..].iter().map(|word| word.text).take(3).eq(["in", "a", "row"]);
        if word.text.parse::<f64>().is_err()
            || !word.text.contains(|c: char| c.is_ascii_digit())
            || is_length_of_line
        {
            continue;
        }
        let name =
            index.checked_sub(1).map(|before| &words[before]).filter(|name| name.text.len() > 1);
        let is_half = match name.and_then(|name| Axis::named(name.text)) {
            Some(Axis::Row) => true,
            Some(Axis::Column) => !gravity,
            None => false,
        };
        match number(word) {
            Some(number) if !is_half => places.push(Place::Number(number)),
            _ => {
                return Err(ErrorKind::Syntax.because(format!(
                    "the text names no whole move: {} is none",
                    quote(word.text)
                )));
            }
        }
    }
    Ok(places)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Rules};

    #[test]
    fn a_reply_names_one_cell_or_else_one_number() {
        let notation = Notation::new(&Game::new(Rules::TIC_TAC_TOE).unwrap());
        for (reply, expected) in [
            ("Move: (0, 2).", Some("0,2")),
            ("I play **[0, 2]**, because (0,2) takes 1 move.", Some("0,2")),
            ("```json\n{\"col\": 2, \"row\": 0}\n```", Some("0,2")),
            ("Row 0, column 2, which is c3.", Some("c3")),
            ("On [[1,1,0],[2,2,0],[0,0,0]] I take 0,2", Some("0,2")),
            ("As GPT4 on 3x3: cell 2! Yes, 2 makes 3 in a row.", Some("2")),
            ("-1", Some("-1")),
            ("Either (0,2) or (1,2).", None),
            ("2 or 5", None),
            ("Somewhere in row 0.", None),
            ("About 2.5", None),
            ("", None),
        ] {
            let found = only_move(reply, &notation).ok().map(|place| place.to_string());
            assert_eq!(found.as_deref(), expected, "{reply}");
        }
    }
}
