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
    assert_eq!(Board::from_matrix(&[[Cell::X, Cell::O]]), board);
    assert_eq!(Board::from_matrix(&[[257_i32]]).unwrap_err().kind(), ErrorKind::Mark);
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
