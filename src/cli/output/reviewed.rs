//! The review of a game for programs, as `tsv` or `json`: a line for each move, or one for the game.

use boardstate::solve::{Grade, Miss, Review, deciding_move};
use boardstate::{Move, Player, Position, State, Verdict};
use serde::Serialize;

use super::answer::Names;
use super::json::word;
use super::solved::JsonEnding;
use super::totals::Total;
use crate::cli::expect::outcome;
use crate::cli::terminal::or_dash;

/// The name of a player who has moved.
pub(super) fn name_of<'a>(player: Player, names: Names<'a>, reviews: &[Review]) -> Option<&'a str> {
    let has_moved = reviews.iter().any(|review| review.played.player == player);
    if has_moved { names[player as usize] } else { None }
}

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
struct ReviewJson<'a> {
    game: u64,
    ply: usize,
    player: Player,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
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

pub(super) fn json(game: u64, ply: usize, review: &Review, names: Names) -> impl Serialize {
    let Review { played: Move { player, at, .. }, grade, missed, ref before, after, .. } = *review;
    let before = Before { ending: before.ending.into(), r#move: before.best };
    let name = names[player as usize];
    ReviewJson { game, ply, player, name, r#move: at, grade, missed, before, after: after.into() }
}

#[derive(Serialize)]
pub(super) struct Summary<'a> {
    game: u64,
    result: String,
    decided: Option<Decided>,
    x: Tally<'a>,
    o: Tally<'a>,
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
struct Tally<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    blunders: usize,
    chances: usize,
}

impl<'a> Summary<'a> {
    pub fn new(game: u64, end: Verdict, reviews: &[Review], names: Names<'a>) -> Self {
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
        let [x, o] = [Player::X, Player::O].map(|player| Tally::of(player, reviews, names));
        Self { game, result, decided, x, o }
    }

    pub fn tsv(&self) -> String {
        let Self { game, result, decided, x, o } = self;
        let decided = or_dash(decided.as_ref().map(Decided::number));
        let [x, o] = [x, o].map(|tally| format!("{}\t{}", tally.blunders, tally.chances));
        format!("{game}\t{result}\t{decided}\t{x}\t{o}")
    }
}

impl<'a> Tally<'a> {
    fn of(player: Player, reviews: &[Review], names: Names<'a>) -> Self {
        let mut total = Total::default();
        total.add_moves(player, reviews);
        Self {
            name: name_of(player, names, reviews),
            blunders: total.blunders,
            chances: total.chances,
        }
    }
}
