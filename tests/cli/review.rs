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
        .gives(2, "1\t1\tx\t1,1\n1\t2\to\t2,2\n2\tinvalid\n3\tinvalid\n4\t1\to\t0,0\n4\t2\tx\t1,1")
        .says(&["cell-taken", "turn-order"]);
}

#[test]
fn a_decision_is_exactly_one_move() {
    shell(
        r"printf 'board,move\nXX./OO./...,8\nX../.O./...,12\nX../.O./...,\nX../.O./...,1 2 3\n' |
        boardstate review --csv --start-key board --moves-key move --keep-going | cut -f1,2,5,9",
    )
    .gives(2, "1\t1\tblunder\twin\n2\tinvalid\n3\tinvalid\n4\tinvalid")
    .says(&["off-board", "found none", "found several"]);
}

#[test]
fn a_game_needs_a_move_that_is_in_turn_and_a_bad_one_keeps_its_number() {
    shell("boardstate review --start XX./OO./... --keep-going --json -b '[]' -b 1,2,O | cut -c-52").gives(
        2,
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
        .shows(0, &["X column 1  blunder: a forced win becomes a loss; column 4 was best"]);
}

/// In the second game, O throws the draw away at move 2 and X throws the win away at move 3.
#[test]
fn a_summary_has_the_result_the_deciding_move_and_the_blunders_among_the_chances() {
    shell("boardstate review --summary --keep-going -b '0 4 8 2 6 3 7' -b '4 1 7 0 2 6 3 5 8' -b '4 4' -b '4 0 8'")
        .gives(2, "1\tx\t4\t0\t4\t1\t2\n2\tdraw\t3\t1\t5\t1\t4\n3\tinvalid\n4\tongoing\t-\t0\t2\t0\t1");
    shell(r#"boardstate review --summary --json -b '{"id":7,"moves":[4,1]}' -b 4"#).gives(
        0,
        r#"{"id":7,"game":1,"result":"ongoing","decided":{"ply":2,"player":"o","move":[0,1],"grade":"blunder"},"x":{"blunders":0,"chances":1},"o":{"blunders":1,"chances":1}}
{"game":2,"result":"ongoing","decided":null,"x":{"blunders":0,"chances":1},"o":{"blunders":0,"chances":0}}"#,
    );
}

#[test]
fn only_the_last_move_that_changed_the_outcome_is_drawn_and_named() {
    let review = "boardstate review -f pretty -b '4 1 7 0 2 6 3 5 8'";
    shell(&format!("{review} | grep -c played")).gives(0, "1");
    let last = "The deciding move is number 3 (X 7): it turned a forced win into a draw.";
    shell(&format!("{review} | tail -1")).gives(0, last);
    shell(&format!("{review} --summary | wc -l | xargs")).gives(0, "5");
    shell("boardstate review -f pretty -b '4 0 8'").shows(0, &["the outcome never changed"]);
}

/// With no search, only the positions with a win at once are solved.
#[test]
fn an_unsolved_position_counts_as_an_outcome_of_its_own() {
    let review = "boardstate review -f pretty --timeout 0 --game gomoku -b";
    shell(&format!("{review} 'e8 a1 f8 a3 g8 a5 h8 a7 i8'")).shows(
        0,
        &["  1. X e8\n", "number 8 (O a7) or an earlier one: from here X has a forced win."],
    );
    shell(&format!("{review} 'e8 a1'")).shows(0, &["the last position was not solved"]);
}

/// An open three wins by force, unless it is blocked.
#[test]
fn a_forced_win_that_was_not_followed_is_pointed_out() {
    shell("boardstate review -f pretty --timeout 2 --game gomoku -b 'g8 g9 h8 h9 i8 h7 o15 j8'")
        .shows(0, &["X o15  f8 would have begun a forced win"]);
}

#[test]
fn a_best_move_that_missed_a_block_is_told_of_no_better_one() {
    // X threatens both 1 and 3, so every move loses at once.
    shell("boardstate review -f pretty --start X.X/.O./X.O -b 5")
        .shows(0, &["O 5  best; a block at 1 would lose too"]);
}

#[test]
fn the_options_that_only_replay_has_are_refused() {
    for wrong in ["--trace", "--expect x", "--expect-key a", "--size infinite -k 3", "-f matrix"] {
        shell(&format!("boardstate review -b 0,0 {wrong}")).gives(2, "");
    }
}

#[test]
fn a_deciding_move_from_an_unsolved_position_is_a_bound_with_the_moves_that_might_hold() {
    shell("boardstate review --summary --timeout 0 -b '0 4 8 2 6 3 7' | cut -f3").gives(0, "<=6");
    // X has an open three, and O has no other defence than to block an end of it.
    let review = "boardstate review --game gomoku --summary -b 'g8 g9 h8 h7 i8 o15'";
    shell(&format!("{review} --json --timeout 20"))
        .shows(0, &[r#""ply":6,"#, r#""unrefuted":[[7,5],[7,9]]}"#]);
}

#[test]
fn a_games_heading_names_its_file_and_id() {
    shell(r#"echo '{"id":7,"moves":[4]}' > a.json; boardstate review -f pretty a.json | head -1"#)
        .gives(0, "Game 1, a.json:1, id 7");
}

#[test]
fn an_unfinished_game_that_is_proved_names_its_winner() {
    shell("boardstate review -f pretty -b 'b2 b3'").shows(0, &["not over, but X has a forced win"]);
}

#[test]
fn a_review_that_ends_early_does_not_blame_the_time() {
    let outcome = shell("boardstate review --game gomoku --timeout 20 -q -b 'h8 a1'").gives(0, "");
    assert!(
        outcome.err.contains("stopped proving") && !outcome.err.contains("20 s"),
        "{outcome:?}"
    );
}
