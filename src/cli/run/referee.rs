//! The options resolved into a reader, which gives the verdict on each record of an input.

use std::io::{self, Read};

use anyhow::{Result, bail};
use boardstate::input::{Boards, Games, Options, ReadError, Record, ReplayOptions};
use boardstate::{Board, Cell, Error, Foul, Game, Player, Rules, State};

use super::start;
use crate::cli::args::{GameArgs, InputArgs, PlayerArgs, RecordArgs, RulesArgs};
use crate::cli::expect::Claim;
use crate::cli::output::{Answer, Claims, Format, Judged};
use crate::cli::terminal::excerpt;

pub struct Referee {
    pub material: Material,
    pub options: Options,
    pub records: RecordArgs,
    pub rules: Rules,
    legal: bool,
    ignores_illegal: bool,
    /// Whether each move of a game has a line of output.
    pub trace: bool,
    pub format: Format,
}

/// What the inputs hold.
#[derive(Clone)]
pub enum Material {
    Boards,
    /// Games as moves, with the position that they begin at and how they are written.
    Moves(Box<Game>, ReplayOptions),
    /// Games as runs of boards.
    BoardRuns(ReplayOptions),
}

impl Referee {
    pub fn of_boards(args: &RulesArgs, input: &InputArgs, format: Format) -> Result<Self> {
        let rules = args.for_boards()?;
        let records = input.records.clone();
        let legal = args.legal;
        let options = input.resolve(&rules)?.with_first_known(args.names_first_player());
        Ok(Self {
            material: Material::Boards,
            options,
            records,
            rules,
            legal,
            ignores_illegal: false,
            trace: false,
            format,
        })
    }

    pub fn of_games(args: &RulesArgs, games: &GameArgs, format: Format) -> Result<Self> {
        if games.replay.from_boards {
            return Self::of_board_runs(args, games, format);
        }
        let rules = args.for_games()?;
        let records = games.input.records.clone();
        let legal = args.legal;
        let replay = &games.replay;
        let cells = games.input.of_one_board(&rules)?.with_first_known(args.names_first_player());
        if args.is_infinite() && (replay.start.is_some() || replay.start_key.is_some()) {
            bail!("an infinite board cannot be written down, so it has no --start or --start-key");
        }
        let mut replay_options = args
            .override_files(ReplayOptions::default())
            .with_one_based(replay.one_based)
            .with_skip_i(replay.skip_i)
            .with_enforced_turns(legal)
            .with_ignored_kinds(replay.ignore_illegal.as_deref().unwrap_or_default())
            .with_per_record(replay.per_record);
        if let Some(text) = &replay.start {
            let (board, turn) = start::board(text, args.for_fixed_size()?, cells.clone(), legal)?;
            replay_options = replay_options.with_start(board).with_turn_at_start(turn);
        }
        let start = start::empty(rules, args.is_infinite())?;
        let options = records.apply(replay.apply(cells, &games.input.place)?)?;
        let ignores_illegal = replay.ignore_illegal.is_some();
        let material = Material::Moves(Box::new(start), replay_options);
        Ok(Self { material, options, records, rules, legal, ignores_illegal, trace: false, format })
    }

    fn of_board_runs(args: &RulesArgs, games: &GameArgs, format: Format) -> Result<Self> {
        if args.is_infinite() || args.for_boards()?.size().is_none() {
            bail!("--from-boards needs a fixed size: pass --size N or RxC");
        }
        let replay = ReplayOptions::default().with_one_based(games.replay.one_based);
        Ok(Self {
            material: Material::BoardRuns(replay),
            ..Self::of_boards(args, &games.input, format)?
        })
    }

    /// Asks each game for the names of its players, under one path or two with a comma between them.
    pub fn with_players(mut self, paths: &str) -> Self {
        let (x, o) = paths.split_once(',').unwrap_or((paths, paths));
        if let Material::Moves(_, replay) | Material::BoardRuns(replay) = &mut self.material {
            *replay = replay.clone().with_name_keys(x, o);
        }
        self
    }

    /// Asks each board's record whose turn it is.
    pub fn with_turns(mut self, player: &PlayerArgs) -> Self {
        self.options = player.apply(self.options).with_turns(true);
        self
    }

    /// Asks each record for the answers that a fixture may have.
    pub fn with_claims(mut self) -> Self {
        for key in Claims::KEYS {
            self.options = self.options.with_optional_field(key);
        }
        self
    }

    fn answer<'a, T>(
        &self,
        record: Record<'a, T>,
        judge: impl FnOnce(&'a T) -> Result<Judged<'a>, Error>,
    ) -> Answer<'a> {
        let claims = Claims::of(&record, self.records.expect_key.as_deref());
        let Record { line, id, notation, names, ignored, .. } = record;
        let shown = self.ignores_illegal.then_some(ignored);
        let result = record.content.and_then(judge);
        let result = result.map(|judged| Judged { notation, ignored: shown, ..judged });
        Answer { line, id, claims, names, ignored, result }
    }

    /// Under `--expect-key`, what the record claims or why it claims nothing.
    pub fn claim(&self, claims: &Claims) -> Option<Result<Claim, String>> {
        let key = self.records.expect_key.as_ref()?;
        Some(match claims.under_expect_key {
            Some(json) => Claim::of(json, self.records.answers.as_ref()),
            None => Err(format!("the record has no expectation under `{}`", excerpt(key))),
        })
    }

    /// The same for a fixture, which may also have its answer under `expect` or `state`.
    pub fn claim_of_fixture(&self, claims: &Claims) -> Option<Result<Claim, String>> {
        // Under `expect` anything counts, so that a typo fails. Logs use `state` for other things.
        let claim = |json| Claim::of(json, None);
        let under_state = || claims.state.map(claim).filter(Result::is_ok);
        self.claim(claims).or_else(|| claims.expect.map(claim)).or_else(under_state)
    }

    /// Whether the moves that reach a board are sought, to be part of its answer.
    fn proves_moves(&self) -> bool {
        self.legal && self.format == Format::Json
    }

    pub fn read<'a>(&'a self, input: impl Read + 'a) -> io::Result<Answers<'a>> {
        let options = self.options.clone();
        let games = match self.material.clone() {
            Material::Boards => {
                let reader = Reader::Boards(Box::new(Boards::new(input, options)));
                return Ok(Answers { referee: self, reader });
            }
            Material::Moves(start, replay) => Games::with_options(input, *start, replay, options),
            Material::BoardRuns(replay) => {
                Games::from_boards(input, self.rules, replay, options).map_err(io::Error::other)?
            }
        };
        Ok(Answers { referee: self, reader: Reader::Games(Box::new(games)) })
    }

    fn judge_game<'a>(&self, game: &'a Game) -> Result<Judged<'a>, Error> {
        let judged = Judged::of_game(game);
        let lists_moves = self.format == Format::Json
            && (self.legal || matches!(self.material, Material::BoardRuns(_)));
        if !lists_moves {
            return Ok(judged);
        }
        // The moves of a game that began at a position do not reach its board by themselves.
        let has_start =
            |board: &&Board| board.size().area() - board.count(Cell::Empty) > game.moves().len();
        let moves = match (game.board().filter(has_start), judged.verdict.foul) {
            (None, _) => game.moves().into(),
            (Some(_), _) if !self.legal => return Ok(judged),
            (Some(board), Some(foul)) => game.rules().prove_foul(board, foul)?.moves().collect(),
            (Some(board), None) => game.rules().prove(board)?.moves().collect(),
        };
        Ok(Judged { moves: Some(moves), ..judged })
    }

    /// `foul` and `turn` are what the board's record says.
    pub fn judge<'a>(
        &self,
        board: &'a Board,
        foul: Option<Foul>,
        turn: Option<Player>,
    ) -> Result<Judged<'a>, Error> {
        let rules = turn.map_or(self.rules, |turn| self.rules.with_turn(turn, board));
        if !self.legal {
            let mut verdict = match foul {
                Some(foul) => rules.judge_foul(board, foul)?,
                None => rules.judge(board)?,
            };
            // A puzzle need not have the counts of marks that its turn would give it.
            verdict.next = turn.or(verdict.next);
            return Ok(Judged::new(verdict, board, rules));
        }
        let proof = match foul {
            Some(foul) => rules.prove_foul(board, foul)?,
            None => rules.prove(board)?,
        };
        let moves = self.proves_moves().then(|| proof.moves().collect());
        Ok(Judged { moves, ..Judged::new(proof.verdict(), board, rules) })
    }
}

/// The answers for one input.
pub struct Answers<'a> {
    referee: &'a Referee,
    reader: Reader<'a>,
}

enum Reader<'r> {
    Boards(Box<Boards<'r>>),
    Games(Box<Games<'r>>),
}

impl Answers<'_> {
    /// The answer for the next record. Under `--trace`, `see` is first shown one for each move.
    pub fn next(&mut self, mut see: impl FnMut(&Answer)) -> Result<Option<Answer<'_>>, ReadError> {
        let referee = self.referee;
        let games = match &mut self.reader {
            Reader::Games(games) => games,
            Reader::Boards(boards) => {
                let Some(record) = boards.next_record()? else { return Ok(None) };
                let Record { foul, turn, .. } = record;
                return Ok(Some(referee.answer(record, |board| referee.judge(board, foul, turn))));
            }
        };
        let watch = |position: Record<Game>| {
            see(&referee.answer(position, |game| referee.judge_game(game)));
        };
        let game = if referee.trace { games.trace_next_record(watch) } else { games.next_record() };
        Ok(game?.map(|record| referee.answer(record, |game| referee.judge_game(game))))
    }

    /// The states of as many boards as the fast path can judge, which may be none.
    pub fn next_states(&mut self) -> &[State] {
        let Referee { legal, rules, .. } = self.referee;
        match &mut self.reader {
            Reader::Boards(boards) if !legal => boards.next_states(rules),
            _ => &[],
        }
    }
}
