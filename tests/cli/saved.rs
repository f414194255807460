//! Input as people really save it, none of which may be lost in silence.

use crate::{Outcome, shell};

const WON: &str = "[[1,1,1],[2,2,0],[0,0,0]]";

/// Runs the command on what `printf` makes of the text, and prints matrices.
fn read(text: &str, options: &str) -> Outcome {
    shell(&format!("printf '{text}\\n' | boardstate {options} -f matrix"))
}

#[test]
fn underscores_may_stand_above_a_last_row_with_blanks() {
    read(r"X|O|_\n_|X|_\n | | ", "").gives(0, "[[1,2,0],[0,1,0],[0,0,0]]");
    read(r"_|_|O\n_|X|_\n |X| ", "").gives(0, "[[0,0,2],[0,1,0],[0,1,0]]");
    read(r"O | O | X\n_ | X | O\n | O | O", "").gives(2, "");
    read(r"X|O|_\n_|X|_\n | | ", "--size any -k 3").gives(2, "").says(&["--size"]);
}

#[test]
fn what_draws_nothing_is_skipped() {
    for start in [r"\033(B\033[m\017", r"\033]0;Spiel – läuft\a", r"\001\033[1m\002", r"\177"] {
        read(&format!(r"{start}X X X\nO O .\n. . ."), "").gives(0, WON);
    }
}

#[test]
fn half_a_surrogate_pair_leaves_the_other_escapes() {
    read(r#"{"r":"was XX./OO./... \\ud83d now\\nX X X\\nO O .\\n. . ."}"#, "--find --board-key r")
        .gives(0, WON);
}

#[test]
fn the_header_is_the_line_that_names_the_column() {
    for table in [
        r"board\tresult (x,o,draw)\nXXX/OO./...\tx",
        r"sep=;\nboard;result\nXXX/OO./...;x",
        r"```csv\nboard,result\nXXX/OO./...,x\n```",
        r"Club games, 2026\n\nboard,result\nXXX/OO./...,x",
    ] {
        read(table, "--csv").gives(0, WON);
    }
}

#[test]
fn a_table_loses_no_row() {
    read(r#"board,note\nXXX/OO./...,"oops\nOOO/XX./X..,a\nX../.../...,"fine""#, "--csv")
        .gives(2, "")
        .says(&["-:2:", "stray quote"]);
    read(r#"note,board\n"a ""b""\nc" ,XXX/OO./..."#, "--csv").gives(0, WON);
    read(r#"board,note\n"         ",\n ,"#, "--csv").gives(0, "[[0,0,0],[0,0,0],[0,0,0]]");
}

#[test]
fn fields_are_read_as_spreadsheets_write_them() {
    read(r"board\nX|X|X\\nO|O|.\\n.|.|.", "--csv").gives(0, WON);
    read(r"board;r\nXXX/OO./...;1,0", "--csv --expect-key r --answers x=1,o=-1").gives(0, WON);
    read(r"board,won,won\nXXX/OO./...,x,o", "--csv --expect-key won").gives(2, "").says(&["`won`"]);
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
fn every_record_of_a_stream_has_the_id_under_its_own_key() {
    let ids = |record: &str, options: &str| {
        let records = format!("for n in 1 2 3 4 5 6 7 8 9; do printf '{record}\\n' $n; done");
        shell(&format!("{records} | boardstate {options} --json | cut -c7 | tr -d '\\n'"))
            .gives(0, "123456789");
    };
    ids(r#"{"id":0,"n":%s,"board":[1,2,0,0,0,0,0,0,0]}"#, "--id-key n");
    ids(r#"{"run":{"n":%s},"board":[1,2,0,0,0,0,0,0,0]}"#, "--id-key run.n");
    ids(r#"{"n":%s,"moves":[0,1,2]}"#, "replay --id-key n");
    read(r"board\nXXX/OO./...", "--csv --id-key n").gives(2, "").says(&["--id-key"]);
}

#[test]
fn a_row_of_a_table_is_whole_or_refused() {
    read(r#"board\n""\nXXX/OO./..."#, "--csv --keep-going").gives(2, &format!("null\n{WON}"));
    read(r"board,note\nXXX/OO./...,,", "--csv").gives(2, "").says(&["3 fields", "row names"]);
    read(r"id,board\nZo\353,XXX/OO./...", "--csv").gives(2, "").says(&["not UTF-8"]);
    read(r"note,board\nZo\353,XXX/OO./...", "--csv").gives(0, WON);
}

#[test]
fn what_libraries_print_is_read() {
    read(r"~~~\nboard\nXXX/OO./...\n~~~", "--csv").gives(0, WON);
    read("[1, 1, 1, 2, 2, <NA>, <NA>, <NA>, <NA>]", "").gives(0, WON);
    read(r"<tf.Tensor: shape=(3, 3), dtype=int32, numpy=\narray([[1, 1, 1],\n [2, 2, 0],\n [0, 0, 0]], dtype=int32)>", "").gives(0, WON);
}

#[test]
fn an_error_beside_a_bold_cell_keeps_its_place() {
    read(r"| **X** | O | . |\n| . | X | . |\n| **O** | Q | O |", "")
        .says(&["-:3: `Q`", "| **O** | Q | O |\n              ^\n"]);
}

#[test]
fn a_hint_is_given_only_if_it_works() {
    read("4455", "--game connect4").says(&["hint:", "replay", "review"]);
    let no_hint = read(r"X X X\nO O .\n. . . X wins", "--find");
    assert!(!no_hint.err.contains("--size 2x3"), "{no_hint:?}");
}
