//! The opening book, held to published answers, to the search, and to itself.

use std::collections::{HashMap, HashSet};

use boardstate::generate::AllPositions;
use boardstate::solve::{Choice, Ending, Solver};
use boardstate::{Board, Game, Player, Rules};

const RULES: Rules = Rules::CONNECT_FOUR;

/// Each position in the file, with the millions of nodes that it took.
fn entries() -> impl Iterator<Item = (Board, u8)> {
    let records = include_bytes!("../../src/solve/book.bin").as_chunks::<11>().0;
    records.iter().map(|record| {
        let cell = |column: &u8, height| {
            column.ilog2().checked_sub(height).map_or(0, |above| 1 + (column >> above & 1))
        };
        let rows = [6, 5, 4, 3, 2, 1]
            .map(|height| Vec::from_iter(record[..7].iter().map(|column| cell(column, height))));
        (Board::from_rows(&rows).unwrap(), record[10])
    })
}

fn mirrored(board: &Board) -> Board {
    let rows = board.rows().map(|row| Vec::from_iter(row.iter().rev().copied()));
    Board::from_rows(&Vec::from_iter(rows)).unwrap()
}

/// John Tromp's.
#[test]
fn the_first_move_has_its_published_outcomes() {
    let empty = Game::new(RULES).unwrap().board().unwrap().clone();
    for first in [Player::X, Player::O] {
        let mut solver = Solver::new(RULES.with_first(Some(first))).with_choices(true);
        let solution = solver.solve(&empty).unwrap();
        let (win, loss) = (Some(first), Some(first.opponent()));
        let winners = Vec::from_iter(solution.choices.iter().map(|one| one.ending.unwrap().winner));
        assert_eq!(winners, [loss, loss, None, win, None, loss, loss]);
        assert_eq!((solution.ending.unwrap().plies, solution.nodes), (41, 0));
    }
}

#[test]
fn every_position_of_six_moves_is_there_and_earlier_ones_follow_from_their_children() {
    let mut positions = AllPositions::new(RULES, Some(6), 100_000).unwrap();
    let (mut alone, mut with_choices) = (Solver::new(RULES), Solver::new(RULES).with_choices(true));
    let mut count = 0;
    while let Some(game) = positions.next_position().unwrap() {
        count += 1;
        let is_last = game.moves().len() == 6;
        let solver = if is_last { &mut alone } else { &mut with_choices };
        let solution = solver.solve(game.board().unwrap()).unwrap();
        assert_eq!(solution.nodes, 0);
        let rank = |choice: &&Choice| {
            let ending = choice.ending.unwrap();
            let side = ending.winner.map_or(0, |winner| if winner == game.turn() { 1 } else { -1 });
            (side * (ending.plies as i64 - 100), (choice.at.column - 3).abs(), choice.at.column)
        };
        if let Some(best) = solution.choices.iter().min_by_key(rank) {
            assert_eq!((solution.best, solution.ending), (Some(best.at), best.ending));
        }
    }
    assert_eq!(count, 1 + 7 + 49 + 238 + 1_120 + 4_263 + 16_422);
}

/// No move is better than the best, and the best move keeps the ending.
#[test]
fn the_entries_of_seven_and_eight_moves_agree_with_their_parents() {
    let book: HashMap<_, _> = entries()
        .flat_map(|(board, _)| [mirrored(&board), board])
        .map(|board| {
            let solution = Solver::new(RULES).solve(&board).unwrap();
            (board, (solution.ending.unwrap(), solution.best.unwrap()))
        })
        .collect();
    let mut held = HashSet::new();
    for (parent, &(ending, best)) in &book {
        let mut game = Game::from_board(RULES, parent).unwrap();
        let player = game.turn();
        let worth = |ending: Ending, plies_before: i64| {
            let side = ending.winner.map_or(0, |winner| if winner == player { 1 } else { -1 });
            side * (100 - plies_before - ending.plies as i64)
        };
        for at in Vec::from_iter(game.legal_moves()) {
            game.play(at).unwrap();
            if let Some((child, &(after, _))) = book.get_key_value(game.board().unwrap()) {
                assert!(worth(after, 1) <= worth(ending, 0), "{at} after\n{parent}");
                assert!(at != best || worth(after, 1) == worth(ending, 0), "{at} after\n{parent}");
                held.insert(child);
            }
            game.undo().unwrap();
        }
    }
    let deep =
        Vec::from_iter(book.keys().filter(|board| RULES.judge(board).unwrap().empty < Some(36)));
    assert!(deep.len() > 1_000 && deep.iter().all(|board| held.contains(board)));
}

/// The sample is of the entries that are quick to search.
#[test]
fn a_sample_of_the_searched_entries_is_searched_again() {
    let is_searched = |board: &Board| RULES.judge(board).unwrap().empty <= Some(36);
    let quick =
        Vec::from_iter(entries().filter(|(board, effort)| is_searched(board) && *effort == 0));
    let (mut book, mut search) = (Solver::new(RULES), Solver::new(RULES).with_book(false));
    let mut searched = 0;
    for (board, _) in crate::sample(quick.iter().step_by(quick.len() / 20)) {
        for board in [board.clone(), mirrored(board)] {
            let [known, found] = [&mut book, &mut search].map(|one| one.solve(&board).unwrap());
            assert_eq!((known.ending, known.best, known.nodes), (found.ending, found.best, 0));
            searched += found.nodes;
        }
    }
    assert!(searched > 0);
}
