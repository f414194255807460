//! Playing the steps of one game.

use std::io;

use super::ReplayOptions;
use super::notation::{Misstep, Notation, Step};
use super::steps::Steps;
use crate::input::fault::{Fault, quote};
use crate::input::{Record, Tags};
use crate::{Board, ErrorKind, Game, MoveError};

/// The game being played, and what is known of it.
pub(super) struct Table {
    pub game: Game,
    pub notation: Notation,
    enforce_turns: bool,
    pub line: u64,
    pub tags: Tags,
    /// How many steps it has taken, undos included.
    pub steps: usize,
}

pub(super) type Watcher<'w> = dyn FnMut(Record<'_, Game>) -> io::Result<()> + 'w;
/// A failure to read or to watch, or else how the game went.
pub(super) type Played<E> = io::Result<Result<(), E>>;

impl Table {
    pub fn new(game: Game, options: ReplayOptions) -> Self {
        let (size, gravity) = (game.board().map(Board::size), game.rules().has_gravity());
        let ReplayOptions { one_based, enforce_turns } = options;
        let notation = Notation { size, gravity, one_based };
        Self { game, notation, enforce_turns, line: 1, tags: Tags::default(), steps: 0 }
    }

    /// `bare` is the text of the steps, unless an object vouches that they are a whole game.
    pub fn play<'a>(
        &mut self,
        steps: Steps<'a>,
        bare: Option<&'a str>,
        watch: &mut Watcher,
    ) -> Played<Fault<'a>> {
        if let Some(text) = bare.filter(|_| steps.is_bare_pair()) {
            let error = ErrorKind::Ambiguous
                .because(format!("{} may be one move, or two", quote(text)))
                .with_hint(r#"write a row and column as 0,1, and two cells as {"moves":[0,1]}"#);
            return Ok(Err(error.into()));
        }
        for (text, step) in steps {
            self.steps += 1;
            if let Err(misstep) = step.and_then(|step| self.take(step)) {
                return Ok(Err(self.hinted(misstep.fault(self.steps, text), misstep, text)));
            }
            watch(self.tags.record(self.line, Ok(&self.game)))?;
        }
        Ok(Ok(()))
    }

    #[inline]
    fn take(&mut self, step: Step) -> Result<(), Misstep> {
        let Step::Play { target, player } = step else {
            return self.game.undo().map(drop).map_err(Misstep::Refused);
        };
        let due = self.game.turn();
        let either_may_begin = self.game.moves().is_empty() && self.game.rules().first().is_none();
        if self.enforce_turns
            && player.is_some_and(|player| player != due)
            && !either_may_begin
            && !self.game.is_over()
        {
            return Err(Misstep::OutOfTurn(due));
        }
        self.game.play_as(player.unwrap_or(due), target).map(drop).map_err(Misstep::Refused)
    }

    fn hinted<'a>(&self, mut fault: Fault<'a>, misstep: Misstep, text: &str) -> Fault<'a> {
        if let (Misstep::Refused(MoveError::OffBoard), Some(size)) = (misstep, self.notation.size) {
            fault.error = fault.error.with_hint(match self.notation.one_based {
                _ if text.trim_start_matches('"').starts_with(char::is_alphabetic) => {
                    format!("the board is {size}; see --size")
                }
                true => format!("the board is {size}, counted from 1; see --size"),
                false => format!("the board is {size}, counted from 0; see --size and --one-based"),
            });
        }
        fault
    }
}
