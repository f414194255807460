use crate::shell;

#[test]
fn a_wrong_shape_gives_both_shapes_and_the_option() {
    shell("echo '[[1,1],[2,0]]' | boardstate")
        .gives(2, "")
        .says(&["-:1:", "2x2", "3x3", "--size 2"]);
    shell("printf 'XXX\\nOO.\\n...\\n...' | boardstate").gives(2, "").says(&[
        "4x3",
        "3x3",
        "--size 4x3",
    ]);
    shell("printf 'X,O,,\\n,X,O,\\n,,X,' | boardstate")
        .gives(2, "")
        .says(&["blank rows or columns"]);
    shell("printf '1,2,,\\n,1,2,\\n,,1,' | boardstate")
        .gives(2, "")
        .says(&["3x4", "blank rows or columns"]);
    shell("printf '1,2,\\n2,1,\\n1,2,' | boardstate").gives(2, "").says(&["3x2", "--marks ,1,2"]);
}

#[test]
fn a_bad_cell_is_marked_on_its_line_after_the_verdicts_before_it() {
    shell("printf 'XXXOO....\\n\\nX O .\\n❌ Q .\\n. . .\\n\\n.........' > b; boardstate b")
        .gives(2, "winner-with-empty-spaces")
        .says(&["b:4:", "    ❌ Q .\n       ^\n", "--marks"]);
}

#[test]
fn json_output_is_exact_and_keeps_the_id() {
    shell(r#"boardstate --json -b '{"board":"X........","id":{ "n": 12345678901234567890.10, "s": "a \" b" }}'"#).gives(
        0,
        r#"{"id":{"n":12345678901234567890.10,"s":"a \" b"},"state":"no-winner-yet","winner":null,"line":null,"empty":8,"next":"o","board":[[1,0,0],[0,0,0],[0,0,0]]}"#,
    );
}

#[test]
fn each_format_has_a_line_for_a_bad_board() {
    shell("for f in state tsv matrix; do boardstate --keep-going -f $f -b XX; done")
        .gives(2, "invalid\ninvalid\t-\t-\nnull");
    let json = shell(r#"boardstate --keep-going --json -b '{"id":7,"board":[[1,"\""]]}'"#);
    let line: serde_json::Value = serde_json::from_str(&json.out).unwrap();
    assert_eq!(
        (&line["id"], &line["error"]["kind"], &line["error"]["line"]),
        (&7.into(), &"shape".into(), &1.into())
    );
}

#[test]
fn expectations_set_the_exit_code() {
    let codes = |board, words| {
        shell(&format!(
            "for e in {words}; do boardstate -q --expect $e -b {board}; printf %s $?; done"
        ))
    };
    codes("XXXOO....", "x X o winner draw ongoing invalid winner-with-empty-spaces")
        .gives(0, "00101110");
    codes("XXXOOO...", "invalid two-winners shape x").gives(0, "0012");
    shell("boardstate --expect draw -b XXXOO....")
        .gives(1, "winner-with-empty-spaces")
        .says(&["expected draw, found winner"]);
    shell("boardstate --expect draw --keep-going -q -b XXXOO.... -b XX").gives(2, "");
}

#[test]
fn wrong_calls_exit_with_2() {
    for options in [
        "--size 6x7",
        "--size 0",
        "--size 4097",
        "--size infinite -k 3",
        "-k 4",
        "-f xml",
        "--expect won",
        "--marks X,X,O",
        "--marks a,b",
    ] {
        shell(&format!("boardstate {options} -b .........")).gives(2, "");
    }
    shell("boardstate --game connect4 replay").gives(2, "").says(&["--game"]);
    shell("boardstate .").gives(2, "").says(&["boardstate check"]);
    shell("boardstate chek").gives(2, "").says(&["chek", "-h"]);
    shell("boardstate XXXOO....").gives(2, "").says(&["XXXOO....", "-b"]);
    shell("boardstate --expect invalid").gives(2, "").says(&["no board"]);
}

#[test]
fn the_later_option_wins_and_values_may_begin_with_a_hyphen() {
    shell("boardstate --json -f tsv -f matrix --size 4 --size 3 -b --X------")
        .gives(0, "[[0,0,1],[0,0,0],[0,0,0]]");
    shell("boardstate -f tsv --json --marks -,X,O -b ---------").shows(0, &[r#""empty":9"#]);
}

#[test]
fn inputs_are_read_in_the_order_given() {
    shell(
        "printf XXXOO.... > a; echo XOXXOOOXX | boardstate --keep-going a -b ......... missing -",
    )
    .gives(2, "winner-with-empty-spaces\nno-winner-yet\nno-winner-no-empty-spaces")
    .says(&["missing"]);
}

#[test]
fn a_floating_board_is_told_the_order_in_which_it_would_stand() {
    let hint = |options: &str| {
        let outcome =
            shell(&format!("boardstate --gravity --size 2x3 -k 3 {options}")).gives(2, "");
        outcome.err.split_once("is read ").map(|(_, advice)| advice.trim().to_owned())
    };
    assert_eq!(hint("-b XOX/...").as_deref(), Some("with --bottom-up"));
    assert_eq!(hint("-b .../XOX --bottom-up").as_deref(), Some("without --bottom-up"));
    assert_eq!(hint("-b X...O.").as_deref(), Some("with --by-column and with --bottom-up"));
    assert_eq!(hint("-b .X.O.X").as_deref(), Some("with --by-column"));
    assert_eq!(hint("-b .X./O.X").as_deref(), None);
}

#[test]
fn users_text_cannot_steer_a_terminal() {
    let outcome = shell(
        r#"f=$(printf 'a\033[2J'); printf 'XXXOO\007[..\n{"id":"\302\233","board":"........."}' > "$f"; boardstate --keep-going -f pretty "$f" "$f$f""#,
    );
    assert!(
        outcome.err.contains("\\u{1b}")
            && !(outcome.out + &outcome.err).contains(['\u{1b}', '\u{9b}'])
    );
}

#[test]
fn pretty_has_colour_only_where_it_is_wanted() {
    let has_colour = |environment| {
        shell(&format!("{environment} boardstate -f pretty -b XXXOO...."))
            .shows(0, &["[X]"])
            .out
            .contains('\u{1b}')
    };
    assert_eq!(
        ["", "NO_COLOR= CLICOLOR_FORCE=1", "NO_COLOR=1 CLICOLOR_FORCE=1"].map(has_colour),
        [false, true, false]
    );
}

#[test]
fn a_header_that_counts_is_never_judged_as_a_board() {
    let table = "printf '0,1,2,3,4,5,6,7,8\\n1,1,1,2,2,0,0,0,0\\n' | boardstate";
    shell(table).gives(2, "").says(&["ambiguous", "--labels"]);
    shell(&format!("{table} --labels")).gives(0, "winner-with-empty-spaces");
}

#[test]
fn colour_is_skipped_unless_it_alone_tells_the_players_apart() {
    let colours = r"r='\033[1;31m'; y='\033[33m'; n='\033[0m';";
    let judge = |text| shell(&format!("{colours} printf \"{text}\" | boardstate -f matrix"));
    judge("${r}X$n ${y}O$n X\n. . .\n. . .").gives(0, "[[1,2,1],[0,0,0],[0,0,0]]");
    judge("  1 2 3\n1 ${r}1$n ${r}1$n 0\n2 0 0 0\n3 0 0 0").gives(0, "[[1,1,0],[0,0,0],[0,0,0]]");
    for text in [
        "${r}O$n ${y}O$n .\n. . .\n. . .",
        "${r}O${y}O$n./.../...",
        "[${r}1,${y}1$n,0,0,0,0,0,0,0]",
    ] {
        judge(text).gives(2, "").says(&["two colours", "ambiguous"]);
    }
    shell("NO_COLOR= CLICOLOR_FORCE=1 boardstate -b XXX/X../... -f pretty | boardstate -f matrix")
        .gives(0, "[[1,1,1],[1,0,0],[0,0,0]]");
}

#[test]
fn a_grid_of_dashes_above_a_one_line_board_is_not_lost() {
    shell(r"printf -- '----\n----\n----\n----\nXXXOO....' | boardstate")
        .gives(2, "")
        .says(&["4x4"]);
}

#[test]
fn help_completions_and_the_manual_cover_every_command() {
    let commands = ["replay", "check", "generate", "audit"];
    assert!(shell("boardstate -h").shows(0, &commands).out.lines().all(|line| line.len() <= 80));
    shell("boardstate --help").shows(0, &["no-winner-no-empty-spaces", "Exit codes", "Examples"]);
    shell("boardstate replay -h; boardstate check -h")
        .shows(0, &["Judge games", "Compare fixtures"]);
    shell("boardstate completions bash").shows(0, &["--keep-going", "--bless", "--plies"]);
    shell("boardstate man").shows(0, &[".TH", "EXIT CODES", "bless", "timeout", "one\\-based"]);
}

#[test]
fn an_id_from_a_python_dictionary_is_the_same_string() {
    shell(
        r#"boardstate --json <<'END'
{'id': 'it\'s "b\xe9"\t', 'board': 'X........'}
END"#,
    )
    .shows(0, &[r#"{"id":"it's \"bé\"\t","#]);
}

#[test]
fn the_names_that_people_type_are_understood() {
    shell("boardstate --game tictactoe --expect TIE -qb XOXXOOOXX").gives(0, "");
    shell("boardstate generate --game connect-four --random 1 | boardstate -q --game connect4")
        .gives(0, "");
    assert_eq!(shell("boardstate help").shows(0, &["Usage"]).out, shell("boardstate --help").out);
    shell("boardstate help audit").shows(0, &["--send"]);
    shell("echo XXXOO.... > help; boardstate ./help").gives(0, "winner-with-empty-spaces");
}
