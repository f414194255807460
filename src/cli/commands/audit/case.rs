//! One question to the program under audit.

use std::rc::Rc;

use boardstate::{Board, Cell, Game, Position, Verdict};
use serde::Serialize;

use super::exercise::Exercise;
use super::layout::Layout;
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
    /// Under `--player`, the answer is a move.
    pub exercise: Option<Rc<Exercise>>,
}

impl Case {
    pub fn new(board: Board, verdict: Verdict) -> Self {
        Self { board, last_move: None, fixture: None, key: Key { verdict, exercise: None } }
    }

    /// `None` for an infinite game, or if the last move is wanted and there is none.
    pub fn of_game(game: &Game, with_last_move: bool) -> Option<Self> {
        let last_move = if with_last_move { Some(game.moves().last()?.at) } else { None };
        Some(Self { last_move, ..Self::new(game.board()?.clone(), game.verdict()) })
    }

    pub fn judged(&self) -> Judged<'_> {
        Judged::new(self.key.verdict, &self.board)
    }

    /// The line that the program gets, with its line end.
    pub fn question(&self, args: &AuditCommand) -> String {
        let usual = ["0", "1", "2"].map(String::from);
        let marks = args.marks.as_ref().unwrap_or(&usual);
        let layout = Layout::new(args, self.board.size());
        let spelled = |marks: [String; 3], between_cells, between_lists| {
            let spell = |list: Vec<Cell>| {
                let cells: Vec<_> =
                    list.into_iter().map(|cell| marks[cell as usize].as_str()).collect();
                cells.join(between_cells)
            };
            let lists: Vec<_> = layout.lists(&self.board).map(spell).collect();
            lists.join(between_lists)
        };
        let flat = || spelled(marks.each_ref().map(|mark| as_word(mark)), " ", " ");
        let matrix = || spelled(marks.each_ref().map(|mark| as_json(mark)), ",", "],[");
        match (args.send, self.last_move.map(|at| layout.indexes(at))) {
            (Form::Json, None) => format!("[[{}]]\n", matrix()),
            (Form::Json, Some([outer, inner])) => {
                format!("{{\"board\":[[{}]],\"move\":[{outer},{inner}]}}\n", matrix())
            }
            (Form::Flat, None) => flat() + "\n",
            (Form::Flat, Some([outer, inner])) => format!("{} {outer} {inner}\n", flat()),
        }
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
