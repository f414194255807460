//! The fouls of Renju, as section 9 of the Renju International Federation's rules defines them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Cell, Direction, Position};

/// The length of a winning line.
pub(crate) const FIVE: usize = 5;
/// A cell further along a line than this has no bearing on a five through the move.
const REACH: usize = FIVE;
/// The test of a three calls itself. A longer chain of such tests could overflow the stack, and needs
/// a board that is made for the purpose. Its last move is taken to be allowed.
const MOST_DEPTH: usize = 1_000;

/// A move of X's that loses a game of Renju.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Foul {
    /// It makes six or more in a row.
    Overline,
    /// It makes two fours.
    DoubleFour,
    /// It makes two threes.
    DoubleThree,
}

impl Foul {
    /// The fixed name that the command prints, such as `double-three`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        }
    }

    /// Whether it shows only to someone who knows the last move.
    #[doc(hidden)]
    pub fn needs_last_move(self) -> bool {
        self != Self::Overline
    }
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The foul that an X at `at` is or would be. `cell` tells what the board holds, and `None` off it.
pub(crate) fn foul_at(at: Position, cell: impl Fn(Position) -> Option<Cell>) -> Option<Foul> {
    Trial { cell, added: Vec::new() }.foul(at)
}

/// Whether the move is a foul, or would be one if all that looks like a three were one. If it is
/// not, no mark of O's can make it a foul.
pub(crate) fn looks_like_foul(at: Position, cell: impl Fn(Position) -> Option<Cell>) -> bool {
    let rows = Trial { cell, added: Vec::new() }.rows_through(at);
    !makes_five(&rows) && (plain_foul(&rows).is_some() || apparent_threes(&rows) >= 2)
}

/// A board, and the marks of X's that are being tried on it.
struct Trial<F> {
    cell: F,
    added: Vec<Position>,
}

impl<F: Fn(Position) -> Option<Cell>> Trial<F> {
    fn foul(&mut self, at: Position) -> Option<Foul> {
        let rows = self.rows_through(at);
        if makes_five(&rows) {
            return None;
        }
        if let Some(foul) = plain_foul(&rows) {
            return Some(foul);
        }
        if apparent_threes(&rows) < 2 || self.added.len() == MOST_DEPTH {
            return None;
        }
        self.added.push(at);
        let threes = rows.iter().filter(|row| self.is_three(row)).count();
        self.added.pop();
        (threes >= 2).then_some(Foul::DoubleThree)
    }

    /// A three can become an open four, by a move that is neither a five nor a foul.
    fn is_three(&mut self, row: &Stretch) -> bool {
        row.ways_to_open_four()
            .any(|next| !makes_five(&self.rows_through(next)) && self.foul(next).is_none())
    }

    fn rows_through(&self, at: Position) -> [Stretch; 4] {
        Direction::ALL.map(|direction| {
            let mut row = Stretch { at, direction, cells: [Cell::X; 2 * REACH + 1] };
            for index in (0..row.cells.len()).filter(|&index| index != REACH) {
                row.cells[index] = match row.position(index) {
                    Some(other) if self.added.contains(&other) => Cell::X,
                    // The edge blocks a line just as an O does.
                    other => other.and_then(&self.cell).unwrap_or(Cell::O),
                };
            }
            row
        })
    }
}

fn makes_five(rows: &[Stretch; 4]) -> bool {
    rows.iter().any(|row| row.run().len() == FIVE)
}

/// The fouls that show without trying further moves.
fn plain_foul(rows: &[Stretch; 4]) -> Option<Foul> {
    if rows.iter().any(|row| row.run().len() > FIVE) {
        return Some(Foul::Overline);
    }
    let fours: usize = rows.iter().map(Stretch::fours).sum();
    (fours >= 2).then_some(Foul::DoubleFour)
}

fn apparent_threes(rows: &[Stretch; 4]) -> usize {
    rows.iter().filter(|row| row.ways_to_open_four().next().is_some()).count()
}

/// The cells around a move in one direction, with the move in the middle.
#[derive(Clone, Copy)]
struct Stretch {
    at: Position,
    direction: Direction,
    cells: [Cell; 2 * REACH + 1],
}

impl Stretch {
    fn position(&self, index: usize) -> Option<Position> {
        self.at.toward(self.direction, index as i64 - REACH as i64)
    }

    /// The unbroken marks of X's that the move is one of.
    fn run(&self) -> std::ops::Range<usize> {
        let is_x = |cell: &&Cell| **cell == Cell::X;
        let before = self.cells[..REACH].iter().rev().take_while(is_x).count();
        let after = self.cells[REACH..].iter().take_while(is_x).count();
        REACH - before..REACH + after
    }

    /// Each empty cell at an end of the run, with the stretch that an X there makes.
    fn extensions(&self) -> impl Iterator<Item = (usize, Self)> + use<> {
        let row = *self;
        let run = row.run();
        let ends = [run.start.checked_sub(1), Some(run.end)].into_iter().flatten();
        ends.filter(move |&end| row.cells.get(end) == Some(&Cell::Empty)).map(move |end| {
            let mut longer = row;
            longer.cells[end] = Cell::X;
            (end, longer)
        })
    }

    fn ways_to_five(&self) -> usize {
        self.extensions().filter(|(_, longer)| longer.run().len() == FIVE).count()
    }

    /// Four marks in a row, which either end would make a five.
    fn is_open_four(&self) -> bool {
        self.run().len() == 4 && self.ways_to_five() == 2
    }

    /// A four is four marks that one more would make a five. `X.XXX.X` has two.
    fn fours(&self) -> usize {
        if self.is_open_four() { 1 } else { self.ways_to_five() }
    }

    fn ways_to_open_four(&self) -> impl Iterator<Item = Position> {
        let ways = self.extensions().filter(|(_, longer)| longer.is_open_four());
        ways.filter_map(|(index, _)| self.position(index))
    }
}
