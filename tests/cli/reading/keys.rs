//! The board, the id and the result under the keys of a record.

use super::BOARD;
use crate::{WON, read, shell, with_input};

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
