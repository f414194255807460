//! A game of bare numbers that the grammar alone would take for one move: `334` and `0, 3, 1, 4`.

use super::atom::{coordinate, is_digits};
use super::tokens::{Tokens, Written, is_separator};
use crate::input::moves::options::PerRecord;
use crate::input::moves::script::{Flaw, Listener, Rival, Setup, Step};
use crate::{Notation, Place};

type AnyTokens<'a> = Box<dyn Iterator<Item = Written<'a>> + 'a>;

/// The tokens of a text that is a whole game.
pub(crate) fn tokens_of_game<'a>(
    text: &'a str,
    setup: &Setup,
    listener: &dyn Listener,
) -> AnyTokens<'a> {
    if let Some((digits, rest)) = digit_string(text, &setup.notation) {
        let singles = (0..digits.len()).map(|at| single(&digits[at..=at]));
        return Box::new(singles.chain(Tokens::new(rest)));
    }
    let Some(fields) = evenly_spaced_numbers(text) else { return Box::new(Tokens::new(text)) };
    if may_be_pairs(text, setup, listener) {
        return Box::new(std::iter::once(Written::step(text, Err(Flaw::ManyNumbers))));
    }
    Box::new(fields.map(single))
}

fn single(text: &str) -> Written<'_> {
    Written::step(text, coordinate(text).map(|number| Step::from(Place::Number(number))))
}

/// The digits of `334`, and the undos or the result after them.
pub(crate) fn digit_string<'a>(text: &'a str, notation: &Notation) -> Option<(&'a str, &'a str)> {
    let text = text.trim();
    let (digits, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    let is_no_move =
        |written: Written| written.may_be_result() || written.text.eq_ignore_ascii_case("undo");
    let is_string = notation.has_single_digits()
        && digits.len() > 1
        && is_digits(digits)
        && Tokens::new(rest).all(is_no_move);
    is_string.then_some((digits, rest))
}

/// The fields of three numbers or more with commas between them, unless spacing makes pairs of them,
/// as in `0,0, 1,0`.
fn evenly_spaced_numbers(text: &str) -> Option<impl Iterator<Item = &str>> {
    let fields = text.trim_end_matches(is_separator).split(',');
    let mut spaces = fields.clone().skip(1).map(|field| field.starts_with(char::is_whitespace));
    let makes_pairs = spaces.next() == Some(false) && spaces.next()?;
    let are_numbers = fields.clone().all(|field| coordinate(field).is_ok());
    (are_numbers && !makes_pairs && fields.clone().nth(2).is_some()).then_some(fields)
}

/// Such numbers are always read as single moves, but are refused if they make sense as pairs too.
fn may_be_pairs(text: &str, setup: &Setup, listener: &dyn Listener) -> bool {
    let numbers: Vec<_> = text.split(',').flat_map(coordinate).collect();
    // `0,4,1` is written just as a row, a column and a player's number are.
    if let [_, _, 1 | 2] = numbers[..] {
        let is_game = setup.settings.per_record == Some(PerRecord::Game);
        return !is_game && !text.contains(", ") && !setup.notation.gravity;
    }
    let (pairs, []) = numbers.as_chunks() else { return false };
    let pairs = pairs.iter().map(|&[first, second]| Place::Pair(first, second));
    listener.rule_out(Rival::Pairs(pairs.collect())).is_err()
}

#[cfg(test)]
mod tests {
    use crate::Rules;
    use crate::input::moves::testing::assert_games;

    #[test]
    fn numbers_are_single_moves_where_they_can_be_nothing_else() {
        assert_games(
            Rules::TIC_TAC_TOE,
            &[
                ("041 undo 1-0", "X0 O4"),
                ("0, 3, 1, 4", "X0 O3 X1 O4"),
                ("0,3,1,4,2,", "X0 O3 X1 O4 X2"),
                ("0, 4, 1", "X0 O4 X1"),
                ("0,4,1", "ambiguous"),
                ("0, 0, 1, 1", "ambiguous"),
                ("0,3", "off-board"),
                ("0,0, 1,0", "X0 O3"),
                ("0,3, 1,4", "off-board"),
            ],
        );
        assert_games(Rules::CONNECT_FOUR, &[("3,3,1", "X38 O31 X36"), ("5,3,5,4", "ambiguous")]);
        assert_games(Rules::GOMOKU, &[("112", "X112"), ("7,8,9,10", "ambiguous")]);
    }
}
