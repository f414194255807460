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

/// The program's child holds a named pipe open, so its reader ends only when that child has.
#[test]
fn a_time_out_or_an_interrupt_ends_the_whole_process_group() {
    let program = "sh -c '{ echo began; sleep 600; } > held & sleep 600'";
    shell(&format!("mkfifo held; boardstate audit --timeout 2 -- {program} > log & cat held"))
        .gives(0, "began");
    shell(&format!("mkfifo held; boardstate audit --timeout 600 -- {program} & {{ read word; kill $!; cat; echo $word; }} < held")).gives(0, "began");
}
