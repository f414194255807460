//! A solution, as `tsv`, `json` or `pretty`.

use boardstate::solve::{Choice, Ending, ForcedWin, Prospect, Solution};
use boardstate::{Board, Notation, Player, Position, State, Verdict};
use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;

use super::answer::Judged;
use super::pretty::{self, Note, Notes, picture};
use crate::cli::expect::outcome;
use crate::cli::terminal::or_dash;

pub(super) fn tsv(solution: &Solution) -> String {
    let JsonProspect { outcome, plies } = solution.prospect().into();
    format!("{outcome}\t{}\t{}", or_dash(plies), or_dash(solution.next_move()))
}

#[derive(Serialize)]
pub(super) struct JsonProspect {
    outcome: &'static str,
    plies: Option<usize>,
}

impl<P: Into<Prospect>> From<Option<P>> for JsonProspect {
    fn from(prospect: Option<P>) -> Self {
        let prospect = prospect.map(P::into);
        Self { outcome: outcome(prospect), plies: prospect.and_then(|prospect| prospect.plies) }
    }
}

#[derive(Serialize)]
pub(super) struct Json<'a> {
    state: State,
    next: Option<Player>,
    #[serde(flatten)]
    prospect: JsonProspect,
    r#move: Option<Position>,
    wins: &'a [Position],
    threats: &'a [Position],
    board: Option<&'a Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<Vec<JsonChoice>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<&'a [Position]>,
}

#[derive(Serialize)]
struct JsonChoice {
    r#move: Position,
    #[serde(flatten)]
    prospect: JsonProspect,
}

pub(super) fn json<'a>(judged: &'a Judged, solved: &'a Solution, lists_choices: bool) -> Json<'a> {
    let Solution { verdict, forced_win, wins, threats, choices, .. } = solved;
    let choices =
        choices.iter().map(|one| JsonChoice { r#move: one.at, prospect: one.ending.into() });
    let choices = lists_choices.then(|| choices.collect());
    let Verdict { state, next, .. } = *verdict;
    let board = judged.board;
    let prospect = solved.prospect().into();
    let r#move = solved.next_move();
    let moves = forced_win.as_ref().map(|win| &win.moves[..]);
    Json { state, next, prospect, r#move, wins, threats, board, choices, moves }
}

/// Several lines, with no line end after the last. The best move is in brackets.
pub fn drawing(judged: &Judged, solution: &Solution, colour: bool) -> String {
    let Some(player) = solution.verdict.next else { return pretty::drawing(judged, colour) };
    let mut notes = Notes::new();
    if let Some(at) = solution.best {
        notes.insert(at, Note { text: "*".to_owned(), ..note(solution.ending, player, true) });
    }
    for choice in &solution.choices {
        notes.insert(choice.at, note(choice.ending, player, solution.best == Some(choice.at)));
    }
    let mut claim = prospect(solution.ending);
    let mut series = String::new();
    if let Some(win) = &solution.forced_win {
        let turns = [player, player.opponent()].into_iter().cycle();
        for ((number, &at), player) in (1..).zip(&win.moves).zip(turns) {
            notes.insert(at, Note::new(number, pretty::style_of(player.into()), number == 1));
            series += &format!(" {at}");
        }
        claim = format!("{}.\nThe numbers show the moves of both players:{series}", at_most(win));
    }
    let mut text = picture(judged, notes, Notation::default(), colour)
        + &format!("{player} is to move, and {claim}.");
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

/// The board with the rating of each move, and no move named in words.
pub fn choices(judged: &Judged, solution: &Solution, notation: Notation, colour: bool) -> String {
    let player = solution.verdict.next.unwrap_or(Player::X);
    let rated = |choice: &Choice| {
        (choice.at, note(choice.ending, player, solution.best == Some(choice.at)))
    };
    picture(judged, solution.choices.iter().map(rated).collect(), notation, colour)
        + &format!(
            "{player} is to move. W wins, D draws and L loses, after that many moves by both players."
        )
}

pub fn at_most(ForcedWin { winner, moves, .. }: &ForcedWin) -> String {
    format!("{winner} wins in at most {} plies", moves.len())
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
