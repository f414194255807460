use crate::shell;

const DOUBLE_THREE: &str = "f8 a1 g8 a3 h9 a5 h10 a7 h8";

#[test]
fn json_and_pretty_show_the_foul_and_the_forbidden_cells() {
    let replay = "boardstate replay --game renju";
    shell(&format!("{replay} --json -b '{DOUBLE_THREE}'"))
        .shows(0, &[r#""winner":"o","line":null"#, r#""foul":"double-three","forbidden":[],"#]);
    shell(&format!("{replay} --json -b '{DOUBLE_THREE} undo'"))
        .shows(0, &[r#""next":"x","foul":null,"forbidden":[[7,7]],"#]);
    shell(&format!("{replay} -f pretty -b '{DOUBLE_THREE}' -b '{DOUBLE_THREE} undo'"))
        .shows(0, &["O wins by X's double-three", "X  X  !", "A ! is forbidden to X."]);
    shell(&format!("{replay} --size infinite --json -b '0,0,X 0,1,X 1,2,X 2,2,X'"))
        .shows(0, &[r#""forbidden":[[0,2]]"#]);
}

#[test]
fn renju_takes_no_other_rules() {
    for option in ["-k 4", "--exact", "--gravity"] {
        shell(&format!("boardstate generate --game renju {option}")).gives(2, "").says(&["renju"]);
    }
}

#[test]
fn a_stream_of_boards_is_judged_by_renju_past_the_first() {
    shell("seq 50 | sed 's/.*/XXXXXX.OO.OOO/' | boardstate --game renju --size 1x13 -f tsv | uniq")
        .gives(0, "winner-with-empty-spaces\to\t-");
    shell("seq 50 | sed 's/.*/XXXXXX.OOOOO./' | boardstate --game renju --size 1x13 | uniq")
        .gives(0, "winner-with-empty-spaces");
}

#[test]
fn an_audit_without_the_last_move_asks_about_no_foul_that_needs_it() {
    let game = "--game renju --size 9";
    shell(&format!("boardstate audit {game} --random 200 -- boardstate {game}"))
        .shows(0, &[" 0 failed"]);
}

#[test]
fn an_audit_with_the_last_move_asks_about_fouls_and_saves_their_moves() {
    let audit = "boardstate audit --game renju --size 9 --random 200";
    let by_board = "boardstate --game renju --size 9";
    let outcome = shell(&format!(
        "{audit} --last-move --save bad -- {by_board} | grep -e '<--' | cut -c-12; wc -l < bad > count
        boardstate audit --game renju --size 9 --last-move --boards bad -- {by_board} | grep -c \"^0 passed, $(xargs < count) failed\""
    ));
    assert!(!outcome.shows(1, &["double-four", "double-three", "\n1\n"]).out.contains("overline"));
}

#[test]
fn sgf_gives_the_turn_by_pl_and_by_a_pass() {
    for (moves, next) in [("AB[hh]AW[ii]PL[W]", "o"), (";B[hh];W[]", "x"), ("PL[W];W[aa]", "x")] {
        shell(&format!("boardstate replay --json -b '(;GM[4]{moves})'"))
            .shows(0, &[&format!(r#""next":"{next}""#)]);
    }
    shell("boardstate review --timeout 0 -b '(;GM[4]AB[hh]AW[ii]PL[W];W[aa];B[bb])' | cut -f3")
        .gives(0, "o\nx");
}

#[test]
fn the_hints_of_game_files_name_what_would_help() {
    shell("boardstate replay -b '(;GM[4]AB[aa:ac][ae:af];B[ad];W[bb])'").says(&["--exact"]);
    shell(r"printf 'Piskvorky 15x15, 11:11, 0\n1,1,0\n2,2,0\n1,2,0\n' | boardstate")
        .gives(2, "")
        .says(&["replay"]);
}

#[test]
fn the_foul_that_a_record_names_counts_if_a_mark_makes_it() {
    let saved = "boardstate replay --game renju --json -b 'f8 a1 g8 a3 h9 a5 h10 a7 h8' > game";
    for options in ["", "--legal"] {
        shell(&format!(
            "{saved}; cat game game game | boardstate --game renju {options} --expect o -q"
        ))
        .gives(0, "");
    }
    shell(&format!("{saved}; boardstate --game renju --legal --json game | boardstate replay --game renju --json"))
        .shows(0, &[r#""foul":"double-three""#]);
    shell(&format!("{saved}; boardstate solve --game renju game")).gives(0, "o\t0\t-");
    for (other, kind) in [("double-four", "[unreachable]"), ("oops", "[syntax]")] {
        shell(&format!("{saved}; sed s/double-three/{other}/ game | boardstate --game renju"))
            .gives(2, "")
            .says(&[kind]);
    }
}

#[test]
fn a_word_for_fouls_is_the_only_right_answer_to_one() {
    let game = "--game renju -b 'f8 a1 g8 a3 h9 a5 h10 a7 h8'";
    shell(&format!("boardstate replay {game} -q --expect foul")).gives(0, "");
    shell("boardstate replay --game renju -b h8 -q --expect foul").gives(1, "");
    let audit =
        "boardstate audit --game renju --boards b --answers foul=True,o=False,ongoing=False";
    let saved = format!("boardstate replay {game} --json > b");
    shell(&format!("{saved}; {audit} --last-move -- sed s/.*/True/")).shows(0, &["1 passed"]);
    shell(&format!("{saved}; {audit} --last-move -- sed s/.*/False/"))
        .shows(1, &["expected: `True`"]);
    shell(&format!("{saved}; {audit} -- sed s/.*/False/"))
        .shows(0, &["No double three", "1 passed"]);
}

#[test]
fn a_foul_is_never_lost_to_another_game_or_key() {
    let saved = "boardstate replay --game renju --json -b 'f8 a1 g8 a3 h9 a5 h10 a7 h8'";
    shell(&format!("{saved} | boardstate")).gives(2, "").says(&["--game renju"]);
    shell(&format!(r#"{saved} | sed 's/.*/{{"r":&}}/' | boardstate --game renju --board-key r.board -q --expect o"#))
        .gives(0, "");
    shell("boardstate audit --game gomoku --answers foul=1 -- cat").gives(2, "").says(&["renju"]);
}
