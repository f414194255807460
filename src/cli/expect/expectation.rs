//! What a board may be held to, by `--expect`, a fixture, `--only` or a program under audit.

use std::fmt;
use std::str::FromStr;

use boardstate::solve::{Ending, Solution};
use boardstate::{Error, ErrorKind, Player, State, Verdict};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expectation {
    State(State),
    Won(Player),
    /// O has won by a foul of X's.
    Foul,
    Winner,
    Draw,
    Ongoing,
    Kind(ErrorKind),
    /// Any kind of error but `undecided`, which may be a good board.
    Invalid,
}

impl Expectation {
    fn all() -> impl Iterator<Item = Self> {
        let players = [Player::X, Player::O].map(Self::Won);
        let words = [Self::Foul, Self::Winner, Self::Draw, Self::Ongoing, Self::Invalid];
        let kinds = ErrorKind::ALL.iter().copied().map(Self::Kind);
        State::ALL.into_iter().map(Self::State).chain(players).chain(words).chain(kinds)
    }

    fn name(self) -> &'static str {
        match self {
            Self::State(state) => state.name(),
            Self::Won(Player::X) => "x",
            Self::Won(Player::O) => "o",
            Self::Foul => "foul",
            Self::Winner => "winner",
            Self::Draw => "draw",
            Self::Ongoing => "ongoing",
            Self::Kind(kind) => kind.name(),
            Self::Invalid => "invalid",
        }
    }

    pub fn named(text: &str) -> Option<Self> {
        let text = if text.eq_ignore_ascii_case("tie") { "draw" } else { text };
        Self::all().find(|expectation| expectation.name().eq_ignore_ascii_case(text))
    }

    /// Parses an expectation that a good board can meet.
    pub fn of_verdict(text: &str) -> Result<Self, String> {
        let is_allowed = |named: &Self| !named.is_error();
        Self::named(text).filter(is_allowed).ok_or_else(|| Self::one_of(is_allowed))
    }

    fn one_of(is_allowed: impl Fn(&Self) -> bool) -> String {
        let names: Vec<_> = Self::all().filter(is_allowed).map(Self::name).collect();
        format!("expected one of {}", names.join(", "))
    }

    pub fn is_error(self) -> bool {
        matches!(self, Self::Kind(_) | Self::Invalid)
    }

    pub fn is_met_by(self, outcome: Result<&Verdict, &Error>) -> bool {
        match (self, outcome) {
            (Self::State(state), Ok(verdict)) => verdict.state == state,
            (Self::Won(player), Ok(verdict)) => verdict.winner == Some(player),
            (Self::Foul, Ok(verdict)) => verdict.foul.is_some(),
            (Self::Winner, Ok(verdict)) => verdict.winner.is_some(),
            (Self::Draw, Ok(verdict)) => verdict.state == State::NoWinnerNoEmptySpaces,
            (Self::Ongoing, Ok(verdict)) => verdict.state == State::NoWinnerYet,
            (Self::Kind(kind), Err(error)) => error.kind() == kind,
            (Self::Invalid, Err(error)) => error.kind() != ErrorKind::Undecided,
            _ => false,
        }
    }

    /// The words for a result speak of the outcome here. A state is still that of the board.
    pub fn is_met_by_solution(self, solution: &Solution) -> bool {
        let winner = solution.ending.map(|ending| ending.winner);
        match self {
            Self::Won(player) => winner == Some(Some(player)),
            Self::Winner => matches!(winner, Some(Some(_))),
            Self::Draw => winner == Some(None),
            _ => self.is_met_by(Ok(&solution.verdict)),
        }
    }
}

impl FromStr for Expectation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::named(text).ok_or_else(|| Self::one_of(|_| true))
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What was found, in the words of expectations.
pub fn found(outcome: Result<&Verdict, &Error>) -> String {
    match outcome {
        Ok(Verdict { state, foul: Some(foul), .. }) => format!("{state} (o, by the foul {foul})"),
        Ok(Verdict { state, winner: Some(winner), .. }) => {
            format!("{state} ({})", Expectation::Won(*winner))
        }
        Ok(verdict) => verdict.state.to_string(),
        Err(error) => format!("invalid ({}): {error}", error.kind()),
    }
}

/// `x`, `o`, `draw` or `unknown`.
pub fn outcome(ending: Option<Ending>) -> &'static str {
    let name = |winner: Option<Player>| winner.map_or(Expectation::Draw, Expectation::Won).name();
    ending.map_or("unknown", |ending| name(ending.winner))
}
