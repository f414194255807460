//! How moves are written, and what holds for every game.

use crate::input::{Ignored, Options};
use crate::{Board, ErrorKind, Player, Size};

/// How moves are written, and what holds for every game.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReplayOptions {
    pub(crate) one_based: bool,
    pub(crate) skip_i: bool,
    pub(crate) enforces_turns: bool,
    pub(crate) ignored_kinds: Vec<ErrorKind>,
    pub(crate) name_keys: Option<[String; 2]>,
    pub(crate) per_record: Option<PerRecord>,
    pub(crate) start: Option<Board>,
    pub(crate) turn_at_start: Option<Player>,
    pub(crate) size: Option<Size>,
    pub(crate) in_a_row: Option<usize>,
    pub(crate) is_from_boards: bool,
}

/// What a record or a line holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PerRecord {
    /// One move. That is a decision if there is a start, and otherwise a step of a game.
    Move,
    /// A whole game.
    Game,
}

impl ReplayOptions {
    /// With `true`, rows, columns and cells count from 1.
    pub fn with_one_based(self, one_based: bool) -> Self {
        Self { one_based, ..self }
    }

    /// With `true`, the letters of columns leave out I, as on a Go board.
    pub fn with_skip_i(self, skip_i: bool) -> Self {
        Self { skip_i, ..self }
    }

    /// With `true`, every move has to be in turn, and a start has to be one that play reaches.
    pub fn with_enforced_turns(self, enforces_turns: bool) -> Self {
        Self { enforces_turns, ..self }
    }

    /// With `true`, a move on a taken cell or in a full column is passed over, and the same player
    /// moves again.
    pub fn with_illegal_ignored(self, ignores_illegal: bool) -> Self {
        self.with_ignored_kinds(if ignores_illegal { &Ignored::ATTEMPTS } else { &[] })
    }

    /// The same for the moves of these [kinds](Ignored::KINDS).
    pub fn with_ignored_kinds(self, kinds: &[ErrorKind]) -> Self {
        let known = Ignored::KINDS.into_iter().filter(|kind| kinds.contains(kind));
        Self { ignored_kinds: known.collect(), ..self }
    }

    /// Says where a record has the names of X and O. A game is bad if one who moved in it has none.
    pub fn with_name_keys(self, x: impl Into<String>, o: impl Into<String>) -> Self {
        Self { name_keys: Some([x.into(), o.into()]), ..self }
    }

    pub(crate) fn ask_for_names(&self, options: Options) -> Options {
        self.name_keys.iter().flatten().fold(options, Options::with_field)
    }

    /// Says what each record or line holds. With `None`, each has to show that itself.
    pub fn with_per_record(self, per_record: Option<PerRecord>) -> Self {
        Self { per_record, ..self }
    }

    /// Plays every game from this position.
    pub fn with_start(self, start: Board) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Says whose turn it is at that position. With `None`, the counts of marks tell.
    #[doc(hidden)]
    pub fn with_turn_at_start(self, turn_at_start: Option<Player>) -> Self {
        Self { turn_at_start, ..self }
    }

    /// Asks for a size, which a `.psq` or SGF file then has to have.
    pub fn with_size(self, size: Option<Size>) -> Self {
        Self { size, ..self }
    }

    /// Says how many in a row win, whatever rule such a file names.
    pub fn with_in_a_row(self, in_a_row: Option<usize>) -> Self {
        Self { in_a_row, ..self }
    }
}
