//! Playing the steps of one game.

use std::io;

use super::notation::{Notation, Step, move_error};
use super::steps::{self, TextSteps, WrittenStep};
use crate::input::brackets::{Form, Value};
use crate::input::fault::{Fault, quote};
use crate::input::quotes::unquoted;
use crate::input::records::{Record, Tags};
use crate::input::source::too_much_text;
use crate::{Error, ErrorKind, Game, MoveError, Player};

/// The game being played, and what is known of it.
pub(super) struct Playback {
    pub game: Game,
    pub notation: Notation,
    enforce_turns: bool,
    pub line: u64,
    pub tags: Tags,
    /// How many steps it has taken, undos included.
    steps: usize,
}

pub(super) type Watcher<'w> = dyn FnMut(Record<'_, Game>) -> io::Result<()> + 'w;
/// A failure to read or to watch, or else how the game went.
pub(super) type Played<E> = io::Result<Result<(), E>>;

impl Playback {
    pub fn new(game: Game, notation: Notation, enforce_turns: bool) -> Self {
        Self { game, notation, enforce_turns, line: 1, tags: Tags::default(), steps: 0 }
    }

    pub fn restart(&mut self) {
        self.game.restart();
        self.tags = Tags::default();
        self.steps = 0;
    }

    #[inline]
    pub fn record(&self, outcome: Result<(), Error>) -> Record<'_, Game> {
        self.tags.record(self.line, outcome.map(|()| &self.game))
    }

    /// `is_keyed` says that a key vouches for these being a whole game.
    pub fn play_value(
        &mut self,
        moves: Value,
        is_keyed: bool,
        watch: &mut Watcher,
    ) -> Played<Fault> {
        match moves.form() {
            Form::CELL => {
                let text = unquoted(moves.text()).unwrap_or(moves.text().into());
                self.play_text(&text, is_keyed, watch)
            }
            Form::TooLarge => Ok(Err(too_much_text().into())),
            _ if !is_keyed && steps::is_pair_of_numbers(moves, self.notation) => {
                Ok(Err(one_move_or_two(moves.text())))
            }
            _ => self.play(steps::of_list(moves, self.notation), watch),
        }
    }

    pub fn play_text(&mut self, text: &str, is_keyed: bool, watch: &mut Watcher) -> Played<Fault> {
        let steps = TextSteps::new(text, self.notation);
        if !is_keyed && steps.is_pair_of_numbers() {
            return Ok(Err(one_move_or_two(text)));
        }
        self.play(steps, watch)
    }

    fn play<'a>(
        &mut self,
        steps: impl Iterator<Item = WrittenStep<'a>>,
        watch: &mut Watcher,
    ) -> Played<Fault> {
        for (text, step) in steps {
            self.steps += 1;
            let taken = match step {
                Ok(step) => self.take(step, text),
                Err(error) => Err(error.explain(self.steps, text)),
            };
            if let Err(error) = taken {
                return Ok(Err(Fault::at(text, self.with_hint(error, text))));
            }
            watch(self.record(Ok(())))?;
        }
        Ok(Ok(()))
    }

    #[inline]
    fn take(&mut self, step: Step, text: &str) -> Result<(), Error> {
        let taken = match step {
            Step::Undo => self.game.undo().map(drop),
            Step::Play { player: Some(player), .. } if self.is_out_of_turn(player) => {
                let why = format!("it is {}'s turn", self.game.turn());
                return Err(move_error(ErrorKind::TurnOrder, self.steps, text, &why));
            }
            Step::Play { target, player } => {
                self.game.play_as(player.unwrap_or(self.game.turn()), target).map(drop)
            }
        };
        taken.map_err(|error: MoveError| {
            move_error(error.kind(), self.steps, text, &error.to_string())
        })
    }

    fn is_out_of_turn(&self, player: Player) -> bool {
        let either_may_begin = self.game.moves().is_empty() && self.game.rules().first().is_none();
        self.enforce_turns
            && player != self.game.turn()
            && !either_may_begin
            && !self.game.is_over()
    }

    fn with_hint(&self, error: Error, text: &str) -> Error {
        let Some(size) = self.notation.size.filter(|_| error.kind() == ErrorKind::OffBoard) else {
            return error;
        };
        error.with_hint(if text.trim_start_matches('"').starts_with(char::is_alphabetic) {
            format!("the board is {size}; see --size")
        } else if self.notation.one_based {
            format!("the board is {size}, counted from 1; see --size")
        } else {
            format!("the board is {size}, counted from 0; see --size and --one-based")
        })
    }
}

fn one_move_or_two(text: &str) -> Fault {
    ErrorKind::Ambiguous
        .because(format!("{} may be one move, or two", quote(text)))
        .with_hint(r#"write a row and column as 0,1, and two cells as {"moves":[0,1]}"#)
        .into()
}
