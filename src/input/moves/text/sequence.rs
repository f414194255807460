//! The rules that hold between the tokens of one game: its numbers, its notation and its result.

use super::numbering::{self, Numbering};
use super::tokens::{MoveNumber, Token, Written};
use crate::input::moves::script::{Listener, Mover, Setup, Step};
use crate::input::source::{Fault, quote};
use crate::notation::PlaceKind;
use crate::{Error, ErrorKind, Place};

#[derive(Default)]
pub(crate) struct Sequence {
    /// A list shows where each move ends, so it may mix numbers with pairs, and marks with none.
    is_list: bool,
    /// Whether the game is played from a position, and so may begin at any number.
    has_start: bool,
    pub has_steps: bool,
    pub numbering: Option<Numbering>,
    /// That of the first move.
    style: Option<Style>,
    /// Whether a number such as `1...` has announced the second player's move.
    is_second_announced: bool,
    pub has_result: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Dashes,
    Plain(PlaceKind),
}

impl Sequence {
    pub fn of_text(setup: &Setup) -> Self {
        Self { has_start: setup.has_start(), ..Self::default() }
    }

    pub fn of_list(setup: &Setup) -> Self {
        Self { is_list: true, ..Self::of_text(setup) }
    }

    pub fn has_dashes(&self) -> bool {
        self.style == Some(Style::Dashes)
    }

    pub fn take(&mut self, written: Written, listener: &mut dyn Listener) -> Result<(), Fault> {
        let text = written.text;
        if self.has_result {
            let why = format!("{} comes after the game's result", quote(text));
            return Err(Fault::new(text, ErrorKind::Syntax, why));
        }
        let may_be_move = self.has_dashes() && written.token != Ok(Token::Result);
        if written.may_be_result() && self.style.is_some() && !may_be_move {
            self.has_result = true;
            return Ok(());
        }
        let is_dashed = written.is_dashed() && !text.starts_with('{');
        match written.token {
            Ok(Token::Step(step)) => {
                let step =
                    self.admit(step, is_dashed).map_err(|error| listener.fault(text, error))?;
                self.has_steps = true;
                listener.take(text, Ok(step))
            }
            Ok(Token::MoveNumber(number)) => {
                self.number(number).map_err(|error| Fault::at(text, error))
            }
            Ok(Token::Result) => {
                Err(Fault::new(text, ErrorKind::Syntax, "this result has no game before it"))
            }
            Err(flaw) => {
                self.has_steps = true;
                listener.take(text, Err(flaw))
            }
        }
    }

    pub fn finish(&self) -> Result<(), Error> {
        self.numbering.as_ref().map_or(Ok(()), Numbering::finish)
    }

    fn number(&mut self, number: MoveNumber) -> Result<(), Error> {
        self.is_second_announced |= number.is_second;
        if let Some(numbering) = &mut self.numbering {
            return numbering.advance(number);
        }
        self.numbering = Some(Numbering::at(number));
        if self.has_steps {
            return Err(ErrorKind::Syntax.because("this move has a number, but the first had none"));
        }
        numbering::validate_first(number, self.has_start)
    }

    /// The step as it is to be played, if it may stand here.
    fn admit(&mut self, step: Step, is_dashed: bool) -> Result<Step, Error> {
        if let Some(numbering) = &mut self.numbering {
            numbering.count_move()?;
        }
        let Step::Move { place, mover } = step else { return Ok(step) };
        self.keep_to_style(place, is_dashed)?;
        let mover = match mover {
            Some(Mover::Mark(mark)) if !self.is_list => Some(Mover::MarkInText(mark)),
            // In the course of a game, the turn says whose move it is.
            None if self.is_second_announced && !self.has_steps => Some(Mover::Second),
            mover => mover,
        };
        Ok(Step::Move { place, mover })
    }

    fn keep_to_style(&mut self, place: Place, is_dashed: bool) -> Result<(), Error> {
        let style = match place.kind() {
            _ if is_dashed => Style::Dashes,
            PlaceKind::Axes => Style::Plain(PlaceKind::Pair),
            PlaceKind::Number if self.is_list => Style::Plain(PlaceKind::Pair),
            kind => Style::Plain(kind),
        };
        if *self.style.get_or_insert(style) == style {
            return Ok(());
        }
        let error = ErrorKind::Syntax.because("this is not written as the game's first move is");
        Err(error.with_hint("a game keeps to one notation; a move number ends in `.` or `)`"))
    }
}

#[cfg(test)]
mod tests {
    use crate::Rules;
    use crate::input::moves::testing::assert_games;

    #[test]
    fn a_game_keeps_to_one_notation_and_may_end_in_its_result() {
        assert_games(
            Rules::TIC_TAC_TOE,
            &[
                ("a1 b2 1-0", "X6 O4"),
                ("0,0 1,1 0-1", "X0 O4"),
                (r#"["a1", "b2", "1-0"]"#, "X6 O4"),
                ("0-0 1-1 1-0 ½-½", "X0 O4 X3"),
                ("1-0", "X3"),
                ("a1 * b2", "syntax"),
                ("*", "syntax"),
                ("a1 (3) b2", "syntax"),
                ("1 a1 b2", "syntax"),
                ("0,0 4", "syntax"),
                ("[[0,0], 4]", "X0 O4"),
            ],
        );
    }

    #[test]
    fn a_marked_move_among_unmarked_ones_is_the_first_or_in_turn() {
        assert_games(
            Rules::TIC_TAC_TOE,
            &[
                ("O 0 1 2,O", "O0 X1 O2"),
                ("0,0,X 0,1,X", "X0 X1"),
                ("0,0,X 0,1,X 1,1", "turn-order"),
                ("0 3 1 4 8 2,X", "turn-order"),
            ],
        );
    }
}
