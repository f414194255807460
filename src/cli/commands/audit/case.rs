//! One question to the program under audit.

use std::rc::Rc;

use boardstate::{Board, Cell, Game, Position, Verdict};

use super::exercise::Exercise;
use crate::cli::args::{AuditCommand, Form};
use crate::cli::output::{Format, Judged, Printer, json};

#[derive(Clone)]
pub struct Case {
    pub board: Board,
    pub last_move: Option<Position>,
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
        Self { board, last_move: None, key: Key { verdict, exercise: None } }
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
        let spelled = |marks: &[String; 3], gap, between_rows| {
            let mark = |&cell: &Cell| marks[cell as usize].as_str();
            let rows = self.board.rows().map(|row| Vec::from_iter(row.iter().map(mark)).join(gap));
            Vec::from_iter(rows).join(between_rows)
        };
        let flat = || spelled(marks, " ", " ");
        let matrix = || spelled(&marks.each_ref().map(|mark| as_json(mark)), ",", "],[");
        match (args.send, self.last_move) {
            (Form::Json, None) => format!("[[{}]]\n", matrix()),
            (Form::Json, Some(at)) => format!("{{\"board\":[[{}]],\"move\":[{at}]}}\n", matrix()),
            (Form::Flat, None) => flat() + "\n",
            (Form::Flat, Some(at)) => {
                format!("{} {} {}\n", flat(), at.row, at.column)
            }
        }
    }

    /// Its line in the file of `--save`: the `json` format, and the move if there is one.
    pub fn saved(&self) -> Vec<u8> {
        let mut line = Vec::new();
        Printer::for_file(Format::Json, false).judged(&mut line, None, &self.judged());
        if let Some(at) = self.last_move {
            line.truncate(line.len() - "}\n".len());
            line.extend(format!(",\"move\":[{at}]}}\n").bytes());
        }
        line
    }
}

fn as_json(mark: &str) -> String {
    match serde_json::from_str::<f64>(mark) {
        Ok(_) => mark.trim().to_owned(),
        Err(_) => json::to_string(&Some(mark).filter(|mark| !mark.is_empty())),
    }
}
