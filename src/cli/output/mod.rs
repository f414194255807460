//! An answer as bytes, in each of the five formats.

mod json;
mod pretty;
mod solved;

use std::sync::LazyLock;

use boardstate::solve::Solution;
use boardstate::{Board, Error, Player, Position, State};
use clap::ValueEnum;

pub use self::json::{is_same_error, matrix};
pub use self::pretty::drawing;
pub use self::solved::{drawing as solved_drawing, prospect};
use super::answer::{Answer, Judged};
use super::{console, escape};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    State,
    Tsv,
    Json,
    Matrix,
    Pretty,
}

/// Appends to a buffer, so that printing cannot fail and allocates nothing.
pub struct Printer {
    format: Format,
    /// Whether `json` ends with the moves that reach the board.
    lists_moves: bool,
    colour: bool,
    has_printed: bool,
}

impl Printer {
    pub fn for_file(format: Format, lists_moves: bool) -> Self {
        Self { format, lists_moves, colour: false, has_printed: false }
    }

    pub fn for_stdout(format: Format, lists_moves: bool) -> Self {
        let colour = format == Format::Pretty && console::stdout_has_colour();
        Self { colour, ..Self::for_file(format, lists_moves) }
    }

    #[inline]
    pub fn answer(&mut self, out: &mut Vec<u8>, answer: &Answer, file: &str) {
        match &answer.result {
            Ok(judged) => self.judged(out, answer.id, judged),
            Err(error) => self.invalid(out, answer, error, file),
        }
    }

    #[inline]
    pub fn judged(&mut self, out: &mut Vec<u8>, id: Option<&str>, judged: &Judged) {
        match self.format {
            Format::State => out.extend_from_slice(judged.verdict.state.name().as_bytes()),
            Format::Tsv => tsv(out, judged),
            Format::Json => json::verdict(out, id, judged, self.lists_moves),
            Format::Matrix => matrix(out, judged.board),
            Format::Pretty => self.paragraph(out, id, &drawing(judged, self.colour)),
        }
        out.push(b'\n');
    }

    pub fn solved(
        &mut self,
        out: &mut Vec<u8>,
        id: Option<&str>,
        board: &Board,
        solution: &Solution,
        lists_choices: bool,
    ) {
        match self.format {
            Format::Json => solved::json(out, id, board, solution, lists_choices),
            Format::Pretty => {
                self.paragraph(out, id, &solved::drawing(board, solution, self.colour))
            }
            _ => solved::tsv(out, solution),
        }
        out.push(b'\n');
    }

    fn invalid(&mut self, out: &mut Vec<u8>, answer: &Answer, error: &Error, file: &str) {
        match self.format {
            Format::State => out.extend_from_slice(b"invalid"),
            Format::Tsv => out.extend_from_slice(b"invalid\t-\t-"),
            Format::Json => json::error(out, answer.id, error, file, answer.place()),
            Format::Matrix => matrix(out, None),
            Format::Pretty => self.paragraph(out, answer.id, "invalid"),
        }
        out.push(b'\n');
    }

    /// Drawings have a blank line between them.
    fn paragraph(&mut self, out: &mut Vec<u8>, id: Option<&str>, text: &str) {
        if std::mem::replace(&mut self.has_printed, true) {
            out.push(b'\n');
        }
        if let Some(id) = id {
            out.extend_from_slice(format!("id {}\n", escape::excerpt(id)).as_bytes());
        }
        out.extend_from_slice(text.as_bytes());
    }
}

/// Many lines of the `state` format at once.
#[inline]
pub fn states(out: &mut Vec<u8>, states: &[State]) {
    // A copy of a fixed size is two instructions; the next line overwrites what it has too much.
    const WIDTH: usize = 32;
    static LINES: LazyLock<[([u8; WIDTH], usize); 4]> = LazyLock::new(|| {
        State::ALL.map(|state| {
            let (mut line, name) = ([b'\n'; WIDTH], state.name().as_bytes());
            line[..name.len()].copy_from_slice(name);
            (line, name.len() + 1)
        })
    });
    let lines = &*LINES;
    // A vector of its own lets the length stay in a register.
    let mut text = std::mem::take(out);
    for &state in states {
        let (line, length) = &lines[state as usize];
        let end = text.len() + length;
        text.extend_from_slice(line);
        text.truncate(end);
    }
    *out = text;
}

fn tsv(out: &mut Vec<u8>, judged: &Judged) {
    let verdict = &judged.verdict;
    out.extend_from_slice(verdict.state.name().as_bytes());
    out.extend_from_slice(&[b'\t', verdict.winner.map_or(b'-', letter), b'\t']);
    match verdict.line {
        Some(line) => separated(out, line.cells(), b' ', position),
        None => out.push(b'-'),
    }
}

fn letter(player: Player) -> u8 {
    match player {
        Player::X => b'x',
        Player::O => b'o',
    }
}

fn position(out: &mut Vec<u8>, at: Position) {
    number(out, at.row);
    out.push(b',');
    number(out, at.column);
}

#[inline]
fn number(out: &mut Vec<u8>, number: i64) {
    match u8::try_from(number) {
        Ok(digit @ 0..10) => out.push(b'0' + digit),
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

#[inline]
fn separated<T>(
    out: &mut Vec<u8>,
    items: impl Iterator<Item = T>,
    separator: u8,
    mut write: impl FnMut(&mut Vec<u8>, T),
) {
    for (index, item) in items.enumerate() {
        if index > 0 {
            out.push(separator);
        }
        write(out, item);
    }
}
