//! Playing the steps of one game, wherever they were read.

use std::rc::Rc;

use super::step::Step;
use crate::input::Options;
use crate::input::records::{Record, Tags};
use crate::input::source::{Fault, quote};
use crate::notation::Kind;
use crate::{Board, Error, ErrorKind, Game, Notation, Place, Player, Rules};

/// How moves are written and held to account.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReplayOptions {
    /// Rows, columns and cells count from 1.
    pub one_based: bool,
    /// A move that names its mark must be in turn, and a start must be one that play reaches.
    pub enforce_turns: bool,
    /// Column letters leave out I, as on a Go board.
    pub skip_i: bool,
    /// The game's first position is a start, so a key named `move` holds a single decision.
    pub has_start: bool,
    /// A `.psq` or SGF file must have the game's size, in place of bringing its own.
    pub keeps_size: bool,
    /// Such a file is played with the game's length of line, whatever game it names. Otherwise it
    /// has to be Gomoku, and five in a row win.
    pub keeps_length: bool,
}

pub(super) type Outcome = Result<(), Fault>;

/// Sees the position after each step. An error ends the game.
pub(super) type Watcher<'w> = dyn FnMut(Record<'_, Game>) -> Result<(), Error> + 'w;

/// The game that is being read, and what is known of it.
pub(super) struct Playback {
    pub game: Game,
    /// The game that the reader was given, while a record's own stands in its place.
    usual_game: Option<Game>,
    pub notation: Notation,
    pub options: Rc<Options>,
    pub replay: ReplayOptions,
    pub line: u64,
    pub tags: Tags,
    /// How many steps the game has taken, undos included.
    pub steps: usize,
}

impl Playback {
    pub fn new(game: Game, replay: ReplayOptions, options: Rc<Options>) -> Self {
        let notation = notation_of(&game, replay);
        Self {
            game,
            usual_game: None,
            notation,
            options,
            replay,
            line: 1,
            tags: Tags::default(),
            steps: 0,
        }
    }

    /// Gets ready for the next game.
    pub fn restart(&mut self) {
        match self.usual_game.take() {
            Some(usual) => self.game = usual,
            None => self.game.restart(),
        }
        self.notation = notation_of(&self.game, self.replay);
        self.tags.id = None;
        self.tags.fields.clear();
        self.steps = 0;
    }

    /// Plays this one game from a board of its own.
    pub fn start_at(&mut self, board: &Board, rules: Rules) -> Result<(), Error> {
        if self.replay.enforce_turns {
            rules.prove(board)?;
        }
        let usual = std::mem::replace(&mut self.game, Game::from_board(rules, board)?);
        self.usual_game.get_or_insert(usual);
        self.notation = notation_of(&self.game, self.replay);
        Ok(())
    }

    /// Whether games are played from a position that the options or the records give.
    pub fn has_start(&self) -> bool {
        self.replay.has_start || self.options.start_key.is_some()
    }

    /// Only a file that brings a larger board can be played with a line that does not fit.
    pub fn validate_rules(&self) -> Result<(), Error> {
        if let (Some(size), Some(length)) = (self.notation.size, self.game.rules().in_a_row())
            && self.replay.keeps_length
            && let Err(error) = Rules::new(size, length)
        {
            return Err(Error::from(error).with_hint("see -k and --size"));
        }
        Ok(())
    }

    pub fn record(&self, outcome: Result<(), Error>) -> Record<'_, Game> {
        let mut record = self.tags.record(self.line, outcome.map(|()| &self.game));
        record.notation = self.notation;
        record
    }

    /// Whether these places could be played next, one after another. The game stays as it is.
    pub fn could_play(&mut self, places: impl Iterator<Item = Place>) -> bool {
        let length = self.game.moves().len();
        let mut are_legal = true;
        for place in places {
            are_legal =
                self.notation.target(place).is_ok_and(|target| self.game.play(target).is_ok());
            if !are_legal {
                break;
            }
        }
        while self.game.moves().len() > length && self.game.undo().is_ok() {}
        are_legal
    }

    /// Who is to move, if the game is not over and it tells.
    pub fn due(&self) -> Option<Player> {
        match self.game.moves().last() {
            _ if self.game.is_over() => None,
            Some(last) => Some(last.player.opponent()),
            None => self.game.verdict().next,
        }
    }

    /// Takes the step that was written as `text`, and shows the new position to `watch`.
    pub fn step(&mut self, text: &str, step: Step, watch: &mut Watcher) -> Outcome {
        if let Err(error) = self.take(step) {
            return Err(self.fault(text, error));
        }
        self.steps += 1;
        Ok(watch(self.record(Ok(())))?)
    }

    fn take(&mut self, step: Step) -> Result<(), Error> {
        let Step::Move { place, mark } = step else {
            self.game.undo()?;
            return Ok(());
        };
        self.notation = self.notation.like(place);
        let target = self.notation.target(place)?;
        match (mark, self.due()) {
            (Some(mark), Some(due)) if self.replay.enforce_turns && mark != due => {
                return Err(out_of_turn(due));
            }
            (Some(mark), _) => self.game.play_as(mark, target)?,
            (None, _) => self.game.play(target)?,
        };
        Ok(())
    }

    /// The error of the next step, which was written as `text`.
    pub fn fault(&self, text: &str, mut error: Error) -> Fault {
        if let (ErrorKind::OffBoard, None, Some(size)) =
            (error.kind(), error.hint(), self.notation.size)
        {
            let counting = match self.notation.kind {
                Kind::Square | Kind::Letter => "",
                _ if self.notation.one_based => ", counted from 1",
                _ => ", counted from 0 unless you pass --one-based",
            };
            error = error.with_hint(format!("the board is {size}{counting}"));
        }
        let number = self.steps + 1;
        let shown =
            if text.trim().is_empty() { String::new() } else { format!(", {}", quote(text)) };
        Fault::at(text, error.about(&format!("move {number}{shown}")))
    }
}

fn notation_of(game: &Game, replay: ReplayOptions) -> Notation {
    Notation::new(game).with_one_based(replay.one_based).with_skip_i(replay.skip_i)
}

pub(super) fn out_of_turn(due: Player) -> Error {
    ErrorKind::TurnOrder.because(format!("it is {due}'s turn"))
}
