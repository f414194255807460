use boardstate::generate::RandomPlay;
use boardstate::{Board, Cell, Game, MoveError, Player, Rules, RulesError, Size, Target};
use proptest::prelude::*;

use crate::{matrix, naive, rules, seeded};

#[test]
fn place_refuses_cells_off_the_board_or_taken() {
    let mut board = Board::new(Size::new(2, 3).unwrap());
    assert_eq!(board.place(5, Player::X), Ok((1, 2).into()));
    assert_eq!(board.place((1, 2), Player::O), Err(MoveError::CellTaken));
    for target in [
        Target::from((2, 0)),
        (0, 3).into(),
        (-1, 0).into(),
        (i64::MAX, i64::MIN).into(),
        6.into(),
        (-1).into(),
    ] {
        assert_eq!(board.place(target, Player::O), Err(MoveError::OffBoard));
    }
    assert_eq!(board.to_string(), "...\n..X");
}

#[test]
fn under_gravity_a_mark_lands_on_the_one_before() {
    let mut board = Board::with_gravity(Size::new(2, 2).unwrap());
    assert_eq!(board.place((0, 0), Player::X), Err(MoveError::Floating));
    assert_eq!(board.place((1, 0), Player::X), Ok((1, 0).into()));
    assert_eq!(board.place(0, Player::O), Ok((0, 0).into()));
    assert_eq!(board.place(0, Player::X), Err(MoveError::ColumnFull));
}

/// Games won by X, won by O, and drawn.
fn count_games(game: &mut Game, totals: &mut [u32; 3]) {
    if game.is_over() {
        totals[game.verdict().winner.map_or(2, |winner| winner as usize)] += 1;
    }
    for cell in 0..9 {
        if game.play(cell).is_ok() {
            count_games(game, totals);
            game.undo().unwrap();
        }
    }
}

#[test]
fn tic_tac_toe_has_255168_games() {
    let (mut game, mut totals) = (Game::new(Rules::TIC_TAC_TOE).unwrap(), [0; 3]);
    count_games(&mut game, &mut totals);
    assert_eq!(totals, [131_184, 77_904, 46_080]);
    assert_eq!(game.undo(), Err(MoveError::NothingToUndo));
}

#[test]
fn an_infinite_board_does_not_wrap_at_the_64_bit_edge() {
    let mut game = Game::infinite(Rules::any_size(Some(3)).unwrap()).unwrap();
    for cell in [(i64::MAX, i64::MAX), (i64::MIN, i64::MIN), (i64::MAX - 1, i64::MAX - 1)] {
        game.play_as(Player::X, cell).unwrap();
    }
    assert_eq!(game.verdict().winner, None);
    game.play_as(Player::X, (i64::MAX - 2, i64::MAX - 2)).unwrap();
    assert_eq!(game.verdict().line.unwrap().cells().last(), Some((i64::MAX, i64::MAX).into()));
}

#[test]
fn a_game_needs_rules_that_suit_its_board() {
    assert_eq!(Game::new(Rules::any_size(Some(3)).unwrap()).err(), Some(RulesError::NeedsSize));
    assert_eq!(
        Game::infinite(Rules::any_size(None).unwrap()).err(),
        Some(RulesError::NeedsLineLength)
    );
    assert_eq!(Game::infinite(Rules::CONNECT_FOUR).err(), Some(RulesError::NoBottom));
}

/// Counters (k is the side), masks, and walks alone (a side past 64).
fn any_rules() -> impl Strategy<Value = Rules> {
    let shape = prop_oneof![
        (1..6_usize).prop_map(|side| (side, side, side)),
        (1..8_usize, 4..8_usize, 1..5_usize),
        (1..4_usize, 64..66_usize, 2..5_usize),
    ];
    (shape, any::<[bool; 2]>()).prop_map(|((rows, columns, k), [gravity, exact])| {
        rules(rows, columns, k).with_gravity(gravity).with_exact(exact)
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_game_agrees_with_the_whole_board_after_every_step(rules in any_rules(), steps in prop::collection::vec((0..6_u8, 0..4096_i64), 0..120)) {
        let (mut game, size) = (Game::new(rules).unwrap(), rules.size().unwrap());
        let mut history = vec![Board::new(size)];
        for (action, slot) in steps {
            let slot = slot % if rules.has_gravity() { size.columns() } else { size.area() } as i64;
            match action {
                0 => history.truncate(history.len() - usize::from(game.undo().is_ok())),
                1 => history.extend(game.play_as(Player::X, slot).ok().and(game.board().cloned())),
                _ => history.extend(game.play(slot).ok().and(game.board().cloned())),
            }
            let board = game.board().unwrap();
            prop_assert_eq!(Some(board), history.last());
            prop_assert_eq!(Ok(game.verdict()), rules.judge(board));
            let state = naive::verdict(&matrix(board), rules.in_a_row().unwrap(), rules.is_exact()).unwrap().0;
            prop_assert_eq!(game.verdict().state.name(), state);
        }
    }

    #[test]
    fn a_game_from_a_board_goes_on_as_the_game_that_reached_it(rules in any_rules(), seed: u64, slots in prop::collection::vec(0..64_i64, 0..40)) {
        let mut played = RandomPlay::new(rules, seed).unwrap().next_position().clone();
        let start = crate::board(&matrix(played.board().unwrap()));
        let mut resumed = Game::from_board(rules, &start).unwrap();
        for slot in slots {
            prop_assert_eq!(resumed.play(slot), played.play(slot));
            prop_assert_eq!(resumed.verdict(), played.verdict());
        }
        while resumed.undo().is_ok() {}
        prop_assert_eq!(resumed.board(), Some(&start));
    }

    #[test]
    fn an_infinite_game_agrees_with_a_board_that_holds_it(exact: bool, shift: i32, cells in prop::collection::vec((0..7_i64, 0..7_i64, 0..8_u8), 0..60)) {
        let mut game = Game::infinite(Rules::any_size(Some(4)).unwrap().with_exact(exact)).unwrap();
        let shift = i64::from(shift) << 30;
        for (row, column, action) in cells {
            let _ = if action == 0 { game.undo().map(drop) } else { game.play((row + shift, column - shift)).map(drop) };
            let mut grid = vec![vec![0; 7]; 7];
            for played in game.moves() {
                grid[(played.at.row - shift) as usize][(played.at.column + shift) as usize] = Cell::from(played.player) as u8;
            }
            let line = game.verdict().line.into_iter().flat_map(|line| line.cells());
            let line: naive::Run = line.map(|at| (at.row - shift, at.column + shift)).collect();
            prop_assert_eq!(line, naive::verdict(&grid, 4, exact).unwrap().2);
        }
    }
}

#[test]
fn a_long_line_is_won_at_its_last_gap_and_not_after_an_undo() {
    let mut game = Game::infinite(Rules::any_size(Some(100_000)).unwrap()).unwrap();
    for column in (0..100_000).filter(|&column| column != 70_000) {
        game.play_as(Player::O, (5, column)).unwrap();
    }
    assert_eq!(game.verdict().winner, None);
    game.play_as(Player::O, (5, 70_000)).unwrap();
    assert!(game.verdict().line.unwrap().cells().eq((0..100_000).map(|column| (5, column).into())));
    game.undo().unwrap();
    game.play_as(Player::O, (5, -1)).unwrap();
    assert_eq!(game.verdict().winner, None);
}

#[test]
fn a_game_from_a_board_knows_its_moves_and_its_turn() {
    let from = |rules, text: &str| Game::from_board(rules, &text.parse().unwrap()).unwrap();
    let falling = from(rules(2, 3, 3).with_gravity(true), "O../XX.");
    assert!(falling.legal_moves().eq([(0, 1).into(), (1, 2).into()]));
    assert_eq!(from(Rules::TIC_TAC_TOE, "XXX/OO./...").legal_moves().count(), 0);

    let mut uneven = from(Rules::TIC_TAC_TOE, "XX./.../...");
    assert_eq!(uneven.play(8), Err(MoveError::UnknownTurn));
    uneven.play_as(Player::O, 8).unwrap();
    uneven.play(2).unwrap();
    assert_eq!(uneven.verdict().winner, Some(Player::X));
}
