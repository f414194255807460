use boardstate::{Board, Cell, ErrorKind, Player, Rules, RulesError, Size, State};
use proptest::prelude::*;

use crate::{Matrix, any_grid, board, every_grid, naive, rules, seeded};

fn judge(rows: [[u8; 3]; 3]) -> (State, Option<Player>) {
    let verdict = Rules::TIC_TAC_TOE.judge(&Board::from_rows(&rows).unwrap()).unwrap();
    (verdict.state, verdict.winner)
}

#[test]
fn complete_game_with_winner() {
    assert_eq!(
        judge([[1, 2, 1], [2, 1, 2], [2, 1, 1]]),
        (State::WinnerNoEmptySpaces, Some(Player::X))
    );
}

#[test]
fn complete_game_with_no_winner() {
    assert_eq!(judge([[1, 2, 1], [1, 2, 2], [2, 1, 1]]), (State::NoWinnerNoEmptySpaces, None));
}

#[test]
fn incomplete_game_with_winner() {
    assert_eq!(
        judge([[1, 2, 0], [0, 2, 1], [1, 2, 0]]),
        (State::WinnerWithEmptySpaces, Some(Player::O))
    );
}

#[test]
fn incomplete_game_with_no_winner_yet() {
    assert_eq!(judge([[1, 2, 0], [0, 0, 0], [0, 0, 0]]), (State::NoWinnerYet, None));
}

#[test]
fn boards_larger_and_smaller_than_3x3_are_refused() {
    for (rows, columns) in [(2, 2), (4, 4), (3, 4), (2, 3), (1, 9)] {
        let error = Rules::TIC_TAC_TOE.judge(&board(&vec![vec![1; columns]; rows])).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Shape);
        assert!(error.to_string().contains(&format!("{rows}x{columns}, but 3x3")), "{error}");
    }
}

#[test]
fn a_matrix_must_be_a_rectangle_of_marks() {
    let kind = |rows: Matrix| Board::from_rows(&rows).unwrap_err().kind();
    assert_eq!(kind(vec![]), ErrorKind::Shape);
    assert_eq!(kind(vec![vec![]]), ErrorKind::Shape);
    assert_eq!(kind(vec![vec![1, 1], vec![2]]), ErrorKind::Shape);
    assert_eq!(kind(vec![vec![1, 3]]), ErrorKind::Mark);
    assert_eq!(kind(vec![vec![0; 4097]]), ErrorKind::Limit);
}

#[test]
fn rules_must_make_a_game() {
    let size = Size::new(3, 4).unwrap();
    assert_eq!(Size::new(0, 3), Err(RulesError::SideOutOfRange));
    assert_eq!(Rules::new(size, 0), Err(RulesError::EmptyLine));
    assert_eq!(Rules::new(size, 5), Err(RulesError::LineTooLong(5, size)));
    assert_eq!(
        Rules::any_size(None).unwrap().judge(&Board::new(size)).unwrap_err().kind(),
        ErrorKind::Shape
    );
    let too_long = Rules::any_size(Some(usize::MAX)).unwrap();
    assert_eq!(too_long.judge(&board(&vec![vec![1; 3]; 3])).unwrap().winner, None);
}

#[test]
fn whose_turn_it_is_follows_from_the_counts_and_the_first_player() {
    let (x, o) = (Some(Player::X), Some(Player::O));
    for (text, turns) in [
        (".../.../...", [x, o, None]),
        ("X../.../...", [o, None, o]),
        ("O../.../...", [None, x, x]),
        ("XX./.../...", [None; 3]),
        ("XXX/OO./...", [None; 3]),
    ] {
        let next = |first| {
            Rules::TIC_TAC_TOE.with_first(first).judge(&text.parse().unwrap()).unwrap().next
        };
        assert_eq!([x, o, None].map(next), turns, "{text}");
    }
}

/// The library's verdict in the terms of the naive one.
fn found(grid: &Matrix, rules: Rules) -> Result<(&'static str, u8, naive::Run), ErrorKind> {
    let verdict = rules.judge(&board(grid)).map_err(|error| error.kind())?;
    assert_eq!(verdict.empty, Some(grid.concat().iter().filter(|&&cell| cell == 0).count()));
    let line = verdict.line.into_iter().flat_map(|line| line.cells()).map(|at| (at.row, at.column));
    Ok((
        verdict.state.name(),
        verdict.winner.map_or(0, |winner| Cell::from(winner) as u8),
        line.collect(),
    ))
}

#[test]
fn all_19683_grids_agree_with_the_naive_check() {
    let mut grids = 0;
    for grid in every_grid(3, 3) {
        assert_eq!(
            found(&grid, Rules::TIC_TAC_TOE),
            naive::verdict(&grid, 3, false).ok_or(ErrorKind::TwoWinners)
        );
        grids += 1;
    }
    assert_eq!(grids, 19_683);
}

/// Sizes on both sides of each bound of the bit sieve.
fn any_game() -> impl Strategy<Value = (Matrix, usize, bool)> {
    let shape = prop_oneof![4 => (1..9_usize, 1..9_usize), 2 => (9..22_usize, 9..22_usize), 1 => (1..7_usize, 60..67_usize)];
    (shape.prop_flat_map(|(rows, columns)| any_grid(rows, columns)), 1..9_usize, any::<bool>())
}

fn any_size(k: usize, exact: bool) -> Rules {
    Rules::any_size(Some(k)).unwrap().with_exact(exact)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_board_agrees_with_the_naive_check((grid, k, exact) in any_game()) {
        prop_assert_eq!(found(&grid, any_size(k, exact)), naive::verdict(&grid, k, exact).ok_or(ErrorKind::TwoWinners));
    }

    #[test]
    fn mirroring_keeps_the_state_and_the_winner((grid, k, exact) in any_game()) {
        let outcome = |grid: &Matrix| found(grid, any_size(k, exact)).map(|(state, winner, _)| (state, winner));
        let mirrored = grid.iter().map(|row| row.iter().rev().copied().collect()).collect();
        let flipped = grid.iter().rev().cloned().collect();
        prop_assert_eq!(outcome(&mirrored), outcome(&grid));
        prop_assert_eq!(outcome(&flipped), outcome(&grid));
    }

    #[test]
    fn swapping_x_and_o_swaps_the_winner((grid, k, exact) in any_game()) {
        let swap = |cell: u8| (3 - cell) % 3;
        let swapped = grid.iter().map(|row| row.iter().copied().map(swap).collect()).collect();
        let expected = found(&grid, any_size(k, exact)).map(|(state, winner, line)| (state, swap(winner), line));
        prop_assert_eq!(found(&swapped, any_size(k, exact)), expected);
    }

    #[test]
    fn gravity_refuses_just_the_boards_with_a_floating_mark(grid in any_grid(3, 2)) {
        let is_floating = found(&grid, rules(3, 2, 3).with_gravity(true)) == Err(ErrorKind::Floating);
        prop_assert_eq!(is_floating, naive::floats(&grid));
    }
}
