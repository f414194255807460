//! The main job through the real binary, with no shell, so that it runs on any system.

use assert_cmd::Command;
use assert_cmd::assert::Assert;

fn judge(input: &str) -> Assert {
    Command::new(env!("CARGO_BIN_EXE_boardstate")).write_stdin(input).assert()
}

#[test]
fn each_of_the_four_states_is_printed_for_json_and_for_a_grid() {
    for (json, grid, state) in [
        ("[[1,2,1],[2,1,2],[2,1,1]]", "XOX\nOXO\nOXX\n", "winner-no-empty-spaces\n"),
        ("[[1,2,0],[0,1,2],[0,0,1]]", "X O .\n. X O\n. . X\n", "winner-with-empty-spaces\n"),
        ("[[1,2,1],[1,2,2],[2,1,1]]", "1,2,1\r\n1,2,2\r\n2,1,1", "no-winner-no-empty-spaces\n"),
        ("[[1,2,0],[0,0,0],[0,0,0]]", "X|O| \n | | \n | | \n", "no-winner-yet\n"),
    ] {
        judge(json).success().stdout(state).stderr("");
        judge(grid).success().stdout(state).stderr("");
    }
}

#[test]
fn a_wrong_shape_gets_no_verdict_and_is_named() {
    for (input, shape) in [
        ("[[1,1],[2,0]]", "2x2"),
        ("[[1,1,1,1],[2,2,2,0],[0,0,0,0],[0,0,0,0]]", "4x4"),
        ("XXX\nOO.\n", "2x3"),
        ("XXX\nOO.\n...\n...\n", "4x3"),
        ("XXX.\nOO..\n....\n", "3x4"),
        ("[1,1,1,2,2,0,0,0]", "1x8"),
        ("[[1,1,1],[2,2],[0,0,0]]", "ragged"),
        ("[]", "no cells"),
    ] {
        let failure = judge(input).code(2).stdout("");
        let message = String::from_utf8_lossy(&failure.get_output().stderr);
        assert!(message.contains(shape) && message.contains("[shape]"), "{message}");
    }
}
