//! A game of bare numbers, where only the board tells what they mean: `334` and `0, 3, 1, 4`.

use super::play::Playback;
use super::step::{self, Flaw, Step, is_digits};
use super::tokens::{Tokens, Written, is_separator};
use crate::{Notation, Place};

type AnyTokens<'a> = Box<dyn Iterator<Item = Written<'a>> + 'a>;

/// The tokens of a text that is a whole game.
pub(super) fn tokens_of_game<'a>(text: &'a str, playback: &mut Playback) -> AnyTokens<'a> {
    if let Some((digits, rest)) = digit_string(text, &playback.notation) {
        let singles = (0..digits.len()).map(|at| single(&digits[at..=at]));
        return Box::new(singles.chain(Tokens::new(rest)));
    }
    if !is_comma_list(text) {
        return Box::new(Tokens::new(text));
    }
    if could_be_pairs(text, playback) {
        return Box::new(std::iter::once(Written::step(text, Err(Flaw::ManyNumbers))));
    }
    Box::new(comma_fields(text).map(single))
}

/// Whether a text is several moves that the grammar alone would take for one.
pub(super) fn are_several(text: &str, notation: &Notation) -> bool {
    digit_string(text, notation).is_some() || is_comma_list(text)
}

fn single(text: &str) -> Written<'_> {
    Written::step(text, number(text).map(|number| Step::from(Place::Number(number))))
}

fn number(field: &str) -> Result<i64, Flaw> {
    step::number(field.trim().trim_matches('"'))
}

/// The digits of `334`, and the undos or the result after them.
fn digit_string<'a>(text: &'a str, notation: &Notation) -> Option<(&'a str, &'a str)> {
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

fn comma_fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.trim_end_matches(is_separator).split(',')
}

/// Whether a text is three numbers or more, with commas between all of them.
fn is_comma_list(text: &str) -> bool {
    let mut fields = comma_fields(text);
    fields.clone().all(|field| number(field).is_ok()) && fields.nth(2).is_some()
}

fn could_be_pairs(text: &str, playback: &mut Playback) -> bool {
    let mut numbers = comma_fields(text).flat_map(number);
    let count = numbers.clone().count();
    // `0,4,1` is written just as a row, a column and a player's number are.
    let ends_in_player = matches!(numbers.clone().last(), Some(1 | 2));
    if count == 3 && ends_in_player && !text.contains(", ") && !playback.notation.gravity {
        return true;
    }
    let pairs = std::iter::from_fn(|| Some(Place::Pair(numbers.next()?, numbers.next()?)));
    count.is_multiple_of(2) && playback.could_play(pairs)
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
            ],
        );
        assert_games(Rules::CONNECT_FOUR, &[("3,3,1", "X38 O31 X36"), ("5,3,5,4", "ambiguous")]);
        assert_games(Rules::GOMOKU, &[("112", "X112"), ("7,8,9,10", "ambiguous")]);
    }
}
