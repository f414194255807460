//! How a drawing names rows, columns and moves.

use boardstate::input::ReplayOptions;
use boardstate::{Game, Position};

/// The default is a row and a column, counted from 0.
#[derive(Clone, Copy, Default)]
pub struct Notation {
    replay: ReplayOptions,
    /// For moves such as `h8`, the number of rows, which then count from the bottom.
    lettered_rows: Option<i64>,
    gravity: bool,
}

impl Notation {
    pub fn new(game: &Game, is_lettered: bool, replay: ReplayOptions) -> Self {
        let rows = game.board().filter(|_| is_lettered).map(|board| board.size().rows() as i64);
        Self { replay, lettered_rows: rows, gravity: game.rules().has_gravity() }
    }

    pub(super) fn row(self, row: i64) -> String {
        let from_top = row + i64::from(self.replay.one_based);
        self.lettered_rows.map_or(from_top, |rows| rows - row).to_string()
    }

    pub(super) fn column(self, column: i64) -> String {
        const I: i64 = 8;
        match self.lettered_rows {
            Some(_) => letters(column + i64::from(self.replay.skip_i && column >= I)),
            None => (column + i64::from(self.replay.one_based)).to_string(),
        }
    }

    pub(super) fn name(self, at: Position) -> String {
        let (row, column) = (self.row(at.row), self.column(at.column));
        match self.lettered_rows {
            _ if self.gravity => format!("column {column}"),
            Some(_) => column + &row,
            None => format!("{row},{column}"),
        }
    }
}

/// As in a spreadsheet: after `z` comes `aa`.
fn letters(index: i64) -> String {
    let earlier = if index < 26 { String::new() } else { letters(index / 26 - 1) };
    format!("{earlier}{}", char::from(b'a' + (index % 26) as u8))
}
