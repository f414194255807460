use crate::shell;

/// What is typed before the tab, and the last word after it.
const CASES: [(&str, &str); 10] = [
    ("boardstate replay my.json --tra", "--trace"),
    ("boardstate check my.json --ble", "--bless"),
    ("boardstate aud", "audit"),
    ("boardstate --keep", "--keep-going"),
    ("boardstate --game gom", "gomoku"),
    ("boardstate my", "my.json"),
    ("boardstate my.json --lab", "--labels"),
    ("boardstate check --ble", "--bless"),
    ("boardstate check my", "my.json"),
    ("boardstate audit --send fl", "flat"),
];

#[test]
#[ignore = "needs zsh, which .ci/run installs"]
fn zsh_completes_commands_options_values_and_files() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/complete.zsh");
    for (typed, word) in CASES {
        let outcome = shell(&format!(
            "touch my.json; boardstate completions zsh > _boardstate; zsh -f '{script}' '{typed}'"
        ));
        assert!(
            outcome.out.trim_end().trim_end_matches('=').ends_with(word),
            "{typed}: {outcome:?}"
        );
    }
}

#[test]
#[ignore = "needs fish, which .ci/run installs"]
fn fish_completes_commands_options_values_and_files() {
    let complete = |typed: &str| {
        shell(&format!(
            "touch my.json; boardstate completions fish > .fish
            fish --no-config -c 'source .fish; complete -C \"{typed}\"' | cut -f1 | sort"
        ))
    };
    for (typed, word) in CASES {
        complete(typed).gives(0, word);
    }
    complete("boardstate --game ").gives(0, "connect4\ngomoku\nrenju\ntic-tac-toe");
}

#[test]
fn bash_is_left_to_complete_the_names_of_files() {
    let script = shell("boardstate completions bash").shows(0, &["-o default boardstate"]).out;
    assert!(!script.contains("compgen -f"));
}

#[test]
fn every_option_has_its_text_in_the_manual() {
    let texts = ["each cell is a one", "unless each record", "The words that", "The words COMMAND"];
    shell("boardstate man").shows(0, &texts);
}
