//! `audit --player`, on players with known faults.

use serde_json::{Value, json};

use crate::shell;

/// Plays tic-tac-toe by looking `depth` plies ahead, and takes the first move of the best kind.
const SEARCHER: &str = r#"
function three(a, b, d, m) { return c[a] == m && c[b] == m && c[d] == m }
function won(m) {
    return three(1,2,3,m) || three(4,5,6,m) || three(7,8,9,m) || three(1,4,7,m) ||
        three(2,5,8,m) || three(3,6,9,m) || three(1,5,9,m) || three(3,5,7,m)
}
function value(m, left,    i, v, best, choice) {
    best = -2
    for (i = 1; i <= 9 && left > 0 && best < 1; i++) if (!c[i]) {
        c[i] = m; v = won(m) ? 1 : -value(3 - m, left - 1); c[i] = 0
        if (v > best) { best = v; choice = i }
    }
    move = choice
    return best == -2 ? 0 : best
}
{ marks = 0; for (i = 1; i <= 9; i++) { c[i] = $i + 0; marks += c[i] > 0 }
  value(1 + marks % 2, depth); print move }
"#;

fn audit_of_searcher(depth: u32) -> Value {
    let script = format!(
        "boardstate audit --player any --send flat --one-based --timeout 100 --report json -- awk -v depth={depth} '{SEARCHER}'"
    );
    serde_json::from_str(&shell(&script).out).unwrap()
}

fn failed_groups(report: &Value) -> Vec<&str> {
    let groups = report["groups"].as_array().unwrap().iter();
    groups
        .filter(|group| group["failed"] != 0)
        .map(|group| group["name"].as_str().unwrap())
        .collect()
}

#[test]
fn a_player_that_never_blocks_fails_the_blocks() {
    assert_eq!(failed_groups(&audit_of_searcher(1)), ["blocks", "longer wins", "drawn positions"]);
}

#[test]
fn a_player_that_misses_forks_or_looks_too_near_fails_the_quiet_positions() {
    for depth in [2, 4] {
        assert_eq!(failed_groups(&audit_of_searcher(depth)), ["longer wins", "drawn positions"]);
    }
}

#[test]
fn a_slower_win_passes_and_is_counted() {
    let report = audit_of_searcher(6);
    assert_eq!((&report["passed"], &report["failed"]), (&json!(4_520), &json!(0)));
    assert!(report["slower_wins"].as_u64().unwrap() > 0);
}

#[test]
fn a_taken_cell_or_a_word_is_no_move() {
    shell("boardstate audit --player o -- sed 's/.*/[1, 1]/'")
        .shows(1, &["`[1, 1]`, which is not a legal move"]);
    shell("boardstate audit --player x -- sed 's/.*/pass/'")
        .shows(1, &["unknown answer `pass`", "\n0 passed"]);
}

#[test]
fn a_large_game_gets_late_positions_and_its_failures_can_be_tested_again() {
    let audit = "boardstate audit --game connect4 --player x";
    shell(&format!(
        "{audit} --random 30 -- sh -c 'boardstate solve --game connect4 | cut -f3 | cut -d, -f2'"
    ))
    .shows(0, &["\n30 passed, 0 failed"]);
    let again = format!(
        "{audit} --random 30 --save bad -- sed 's/.*/0/' > log; {audit} --boards bad -- sed 's/.*/0/'"
    );
    shell(&again).shows(1, &["\n0 passed"]);
}
