//! The reader of games.
//!
//! Moves are parsed without a board, and then played on one. Each group of modules below uses only
//! those above it.

// One move.
mod bracketed;
mod reply;
mod step;
mod tokens;

// One game.
mod numbering;
mod numbers;
mod play;
mod script;
mod value;

// Records.
mod grouped;
mod keyed;

// Whole inputs.
mod fast;
mod gomoku;
mod line;
mod pieces;
mod psq;
mod sgf;
mod sgf_tree;
mod text;

mod games;
#[cfg(test)]
mod testing;

pub use self::games::Games;
pub use self::play::ReplayOptions;
