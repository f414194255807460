//! Which player makes each move, whatever the input calls the two.

use super::names::Names;
use super::sides::{NO_FIELD_HINT, Sides};
use crate::input::Options;
use crate::input::moves::script::{MOVER_KEYS, Mover, Opener, Setup};
use crate::input::records::{Who, unread};
use crate::input::source::quote;
use crate::rules::MarkCounts;
use crate::{Board, Error, ErrorKind, Game, Player};

#[derive(Default)]
pub(super) struct Turns {
    sides: Sides,
    /// Who the game's record says began.
    opener: Option<Mover>,
    /// The path of a field that says O, and is not read.
    doubt: Option<String>,
    has_unmarked_move: bool,
    /// The first mark in running text that was out of turn. It is a fault beside an unmarked move.
    wrong_turn: Option<Error>,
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
    pub fn note_opener(&mut self, opener: Opener) {
        match opener {
            Opener::Named(mover) => self.opener = Some(mover),
            Opener::MayBeO(path) => drop(self.doubt.get_or_insert(path)),
        }
    }

    /// The player who makes the next move, after so many steps.
    pub fn player(
        &mut self,
        mover: Option<Mover>,
        steps_taken: usize,
        names: &Names,
        game: &mut Game,
        setup: &Setup,
    ) -> Result<Player, Error> {
        let mut mover = mover.filter(|mover| is_read(mover, &setup.options));
        self.keep_to_turns_in_text(mover.as_ref(), steps_taken, game)?;
        if game.is_over() {
            return Ok(game.turn());
        }
        if game.moves().is_empty() {
            mover = mover.or(self.opener.clone());
        }
        let mover = mover.map(|mover| names.with_mark(mover));
        if game.moves().is_empty() {
            self.validate_first_move(mover.as_ref(), game, &setup.options)?;
        }
        let second = game.rules().first().unwrap_or(Player::X).opponent();
        let is_enforced = setup.settings.enforces_turns;
        match mover {
            None => Ok(game.known_turn()?),
            Some(Mover::Mark(mark) | Mover::MarkInText(mark)) => {
                self.sides.mark_of(Who::from(mark), Some(mark), &setup.options.marks)?;
                in_turn_if(is_enforced, mark, game)
            }
            Some(Mover::Second) => in_turn_if(is_enforced || setup.has_start(), second, game),
            Some(Mover::UsualField(who) | Mover::AskedField(who)) => {
                self.by_field(who, game, setup)
            }
        }
    }

    fn validate_first_move(
        &self,
        mover: Option<&Mover>,
        game: &Game,
        options: &Options,
    ) -> Result<(), Error> {
        if let (None, Some(key)) = (mover, options.asked_player_key()) {
            let why = format!("the record has no player under {}", quote(key));
            return Err(ErrorKind::Syntax.because(why));
        }
        let is_named = game.was_given_first_turn()
            || matches!(mover, Some(Mover::Second))
            || mover.and_then(Mover::mark).is_some();
        let is_o_by_number = matches!(
            mover,
            Some(Mover::UsualField(who) | Mover::AskedField(who)) if who.mark(&options.marks) == Some(Player::O)
        );
        match &self.doubt {
            Some(path) if !is_named && !is_o_by_number && due(game) != Some(Player::O) => {
                let is_player = mover.is_some() && is_key_of_player(path, options);
                let is_start = options.start_key.as_ref() == Some(path);
                Err(unread::may_be_turn_of_o(path, is_player || is_start))
            }
            _ => Ok(()),
        }
    }

    fn by_field(&mut self, who: Who, game: &mut Game, setup: &Setup) -> Result<Player, Error> {
        let options = &setup.options;
        let is_first_from_start = setup.has_start() && game.moves().is_empty();
        // A number under a usual key may count the agents, and need not be a mark.
        let is_sure = matches!(who, Who::Mark(..))
            || options.marks.custom().is_some()
            || (options.player_key.is_some() && !who.may_be_counted(&options.marks));
        let mark = self.sides.mark_of(who, game.known_turn().ok(), &options.marks)?;
        let has_to_be_due = setup.settings.enforces_turns || (is_first_from_start && !is_sure);
        in_turn_if(has_to_be_due, mark, game).map_err(|error| error.with_hint(NO_FIELD_HINT))?;
        if is_first_from_start && game.board().is_some_and(|board| could_be_due(mark, board)) {
            game.give_turn_to(mark);
        }
        Ok(mark)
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
}

/// A usual field is not read once the options name another.
fn is_read(mover: &Mover, options: &Options) -> bool {
    !matches!(mover, Mover::UsualField(_)) || options.player_key.as_deref().is_none_or(is_usual)
}

fn is_usual(key: &str) -> bool {
    MOVER_KEYS.iter().any(|usual| usual.eq_ignore_ascii_case(key))
}

fn is_key_of_player(key: &str, options: &Options) -> bool {
    options.player_key.as_deref().map_or(is_usual(key), |asked| asked.eq_ignore_ascii_case(key))
}

/// A field that is the same at every step says something else, such as who began.
pub(super) fn refuse_constant_field(game: &Game, options: &Options) -> Result<(), Error> {
    let (Some(key), [first, later @ ..]) = (options.asked_player_key(), game.moves()) else {
        return Ok(());
    };
    if later.is_empty() || later.iter().any(|played| played.player != first.player) {
        return Ok(());
    }
    let why = format!("the field {} gives every move to {}", quote(key), first.player);
    let hint = "if it does not say who moves, pass --first x or --first o in place of --player-key";
    Err(ErrorKind::TurnOrder.because(why).with_hint(hint))
}

/// Whether the counts of marks give this player the turn, whoever began.
fn could_be_due(player: Player, board: &Board) -> bool {
    let counts = MarkCounts::of(board);
    Player::BOTH.into_iter().any(|first| counts.turn(first) == Some(player))
}

fn in_turn_if(has_to_be_due: bool, mark: Player, game: &Game) -> Result<Player, Error> {
    match due(game) {
        Some(due) if has_to_be_due && mark != due => {
            Err(ErrorKind::TurnOrder.because(format!("it is {due}'s turn")))
        }
        _ => Ok(mark),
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
