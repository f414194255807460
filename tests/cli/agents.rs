//! Raw logs of agents, and their totals.

use crate::{shell, with_input};

#[test]
fn illegal_moves_are_passed_over_and_counted_when_asked() {
    shell(
        "boardstate replay --ignore-illegal=all --json -b '4 4 0 9 99999999999999999999 1 3 7 8'",
    )
    .shows(0, &[r#""board":[[2,1,0],[2,1,0],[0,1,0]],"ignored":4}"#])
    .says(&["passed over 4 moves: 1 cell-taken, 2 off-board, 1 game-over\n"]);
    shell("boardstate replay --ignore-illegal --trace -b '4 4 0' | wc -l | xargs").gives(0, "2");
    shell("boardstate replay --ignore-illegal -b '4 oops 0'").gives(2, "").says(&["[syntax]"]);
}

#[test]
fn only_a_rejected_attempt_is_passed_over_unless_its_kind_is_named() {
    for (game, kind, is_attempt) in [
        ("5,0 5,0", "cell-taken", true),
        ("0 0 0 0 0 0 0", "column-full", true),
        ("3 7", "off-board", false),
        ("5,0 0,0", "floating", false),
        ("3 4 3 4 3 4 3 4", "game-over", false),
    ] {
        let replay = |option: &str| {
            shell(&format!("boardstate replay -q --game connect4 {option} -b '{game}'"))
        };
        let plain = replay("").gives(2, "").says(&[kind]);
        assert_eq!(plain.err.contains("--ignore-illegal"), is_attempt, "{game}");
        let count = format!("passed over 1 move: 1 {kind}");
        replay(&format!("--ignore-illegal={kind}")).gives(0, "").says(&[&count]);
        if is_attempt {
            replay("--ignore-illegal").gives(0, "").says(&[&count]);
        } else {
            let option = format!("--ignore-illegal=cell-taken,column-full,{kind}");
            replay("--ignore-illegal").gives(2, "").says(&[&option]);
        }
    }
    shell("boardstate replay --ignore-illegal=syntax -b 4").gives(2, "").says(&["expected all"]);
}

#[test]
fn a_bad_record_counts_against_its_names() {
    let log = r#"{"model":"a","r":"Move: 0,2"} {"model":"a","r":"Hmm."} {"model":"b","r":"No."}"#;
    let totals = format!(
        "boardstate review --totals --players model --find --start XX./OO./... --moves-key r -b '{log}'"
    );
    shell(&totals).gives(2, "").says(&["--keep-going"]);
    shell(&format!("{totals} --keep-going"))
        .shows(2, &["\na\t1\t1\t0\t0\t1\t0\t0\t0\t0\t1\n", "\nb\t0\t0\t0\t0\t0\t0\t0\t0\t0\t1\n"]);
}

#[test]
fn a_side_keeps_one_name_which_is_no_list() {
    let totals = "review --totals --players agent --csv --moves-key action --id-key game";
    with_input(totals, "game,agent,action\n1,a,4\n1,b,1\n1,c,0").gives(2, "").says(&["`a`", "`c`"]);
    with_input("review --players agents", r#"{"agents":["a","b"],"moves":[0,3]}"#)
        .gives(2, "")
        .says(&["--players agents.0,agents.1"]);
}

#[test]
fn names_show_without_totals() {
    let review = |options: &str| {
        with_input(
            &format!("review --players a,b {options}"),
            r#"{"a":"dqn","b":"ann","moves":[4,1]}"#,
        )
    };
    review("--json").shows(0, &[r#""player":"x","name":"dqn""#, r#""player":"o","name":"ann""#]);
    review("--json --summary").shows(0, &[r#""o":{"name":"ann","#]);
    review("-f pretty").shows(0, &["X (dqn): best 1"]);
}

#[test]
fn no_rate_is_made_from_a_part_of_the_moves() {
    let totals =
        shell("boardstate review --game connect4 --totals --timeout 0 -f pretty -b 0101010");
    assert!(!totals.shows(0, &["blunder rate"]).out.contains('%'));
}

#[test]
fn a_step_with_no_move_is_skipped_only_at_either_end() {
    let replay = |actions: &str| {
        let steps = actions.split(' ').map(|action| format!(r#"{{"n":1,"action":{action}}}"#));
        shell(&format!(
            "boardstate replay --moves-key action --id-key n -b '{}'",
            String::from_iter(steps)
        ))
    };
    replay(r#"0 3 1 4 2 null """#).gives(0, "winner-with-empty-spaces");
    replay("null 0 3 null").gives(0, "no-winner-yet");
    replay("0 null 3").gives(2, "").says(&["missing"]);
}

#[test]
fn an_sgf_game_has_keys_and_a_psq_file_has_none() {
    let game = r"'(;GM[4]GN[the \] final]PB[Ann]PW[Bo];B[hh]GN[other];W[ii])'";
    shell(&format!("boardstate replay --id-key GN --json -b {game}"))
        .shows(0, &[r#"{"id":"the ] final","#]);
    shell(&format!(
        "boardstate review --timeout 0 --totals --players PB,PW -b {game} | cut -f1,2,9"
    ))
    .gives(0, "player\tgames\tungraded\nAnn\t1\t1\nBo\t1\t1");
    for command in ["replay --id-key GN", "replay --expect-key RE", "review --totals --players a"] {
        shell(&format!(r"printf 'Piskvorky 5x5, 0\n1,1\n' | boardstate {command}"))
            .gives(2, "")
            .says(&["no keys"]);
    }
}

#[test]
fn totals_have_a_row_for_each_side_or_name() {
    // O tries the centre again, and then answers with an edge, which loses.
    let games = r#"-b '{"a":"new","b":"old","moves":[4,4,1,0,8,6,3,2]}' -b '{"a":"old","b":"new","moves":[4]}'"#;
    let totals = "boardstate review --totals --ignore-illegal";
    shell(&format!("{totals} {games} --players a,b | cut -f1-5,7,10"))
        .gives(0, "player\tgames\twon\tdrawn\tlost\tblunders\tillegal\nnew\t1\t1\t0\t0\t0\t0\nold\t2\t0\t0\t1\t1\t1");
    shell(&format!("{totals} {games} --json | cut -c-24"))
        .gives(0, "{\"player\":\"x\",\"games\":2,\n{\"player\":\"o\",\"games\":1,");
    shell(&format!("{totals} {games} -f pretty"))
        .shows(0, &["blunder rate", "  0.0%\n", "100.0%\n"]);
    shell(&format!("{totals} {games} --players a,c")).gives(2, "").says(&["no name for O"]);
}

#[test]
fn one_path_names_whoever_moves_in_a_step_or_a_decision() {
    let totals =
        "boardstate review --totals --ignore-illegal --csv --moves-key move --players model";
    shell(&format!(
        r"printf 'n,model,move\n1,big,4\n1,small,1\n' | {totals} --id-key n | cut -f1,7"
    ))
    .gives(0, "player\tblunders\nbig\t0\nsmall\t1");
    shell(&format!(
        r"printf 'model,b,move\nbig,X../.../...,0\n' | {totals} --start-key b | cut -f1,2,10"
    ))
    .gives(0, "player\tgames\tillegal\nbig\t1\t1");
}

#[test]
fn a_name_stays_text() {
    let game = r#"{"a":"=1+1\tx","b":"two\nlines\u001b[2J","moves":[4,0,8]}"#;
    shell(&format!("boardstate review --totals --players a,b -b '{game}' | cut -f1"))
        .gives(0, "player\n'=1+1\\tx\ntwo\\nlines\\u{1b}[2J");
}
