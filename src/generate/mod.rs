//! Positions that play reaches, for testing other programs: [all](AllPositions) of them,
//! [random](RandomPlay) ones, and [edge cases](edge_cases) built to catch the usual mistakes.
//!
//! Each comes as the [`Game`] that reached it, with its board, verdict and moves.

mod all;
mod patterns;
mod random;
mod staging;
mod wrap;

pub use self::all::{AllPositions, TooManyPositions};
pub use self::random::RandomPlay;
use self::staging::Stage;
use crate::random::{Fingerprints, fingerprint};
use crate::{Game, Move, Rules, RulesError, Size};

/// Positions that catch the usual mistakes in a win check, each once.
///
/// Where play can reach them, there are all the lines of both players; runs too short, too long,
/// broken, crossed or wrapped; and boards that are full, nearly full or empty. Above 19x19, lines
/// lie only at the corners, edges and centre.
///
/// ```
/// use boardstate::{Rules, State, generate};
///
/// let mut games = generate::edge_cases(Rules::CONNECT_FOUR)?;
/// assert!(games.any(|game| game.verdict().state == State::WinnerNoEmptySpaces));
/// # Ok::<(), boardstate::RulesError>(())
/// ```
pub fn edge_cases(rules: Rules) -> Result<impl Iterator<Item = Game> + use<>, RulesError> {
    let (empty, size) = new_game(rules)?;
    let goal = rules.goal(Some(size)).ok_or(RulesError::NeedsLineLength)?;
    let mut seen = Fingerprints::default();
    let stage = Stage { empty, size, goal };
    let games = (0..).zip(patterns::all(size, goal.length)).filter_map(move |(seed, pattern)| {
        pattern
            .owners
            .iter()
            .find_map(|&owner| stage.play(&pattern.cells(owner), pattern.marks, seed))
    });
    Ok(games.filter(move |game| seen.insert(key(game.moves(), size))))
}

fn new_game(rules: Rules) -> Result<(Game, Size), RulesError> {
    Ok((Game::new(rules)?, rules.size().ok_or(RulesError::NeedsSize)?))
}

/// Names the board that these moves make, in whatever order.
fn key(moves: &[Move], size: Size) -> u128 {
    let member = |played: &Move| Some(2 * size.index(played.at)? + played.player as usize);
    moves.iter().filter_map(member).fold(0, |key, member| key ^ fingerprint(member))
}

/// How many single numbers are moves: the columns under gravity, else the cells.
fn slots(rules: Rules, size: Size) -> usize {
    if rules.has_gravity() { size.columns() } else { size.area() }
}
