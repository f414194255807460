//! Which player makes each move, whatever the input calls the two.

use crate::input::Marks;
use crate::input::moves::script::{Mover, Setup};
use crate::{Cell, Error, ErrorKind, Game, Player};

const MARKS_HINT: &str =
    "say which is X and which is O with --marks EMPTY,X,O, as in --marks 0,1,-1";

#[derive(Default)]
pub(super) struct Turns {
    first: Option<Side>,
    second: Option<Side>,
    has_unmarked_move: bool,
    /// The first mark in running text that was out of turn. It is a fault beside an unmarked move.
    wrong_turn: Option<Error>,
}

/// One of the two players, as the input calls it.
struct Side {
    mover: Mover,
    mark: Player,
    /// Whether the name itself says so. If not, only the order of the moves does.
    is_named: bool,
}

/// Who is to move, if the game is not over and it tells.
pub(super) fn due(game: &Game) -> Option<Player> {
    match game.moves().last() {
        _ if game.is_over() => None,
        Some(_) => Some(game.turn()),
        None => game.verdict().next,
    }
}

impl Turns {
    /// The player who makes the next move, after so many steps.
    pub fn player(
        &mut self,
        mover: Option<Mover>,
        steps_taken: usize,
        game: &Game,
        setup: &Setup,
    ) -> Result<Player, Error> {
        self.keep_to_turns_in_text(mover.as_ref(), steps_taken, game)?;
        let (mover, has_to_be_due) = match mover {
            None => return Ok(game.known_turn()?),
            Some(_) if game.is_over() => return Ok(game.turn()),
            Some(Mover::Mark(mark) | Mover::MarkInText(mark)) => (Mover::Mark(mark), false),
            Some(Mover::Second) => {
                let second = game.rules().first().unwrap_or(Player::X).opponent();
                (Mover::Mark(second), setup.has_start())
            }
            // A lone `1` may be X, or the second of two players that are counted from 0.
            Some(name) => (name, setup.has_start() && game.moves().is_empty()),
        };
        let mark = self.mark_of(mover, game, &setup.options.marks)?;
        match due(game) {
            Some(due) if mark != due && (has_to_be_due || setup.settings.enforces_turns) => {
                Err(ErrorKind::TurnOrder.because(format!("it is {due}'s turn")))
            }
            _ => Ok(mark),
        }
    }

    fn keep_to_turns_in_text(
        &mut self,
        mover: Option<&Mover>,
        steps_taken: usize,
        game: &Game,
    ) -> Result<(), Error> {
        match (mover, due(game)) {
            (None | Some(Mover::Second), _) => self.has_unmarked_move = true,
            (Some(&Mover::MarkInText(mark)), Some(due))
                if mark != due && steps_taken > 0 && self.wrong_turn.is_none() =>
            {
                let why = format!("{mark} made move {} in {due}'s turn", steps_taken + 1);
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

    fn mark_of(&mut self, mover: Mover, game: &Game, marks: &Marks) -> Result<Player, Error> {
        let side = match (&self.first, &self.second) {
            (Some(side), _) | (_, Some(side)) if side.mover == mover => side,
            (None, _) => self.first.insert(Side::first(mover, game, marks)?),
            (Some(first), None) => self.second.insert(first.opponent(mover, marks)?),
            (Some(first), Some(second)) => {
                let why = format!(
                    "{mover} is a third player, after {} and {}",
                    first.mover, second.mover
                );
                return Err(ErrorKind::Mark.because(why));
            }
        };
        if !side.is_named && side.mark != game.turn() {
            let why = format!("{} moves twice running, and has no known mark", side.mover);
            return Err(ErrorKind::TurnOrder.because(why).with_hint(MARKS_HINT));
        }
        Ok(side.mark)
    }
}

impl Side {
    fn first(mover: Mover, game: &Game, marks: &Marks) -> Result<Self, Error> {
        Ok(match named_mark(&mover, marks) {
            Some(mark) => Self { mover, mark, is_named: true },
            None => Self { mover, mark: game.known_turn()?, is_named: false },
        })
    }

    fn opponent(&self, mover: Mover, marks: &Marks) -> Result<Self, Error> {
        let mark = self.mark.opponent();
        let named = named_mark(&mover, marks);
        // Players that are counted from 0 have numbers, and not marks.
        let are_counted =
            matches!((&self.mover, &mover), (Mover::Name(first), Mover::Name(_)) if first == "0");
        if named == Some(self.mark) && !are_counted {
            let why = format!("either {} or {mover} may be {}", self.mover, self.mark);
            return Err(ErrorKind::Ambiguous.because(why).with_hint(MARKS_HINT));
        }
        Ok(Self { mover, mark, is_named: named == Some(mark) })
    }
}

fn named_mark(mover: &Mover, marks: &Marks) -> Option<Player> {
    match mover {
        Mover::Mark(mark) | Mover::MarkInText(mark) => Some(*mark),
        Mover::Second => None,
        Mover::Name(name) => {
            marks.cell(name).or_else(|| Marks::default().cell(name)).and_then(Cell::player)
        }
    }
}
#[cfg(test)]
mod tests {
    use crate::Rules;
    use crate::input::moves::testing::assert_games_with;
    use crate::input::{Marks, Options};

    #[test]
    fn the_first_value_names_a_mark_or_else_whoever_moves_first() {
        let usual = Options::default().with_moves_key("steps.*.action");
        let signed = usual.clone().with_marks(Marks::new("0", "1", "-1").unwrap());
        for (players, options, expected) in [
            ("O X O", &usual, "O0 X1 O2"),
            ("2 1 2.0", &usual, "O0 X1 O2"),
            ("1 1 2", &usual, "X0 X1 O2"),
            ("0 1 0", &usual, "X0 O1 X2"),
            ("1 -1 1", &usual, "X0 O1 X2"),
            ("ann bo null", &usual, "X0 O1 X2"),
            ("-1 1 -1", &signed, "O0 X1 O2"),
            ("-1 1 -1", &usual, "ambiguous"),
            ("ann X", &usual, "ambiguous"),
            ("ann bo bo", &usual, "turn-order"),
            ("0 1 1", &usual, "turn-order"),
            ("ann bo cy", &usual, "mark"),
        ] {
            let step = |(cell, player)| format!("{{Player:{player},action:{cell}}}");
            let steps: Vec<_> = players.split(' ').enumerate().map(step).collect();
            let record = format!("{{steps:[{}]}}", steps.join(","));
            assert_games_with(Rules::TIC_TAC_TOE, options, &[(&record, expected)]);
            let joined = options.clone().with_moves_key("action").with_id_key("n");
            let records = steps.join("\n").replace('{', "{n:1,");
            assert_games_with(Rules::TIC_TAC_TOE, &joined, &[(&records, expected)]);
        }
    }
}
