//! What a source says of a game, and to whom it says it.
//!
//! A source hands on each step as soon as it has read it, so a game of any length can be traced as
//! it arrives, and a fault can still point into the text of its step.

mod setup;
mod start;
mod step;

pub(crate) use self::setup::Setup;
pub(crate) use self::start::{FileRule, Start};
pub(crate) use self::step::{Flaw, MOVER_KEYS, Mover, Opener, Step};
use crate::input::records::Tags;
use crate::input::source::Fault;
use crate::{Board, Error, Notation, Place, Player};

/// Whoever is told the script of one game. An error makes that game bad.
pub(crate) trait Listener {
    /// The game begins on this line, or goes on there with a further record.
    fn note_record(&mut self, line: u64, tags: Tags);

    /// The game has a start of its own. This comes before any step.
    fn start_at(&mut self, start: Start) -> Result<(), Error>;

    /// The moves are written this way, whatever the options say.
    fn read_as(&mut self, notation: Notation);

    /// This bears on the first move, if that is yet to come.
    fn note_opener(&mut self, opener: Opener);

    /// This player moves next, as after a pass.
    fn give_turn_to(&mut self, player: Player);

    /// The next step, which was written as `text`.
    fn take(&mut self, text: &str, step: Result<Step, Flaw>) -> Result<(), Fault>;

    /// The fault of a next step that the source has refused.
    fn fault(&self, text: &str, error: Error) -> Fault;

    /// Fails if another reading of the same text makes sense in play too.
    fn rule_out(&self, rival: Rival) -> Result<(), Error>;

    fn has_moves(&self) -> bool;

    fn is_over(&self) -> bool;

    /// Who is to move, if the game goes on and that is known.
    fn due(&self) -> Option<Player>;
}

/// How the telling of the next game went; `None` after the last.
pub(crate) type Told = Option<Result<(), Error>>;

/// Tells a listener some steps once more.
pub(crate) type Retelling<'a> = dyn Fn(&mut dyn Listener) -> Result<(), Fault> + 'a;

/// Another reading. It can only lead to a refusal.
pub(crate) enum Rival<'a> {
    /// The numbers that come next are these rows and columns.
    Pairs(Vec<Place>),
    /// A reply that announces the next move goes on to name these cells, and may mean one of them.
    Cells { announced: Place, named_later: Vec<Place> },
    /// The steps that were just told start from the board under this key.
    Start { key: &'a str, board: Board, were_played: bool, steps: &'a Retelling<'a> },
}
