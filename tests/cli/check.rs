use std::path::Path;

use crate::{shell, shell_in};

const WIN: &str = "mkdir f; echo XXXOO.... > f/a.txt;";

#[test]
fn the_projects_fixtures_pass() {
    shell_in(Path::new("."), "boardstate check fixtures").shows(0, &[" passed, 0 failed"]);
}

#[test]
fn a_difference_shows_the_fixture_the_line_both_answers_and_the_board() {
    shell(&format!("{WIN} echo no-winner-yet > f/a.expected; boardstate check f")).shows(
        1,
        &[
            "f/a.txt:1",
            "expected: no-winner-yet",
            "found:    winner-with",
            "[X][X][X]",
            "0 passed, 1 failed",
        ],
    );
}

#[test]
fn a_golden_file_may_have_any_line_ends_but_no_line_more_or_less() {
    let check =
        |golden| shell(&format!("{WIN} printf '{golden}' > f/a.expected; boardstate check f")).code;
    let goldens = [
        "winner-with-empty-spaces",
        r"\357\273\277winner-with-empty-spaces\r\n",
        "",
        r"winner-with-empty-spaces\nno-winner-yet\n",
    ];
    assert_eq!(goldens.map(check), [0, 0, 1, 1].map(Some));
}

#[test]
fn an_error_in_json_is_held_to_its_kind_and_line_from_any_folder() {
    let blessed = "mkdir f; echo XX/OO > f/a.txt; boardstate check --json --bless --keep-going f > log; cd f;";
    shell(&format!("{blessed} boardstate check --json ."))
        .gives(0, "1 answer is invalid\n1 passed, 0 failed");
    shell(&format!("{blessed} echo XQ./.../... > a.txt; boardstate check --json ."))
        .shows(1, &["1 failed"]);
}

#[test]
fn it_never_passes_by_testing_nothing() {
    shell("mkdir f; touch f/.hidden f/README.md; boardstate check f")
        .gives(2, "")
        .says(&["no fixture"]);
    shell("boardstate check gone").gives(2, "").says(&["gone", "No such file"]);
    shell("mkdir f; touch f/a.txt f/a.expected; boardstate check --bless f")
        .shows(1, &["no board"]);
    shell(&format!("{WIN} boardstate check f/a.txt"))
        .shows(1, &["no answer", "boardstate f/a.txt"]);
    shell(&format!("{WIN} touch f/gone.expected; boardstate check --bless f"))
        .shows(1, &["f/gone.expected", "1 passed, 1 failed"]);
    shell("echo XXXOO.... | boardstate check -").shows(1, &["no answer"]);
}

#[test]
fn each_record_with_an_answer_is_a_test_and_one_without_fails() {
    let records = r#"{"board":"........."}\n{"board":"XXXOO....","expect":"X","state":"draw"}\n{"board":"XX","state":"invalid"}\n{"board":".........","expect":"ongiong"}\n"#;
    shell(&format!("printf '{records}' > a.jsonl; boardstate check --bless a.jsonl; echo $? *"))
        .shows(0, &["a.jsonl:1", "a.jsonl:4", "2 passed, 2 failed\n1 a.jsonl\n"]);
}

#[test]
fn bless_writes_what_differs_and_nothing_else() {
    shell(&format!("{WIN} echo XX/OO > f/b.txt; printf 'invalid\\ninvalid' > f/b.expected; printf 'winner-with-empty-spaces' > f/a.expected; boardstate check --bless --keep-going f; ls -A f; cat f/*.expected"))
        .gives(0, "wrote f/b.expected\n1 answer is invalid\n2 passed, 0 failed\na.expected\na.txt\nb.expected\nb.txt\nwinner-with-empty-spacesinvalid")
        .says(&["warning", "2x2"]);
    shell(&format!("umask 022; {WIN} cd f; boardstate check --bless a.txt; ls -l a.expected"))
        .shows(0, &["-rw-r--r--"]);
}

#[test]
fn a_new_golden_file_tells_who_won_and_an_old_one_keeps_its_form() {
    shell(&format!(
        "{WIN} boardstate check --bless f > log; echo OOOXX.X.. > f/a.txt; boardstate check f"
    ))
    .shows(1, &["0 passed, 1 failed"]);
    shell(&format!("{WIN} echo no-winner-yet > f/a.expected; boardstate check --bless f > log; cat f/a.expected"))
        .gives(0, "winner-with-empty-spaces");
}

#[test]
fn bless_replaces_no_verdict_with_invalid() {
    for format in ["state", "tsv", "json", "matrix", "pretty"] {
        let bless = format!("boardstate check --bless --keep-going -f {format}");
        shell(&format!("{WIN} {bless} f > log; cp f/a.expected old; {bless} --size 4 f; echo $?; cmp old f/a.expected"))
            .shows(0, &["delete f/a.expected", "1 answer is invalid\n0 passed, 1 failed\n1\n"]);
        shell(&format!(
            "{WIN} {bless} --size 4 f > log; echo X../.../... >> f/a.txt; {bless} --size 4 f"
        ))
        .gives(0, "wrote f/a.expected\n2 answers are invalid\n1 passed, 0 failed");
    }
}

#[test]
fn a_folder_has_options_between_the_command_line_and_a_fixture() {
    shell(
        r##"mkdir f; echo "--size 2 --marks ' ,#,o' -f matrix" > f/.args; echo '["#o"," #"]' | tee f/a.json > f/b.json
        echo '--marks " ,o,#"' > f/b.args; boardstate check --size 9 --bless f > log; cat f/*.expected"##,
    )
    .gives(0, "[[1,2],[0,1]]\n[[2,1],[0,2]]");
    shell("mkdir f; echo replay -f matrix > f/.args; echo --one-based > f/a.args; echo 1 > f/a.txt; boardstate check --bless f > log; cat f/a.expected")
        .gives(0, "[[1,0,0],[0,0,0],[0,0,0]]");
    shell(&format!("{WIN} echo \"--marks ' ,X,O\" > f/.args; boardstate check f"))
        .gives(2, "")
        .says(&["f/.args", "quote"]);
}

#[test]
fn a_readme_with_a_golden_file_is_a_fixture() {
    shell("mkdir f; touch f/README.md; echo X........ > f/README-1.txt; echo invalid > f/README-1.expected; boardstate check f")
        .shows(1, &["FAIL f/README-1.txt", "0 passed, 1 failed"]);
}

#[test]
fn bless_refuses_undecided() {
    let (even, odd) = ("XXOO".repeat(6), "OOXX".repeat(6));
    let rows = [&even, &odd, &even, &odd, &even, &"X".repeat(24), &even, &"O".repeat(24)]
        .map(String::as_str)
        .join("/");
    shell(&format!("echo {rows} > a.txt; boardstate check --bless --legal --size 8x24 -k 9 --exact --gravity .; echo $? *")).shows(0, &["undecided", "\n1 a.txt\n"]);
}

#[test]
fn args_override_the_command_line_and_hold_nothing_else() {
    shell(&format!("{WIN} echo '--game tic-tac-toe -f matrix' > f/a.args; boardstate check --bless --size 9 --json f > log; cat f/a.expected"))
        .gives(0, "[[1,1,1],[2,2,0],[0,0,0]]");
    for args in ["audit -- true", "--bless", "--help", "other.txt", "--expect x", "--trace", "-k 9"]
    {
        shell(&format!("{WIN} cp f/a.txt f/z.txt; echo '{args}' > f/z.args; boardstate check --bless f; echo $? f/*"))
            .gives(0, "2 f/a.txt f/z.args f/z.txt")
            .says(&["f/z.args"]);
    }
}

#[test]
fn a_fixture_is_one_however_it_is_named() {
    shell(&format!("{WIN} boardstate check --bless f > log; boardstate check f/* ./f f"))
        .gives(0, "1 passed, 0 failed");
    shell(&format!("{WIN} cp f/a.txt f/a.csv; boardstate check f/a.txt f/a.csv"))
        .gives(2, "")
        .says(&["a.csv", "a.txt"]);
    shell(&format!("{WIN} touch f/a.py; boardstate check --bless f/a.txt; boardstate check f/a.txt f/a.expected"))
        .shows(0, &["1 passed, 0 failed\n1 passed, 0 failed"]);
}

#[test]
fn names_stay_text_in_tap_and_junit() {
    let fixture = r#"echo '{"board":"X........","expect":"x"} {"board":".........","expect":"ongoing"}' > "$(printf 'a # TODO <&"\001.txt')";"#;
    shell(&format!("{fixture} boardstate check --report tap ."))
        .shows(1, &["TAP version 13\nnot ok 1 - ./a \\# TODO", "\nok 2 - ", "\n1..2\n"]);
    shell(&format!("{fixture} boardstate check --report junit .")).shows(
        1,
        &[
            r#"tests="2" failures="1""#,
            r#"name="./a # TODO &lt;&amp;&quot;\u{1}.txt:1">"#,
            r#".txt:1 (2)"/>"#,
        ],
    );
}

#[test]
fn a_closed_pipe_hides_no_failure() {
    shell("boardstate generate --all | sed s/no-winner-yet/draw/ > a; { boardstate check a; echo $? > code; } | head -c1; cat code").gives(0, "F1");
}

#[test]
fn a_record_that_names_the_loser_as_winner_fails() {
    let record =
        |board, winner| format!(r#"{{"board":"{board}","winner":"{winner}","expect":"winner"}}"#);
    let records = [record("XXXOO....", "O"), record("XXXOO....", "X"), record("XXXOO....", "Ann")];
    shell(&format!("echo '{}' | boardstate check -", records.join("\n")))
        .shows(1, &["FAIL -:1", "the winner o", "2 passed, 1 failed"]);
}

#[test]
fn under_the_wrong_rules_a_few_faults_are_shown_once_each() {
    let outcome = shell("boardstate generate --game connect4 --random 500 | boardstate check -")
        .shows(1, &["--game connect4", "and 495 more failures", "0 passed, 500 failed"]);
    assert_eq!(outcome.out.matches("the board is 6x7").count(), 5);
}

#[test]
fn bless_gives_a_replaced_link_an_ordinary_mode() {
    shell(&format!(
        "umask 022; {WIN} touch .other; chmod 666 .other; ln -s ../.other f/a.expected
        boardstate check --bless f > log; ls -l f/a.expected; wc -c < .other"
    ))
    .shows(0, &["-rw-r--r--", "0\n"]);
}

#[test]
fn an_interrupted_bless_leaves_only_whole_golden_files() {
    shell(
        r#"mkdir f; mkfifo out; for n in $(seq 400); do echo XXXOO.... > f/$n.txt; done
        for try in 1 2 3 4 5; do
            rm -f f/*.expected
            boardstate check --bless f > out & { read -r first; kill $!; cat; } < out > log
            ls -A f | grep -v -e txt -e expected; cat f/*.expected | sort -u
        done 2> err | sort -u"#,
    )
    .gives(0, "winner-with-empty-spaces\tx\t0,0 0,1 0,2");
}

#[test]
fn a_named_pipe_in_place_of_a_golden_file_is_an_error() {
    shell(&format!("{WIN} mkfifo f/a.expected; boardstate check f"))
        .gives(2, "")
        .says(&["not a regular file"]);
}

#[test]
fn the_plan_of_tap_is_the_last_line() {
    shell(&format!("{WIN} boardstate check --bless --report tap f | tail -1")).gives(0, "1..1");
    shell("boardstate audit --report tap -- boardstate | tail -1").gives(0, "1..11");
}

#[test]
fn an_editors_backup_is_no_fixture() {
    shell(&format!(
        "{WIN} boardstate check --bless f > log; touch f/a.txt~ f/a.expected~ f/a.txt.~1~ f/old~
        boardstate check f; boardstate check f/*; boardstate check f/a.expected"
    ))
    .gives(0, "1 passed, 0 failed\n1 passed, 0 failed\n1 passed, 0 failed");
}

#[test]
fn bless_writes_a_new_invalid_only_when_asked() {
    shell(&format!("{WIN} boardstate check --bless --size 4 f; echo $? f/*"))
        .shows(0, &["--keep-going", "f/a.txt:1", "hint:", "0 passed, 1 failed\n1 f/a.txt\n"]);
    for format in ["state", "tsv", "json", "matrix", "pretty"] {
        let add = |board| format!("(echo {board}; cat f/a.txt) > new; mv new f/a.txt");
        let (bad, good) = (add("XXXOOO..."), add("........."));
        shell(&format!(
            "{WIN} boardstate check --bless -f {format} f > log; cp f/a.expected old
            {bad}; boardstate check --bless f > log; echo $?; cmp old f/a.expected
            boardstate check --bless --keep-going f > log; echo $?
            {good}; boardstate check --bless f > log; echo $?
            boardstate check --bless --keep-going f > log; echo $?
            boardstate --keep-going -f {format} f/a.txt | cmp - f/a.expected"
        ))
        .gives(2, "1\n0\n1\n0");
    }
}

#[test]
fn bless_lets_a_case_be_removed_but_not_every_verdict_be_lost() {
    let blessed = "mkdir f; printf 'XXXOOO...\\nXXXOO....\\nXO.......\\n' > f/a.txt
        boardstate check --bless --keep-going f > log;";
    shell(&format!("{blessed} boardstate check --bless --keep-going --size 4 f"))
        .shows(1, &["does not replace a verdict"]);
    shell(&format!("{blessed} sed -i.bak~ 3d f/a.txt; boardstate check --bless --keep-going f"))
        .shows(0, &["wrote f/a.expected"]);
}

#[test]
fn a_verdict_that_is_lost_for_want_of_options_gets_one_hint() {
    shell(
        "mkdir f; echo XX/O. | tee f/a.txt > f/b.txt; boardstate check --bless --size 2 f > log
        boardstate check f > report; grep -c '\\.args' report",
    )
    .gives(0, "1");
}

#[test]
fn options_under_a_name_that_is_never_read_are_refused() {
    shell(&format!("{WIN} echo --legal > f/a.txt.args; boardstate check --bless f"))
        .gives(2, "")
        .says(&["rename it to f/a.args"]);
}
