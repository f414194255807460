//! One question to the program under audit.

use std::rc::Rc;

use boardstate::{Board, Cell, Foul, Game, Notation, Place, Position, Rules, Verdict};
use serde::Serialize;

use super::exercise::Exercise;
use crate::cli::args::{AuditCommand, Form};
use crate::cli::output::{Judged, json};

#[derive(Clone)]
pub struct Case {
    pub board: Board,
    pub last_move: Option<Position>,
    /// The file and the line from which it was read.
    pub fixture: Option<Rc<str>>,
    pub key: Key,
}

/// What it takes to mark an answer. Keys are kept for every board, but not the boards, which may be
/// large.
#[derive(Clone)]
pub struct Key {
    pub verdict: Verdict,
    /// The kind of foul or near miss that the case was made for.
    pub shape: Option<&'static str>,
    /// Under `--player`, the answer is a move.
    pub exercise: Option<Rc<Exercise>>,
}

impl Case {
    pub fn new(board: Board, verdict: Verdict) -> Self {
        Self {
            board,
            last_move: None,
            fixture: None,
            key: Key { verdict, shape: None, exercise: None },
        }
    }

    /// `None` if the last move is wanted and there is none, or if it is needed and not wanted.
    pub fn of_game(game: &Game, with_last_move: bool) -> Option<Self> {
        if !with_last_move && game.verdict().foul.is_some_and(Foul::needs_last_move) {
            return None;
        }
        let last_move = if with_last_move { Some(game.moves().last()?.at) } else { None };
        Some(Self { last_move, ..Self::new(game.board()?.clone(), game.verdict()) })
    }

    pub fn judged(&self, rules: Rules) -> Judged<'_> {
        Judged::new(self.key.verdict, &self.board, rules)
    }

    /// The line that the program gets, with its line end.
    pub fn question(&self, args: &AuditCommand) -> String {
        let usual = ["0", "1", "2"].map(String::from);
        let marks = args.marks.as_ref().unwrap_or(&usual);
        let notation = Notation::for_size(self.board.size())
            .with_by_column(args.by_column)
            .with_bottom_up(args.bottom_up);
        let lists = notation.lists(&self.board);
        let last_move = self.last_move.map(|at| notation.name(at));
        let line = match args.send {
            Form::Json => {
                let rows = spelled(&lists, &marks.each_ref().map(|mark| as_json(mark)), ",");
                let matrix = format!("[[{}]]", rows.join("],["));
                match last_move {
                    Some(pair) => format!(r#"{{"board":{matrix},"move":[{pair}]}}"#),
                    None => matrix,
                }
            }
            Form::Flat => {
                let mut rows = spelled(&lists, &marks.each_ref().map(|mark| as_word(mark)), " ");
                if let Some(Place::Pair(outer, inner)) = last_move {
                    rows.push(format!("{outer} {inner}"));
                }
                rows.join(" ")
            }
        };
        line + "\n"
    }

    /// Its line in the file of `--save`: the `json` format, and the move if there is one.
    pub fn saved(&self) -> Vec<u8> {
        #[derive(Serialize)]
        struct Saved<'a> {
            #[serde(flatten)]
            verdict: Verdict,
            board: &'a Board,
            #[serde(skip_serializing_if = "Option::is_none")]
            r#move: Option<Position>,
        }
        let saved = Saved { verdict: self.key.verdict, board: &self.board, r#move: self.last_move };
        (json::to_string(&saved) + "\n").into_bytes()
    }
}

fn spelled(lists: &[Vec<Cell>], marks: &[String; 3], separator: &str) -> Vec<String> {
    let mut rows = Vec::new();
    for list in lists {
        let cells: Vec<_> = list.iter().map(|&cell| marks[cell as usize].as_str()).collect();
        rows.push(cells.join(separator));
    }
    rows
}

pub fn inside_quotes(mark: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| mark.strip_prefix(quote)?.strip_suffix(quote))
}

fn as_word(mark: &str) -> String {
    inside_quotes(mark).unwrap_or(mark).to_owned()
}

fn as_json(mark: &str) -> String {
    match inside_quotes(mark) {
        Some(string) => json::to_string(&string),
        None if mark.is_empty() => "null".to_owned(),
        None if serde_json::from_str::<f64>(mark).is_ok() => mark.trim().to_owned(),
        None => json::to_string(&mark),
    }
}
