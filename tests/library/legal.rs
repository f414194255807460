use std::collections::HashSet;

use boardstate::generate::RandomPlay;
use boardstate::{Board, ErrorKind, Game, Player, Rules};

use crate::{Matrix, board, every_grid, naive, rules};

/// Whether the board has a proof. If it has, the proof is played out.
fn is_proved(rules: Rules, board: &Board) -> bool {
    let proof = match rules.prove(board) {
        Ok(proof) => proof,
        Err(error) => {
            assert_ne!(error.kind(), ErrorKind::Undecided, "\n{board}");
            return false;
        }
    };
    let first = proof.moves().next().map(|first| first.player);
    let mut game = Game::new(rules.with_first(rules.first().or(first))).unwrap();
    for played in proof.moves() {
        assert_eq!(
            (game.turn(), game.play(played.at)),
            (played.player, Ok(played.at)),
            "\n{board}"
        );
    }
    assert_eq!(game.board(), Some(board));
    true
}

#[test]
fn accepts_exactly_what_forward_play_reaches() {
    let games = [(3, 3, 3), (3, 3, 2), (2, 5, 3), (2, 5, 2), (5, 2, 3), (1, 9, 3), (2, 2, 1)];
    for (rows, columns, k) in crate::sample(games.into_iter()) {
        for (gravity, exact) in [(false, false), (true, false), (false, true), (true, true)] {
            let [by_x, by_o] =
                [1, 2].map(|first| naive::reachable(rows, columns, k, gravity, exact, first));
            for (first, expected) in
                [(Some(Player::X), &by_x), (Some(Player::O), &by_o), (None, &(&by_x | &by_o))]
            {
                let rules = rules(rows, columns, k)
                    .with_gravity(gravity)
                    .with_exact(exact)
                    .with_first(first);
                let accepted: HashSet<Matrix> = every_grid(rows, columns)
                    .filter(|grid| is_proved(rules, &board(grid)))
                    .collect();
                assert_eq!(accepted.symmetric_difference(expected).next(), None, "{rules:?}");
            }
        }
    }
}

#[test]
fn accepts_the_published_numbers_of_positions() {
    let count = |rules, rows, columns| {
        every_grid(rows, columns).filter(|grid| is_proved(rules, &board(grid))).count()
    };
    assert_eq!(count(Rules::TIC_TAC_TOE, 3, 3), 5_478);
    assert_eq!(count(rules(3, 4, 4).with_gravity(true), 3, 4), 12_031);
}

#[test]
fn proves_positions_from_random_play_on_larger_boards() {
    let exact = |rules: Rules| rules.with_exact(true);
    for rules in [
        Rules::CONNECT_FOUR,
        Rules::GOMOKU,
        exact(Rules::GOMOKU),
        exact(Rules::CONNECT_FOUR),
        exact(rules(9, 9, 3)),
        rules(9, 9, 5).with_gravity(true),
    ] {
        let mut play = RandomPlay::new(rules, 1).unwrap();
        for _ in 0..300 {
            assert!(is_proved(rules, play.next_ending().board().unwrap()));
        }
    }
}

#[test]
fn names_why_a_board_is_impossible() {
    let tall = rules(4, 3, 3).with_gravity(true);
    for (rules, text, kind) in [
        (Rules::TIC_TAC_TOE, "XXX/OOO/XXX", ErrorKind::TwoWinners),
        (tall, "XX./.../.../...", ErrorKind::Floating),
        (Rules::TIC_TAC_TOE, "XX./.../...", ErrorKind::TurnOrder),
        (Rules::TIC_TAC_TOE, "XXX/OO./O..", ErrorKind::PlayedOn),
        (rules(4, 5, 3), "XXX.O/O.O../XXX.O/.O...", ErrorKind::PlayedOn),
        (rules(2, 7, 3), "XXXXXX./OO.OO.O", ErrorKind::PlayedOn),
        (tall, ".../.../OXO/XXX", ErrorKind::TurnOrder),
        (tall, ".../O../OXO/XXX", ErrorKind::PlayedOn),
        (tall, "X../O../O../X..", ErrorKind::Unreachable),
        (
            Rules::CONNECT_FOUR,
            "XXOOXXO/OOXXOOX/XXXOXXX/OOXXOOX/XXOOXXO/OOOXOOO",
            ErrorKind::Unreachable,
        ),
    ] {
        let rows: Matrix = text
            .split_terminator('/')
            .map(|row| row.chars().map(|mark| ".XO".find(mark).unwrap() as u8).collect())
            .collect();
        assert_eq!(rules.prove(&board(&rows)).unwrap_err().kind(), kind, "{text}");
    }
}

#[test]
fn a_search_past_its_budget_is_undecided_and_no_guess() {
    // No column begins with X, but there are countless ways down to that discovery.
    let mut grid: Matrix = (0..8)
        .map(|row| (0..24).map(|column| 1 + (2 * row + column) as u8 / 2 % 2).collect())
        .collect();
    (grid[5], grid[7]) = (vec![1; 24], vec![2; 24]);
    let error =
        rules(8, 24, 9).with_exact(true).with_gravity(true).prove(&board(&grid)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Undecided);
}
