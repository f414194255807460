//! Playing the steps of one game, wherever they were read.

use std::rc::Rc;

use super::cast::Cast;
use super::names::Names;
use super::options::ReplayOptions;
use super::step::{Flaw, Mover, Step};
use super::steps::Steps;
use super::tokens::{Token, Written};
use crate::input::Options;
use crate::input::records::{Ignored, Record, Tags};
use crate::input::source::{Fault, quote};
use crate::notation::PlaceKind;
use crate::{Board, Error, ErrorKind, Game, Notation, Place, Player, Rules, Target};

/// How some moves went.
pub(super) type Playing = Result<(), Fault>;
/// How a game went, with its fault located.
pub(super) type Played = Result<(), Error>;

/// The game that is being read, and what is known of it.
pub(super) struct Playback {
    pub game: Game,
    /// The game that the reader was given, while a record's own stands in its place.
    usual_game: Option<Game>,
    /// Why the options make no game. A game file may still bring a board that they fit.
    pub objection: Option<Error>,
    pub notation: Notation,
    pub options: Rc<Options>,
    pub settings: ReplayOptions,
    pub line: u64,
    pub tags: Tags,
    cast: Cast,
    names: Names,
    ignored: Ignored,
    /// How many steps the game has taken, with undos and moves that were passed over.
    pub steps_taken: usize,
}

/// All that it takes to play what is read. Each format adds its methods.
pub(super) struct Replay<'a> {
    pub playback: &'a mut Playback,
    pub steps: &'a mut Steps,
    /// Sees the position after each step. An error ends the game.
    pub watch: &'a mut dyn FnMut(Record<'_, Game>) -> Played,
}

impl Replay<'_> {
    /// Takes a step, and shows the new position.
    pub fn step(&mut self, Written { text, token }: Written) -> Playing {
        let playback = &mut *self.playback;
        let has_changed = match token {
            Ok(Token::Step(step)) => playback.take(text, step),
            // A loop that asks each agent once more logs a step with no move.
            Err(Flaw::Missing) if playback.game.is_over() => Ok(false),
            Err(Flaw::OutOfRange) => playback.refuse(playback.game.turn(), Flaw::OutOfRange.into()),
            Ok(_) => Err(Flaw::NotAMove.into()),
            Err(flaw) => Err(flaw.into()),
        };
        let has_changed = has_changed.map_err(|error| playback.fault(text, error))?;
        playback.steps_taken += 1;
        if has_changed {
            (self.watch)(playback.record(Ok(())))?;
        }
        Ok(())
    }
}

impl Playback {
    pub fn new(game: Game, settings: ReplayOptions, options: Rc<Options>) -> Self {
        let (game, objection) = match as_asked(&game, &settings) {
            Ok(asked) => (asked, None),
            Err(error) => (game, Some(error)),
        };
        let mut playback = Self {
            game,
            usual_game: None,
            objection,
            notation: Notation::default(),
            options,
            settings,
            line: 1,
            tags: Tags::default(),
            cast: Cast::default(),
            names: Names::default(),
            ignored: Ignored::default(),
            steps_taken: 0,
        };
        playback.restart();
        playback
    }

    /// Gets ready for the next game.
    pub fn restart(&mut self) {
        if let Some(usual) = self.usual_game.take() {
            self.game = usual;
        }
        self.game.restart();
        self.notation = self.usual_notation();
        self.tags.id = None;
        self.tags.fields.clear();
        self.cast = Cast::default();
        self.names = Names::default();
        self.ignored = Ignored::default();
        self.steps_taken = 0;
    }

    fn usual_notation(&self) -> Notation {
        Notation::new(&self.game)
            .with_one_based(self.settings.one_based)
            .with_skip_i(self.settings.skip_i)
            .with_by_column(self.options.by_column)
            .with_bottom_up(self.options.bottom_up)
    }

    /// Plays this one game from a board of its own.
    pub fn start_at(&mut self, board: &Board, rules: Rules) -> Played {
        if self.settings.enforces_turns {
            rules.prove(board)?;
        }
        let usual = std::mem::replace(&mut self.game, Game::from_board(rules, board)?);
        self.usual_game.get_or_insert(usual);
        self.notation = self.usual_notation();
        Ok(())
    }

    /// Whether games are played from a position that the options or the records give.
    pub fn has_start(&self) -> bool {
        self.settings.start.is_some() || self.options.start_key.is_some()
    }

    /// Fails for a game that has no keys, if each should have a start under one.
    pub fn refuse_start_key(&self) -> Played {
        let Some(key) = &self.options.start_key else { return Ok(()) };
        let why = format!("the game is not an object, so it has no key {}", quote(key));
        Err(ErrorKind::Syntax.because(why))
    }

    pub fn record(&self, outcome: Played) -> Record<'_, Game> {
        let mut record = self.tags.record(self.line, outcome.map(|()| &self.game));
        record.notation = self.notation;
        record.ignored = self.ignored;
        record.names = self.names.both();
        record
    }

    /// Who is to move, if the game is not over and it tells.
    pub fn due(&self) -> Option<Player> {
        match self.game.moves().last() {
            _ if self.game.is_over() => None,
            Some(_) => Some(self.game.turn()),
            None => self.game.verdict().next,
        }
    }

    /// Checks what can be known only at the end of a game.
    pub fn finish(&mut self) -> Played {
        match &self.settings.name_keys {
            Some(keys) => self.names.finish(keys, &self.tags),
            None => Ok(()),
        }
    }

    /// Tells whether the step has changed the position.
    fn take(&mut self, text: &str, step: Step) -> Result<bool, Error> {
        let Step::Move { place, mover } = step else {
            self.game.undo()?;
            return Ok(true);
        };
        self.notation = self.notation.like(place);
        let player = match mover {
            Some(mover) if !self.game.is_over() => {
                self.refuse_mark_that_may_be_column(text, place, &mover)?;
                self.mark_of(mover)?
            }
            _ => self.game.known_turn()?,
        };
        let begins_out_of_turn = self.game.moves().is_empty() && self.due() != Some(player);
        let played =
            self.notation.target(place).and_then(|at| Ok(self.game.play_as(player, at)?));
        if let Err(error) = played {
            return self.refuse(player, error);
        }
        if begins_out_of_turn {
            // The counts of marks would give every later turn to the wrong player.
            self.game.give_turn_to(player.opponent());
        }
        self.note_move(player);
        Ok(true)
    }

    /// Passes over a move that cannot be played, if the options say so.
    fn refuse(&mut self, player: Player, error: Error) -> Result<bool, Error> {
        if !self.settings.ignores_illegal || !is_illegal_move(&error) {
            return Err(error);
        }
        if self.game.is_over() {
            self.ignored.after_end += 1;
        } else {
            self.ignored.attempts[player as usize] += 1;
            self.note_move(player);
        }
        Ok(false)
    }

    fn note_move(&mut self, player: Player) {
        if let Some(keys) = &self.settings.name_keys {
            self.names.note_move(player, keys, &self.tags);
        }
    }

    fn mark_of(&mut self, mover: Mover) -> Result<Player, Error> {
        // A lone `1` may be X, or the second of two players that are counted from 0.
        let is_doubtful =
            matches!(mover, Mover::Name(_)) && self.has_start() && self.game.moves().is_empty();
        let has_to_be_due = self.settings.enforces_turns || is_doubtful;
        let mark = self.cast.mark_of(mover, &self.game, &self.options.marks)?;
        match self.due() {
            Some(due) if has_to_be_due && mark != due => Err(out_of_turn(due)),
            _ => Ok(mark),
        }
    }

    /// On a wide board, `o a` may be two columns.
    fn refuse_mark_that_may_be_column(&self, text: &str, place: Place, mover: &Mover) -> Played {
        let (Place::Letter(_), Mover::Mark(mark)) = (place, mover) else { return Ok(()) };
        let letter = if *mark == Player::X { b'x' } else { b'o' };
        let column = Place::Letter((letter - b'a').into());
        let is_column = matches!(
            (self.notation.target(column), self.notation.size),
            (Ok(Target::Number(column)), Some(size)) if column < size.columns as i64
        );
        let is_beside = text.len() > 1 && !text.contains([':', '(']);
        if !is_column || !is_beside {
            return Ok(());
        }
        let error = ErrorKind::Ambiguous.because(format!("{mark} may be a mark, or a column"));
        Err(error.with_hint("write columns as numbers, or a mark with a colon, as in `O: a`"))
    }

    /// The error of the next step, which was written as `text`.
    pub fn fault(&self, text: &str, mut error: Error) -> Fault {
        let mut hints =
            Vec::from_iter(error.hint().map(str::to_owned).or_else(|| self.hint(&error)));
        if is_illegal_move(&error) && !self.settings.ignores_illegal {
            hints.push("to pass over such moves, pass --ignore-illegal".to_owned());
        }
        if !hints.is_empty() {
            error = error.with_hint(hints.join("; "));
        }
        let number = self.steps_taken + 1;
        let shown =
            if text.trim().is_empty() { String::new() } else { format!(", {}", quote(text)) };
        Fault::at(text, error.about(&format!("move {number}{shown}")))
    }

    fn hint(&self, error: &Error) -> Option<String> {
        let rules = self.game.rules();
        match error.kind() {
            ErrorKind::OffBoard => {
                let counting = match self.notation.kind {
                    PlaceKind::Square | PlaceKind::Letter => "",
                    _ if self.notation.one_based => ", counted from 1",
                    _ => ", counted from 0 unless you pass --one-based",
                };
                Some(format!("the board is {}{counting}", self.notation.size?))
            }
            ErrorKind::GameOver if !rules.is_renju() => {
                let length = rules.in_a_row()?;
                let is_long = self.game.verdict().line?.length > length;
                is_long.then(|| format!("if only a line of just {length} wins, pass --exact"))
            }
            _ => None,
        }
    }
}

fn is_illegal_move(error: &Error) -> bool {
    use ErrorKind::{CellTaken, ColumnFull, Floating, GameOver, OffBoard};
    matches!(error.kind(), OffBoard | CellTaken | ColumnFull | Floating | GameOver)
}

/// The game with the size, the length of line and the start that the options ask for.
fn as_asked(game: &Game, settings: &ReplayOptions) -> Result<Game, Error> {
    let Some(board) = game.board() else { return Ok(game.clone()) };
    let rules = game.rules().with_in_a_row(settings.in_a_row.or(game.rules().in_a_row()));
    let rules = rules.with_size(settings.size.unwrap_or(board.size()));
    let rules = rules.map_err(|error| Error::from(error).with_hint("see -k and --size"))?;
    match &settings.start {
        Some(start) => Game::from_board(rules, start),
        None if Ok(rules) == game.rules().with_size(board.size()) => Ok(game.clone()),
        None => Ok(Game::new(rules)?),
    }
}

pub(super) fn out_of_turn(due: Player) -> Error {
    ErrorKind::TurnOrder.because(format!("it is {due}'s turn"))
}
