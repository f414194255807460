//! Playing the steps of one game.

use std::rc::Rc;

use super::ReplayOptions;
use super::notation::{Notation, Step, move_error};
use super::steps::{self, Steps, TextSteps};
use crate::input::brackets::{self, Form, Value};
use crate::input::cells::is_nothing;
use crate::input::general::board_under;
use crate::input::records::{Field, Keyed, Record, Tags};
use crate::input::source::{Fault, Passage, Warnings, quote, too_much_text, unquoted};
use crate::input::{Options, WarningKind};
use crate::{Board, Error, ErrorKind, Game, Player, Target};

/// The game being played, and what is known of it.
pub(super) struct Playback {
    pub game: Game,
    pub notation: Notation,
    pub options: Rc<Options>,
    replay: ReplayOptions,
    pub warnings: Warnings,
    pub line: u64,
    pub tags: Tags,
    /// How many steps it has taken, undos included.
    steps: usize,
    /// Room for the moves that the fast path reads.
    pub targets: Vec<Target>,
}

/// What two bare numbers are, if they are all that is written.
#[derive(Clone, Copy, PartialEq)]
enum Pair {
    /// No key tells.
    Ambiguous,
    TwoMoves,
    OneMove,
}

pub(super) type Played = Result<(), Error>;

/// Sees the position after each step.
pub(super) type Watcher<'w> = dyn FnMut(Record<'_, Game>) -> Played + 'w;

impl Playback {
    pub fn new(game: Game, replay: ReplayOptions, mut options: Options) -> Self {
        let size = game.board().map(Board::size);
        options.size = size;
        let (ReplayOptions { one_based, skip_i, .. }, gravity) =
            (replay, game.rules().has_gravity());
        let notation = Notation { size, gravity, one_based, skip_i, is_single: false };
        let (options, (warnings, tags, steps, targets)) = (Rc::new(options), Default::default());
        Self { game, notation, options, replay, warnings, line: 1, tags, steps, targets }
    }

    pub fn restart(&mut self) {
        self.game.restart();
        self.tags = Tags::default();
        self.steps = 0;
    }

    pub fn record(&self, outcome: Played) -> Record<'_, Game> {
        self.tags.record(self.line, outcome.map(|()| &self.game))
    }

    /// An error that knows its line, in the place of a game.
    pub fn refuse(&mut self, error: Error) -> Played {
        self.line = error.line().unwrap_or(self.line);
        Err(error)
    }

    /// Plays a line of text, which is a game or a move of one.
    pub fn play_line(&mut self, line: &Passage, watch: &mut Watcher) -> Played {
        let played =
            self.set_up(None).and_then(|()| self.play_text(&line.text, Pair::Ambiguous, watch));
        played.map_err(|fault| fault.located(&line.text, line.line))
    }

    /// Plays a bracketed value, or a table's row.
    pub fn play_record(&mut self, record: Keyed, watch: &mut Watcher) -> Played {
        let syntax;
        (self.tags, syntax) = record.tags(&self.options.moves_key, &self.options);
        self.line = record.line();
        let played = syntax.and_then(|()| self.play_keyed(record, watch));
        played.map_err(|fault| record.locate(fault))?;
        if record.has_keys()
            && self.options.start_key.is_none()
            && !self.warnings.has(WarningKind::UnusedBoard)
            && let Ok(Some(_)) = record.get("board")
            && let Ok(own) = board_under(record, ("board", ""), &self.options)
            && self.game.board().is_some_and(|reached| own != *reached)
        {
            self.warnings.add(WarningKind::UnusedBoard, self.line);
        }
        Ok(())
    }

    fn play_keyed(&mut self, record: Keyed, watch: &mut Watcher) -> Result<(), Fault> {
        let is_for_moves = |name: &str| ["move", "action"].iter().any(|word| name.contains(word));
        let is_named_like_moves = |name: &str, value: Value| {
            value.form() != Form::Object && is_for_moves(&name.to_lowercase())
        };
        let key = &Rc::clone(&self.options).moves_key;
        if let Some(moves) = record.each(key)? {
            self.set_up(Some(record))?;
            let play = |one| self.play_one(|own| own.play_value(one, Pair::OneMove, watch));
            return moves.into_iter().try_for_each(play);
        }
        let moves = record.content(key, "--moves-key", &is_named_like_moves)?;
        let is_one_move =
            key.rsplit('.').next().is_some_and(|name| name.eq_ignore_ascii_case("move"));
        let pair = match (record.has_keys(), is_one_move) {
            (false, _) => Pair::Ambiguous,
            (true, false) => Pair::TwoMoves,
            (true, true) => Pair::OneMove,
        };
        self.set_up(Some(record).filter(|record| record.has_keys()))?;
        let play = |own: &mut Self| match moves {
            Field::Value(value) => own.play_value(value, pair, watch),
            Field::Columns(fields) if fields.len() == 1 => own.play_field(fields[0], pair, watch),
            Field::Columns(fields) => own.play_columns(&fields, watch),
        };
        if pair == Pair::OneMove && self.replay.single_moves {
            return self.play_one(play);
        }
        play(self)?;
        if pair == Pair::OneMove && self.steps != 1 {
            self.warnings.add(WarningKind::NotOneMove, self.line);
        }
        Ok(())
    }

    /// Plays what has to be exactly one move.
    fn play_one(&mut self, play: impl FnOnce(&mut Self) -> Result<(), Fault>) -> Result<(), Fault> {
        let number = self.steps + 1;
        self.notation.is_single = true;
        let played = play(self);
        self.notation.is_single = false;
        let found = if self.steps > number { "several" } else { "none" };
        let error =
            || ErrorKind::Syntax.because(format!("move {number}: expected one, found {found}"));
        if self.steps == number { played } else { Err(error().into()) }
    }

    /// Plays a run of columns with one move in each, and padding after the last.
    fn play_columns(&mut self, fields: &[&str], watch: &mut Watcher) -> Result<(), Fault> {
        let is_padding = |field: &&str| is_nothing(field.trim().trim_matches(['-', '–', '—']));
        let count = fields.iter().rposition(|field| !is_padding(field)).map_or(0, |last| last + 1);
        if let Some(gap) = fields[..count].iter().position(is_padding) {
            let why = format!("move {} is missing, but a later column has a move", gap + 1);
            return Err(ErrorKind::Syntax.because(why).into());
        }
        fields[..count].iter().try_for_each(|field| self.play_field(field, Pair::OneMove, watch))
    }

    /// Goes to the record's own start, if each should have one.
    fn set_up(&mut self, record: Option<Keyed>) -> Result<(), Fault> {
        let Some(key) = &self.options.start_key else { return Ok(()) };
        let why = || format!("the game is not an object, so it has no key {}", quote(key));
        let record = record.ok_or_else(|| ErrorKind::Syntax.because(why()))?;
        let start = board_under(record, (key, "--start-key"), &self.options)?;
        let rules = self.game.rules();
        if self.replay.enforce_turns {
            rules.prove(&start)?;
        }
        self.game = Game::from_board(rules, &start)?;
        Ok(())
    }

    fn play_value(&mut self, moves: Value, pair: Pair, watch: &mut Watcher) -> Result<(), Fault> {
        let as_one = || steps::bracketed_step(moves, self.notation);
        let is_doubtful = pair == Pair::Ambiguous && !self.notation.gravity;
        match moves.form() {
            Form::CELL => {
                let text = unquoted(moves.text()).unwrap_or(moves.text().into());
                // As `"(0, 0)"` is one move, so is `"[0, 0]"` wherever that can be played.
                if self.is_playable(&text) {
                    return self.play_text(&text, pair, watch);
                }
                self.play_field(&text, pair, watch)
            }
            Form::TooLarge => Err(too_much_text().into()),
            Form::FLAT if pair == Pair::OneMove && as_one().is_ok() => {
                self.play([(moves.text(), as_one())], watch)
            }
            _ if is_doubtful && steps::is_pair_of_numbers(moves) => {
                Err(one_move_or_two(moves.text()))
            }
            _ => self.play(steps::of_list(moves, self.notation), watch),
        }
    }

    fn is_playable(&self, text: &str) -> bool {
        let first = TextSteps::new(text, self.notation).next();
        let Some((_, Ok(Step::Play { target, player }))) = first else { return false };
        let are_three_numbers = player.is_some() && !text.contains(char::is_alphabetic);
        !are_three_numbers && self.game.board().is_none_or(|board| board.landing(target).is_ok())
    }

    /// Plays a string that may be a list, as pandas writes one to a table.
    fn play_field(&mut self, text: &str, pair: Pair, watch: &mut Watcher) -> Result<(), Fault> {
        let text = text.trim();
        let (tree, length) = brackets::parse(text, false).unwrap_or_default();
        let list = tree.root(text);
        let is_list = match list.form() {
            Form::CELL | Form::Object => false,
            form => length == text.len() && (form != Form::FLAT || text.contains('[')),
        };
        if is_list { self.play_value(list, pair, watch) } else { self.play_text(text, pair, watch) }
    }

    fn play_text(&mut self, text: &str, pair: Pair, watch: &mut Watcher) -> Result<(), Fault> {
        let steps = TextSteps::new(text, self.notation);
        match (pair, steps.pair_of_numbers()) {
            (Pair::Ambiguous, Some(_)) if !self.notation.gravity => Err(one_move_or_two(text)),
            (Pair::OneMove, Some(numbers)) => {
                self.play([(text, self.notation.step(&numbers, true))], watch)
            }
            _ => self.play(steps, watch),
        }
    }

    fn play<'a>(&mut self, steps: impl Steps<'a>, watch: &mut Watcher) -> Result<(), Fault> {
        for (text, step) in steps {
            self.steps += 1;
            let step = step.map_err(|error| error.explain(self.steps, text));
            self.tags.is_lettered |= is_lettered(text) && !matches!(step, Ok(Step::Undo));
            let taken = step.and_then(|step| self.take(step, text));
            taken.map_err(|error| Fault::at(text, self.with_hint(error, text)))?;
            watch(self.record(Ok(())))?;
        }
        Ok(())
    }

    fn take(&mut self, step: Step, text: &str) -> Played {
        let taken = match step {
            Step::Undo => self.game.undo().map(drop),
            Step::Play { player: Some(player), .. } if self.is_out_of_turn(player) => {
                let why = format!("it is {}'s turn", self.game.turn());
                return Err(move_error(ErrorKind::TurnOrder, self.steps, text, &why));
            }
            Step::Play { target, player: Some(mark) } => self.game.play_as(mark, target).map(drop),
            Step::Play { target, player: None } => self.game.play(target).map(drop),
        };
        taken.map_err(|error| move_error(error.kind(), self.steps, text, &error.to_string()))
    }

    fn is_out_of_turn(&self, player: Player) -> bool {
        let last = self.game.moves().last().map(|last| last.player.opponent());
        let due = last.or(self.game.verdict().next);
        self.replay.enforce_turns && !self.game.is_over() && due.is_some_and(|due| due != player)
    }

    fn with_hint(&self, error: Error, text: &str) -> Error {
        let lacks_hint = error.kind() == ErrorKind::OffBoard && error.hint().is_none();
        let Some(size) = self.notation.size.filter(|_| lacks_hint) else { return error };
        let counting = match self.notation.one_based {
            _ if is_lettered(text) => "",
            true => ", counted from 1",
            false => ", counted from 0 unless you pass --one-based",
        };
        error.with_hint(format!("the board is {size}{counting}"))
    }
}

fn one_move_or_two(text: &str) -> Fault {
    let hint = r#"write a row and column as 0,1, and two cells as {"moves":[0,1]}"#;
    let why = format!("{} may be one move, or two", quote(text));
    ErrorKind::Ambiguous.because(why).with_hint(hint).into()
}

fn is_lettered(step: &str) -> bool {
    step.trim_start_matches('"').starts_with(char::is_alphabetic) && !step.contains('(')
}
