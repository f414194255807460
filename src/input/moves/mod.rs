//! The reader of games.
//!
//! It decides what a record holds, parses its moves, and only then plays them. Play may refuse a
//! reading, but it never chooses one. Each group of modules uses only those above it.

mod options;

// One move.
mod bracketed;
mod step;
mod tokens;

// One game.
mod cast;
mod names;
mod numbering;
mod numbers;
mod playback;
mod script;
mod steps;
mod value;

// Lines and records.
mod announcements;
mod header;
mod holding;
mod line;
mod record;
mod reply;

// Whole inputs.
mod fast;
mod free_text;
mod game_file;
mod pieces;
mod psq;
mod sgf;
mod sgf_tree;

mod games;
#[cfg(test)]
mod testing;

pub use self::games::Games;
pub use self::options::{PerRecord, ReplayOptions};
