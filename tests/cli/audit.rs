use crate::shell;

#[test]
fn a_right_program_passes_however_it_buffers() {
    shell("boardstate audit -- boardstate").shows(0, &["\n5478 passed, 0 failed\n"]);
    shell("boardstate audit --game connect4 --send flat -- sh -c 'cat > all; boardstate --game connect4 all'").shows(0, &[" 0 failed"]);
    shell("boardstate audit --each --size 2 -- boardstate --size 2").shows(0, &[" 0 failed"]);
    shell("boardstate audit -- sh -c 'sleep 600 & boardstate'").shows(0, &[" 0 failed"]);
}

#[test]
fn failures_are_counted_by_group_and_saved_as_a_fixture() {
    let calls_draws_ongoing = "sh -c 'boardstate | sed s/^no-winner.*/ongoing/'";
    let outcome =
        shell(&format!("boardstate audit --report json -- {calls_draws_ongoing}")).shows(1, &[]);
    let report: serde_json::Value = serde_json::from_str(&outcome.out).unwrap();
    assert_eq!((&report["passed"], &report["failed"]), (&5_462.into(), &16.into()));
    let groups = report["groups"].as_array().unwrap();
    assert!(groups.contains(&serde_json::json!({"name": "draws", "passed": 0, "failed": 16})));
    assert!(
        groups.contains(&serde_json::json!({"name": "last-cell wins", "passed": 62, "failed": 0}))
    );
    shell(&format!(
        "boardstate audit --save bad -- {calls_draws_ongoing} > log; boardstate check bad"
    ))
    .gives(0, "16 passed, 0 failed");
}

#[test]
fn a_program_may_answer_in_its_own_words_and_two_may_be_the_same() {
    let program = "sh -c 'boardstate -f tsv | cut -f2 | tr xo- 120'";
    shell(&format!("boardstate audit --answers x=1,o=2,draw=0,ongoing=0 -- {program}"))
        .shows(0, &["5478 passed"]);
    shell(&format!("boardstate audit --answers x=2,o=1,draw=0,ongoing=0 -- {program}"))
        .shows(1, &["4536 passed, 942 failed", "expected: `2`"]);
    shell(&format!("boardstate audit -- {program}")).shows(1, &["unknown answer", "--answers"]);
}

#[test]
fn each_way_to_misbehave_is_named() {
    for (program, named) in [
        ("head -3 | boardstate", "missing answers: 5475"),
        ("boardstate; echo draw", "extra answer"),
        ("yes", "extra answer"),
        ("boardstate; exit 3", "non-zero exit"),
        ("echo it broke >&2; kill -9 $$", "it broke"),
    ] {
        shell(&format!("boardstate audit -- sh -c '{program}'")).shows(1, &[named]);
    }
    for program in ["sleep 600", "yes >&2", "cat /dev/zero", "exec <&- >&- 2>&-; sleep 600"] {
        shell(&format!("boardstate audit --timeout 0.3 -- sh -c '{program}'"))
            .shows(1, &["time-out"]);
    }
    shell("boardstate audit --each --timeout 0.3 -- sleep 600").shows(1, &["time-out"]);
    shell("boardstate audit -- ./nothing").gives(2, "").says(&["cannot start"]);
}

/// The program's child holds a named pipe open, so its reader ends only when that child has. After a
/// time-out the program runs again, and may say its word a second time.
#[test]
fn a_time_out_or_an_interrupt_ends_the_whole_process_group() {
    let program = "sh -c '{ echo began; sleep 600; } > held & sleep 600'";
    shell(&format!("mkfifo held; boardstate audit --timeout 2 -- {program} > log & uniq held"))
        .gives(0, "began");
    shell(&format!("mkfifo held; boardstate audit --timeout 600 -- {program} & {{ read word; kill $!; cat; echo $word; }} < held")).gives(0, "began");
}

#[test]
fn the_last_move_is_sent_and_saved() {
    // Each unfinished position has a move for each empty cell: 9 + 8 * 9 + 7 * 72 + 6 * 252 +
    // 5 * 756 + 4 * 1,140 + 3 * 1,372 + 2 * 696 + 222.
    shell("boardstate audit --last-move -- boardstate").shows(0, &["\n16167 passed, 0 failed"]);
    shell("boardstate audit --last-move --size 2 --send flat -- sh -c 'cat > sent'; head -2 sent")
        .shows(0, &["\n1 0 0 0 0 0\n0 1 0 0 0 1\n"]);
    let misses_middles = r#"awk '{ print $10 == 1 && $11 == 1 ? "0 0 0 0 0 0 0 0 0" : substr($0, 1, 17) }' | boardstate"#;
    shell(&format!(
        "cat > check <<'END'\n{misses_middles}\nEND
        boardstate audit --last-move --send flat --save bad -- sh check | grep sent:
        grep -vc '\"move\":.1,1.}}$' bad
        boardstate audit --last-move --send flat --boards bad -- sh check | tail -1 | cut -c-9
        boardstate check bad > log"
    ))
    .shows(0, &[" 1 1\n0\n0 passed,"]);
}

#[test]
fn a_file_of_boards_takes_the_place_of_generated_ones() {
    let boards = "printf 'XXX/OO./...\\nX../.../...\\n' > b;";
    shell(&format!("{boards} boardstate audit --boards b -- sed s/.*/ongoing/"))
        .shows(1, &["1 passed, 1 failed"]);
    shell(&format!("{boards} boardstate audit --boards b --last-move -- boardstate"))
        .shows(0, &["4 passed"]);
    shell(": > b; boardstate audit --boards b -- boardstate").gives(2, "").says(&["no board"]);
    shell("echo XX/OO > b; boardstate audit --boards b -- boardstate")
        .gives(2, "")
        .says(&["b:1", "2x2"]);
}

#[test]
fn tap_and_junit_have_a_test_for_each_group_and_fail_for_a_bad_run() {
    shell("boardstate audit --report tap -- sed s/.*/ongoing/").shows(
        1,
        &[
            "not ok 1 - X wins across\n# 207 of 207",
            "\nok 11 - unfinished games\n# 1 passed, 10 failed\n1..11\n",
        ],
    );
    shell("boardstate audit --report junit -- sh -c 'boardstate; exit 3'")
        .shows(1, &[r#"tests="12" failures="1""#, "non-zero exit"]);
}

#[test]
fn a_crash_is_blamed_on_a_board_that_causes_it_and_on_no_group() {
    let audit = |program: &str| {
        let outcome = shell(&format!(
            ": > bad; boardstate audit --report json --save bad -- sh -c '{program}'; cat bad"
        ));
        serde_json::from_str::<serde_json::Value>(&outcome.out).unwrap()
    };
    // It loses most of its output, and is cut off in the middle of a word.
    let report = audit(
        "cat > in; grep -q 1,1,1.,.2,2,0.,.0,0,0 in || exec boardstate in; boardstate in | head -c20; exit 9",
    );
    assert_eq!(report["smallest"], serde_json::json!([[1, 1, 1], [2, 2, 0], [0, 0, 0]]));
    assert_eq!(
        report["groups"],
        serde_json::json!([{"name": "unfinished games", "passed": 1, "failed": 0}])
    );
    assert_eq!(report["failed"], 5_477);

    let report = audit("cat > in; [ $(wc -l < in) -lt 3000 ] && boardstate in");
    assert!(
        report["smallest"].is_null() && report["problems"].to_string().contains("alone"),
        "{report}"
    );
}

#[test]
fn under_nohup_a_hang_up_does_not_end_it() {
    shell("mkfifo began go; nohup boardstate audit -- sh -c 'echo > began; read word < go; exec boardstate' > log 2>&1 &
        read word < began; kill -HUP $!; echo > go; wait $!; tail -1 log")
    .gives(0, "5478 passed, 0 failed");
}

#[test]
fn a_program_gets_its_own_marks() {
    for (marks, sent) in [("' ,X,O'", r#"[["X","O"," "],"#), (",1,-1", "[[1,-1,null],")] {
        shell(&format!(
            "boardstate audit --marks {marks} -- sh -c \"tee sent | boardstate --marks {marks}\" && cat sent"
        ))
        .shows(0, &["5478 passed", sent]);
        shell(&format!("boardstate audit --marks {marks} --send flat -- cat")).gives(2, "");
    }
}

#[test]
fn boards_and_moves_go_the_way_that_the_program_keeps_them() {
    let sent = |options: &str| {
        shell(&format!(
            "echo '{{\"board\":\".../XO.\",\"move\":[1,1]}}' > one
            boardstate audit --size 2x3 -k 3 --boards one --last-move {options} -- sh -c 'cat > sent' > log; cat sent"
        ))
    };
    sent("--bottom-up").gives(0, r#"{"board":[[1,2,0],[0,0,0]],"move":[0,1]}"#);
    sent("--by-column --bottom-up").gives(0, r#"{"board":[[1,0],[2,0],[0,0]],"move":[1,0]}"#);
    sent("--by-column --send flat").gives(0, "0 1 0 2 0 0 1 1");
    sent(r#"--marks '"",X,"0"'"#).gives(0, r#"{"board":[["","",""],["X","0",""]],"move":[1,1]}"#);
    for (options, answer) in
        [("--by-column", "2,0"), ("--by-column", "6"), ("--bottom-up", "2,2"), ("--bottom-up", "8")]
    {
        shell(&format!("echo XX./OO./... > one; boardstate audit --player x --boards one {options} -- echo {answer}"))
            .shows(0, &["1 passed"]);
    }
}

#[test]
fn a_program_that_is_out_of_step_gets_no_table_and_no_board() {
    let report = shell("boardstate audit -- sh -c 'echo Welcome; boardstate'").shows(1, &[]).out;
    assert!(report.starts_with("The program is out of step"), "{report}");
    assert!(!report.contains("draws") && !report.contains("sent:"), "{report}");
    for program in ["echo ongoing; echo Bye", "echo Welcome; echo ongoing"] {
        shell(&format!(
            "echo X........ > one; boardstate audit --each --boards one -- sh -c '{program}'"
        ))
        .shows(1, &["extra answer", "1 passed, 0 failed"]);
    }
}

#[test]
fn the_option_that_fits_the_program_is_named() {
    shell("boardstate audit -- sh -c 'head -1 | boardstate'").shows(1, &["--each"]);
    let player = |first: u8| {
        shell(&format!("boardstate audit --player o --send flat -- awk '{{ for (i = 1; $i; i++); print i - 1 + {first} }}'")).out
    };
    assert!(player(1).contains("--one-based") && !player(0).contains("--one-based"));
}

#[test]
fn that_no_answer_was_understood_comes_first() {
    let report = shell("boardstate audit -- sed s/.*/False/").shows(1, &["--answers"]).out;
    assert!(report.starts_with("No answer was understood: `False`") && !report.contains("draws"));
}

#[test]
fn time_spent_stopped_is_not_the_programs() {
    shell(
        "boardstate audit --timeout 2 -- sh -c 'touch began; until [ -e go ]; do sleep 0.1; done; exec boardstate' &
        until [ -e began ]; do sleep 0.1; done
        kill -STOP $!; sleep 2.5; kill -CONT $!; touch go; wait $!",
    )
    .shows(0, &["5478 passed"]);
}

#[test]
fn a_program_that_is_stopped_for_the_terminal_is_no_time_out() {
    let report = shell("boardstate audit -- sh -c 'kill -TTOU $$'").shows(1, &["the terminal"]);
    assert!(!report.out.contains("time-out"));
}

#[test]
fn an_interrupt_that_was_ignored_stays_ignored() {
    shell("trap '' INT QUIT; boardstate audit -- sh -c 'kill -INT $PPID; kill -QUIT $PPID; exec boardstate'")
        .shows(0, &["5478 passed"]);
}

#[test]
fn an_answer_is_the_same_word_as_in_a_log() {
    for answer in ["1", "1.0", r#"\"1\""#, r#"\"X\""#] {
        shell(&format!(
            "echo XXXOO.... | boardstate audit --boards - --answers x=1,o=2 -- echo {answer}"
        ))
        .shows(0, &["1 passed, 0 failed"]);
    }
    let unknown = shell(r#"boardstate --expect-key r -b '{"board":"XXXOO....","r":"won"}'"#);
    assert!(unknown.says(&["--answers"]).err.len() < 140);
}

#[test]
fn a_folder_of_fixtures_is_read_as_check_reads_it() {
    let folder = "mkdir -p f/more; echo '--marks .,R,Y' > f/.args; echo RRR/YY./... > f/won.txt
        printf 'XO.......\\nXXXOOO...\\n' > f/more/two.txt; printf 'no-winner-yet\\ninvalid' > f/more/two.expected
        echo 4 > f/game.txt; echo replay > f/game.args
        echo R./.. > f/small.txt; echo --size 2 > f/small.args;";
    shell(&format!("{folder} boardstate audit --boards f -- sed s/.*/ongoing/")).shows(
        1,
        &[
            "fixture:  f/won.txt:1",
            "fixtures of moves passed over: 1",
            "fixtures of another game passed over: 1",
            "bad boards passed over: 1, such as f/more/two.txt:2",
            "1 passed, 1 failed",
        ],
    );
    shell(&format!("{folder} boardstate audit --boards f/won.txt -- boardstate"))
        .shows(0, &["1 passed, 0 failed"]);
    shell("echo RRR/YY./... > b; boardstate audit --marks .,R,Y --boards b -- boardstate")
        .gives(2, "")
        .says(&["b:1", ".args"]);
}

#[test]
fn a_slow_program_that_buffers_is_told_to_flush_and_one_that_hangs_is_blamed() {
    let buffers = r#"all=$(cat); [ "$(echo "$all" | wc -l)" -gt 1 ] && sleep 600; echo ongoing"#;
    let outcome = shell(&format!("boardstate audit --timeout 2 -- sh -c '{buffers}'"))
        .shows(1, &["0 passed, 0 failed"]);
    assert!(outcome.out.starts_with("Make the program flush"), "{}", outcome.out);
    let hangs = shell("boardstate audit --timeout 0.3 -- sh -c 'cat > all; sleep 600'")
        .shows(1, &["0 passed, 5478 failed"]);
    assert!(!hangs.out.contains("flush"));
}

#[test]
fn a_board_that_cannot_be_read_stops_the_audit_unless_it_is_meant_to_be_bad() {
    let good = r#"echo '{"board":"X........"}' > b;"#;
    let audit = "boardstate audit --boards b -- boardstate";
    shell(&format!("{good} echo '[[1,1,1],[-1,-1,0],[0,0,0]]' >> b; {audit}"))
        .gives(2, "")
        .says(&["b:2", ".args"]);
    shell(&format!(r#"{good} echo '{{"board":"XXXOOO...","expect":"invalid"}}' >> b; {audit}"#))
        .shows(0, &["bad boards passed over: 1", "1 passed"]);
}

#[test]
fn a_board_that_no_game_reaches_gets_a_cell_of_its_line_as_the_last_move() {
    shell(
        "printf '.../XXX/...\n.........\n' > b
        boardstate audit --last-move --boards b -- sed s/.*/ongoing/",
    )
    .shows(
        1,
        &["(X)[X][X]", r#""move":[1,0]"#, "empty boards passed over: 1", "0 passed, 1 failed"],
    );
}

#[test]
fn save_loses_nothing() {
    let files = "mkdir f; echo XO....... | tee mine f/a.txt > saved; echo 'exit 3' > check.sh;";
    for (call, file) in [
        ("--boards mine --save ./mine -- boardstate", "mine"),
        ("--boards f --save f/a.txt -- boardstate", "f/a.txt"),
    ] {
        shell(&format!("{files} boardstate audit {call}; echo $?; cat {file}"))
            .gives(0, "2\nXO.......");
    }
    shell(&format!("{files} boardstate audit --save check.sh -- sh check.sh")).gives(2, "");
    shell(&format!("{files} boardstate audit --save saved -- sh check.sh > log; cat saved"))
        .gives(0, "XO.......")
        .says(&["left as it was"]);
    shell(&format!("{files} boardstate audit --save saved -- boardstate > log; cat saved"))
        .gives(0, "");
}
