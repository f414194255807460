use crate::shell;

fn lines(script: &str) -> usize {
    shell(script).shows(0, &[]).out.lines().count()
}

#[test]
fn only_keeps_the_published_numbers_of_positions() {
    assert_eq!(
        ["x", "o", "draw", "ongoing"]
            .map(|only| lines(&format!("boardstate generate --all --only {only}"))),
        [626, 316, 16, 4_520]
    );
    assert_eq!(lines("boardstate generate --all --plies 2"), 1 + 9 + 72);
}

#[test]
fn random_with_only_gives_that_many_or_an_error() {
    assert_eq!(
        lines(
            "boardstate generate --game connect4 --random 20 --only draw | boardstate --game connect4 --legal --expect draw"
        ),
        20
    );
    shell("boardstate generate --size 2 --random 1 --only o").gives(2, "").says(&["100,000"]);
}

#[test]
fn what_it_prints_is_a_fixture_that_passes() {
    shell("boardstate generate --game connect4 | boardstate check --game connect4 --legal -")
        .shows(0, &[" 0 failed"]);
}

#[test]
fn too_many_positions_suggest_plies() {
    shell("boardstate generate --all --size 4000 -f state")
        .gives(2, "no-winner-yet")
        .says(&["--plies 0"]);
}

#[test]
fn wrong_calls_exit_with_2() {
    for options in ["--size any", "--all --random 1", "--plies 2", "--only invalid"] {
        shell(&format!("boardstate generate {options}")).gives(2, "");
    }
}
