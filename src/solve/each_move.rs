//! What a sweep over the moves of a position adds to its solution.

use std::collections::HashMap;
use std::time::Instant;

use super::clock::Clock;
use super::root::Root;
use super::solution::{Ending, Solution};
use super::threats::{ForcedWin, Sweep};
use crate::{Player, Position};

/// Each move takes memory for its line of play, so a board with more is not swept.
const MOST_MOVES: usize = 10_000;

/// A sweep for the wins of one player, over the moves of which they are not known.
pub(super) fn sweep(
    root: &Root,
    attacker: Player,
    is_known: impl Fn(Position) -> bool,
    clock: &mut Clock,
) -> Option<Sweep> {
    let moves: Vec<_> = root.moves.iter().copied().filter(|&at| !is_known(at)).collect();
    if moves.len() > MOST_MOVES {
        return None;
    }
    Sweep::new(root.board, root.goal, [root.player, attacker], &moves, clock).ok()
}

/// Rates the choices with which these wins begin, and the position if that follows from them.
pub(super) fn note(wins: &[ForcedWin], root: &Root, solution: &mut Solution) {
    let by_move: HashMap<_, _> = wins.iter().map(|win| (win.line[0], win)).collect();
    for choice in solution.choices.iter_mut().filter(|choice| choice.ending.is_none()) {
        choice.ending = by_move.get(&choice.at).map(|win| Ending::at_most(win.winner, win.plies));
    }
    if solution.ending.is_some() {
        return;
    }
    let own = wins.iter().filter(|win| win.winner == root.player);
    let is_lost = root.moves.iter().all(|at| by_move.contains_key(at));
    // A foul that was played is no way to hold out.
    let losses = wins.iter().filter(|win| root.moves.binary_search(&win.line[0]).is_ok());
    let longest_loss = if is_lost { losses.max_by_key(|win| win.plies) } else { None };
    if let Some(win) = own.min_by_key(|win| win.plies).or(longest_loss) {
        solution.take_forced_win(win.winner, win.plies, win.line.clone());
    }
}

/// Refutes moves one after another, until a turn ends with none. The `known` one is refuted already.
/// `end_of_turn` is told how many moves are left.
pub(super) fn refute(
    root: &Root,
    known: ForcedWin,
    solution: &mut Solution,
    clock: &mut Clock,
    end_of_turn: impl Fn(usize) -> Option<Instant>,
) {
    let Some(mut sweep) = sweep(root, known.winner, |at| at == known.line[0], clock) else {
        return;
    };
    sweep.wins.push(known);
    let mut refuted = 0;
    while sweep.wins.len() > refuted && sweep.may_go_on() {
        refuted = sweep.wins.len();
        clock.deadline = end_of_turn(root.moves.len().saturating_sub(refuted));
        // Whether it has found a win shows in their number.
        let _ = sweep.until_next_win(clock);
    }
    note(&sweep.wins, root, solution);
    if solution.ending.is_none() {
        let mut refuted: Vec<_> = sweep.wins.iter().map(|win| win.line[0]).collect();
        refuted.sort_unstable();
        let unrefuted = root.moves.iter().filter(|at| refuted.binary_search(at).is_err());
        solution.unrefuted = Some(unrefuted.copied().collect());
    }
}
