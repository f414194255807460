//! A referee for tic-tac-toe, Connect Four, Gomoku and any other k-in-a-row game.
//!
//! [`Rules::judge`] takes a [`Board`], validates its shape, looks for a winner and then for empty
//! cells, and returns a [`Verdict`] with one of four [`State`]s.
//!
//! ```
//! use boardstate::{Board, Player, Rules, State};
//!
//! let board: Board = "XO./.XO/..X".parse()?;
//! let verdict = Rules::TIC_TAC_TOE.judge(&board)?;
//! assert_eq!(verdict.state, State::WinnerWithEmptySpaces);
//! assert_eq!(verdict.winner, Some(Player::X));
//! # Ok::<(), boardstate::Error>(())
//! ```
//!
//! - A [`Game`] takes moves one at a time, with undo, on a finite or an infinite board.
//! - A [`Notation`] reads and names moves such as `1,2`, `4` and `b2`.
//! - [`Rules::prove`] decides whether play could have reached a board.
//! - [`input`] reads streams of boards and games, as programs print them.
//! - [`solve`] finds the best move and how a game ends under perfect play, and grades moves.
//! - [`generate`] makes positions with which to test another program.
//!
//! Coordinates give the row and then the column. They count from 0, and row 0 is the top one.
//! Nothing here prints or exits. To leave out the command and its dependencies, turn off the
//! default `cli` feature.

mod bits;
mod board;
mod convert;
mod error;
mod foul;
mod game;
pub mod generate;
mod geometry;
pub mod input;
mod judge;
mod legal;
mod lines;
mod notation;
mod order;
mod printable;
mod random;
mod renju;
mod rules;
mod sieve;
pub mod solve;
mod undecoded;
mod verdict;

pub use board::{Board, Cell, Player, Target};
pub use error::{Error, ErrorKind, MoveError, RulesError};
pub use foul::Foul;
pub use game::{Game, Move};
pub use geometry::{Direction, Line, Position, Size};
pub use legal::Proof;
pub use notation::{Notation, Place};
pub use rules::Rules;
pub use verdict::{State, Verdict};

/// Runs the Rust example in the README.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
