//! A solution, as `tsv`, `json` or `pretty`.

use boardstate::solve::{Ending, Solution};
use boardstate::{Board, Notation, Player, Position, State};
use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;

use super::answer::Judged;
use super::json::Fouls;
use super::pretty::{self, Note, Notes, picture};
use crate::cli::expect::outcome;
use crate::cli::terminal::or_dash;

const RATINGS: &str = "W wins, D draws and L loses, after that many moves by both players.";

pub(super) fn tsv(solution: &Solution) -> String {
    let JsonEnding { outcome, plies } = solution.ending.into();
    format!("{outcome}\t{}\t{}", or_dash(plies), or_dash(solution.best))
}

#[derive(Serialize)]
pub(super) struct JsonEnding {
    outcome: &'static str,
    plies: Option<usize>,
}

impl From<Option<Ending>> for JsonEnding {
    fn from(ending: Option<Ending>) -> Self {
        Self { outcome: outcome(ending), plies: ending.and_then(Ending::exact_plies) }
    }
}

#[derive(Serialize)]
pub(super) struct SolutionJson<'a> {
    state: State,
    next: Option<Player>,
    #[serde(flatten)]
    fouls: Option<Fouls>,
    #[serde(flatten)]
    ending: JsonEnding,
    r#move: Option<Position>,
    wins: &'a [Position],
    threats: &'a [Position],
    board: Option<&'a Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<Vec<JsonChoice>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    moves: &'a [Position],
}

#[derive(Serialize)]
struct JsonChoice {
    r#move: Position,
    #[serde(flatten)]
    ending: JsonEnding,
}

pub(super) fn json<'a>(
    judged: &'a Judged,
    solution: &'a Solution,
    has_choices: bool,
) -> SolutionJson<'a> {
    let choices = solution
        .choices
        .iter()
        .map(|choice| JsonChoice { r#move: choice.at, ending: choice.ending.into() });
    SolutionJson {
        state: solution.verdict.state,
        next: solution.verdict.next,
        fouls: Fouls::of(judged),
        ending: solution.ending.into(),
        r#move: solution.best,
        wins: &solution.wins,
        threats: &solution.threats,
        board: judged.board,
        choices: has_choices.then(|| choices.collect()),
        moves: &solution.line,
    }
}

/// Several lines, with no line end after the last. The best move is in brackets.
pub(super) fn drawing(judged: &Judged, solution: &Solution, colour: bool) -> String {
    let Some(player) = solution.verdict.next else { return pretty::drawing(judged, colour) };
    let has_choices = !solution.choices.is_empty();
    let notes = if has_choices { ratings(solution, player) } else { best_moves(solution, player) };
    let mut text = picture(judged, notes, Notation::default(), colour);
    text += &format!("{player} is to move, and {}.", clause(solution.ending));

    let line: Vec<_> = solution.line.iter().map(Position::to_string).collect();
    if !line.is_empty() {
        text += &format!("\nOne line of play is {}.", line.join(" "));
    } else if let Some(at) = solution.best {
        text += &format!(" The best move is {at}.");
    }
    if has_choices {
        text += &format!("\nFor {player}, {RATINGS}");
    }
    if solution.choices.iter().any(|choice| choice.ending.is_none_or(|ending| !ending.is_exact)) {
        text += " A ? is not proved.";
    }
    text
}

/// The board with the rating of each move, and no move named in words.
pub fn choices(judged: &Judged, solution: &Solution, notation: Notation, colour: bool) -> String {
    let player = solution.verdict.next.unwrap_or(Player::X);
    picture(judged, ratings(solution, player), notation, colour)
        + &format!("{player} is to move. {RATINGS}")
}

/// A clause such as `X wins in 5 plies`.
pub fn clause(ending: Option<Ending>) -> String {
    ending.map_or("the outcome is unknown".to_owned(), |ending| ending.to_string())
}

/// A star for the best move, or a number for each move of the line.
fn best_moves(solution: &Solution, player: Player) -> Notes {
    let mut notes = Notes::new();
    if let Some(at) = solution.best {
        notes.insert(at, Note { text: "*".to_owned(), ..rating(solution.ending, player, true) });
    }
    let turns = [player, player.opponent()].into_iter().cycle();
    for ((number, &at), player) in (1..).zip(&solution.line).zip(turns) {
        notes.insert(at, Note::new(number, pretty::style_of(player.into()), number == 1));
    }
    notes
}

fn ratings(solution: &Solution, player: Player) -> Notes {
    let mut notes = Notes::new();
    for choice in &solution.choices {
        notes.insert(choice.at, rating(choice.ending, player, solution.best == Some(choice.at)));
    }
    notes
}

fn rating(ending: Option<Ending>, player: Player, is_best: bool) -> Note {
    let Some(ending) = ending else { return Note::new('?', Style::new().dimmed(), is_best) };
    let (letter, colour) = match ending.winner {
        Some(winner) if winner == player => ('W', AnsiColor::Green),
        Some(_) => ('L', AnsiColor::Magenta),
        None => ('D', AnsiColor::Yellow),
    };
    let plies = ending.exact_plies().map_or("?".to_owned(), |plies| plies.to_string());
    Note::new(format!("{letter}{plies}"), colour.on_default(), is_best)
}
