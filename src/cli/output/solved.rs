//! A solution, as `tsv`, `json` or `pretty`.

use std::collections::HashMap;

use boardstate::solve::{Ending, Solution};
use boardstate::{Board, Player, Position};
use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;
use serde_json::value::RawValue;

use super::pretty::{Note, picture};
use crate::cli::answer::Judged;
use crate::cli::expectation::outcome;

pub fn tsv(out: &mut Vec<u8>, Solution { ending, best, .. }: &Solution) {
    let plies = ending.map_or("-".to_owned(), |ending| ending.plies.to_string());
    let best = best.map_or("-".to_owned(), |at| at.to_string());
    out.extend(format!("{}\t{plies}\t{best}", outcome(*ending)).bytes());
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
    state: &'static str,
    next: Option<Player>,
    outcome: &'static str,
    plies: Option<usize>,
    r#move: Option<Position>,
    wins: &'a [Position],
    threats: &'a [Position],
    board: &'a Board,
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<Vec<JsonChoice>>,
}

#[derive(Serialize)]
struct JsonChoice {
    r#move: Position,
    outcome: &'static str,
    plies: Option<usize>,
}

pub fn json(
    out: &mut Vec<u8>,
    id: Option<&str>,
    board: &Board,
    solution: &Solution,
    lists_choices: bool,
) {
    let choices = solution.choices.iter().map(|choice| JsonChoice {
        r#move: choice.at,
        outcome: outcome(choice.ending),
        plies: choice.ending.map(|ending| ending.plies),
    });
    let json = Json {
        id: id.and_then(|id| serde_json::from_str(id).ok()),
        state: solution.verdict.state.name(),
        next: solution.verdict.next,
        outcome: outcome(solution.ending),
        plies: solution.ending.map(|ending| ending.plies),
        r#move: solution.best,
        wins: &solution.wins,
        threats: &solution.threats,
        board,
        choices: lists_choices.then(|| choices.collect()),
    };
    // Strings and numbers always serialize, and a buffer takes all that it is given.
    let _ = serde_json::to_writer(out, &json);
}

/// Several lines, with no line end after the last. The best move is in brackets.
pub fn drawing(board: &Board, solution: &Solution, colour: bool) -> String {
    let judged = Judged { verdict: solution.verdict, board: Some(board), moves: &[] };
    let Some(player) = solution.verdict.next else { return super::drawing(&judged, colour) };
    let mut notes = HashMap::new();
    if let Some(at) = solution.best {
        notes.insert(at, Note { text: "*".to_owned(), ..note(solution.ending, player, true) });
    }
    for choice in &solution.choices {
        notes.insert(choice.at, note(choice.ending, player, solution.best == Some(choice.at)));
    }
    let mut text = picture(&judged, notes, colour);
    text += &format!("{player} is to move, and {}.", prospect(solution.ending));
    if let Some(at) = solution.best {
        text += &format!(" The best move is {at}.");
    }
    if !solution.choices.is_empty() {
        text += &format!(
            "\nFor {player}, W wins, D draws and L loses, after that many moves by both players."
        );
    }
    if solution.choices.iter().any(|choice| choice.ending.is_none()) {
        text += " A ? is not proved.";
    }
    text
}

/// A clause such as `X wins in 5 plies`.
pub fn prospect(ending: Option<Ending>) -> String {
    match ending {
        Some(Ending { winner: Some(winner), plies: 1, .. }) => format!("{winner} wins at once"),
        Some(Ending { winner: Some(winner), plies, .. }) => {
            format!("{winner} wins in {plies} plies")
        }
        Some(_) => "the game is a draw".to_owned(),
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
