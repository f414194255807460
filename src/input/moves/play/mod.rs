//! Playing the script of one game, wherever it was read. The rules for turns, for rejected attempts
//! and for the end of a game are here alone.

mod hints;
mod names;
mod rivals;
mod sides;
mod start;
mod turns;

use std::rc::Rc;

use self::names::Names;
use self::turns::Turns;
use super::options::ReplayOptions;
use super::script::{Flaw, Listener, Mover, Opener, Retelling, Rival, Setup, Start, Step};
use crate::input::Options;
use crate::input::records::{Ignored, Record, Tags};
use crate::input::source::{Fault, quote};
use crate::notation::PlaceKind;
use crate::{Board, Error, Game, Notation, Place, Player, Target};

/// The game that is being read, and what is known of it.
pub(crate) struct Play {
    pub setup: Rc<Setup>,
    /// Why the options make no game. A game file may still bring a board that they fit.
    pub objection: Option<Error>,
    game: Game,
    /// The game that the reader was given, while a record's own stands in its place.
    usual_game: Option<Game>,
    notation: Notation,
    /// The line on which it begins, once that is known.
    line: Option<u64>,
    /// The line of its latest record.
    record_line: u64,
    tags: Tags,
    turns: Turns,
    names: Names,
    ignored: Ignored,
    /// How many steps it has taken, with undos and moves that were passed over.
    steps_taken: usize,
    nulls: Nulls,
}

/// Steps with no move may come before a game's first move and after its last. Each case but the
/// first has the error that they would otherwise be.
#[derive(Default)]
enum Nulls {
    #[default]
    None,
    Leading(Error),
    Trailing(Error),
}

/// The one listener. It plays each step, and shows the new position to `watch`.
pub(crate) struct Watched<'a> {
    pub play: &'a mut Play,
    pub watch: &'a mut dyn FnMut(Record<'_, Game>),
}

impl Listener for Watched<'_> {
    fn note_record(&mut self, line: u64, tags: Tags) {
        let play = &mut *self.play;
        play.line.get_or_insert(line);
        play.record_line = line;
        if let Some(keys) = &play.setup.settings.name_keys {
            play.names.note_record(keys, &tags);
        }
        play.tags.update(tags);
    }

    fn start_at(&mut self, start: Start) -> Result<(), Error> {
        let play = &mut *self.play;
        let own = start::own_game(start, play.game.rules(), &play.setup)?;
        let usual = std::mem::replace(&mut play.game, own);
        play.usual_game.get_or_insert(usual);
        Ok(())
    }

    fn read_as(&mut self, notation: Notation) {
        self.play.notation = notation;
        self.play.notation.gravity = self.play.game.rules().has_gravity();
    }

    fn note_opener(&mut self, opener: Opener) {
        self.play.turns.note_opener(opener);
    }

    fn give_turn_to(&mut self, player: Player) {
        self.play.game.give_turn_to(player);
    }

    fn take(&mut self, text: &str, step: Result<Step, Flaw>) -> Result<(), Fault> {
        if step == Ok(Step::Null) {
            self.take_null(text);
            return Ok(());
        }
        if let Nulls::Trailing(missing) = std::mem::take(&mut self.play.nulls) {
            return Err(missing.into());
        }
        let moves_before = self.play.game.moves().len();
        self.play.take(text, step).map_err(|error| self.fault(text, error))?;
        self.play.steps_taken += 1;
        if self.play.game.moves().len() != moves_before {
            (self.watch)(self.play.record(Ok(())));
        }
        Ok(())
    }

    fn fault(&self, text: &str, error: Error) -> Fault {
        let Play { game, notation, setup, steps_taken, .. } = &*self.play;
        let error = hints::added(error, game.rules(), game.verdict(), notation, &setup.settings);
        let shown =
            if text.trim().is_empty() { String::new() } else { format!(", {}", quote(text)) };
        Fault::at(text, error.about(&format!("move {}{shown}", steps_taken + 1)))
    }

    fn rule_out(&self, rival: Rival) -> Result<(), Error> {
        let Play { game, notation, setup, .. } = &*self.play;
        match rival {
            Rival::Pairs(pairs) => rivals::refuse_pairs(&pairs, game, notation, &setup.settings),
            Rival::Cells { announced, named_later } => {
                rivals::refuse_other_free_cell(announced, &named_later, game, notation)
            }
            Rival::Start { board, were_played, .. }
                if were_played && rivals::passes_through(game, &board) =>
            {
                Ok(())
            }
            Rival::Start { key, board, steps, .. } if self.play.could_start_at(&board, steps) => {
                Err(rivals::may_be_start(key))
            }
            Rival::Start { .. } => Ok(()),
        }
    }

    fn has_moves(&self) -> bool {
        !self.play.game.moves().is_empty()
    }

    fn is_over(&self) -> bool {
        self.play.game.is_over()
    }

    fn due(&self) -> Option<Player> {
        turns::due(&self.play.game)
    }
}

impl Watched<'_> {
    fn take_null(&mut self, text: &str) {
        if !matches!(self.play.nulls, Nulls::None) || self.play.game.is_over() {
            return;
        }
        let missing = self.fault(text, Flaw::Missing.into()).error.on_line(self.play.record_line);
        self.play.nulls = match self.play.steps_taken {
            0 => Nulls::Leading(missing),
            _ => Nulls::Trailing(missing),
        };
    }
}

impl Play {
    pub fn new(game: Game, settings: ReplayOptions, options: Rc<Options>) -> Self {
        let (game, objection) = match start::usual_game(&game, &settings) {
            Ok(asked) => (asked, None),
            Err(error) => (game, Some(error)),
        };
        let notation = Notation::new(&game)
            .with_one_based(settings.one_based)
            .with_skip_i(settings.skip_i)
            .with_by_column(options.by_column)
            .with_bottom_up(options.bottom_up);
        Self {
            setup: Rc::new(Setup { options, settings, notation }),
            objection,
            game,
            usual_game: None,
            notation,
            line: None,
            record_line: 1,
            tags: Tags::default(),
            turns: Turns::default(),
            names: Names::default(),
            ignored: Ignored::default(),
            steps_taken: 0,
            nulls: Nulls::None,
        }
    }

    /// Gets ready for the next game.
    pub fn restart(&mut self) {
        if let Some(usual) = self.usual_game.take() {
            self.game = usual;
        }
        self.game.restart();
        self.notation = self.setup.notation;
        self.line = None;
        self.tags = Tags::default();
        self.turns = Turns::default();
        self.names = Names::default();
        self.ignored = Ignored::default();
        self.steps_taken = 0;
        self.nulls = Nulls::None;
    }

    /// Plays a whole game of unmarked moves for the fast path; `None` if any of them is bad.
    pub fn play_plain_game(
        &mut self,
        targets: &[Target],
        line: u64,
        id: Option<&str>,
    ) -> Option<()> {
        self.restart();
        for &target in targets {
            self.game.play(target).ok()?;
        }
        if let Some(Target::Number(_)) = targets.first() {
            self.notation.kind = PlaceKind::Number;
        }
        self.line = Some(line);
        self.tags.id = id.map(str::to_owned);
        Some(())
    }

    /// The record of a game whose script has been told, with this outcome.
    pub fn finish(&mut self, told: Result<(), Error>) -> Record<'_, Game> {
        let outcome = told.and_then(|()| self.validate_end());
        self.record(outcome)
    }

    fn validate_end(&mut self) -> Result<(), Error> {
        if let Nulls::Leading(missing) = &self.nulls {
            return Err(missing.clone());
        }
        turns::refuse_constant_field(&self.game, &self.setup.options)?;
        self.setup.settings.name_keys.as_ref().map_or(Ok(()), |keys| self.names.finish(keys))
    }

    fn could_start_at(&self, board: &Board, steps: &Retelling) -> bool {
        let settings = self.setup.settings.clone().with_start(board.clone());
        let settings = ReplayOptions { name_keys: None, ..settings.with_illegal_ignored(false) };
        let mut trial = Self::new(self.game.clone(), settings, Rc::clone(&self.setup.options));
        trial.objection.is_none()
            && steps(&mut Watched { play: &mut trial, watch: &mut |_| {} }).is_ok()
            && trial.validate_end().is_ok()
    }

    pub fn record(&self, outcome: Result<(), Error>) -> Record<'_, Game> {
        let line = self.line.or_else(|| outcome.as_ref().err()?.line()).unwrap_or(1);
        let content = outcome.map(|()| &self.game).map_err(|error| error.on_line_if_none(line));
        let mut record = self.tags.record(line, content);
        record.notation = self.notation;
        record.ignored = self.ignored;
        record.names = self.names.both(record.content.is_ok());
        record
    }

    fn take(&mut self, text: &str, step: Result<Step, Flaw>) -> Result<(), Error> {
        match step {
            Ok(Step::Move { place, mover }) => self.take_move(text, place, mover),
            Ok(Step::Null) => Ok(()),
            Ok(Step::Undo) => Ok(self.game.undo().map(drop)?),
            // A loop that asks each agent once more logs a step with no move.
            Err(Flaw::Missing) if self.game.is_over() => Ok(()),
            Err(Flaw::OutOfRange) => self.pass_over(self.game.turn(), Flaw::OutOfRange.into()),
            Err(flaw) => Err(flaw.into()),
        }
    }

    fn take_move(&mut self, text: &str, place: Place, mover: Option<Mover>) -> Result<(), Error> {
        self.notation = self.notation.like(place);
        if !self.game.is_over() {
            rivals::refuse_mark_that_may_be_column(text, place, mover.as_ref(), &self.notation)?;
        }
        let player =
            self.turns.player(mover, self.steps_taken, &self.names, &mut self.game, &self.setup)?;
        let begins_out_of_turn =
            self.game.moves().is_empty() && turns::due(&self.game) != Some(player);
        let played =
            self.notation.target(place).and_then(|at| Ok(self.game.play_as(player, at)?));
        if let Err(error) = played {
            return self.pass_over(player, error);
        }
        if begins_out_of_turn {
            // The counts of marks would give every later turn to the wrong player.
            self.game.give_turn_to(player.opponent());
        }
        self.names.note_move(player, &self.setup.settings)
    }

    /// Passes over a move that cannot be played, if the options name its kind.
    fn pass_over(&mut self, player: Player, error: Error) -> Result<(), Error> {
        if !self.setup.settings.ignored_kinds.contains(&error.kind()) {
            return Err(error);
        }
        if self.game.is_over() {
            self.ignored.add(error.kind(), None);
            return Ok(());
        }
        self.ignored.add(error.kind(), Some(player));
        self.names.note_move(player, &self.setup.settings)
    }
}
