//! A run of boards as a source of steps. Each board has to follow from the one before.

mod change;
mod mistaken;

use std::rc::Rc;

use self::change::{Change, follows_from_empty, is_empty};
pub(super) use self::mistaken::Beginning;
use super::script::{Listener, Mover, Setup, Start, Step, Told};
use crate::input::ReadError;
use crate::input::records::{Entry, GameId, GameIds, Tags};
use crate::{Board, Cell, Error, ErrorKind, Move, Player, Rules, State};

/// Gives the next board of the input, good or bad; `None` after the last.
pub(crate) type NextBoard<'r> = Box<dyn FnMut() -> Result<Option<Entry>, ReadError> + 'r>;

pub(super) struct BoardRun<'r> {
    setup: Rc<Setup>,
    next_board: NextBoard<'r>,
    rules: Rules,
    /// The board that has ended a game by beginning the next.
    waiting: Option<Entry>,
    ids: GameIds,
    id: Option<GameId>,
    /// Whether a board has shown empty cells without numbers. One with all its numbers is then a key.
    has_unnumbered_cells: bool,
}

/// The game whose boards are being read.
struct FollowedGame {
    /// `None` if it could not be read.
    latest: Option<Board>,
    /// Whether one player has had more marks than the other. Until then, only the rules say who began.
    has_shown_opener: bool,
    /// After a bad board, the others are skipped.
    outcome: Result<(), Error>,
}

impl<'r> BoardRun<'r> {
    pub fn new(next_board: NextBoard<'r>, setup: &Rc<Setup>, rules: Rules) -> Self {
        let setup = Rc::clone(setup);
        Self {
            setup,
            next_board,
            rules,
            waiting: None,
            ids: GameIds::default(),
            id: None,
            has_unnumbered_cells: false,
        }
    }

    pub fn tell_next(&mut self, listener: &mut dyn Listener) -> Result<Told, ReadError> {
        let Some(first) = self.next_entry()? else { return Ok(None) };
        let outcome =
            self.begin(&first, listener).map_err(|error| error.on_line_if_none(first.line));
        let mut game = FollowedGame { latest: None, has_shown_opener: false, outcome };
        let mut entry = first;
        loop {
            self.take(entry, &mut game, listener);
            let Some(next) = self.next_entry()? else { break };
            if self.begins_another(&next, &game, listener) {
                self.waiting = Some(next);
                break;
            }
            entry = next;
        }
        Ok(Some(game.outcome))
    }

    fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        if self.waiting.is_some() {
            return Ok(self.waiting.take());
        }
        while let Some(entry) = (self.next_board)()? {
            if let Ok(board) = &entry.board {
                if board.is_numbered && self.has_unnumbered_cells && is_empty(board) {
                    continue;
                }
                // The first cell does not tell, as its number may be 0.
                self.has_unnumbered_cells |=
                    !board.is_numbered && board.cells()[1..].contains(&Cell::Empty);
            }
            return Ok(Some(entry));
        }
        Ok(None)
    }

    /// Takes note of a game's id, and tells its start unless that is the empty board.
    fn begin(&mut self, first: &Entry, listener: &mut dyn Listener) -> Result<(), Error> {
        if let Some(id) = self.new_id(first) {
            self.ids.begin(self.id.insert(id))?;
        }
        match &first.board {
            Ok(board) if !follows_from_empty(board) => {
                let Tags { turn, foul, .. } = first.tags;
                listener.start_at(Start::Board { board: board.clone(), turn, foul })
            }
            _ => Ok(()),
        }
    }

    fn new_id(&self, entry: &Entry) -> Option<GameId> {
        if !self.setup.options.is_id_key_given {
            return None;
        }
        GameId::of(entry.tags.id.as_deref()).filter(|id| self.id.as_ref() != Some(id))
    }

    fn begins_another(&self, entry: &Entry, game: &FollowedGame, listener: &dyn Listener) -> bool {
        if self.new_id(entry).is_some() {
            return true;
        }
        let Ok(board) = &entry.board else { return false };
        if !follows_from_empty(board) || game.latest.as_ref() == Some(board) {
            return false;
        }
        // A bad game is not played to its end, so there its latest board has to tell.
        is_empty(board)
            || listener.is_over()
            || game.latest.as_ref().is_some_and(|latest| self.is_finished(latest))
    }

    fn is_finished(&self, board: &Board) -> bool {
        match self.rules.judge(board) {
            Ok(verdict) => verdict.state != State::NoWinnerYet,
            Err(error) => error.kind() == ErrorKind::TwoWinners,
        }
    }

    fn take(&self, entry: Entry, game: &mut FollowedGame, listener: &mut dyn Listener) {
        let Entry { line, tags, board, .. } = entry;
        let board = board.and_then(|board| self.require_id(tags.id.as_deref()).map(|()| board));
        listener.note_record(line, tags);
        if game.outcome.is_ok() {
            let followed = match &board {
                Ok(board) => self.follow(board, game, listener),
                Err(error) => Err(error.clone()),
            };
            game.outcome = followed.map_err(|error| error.on_line_if_none(line));
        }
        game.latest = board.ok();
        game.has_shown_opener = game.has_shown_opener
            || game
                .latest
                .as_ref()
                .is_some_and(|board| board.count(Cell::X) != board.count(Cell::O));
    }

    fn require_id(&self, id: Option<&str>) -> Result<(), Error> {
        if self.setup.options.is_id_key_given {
            GameId::required(id, &self.setup.options)?;
        }
        Ok(())
    }

    /// Tells the moves that lead to a board.
    fn follow(
        &self,
        board: &Board,
        game: &FollowedGame,
        listener: &mut dyn Listener,
    ) -> Result<(), Error> {
        let notation = &self.setup.notation;
        let mut change = match &game.latest {
            Some(latest) => Change::between(latest, board),
            None if follows_from_empty(board) => Change::between(&Board::new(board.size()), board),
            None => return Ok(()),
        };
        let Some(moves) = change.moves(listener.due(), notation) else {
            return Err(change.fault(listener.is_over(), notation));
        };
        let told = moves.iter().try_for_each(|&Move { player, at }| {
            let mover = Some(Mover::Mark(player));
            listener.take("", Ok(Step::Move { place: notation.name(at), mover }))
        });
        told.map_err(|fault| {
            let hint = self.hint(&fault.error, board, game);
            fault.error.and(change.in_words(notation)).with_any_hint(hint)
        })
    }

    /// What would help with a move that cannot be played.
    fn hint(&self, error: &Error, board: &Board, game: &FollowedGame) -> Option<String> {
        if let Err(own) = self.rules.judge(board)
            && own.kind() == error.kind()
        {
            return own.hint().map(str::to_owned);
        }
        let other = self.rules.first().unwrap_or(Player::X).opponent();
        let option = other.to_string().to_lowercase();
        // A computer that still answers after it has lost leaves the same boards as one that began.
        let cause = match error.kind() {
            ErrorKind::GameOver => "the program may have played on after the end; but ",
            _ => "",
        };
        (!game.has_shown_opener).then(|| format!("{cause}if {other} began, pass --first {option}"))
    }
}
