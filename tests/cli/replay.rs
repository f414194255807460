use crate::{WON, read, shell, with_input};

#[test]
fn a_bad_move_gets_its_number_and_the_verdicts_before_it_stand() {
    shell("boardstate replay --trace -b '4 0 undo 4 1'")
        .gives(2, "no-winner-yet\nno-winner-yet\nno-winner-yet")
        .says(&["move 4", "cell taken"]);
}

#[test]
fn a_gomoku_file_brings_its_size_and_the_options_may_vouch_for_its_game() {
    let four = "'(;GM[1]SZ[9]AB[aa:ac]AW[ba:bc];B[ad])'";
    shell(&format!("boardstate replay -b {four}")).gives(2, "").says(&["Go", "--game gomoku"]);
    shell(&format!("boardstate replay --game gomoku -b {four}")).gives(0, "no-winner-yet");
    shell(&format!("boardstate replay -k 4 -b {four}")).gives(0, "winner-with-empty-spaces");
    shell(&format!("boardstate replay -k 4 --size 15 -b {four}")).gives(2, "").says(&["[shape]"]);
    shell(&format!("boardstate review -k 4 --timeout 0 -b {four} | cut -f4,5"))
        .gives(0, "3,0\tbest");
    for framing in ["", "--lines", "--csv"] {
        shell(&format!("printf 'moves\\n0,0\\n' | boardstate replay -k 4 {framing}"))
            .gives(2, "")
            .says(&["does not fit"]);
    }
}

#[test]
fn a_bad_game_of_one_move_a_line_is_one_invalid() {
    shell("printf '0,0\\n1,1\\noops\\n2,2\\n\\n4\\n0\\n# two\\n0 1 2\\n' | boardstate replay --keep-going -f matrix")
        .gives(2, "null\n[[2,0,0],[0,1,0],[0,0,0]]\n[[1,2,1],[0,0,0],[0,0,0]]")
        .says(&["-:3:", "move 3"]);
}

#[test]
fn two_bare_numbers_are_ambiguous_without_gravity() {
    for game in ["0 1", "[0,1]"] {
        shell(&format!("boardstate replay -b '{game}'")).gives(2, "").says(&["ambiguous", "0,1"]);
        shell(&format!("boardstate replay --gravity -f matrix -b '{game}'"))
            .gives(0, "[[0,0,0],[0,0,0],[1,2,0]]");
    }
}

#[test]
fn an_infinite_board_has_no_matrix_and_no_count_of_empty_cells() {
    shell("boardstate replay --size infinite -k 2 --json -b '-9223372036854775808,-1 5,5 -9223372036854775807,0'").gives(
        0,
        r#"{"state":"winner-with-empty-spaces","winner":"x","line":[[-9223372036854775808,-1],[-9223372036854775807,0]],"empty":null,"next":null,"board":null}"#,
    );
    shell("boardstate replay --size infinite -k 3 -f pretty -b '9223372036854775807,0 -9223372036854775808,0'").shows(0, &["out of view: 1"]);
    for wrong in ["-b 0,0", "-k 3 --gravity -b 0,0", "-k 3 -b 4", "-k 3 -b h8"] {
        shell(&format!("boardstate replay --size infinite {wrong}")).gives(2, "");
    }
}

#[test]
fn the_proof_of_a_legal_board_replays_to_it() {
    let proof = "boardstate --legal --first any --json -b O...X...O";
    shell(proof).shows(0, &[r#","moves":[[0,0,"O"],[1,1,"X"],[2,2,"O"]]}"#]);
    shell(&format!("{proof} | boardstate replay -f matrix")).gives(0, "[[2,0,0],[0,1,0],[0,0,2]]");
}

#[test]
fn moves_in_brackets_are_read_as_boards_in_brackets_are() {
    for game in [
        r#"{"moves":"0,0\n1,1"}"#,
        r#"["0,0", "1,1"]"#,
        "[[0.0,0.0],[1.0,1.0]]",
        "[[0. 0.]\n [1. 1.]]",
        "np.array([[0, 0], [1, 1]])",
        "vec![vec![0, 0], vec![1, 1]]",
    ] {
        shell(&format!("boardstate replay -f matrix -b '{game}'"))
            .gives(0, "[[1,0,0],[0,2,0],[0,0,0]]");
    }
    shell("boardstate replay -b '4. 0. 8.'").gives(2, "").says(&["move number 4"]);
}

#[test]
fn padding_may_only_follow_the_last_move() {
    let options = "replay --csv --moves-key a..g";
    read(r"a,b,c,d,e,f,g\n0-0,1-0,0-1,1-1,0-2,---,NA", options).gives(0, WON);
    read(r"a,b,c,d,e,f,g\n0,,4,,,,", options).gives(2, "").says(&["move 2", "syntax"]);
}

#[test]
fn moves_may_be_numbered_lettered_or_in_a_string() {
    for game in [
        "0-0, 1-0, 0-1, 1-1, 0-2",
        "1. a3 a2 2. b3 b2 3. c3",
        "1) a3 a2 2) b3 b2 3) c3",
        r"1.a3 a2\n2.b3 b2\n3.c3",
        r#"{"moves":"[0, 3, 1, 4, 2]"}"#,
        r#"{"moves":"((0, 0), (1, 0), (0, 1), (1, 1), (0, 2))"}"#,
    ] {
        read(game, "replay").gives(0, WON);
    }
    read(r#"{"moves":"[3, 1, 6]"}"#, "replay").gives(0, "[[0,2,0],[1,0,0],[1,0,0]]");
    read(r#"{"moves":"[0, 1]"}"#, "replay").gives(0, "[[1,2,0],[0,0,0],[0,0,0]]");
    read(r#"{"moves":"[0, 1, 2]"}"#, "replay").gives(0, "[[1,2,1],[0,0,0],[0,0,0]]");
    read("a c c", "replay --gravity").gives(0, "[[0,0,0],[0,0,1],[1,0,2]]");
    read("a c c", "replay").gives(2, "");
}

#[test]
fn each_step_of_a_list_has_one_move() {
    let options = "replay --moves-key 'steps.*.action'";
    read(r#"{"steps":[{"action":4},{"action":[0,2]}]}"#, options)
        .gives(0, "[[0,0,2],[0,1,0],[0,0,0]]");
    read(r#"{"steps":[{"action":4},{"reward":0}]}"#, options).gives(2, "").says(&["syntax"]);
    read(r#"{"steps":[{"action":12}]}"#, options).gives(2, "").says(&["off-board"]);
    read(r"board,move\nX../.O./...,12", "replay --csv --start-key board --moves-key move")
        .gives(2, "")
        .says(&["off-board"]);
}

#[test]
fn moves_are_turned_as_their_board_is() {
    for (option, written, at) in [
        ("--by-column", "2", "2,0"),
        ("--by-column", "[0,2]", "2,0"),
        ("--by-column", r#"{"row":2,"col":0}"#, "2,0"),
        ("--by-column", r#""a1""#, "2,0"),
        ("--bottom-up", "2", "2,2"),
        ("--bottom-up", r#"{"row":0,"col":2}"#, "2,2"),
        ("--bottom-up", r#""c1""#, "2,2"),
    ] {
        let record = format!(r#"{{"board":[1,1,0,2,2,0,0,0,0],"move":{written}}}"#);
        shell(&format!(
            "boardstate review --start-key board --moves-key move {option} -b '{record}' | cut -f4,5"
        ))
        .gives(0, &format!("{at}\tbest"));
    }
    read(r"0 1 2 3\n0 1 2 3", "replay --by-column")
        .gives(0, "[[1,2,0],[2,0,0],[1,0,0]]\n[[1,2,0],[2,0,0],[1,0,0]]");
    read("0 0 2", "replay --gravity --by-column --bottom-up").gives(0, "[[0,0,0],[2,0,0],[1,0,1]]");
    read(r"row,col\n0,2", "replay --by-column").gives(0, "[[0,0,1],[0,0,0],[0,0,0]]");
}

#[test]
fn a_start_has_the_size_of_the_game() {
    shell("boardstate replay -k 4 --start XO../..../..../.... -b 2,2").gives(2, "");
}

#[test]
fn the_letter_o_is_no_mark_where_it_may_be_a_column() {
    let wide = "replay --size 1x15 -k 4 --gravity";
    read("o a o b", wide).gives(2, "").says(&["[ambiguous]"]);
    read("O: a X: b", wide).gives(0, "[[2,1,0,0,0,0,0,0,0,0,0,0,0,0,0]]");
    read("O a X b", "replay --gravity").gives(0, "[[0,0,0],[0,0,0],[2,1,0]]");
}

#[test]
fn a_game_is_played_from_its_start() {
    let records = r#"{"board":"XX./OO./X..","move":[1,2]}
{"board":"XX./OO./...","move":"0 2"}
{"board":"XX./OO./...","move":"undo"}
{"board":"XX./.../...","move":8}
{"move":8}"#;
    with_input("replay --start-key board --moves-key move --keep-going ", records)
        .gives(2, "winner-with-empty-spaces\nwinner-with-empty-spaces\ninvalid\ninvalid\ninvalid")
        .says(&["nothing-to-undo", "turn-order", "no key `board`"]);
    shell("boardstate replay --marks .,R,Y --start .../.../RY. --gravity -f matrix -b 01 -b 2")
        .gives(0, "[[0,0,0],[1,2,0],[1,2,0]]\n[[0,0,0],[0,0,0],[1,2,1]]");
    shell(
        "boardstate replay --legal --json --start X../.../... -b 4 | boardstate replay -f matrix",
    )
    .gives(0, "[[1,0,0],[0,2,0],[0,0,0]]");
    with_input("replay", r#"{"board":"XX./OO./...","moves":[[0,2]]}"#)
        .gives(2, "")
        .says(&["ambiguous", "--start-key"]);
}

#[test]
fn column_letters_may_leave_out_i() {
    shell("boardstate replay --size 1x10 -k 2 --skip-i -f matrix -b 'h1 j1'")
        .gives(0, "[[0,0,0,0,0,0,0,1,2,0]]");
    shell("boardstate replay --size 1x10 -k 2 --skip-i -b i1").gives(2, "").says(&["no column I"]);
}

#[test]
fn moves_from_a_spreadsheet_are_one_game() {
    with_input("replay -f matrix", "row,col\n0,0\n1,1\n,\n,\n2,2")
        .gives(0, "[[1,0,0],[0,2,0],[0,0,1]]");
    with_input("replay --csv --moves-key a..c -f matrix", "a,b,c\n0,4,\n\"2,2\",,")
        .gives(0, "[[1,0,0],[0,2,0],[0,0,0]]\n[[0,0,0],[0,0,0],[0,0,1]]");
    with_input("replay --csv -f matrix", "moves\n\"[0, 4]\"\n\"[(0, 0), (1, 1)]\"")
        .gives(0, "[[1,0,0],[0,2,0],[0,0,0]]\n[[1,0,0],[0,2,0],[0,0,0]]");
}

#[test]
fn the_turn_follows_the_moves_if_o_began() {
    for game in ["(;GM[4]SZ[9]AB[aa]AW[ca];W[ee];B[ff])", "O:4 X:0"] {
        shell(&format!("boardstate replay --json -b '{game}'")).shows(0, &[r#""next":"o""#]);
    }
}

#[test]
fn the_moves_of_a_game_with_a_pass_name_their_marks() {
    shell("boardstate replay --legal --json -b '(;GM[4]SZ[5];B[cc];W[];B[aa])'")
        .shows(0, &[r#""moves":[[2,2,"X"],[0,0,"X"]]"#]);
}

#[test]
fn the_names_in_an_sgf_file_are_decoded_as_it_says() {
    let games =
        r"(;GM[4]CA[ISO-8859-1]PB[J\366rg])(;GM[4]CA[gb2312]PB[\325\305])(;GM[4]CA[latin1]PB[Zoë])";
    shell(&format!("printf '{games}' | boardstate replay --id-key PB --json"))
        .shows(0, &["Jörg", "张", "Zoë"]);
    shell(r"printf '(;GM[4]PB[J\366rg])' | boardstate replay --id-key PB")
        .gives(2, "")
        .says(&["UTF-8"]);
}
