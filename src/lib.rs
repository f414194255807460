//! The referee.

mod bits;
mod board;
mod chance;
mod error;
mod game;
pub mod generate;
mod geometry;
pub mod input;
mod judge;
mod legal;
mod rules;
mod verdict;

pub use board::{Board, Cell, Player, Target};
pub use error::{Error, ErrorKind, MoveError, RulesError};
pub use game::{Game, Move};
pub use geometry::{Direction, Line, Position, Size};
pub use legal::Proof;
pub use rules::Rules;
pub use verdict::{State, Verdict};
