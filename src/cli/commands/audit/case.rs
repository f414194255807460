//! One question to the program under audit.

use std::rc::Rc;

use boardstate::{Board, Game, Position, Verdict};

use super::exercise::Exercise;
use crate::cli::answer::Judged;
use crate::cli::args::Form;
use crate::cli::output::{self, Format, Printer};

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
        Judged { verdict: self.key.verdict, board: Some(&self.board), moves: &[] }
    }

    /// The line that the program gets, with its line end.
    pub fn question(&self, form: Form) -> Vec<u8> {
        let mut line = Vec::new();
        match (form, self.last_move) {
            (Form::Json, None) => output::matrix(&mut line, Some(&self.board)),
            (Form::Json, Some(at)) => {
                line.extend(br#"{"board":"#);
                output::matrix(&mut line, Some(&self.board));
                line.extend(format!(r#","move":[{at}]}}"#).bytes());
            }
            (Form::Flat, last_move) => {
                line.extend(self.board.cells().iter().flat_map(|&cell| [b'0' + cell as u8, b' ']));
                line.pop();
                if let Some(Position { row, column }) = last_move {
                    line.extend(format!(" {row} {column}").bytes());
                }
            }
        }
        line.push(b'\n');
        line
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
