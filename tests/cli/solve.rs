use crate::shell;

#[test]
fn each_format_gives_the_outcome_and_the_move() {
    shell("boardstate solve -b XX./OO./... -b XXX/OO./... -b XOX/XOO/OXX -b .........")
        .gives(0, "x\t1\t0,2\nx\t0\t-\ndraw\t0\t-\ndraw\t9\t1,1");
    shell(r#"boardstate solve --json --choices -b '{"id":"a","board":"XOX/XOO/OX."}'"#).gives(
        0,
        r#"{"id":"a","state":"no-winner-yet","next":"x","outcome":"draw","plies":1,"move":[2,2],"wins":[],"threats":[],"board":[[1,2,1],[1,2,2],[2,1,0]],"choices":[{"move":[2,2],"outcome":"draw","plies":1}]}"#,
    );
    shell("boardstate solve -f pretty -b XX./OO./...").shows(0, &["X  X [*]", "X wins at once"]);
    shell("boardstate solve -f pretty --choices -b XX./OO./...").shows(0, &["[W1]", "D5", "L2"]);
    shell("boardstate solve --choices -b XX./OO./...").gives(2, "").says(&["--json"]);
}

#[test]
fn a_bad_board_is_treated_as_in_the_main_job() {
    let boards = "-b XX./.../... -b XO -b XX./OO./...";
    shell(&format!("boardstate solve {boards}")).gives(2, "").says(&["turn-order"]);
    shell(&format!("boardstate solve --keep-going {boards}"))
        .gives(2, "invalid\t-\t-\ninvalid\t-\t-\nx\t1\t0,2");
    shell("boardstate solve -q --expect turn-order -b XX./.../...").gives(0, "");
}

#[test]
fn expectations_test_the_outcome() {
    for (expectation, code) in [("x", 0), ("winner", 0), ("ongoing", 0), ("o", 1), ("draw", 1)] {
        shell(&format!("boardstate solve -q --expect {expectation} -b XO./.../..."))
            .gives(code, "");
    }
    shell("boardstate solve -q --expect x --timeout 0 -b XO./.../...")
        .gives(1, "")
        .says(&["unknown"]);
    shell(r#"boardstate solve -q --expect-key end -b '{"end":"o","board":"XO./.../..."}'"#)
        .gives(1, "")
        .says(&["expected o, found the outcome x"]);
}

#[test]
fn a_time_out_warns_unless_it_is_zero() {
    let solve = "boardstate replay --game gomoku -f matrix -b h8 | boardstate solve --game gomoku";
    shell(&format!("{solve} --timeout 0.05"))
        .gives(0, "unknown\t-\t-")
        .says(&["warning:", "--timeout"]);
    assert_eq!(shell(&format!("{solve} --timeout 0")).gives(0, "unknown\t-\t-").err, "");
}

/// The full search needs far longer than it is given.
#[test]
fn a_win_by_fours_is_given_with_its_moves() {
    let moves = "d7 h12 h6 k5 i7 f11 l6 f10 g12 g8 j12 e4 j10 i11 k8 f9 e7 i12 g4 k6 h9 g10 i6 k10";
    shell(&format!(
        "boardstate replay --game gomoku -f matrix -b '{moves}' |
        boardstate solve --game gomoku --timeout 1 --expect x --json | tee solved &&
        boardstate replay --game gomoku --start-key board --expect x -q solved"
    ))
    .shows(0, &[r#""outcome":"x","plies":null"#, r#","moves":[["#])
    .says(&["X wins in at most"]);
}

/// The win is too long for the exact search.
#[test]
fn a_win_by_threes_does_not_wait_for_the_usual_time_out_and_shows_among_the_choices() {
    let moves = "5,5 4,10 4,6 2,8 5,7 3,9 1,7 5,11 6,12 5,9 6,8 7,9 3,5 2,4";
    let board = format!("boardstate replay --size 13 -k 5 -f matrix -b '{moves}'");
    let solved = shell(&format!("{board} | boardstate solve --size 13 -k 5 --choices --json"));
    assert!(solved.out.matches(r#""outcome":"x""#).count() >= 2);
    solved.shows(0, &[r#""next":"x","outcome":"x","plies":null"#]).says(&["in 2 s"]);
}

#[test]
fn the_book_is_for_connect_four_alone_and_can_be_left_out() {
    let empty =
        "boardstate generate --game connect4 --all --plies 0 | boardstate solve --game connect4";
    shell(empty).gives(0, "x\t41\t5,3");
    for options in ["--timeout 0", "--timeout 0.01 --no-book", "--timeout 0.01 --exact"] {
        shell(&format!("{empty} {options}")).gives(0, "unknown\t-\t-");
    }
}
