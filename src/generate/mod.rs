//! Positions that play reaches, for testing other programs: [all](AllPositions) of them,
//! [random](RandomPlay) ones, and [edge cases](edge_cases) built to catch the usual mistakes.
//!
//! Each comes as the [`Game`] that reached it, with its board, verdict and moves.

mod all;
mod fouls;
mod patterns;
mod random;
mod staging;
mod wrap;

use std::collections::HashSet;
use std::rc::Rc;

pub use self::all::{AllPositions, TooManyPositions};
use self::patterns::Pattern;
pub use self::random::RandomPlay;
use self::staging::Stage;
use crate::random::{Fingerprints, fingerprint};
use crate::{Foul, Game, Move, Player, Rules, RulesError, Size};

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
    let (stage, patterns) = prepare(rules)?;
    let size = stage.size;
    let games = (0..).zip(patterns).filter_map(move |(seed, pattern)| {
        let play = |&owner| stage.play(&pattern.cells(owner), pattern.marks, None, seed);
        pattern.owners.iter().find_map(play)
    });
    let games = games.filter(|game| !game.verdict().foul.is_some_and(Foul::needs_last_move));
    let mut seen = Fingerprints::default();
    Ok(games.filter(move |game| seen.insert(key(game.moves(), size))))
}

/// The [edge cases](edge_cases) for a win check that looks only around the last move.
///
/// Each line, near miss, bend and wrap comes once for each of its marks that play allows to be the
/// last. A figure of more than 64 marks comes with some 64 of them. Every game has a move.
///
/// ```
/// use boardstate::{Rules, generate};
///
/// let mut games = generate::last_move_cases(Rules::TIC_TAC_TOE)?;
/// assert!(games.any(|game| game.is_over() && game.moves().last().unwrap().at == (1, 1).into()));
/// # Ok::<(), boardstate::RulesError>(())
/// ```
pub fn last_move_cases(rules: Rules) -> Result<impl Iterator<Item = Game> + use<>, RulesError> {
    const MOST_LAST_MOVES: usize = 64;
    let (stage, patterns) = prepare(rules)?;
    let size = stage.size;
    let stage = Rc::new(stage);
    let games = (0..).zip(patterns).flat_map(move |(seed, pattern)| {
        let count = pattern.cells(Player::X).len();
        // The first try takes whatever move comes last, for figures with no mark that can.
        let lasts = (0..count).step_by(count.div_ceil(MOST_LAST_MOVES).max(1)).map(Some);
        let stage = Rc::clone(&stage);
        std::iter::once(None).chain(lasts).filter_map(move |index| {
            pattern.owners.iter().find_map(|&owner| {
                let cells = pattern.cells(owner);
                let last = match index.map(|index| cells[index]) {
                    Some((at, cell)) => Some((cell.player()?, at)),
                    None => None,
                };
                stage.play(&cells, pattern.marks, last, seed)
            })
        })
    });
    let mut seen = HashSet::new();
    Ok(games.filter(move |game| {
        game.moves().last().is_some_and(|last| seen.insert((key(game.moves(), size), last.at)))
    }))
}

/// Last moves that catch the usual mistakes in a check of Renju's fouls: every kind of foul, and
/// every near miss. Each comes with the name of its kind. Other games have none.
///
/// ```
/// use boardstate::{Foul, Rules, generate};
///
/// let mut games = generate::foul_cases(Rules::RENJU)?;
/// assert!(games.any(|(_, game)| game.verdict().foul == Some(Foul::DoubleFour)));
/// # Ok::<(), boardstate::RulesError>(())
/// ```
pub fn foul_cases(
    rules: Rules,
) -> Result<impl Iterator<Item = (&'static str, Game)> + use<>, RulesError> {
    let stage = new_stage(rules)?;
    let shapes = if rules.is_renju() { fouls::all(stage.size) } else { Vec::new() };
    Ok((0..).zip(shapes).filter_map(move |(seed, shape)| {
        let game = stage.play(&shape.cells, 0, Some(shape.last_move), seed)?;
        Some((shape.kind, game))
    }))
}

fn prepare(rules: Rules) -> Result<(Stage, Vec<Pattern>), RulesError> {
    let stage = new_stage(rules)?;
    let patterns = patterns::all(stage.size, stage.goal.length);
    Ok((stage, patterns))
}

fn new_stage(rules: Rules) -> Result<Stage, RulesError> {
    let (empty, size) = new_game(rules)?;
    let goal = rules.goal(Some(size)).ok_or(RulesError::NeedsLineLength)?;
    Ok(Stage { empty, size, goal })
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
