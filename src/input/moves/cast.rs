//! Which mark each of a game's two players has, whatever a log calls them.

use super::step::Mover;
use crate::input::Marks;
use crate::{Cell, Error, ErrorKind, Game, Player};

const MARKS_HINT: &str =
    "say which is X and which is O with --marks EMPTY,X,O, as in --marks 0,1,-1";

#[derive(Default)]
pub(super) struct Cast {
    first: Option<Casting>,
    second: Option<Casting>,
}

struct Casting {
    mover: Mover,
    mark: Player,
    /// Whether the name itself says so. If not, only the order of the moves does.
    is_named: bool,
}

impl Cast {
    /// The mark of the player who is about to move in this game.
    pub fn mark_of(&mut self, mover: Mover, game: &Game, marks: &Marks) -> Result<Player, Error> {
        let role = match (&self.first, &self.second) {
            (Some(role), _) | (_, Some(role)) if role.mover == mover => role,
            (None, _) => self.first.insert(Casting::first(mover, game, marks)?),
            (Some(first), None) => self.second.insert(first.opponent(mover, marks)?),
            (Some(first), Some(second)) => {
                let why = format!(
                    "{mover} is a third player, after {} and {}",
                    first.mover, second.mover
                );
                return Err(ErrorKind::Mark.because(why));
            }
        };
        if !role.is_named && role.mark != game.turn() {
            let why = format!("{} moves twice running, and has no known mark", role.mover);
            return Err(ErrorKind::TurnOrder.because(why).with_hint(MARKS_HINT));
        }
        Ok(role.mark)
    }
}

impl Casting {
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
        Mover::Mark(mark) => Some(*mark),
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
