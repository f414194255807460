//! The one loop from an input to its answers, which judging, `replay` and `check` share.

use std::io::Read;
use std::ops::ControlFlow;

use anyhow::{Result, bail};
use boardstate::input::{Boards, Games, Options, ReadError, Record, ReplayOptions, Warning};
use boardstate::{Board, Error, Game, Move, Rules, State};

use super::answer::{Answer, Judged};
use super::args::{GameArgs, InputArgs, RecordArgs, RulesArgs};
use super::claim::Claim;
use super::escape::excerpt;
use super::output::Format;
use super::start;

/// The options, resolved into what to read and how to judge it.
pub struct Referee {
    /// `None` for boards.
    replay: Option<Replay>,
    options: Options,
    records: RecordArgs,
    rules: Rules,
    legal: bool,
    pub format: Format,
    /// Whether good boards may come as [`Event::States`].
    pub needs_states_alone: bool,
}

struct Replay {
    start: Box<Game>,
    options: ReplayOptions,
    trace: bool,
}

enum Reader<'r> {
    Boards(Box<Boards<'r>>),
    Games(Box<Games<'r>>),
}

impl Reader<'_> {
    #[inline]
    fn next_warning(&mut self) -> Option<Warning> {
        match self {
            Self::Boards(boards) => boards.next_warning(),
            Self::Games(games) => games.next_warning(),
        }
    }
}

pub enum Event<'a> {
    /// A line of output is due: for a record, or under `--trace` for a move.
    Print(&'a Answer<'a>),
    /// A record has ended, and all its lines are out.
    End(&'a Answer<'a>),
    /// Both of those, for one good board or many.
    States(&'a [State]),
    Warning(Warning),
}

impl Referee {
    pub fn of_boards(args: &RulesArgs, input: &InputArgs, format: Format) -> Result<Self> {
        let rules = args.for_boards()?;
        Ok(Self::new(input.resolve(&rules)?, &input.records, rules, args.legal, format))
    }

    pub fn of_games(args: &RulesArgs, games: &GameArgs, format: Format) -> Result<Self> {
        let rules = args.for_games()?;
        let replay = &games.replay;
        let mut options = games.cells.resolve(&rules);
        if args.is_infinite() && (replay.start.is_some() || replay.start_key.is_some()) {
            bail!(
                "an infinite board cannot be written down, so it takes no --start or --start-key"
            );
        }
        let start = match &replay.start {
            Some(text) => start::at_board(text, rules, options.clone(), args.legal)?,
            None => start::empty(rules, args.is_infinite())?,
        };
        if let Some(key) = &replay.moves_key {
            options = options.with_moves_key(key);
        }
        if let Some(key) = &replay.start_key {
            options = options.with_start_key(key);
        }
        let mut moves = ReplayOptions::default();
        moves.one_based = replay.one_based;
        moves.skip_i = replay.skip_i;
        moves.enforce_turns = args.legal;
        Ok(Self {
            replay: Some(Replay { start: Box::new(start), options: moves, trace: replay.trace }),
            ..Self::new(games.records.apply(options)?, &games.records, rules, args.legal, format)
        })
    }

    fn new(
        mut options: Options,
        records: &RecordArgs,
        rules: Rules,
        legal: bool,
        format: Format,
    ) -> Self {
        if let Some(key) = &records.expect_key {
            options = options.with_field(key);
        }
        Self {
            replay: None,
            options,
            records: records.clone(),
            rules,
            legal,
            format,
            needs_states_alone: false,
        }
    }

    /// Asks for one more field of each record.
    pub fn with_extra_field(self, key: &str) -> Self {
        Self { options: self.options.with_field(key), ..self }
    }

    pub fn extra_field<'a>(&self, answer: &Answer<'a>) -> Option<&'a str> {
        answer.fields[usize::from(self.has_expect_key())]
    }

    pub fn has_expect_key(&self) -> bool {
        self.records.expect_key.is_some()
    }

    /// Under `--expect-key`, what the record claims or why it claims nothing.
    #[inline]
    pub fn claim(&self, answer: &Answer) -> Option<Result<Claim, String>> {
        let key = self.records.expect_key.as_ref()?;
        Some(match answer.fields[0] {
            Some(json) => Claim::of(json, self.records.answers.as_ref()),
            None => Err(format!("the record has no expectation under `{}`", excerpt(key))),
        })
    }

    pub fn reads_games(&self) -> bool {
        self.replay.is_some()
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
        loop {
            let ended = self.step(&mut reader, &mut proof, &mut handle);
            while let Some(warning) = reader.next_warning() {
                let _ = handle(Event::Warning(warning));
            }
            if let Some(flow) = ended? {
                return Ok(flow);
            }
        }
    }

    /// Answers one record. Returns how the input ended, if it has.
    #[inline]
    fn step(
        &self,
        reader: &mut Reader,
        proof: &mut Vec<Move>,
        handle: &mut impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Option<ControlFlow<()>>, ReadError> {
        let trace = self.replay.as_ref().is_some_and(|replay| replay.trace);
        let answer = match reader {
            Reader::Boards(boards) => {
                let wants_states = self.needs_states_alone && !self.legal;
                while wants_states && let states @ [_, ..] = boards.next_states(&self.rules) {
                    let _ = handle(Event::States(states));
                }
                let record = boards.next_record()?;
                if wants_states
                    && let Some(Record { content: Ok(board), .. }) = &record
                    && let Ok(verdict) = &self.rules.judge(board)
                {
                    let _ = handle(Event::States(&[verdict.state]));
                    return Ok(None);
                }
                record.map(|record| Answer::new(record, |board| self.judge(board, proof)))
            }
            Reader::Games(games) if trace => {
                let record = games.trace_next_record(|position| {
                    let _ = handle(Event::Print(&self.game_answer(position, proof)));
                    Ok(())
                });
                record?.map(|record| self.game_answer(record, proof))
            }
            Reader::Games(games) => {
                games.next_record()?.map(|record| self.game_answer(record, proof))
            }
        };
        let Some(answer) = answer else { return Ok(Some(ControlFlow::Continue(()))) };
        if !trace || answer.result.is_err() {
            let _ = handle(Event::Print(&answer));
        }
        Ok(Some(handle(Event::End(&answer))).filter(ControlFlow::is_break))
    }

    fn reader<'r>(&self, input: impl Read + 'r) -> Reader<'r> {
        let options = self.options.clone();
        match &self.replay {
            None => Reader::Boards(Box::new(Boards::new(input, options))),
            Some(replay) => {
                let start = Game::clone(&replay.start);
                Reader::Games(Box::new(Games::with_options(input, start, replay.options, options)))
            }
        }
    }

    #[inline]
    fn game_answer<'a>(&self, record: Record<'a, Game>, proof: &'a mut Vec<Move>) -> Answer<'a> {
        Answer::new(record, |game| {
            let judged = Judged::from(game);
            // The moves of a game that began at a position do not reach its board by themselves.
            let marks = |board: &Board| board.size().area() - judged.verdict.empty.unwrap_or(0);
            match game.board() {
                Some(board) if self.lists_moves() && marks(board) > game.moves().len() => {
                    self.judge(board, proof)
                }
                _ => Ok(judged),
            }
        })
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
