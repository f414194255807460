//! What a Rust user tries first.

use boardstate::{Board, Cell, Error, ErrorKind, Game, Player, Rules, Size, State};
use serde_json::json;

#[test]
fn serde_speaks_the_commands_json() {
    let matrix = json!([[1, 2, 0], [0, 1, 2], [0, 0, 1]]);
    let board: Board = serde_json::from_value(matrix.clone()).unwrap();
    assert_eq!(json!(board), matrix);
    assert_eq!(
        serde_json::to_string(&Rules::TIC_TAC_TOE.judge(&board).unwrap()).unwrap(),
        r#"{"state":"winner-with-empty-spaces","winner":"x","line":[[0,0],[1,1],[2,2]],"empty":4,"next":null}"#
    );
    for state in State::ALL {
        assert_eq!(json!(state), state.name());
        assert_eq!(serde_json::from_value::<State>(json!(state.name())).unwrap(), state);
        assert_eq!(state.name().parse(), Ok(state));
    }
    assert_eq!(serde_json::from_str(r#"["o", 2]"#).ok(), Some((Player::O, Cell::O)));
    for bad in ["[]", "[[1,2],[0]]", "[[3]]", "[[-1]]"] {
        assert!(serde_json::from_str::<Board>(bad).is_err(), "{bad}");
    }
}

#[test]
fn a_board_is_made_from_any_integers_or_from_cells() {
    let board = Board::from_rows(&[[1, 2]]);
    assert_eq!(Board::try_from([[1, 2]]), board);
    assert_eq!(Board::try_from(vec![vec![1_usize, 2]]), board);
    assert_eq!(Board::from_rows(&[[Cell::X, Cell::O]]), board);
    assert_eq!(Board::from_rows(&[[257_i32]]).unwrap_err().kind(), ErrorKind::Mark);
}

#[test]
fn every_error_converts_with_a_question_mark() {
    fn play(side: usize, cell: i64) -> Result<String, Error> {
        let mut game = Game::new(Rules::new(Size::new(side, side)?, 3)?)?;
        game.play(cell)?;
        Ok(game.verdict().to_string())
    }
    assert_eq!(play(3, 4).unwrap(), "No winner yet, with 8 empty cells; O is to move.");
    assert_eq!(play(3, 9).unwrap_err().kind(), ErrorKind::OffBoard);
    assert_eq!(play(2, 0).unwrap_err().kind(), ErrorKind::Shape);
}

#[test]
fn coordinates_of_any_usual_integer_type_name_a_cell() {
    let mut game = boardstate::Game::new(boardstate::Rules::TIC_TAC_TOE).unwrap();
    let at = game.play((1_usize, 2_usize)).unwrap();
    game.play(0_usize).unwrap();
    assert_eq!(game.play((usize::MAX, 0)), Err(boardstate::MoveError::OffBoard));
    let board = game.board().unwrap();
    assert_eq!(
        (board[at], board.get((0_usize, 0_usize))),
        (boardstate::Cell::X, Some(boardstate::Cell::O))
    );
    assert_eq!(game.to_string(), "O..\n..X\n...\nNo winner yet, with 7 empty cells; X is to move.");
}

#[test]
fn positions_players_and_sizes_parse() {
    use boardstate::{Player, Position, Size};
    assert_eq!("1, -2".parse(), Ok(Position { row: 1, column: -2 }));
    assert_eq!(("x".parse(), "O".parse()), (Ok(Player::X), Ok(Player::O)));
    assert_eq!(
        ("6x7".parse().ok(), "4".parse().ok()),
        (Size::new(6, 7).ok(), Size::new(4, 4).ok())
    );
    assert!("1".parse::<Position>().is_err() && "0".parse::<Player>().is_err());
    assert!(["", "0", "3x", "+3", "99999"].iter().all(|text| text.parse::<Size>().is_err()));
}

#[test]
fn a_review_prints_and_serializes() {
    let start = "XX./OO./...".parse().unwrap();
    let mut game = boardstate::Game::from_board(boardstate::Rules::TIC_TAC_TOE, &start).unwrap();
    game.play(8).unwrap();
    let reviews = boardstate::solve::Solver::new(game.rules()).review(&game, |_| {}).unwrap();
    assert_eq!(
        format!("{}: {}", reviews[0].grade, reviews[0].after.unwrap()),
        "blunder: O wins at once"
    );
    let json = serde_json::to_value(&reviews[0]).unwrap();
    assert_eq!(json["played"], serde_json::json!({"player": "x", "at": [2, 2]}));
    assert_eq!(
        json["before"]["ending"],
        serde_json::json!({"winner": "x", "plies": 1, "is_exact": true})
    );
}
