use std::collections::HashSet;

use boardstate::generate::{AllPositions, RandomPlay};
use boardstate::{Game, Player, Rules, State};

use crate::{matrix, naive, rules};

fn for_all(rules: Rules, plies: Option<usize>, mut visit: impl FnMut(&Game)) {
    let mut positions = AllPositions::new(rules, plies, 10_000_000).unwrap();
    while let Some(game) = positions.next_position().unwrap() {
        visit(game);
    }
}

#[test]
fn tic_tac_toe_has_the_published_positions() {
    let (mut by_ply, mut by_state, mut wins, mut last_ply) = ([0; 10], [0; 4], [0; 2], 0);
    for_all(Rules::TIC_TAC_TOE, None, |game| {
        assert!(std::mem::replace(&mut last_ply, game.moves().len()) <= last_ply);
        by_ply[last_ply] += 1;
        by_state[game.verdict().state as usize] += 1;
        game.verdict().winner.into_iter().for_each(|winner| wins[winner as usize] += 1);
    });
    assert_eq!(by_ply, [1, 9, 72, 252, 756, 1_260, 1_520, 1_140, 390, 78]);
    assert_eq!(by_state, [62, 880, 16, 4_520]);
    assert_eq!(wins, [626, 316]);
}

/// OEIS A212693.
#[test]
fn connect_four_has_the_published_positions() {
    let (mut by_ply, mut won) = ([0; 11], [0; 11]);
    for_all(Rules::CONNECT_FOUR, Some(10), |game| {
        by_ply[game.moves().len()] += 1;
        won[game.moves().len()] += u32::from(game.is_over());
    });
    assert_eq!(by_ply, [1, 7, 49, 238, 1_120, 4_263, 16_422, 54_859, 184_275, 558_186, 1_662_623]);
    assert_eq!(won[7..], [728, 1_892, 19_412, 44_225]);
}

/// John Tromp's counts.
#[test]
fn small_connect_four_boards_have_the_published_positions() {
    let boards =
        [(4, 4, 161_029), (3, 4, 12_031), (4, 3, 6_000), (4, 5, 3_945_711), (5, 4, 1_706_255)];
    for (rows, columns, expected) in crate::sample(boards.into_iter()) {
        let mut count = 0;
        for_all(rules(rows, columns, 4).with_gravity(true), None, |_| count += 1);
        assert_eq!(count, expected, "{rows}x{columns}");
    }
}

#[test]
fn with_either_player_first_each_position_comes_once() {
    for gravity in [false, true] {
        let mut boards = Vec::new();
        for_all(rules(3, 3, 3).with_gravity(gravity).with_first(None), None, |game| {
            boards.push(matrix(game.board().unwrap()))
        });
        let expected = &naive::reachable(3, 3, 3, gravity, false, 1)
            | &naive::reachable(3, 3, 3, gravity, false, 2);
        assert_eq!(boards.len(), expected.len());
        assert!(HashSet::from_iter(boards) == expected);
    }
}

#[test]
fn the_limit_stops_before_a_ply_that_would_pass_it() {
    for (limit, expected) in [(82, (82, 3)), (81, (10, 2))] {
        let mut positions = AllPositions::new(Rules::TIC_TAC_TOE, None, limit).unwrap();
        let count = std::iter::from_fn(|| positions.next_position().ok()?.map(drop)).count();
        assert_eq!((count, positions.next_position().unwrap_err().ply), expected);
    }
}

#[test]
fn random_play_reaches_every_stage_and_only_what_can_be_reached() {
    let reachable = naive::reachable(3, 3, 3, false, false, 2);
    let mut play = RandomPlay::new(Rules::TIC_TAC_TOE.with_first(Some(Player::O)), 5).unwrap();
    let (mut plies, mut states) = (HashSet::new(), HashSet::new());
    for _ in 0..2_000 {
        let game = play.next_position();
        assert!(reachable.contains(&matrix(game.board().unwrap())));
        plies.insert(game.moves().len());
        states.insert(game.verdict().state);
    }
    assert_eq!((plies.len(), states.len()), (10, State::ALL.len()));
}

/// Users keep what a seed gave them. These come from a separate SplitMix64 and the same sampling.
#[test]
fn a_seed_gives_the_same_positions_in_every_release() {
    let mut play = RandomPlay::new(Rules::TIC_TAC_TOE, 0).unwrap();
    let boards =
        [(); 4].map(|()| play.next_position().board().unwrap().to_string().replace('\n', "/"));
    assert_eq!(boards, ["OXO/XOX/O.X", ".OX/X../OX.", "O.X/.XO/X..", ".XO/..O/XXO"]);
}
