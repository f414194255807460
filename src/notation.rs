//! The names of moves. A [`Place`] is parsed without a board, and a [`Notation`] says which cell it
//! is on one.

use std::fmt;

use crate::{Error, ErrorKind, Game, MoveError, Position, Size, Target};

/// The column that a Go board has no letter for.
const COLUMN_I: u32 = 8;

/// A move as it is written.
///
/// ```
/// use boardstate::Place;
///
/// assert_eq!("(1, 2)".parse(), Ok(Place::Pair(1, 2)));
/// assert_eq!("b3".parse(), Ok(Place::Square { column: 1, row: 3 }));
/// assert_eq!(Place::Letter(3).to_string(), "d");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// A row and a column, as in `1,2`.
    Pair(i64, i64),
    /// A cell counted row by row, or under gravity a column.
    Number(i64),
    /// A letter and a number, as in `h8`.
    Square {
        /// The letter's place in the alphabet, from 0.
        column: u32,
        /// From 1, at the bottom.
        row: u32,
    },
    /// Under gravity, the column with the letter that has this place in the alphabet, from 0.
    Letter(u32),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Pair(first, second) => format!("{first},{second}"),
            Self::Number(number) => number.to_string(),
            Self::Square { column, row } => format!("{}{row}", letters(column)),
            Self::Letter(column) => letters(column),
        })
    }
}

/// As in a spreadsheet: after `z` comes `aa`.
fn letters(index: u32) -> String {
    let earlier = if index < 26 { String::new() } else { letters(index / 26 - 1) };
    format!("{earlier}{}", char::from(b'a' + (index % 26) as u8))
}

/// The kinds of [`Place`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Pair,
    Number,
    Square,
    Letter,
}

impl Place {
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Pair(..) => Kind::Pair,
            Self::Number(_) => Kind::Number,
            Self::Square { .. } => Kind::Square,
            Self::Letter(_) => Kind::Letter,
        }
    }
}

/// How the moves of a game are written. It reads every kind of [`Place`], and writes one.
///
/// The default has rows and columns from 0, on a board with no edge.
///
/// ```
/// use boardstate::{Game, Notation, Rules};
///
/// let mut game = Game::new(Rules::TIC_TAC_TOE)?;
/// let notation = Notation::new(&game).like("a1".parse()?);
/// let at = game.play(notation.target("c3".parse()?)?)?;
/// assert_eq!(at.to_string(), "0,2");
/// assert_eq!(notation.name(at).to_string(), "c3");
/// # Ok::<(), boardstate::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Notation {
    /// `None` for an infinite board.
    pub(crate) size: Option<Size>,
    pub(crate) gravity: bool,
    pub(crate) one_based: bool,
    skip_i: bool,
    by_column: bool,
    bottom_up: bool,
    pub(crate) kind: Kind,
}

impl Notation {
    /// Rows and columns from 0, on this game's board.
    pub fn new(game: &Game) -> Self {
        let size = game.board().map(|board| board.size());
        Self { size, gravity: game.rules().has_gravity(), ..Self::default() }
    }

    /// With `true`, rows, columns and cells count from 1.
    pub fn with_one_based(self, one_based: bool) -> Self {
        Self { one_based, ..self }
    }

    /// With `true`, the letters of columns leave out I, as on a Go board.
    pub fn with_skip_i(self, skip_i: bool) -> Self {
        Self { skip_i, ..self }
    }

    /// With `true`, a pair has its column first, and cells are counted column by column.
    pub fn with_by_column(self, by_column: bool) -> Self {
        Self { by_column, ..self }
    }

    /// With `true`, the numbers of rows and cells begin at the bottom.
    pub fn with_bottom_up(self, bottom_up: bool) -> Self {
        Self { bottom_up, ..self }
    }

    /// Names moves with the same kind of place as this one.
    pub fn like(self, example: Place) -> Self {
        Self { kind: example.kind(), ..self }
    }

    /// Where a move aims. Fails if the board has no places of that kind; whether the move can be
    /// played is for the [`Game`] to say.
    pub fn target(&self, place: Place) -> Result<Target, Error> {
        match (place, self.size) {
            (Place::Pair(first, second), _) => {
                Ok(self.position(self.counted_from_0(first)?, self.counted_from_0(second)?).into())
            }
            (_, None) => {
                let why = "an infinite board has no numbered or lettered cells";
                Err(ErrorKind::Syntax.because(why).with_hint("write each move as ROW,COLUMN"))
            }
            (Place::Number(column), _) if self.gravity => Ok(self.counted_from_0(column)?.into()),
            (Place::Number(number), Some(size)) => {
                let index = self.counted_from_0(number)?;
                let length = self.list_length(size);
                Ok(self.position(index.div_euclid(length), index.rem_euclid(length)).into())
            }
            (Place::Square { column, row }, Some(size)) => {
                let row = size.rows as i64 - i64::from(row);
                Ok(Position { row, column: self.lettered_column(column)? }.into())
            }
            (Place::Letter(column), _) if self.gravity => Ok(self.lettered_column(column)?.into()),
            (Place::Letter(_), _) => {
                Err(ErrorKind::Syntax.because("a letter alone is a move only under gravity"))
            }
        }
    }

    /// The name of a cell.
    pub fn name(&self, at: Position) -> Place {
        let base = i64::from(self.one_based);
        let [outer, inner] = self.indexes(at);
        match (self.kind, self.size) {
            (Kind::Number, Some(_)) if self.gravity => {
                Place::Number(at.column.saturating_add(base))
            }
            (Kind::Number, Some(size)) if size.index(at).is_some() => {
                Place::Number(outer * self.list_length(size) + inner + base)
            }
            (Kind::Square, Some(size)) if size.index(at).is_some() => Place::Square {
                column: self.letter(at.column),
                row: (size.rows as i64 - at.row) as u32,
            },
            (Kind::Letter, Some(size)) if size.index(at).is_some() => {
                Place::Letter(self.letter(at.column))
            }
            _ => Place::Pair(outer.saturating_add(base), inner.saturating_add(base)),
        }
    }

    /// What stands beside a row in a drawing.
    pub fn row_label(&self, row: i64) -> String {
        let number = match (self.kind, self.size) {
            (Kind::Square | Kind::Letter, Some(size)) => (size.rows as i64).saturating_sub(row),
            _ => self.flipped(row).saturating_add(self.one_based.into()),
        };
        number.to_string()
    }

    /// What stands above a column in a drawing.
    pub fn column_label(&self, column: i64) -> String {
        match self.kind {
            Kind::Square | Kind::Letter => letters(self.letter(column)),
            Kind::Pair | Kind::Number => column.saturating_add(self.one_based.into()).to_string(),
        }
    }

    /// Whether no move needs two digits, so that `334` is three moves.
    pub(crate) fn has_single_digits(&self) -> bool {
        let Some(size) = self.size else { return false };
        let moves = if self.gravity { size.columns } else { size.area() };
        let highest = if self.one_based { moves } else { moves - 1 };
        highest <= 9
    }

    fn counted_from_0(&self, number: i64) -> Result<i64, MoveError> {
        number.checked_sub(self.one_based.into()).ok_or(MoveError::OffBoard)
    }

    /// The cell with these indexes into the board's lists of rows or columns.
    fn position(&self, outer: i64, inner: i64) -> Position {
        if self.by_column {
            Position { row: self.flipped(inner), column: outer }
        } else {
            Position { row: self.flipped(outer), column: inner }
        }
    }

    fn indexes(&self, at: Position) -> [i64; 2] {
        let row = self.flipped(at.row);
        if self.by_column { [at.column, row] } else { [row, at.column] }
    }

    fn list_length(&self, size: Size) -> i64 {
        (if self.by_column { size.rows } else { size.columns }) as i64
    }

    fn flipped(&self, row: i64) -> i64 {
        match self.size {
            Some(size) if self.bottom_up => (size.rows as i64 - 1).saturating_sub(row),
            _ => row,
        }
    }

    fn lettered_column(&self, letter: u32) -> Result<i64, Error> {
        match letter {
            COLUMN_I if self.skip_i => {
                let error = ErrorKind::OffBoard.because("off the board, which has no column I");
                Err(error.with_hint("if the letters count I, leave out --skip-i"))
            }
            _ if self.skip_i && letter > COLUMN_I => Ok(i64::from(letter) - 1),
            _ => Ok(letter.into()),
        }
    }

    fn letter(&self, column: i64) -> u32 {
        let column = column as u32;
        if self.skip_i && column >= COLUMN_I { column.saturating_add(1) } else { column }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn each_notation_has_its_name_for_a_cell() {
        let game = Game::new(Rules::new(Size::new(3, 10).unwrap(), 3).unwrap()).unwrap();
        let pairs = Notation::new(&game);
        let numbers = pairs.like(Place::Number(0));
        let squares = pairs.like(Place::Square { column: 0, row: 1 });
        let at = Position { row: 0, column: 9 };
        for (notation, name) in [
            (pairs, "0,9"),
            (pairs.with_one_based(true), "1,10"),
            (pairs.with_by_column(true).with_bottom_up(true), "9,2"),
            (numbers, "9"),
            (numbers.with_by_column(true).with_one_based(true), "28"),
            (numbers.with_bottom_up(true), "29"),
            (squares, "j3"),
            (squares.with_skip_i(true), "k3"),
        ] {
            assert_eq!(notation.name(at).to_string(), name);
            assert_eq!(notation.target(notation.name(at)), Ok(at.into()), "{name}");
        }
    }
}
