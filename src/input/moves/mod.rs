//! The reader of games.
//!
//! ```text
//! free_text  lines, numbering, and the records among them ─┐
//! records    lists, steps, decisions and replies           ─┼─► script ─► play ─► Game
//! files      .psq and SGF                                  ─┤
//! boards     a run of boards                               ─┘
//! ```
//!
//! Each format is a source, which knows nothing of a `Game`. It tells a listener the `script` of
//! each game: its start, its id and names, and its steps. Only `play` plays them. Play may refuse a
//! reading, but it never chooses one.

// Each group uses only those above it.
mod options;
mod script;

mod text;

mod boards;
mod files;
mod records;

mod free_text;

mod play;

mod fast;
mod input;

mod games;
#[cfg(test)]
mod testing;

pub use self::games::Games;
pub use self::options::{PerRecord, ReplayOptions};
