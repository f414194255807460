//! The review of a game for programs, as `tsv` or `json`: a line for each move, or one for the game.

use boardstate::solve::{Grade, Miss, Review, deciding_move};
use boardstate::{Move, Player, Position, State, Verdict};
use serde::Serialize;

use super::json::word;
use super::solved::JsonEnding;
use super::totals::Total;
use crate::cli::expect::outcome;
use crate::cli::terminal::or_dash;

pub(super) fn tsv(game: u64, ply: usize, review: &Review) -> String {
    let Review { played: Move { player, at, .. }, grade, missed, before, after, .. } = review;
    let player = word(player);
    let grade = word(grade);
    let missed = or_dash(missed.map(word));
    let from = outcome(before.ending);
    let to = outcome(*after);
    let best = or_dash(before.best);
    format!("{game}\t{ply}\t{player}\t{at}\t{grade}\t{from}\t{to}\t{best}\t{missed}")
}

#[derive(Serialize)]
struct ReviewJson {
    game: u64,
    ply: usize,
    player: Player,
    r#move: Position,
    grade: Grade,
    missed: Option<Miss>,
    before: Before,
    after: JsonEnding,
}

#[derive(Serialize)]
struct Before {
    #[serde(flatten)]
    ending: JsonEnding,
    r#move: Option<Position>,
}

pub(super) fn json(game: u64, ply: usize, review: &Review) -> impl Serialize {
    let Review { played: Move { player, at, .. }, grade, missed, ref before, after, .. } = *review;
    let before = Before { ending: before.ending.into(), r#move: before.best };
    ReviewJson { game, ply, player, r#move: at, grade, missed, before, after: after.into() }
}

#[derive(Serialize)]
pub(super) struct Summary {
    game: u64,
    result: String,
    decided: Option<Decided>,
    x: Tally,
    o: Tally,
}

#[derive(Serialize)]
struct Decided {
    ply: usize,
    player: Player,
    r#move: Position,
    grade: Grade,
    #[serde(skip_serializing_if = "Option::is_none")]
    unrefuted: Option<Vec<Position>>,
}

impl Decided {
    /// If the position before the move is unsolved, the game may have been decided sooner.
    fn number(&self) -> String {
        let bound = if self.grade == Grade::Unknown { "<=" } else { "" };
        format!("{bound}{}", self.ply)
    }
}

#[derive(Serialize)]
struct Tally {
    blunders: usize,
    chances: usize,
}

impl Summary {
    pub fn new(game: u64, end: Verdict, reviews: &[Review]) -> Self {
        let result = match end.winner {
            Some(winner) => word(winner),
            None if end.state == State::NoWinnerNoEmptySpaces => "draw".to_owned(),
            None => "ongoing".to_owned(),
        };
        let decided = deciding_move(reviews).map(|index| {
            let Review { played, grade, ref before, .. } = reviews[index];
            let unrefuted = before.unrefuted.clone();
            Decided { ply: index + 1, player: played.player, r#move: played.at, grade, unrefuted }
        });
        let [x, o] = [Player::X, Player::O].map(|player| Tally::of(player, reviews));
        Self { game, result, decided, x, o }
    }

    pub fn tsv(&self) -> String {
        let Self { game, result, decided, x, o } = self;
        let decided = or_dash(decided.as_ref().map(Decided::number));
        let [x, o] = [x, o].map(|tally| format!("{}\t{}", tally.blunders, tally.chances));
        format!("{game}\t{result}\t{decided}\t{x}\t{o}")
    }
}

impl Tally {
    fn of(player: Player, reviews: &[Review]) -> Self {
        let mut total = Total::default();
        total.add_moves(player, reviews);
        Self { blunders: total.blunders, chances: total.chances }
    }
}
