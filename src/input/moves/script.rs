//! The rules that hold between the tokens of one game: its numbers, its notation, its marks and its
//! result.

use super::numbering::{self, Numbering};
use super::playback::{Playback, Playing, Replay, out_of_turn};
use super::step::{Mover, Step};
use super::tokens::{MoveNumber, Token, Written};
use crate::input::source::{Fault, quote};
use crate::notation::PlaceKind;
use crate::{Error, ErrorKind, Place, Player};

#[derive(Default)]
pub(super) struct Script {
    /// A list shows where each move ends, so it may mix numbers with pairs, and marks with none.
    is_list: bool,
    pub numbering: Option<Numbering>,
    /// That of the first move.
    style: Option<Style>,
    /// Whose move a number such as `1...` has announced.
    announced: Option<Player>,
    has_unmarked_move: bool,
    /// The first marked move that was out of turn, which is a fault only beside an unmarked one.
    wrong_turn: Option<Error>,
    pub has_result: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Dashes,
    Plain(PlaceKind),
}

impl Script {
    pub fn of_list() -> Self {
        Self { is_list: true, ..Self::default() }
    }

    pub fn has_dashes(&self) -> bool {
        self.style == Some(Style::Dashes)
    }

    pub fn take(&mut self, written: Written, replay: &mut Replay) -> Playing {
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
                let step = self.admit(step, is_dashed, replay.playback);
                let step = step.map_err(|error| replay.playback.fault(text, error))?;
                replay.step(Written::step(text, Ok(step)))
            }
            Ok(Token::MoveNumber(number)) => {
                self.number(number, replay.playback).map_err(|error| Fault::at(text, error))
            }
            Ok(Token::Result) => {
                Err(Fault::new(text, ErrorKind::Syntax, "this result has no game before it"))
            }
            Err(_) => replay.step(written),
        }
    }

    pub fn finish(&self) -> Result<(), Error> {
        self.numbering.as_ref().map_or(Ok(()), Numbering::finish)
    }

    fn number(&mut self, number: MoveNumber, playback: &Playback) -> Result<(), Error> {
        if number.is_second {
            self.announced = Some(playback.game.rules().first().unwrap_or(Player::X).opponent());
        }
        if let Some(numbering) = &mut self.numbering {
            return numbering.advance(number);
        }
        self.numbering = Some(Numbering::at(number));
        if playback.steps_taken > 0 {
            return Err(ErrorKind::Syntax.because("this move has a number, but the first had none"));
        }
        numbering::validate_first(number, playback.has_start())
    }

    /// The step as it is to be played, if it may stand here.
    fn admit(&mut self, step: Step, is_dashed: bool, playback: &Playback) -> Result<Step, Error> {
        if let Some(numbering) = &mut self.numbering {
            numbering.count_move()?;
        }
        let Step::Move { place, ref mover } = step else { return Ok(step) };
        self.keep_to_style(place, is_dashed)?;
        if !self.is_list {
            self.keep_to_turns(mover.as_ref(), playback)?;
        }
        // In the course of a game, the turn says whose move it is.
        let announced = self.announced.take();
        if playback.steps_taken > 0 || mover.is_some() {
            return Ok(step);
        }
        match (announced, playback.due()) {
            (Some(second), Some(due)) if playback.has_start() && due != second => {
                Err(out_of_turn(due))
            }
            _ => Ok(Step::Move { place, mover: announced.map(Mover::Mark) }),
        }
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

    /// In `0 3 1 4 8 2,X`, the X may be the winner and not the player.
    fn keep_to_turns(&mut self, mover: Option<&Mover>, playback: &Playback) -> Result<(), Error> {
        match (mover, playback.due()) {
            (None, _) => self.has_unmarked_move = true,
            (Some(&Mover::Mark(mark)), Some(due))
                if mark != due && playback.steps_taken > 0 && self.wrong_turn.is_none() =>
            {
                let why = format!("{mark} made move {} in {due}'s turn", playback.steps_taken + 1);
                let hint = "give every move its mark, or none";
                self.wrong_turn = Some(ErrorKind::TurnOrder.because(why).with_hint(hint));
            }
            _ => {}
        }
        match &self.wrong_turn {
            Some(error) if self.has_unmarked_move => Err(error.clone()),
            _ => Ok(()),
        }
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
