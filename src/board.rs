//! The board, which owns its cells and decides where a mark may go.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Index;

use serde::{Deserialize, Serialize};

use crate::order::Order;
use crate::{Error, MoveError, Position, Size};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Plays the cells numbered 1, and usually begins.
    #[serde(alias = "X")]
    X,
    /// Plays the cells numbered 2.
    #[serde(alias = "O")]
    O,
}

impl Player {
    pub(crate) const BOTH: [Self; 2] = [Self::X, Self::O];

    /// The other player.
    pub fn opponent(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Cell::from(*self).fmt(f)
    }
}

/// What a cell holds. `cell as u8` is its number in a matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Cell {
    /// No mark.
    #[default]
    Empty = 0,
    /// A mark of X's.
    X = 1,
    /// A mark of O's.
    O = 2,
}

impl Cell {
    pub(crate) const ALL: [Self; 3] = [Self::Empty, Self::X, Self::O];

    /// Whose mark it is.
    pub fn player(self) -> Option<Player> {
        match self {
            Self::Empty => None,
            Self::X => Some(Player::X),
            Self::O => Some(Player::O),
        }
    }

    pub(crate) fn numbered(number: i64) -> Option<Self> {
        Self::ALL.into_iter().find(|&cell| cell as i64 == number)
    }
}

impl From<Player> for Cell {
    fn from(player: Player) -> Self {
        match player {
            Player::X => Self::X,
            Player::O => Self::O,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Empty => ".",
            Self::X => "X",
            Self::O => "O",
        })
    }
}

/// Where a player wants a mark. `(row, column)` and a single number both convert to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// This cell. Under gravity it must be where the mark lands.
    Cell(Position),
    /// The column under gravity, else the cell in reading order; from 0.
    Number(i64),
}

impl<P: Into<Position>> From<P> for Target {
    fn from(at: P) -> Self {
        Self::Cell(at.into())
    }
}

impl From<i64> for Target {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

/// A rectangle of cells. Two boards are equal when their shapes and cells are.
///
/// ```
/// use boardstate::{Board, MoveError, Player, Size};
///
/// let mut board = Board::with_gravity(Size::new(2, 3)?);
/// assert_eq!(board.place(1, Player::X), Ok((1, 1).into()));
/// assert_eq!(board.place((1, 1), Player::O), Err(MoveError::CellTaken));
/// assert_eq!(board.place(3, Player::O), Err(MoveError::OffBoard));
/// assert_eq!(board.to_string(), "...\n.X.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Board {
    size: Size,
    cells: Vec<Cell>,
    /// Under gravity, the number of empty cells in each column.
    room: Option<Box<[usize]>>,
    /// How it was written, so that a hint can name an order in which it would stand.
    pub(crate) order: Order,
    /// Whether its empty cells showed their numbers. An empty board that did may be only a key.
    pub(crate) is_numbered: bool,
}

impl Board {
    /// An empty board on which a mark may go anywhere.
    pub fn new(size: Size) -> Self {
        Self::from_cells(size, vec![Cell::Empty; size.area()])
    }

    /// An empty board on which marks fall to the bottom.
    pub fn with_gravity(size: Size) -> Self {
        Self { room: Some(vec![size.rows; size.columns].into()), ..Self::new(size) }
    }

    /// The board that a matrix of 0 (empty), 1 (X) and 2 (O) shows, top row first, with no gravity.
    ///
    /// The rows may hold any type of integer, or [`Cell`]s. Fails if the matrix is empty, ragged or too
    /// large, or holds another number.
    ///
    /// ```
    /// use boardstate::{Board, Cell};
    ///
    /// let board = Board::from_rows(&[vec![1_i64, 2], vec![0, 1]])?;
    /// assert_eq!(board[(0, 1)], Cell::O);
    /// # Ok::<(), boardstate::Error>(())
    /// ```
    pub fn from_rows<T>(rows: &[impl AsRef<[T]>]) -> Result<Self, Error>
    where
        T: Copy + TryInto<Cell, Error: Into<Error>>,
    {
        let columns = rows.first().map_or(0, |row| row.as_ref().len());
        if let Some(odd) = rows.iter().position(|row| row.as_ref().len() != columns) {
            return Err(Error::ragged(odd, rows[odd].as_ref().len(), columns));
        }
        let size = Self::size_of(rows.len(), columns)?;
        let cells = rows.iter().flat_map(AsRef::as_ref).map(|&cell| cell.try_into());
        Ok(Self::from_cells(size, cells.collect::<Result<_, _>>().map_err(Into::into)?))
    }

    /// The size of a board that came with these sides.
    pub(crate) fn size_of(rows: usize, columns: usize) -> Result<Size, Error> {
        let error = if rows.min(columns) == 0 { Error::no_cells } else { Error::side_too_long };
        Size::new(rows, columns).map_err(|_| error())
    }

    pub(crate) fn from_cells(size: Size, cells: Vec<Cell>) -> Self {
        debug_assert_eq!(cells.len(), size.area());
        Self { size, cells, room: None, order: Order::default(), is_numbered: false }
    }

    /// The board whose cells were written in this order.
    pub(crate) fn from_written(size: Size, written: Vec<Cell>, order: Order) -> Self {
        let is_upright = !order.by_column && !order.bottom_up;
        let cells = if is_upright { written } else { order.put_upright(written, size) };
        Self { order, ..Self::from_cells(size, cells) }
    }

    /// How to change the options so that no mark floats, if the same text can be read that way.
    pub(crate) fn ways_to_stand(&self) -> Vec<String> {
        let size = self.size;
        let written: Vec<_> =
            (0..size.area()).map(|index| self.cells[self.order.upright(index, size)]).collect();
        let read = |order: Order| Self::from_written(size, written.clone(), order);
        let stands = |&order: &Order| read(order).first_floating().is_none();
        self.order.alternatives(size).filter(stands).map(|order| self.order.advice(order)).collect()
    }

    /// A copy on which marks fall or do not. Under gravity, none of its marks may float.
    pub(crate) fn for_play(&self, gravity: bool) -> Self {
        let room_in = |column| self.rows().filter(|row| row[column] == Cell::Empty).count();
        let room = gravity.then(|| (0..self.size.columns).map(room_in).collect());
        Self { room, ..Self::from_cells(self.size, self.cells.clone()) }
    }

    /// Its shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What is at `(row, column)`, or `None` off the board.
    pub fn get(&self, at: impl Into<Position>) -> Option<Cell> {
        self.cells.get(self.size.index(at.into())?).copied()
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[Cell]> + ExactSizeIterator {
        self.cells.chunks_exact(self.size.columns)
    }

    /// How many cells hold `cell`.
    pub fn count(&self, cell: Cell) -> usize {
        // Sums that fit a byte are vectorised sixteen cells at a time.
        let sum =
            |cells: &[Cell]| cells.iter().fold(0, |sum, &other| sum + u8::from(other == cell));
        self.cells.chunks(128).map(|cells| usize::from(sum(cells))).sum()
    }

    /// The index of the first mark that has an empty cell below it.
    pub(crate) fn first_floating(&self) -> Option<usize> {
        let mut stacked = self.cells.iter().zip(&self.cells[self.size.columns..]);
        stacked.position(|(&upper, &lower)| upper != Cell::Empty && lower == Cell::Empty)
    }

    /// Puts a mark on the board and returns where it went.
    pub fn place(&mut self, target: impl Into<Target>, by: Player) -> Result<Position, MoveError> {
        let at = self.landing(target.into())?;
        self.set(at, by.into());
        if let Some(room) = &mut self.room {
            room[at.column as usize] -= 1;
        }
        Ok(at)
    }

    /// Where a mark aimed at `target` would come to rest.
    pub(crate) fn landing(&self, target: Target) -> Result<Position, MoveError> {
        let within = |number, count| usize::try_from(number).ok().filter(|&n| n < count);
        let at = match (target, &self.room) {
            (Target::Cell(at), _) => at,
            (Target::Number(index), None) => {
                self.size.position(within(index, self.size.area()).ok_or(MoveError::OffBoard)?)
            }
            (Target::Number(column), Some(room)) => {
                let room = room[within(column, room.len()).ok_or(MoveError::OffBoard)?];
                let row = room.checked_sub(1).ok_or(MoveError::ColumnFull)?;
                Position { row: row as i64, column }
            }
        };
        let floats = |room: &[usize]| room[at.column as usize] != at.row as usize + 1;
        match self.get(at) {
            None => Err(MoveError::OffBoard),
            Some(Cell::X | Cell::O) => Err(MoveError::CellTaken),
            _ if self.room.as_deref().is_some_and(floats) => Err(MoveError::Floating),
            Some(Cell::Empty) => Ok(at),
        }
    }

    /// Takes back the mark that was placed last.
    pub(crate) fn lift(&mut self, at: Position) {
        self.set(at, Cell::Empty);
        if let Some(room) = &mut self.room {
            room[at.column as usize] += 1;
        }
    }

    fn set(&mut self, at: Position, cell: Cell) {
        if let Some(index) = self.size.index(at) {
            self.cells[index] = cell;
        }
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [Cell] {
        &mut self.cells
    }
}

/// The cell at `(row, column)`. Like a slice, it panics off the board; [`Board::get`] does not.
impl Index<(usize, usize)> for Board {
    type Output = Cell;

    fn index(&self, (row, column): (usize, usize)) -> &Cell {
        let size = self.size;
        assert!(row < size.rows && column < size.columns, "{row},{column} is off a {size} board");
        &self.cells[row * size.columns + column]
    }
}

/// The same for a [`Position`].
impl Index<Position> for Board {
    type Output = Cell;

    fn index(&self, at: Position) -> &Cell {
        match self.size.index(at) {
            Some(index) => &self.cells[index],
            None => panic!("{at} is off a {} board", self.size),
        }
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.cells == other.cells
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size.hash(state);
        self.cells.hash(state);
    }
}

/// Rows of `X`, `O` and `.`, one a line.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, row) in self.rows().enumerate() {
            if number > 0 {
                writeln!(f)?;
            }
            for cell in row {
                write!(f, "{cell}")?;
            }
        }
        Ok(())
    }
}
