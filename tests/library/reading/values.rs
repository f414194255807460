//! Lists, objects and strings.

use boardstate::input::{Framing, Marks, Options};
use boardstate::{Board, ErrorKind};

use super::{DOUBTFUL, GOOD, assert_records, read, records};

#[test]
fn a_matrix_after_a_logs_prefix_is_not_skipped_as_prose() {
    let board = Ok(vec![vec![1, 0, 0], vec![0; 3], vec![0; 3]]);
    for prefix in ["INFO:root:", "12:00:01 ", "[INFO] move 1: ", "2026-01-02 12:00:01,5 board "] {
        for matrix in ["[[1,0,0],[0,0,0],[0,0,0]]", "array([[1,0,0],\n [0,0,0],\n [0,0,0]])"] {
            let text = format!("X../.../...\n\n{prefix}{matrix}\n\n{prefix}played (0, 0)\n");
            assert_eq!(read(text.as_bytes(), 3, 3), [board.clone(), board.clone()], "\n{text}");
        }
    }
}

#[test]
fn a_value_in_a_comment_is_no_value() {
    let board = [Ok(vec![vec![1, 2, 0], vec![0; 3], vec![0; 3]])];
    for comment in ["# was = [1,1,1]", "// was: [[1,1,1],[0,0,0],[0,0,0]]"] {
        for (first, rest) in [("X O .", ". . ."), ("1 2 0", "0 0 0")] {
            let text = format!("{first}  {comment}\n{rest}\n{rest}\n");
            assert_eq!(read(text.as_bytes(), 3, 3), board, "\n{text}");
        }
    }
}

#[test]
fn cells_are_not_skipped_as_a_name() {
    assert_eq!(read(b"1 1 1 x = [0,0,0]\n2 2 0\n0 0 0\n", 3, 3), [Err(ErrorKind::Shape)]);
    assert_eq!(read(b"x = [1,1,1,1,1,1,1,1,1]", 3, 3), [Ok(vec![vec![1; 3]; 3])]);
}

#[test]
fn a_value_cut_off_anywhere_costs_one_error() {
    let next = "[[1,1,1],[2,2,0],[0,0,0]]\n";
    let good = Ok(vec![vec![1, 1, 1], vec![2, 2, 0], vec![0; 3]]);
    for value in [
        "[[1,2,0],[0,1,2],[0,0,1]]",
        "[1, 2, 0, 0, 1, 2, 0, 0, 1]",
        r#"{"id":"a","board":[["X","O",""],["","",""],["","",""]]}"#,
    ] {
        for cut in 1..value.len() {
            let text = format!("{next}{}\n{next}{next}{next}", &value[..cut]);
            let expected =
                [good.clone(), Err(ErrorKind::Syntax), good.clone(), good.clone(), good.clone()];
            assert_eq!(read(text.as_bytes(), 3, 3), expected, "{text}");
        }
    }
}

#[test]
fn an_array_that_could_be_the_planes_of_a_position_is_one_bad_record() {
    let x = "[[1,0,0],[0,0,0],[0,0,0]]";
    let o = "[[0,1,0],[0,0,0],[0,0,0]]";
    let empty = "[[0,0,1],[1,1,1],[1,1,1]]";
    let turn = "[[1,1,1],[1,1,1],[1,1,1]]";
    let three = "[[0,0,0],[1,1,0],[0,0,1]]";
    let channels =
        "[[[0,1,0],[0,0,1],[1,0,0]],[[1,0,0],[1,0,0],[1,0,0]],[[1,0,0],[1,0,0],[1,0,0]]]";
    assert_records(
        &Options::default(),
        &[
            (&format!("[{x},{o}]\n{x}"), &[(1, DOUBTFUL), (2, GOOD)]),
            (&format!("[{turn},\n{o},\n{empty},\n{x}]\n{x}"), &[(1, DOUBTFUL), (5, GOOD)]),
            (channels, &[(1, DOUBTFUL)]),
            (&format!("[{x},{x}]"), &[(1, GOOD); 2]),
            (&format!("[{x},{three}]"), &[(1, GOOD); 2]),
            (&format!("[{x},{o},{three}]"), &[(1, GOOD); 3]),
        ],
    );
    let named = Options::default().with_marks(Marks::new("0", "1", "2").unwrap());
    assert_records(&named, &[(&format!("[{x},{o}]"), &[(1, GOOD); 2])]);
}

#[test]
fn a_key_may_stand_twice_only_with_one_value() {
    const SYNTAX: Option<ErrorKind> = Some(ErrorKind::Syntax);
    let record = |id, other| format!("{{\"id\":{id},\"board\":\"XO.......\",\"id\":{other}}}\n");
    let stream = record(1, 1).repeat(9) + &record(1, 2);
    assert_eq!(records(&stream, Options::default())[8..], [(9, GOOD), (10, SYNTAX)]);
    assert_records(
        &Options::default().with_field("won"),
        &[
            (r#"{"board":"X........", "won":[1,2], "won":[1, 2], "a":1, "a":2}"#, &[(1, GOOD)]),
            (r#"{"board":"X........", "won":1, "won":2}"#, &[(1, SYNTAX)]),
        ],
    );
    assert_records(
        &Options::default().with_framing(Framing::Csv),
        &[("id,board,id,a,a\n1,X........,1,2,3\n1,X........,2,2,2", &[(2, GOOD), (3, SYNTAX)])],
    );
}

#[test]
fn a_string_parses_as_just_one_board() {
    assert_eq!("XO\n.X".parse::<Board>(), Board::from_rows(&[[1, 2], [0, 1]]));
    for text in ["", "XO/.X\nXO/.X"] {
        assert_eq!(text.parse::<Board>().unwrap_err().kind(), ErrorKind::Syntax);
    }
}
