//! Random positions that are late enough to solve at once.

use super::solution::Solution;
use super::solver::Solver;
use crate::random::SplitMix64;
use crate::{Board, Direction, Game, Player, Position, Rules, RulesError};

/// The work allowed for one position, which is a few milliseconds'.
const MOST_STEPS: u64 = 1 << 20;
/// The most moves by which a position comes before the end of its game.
const MOST_MOVES_BACK: usize = 24;

/// Unfinished positions without end, each with a complete solution and its choices, for testing a
/// program that chooses moves. A seed gives the same positions on any machine.
///
/// Random games end early, with nearly every cell still to be searched. So these come from games in
/// which the players mostly block, and win only when they must. Fails if the rules have no fixed size.
///
/// ```
/// use boardstate::{Rules, solve};
///
/// for (board, solution) in solve::endgames(Rules::CONNECT_FOUR, 0)?.take(3) {
///     assert!(solution.is_complete());
///     assert!(!solution.choices.is_empty());
/// }
/// # Ok::<(), boardstate::RulesError>(())
/// ```
pub fn endgames(
    rules: Rules,
    seed: u64,
) -> Result<impl Iterator<Item = (Board, Solution)> + use<>, RulesError> {
    let mut game = Game::new(rules)?;
    // The counts of marks have to tell the turn, so someone has to be first.
    let mut solver =
        Solver::new(rules.with_first(Some(game.turn()))).with_choices(true).with_book(false);
    let area = rules.size().map_or(0, |size| size.area() as u64);
    solver.most_steps = MOST_STEPS + 256 * area;
    let mut random = SplitMix64::new(seed);
    Ok(std::iter::from_fn(move || {
        play_long_game(&mut game, &mut random);
        let mut undone = Vec::new();
        for _ in 0..=random.below(MOST_MOVES_BACK) {
            undone.extend(game.undo());
        }
        // This ends before the last move at the latest, where every move ends the game.
        loop {
            let solution = solver.solve(game.board()?).ok()?;
            if solution.is_complete() {
                return Some((game.board()?.clone(), solution));
            }
            for _ in 0..(undone.len() / 3).max(1) {
                game.play(undone.pop()?.at).ok()?;
            }
        }
    }))
}

fn play_long_game(game: &mut Game, random: &mut SplitMix64) {
    game.restart();
    let mut free: Vec<_> = game.legal_moves().collect();
    let mut block = None;
    while !game.is_over() {
        let first = block.and_then(|block| free.iter().position(|&at| at == block));
        let first = first.unwrap_or_else(|| random.below(free.len()));
        let mut places = (first..free.len()).chain(0..first);
        let place = places.find(|&place| !wins(game, game.turn(), free[place])).unwrap_or(first);
        let at = free.swap_remove(place);
        if game.play(at).is_err() {
            return;
        }
        if game.rules().has_gravity() && at.row > 0 {
            free.push(Position { row: at.row - 1, ..at });
        }
        block = threat_from(game, at);
        // One threat in sixteen is overlooked.
        if block.is_some() && random.below(16) == 0 {
            block = None;
        }
    }
}

/// A cell at the end of a run through `last`, with which its owner would win.
fn threat_from(game: &mut Game, last: Position) -> Option<Position> {
    let owner = game.board()?.get(last);
    let mut ways =
        Direction::ALL.into_iter().flat_map(|direction| [(direction, -1), (direction, 1)]);
    ways.find_map(|(direction, sign)| {
        let board = game.board()?;
        let mut ray = (1..).map_while(|steps| last.toward(direction, sign * steps));
        ray.find(|&at| board.get(at) != owner)
            .filter(|&end| wins(game, game.turn().opponent(), end))
    })
}

fn wins(game: &mut Game, player: Player, at: Position) -> bool {
    if game.play_as(player, at).is_err() {
        return false;
    }
    let has_won = game.verdict().winner.is_some();
    game.undo().expect("a move was just played");
    has_won
}
