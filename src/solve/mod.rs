//! How a board ends under perfect play, and how the moves of a game [compare](Solver::review).
//!
//! ```
//! use boardstate::solve::Solver;
//! use boardstate::{Player, Rules};
//!
//! let solution = Solver::new(Rules::TIC_TAC_TOE).solve(&"XO./.../...".parse()?)?;
//! let ending = solution.ending.expect("a small board is always proved");
//! assert_eq!((ending.winner, ending.plies), (Some(Player::X), 5));
//! assert_eq!(solution.best, Some((1, 1).into()));
//! # Ok::<(), boardstate::Error>(())
//! ```

// Each group uses only those above it.
mod score;
mod solution;
mod table;

mod at_once;
mod clock;
mod grade;
mod search;

mod bitboard;
mod grid;
mod root;

mod book;
mod threats;

mod each_move;

mod budget;

mod solver;

mod endgames;
mod positions;
mod review;

pub use self::endgames::endgames;
pub use self::grade::{Grade, Miss};
pub use self::review::{Review, deciding_move};
pub use self::solution::{Choice, Ending, Solution};
pub use self::solver::Solver;
