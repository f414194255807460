//! Saying where the board is: paths, tables, planes, lines and a log's own results.

use crate::{Outcome, WON, read, shell};

const BOARD: &str = "[[1,2,0],[0,1,2],[0,0,1]]";

fn with_input(options: &str, input: &str) -> Outcome {
    shell(&format!("boardstate {options} <<'END'\n{input}\nEND"))
}

#[test]
fn a_path_leads_through_objects_and_lists_unless_a_key_has_its_name() {
    let record =
        format!(r#"{{"a.b":"XO/.X","steps":[7,{{"view":{{"board":{BOARD}}}}}],"a":{{"b":0}}}}"#);
    for path in ["steps.1.view.board", "steps.-1.view.board"] {
        with_input(&format!("-f matrix --board-key {path}"), &record.repeat(9))
            .gives(0, [BOARD; 9].join("\n").as_str());
    }
    with_input("-f matrix --size 2 --board-key a.b", &record).gives(0, "[[1,2],[0,1]]");
    with_input("", &record).gives(2, "").says(&["--board-key steps.1.view.board"]);
}

#[test]
fn a_string_is_read_as_a_file_or_searched() {
    let replies = r#"{"text":"Now:\nX O .\n. X O\n. . X\n\nYour move"}
{"text":"It was X../.../..., and is [[1,2,0],[0,1,2],[0,0,1]]."}
{"text":"X . .\n. . .\n. . .\n\nX O .\n. X O\n. . X"}
{"text":"I resign."}"#;
    with_input("-f matrix --keep-going --board-key text", replies)
        .gives(2, &format!("{BOARD}\nnull\nnull\nnull"))
        .says(&["-:3: the string holds more than one board", "--find"]);
    with_input("-f matrix --keep-going --board-key text --find", replies)
        .gives(2, &format!("{BOARD}\n{BOARD}\n{BOARD}\nnull"))
        .says(&["-:4: no board"]);
}

#[test]
fn each_row_of_a_table_is_a_record_with_its_own_line() {
    let table = format!(
        "\n ID ;Board;note\n\ng1;\"X O .\n. X O\n. . X\";\"a \"\"b\"\"\"\n;;\ng2;{BOARD};\ng3;XX;\ng4;{BOARD}\n\ng5;{BOARD};\"open\ng6;{BOARD};"
    );
    let outcome = with_input("--csv --json --keep-going", &table).shows(2, &[]);
    let summary = outcome.out.lines().map(|line| {
        let answer: serde_json::Value = serde_json::from_str(line).unwrap();
        format!("{} {} {}", answer["id"], answer["winner"], answer["error"]["line"])
            .replace('"', "")
    });
    assert!(
        summary.eq(["g1 x null", "g2 x null", "g3 null 9", "g4 null 10", "g5 null 12"]),
        "{outcome:?}"
    );
    outcome.says(&["2 fields, but the header has 3", "never closed"]);
}

#[test]
fn a_run_of_columns_has_a_cell_in_each() {
    let options = "--csv --size 2 -f matrix --board-key a..d";
    with_input(options, "a,b,c,d\n,,,\nx,,,o").gives(0, "[[0,0],[0,0]]\n[[1,0],[0,2]]");
    with_input(options, "n\tA\tB\tC\tD\n\t\t\t\t\n1\t\tx\t\t").gives(0, "[[0,1],[0,0]]");
    with_input(options, "w,x,y,z\n1,1,1,1").gives(2, "").says(&["`a`", "`w`, `x`", "--board-key"]);
    with_input(options, "a,b,a,d\n1,1,1,1").gives(2, "").says(&["two columns"]);
}

#[test]
fn planes_and_channels_are_read_in_any_nesting() {
    for (options, input) in [
        ("--planes x,o", "[[[1,0],[0,0]],[[0,1],[0,0]]]"),
        ("--planes x,o", "[[[[1,0],[0,0]],[[0,1],[0,0]]]]"),
        ("--planes -,O,X", "[[9,9,9,9],[False,True,False,False],[True,False,False,False]]"),
        ("--planes empty,x,o", "[0,0,1,1, 1,0,0,0, 0,1,0,0]"),
        ("--channels x,o --bottom-up", "[[[0. 0.]\n [0. 0.]]\n\n [[1. 0.]\n [0. 1.]]]"),
        ("--channels o,x --csv", "board\n\"[[[0,1],[1,0]],[[0,0],[0,0]]]\""),
    ] {
        with_input(&format!("--size 2 -f matrix {options}"), input).gives(0, "[[1,2],[0,0]]");
    }
    for (options, input, kind) in [
        ("--planes x,o", "[[[1,0],[0,0]],[[1,0],[0,0]]]", "mark"),
        ("--planes x,o", "[[[2,0],[0,0]],[[0,0],[0,0]]]", "mark"),
        ("--planes x,o,empty", "[[[1,0],[0,0]],[[0,1],[0,0]],[[0,0],[1,0]]]", "mark"),
        ("--planes x,o", "[[[1,0],[0,0]],[[0,1],[0]]]", "shape"),
        ("--planes x,o", "XO/..", "shape"),
    ] {
        with_input(&format!("--size 2 {options} --expect {kind}"), input).gives(0, "invalid");
    }
}

#[test]
fn a_record_is_held_to_its_own_result() {
    let log = r#"{"board":"XXXOO....","r":{"v":1.0}}
{"board":"XXXOO....","r":{"v":"1"}}
{"board":"XOXXOOOXX","r":{"v":0}}
{"board":"X........","r":{"v":0}}
{"board":"XXXOO....","r":{"v":"x"}}
{"board":"XXXOO...."}"#;
    let outcome = with_input("-q --expect-key r.v --answers x=1,o=-1,draw=0", log).gives(1, "");
    assert!(outcome.err.lines().map(|line| &line[12..15]).eq(["-:4", "-:5", "-:6"]), "{outcome:?}");
    with_input("--expect-key e", r#"{"board":"XXXOOO...","e":"two-winners"}"#).gives(0, "invalid");
    shell(r"printf 'a,won\n0 3 1 4 2,True\n0 3,True\n' > g.csv
        echo 'replay --csv --moves-key a --expect-key won --answers x=true' > g.args; boardstate check g.csv")
        .shows(1, &["g.csv:3", "1 passed, 1 failed"]);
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
fn half_a_surrogate_pair_leaves_the_other_escapes() {
    read(r#"{"r":"was XX./OO./... \\ud83d now\\nX X X\\nO O .\\n. . ."}"#, "--find --board-key r")
        .gives(0, WON);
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
fn a_hint_is_given_only_if_it_works() {
    read("4455", "--game connect4").says(&["hint:", "replay", "review"]);
    let no_hint = read(r"X X X\nO O .\n. . . X wins", "--find");
    assert!(!no_hint.err.contains("--size 2x3"), "{no_hint:?}");
}
