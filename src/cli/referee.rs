//! The one loop from an input to its answers, which judging, `replay` and `check` share.

use std::io::Read;
use std::ops::ControlFlow;

use anyhow::{Result, anyhow};
use boardstate::input::{Boards, Games, Options, ReadError, Record, ReplayOptions};
use boardstate::{Board, Error, Game, Move, Rules, RulesError, State};

use super::answer::{Answer, Judged};
use super::args::{InputArgs, ReplayArgs, RulesArgs};
use super::output::Format;

/// The options, resolved into what to read and how to judge it.
pub struct Referee {
    job: Job,
    rules: Rules,
    legal: bool,
    pub format: Format,
    /// Whether good boards may come many at a time, as [`Event::States`].
    pub needs_states_alone: bool,
}

enum Job {
    Boards(Options),
    Games { empty: Box<Game>, options: ReplayOptions, trace: bool },
}

enum Reader<'r> {
    Boards(Box<Boards<'r>>),
    Games(Box<Games<'r>>),
}

pub enum Event<'a> {
    /// A line of output is due: for a record, or under `--trace` for a move.
    Print(&'a Answer<'a>),
    /// A record has ended, and all its lines are out.
    End(&'a Answer<'a>),
    /// Both of those, for many good boards.
    States(&'a [State]),
}

impl Referee {
    pub fn of_boards(args: &RulesArgs, input: &InputArgs, format: Format) -> Result<Self> {
        let rules = args.for_boards()?;
        let job = Job::Boards(input.resolve(rules.size()));
        Ok(Self { job, rules, legal: args.legal, format, needs_states_alone: false })
    }

    pub fn of_games(args: &RulesArgs, replay: &ReplayArgs, format: Format) -> Result<Self> {
        let rules = args.for_games()?;
        let empty = if args.is_infinite() { Game::infinite(rules) } else { Game::new(rules) };
        let empty = empty.map_err(|error| match error {
            RulesError::NeedsLineLength => anyhow!("{error}: pass -k"),
            _ => anyhow!("{error}: see --size and --gravity"),
        })?;
        let mut options = ReplayOptions::default();
        options.one_based = replay.one_based;
        options.enforce_turns = args.legal;
        let job = Job::Games { empty: Box::new(empty), options, trace: replay.trace };
        Ok(Self { job, rules, legal: args.legal, format, needs_states_alone: false })
    }

    pub fn reads_games(&self) -> bool {
        matches!(self.job, Job::Games { .. })
    }

    /// Whether the moves that reach a board are part of its answer.
    pub fn lists_moves(&self) -> bool {
        self.legal && self.format == Format::Json
    }

    /// Answers each record of the input, until `handle` breaks at the end of one.
    pub fn run(
        &self,
        input: impl Read,
        mut handle: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, ReadError> {
        let mut reader = self.reader(input);
        let mut proof = Vec::new();
        let trace = matches!(self.job, Job::Games { trace: true, .. });
        loop {
            let answer = match &mut reader {
                Reader::Boards(boards) => {
                    while self.needs_states_alone
                        && !self.legal
                        && let states @ [_, ..] = boards.next_states(&self.rules)
                    {
                        let _ = handle(Event::States(states));
                    }
                    let record = boards.next_record()?;
                    record.map(|record| Answer::new(record, |board| self.judge(board, &mut proof)))
                }
                Reader::Games(games) if trace => {
                    let record = games.trace_next_record(|position| {
                        let _ = handle(Event::Print(&game_answer(position)));
                        Ok(())
                    });
                    record?.map(game_answer)
                }
                Reader::Games(games) => games.next_record()?.map(game_answer),
            };
            let Some(answer) = answer else { return Ok(ControlFlow::Continue(())) };
            if !trace || answer.result.is_err() {
                let _ = handle(Event::Print(&answer));
            }
            if handle(Event::End(&answer)).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
    }

    fn reader<'r>(&self, input: impl Read + 'r) -> Reader<'r> {
        match &self.job {
            Job::Boards(options) => Reader::Boards(Box::new(Boards::new(input, options.clone()))),
            Job::Games { empty, options, .. } => {
                Reader::Games(Box::new(Games::new(input, Game::clone(empty), *options)))
            }
        }
    }

    /// `moves` is room for the proof.
    #[inline]
    fn judge<'a>(&self, board: &'a Board, moves: &'a mut Vec<Move>) -> Result<Judged<'a>, Error> {
        if !self.legal {
            return Ok(Judged {
                verdict: self.rules.judge(board)?,
                board: Some(board),
                moves: &[],
            });
        }
        let proof = self.rules.prove(board)?;
        if self.lists_moves() {
            moves.clear();
            moves.extend(proof.moves());
        }
        Ok(Judged { verdict: proof.verdict(), board: Some(board), moves })
    }
}

#[inline]
fn game_answer(record: Record<Game>) -> Answer {
    Answer::new(record, |game| Ok(game.into()))
}
