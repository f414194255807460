use crate::shell;

#[test]
fn each_move_has_a_line() {
    shell("boardstate review -b '0 4 8 2 6 3 7' | sed -n 3,5p").gives(
        0,
        "1\t3\tx\t2,2\tbest\tdraw\tdraw\t0,1\t-\n\
         1\t4\to\t0,2\tblunder\tdraw\tx\t0,1\t-\n\
         1\t5\tx\t2,0\tbest\tx\tx\t2,0\t-",
    );
    shell(r#"boardstate review --json -b 4 -b '{"id":"a","moves":[0,4,8,2]}' | tail -1"#).gives(
        0,
        r#"{"id":"a","game":2,"ply":4,"player":"o","move":[0,2],"grade":"blunder","missed":null,"before":{"outcome":"draw","plies":6,"move":[0,1]},"after":{"outcome":"x","plies":3}}"#,
    );
}

#[test]
fn a_bad_game_is_one_line_and_a_move_that_was_taken_back_is_none() {
    shell(r"printf '4 0 undo 8\n4 0 4\n0,0,X 0,1,X\n0,0,O 1,1,X\n' | boardstate review --keep-going | cut -f1-4")
        .gives(0, "1\t1\tx\t1,1\n1\t2\to\t2,2\n2\tinvalid\n3\tinvalid\n4\t1\to\t0,0\n4\t2\tx\t1,1")
        .says(&["cell-taken", "turn-order"]);
}

#[test]
fn a_decision_is_exactly_one_move() {
    shell(
        r"printf 'board,move\nXX./OO./...,8\nX../.O./...,12\nX../.O./...,\nX../.O./...,1 2 3\n' |
        boardstate review --csv --start-key board --moves-key move --keep-going | cut -f1,2,5,9",
    )
    .gives(0, "1\t1\tblunder\twin\n2\tinvalid\n3\tinvalid\n4\tinvalid")
    .says(&["off-board", "found none", "found several"]);
}

#[test]
fn a_game_needs_a_move_that_is_in_turn_and_a_bad_one_keeps_its_number() {
    shell("boardstate review --start XX./OO./... --keep-going --json -b '[]' -b 1,2,O | cut -c-52").gives(
        0,
        "{\"game\":1,\"state\":\"invalid\",\"error\":{\"kind\":\"syntax\"\n{\"game\":2,\"state\":\"invalid\",\"error\":{\"kind\":\"turn-or",
    );
}

#[test]
fn misses_need_no_search_and_only_a_search_in_vain_is_warned_of() {
    let game = "--game gomoku -b 'e8 a1 f8 a3 g8 a5 h8 a7 o1 o3 i8'";
    let quick = shell(&format!("boardstate review --timeout 0 {game} | cut -f2,9 | grep -v -e -"));
    assert_eq!(quick.gives(0, "8\tblock\n9\twin\n10\tblock").err, "");
    shell(&format!("boardstate review -q --timeout 0.05 {game}")).gives(0, "").says(&["--timeout"]);
}

#[test]
fn a_drawing_names_moves_as_the_input_did() {
    shell("boardstate review -f pretty -b 'b2 b3'")
        .shows(0, &["O b3  blunder", "a3 was best", "a  b  c"]);
    shell("boardstate review -f pretty --one-based -b '2,2 1,2'")
        .shows(0, &["O 1,2  blunder", "1  2  3"]);
    shell("boardstate review -f pretty --game connect4 --one-based -b 1")
        .shows(0, &["X column 1  blunder: a win becomes a loss; column 4 was best"]);
}

#[test]
fn a_best_move_that_missed_a_block_is_told_of_no_better_one() {
    // X threatens both 1 and 3, so every move loses at once.
    shell("boardstate review -f pretty --start X.X/.O./X.O -b 5")
        .shows(0, &["O 5  best, missed a block; 1 would block"]);
}

#[test]
fn the_options_that_only_replay_has_are_refused() {
    for wrong in ["--trace", "--expect x", "--expect-key a", "--size infinite -k 3", "-f matrix"] {
        shell(&format!("boardstate review -b 0,0 {wrong}")).gives(2, "");
    }
}
