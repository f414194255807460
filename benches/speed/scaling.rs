//! Time and peak memory as the input grows, and the other long jobs. Memory needs GNU time.

use std::fs;
use std::path::Path;

use crate::{Result, medians, output, shell};

const ONGOING: &str = "no-winner-yet";

pub fn table(folder: &Path) -> Result {
    println!("| job | seconds | peak MB |\n|---|--:|--:|");
    for count in [1_000_000, 10_000_000] {
        fs::write(folder.join("in"), "[[1,2,0],[0,1,0],[0,0,2]]\n".repeat(count))?;
        row(folder, &format!("{count} 3x3 boards"), "in", (count, ONGOING))?;
    }
    for count in [100_000, 1_000_000] {
        let grids = (0..count).map(|number| format!("Move {number}\nX O .\n. X .\n. . O\n"));
        fs::write(folder.join("in"), grids.collect::<String>())?;
        row(folder, &format!("{count} 3x3 grids in a game log"), "in", (count, ONGOING))?;
    }
    for side in [400, 4_000] {
        let cells = |row: usize| {
            (0..side)
                .map(|column| ["0", "1", "2"][(row + column / 2) % 3])
                .collect::<Vec<_>>()
                .join(",")
        };
        let rows: Vec<_> = (0..side).map(cells).collect();
        for (form, text) in
            [("JSON", format!("[[{}]]", rows.join("],["))), ("CSV", rows.join("\n"))]
        {
            fs::write(folder.join("in"), text)?;
            row(
                folder,
                &format!("one {side}x{side} board as {form}"),
                &format!("--size {side} in"),
                (1, ONGOING),
            )?;
        }
    }

    fs::write(folder.join("in"), String::from_iter((0..20_000).map(|at| format!("X(0,{at}) "))))?;
    let long_line = "replay --size infinite -k 30000 in";
    row(folder, "`replay` of one line of 20000 marks", long_line, (1, ONGOING))?;

    let hard = "XXOOXXO/OOXXOOX/XXXOXXX/OOXXOOX/XXOOXXO/OOOXOOO";
    row(
        folder,
        "`--legal` on a full 6x7 board that cannot be reached",
        &format!("--game connect4 --legal --expect unreachable -b {hard}"),
        (1, "invalid"),
    )?;
    row(
        folder,
        "`generate --all`, Connect Four to 10 moves",
        "generate --game connect4 --all --plies 10 -f state",
        (2_482_043, ONGOING),
    )?;

    fs::create_dir(folder.join("fixtures"))?;
    for number in 0..10_000 {
        fs::write(folder.join(format!("fixtures/{number}.json")), "[[1,2,0],[0,1,0],[0,0,2]]\n")?;
        fs::write(folder.join(format!("fixtures/{number}.expected")), ONGOING)?;
    }
    row(folder, "`check` on 10000 fixtures", "check fixtures", (1, "10000 passed, 0 failed"))
}

/// `expected` is the number of lines of output, and the first of them.
fn row(folder: &Path, name: &str, args: &str, expected: (usize, &str)) -> Result {
    let command = format!("$boardstate {args}");
    let printed = output(folder, &command)?;
    assert_eq!(
        (printed.lines().count(), printed.lines().next().unwrap_or_default()),
        expected,
        "{name}"
    );
    let [seconds] = medians([shell(folder, &command)], 3)?;
    let kilobytes = output(folder, &format!("env time -f %M {command} 2>&1 > /dev/null || true"))?;
    let megabytes = kilobytes
        .trim()
        .parse()
        .map_or("?".to_owned(), |kilobytes: u64| (kilobytes / 1024).to_string());
    println!("| {name} | {seconds:.3} | {megabytes} |");
    Ok(())
}
