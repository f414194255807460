//! Playing the steps of one game.

use std::io;
use std::rc::Rc;

use super::ReplayOptions;
use super::notation::{Notation, Step, move_error};
use super::steps::{self, TextSteps, WrittenStep};
use crate::input::Options;
use crate::input::brackets::{Form, Parser, Scanner, Tree, Value};
use crate::input::fault::{Fault, quote};
use crate::input::quotes::unquoted;
use crate::input::records::{Record, Tags};
use crate::input::source::too_much_text;
use crate::input::warning::Warnings;
use crate::{Board, Error, ErrorKind, Game, Player};

/// The game being played, and what is known of it.
pub(super) struct Playback {
    pub game: Game,
    pub notation: Notation,
    pub options: Rc<Options>,
    enforce_turns: bool,
    pub warnings: Warnings,
    pub line: u64,
    pub tags: Tags,
    /// How many steps it has taken, undos included.
    steps: usize,
}

/// What a key says of the moves under it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keyed {
    /// There is no key, so two bare numbers are ambiguous.
    No,
    AsMoves,
    /// Two bare numbers are a row and a column.
    AsOneMove,
}

pub(super) type Watcher<'w> = dyn FnMut(Record<'_, Game>) -> io::Result<()> + 'w;
/// A failure to read or to watch, or else how the game went.
pub(super) type Played<E> = io::Result<Result<(), E>>;

impl Playback {
    pub fn new(game: Game, replay: ReplayOptions, mut options: Options) -> Self {
        let size = game.board().map(Board::size);
        options.size = size;
        let ReplayOptions { one_based, enforce_turns, skip_i } = replay;
        Self {
            notation: Notation { size, gravity: game.rules().has_gravity(), one_based, skip_i },
            game,
            options: Rc::new(options),
            enforce_turns,
            warnings: Warnings::default(),
            line: 1,
            tags: Tags::default(),
            steps: 0,
        }
    }

    pub fn restart(&mut self) {
        self.game.restart();
        self.tags = Tags::default();
        self.steps = 0;
    }

    pub fn start_at(&mut self, board: &Board) -> Result<(), Error> {
        let rules = self.game.rules();
        if self.enforce_turns {
            rules.prove(board)?;
        }
        self.game = Game::from_board(rules, board)?;
        Ok(())
    }

    pub fn record(&self, outcome: Result<(), Error>) -> Record<'_, Game> {
        self.tags.record(self.line, outcome.map(|()| &self.game))
    }

    pub fn play_value(&mut self, moves: Value, keyed: Keyed, watch: &mut Watcher) -> Played<Fault> {
        match moves.form() {
            Form::CELL => {
                let text = unquoted(moves.text()).unwrap_or(moves.text().into());
                // As `"(0, 0)"` and `"[0, 0]"` are one move, only a longer list is a list of them.
                if text.matches(',').nth(2).is_some() {
                    return self.play_field(&text, keyed, watch);
                }
                self.play_text(&text, keyed, watch)
            }
            Form::TooLarge => Ok(Err(too_much_text().into())),
            Form::FLAT
                if keyed == Keyed::AsOneMove
                    && steps::bracketed_step(moves, self.notation).is_ok() =>
            {
                self.play(
                    [(moves.text(), steps::bracketed_step(moves, self.notation))].into_iter(),
                    watch,
                )
            }
            _ if keyed == Keyed::No
                && !self.notation.gravity
                && steps::is_pair_of_numbers(moves) =>
            {
                Ok(Err(one_move_or_two(moves.text())))
            }
            _ => self.play(steps::of_list(moves, self.notation), watch),
        }
    }

    /// Plays a string that may be a list in square brackets, as pandas writes one to a table.
    pub fn play_field(&mut self, text: &str, keyed: Keyed, watch: &mut Watcher) -> Played<Fault> {
        let text = text.trim();
        let mut tree = Tree::default();
        let mut parser = Parser::new(Scanner::new(text, 0, false), &mut tree);
        if text.starts_with('[') && parser.parse().is_ok() && parser.scan.at == text.len() {
            return self.play_value(tree.root(text), keyed, watch);
        }
        self.play_text(text, keyed, watch)
    }

    pub fn play_text(&mut self, text: &str, keyed: Keyed, watch: &mut Watcher) -> Played<Fault> {
        let steps = TextSteps::new(text, self.notation);
        match (keyed, steps.as_pair_of_numbers()) {
            (Keyed::No, Some(_)) if !self.notation.gravity => Ok(Err(one_move_or_two(text))),
            (Keyed::AsOneMove, Some(pair)) => {
                self.play([(text, self.notation.step(&pair, true))].into_iter(), watch)
            }
            _ => self.play(steps, watch),
        }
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

    fn take(&mut self, step: Step, text: &str) -> Result<(), Error> {
        let taken = match step {
            Step::Undo => self.game.undo().map(drop),
            Step::Play { player: Some(player), .. } if self.is_out_of_turn(player) => {
                let why = format!("it is {}'s turn", self.game.turn());
                return Err(move_error(ErrorKind::TurnOrder, self.steps, text, &why));
            }
            Step::Play { target, player: Some(player) } => {
                self.game.play_as(player, target).map(drop)
            }
            Step::Play { target, player: None } => self.game.play(target).map(drop),
        };
        taken.map_err(|error| move_error(error.kind(), self.steps, text, &error.to_string()))
    }

    fn is_out_of_turn(&self, player: Player) -> bool {
        self.enforce_turns
            && !self.game.is_over()
            && match self.game.moves().last() {
                Some(last) => last.player == player,
                None => self.game.verdict().next.is_some_and(|next| next != player),
            }
    }

    fn with_hint(&self, error: Error, text: &str) -> Error {
        let lacks_hint = error.kind() == ErrorKind::OffBoard && error.hint().is_none();
        let Some(size) = self.notation.size.filter(|_| lacks_hint) else {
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
