use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::{BINARY, shell};

/// Writes each line, and waits for its answer before the next.
fn converse(args: &[&str], exchanges: &[(&str, &str)]) {
    let mut child = Command::new(BINARY)
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut input, output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let (sender, answers) = mpsc::channel();
    std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
    for (question, expected) in exchanges {
        input.write_all(question.as_bytes()).unwrap();
        for line in expected.lines() {
            assert_eq!(
                answers.recv_timeout(Duration::from_secs(60)).as_deref(),
                Ok(line),
                "{question}"
            );
        }
    }
    drop(input);
    child.wait().unwrap();
}

#[test]
fn each_board_is_answered_while_the_input_stays_open() {
    let (won, open) = ("winner-with-empty-spaces", "no-winner-yet");
    let many = ("[[1,1,1],[2,2,0],[0,0,0]]\n".repeat(20), format!("{won}\n").repeat(20));
    converse(
        &["--keep-going"],
        &[
            (".........\r", open),
            ("\n{\"board\":[1,1,1,2,2,0,0,0,0]}\n", won),
            // After these the fast path is at work, and must not wait for more of its own form.
            (&many.0, &many.1),
            ("[[1]]\n", "invalid"),
            ("oops\n", "invalid"),
            ("XO./.../...\n", open),
            ("\nXXX\nOO.\n...\n\n", won),
        ],
    );
}

#[test]
fn each_move_is_answered_under_trace() {
    converse(
        &["replay", "--trace", "--size", "2"],
        &[
            ("0,0\n", "no-winner-yet"),
            ("1,1\n", "no-winner-yet"),
            ("0,1\n", "winner-with-empty-spaces"),
        ],
    );
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_with_the_code_so_far() {
    shell("{ boardstate 2> err < <(yes XXXOO....); echo $? > code; } | head -1; cat err code")
        .gives(0, "winner-with-empty-spaces\n0");
    shell("{ { echo '[]'; yes XXXOO....; } | boardstate --keep-going; echo $? > code; } | head -1; cat code").gives(0, "invalid\n2");
    shell("{ boardstate generate --game gomoku --all 2> err; echo $? > code; } | head -c1; cat err code").gives(0, "{0");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for command in ["-b XXXOO....", "replay -b 041", "generate", "man", "--help"] {
        shell(&format!("boardstate {command} > /dev/full"))
            .gives(2, "")
            .says(&["cannot write", "space"]);
    }
}

#[test]
fn a_quiet_run_ends_when_no_one_reads_its_complaints() {
    shell(
        "{ yes XXXOO.... | boardstate -q --expect o 2>&1; echo $? > code; } | head -c1; cat code",
    )
    .gives(0, "b1");
}

#[test]
fn a_first_line_of_two_bytes_is_answered() {
    converse(&["--size", "1"], &[("X\n", "winner-no-empty-spaces")]);
}

#[test]
fn under_lines_each_line_is_answered_at_once() {
    let lines = ["[1,1,1,2,2,0,0,0]\n", "\n", "[[1,1,1],\n", "XO.\n", "# a note\n", "[] []\n"];
    let mut exchanges: Vec<_> = lines.into_iter().map(|line| (line, "invalid")).collect();
    exchanges.push(("XXXOO....\n", "winner-with-empty-spaces"));
    converse(&["--lines", "--keep-going"], &exchanges);
    converse(
        &["replay", "--lines", "--keep-going"],
        &[
            ("4\n", "no-winner-yet"),
            ("4\n", "no-winner-yet"),
            ("\n", "invalid"),
            ("[[0,0]] [[1,1]]\n", "invalid"),
        ],
    );
}

#[test]
fn each_row_of_a_table_is_answered_at_once() {
    converse(
        &["--csv"],
        &[("board\nXXXOO....\n", "winner-with-empty-spaces"), (".........\n", "no-winner-yet")],
    );
}

#[test]
fn a_process_that_is_kept_open_never_fills_its_standard_error() {
    let bad = "seq 2000 | sed 's/.*/XXXOOO.../' | boardstate --lines --keep-going";
    let piped = shell(bad).shows(2, &["invalid"]);
    assert_eq!(piped.out.lines().count(), 2000);
    assert!(piped.err.len() <= 4096 && piped.err.contains("two-winners"));
    assert!(piped.err.lines().last().unwrap().contains("no more messages"));
    shell(&format!("{bad} > log 2> errors; grep -c two-winners errors")).gives(0, "2000");
}

#[test]
fn standard_error_is_not_capped_in_the_pipe_of_the_answers() {
    shell("seq 500 | sed 's/.*/XO......./' | boardstate --lines --keep-going --expect x 2>&1 | grep -c expected")
        .gives(1, "500");
}
