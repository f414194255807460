//! From one input to a ruling on each of its records: the code that judging, `replay` and `check`
//! share.

use std::io::{self, Read};
use std::ops::ControlFlow;

use anyhow::{Result, anyhow};
use boardstate::input::{Boards, Games, Options, ReadError, Record, ReplayOptions};
use boardstate::{Board, Error, Game, Proof, Rules, RulesError, State, Verdict};

use super::options::{InputArgs, ReplayArgs, RulesArgs};

/// Options resolved into what to read and how to judge it.
pub enum Referee {
    Boards { rules: Rules, options: Options, legal: bool },
    Games { empty: Box<Game>, options: ReplayOptions, trace: bool },
}

/// What became of one record.
pub struct Ruling<'a> {
    pub line: u64,
    /// These three are JSON, as the record has them.
    pub id: Option<&'a str>,
    pub expect: Option<&'a str>,
    pub state: Option<&'a str>,
    pub outcome: Result<Judged<'a>, Error>,
}

#[derive(Clone, Copy)]
pub struct Judged<'a> {
    pub verdict: Verdict,
    pub subject: Subject<'a>,
    /// Whether the moves that reach it are part of the answer.
    pub legal: bool,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Board(&'a Board),
    Proved(&'a Board, &'a Proof),
    Game(&'a Game),
}

/// Whoever wants the rulings.
pub trait Listener {
    /// Called for each ruling that has a place in the output.
    fn show(&mut self, ruling: &Ruling) -> io::Result<()>;

    /// Called once for each record, after all that it shows.
    fn conclude(&mut self, ruling: &Ruling) -> io::Result<ControlFlow<()>>;

    /// Whether good boards may come many at a time to `show_states`, in place of those two calls.
    fn needs_states_alone(&self) -> bool {
        false
    }

    fn show_states(&mut self, _: &[State]) -> io::Result<()> {
        Ok(())
    }
}

impl Referee {
    pub fn of_boards(args: &RulesArgs, input: &InputArgs) -> Result<Self> {
        let rules = args.for_boards()?;
        Ok(Self::Boards { rules, options: input.resolve(rules.size()), legal: args.legal })
    }

    pub fn of_games(args: &RulesArgs, replay: &ReplayArgs) -> Result<Self> {
        let rules = args.for_games()?;
        let empty = if args.is_infinite() { Game::infinite(rules) } else { Game::new(rules) };
        let empty = empty.map_err(|error| match error {
            RulesError::NeedsLineLength => anyhow!("{error}: pass -k"),
            _ => anyhow!("{error}: see --size and --gravity"),
        })?;
        let mut options = ReplayOptions::default();
        (options.one_based, options.enforce_turns) = (replay.one_based, args.legal);
        Ok(Self::Games { empty: Box::new(empty), options, trace: replay.trace })
    }

    /// Rules on each record of the input, until the listener has had enough.
    pub fn run(
        &self,
        input: impl Read,
        listener: &mut impl Listener,
    ) -> Result<ControlFlow<()>, ReadError> {
        match *self {
            Self::Boards { rules, ref options, legal } => {
                judge(Boards::new(input, options.clone()), rules, legal, listener)
            }
            Self::Games { ref empty, options, trace } => replay(
                Games::new(input, Game::clone(empty), options),
                trace,
                options.enforce_turns,
                listener,
            ),
        }
    }
}

fn judge(
    mut boards: Boards,
    rules: Rules,
    legal: bool,
    listener: &mut impl Listener,
) -> Result<ControlFlow<()>, ReadError> {
    let needs_states_alone = !legal && listener.needs_states_alone();
    loop {
        while needs_states_alone && let states @ [_, ..] = boards.next_states(&rules) {
            listener.show_states(states)?;
        }
        let Some(record) = boards.next_record()? else { return Ok(ControlFlow::Continue(())) };
        let mut proof = None;
        let ruling = Ruling::on(record, |board| {
            if !legal {
                return Ok(Judged {
                    verdict: rules.judge(board)?,
                    subject: Subject::Board(board),
                    legal,
                });
            }
            let proof = proof.insert(rules.prove(board)?);
            Ok(Judged { verdict: proof.verdict(), subject: Subject::Proved(board, proof), legal })
        });
        listener.show(&ruling)?;
        if listener.conclude(&ruling)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
}

fn replay(
    mut games: Games,
    trace: bool,
    legal: bool,
    listener: &mut impl Listener,
) -> Result<ControlFlow<()>, ReadError> {
    loop {
        let watch = |position: Record<Game>| {
            listener.show(&Ruling::on(position, |game| Ok(Judged::game(game, legal))))
        };
        let record = if trace { games.trace_next_record(watch) } else { games.next_record() };
        let Some(record) = record? else { return Ok(ControlFlow::Continue(())) };
        let ruling = Ruling::on(record, |game| Ok(Judged::game(game, legal)));
        if !trace || ruling.outcome.is_err() {
            listener.show(&ruling)?;
        }
        if listener.conclude(&ruling)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
}

impl<'a> Ruling<'a> {
    #[inline]
    fn on<T>(
        record: Record<'a, T>,
        judge: impl FnOnce(&'a T) -> Result<Judged<'a>, Error>,
    ) -> Self {
        let Record { line, id, expect, state, content, .. } = record;
        Self { line, id, expect, state, outcome: content.and_then(judge) }
    }

    pub fn verdict(&self) -> Result<&Verdict, &Error> {
        self.outcome.as_ref().map(|judged| &judged.verdict)
    }

    /// The line to point at: that of the fault, if there is one.
    pub fn line(&self) -> u64 {
        self.outcome.as_ref().err().and_then(Error::line).unwrap_or(self.line)
    }
}

impl<'a> Judged<'a> {
    pub fn game(game: &'a Game, legal: bool) -> Self {
        Self { verdict: game.verdict(), subject: Subject::Game(game), legal }
    }

    /// `None` for an infinite game.
    pub fn board(&self) -> Option<&'a Board> {
        match self.subject {
            Subject::Board(board) | Subject::Proved(board, _) => Some(board),
            Subject::Game(game) => game.board(),
        }
    }
}
