//! A solution, as `tsv`, `json` or `pretty`.

use std::collections::HashMap;

use boardstate::solve::{Ending, Solution};
use boardstate::{Board, Player, Position, State, Verdict};
use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;

use super::answer::Judged;

use super::pretty::{self, Note, picture};
use crate::cli::expect::outcome;
use crate::cli::terminal::or_dash;

pub(super) fn tsv(&Solution { ending, best, .. }: &Solution) -> String {
    let Prospect { outcome, plies } = ending.into();
    format!("{outcome}\t{}\t{}", or_dash(plies), or_dash(best))
}

/// How a game ends, as far as that is known.
#[derive(Serialize)]
pub(super) struct Prospect {
    outcome: &'static str,
    plies: Option<usize>,
}

impl From<Option<Ending>> for Prospect {
    fn from(ending: Option<Ending>) -> Self {
        Self { outcome: outcome(ending), plies: ending.map(|ending| ending.plies) }
    }
}

#[derive(Serialize)]
pub(super) struct Json<'a> {
    state: State,
    next: Option<Player>,
    #[serde(flatten)]
    prospect: Prospect,
    r#move: Option<Position>,
    wins: &'a [Position],
    threats: &'a [Position],
    board: Option<&'a Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<Vec<JsonChoice>>,
}

#[derive(Serialize)]
struct JsonChoice {
    r#move: Position,
    #[serde(flatten)]
    prospect: Prospect,
}

pub(super) fn json<'a>(judged: &'a Judged, solved: &'a Solution, lists_choices: bool) -> Json<'a> {
    let Solution { verdict, ending, best, wins, threats, choices, .. } = solved;
    let choices =
        choices.iter().map(|one| JsonChoice { r#move: one.at, prospect: one.ending.into() });
    let choices = lists_choices.then(|| choices.collect());
    let (Verdict { state, next, .. }, board) = (*verdict, judged.board);
    let prospect = (*ending).into();
    Json { state, next, prospect, r#move: *best, wins, threats, board, choices }
}

/// Several lines, with no line end after the last. The best move is in brackets.
pub fn drawing(judged: &Judged, solution: &Solution, colour: bool) -> String {
    let Some(player) = solution.verdict.next else { return pretty::drawing(judged, colour) };
    let mut notes = HashMap::new();
    if let Some(at) = solution.best {
        notes.insert(at, Note { text: "*".to_owned(), ..note(solution.ending, player, true) });
    }
    for choice in &solution.choices {
        notes.insert(choice.at, note(choice.ending, player, solution.best == Some(choice.at)));
    }
    let mut text = picture(judged, notes, colour);
    text += &format!("{player} is to move, and {}.", prospect(solution.ending));
    if let Some(at) = solution.best {
        text += &format!(" The best move is {at}.");
    }
    if !solution.choices.is_empty() {
        text += &format!("\nFor {player}, W wins, D draws and L loses, ");
        text += "after that many moves by both players.";
    }
    if solution.choices.iter().any(|choice| choice.ending.is_none()) {
        text += " A ? is not proved.";
    }
    text
}

/// A clause such as `X wins in 5 plies`.
pub fn prospect(ending: Option<Ending>) -> String {
    match ending.map(|ending| (ending.winner, ending.plies)) {
        Some((Some(winner), 1)) => format!("{winner} wins at once"),
        Some((Some(winner), plies)) => format!("{winner} wins in {plies} plies"),
        Some((None, _)) => "the game is a draw".to_owned(),
        None => "the outcome is unknown".to_owned(),
    }
}

fn note(ending: Option<Ending>, player: Player, is_best: bool) -> Note {
    let (letter, style) = match ending.map(|ending| ending.winner) {
        Some(Some(winner)) if winner == player => ('W', AnsiColor::Green.on_default()),
        Some(Some(_)) => ('L', AnsiColor::Magenta.on_default()),
        Some(None) => ('D', AnsiColor::Yellow.on_default()),
        None => ('?', Style::new().dimmed()),
    };
    let plies = ending.map_or(String::new(), |ending| ending.plies.to_string());
    Note { text: format!("{letter}{plies}"), style, is_in_brackets: is_best }
}
