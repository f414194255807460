//! What the command has to say about one record.

use std::borrow::Cow;

use boardstate::input::{Ignored, Record};
use boardstate::solve::{Review, Solution};
use boardstate::{Board, Error, Game, Move, Notation, Position, Rules, Verdict};

use crate::cli::expect::{self, Claim};

pub struct Answer<'a> {
    pub line: u64,
    /// As JSON.
    pub id: Option<&'a str>,
    pub claims: Claims<'a>,
    pub names: Names<'a>,
    /// The moves that were passed over, in a bad game too.
    pub ignored: Ignored,
    pub result: Judgement<'a>,
}

/// Those of X and O, where they are asked for. A bad game has those that could be read.
pub type Names<'a> = [Option<&'a str>; 2];

/// What a record says of its own result, as JSON. It has only what the command has asked for.
#[derive(Clone, Copy)]
pub struct Claims<'a> {
    pub under_expect_key: Option<&'a str>,
    pub expect: Option<&'a str>,
    pub state: Option<&'a str>,
    pub winner: Option<&'a str>,
}

impl<'a> Claims<'a> {
    /// The keys under which a fixture has its answers.
    pub const KEYS: [&'static str; 3] = ["expect", "state", "winner"];

    pub fn of<T>(record: &Record<'a, T>, expect_key: Option<&str>) -> Self {
        // A table has a field for each column, also where a row says nothing.
        let filled = |key| record.field(key).filter(|&json| json != r#""""#);
        let [expect, state, winner] = Self::KEYS.map(filled);
        Self {
            under_expect_key: expect_key.and_then(|key| record.field(key)),
            expect,
            state,
            winner,
        }
    }
}

type Judgement<'a> = Result<Judged<'a>, Error>;

/// A position with its verdict.
pub struct Judged<'a> {
    pub verdict: Verdict,
    pub rules: Rules,
    /// `None` for an infinite game.
    pub board: Option<&'a Board>,
    /// The moves that reach it, where they are known and wanted.
    pub moves: Option<Cow<'a, [Move]>>,
    /// The game, if the record is one, and how its moves were written.
    pub game: Option<&'a Game>,
    pub notation: Notation,
    /// `None` unless illegal moves are passed over.
    pub ignored: Option<Ignored>,
    /// What a command has found out beyond the verdict, which is printed in its place.
    pub analysis: Option<Analysis>,
}

pub enum Analysis {
    Solved { solution: Box<Solution>, has_choices: bool },
    Reviewed { reviews: Vec<Review>, is_summary: bool },
}

impl<'a> Answer<'a> {
    pub fn verdict(&self) -> Result<&Verdict, &Error> {
        self.result.as_ref().map(|judged| &judged.verdict)
    }

    /// The line to point at: that of the fault, if there is one.
    pub fn place(&self) -> u64 {
        self.result.as_ref().err().and_then(Error::line).unwrap_or(self.line)
    }

    /// What was found, in the words of expectations, if it is not what was claimed.
    pub fn unless_it_meets(&self, claim: &Claim) -> Option<String> {
        let mut expected = claim.results_for(self.verdict().ok());
        let analysis = self.result.as_ref().ok().and_then(|judged| judged.analysis.as_ref());
        let Some(Analysis::Solved { solution, .. }) = analysis else {
            let is_met = expected.any(|one| one.is_met_by(self.verdict()));
            return (!is_met).then(|| expect::found(self.verdict()));
        };
        let outcome = expect::outcome(solution.ending);
        let state = solution.verdict.state;
        let is_met = expected.any(|one| one.is_met_by_solution(solution));
        (!is_met).then(|| format!("the outcome {outcome} ({state})"))
    }
}

impl<'a> Judged<'a> {
    pub fn new(verdict: Verdict, board: &'a Board, rules: Rules) -> Self {
        Self {
            verdict,
            rules,
            board: Some(board),
            moves: None,
            game: None,
            notation: Notation::default(),
            ignored: None,
            analysis: None,
        }
    }

    /// The cells that X may not take; `None` unless the game is Renju.
    pub fn forbidden(&self) -> Option<Vec<Position>> {
        match (self.game, self.board) {
            _ if !self.rules.is_renju() => None,
            (Some(game), _) => Some(game.forbidden()),
            (None, Some(board)) if self.verdict.foul.is_none() => Some(self.rules.forbidden(board)),
            (None, _) => Some(Vec::new()),
        }
    }

    pub fn of_game(game: &'a Game) -> Self {
        Self {
            verdict: game.verdict(),
            rules: game.rules(),
            board: game.board(),
            moves: None,
            game: Some(game),
            notation: Notation::default(),
            ignored: None,
            analysis: None,
        }
    }
}
