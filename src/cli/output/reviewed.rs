//! The review of a game, as `tsv`, `json` or `pretty`.

use boardstate::solve::{Ending, Grade, Miss, Review};
use boardstate::{Move, Place, Player, Position};
use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;

use super::answer::Judged;
use super::json::word;
use super::pretty::{Note, Notes, picture, style_of, styled};
use super::solved::JsonEnding;
use crate::cli::expect::outcome;
use crate::cli::terminal::{indented, or_dash};

const LEGEND: &str = "[ ] played, * best";
const GRADES: [Grade; 5] =
    [Grade::Best, Grade::Good, Grade::Inaccuracy, Grade::Blunder, Grade::Unknown];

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
struct Json {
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
    Json { game, ply, player, r#move: at, grade, missed, before, after: after.into() }
}

/// Several lines, with no line end after the last.
pub(super) fn drawing(end: &Judged, reviews: &[Review], colour: bool) -> String {
    let Some(mut position) = end.game.cloned() else { return String::new() };
    while position.undo().is_ok() {}
    let notation = end.notation;
    let has_gravity = position.rules().has_gravity();
    let name_of = |at| match notation.name(at) {
        column @ (Place::Number(_) | Place::Letter(_)) if has_gravity => format!("column {column}"),
        place => place.to_string(),
    };
    let names = Vec::from_iter(reviews.iter().map(|review| name_of(review.played.at)));
    let width = names.iter().map(String::len).max().unwrap_or(0);
    let mut text = String::new();
    for ((ply, review), name) in (1..).zip(reviews).zip(names) {
        let Review { played: Move { player, at, .. }, grade, missed, ref before, .. } = *review;
        // Where the game is lost anyway, the best move need not be the block that was missed.
        let block = before.threats.first().filter(|_| missed == Some(Miss::Block));
        let best = block.copied().or(before.best);
        let is_fault = grade == Grade::Blunder || missed.is_some();
        let better = best.filter(|&best| best != at && (is_fault || grade == Grade::Inaccuracy));
        let what = if grade == Grade::Best { "would block" } else { "was best" };
        let advice = better.map(|best| format!("; {} {what}", name_of(best)));
        let remarks = faults(review) + &advice.unwrap_or_default();
        let grade = styled(colour, style(grade), &word(grade));
        text += &format!("{ply:>3}. {player} {name:width$}  {grade}{remarks}\n");
        if is_fault {
            let made = Note::new(player, style_of(player.into()), true);
            let mut notes = Notes::from([(at, made)]);
            notes.extend(better.map(|best| (best, Note::new("*", style(Grade::Best), false))));
            let board = picture(&Judged::of_game(&position), notes, notation, colour);
            text += &format!("\n{}\n", indented(&(board + LEGEND), "       "));
        }
        let _ = position.play_as(player, at);
    }
    let result = end.verdict.winner.map(|winner| format!("{winner} wins."));
    let other = if position.is_over() { "The game is a draw." } else { "The game is not over." };
    let [x, o] = [Player::X, Player::O].map(|player| counts(player, reviews));
    format!("{}\n\n{}\n{x}\n{o}", text.trim_end(), result.as_deref().unwrap_or(other))
}

/// What the move missed and what it gave away, as clauses.
fn faults(Review { played, grade, missed, before, after, .. }: &Review) -> String {
    let name = |ending: Option<Ending>| match ending.and_then(|ending| ending.winner) {
        Some(winner) if winner == played.player => "a win",
        Some(_) => "a loss",
        None => "a draw",
    };
    let missed = missed.map_or(String::new(), |miss| format!(", missed a {}", word(miss)));
    match grade {
        Grade::Blunder => format!("{missed}: {} becomes {}", name(before.ending), name(*after)),
        _ => missed,
    }
}

fn counts(player: Player, reviews: &[Review]) -> String {
    let own = reviews.iter().filter(|review| review.played.player == player);
    let grades =
        GRADES.map(|grade| (word(grade), own.clone().filter(|one| one.grade == grade).count()));
    let missed = |miss| own.clone().filter(|one| one.missed == Some(miss)).count();
    let misses =
        [Miss::Win, Miss::Block].map(|miss| (format!("missed {}", word(miss)), missed(miss)));
    let all = grades.into_iter().chain(misses).filter(|&(_, count)| count > 0);
    let all = Vec::from_iter(all.map(|(name, count)| format!("{name} {count}")));
    format!("{player}: {}", if all.is_empty() { "no moves".to_owned() } else { all.join(", ") })
}

fn style(grade: Grade) -> Style {
    match grade {
        Grade::Best | Grade::Good => AnsiColor::Green.on_default(),
        Grade::Inaccuracy => AnsiColor::Yellow.on_default(),
        Grade::Blunder => AnsiColor::Magenta.on_default().bold(),
        _ => Style::new().dimmed(),
    }
}
