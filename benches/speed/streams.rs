//! Streams of boards from random play, beside the plain program, `wc -l`, jq and Python.

use std::path::Path;
use std::process::Command;

use crate::{BINARY, Result, baseline, medians, output, shell};

/// The name, the length of a line, and how many boards.
const GAMES: [(&str, usize, usize); 3] =
    [("tic-tac-toe", 3, 3_000_000), ("connect4", 4, 600_000), ("gomoku", 5, 120_000)];

struct Workload {
    name: &'static str,
    /// The one game that it is for, or all.
    game: Option<&'static str>,
    /// Writes the input, given the files `matrices` and `games`.
    input: &'static str,
    /// With `$tool` for the program, and `$rules`.
    command: &'static str,
    /// Takes the states from the command's output.
    states: &'static str,
}

/// The variables in a workload's command, which are empty when `wc -l` is the tool.
const OPTIONS: &str =
    "json=--json legal=--legal replay=replay signed=--marks=0,1,-1 csv='--csv --board-key c1..c42'";

const PLAIN: Workload = Workload {
    name: "JSON lines",
    game: None,
    input: "cat matrices",
    command: "$tool $rules input",
    states: "cat",
};
const SMALL: Workload = Workload { game: Some("tic-tac-toe"), ..PLAIN };
const MEDIUM: Workload = Workload { game: Some("connect4"), ..PLAIN };
const WORKLOADS: &[Workload] = &[
    PLAIN,
    Workload { name: "through a pipe", command: "cat input | $tool $rules", ..SMALL },
    Workload { name: "Python's spacing", input: "sed 's/,/, /g' matrices", ..SMALL },
    Workload { name: "flat text", input: "tr -d '][,' < matrices | tr 012 .XO", ..SMALL },
    Workload {
        name: "objects with an id",
        input: r#"awk '{ printf "{\"id\":%d,\"board\":%s}\n", NR, $0 }' matrices"#,
        ..MEDIUM
    },
    Workload {
        name: "text grids",
        input: r"tr -d '[' < matrices | sed 's/],/]/g; s/]]/]/' | tr '],' '\n '",
        ..MEDIUM
    },
    Workload {
        name: "`-1` for O",
        input: "sed s/2/-1/g matrices",
        command: "$tool $rules $signed input",
        ..PLAIN
    },
    Workload {
        name: r#"`null`, `"X"` and `"O"`"#,
        input: r#"sed 's/0/null/g; s/1/"X"/g; s/2/"O"/g' matrices"#,
        ..SMALL
    },
    Workload {
        name: "objects with their moves",
        input: r#"sed 's/.*"board"/{"board"/' games"#,
        ..SMALL
    },
    Workload {
        name: "grids in a game log",
        input: r#"tr 012, '.XO ' < matrices | awk '{ gsub(/\] /, "\n"); gsub(/[][]/, ""); print "Position " NR "\n" $0 "\n" }'"#,
        ..SMALL
    },
    Workload {
        name: "`--csv`, with a column for each cell",
        input: "(seq -s, -f c%g 42; tr -d '][' < matrices)",
        command: "$tool $rules $csv input",
        ..MEDIUM
    },
    Workload {
        name: "`--json`",
        command: "$tool $rules $json input",
        states: "cut -d'\"' -f4",
        ..PLAIN
    },
    Workload { name: "`--legal`", command: "$tool $rules $legal input", ..PLAIN },
    Workload {
        name: "`replay`",
        input: r#"sed 's/.*"moves"://; s/}//' games"#,
        command: "$tool $replay $rules input",
        ..PLAIN
    },
];

pub fn table(folder: &Path) -> Result {
    println!(
        "| game | input | million boards/s | times as fast as plain | times the time of `wc -l` |\n|---|---|--:|--:|--:|"
    );
    for (game, k, count) in GAMES {
        output(
            folder,
            &format!(
                "$boardstate generate --game {game} --random {count} --legal > games; $boardstate --game {game} -f matrix games > matrices"
            ),
        )?;
        let plain = format!("{} < matrices", baseline::command(k)?);
        let expected = output(folder, &plain)?;
        for load in WORKLOADS.iter().filter(|load| load.game.is_none_or(|only| only == game)) {
            output(folder, &format!("{} > input; sync input", load.input))?;
            let ours = format!("tool=$boardstate rules=--game={game} {OPTIONS}; {}", load.command);
            let floor = format!("tool='wc -l'; {}", load.command);
            assert!(
                output(folder, &format!("{ours} | {}", load.states))? == expected,
                "{game}, {}",
                load.name
            );
            let [ours, plain, floor] =
                medians([&ours, &plain, &floor].map(|script| shell(folder, script)), 5)?;
            println!(
                "| {game} | {} | {:.1} | {:.1} | {:.1} |",
                load.name,
                count as f64 / ours / 1e6,
                plain / ours,
                ours / floor
            );
        }
    }
    Ok(())
}

pub fn peers(folder: &Path) -> Result {
    const COUNT: usize = 200_000;
    output(
        folder,
        &format!("$boardstate generate --random {COUNT} -f matrix > many; head -1 many > one"),
    )?;
    let here = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/speed");
    let jq = here.join("state.jq");
    let python = here.join("state.py");
    let jq = jq.to_string_lossy();
    let python = python.to_string_lossy();
    let this = std::env::current_exe()?;
    // A version manager's shim would take longer to start than Python itself.
    let interpreter = output(folder, "python3 -c 'import sys; print(sys.executable)' || true")?;
    let programs: [(&str, &[&str]); 4] = [
        ("boardstate", &[BINARY]),
        ("plain", &[&this.to_string_lossy(), baseline::MODE, "3"]),
        ("Python", &[interpreter.trim(), &python]),
        ("jq", &["jq", "-r", "-f", &jq]),
    ];
    let expected = output(folder, &format!("{} < many", baseline::command(3)?))?;
    println!("| program | {COUNT} boards, ms | one board, ms |\n|---|--:|--:|");
    for (name, words) in programs {
        let on = |file: &str| -> Result<Command> {
            let mut command = Command::new(words[0]);
            command.args(&words[1..]).stdin(std::fs::File::open(folder.join(file))?);
            Ok(command)
        };
        let Ok(answers) = on("many")?.output() else {
            println!("| {name} | not installed | |");
            continue;
        };
        assert!(answers.stdout == expected.as_bytes(), "{name}");
        // A file is opened anew for each round, as a child reads it to its end.
        let median = |file, rounds| -> Result<f64> {
            let mut times =
                (0..rounds).map(|_| Ok(medians([on(file)?], 1)?[0])).collect::<Result<Vec<_>>>()?;
            times.sort_by(f64::total_cmp);
            Ok(times[rounds / 2] * 1e3)
        };
        println!("| {name} | {:.0} | {:.1} |", median("many", 3)?, median("one", 101)?);
    }
    Ok(())
}

/// Games as an interactive program prints them, with and without following their boards.
pub fn transcripts(folder: &Path) -> Result {
    const GAMES: usize = 20_000;
    const DRAW: &str =
        r#"tr -d '][,' | tr 012 .XO | sed 's/.../&\n/g; s/[.XO]/& /g; s/$/Your move:/'"#;
    let moves = format!(
        r#"$boardstate generate --random {GAMES} --only winner --legal | sed 's/.*"moves"://; s/}}//'"#
    );
    output(
        folder,
        &format!("{moves} > games; $boardstate replay --trace -f matrix games | {DRAW} > input"),
    )?;
    let find = "$boardstate --find input";
    let follow = "$boardstate replay --from-boards --find input";
    assert!(output(folder, follow)? == output(folder, "$boardstate replay games")?);
    let [find, follow] = medians([find, follow].map(|script| shell(folder, script)), 5)?;
    println!(
        "| transcript | `--find`, seconds | `replay --from-boards --find`, seconds | ratio |\n|---|--:|--:|--:|"
    );
    println!("| {GAMES} games of tic-tac-toe | {find:.2} | {follow:.2} | {:.2} |", follow / find);
    Ok(())
}
