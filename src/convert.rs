//! Conversions between the library's types and numbers, names and serde's data model.
//!
//! What is serialized is what the command's `json` format prints.

use std::convert::Infallible;
use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    Board, Cell, Error, ErrorKind, Line, MoveError, Player, Position, RulesError, Size, State,
    Target,
};

macro_rules! cell_from_integers {
    ($($integer:ty)*) => {$(
        /// Takes 0, 1 and 2.
        impl TryFrom<$integer> for Cell {
            type Error = Error;

            fn try_from(number: $integer) -> Result<Self, Error> {
                let cell = Self::ALL.into_iter().find(|&cell| cell as $integer == number);
                cell.ok_or_else(|| ErrorKind::Mark.because(format!("{number} is not 0, 1 or 2")))
            }
        }
    )*};
}

cell_from_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

// With several kinds of integer to choose from, Rust takes a literal for an `i32`.
macro_rules! coordinates_from_integers {
    ($($integer:ty)*) => {$(
        impl From<($integer, $integer)> for Position {
            fn from((row, column): ($integer, $integer)) -> Self {
                Self { row: coordinate(row), column: coordinate(column) }
            }
        }

        impl From<$integer> for Target {
            fn from(number: $integer) -> Self {
                Self::Number(coordinate(number))
            }
        }
    )*};
}

coordinates_from_integers!(i32 usize);

/// A number that does not fit is off any finite board, and so is the largest that does.
fn coordinate(number: impl TryInto<i64>) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

/// Reads a row and a column, as in `1,2`.
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = || {
            let (row, column) = text.split_once(',')?;
            Some(Self { row: row.trim().parse().ok()?, column: column.trim().parse().ok()? })
        };
        parse().ok_or_else(|| ErrorKind::Syntax.because("expected a row and a column, such as 1,2"))
    }
}

/// Reads `X` or `O`, in either letter case.
impl FromStr for Player {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "X" | "x" => Ok(Self::X),
            "O" | "o" => Ok(Self::O),
            _ => Err(ErrorKind::Syntax.because("a player is X or O")),
        }
    }
}

/// Reads rows by columns, as in `6x7`, or the side of a square.
impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let side = |digits: &str| {
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(ErrorKind::Syntax.because("expected a size such as 3 or 6x7"));
            }
            Ok(digits.parse().unwrap_or(usize::MAX))
        };
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Ok(Self::new(side(rows)?, side(columns)?)?)
    }
}

/// The same as [`Board::from_rows`].
impl<T, const ROWS: usize, const COLUMNS: usize> TryFrom<[[T; COLUMNS]; ROWS]> for Board
where
    T: Copy + TryInto<Cell, Error: Into<Error>>,
{
    type Error = Error;

    fn try_from(rows: [[T; COLUMNS]; ROWS]) -> Result<Self, Error> {
        Self::from_rows(&rows)
    }
}

/// The same as [`Board::from_rows`].
impl<T: Copy + TryInto<Cell, Error: Into<Error>>> TryFrom<Vec<Vec<T>>> for Board {
    type Error = Error;

    fn try_from(rows: Vec<Vec<T>>) -> Result<Self, Error> {
        Self::from_rows(&rows)
    }
}

/// Reads a state's [name](State::name), in any letter case.
impl FromStr for State {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let state = Self::ALL.into_iter().find(|state| state.name().eq_ignore_ascii_case(name));
        let names = || Self::ALL.map(Self::name).join(", ");
        state.ok_or_else(|| ErrorKind::Syntax.because(format!("a state is one of {}", names())))
    }
}

impl From<MoveError> for Error {
    fn from(error: MoveError) -> Self {
        error.kind().because(error.to_string())
    }
}

/// Rules that make no game are an error of kind [`Shape`](ErrorKind::Shape).
impl From<RulesError> for Error {
    fn from(error: RulesError) -> Self {
        ErrorKind::Shape.because(error.to_string())
    }
}

impl From<Infallible> for Error {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}

/// As 0, 1 or 2.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(*self as u8)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u8::deserialize(deserializer)?.try_into().map_err(D::Error::custom)
    }
}

/// As a matrix of 0, 1 and 2, top row first.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<Vec<Cell>>::deserialize(deserializer)?.try_into().map_err(D::Error::custom)
    }
}

/// As `[row, column]`.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.row, self.column).serialize(serializer)
    }
}

/// As the list of its cells.
impl Serialize for Line {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cells())
    }
}
