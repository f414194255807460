//! The names of moves. A [`Place`] is parsed without a board, and a [`Notation`] says which cell it
//! is on one.

use std::fmt;

use crate::order::Order;
use crate::{Board, Cell, Error, ErrorKind, Game, MoveError, Position, Size, Target};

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
    /// A row and a column that have their names, as in `{"row": 1, "col": 2}`, and so are never swapped.
    Axes {
        /// Counted as the row of a pair is.
        row: i64,
        /// Counted as the column of a pair is.
        column: i64,
    },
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
            Self::Axes { row, column } => format!("{row},{column}"),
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
pub(crate) enum PlaceKind {
    #[default]
    Pair,
    Axes,
    Number,
    Square,
    Letter,
}

impl Place {
    pub(crate) fn kind(self) -> PlaceKind {
        match self {
            Self::Pair(..) => PlaceKind::Pair,
            Self::Axes { .. } => PlaceKind::Axes,
            Self::Number(_) => PlaceKind::Number,
            Self::Square { .. } => PlaceKind::Square,
            Self::Letter(_) => PlaceKind::Letter,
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
    order: Order,
    pub(crate) kind: PlaceKind,
}

impl Notation {
    /// Rows and columns from 0, on this game's board.
    pub fn new(game: &Game) -> Self {
        let size = game.board().map(|board| board.size());
        Self { size, gravity: game.rules().has_gravity(), ..Self::default() }
    }

    /// Rows and columns from 0, on a board of this size with no gravity.
    pub fn for_size(size: Size) -> Self {
        Self { size: Some(size), ..Self::default() }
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
        Self { order: Order { by_column, ..self.order }, ..self }
    }

    /// With `true`, the numbers of rows and cells begin at the bottom.
    pub fn with_bottom_up(self, bottom_up: bool) -> Self {
        Self { order: Order { bottom_up, ..self.order }, ..self }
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
                let outer = self.counted_from_0(first)?;
                let inner = self.counted_from_0(second)?;
                Ok(self.order.position(outer, inner, self.size).into())
            }
            (Place::Axes { row, column }, _) => {
                self.with_by_column(false).target(Place::Pair(row, column))
            }
            (_, None) => {
                let why = "an infinite board has no numbered or lettered cells";
                Err(ErrorKind::Syntax.because(why).with_hint("write each move as ROW,COLUMN"))
            }
            (Place::Number(column), _) if self.gravity => Ok(self.counted_from_0(column)?.into()),
            (Place::Number(number), Some(size)) => {
                let index = self.counted_from_0(number)?;
                let length = self.order.list_length(size) as i64;
                let outer = index.div_euclid(length);
                let inner = index.rem_euclid(length);
                Ok(self.order.position(outer, inner, self.size).into())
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
        let (outer, inner) = self.order.indexes(at, self.size);
        match (self.kind, self.size) {
            (PlaceKind::Axes, _) => Place::Axes {
                row: self.order.flipped(at.row, self.size).saturating_add(base),
                column: at.column.saturating_add(base),
            },
            (PlaceKind::Number, Some(_)) if self.gravity => {
                Place::Number(at.column.saturating_add(base))
            }
            (PlaceKind::Number, Some(size)) if size.index(at).is_some() => {
                Place::Number(outer * self.order.list_length(size) as i64 + inner + base)
            }
            (PlaceKind::Square, Some(size)) if size.index(at).is_some() => Place::Square {
                column: self.letter(at.column),
                row: (size.rows as i64 - at.row) as u32,
            },
            (PlaceKind::Letter, Some(size)) if size.index(at).is_some() => {
                Place::Letter(self.letter(at.column))
            }
            _ => Place::Pair(outer.saturating_add(base), inner.saturating_add(base)),
        }
    }

    /// A board as the lists into which a pair gives the indexes.
    #[doc(hidden)]
    pub fn lists(&self, board: &Board) -> Vec<Vec<Cell>> {
        let size = board.size();
        let mut cells =
            (0..size.area()).map(|index| board.cells()[self.order.upright(index, size)]);
        let length = self.order.list_length(size);
        (0..size.area() / length).map(|_| cells.by_ref().take(length).collect()).collect()
    }

    /// What stands beside a row in a drawing.
    #[doc(hidden)]
    pub fn row_label(&self, row: i64) -> String {
        let number = match (self.kind, self.size) {
            (PlaceKind::Square | PlaceKind::Letter, Some(size)) => {
                (size.rows as i64).saturating_sub(row)
            }
            _ => self.order.flipped(row, self.size).saturating_add(self.one_based.into()),
        };
        number.to_string()
    }

    /// What stands above a column in a drawing.
    #[doc(hidden)]
    pub fn column_label(&self, column: i64) -> String {
        match self.kind {
            PlaceKind::Square | PlaceKind::Letter => letters(self.letter(column)),
            _ => column.saturating_add(self.one_based.into()).to_string(),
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
            (pairs.like(Place::Axes { row: 0, column: 0 }).with_by_column(true), "0,9"),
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
