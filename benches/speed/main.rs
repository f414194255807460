//! The figures in `docs/performance.md`. `cargo bench` prints them all; `cargo bench -- streams`,
//! or another name from the list in `main`, prints one table.
//! Every answer that is timed is also checked.

mod baseline;
mod moves;
mod reviews;
mod scaling;
mod solving;
mod streams;
mod threats;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const BINARY: &str = env!("CARGO_BIN_EXE_boardstate");

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Table = fn(&Path) -> Result;

fn main() -> Result {
    let args: Vec<_> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if let [mode, k] = &args[..]
        && mode == baseline::MODE
    {
        return baseline::main(k.parse()?);
    }
    let tables: [(&str, Table); 8] = [
        ("streams", streams::table),
        ("peers", streams::peers),
        ("transcripts", streams::transcripts),
        ("scaling", scaling::table),
        ("moves", moves::table),
        ("solving", solving::table),
        ("threats", threats::table),
        ("reviews", reviews::table),
    ];
    for (_, table) in
        tables.into_iter().filter(|(name, _)| args.is_empty() || args.iter().any(|arg| arg == name))
    {
        table(tempfile::tempdir()?.path())?;
        println!();
    }
    Ok(())
}

fn shell(folder: &Path, script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script]).current_dir(folder).env("boardstate", BINARY).stdin(Stdio::null());
    command
}

fn output(folder: &Path, script: &str) -> Result<String> {
    let output = shell(folder, script).stderr(Stdio::inherit()).output()?;
    assert!(output.status.success(), "{script}");
    Ok(String::from_utf8(output.stdout)?)
}

/// Each command's median time in seconds. They take turns, so that all meet the same noise.
fn medians<const N: usize>(mut commands: [Command; N], rounds: usize) -> Result<[f64; N]> {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            let start = Instant::now();
            assert!(command.stdout(Stdio::null()).status()?.success(), "{command:?}");
            times.push(start.elapsed().as_secs_f64());
        }
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    }))
}
