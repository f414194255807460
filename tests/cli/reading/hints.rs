//! What the command says when its options do not fit the input, or each other.

use super::BOARD;
use crate::{read, with_input};

#[test]
fn options_that_have_no_meaning_together_are_a_wrong_call() {
    for options in [
        "--lines --csv",
        "--find --size any",
        "--find --planes x,o",
        "--planes x,o --channels x,o",
        "--planes x,o --marks .,R,Y",
        "--planes x,x",
        "--answers x=1",
        "replay --find",
        "replay --start X........ --start-key board",
        "replay --start XXXOOO...",
        "replay --size infinite -k 3 --start-key board",
    ] {
        with_input(&format!("{options} --keep-going"), BOARD).gives(2, "");
    }
}

#[test]
fn a_hint_names_the_option_that_reads_the_input_and_no_size() {
    for (input, option) in [
        ("Pick a square (1-9): X | O |  \n  | X |  \n  |   |  ", "--find"),
        ("2\nXXX\nOO.\n...", "--find"),
        ("Free cells: 3, 4, 6, 7, 8\n\nXO.\n...\n...", "--find"),
        ("[[[0,1],[0,0],[0,0]],[[0,1],[1,0],[0,0]],[[0,1],[0,0],[1,0]]]", "--channels"),
        (r#"{"board":[[[1,0,0],[0,0,0],[0,0,0]],[[0,1,0],[0,0,0],[0,0,0]]]}"#, "--planes"),
        ("id,a,b,c,d,e,f,g,h,i,winner\n1,x,x,x,o,o,b,b,b,b,X\n2,x,x,x,o,o,b,b,b,b,X", "--csv"),
        ("game,board,result\n0,XO./.XO/..X,1", "--csv"),
        ("XOX\n---\nOXO\n---\nOXO", "rules"),
    ] {
        let outcome = with_input("", input).gives(2, "").says(&[option]);
        assert!(!outcome.err.contains("--size"), "{outcome:?}");
    }
}

#[test]
fn a_hint_is_given_only_if_it_works() {
    read("4455", "--game connect4").says(&["hint:", "replay", "review"]);
    let no_hint = read(r"X X X\nO O .\n. . . X wins", "--find");
    assert!(!no_hint.err.contains("--size 2x3"), "{no_hint:?}");
}

#[test]
fn a_search_that_finds_nothing_names_the_game_of_the_boards_that_are_there() {
    let transcript = format!("Your move\n{}", "|.|.|.|X|.|.|.|\n".repeat(6));
    with_input("--find", &transcript).gives(2, "").says(&["--game connect4"]);
}

#[test]
fn a_hint_that_picks_one_element_shows_how_to_take_them_all() {
    with_input("", r#"{"my games": [{"end": "XXXOO...."}, {"end": "X........"}]}"#).says(&[
        "--board-key 'my games.0.end'",
        "only one of 2",
        r#"jq -c '."my games"[]', and pass --board-key end"#,
    ]);
    let only = with_input("", r#"{"games": [{"board": "XXXOO...."}]}"#).says(&["games.0.board"]);
    assert!(!only.err.contains("jq"), "{only:?}");
}

#[test]
fn a_hint_does_not_choose_between_keys() {
    with_input("", r#"{"mask":[1,1,1,1,0,1,1,1,1],"obs":[0,0,0,0,1,0,0,0,0]}"#)
        .says(&["several keys, such as mask, obs"]);
    with_input("", r#"{"moves":[0,1,2,3,4,5,6]}"#).says(&["replay"]);
}
