//! Who moved, and which game a step belongs to.

use crate::{shell, with_input};

const STEPS: &str = "replay --csv --moves-key move -f matrix";

#[test]
fn a_field_that_says_o_is_read_or_set_aside_by_an_option() {
    let replay = |option: &str| {
        with_input(
            &format!("{STEPS} --id-key game {option}"),
            "game,side,move\n1,Player O,0\n1,Player X,3",
        )
    };
    replay("").gives(2, "").says(&["[ambiguous]", "--player-key side", "--first"]);
    for option in ["--player-key side", "--first o"] {
        replay(option).gives(0, "[[2,0,0],[1,0,0],[0,0,0]]");
    }
    for option in ["--player-key ''", "--first x"] {
        replay(option).gives(0, "[[1,0,0],[2,0,0],[0,0,0]]");
    }
    replay("--player-key nobody").gives(2, "").says(&["`nobody`"]);
}

#[test]
fn a_result_or_a_number_does_not_say_who_began() {
    for (record, code) in [
        (r#"{"starts":"O","moves":[0,3]}"#, 2),
        (r#"{"moves":[{"stone":"O","row":0,"col":0}]}"#, 2),
        (r#"{"winner":"O","moves":[0,3,1,4,8,5]}"#, 0),
        (r#"{"level":2,"next":"o","moves":[0,3,1]}"#, 0),
    ] {
        with_input("replay -q", record).gives(code, "");
    }
}

#[test]
fn a_board_is_solved_for_the_player_that_its_record_names() {
    const O_WINS: &str = "o\t1\t1,2";
    for options in ["", "--legal"] {
        let board = |turn: &str| format!(r#"{{{turn},"board":"XX./OO./..."}}"#);
        let solve = |more: &str, turn| with_input(&format!("solve {options} {more}"), &board(turn));
        solve("", r#""next":"o""#).gives(0, O_WINS);
        solve("--player-key turn", r#""turn":"O""#).gives(0, O_WINS);
        solve("--player-key ''", r#""next":"o""#).gives(0, "x\t1\t0,2");
        solve("", r#""turn":"O""#).gives(2, "").says(&["--player-key turn"]);
    }
    let puzzle = "(;GM[4]SZ[9]AB[aa:ad]AW[ca:cd]PL[W])";
    shell(&format!(
        "boardstate replay --json -b '{puzzle}' | boardstate solve --game gomoku --size 9"
    ))
    .gives(0, "o\t1\t4,2");
}

#[test]
fn a_start_keeps_its_next() {
    let start = r#"{"board":"XX./OO./...","next":"o","move":5}"#;
    const O_HAS_WON: &str = "[[1,1,0],[2,2,2],[0,0,0]]";
    with_input("replay --start-key board --moves-key move -f matrix", start).gives(0, O_HAS_WON);
    with_input(&format!("replay --legal --start '{start}' -f matrix"), "1,2").gives(0, O_HAS_WON);
}

#[test]
fn an_id_has_all_its_columns() {
    with_input(&format!("{STEPS} --id-key run..game"), "run,game,move\n1,1,0\n1,2,4\n2,2,8").gives(
        0,
        "[[1,0,0],[0,0,0],[0,0,0]]\n[[0,0,0],[0,1,0],[0,0,0]]\n[[0,0,0],[0,0,0],[0,0,1]]",
    );
}

#[test]
fn steps_with_no_id_are_one_game_unless_they_may_be_decisions() {
    with_input(&format!("{STEPS} --per-record move"), "move\n0\n3")
        .gives(0, "[[1,0,0],[2,0,0],[0,0,0]]");
    with_input(&format!("{STEPS} --per-record move"), "board,move\nXX./OO./...,2")
        .gives(2, "")
        .says(&["--start-key board"]);
}

#[test]
fn a_fixture_of_an_earlier_release_passes_with_the_option_that_its_error_names() {
    for (game, options, option) in [
        (r#"{"ai":"O","moves":[0,3,1,4,2]}"#, "replay", "--first x"),
        (
            "0 9 3 1 4 2",
            "replay --ignore-illegal",
            "--ignore-illegal=cell-taken,column-full,off-board",
        ),
    ] {
        let golden = r"winner-with-empty-spaces\tx\t0,0 0,1 0,2\n";
        let stored = format!(
            "echo '{game}' > win.txt; printf '{golden}' > win.expected; echo {options} > .args"
        );
        shell(&format!("{stored}; boardstate check .")).shows(1, &[option, ".args"]);
        shell(&format!("{stored}; echo {option} >> .args; boardstate check ."))
            .gives(0, "1 passed, 0 failed");
    }
}

#[test]
fn a_prompt_or_a_mark_of_the_users_may_say_o_too() {
    let prompt = r#"{"p":"You are 'O'. The board is XX./OO./...","reply":"1,2"}"#;
    for command in ["replay --start-key p --moves-key reply", "solve --board-key p"] {
        let refused = with_input(&format!("{command} --find"), prompt).gives(2, "");
        assert!(!refused.says(&["--first o"]).err.contains("--player-key"));
        with_input(&format!("{command} --find --first o -q --expect o"), prompt).gives(0, "");
    }
    with_input(&format!("{STEPS} --id-key g --marks .,R,Y"), "g,colour,move\n1,Y,3")
        .gives(2, "")
        .says(&["--player-key colour"]);
    with_input("replay --start-key b --moves-key move", "{b:'XX./OO./...',player:-1,move:5}")
        .gives(2, "")
        .says(&["--marks"]);
}

#[test]
fn no_hint_offers_a_field_that_cannot_say_who_moves() {
    with_input("replay -q --expect x", "{loser:O,won_by:'not O',moves:[0,3,1,4,2]}").gives(0, "");
    let steps = |log| with_input(&format!("{STEPS} --id-key g --player-key who"), log).gives(2, "");
    steps("g,who,move\n1,O,4\n1,O,0").says(&["every move to O"]);
    assert!(!steps("g,who,move\n1,O (AI),4").says(&["--first o"]).err.contains("--player-key"));
}

#[test]
fn a_mover_who_is_called_by_name_has_the_mark_of_that_name() {
    with_input(
        "review --totals --players x,o --player-key first",
        "{x:ann,o:bo,first:bo,moves:[0,3,1,4,2]}",
    )
    .shows(0, &["ann\t1\t0\t0\t1", "bo\t1\t1\t0\t0"]);
}

#[test]
fn a_name_that_ends_in_a_mark_is_still_a_name() {
    let totals = "review --totals --players x,o --player-key first";
    with_input(totals, r#"{"x":"ann","o":"model-x","first":"model-x","moves":[0,3,1,4,2]}"#)
        .shows(0, &["ann\t1\t0\t0\t1", "model-x\t1\t1\t0\t0"]);
    with_input(totals, r#"{"x":"ann","o":"model-x","first":"X","moves":[0,3,1,4,2]}"#)
        .shows(0, &["ann\t1\t1\t0\t0", "model-x\t1\t0\t0\t1"]);
}

#[test]
fn a_step_loses_neither_its_id_nor_its_position_nor_its_player() {
    let steps = "[{game:0,row:1,col:1},{game:1,row:2,col:2}]";
    with_input("replay --id-key game", steps).gives(2, "").says(&["--moves-key row..col"]);
    with_input("replay --id-key game --moves-key row..col", steps)
        .gives(0, "no-winner-yet\nno-winner-yet");
    with_input("replay --moves-key move --id-key id", "{id:1,state:'XX./OO./...',move:2}")
        .gives(2, "")
        .says(&["--start-key state"]);
    let totals = "review --totals --players model --csv --moves-key move --id-key game";
    with_input(totals, "game,model,move\n1,a,0\n1,,1").gives(2, "").says(&["no name for O"]);
    with_input(&format!("{totals} --find --keep-going"), "game,model,move\n1,a,0\n1,b,")
        .shows(2, &["b\t0\t0\t0\t0\t0\t0\t0\t0\t0\t1"]);
}
