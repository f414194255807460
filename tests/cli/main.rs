//! Tests of the `boardstate` command, through the real binary.
#![cfg(unix)]

mod agents;
mod audit;
mod check;
mod completions;
mod docs;
mod from_boards;
mod generate;
mod judge;
mod movers;
mod pipes;
mod players;
mod reading;
mod renju;
mod replay;
mod review;
mod solve;

use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;

const BINARY: &str = env!("CARGO_BIN_EXE_boardstate");

/// What a shell script did.
#[derive(Debug)]
struct Outcome {
    code: Option<i32>,
    out: String,
    err: String,
}

fn shell_in(folder: &Path, script: &str) -> Outcome {
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    // Without `pipefail`, a pipe into `cut` or `tail` would hide the exit code.
    let mut shell = Command::new("bash");
    shell
        .args(["-o", "pipefail", "-c", script])
        .current_dir(folder)
        .env("PATH", path)
        .env_remove("CLICOLOR_FORCE");
    // The time-out only keeps a hang from holding up the whole run.
    let output = shell.timeout(Duration::from_secs(300)).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

/// Runs a script in an empty folder.
fn shell(script: &str) -> Outcome {
    shell_in(tempfile::tempdir().unwrap().path(), script)
}

fn with_input(options: &str, input: &str) -> Outcome {
    shell(&format!("boardstate {options} <<'END'\n{input}\nEND"))
}

const WON: &str = "[[1,1,1],[2,2,0],[0,0,0]]";

/// Runs the command on what `printf` makes of the text, and prints matrices.
fn read(text: &str, options: &str) -> Outcome {
    shell(&format!("printf '{text}\\n' | boardstate {options} -f matrix"))
}

impl Outcome {
    /// Asserts the exit code and the whole of standard output.
    #[track_caller]
    fn gives(self, code: i32, out: &str) -> Self {
        assert_eq!((self.code, self.out.trim_end_matches('\n')), (Some(code), out), "{}", self.err);
        self
    }

    /// Asserts the exit code and parts of standard output.
    #[track_caller]
    fn shows(self, code: i32, parts: &[&str]) -> Self {
        assert!(
            self.code == Some(code) && parts.iter().all(|part| self.out.contains(part)),
            "{parts:?} in {self:#?}"
        );
        self
    }

    /// Asserts parts of standard error.
    #[track_caller]
    fn says(self, parts: &[&str]) -> Self {
        assert!(parts.iter().all(|part| self.err.contains(part)), "{parts:?} in {self:#?}");
        self
    }
}
