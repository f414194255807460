//! Games that are given as runs of boards.

use crate::{Outcome, shell, with_input};

/// The boards have spaces between them.
fn follow(options: &str, boards: &str) -> Outcome {
    with_input(&format!("replay --from-boards {options}"), &boards.replace(' ', "\n"))
}

/// The last board of each game, or `null`.
fn endings(options: &str, boards: &str) -> String {
    let out = follow(&format!("-f matrix --keep-going {options}"), boards).out;
    out.trim_end().replace(['[', ']', ','], "").replace('\n', " ")
}

#[test]
fn the_moves_are_listed_if_the_game_starts_from_the_empty_board() {
    follow("--json", "......... ....X.... ....X.... O...X.... O.X.X.O..")
        .shows(0, &[r#""moves":[[1,1],[0,0],[0,2],[2,0]]}"#]);
    follow("--json --first o", "X...O....").shows(0, &[r#""moves":[[1,1,"O"],[0,0,"X"]]}"#]);
    assert!(
        !follow("--json", "XX.O..... XX.OO....").shows(0, &["no-winner-yet"]).out.contains("moves")
    );
}

#[test]
fn a_board_that_does_not_follow_has_the_kind_its_line_and_its_cells() {
    for (boards, kind, cells) in [
        ("X........ O........", "cell-taken", "0,0 was X and is now O"),
        ("X........ XX.......", "turn-order", "0,1 has a new X"),
        ("XO....... XO..X...X", "turn-order", "1,1 has a new X; 2,2 has a new X"),
        ("XO....... .O.......", "unreachable", "0,0 has lost its X"),
        ("X........ XOX.OX...", "unreachable", "0,1 has a new O"),
        ("XXXOO.... XXXOO...O", "game-over", "2,2 has a new O"),
        ("XX.OO.... XXXOO...O", "game-over", "2,2 has a new O"),
        ("XXXOO.... XX.OO....", "game-over", "0,2 has lost its X"),
    ] {
        follow("", boards).gives(2, "").says(&["-:2:", &format!("[{kind}]"), cells]);
    }
    follow("", "XXX......").gives(2, "").says(&["[turn-order]"]);
}

#[test]
fn two_marks_in_one_column_are_played_in_turn() {
    let gravity = "--size 3 --gravity --json";
    follow(gravity, ".../O../X..").shows(0, &[r#""moves":[[2,0],[1,0]]"#]);
    follow(gravity, ".../X../O..").gives(2, "").says(&["[floating]", "--first o"]);
    follow(&format!("{gravity} --first any"), ".../X../O..")
        .shows(0, &[r#"[[2,0,"O"],[1,0,"X"]]"#]);
    follow(gravity, "X../.../...").gives(2, "").says(&["[floating]", "--bottom-up"]);
}

#[test]
fn an_error_names_first_while_only_the_rules_say_who_began() {
    for boards in ["......... O........", "XO....... XOO......", "OOX......"] {
        follow("", boards).gives(2, "").says(&["--first o"]);
        follow("--first o", boards).gives(0, "no-winner-yet");
    }
    follow("--first any", "O........ O...X....").gives(0, "no-winner-yet");
    assert!(!follow("", "X........ XX.......").err.contains("--first"));
}

#[test]
fn a_game_ends_where_the_boards_begin_anew() {
    assert_eq!(endings("", "X........ ......... ......... ....X...."), "100000000 000010000");
    assert_eq!(endings("", "XXXOO.... ........X ....O...X"), "111220000 000020001");
    assert_eq!(endings("", "X........ O........ OX....... ......... ....X...."), "null 000010000");
    assert_eq!(endings("", "XX.OO.... XXXOO.... XXXOOO... X........"), "null 100000000");
}

#[test]
fn a_game_ends_with_its_id_and_has_the_claim_of_its_last_record() {
    let options = "--csv --id-key game --expect-key winner";
    let log = |winner: &str| {
        format!("game,board,winner 1,XX.OO....,none 1,XXXOO....,{winner} 2,XO.......,ongoing")
    };
    follow(options, &log("X")).gives(0, "winner-with-empty-spaces\nno-winner-yet");
    follow(&format!("-q {options}"), &log("O")).gives(1, "");
    let ids = "--csv --id-key game";
    assert_eq!(
        endings(ids, "game,board 1,X........ 2,.X....... 1,XO......."),
        "100000000 010000000 null"
    );
    assert_eq!(endings(ids, "game,board 1,X........ ,XO......."), "null");
}

#[test]
fn one_path_cannot_name_two_players() {
    let log = "a,b,board\nnew,old,X........\nold,new,XO.......";
    let review = |paths: &str| {
        with_input(&format!("review --from-boards --csv --json --players {paths}"), log)
    };
    review("a,b").shows(0, &[r#""player":"x","name":"old""#]);
    review("a").gives(2, "").says(&["one path for X"]);
}

#[test]
fn the_trace_of_a_game_gives_that_game_back() {
    for (rules, moves) in [
        ("--game connect4", "3 3 4 2 5 6 4 4"),
        ("--game renju", "f8 a1 g8 a3 h9 a5 h10 a7 h8"),
        ("--first o", "4 0 8 2 1"),
    ] {
        let replay = format!("boardstate replay {rules} --legal --json --trace");
        let trace = shell(&format!("{replay} -b '{moves}'")).shows(0, &["moves"]).out;
        shell(&format!("{replay} --from-boards -b '{trace}'")).gives(0, trace.trim_end());
        let last = trace.lines().last().unwrap();
        let verdict = last.split("\"board\"").next().unwrap();
        shell(&format!("boardstate replay {rules} --json --from-boards -b '{last}'"))
            .shows(0, &[verdict]);
    }
}

#[test]
fn boards_are_read_with_the_options_of_the_main_command() {
    follow("--by-column --marks .,A,B --json", ".A....... .AB......")
        .shows(0, &[r#""moves":[[1,0],[2,0]]"#]);
    let planes = "[[[1,1,0],[0,0,0],[0,0,0]],[[0,0,0],[1,1,0],[0,0,0]]]";
    let record = format!(r#"{{"obs":{planes},"action":2}}"#);
    follow("--board-key obs --planes x,o", &record).gives(0, "no-winner-yet");
    with_input("replay --start-key obs --planes x,o --moves-key action", &record)
        .gives(0, "winner-with-empty-spaces");
}

#[test]
fn a_transcript_is_a_fixture() {
    let transcript = r"X X .\nO O .\n. . .\nYour move: 3\nX X X\nO O .\n. . .\nX wins!\n";
    let files = format!(
        "echo --find > .args; echo replay --from-boards > top.args; printf '{transcript}' > top.txt; echo replay > moves.args; echo 4 0 > moves.txt; echo --per-record game >> moves.args"
    );
    shell(&format!(
        "{files}; boardstate check --bless . > /dev/null && cat top.expected moves.expected"
    ))
    .gives(0, "winner-with-empty-spaces\tx\t0,0 0,1 0,2\nno-winner-yet\t-\t-");
}

#[test]
fn boards_that_are_taken_for_moves_get_a_hint() {
    for input in [
        "X . .\n. . .\n. . .",
        "[0,0,0,0,1,0,0,0,0]",
        "[[0,0,0],[0,0,0],[0,0,0]]",
        r#"{"obs":"X../.../..."}"#,
    ] {
        with_input("review", input).gives(2, "").says(&["pass --from-boards\n"]);
    }
    with_input(
        "replay",
        "1\n\n1 | 2 | 3\n4 | X | 6\n7 | 8 | 9\nYou: 1 | 2 | O\n4 | X | 6\n7 | 8 | 9",
    )
    .says(&["--from-boards"]);
    for moves in ["4 4 0", "[0,1,2,3,4,5,6,7,8]", r#"{"moves":[4,4],"board":"X../.../..."}"#] {
        assert!(!with_input("replay", moves).gives(2, "").err.contains("--from-boards"), "{moves}");
    }
    for option in ["--find", "--board-key obs"] {
        with_input(&format!("replay {option}"), "4").gives(2, "").says(&["--from-boards"]);
    }
}

#[test]
fn a_key_to_the_cells_begins_no_game() {
    let follow = |boards: &str| {
        with_input("replay --from-boards --find -f matrix", &boards.replace(' ', "\n"))
    };
    follow("123/456/789 X../.../... 123/456/789 X../.O./... 123/456/789")
        .gives(0, "[[1,0,0],[0,2,0],[0,0,0]]");
    follow("X../.../... 123/456/789 O../.X./...").gives(2, "").says(&["[cell-taken]"]);
    follow("X89/456/123 789/456/123 789/4X6/123")
        .gives(0, "[[1,0,0],[0,0,0],[0,0,0]]\n[[0,0,0],[0,1,0],[0,0,0]]");
}

#[test]
fn a_move_after_the_end_is_not_blamed_on_the_first_player_alone() {
    with_input("replay --from-boards", "X../O../...\nXX./OO./...\nXXX/OO./O..")
        .gives(2, "")
        .says(&["[game-over]", "played on after the end; but if O began"]);
}

#[test]
fn boards_with_strange_marks_do_not_vanish_after_an_empty_one() {
    for later in [
        "×|×|×\n○|○|6\n7|8|9",
        "Х . .\n. . .\n. . .",
        "P1|2|3\n4|P2|6\n7|8|9",
        "⚪⚪⚪\n⚪🔴⚪\n⚪⚪🟡",
    ] {
        with_input("replay --from-boards --find", &format!("1|2|3\n4|5|6\n7|8|9\n\n{later}"))
            .gives(2, "")
            .says(&["[mark]"]);
    }
}
