//! Which mark each of a game's two players has, whatever a log calls them.

use crate::input::Marks;
use crate::input::records::Who;
use crate::{Error, ErrorKind, MoveError, Player};

pub(super) const NO_FIELD_HINT: &str = "if the field does not say who moves, pass --player-key ''";
const MARKS_HINT: &str =
    "say which is X and which is O with --marks EMPTY,X,O, as in --marks 0,1,-1";

#[derive(Default)]
pub(super) struct Sides {
    first: Option<Side>,
    second: Option<Side>,
}

struct Side {
    who: Who,
    mark: Player,
    /// Whether the name itself says so. If not, only the order of the moves does.
    is_named: bool,
}

impl Sides {
    /// The mark of the player who is about to move, when it is the turn of `due`.
    pub fn mark_of(
        &mut self,
        who: Who,
        due: Option<Player>,
        marks: &Marks,
    ) -> Result<Player, Error> {
        let side = match (&self.first, &self.second) {
            (Some(side), _) | (_, Some(side)) if side.who == who => side,
            (None, _) => self.first.insert(Side::first(who, due, marks)?),
            (Some(first), None) => self.second.insert(first.opponent(who, marks)?),
            (Some(first), Some(second)) => {
                let why =
                    format!("{who} is a third player, after {} and {}", first.who, second.who);
                return Err(ErrorKind::Mark.because(why).with_hint(NO_FIELD_HINT));
            }
        };
        if !side.is_named && Some(side.mark) != due {
            let why = format!("{} moves twice running, and has no known mark", side.who);
            return Err(ErrorKind::TurnOrder
                .because(why)
                .with_hint(format!("{MARKS_HINT}; {NO_FIELD_HINT}")));
        }
        Ok(side.mark)
    }
}

impl Side {
    fn first(who: Who, due: Option<Player>, marks: &Marks) -> Result<Self, Error> {
        let named = who.mark(marks);
        let mark = named.or(due).ok_or(MoveError::UnknownTurn)?;
        // Where the players are 1 and -1, the second is usually O.
        if named.is_none() && mark == Player::X && who == Who::Name("-1".to_owned()) {
            let error =
                ErrorKind::Ambiguous.because("it is X's turn, but the player `-1` may be O");
            return Err(error.with_hint(format!("{MARKS_HINT}; {NO_FIELD_HINT}")));
        }
        Ok(Self { who, mark, is_named: named.is_some() })
    }

    fn opponent(&self, who: Who, marks: &Marks) -> Result<Self, Error> {
        let mark = self.mark.opponent();
        let named = who.mark(marks);
        // Players that are counted from 0 have numbers, and not marks.
        let are_counted =
            matches!((&self.who, &who), (Who::Name(first), Who::Name(_)) if first == "0");
        if named == Some(self.mark) && !are_counted {
            let why = format!("either {} or {who} may be {}", self.who, self.mark);
            return Err(ErrorKind::Ambiguous.because(why).with_hint(MARKS_HINT));
        }
        Ok(Self { who, mark, is_named: named == Some(mark) })
    }
}
