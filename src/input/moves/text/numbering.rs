//! Move numbers, which count up by one and have one or two moves after each.

use super::tokens::MoveNumber;
use crate::{Error, ErrorKind};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Numbering {
    first: u64,
    current: u64,
    /// How many more moves may follow the current number.
    pub room: usize,
    /// Whether no move has come since a number.
    awaits_move: bool,
}

impl Numbering {
    pub fn at(MoveNumber { number, is_second }: MoveNumber) -> Self {
        Self {
            first: number,
            current: number,
            room: if is_second { 1 } else { 2 },
            awaits_move: true,
        }
    }

    /// Whether this number begins another game.
    pub fn starts_again(&self, next: MoveNumber) -> bool {
        !next.is_second && next.number <= self.first.max(1) && next.number <= self.current
    }

    /// Goes on to a number that does not start again, whether or not it is the one that is due.
    pub fn advance(&mut self, next: MoveNumber) -> Result<(), Error> {
        let before = std::mem::replace(self, Self { first: self.first, ..Self::at(next) });
        before.finish()?;
        let is_due = if next.is_second {
            next.number == before.current && before.room == 1
        } else {
            next.number.checked_sub(1) == Some(before.current)
        };
        if !is_due {
            return Err(error(format!(
                "move number {} does not follow {}",
                next.number, before.current
            )));
        }
        Ok(())
    }

    pub fn count_move(&mut self) -> Result<(), Error> {
        let too_many = || error(format!("there are too many moves after number {}", self.current));
        self.room = self.room.checked_sub(1).ok_or_else(too_many)?;
        self.awaits_move = false;
        Ok(())
    }

    pub fn finish(&self) -> Result<(), Error> {
        if self.awaits_move {
            return Err(error(format!(
                "not a move: nothing follows the move number {}",
                self.current
            )));
        }
        Ok(())
    }
}

/// A game from the empty board begins at 0 or 1, and one from a start at any number.
pub(crate) fn validate_first(first: MoveNumber, has_start: bool) -> Result<(), Error> {
    if first.number > 1 && !has_start {
        return Err(error(format!("the game begins at move number {}", first.number)));
    }
    Ok(())
}

fn error(why: String) -> Error {
    ErrorKind::Syntax
        .because(why)
        .with_hint("move numbers count up by one, with one or two moves after each")
}

#[cfg(test)]
mod tests {
    use crate::Rules;
    use crate::input::moves::testing::assert_games;

    #[test]
    fn numbers_hold_a_game_together_and_tell_where_it_ends() {
        assert_games(
            Rules::TIC_TAC_TOE,
            &[
                ("1. a1 b2 2. a2", "X6 O4 X3"),
                ("0) a1\n\n1) b2\n# late\n2) a2", "X6 O4 X3"),
                ("1. a1\n1... b2\n2.\na2", "X6 O4 X3"),
                ("1. a1\n\nb2 2. a2", "X6 O4 X3"),
                ("1. a1 b2\n2. a2\n1. c3 1. b2", "X6 O4 X3 | X2 | X4"),
                ("1. a1 b2\n\nc3 b2", "X6 O4 | X2 O4"),
                ("1... b2 2. a2", "O4 X3"),
                ("1. a1\n2. b2\n4. b1\n5. c2\n1. c1", "syntax | X8"),
                ("1. a1 b2\nc3", "syntax"),
                ("1. a1 b2 1... c3", "syntax"),
                ("1. a1 2.", "syntax"),
                ("2. a1 b2\n3. c3", "syntax"),
                ("a1 2. b2", "syntax"),
            ],
        );
    }
}
