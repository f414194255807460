//! Raw logs of agents, and their totals.

use crate::shell;

#[test]
fn illegal_moves_are_passed_over_and_counted_when_asked() {
    shell("boardstate replay --ignore-illegal --json -b '4 4 0 9 99999999999999999999 1 3 7 8'")
        .shows(0, &[r#""board":[[2,1,0],[2,1,0],[0,1,0]],"ignored":4}"#]);
    shell("boardstate replay --ignore-illegal --trace -b '4 4 0' | wc -l | xargs").gives(0, "2");
    shell("boardstate replay --ignore-illegal -b '4 oops 0'").gives(2, "").says(&["[syntax]"]);
    for game in ["4 4 0", "4 9 0", "0 3 1 4 2 5"] {
        shell(&format!("boardstate replay -b '{game}'")).gives(2, "").says(&["--ignore-illegal"]);
    }
}

#[test]
fn a_step_with_no_move_is_skipped_only_after_the_end() {
    let replay = |actions: &str| {
        let steps = actions.split(' ').map(|action| format!(r#"{{"n":1,"action":{action}}}"#));
        shell(&format!(
            "boardstate replay --moves-key action --id-key n -b '{}'",
            String::from_iter(steps)
        ))
    };
    replay(r#"0 3 1 4 2 null """#).gives(0, "winner-with-empty-spaces");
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
