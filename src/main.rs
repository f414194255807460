//! The `boardstate` command.

mod cli;
// The library has this file too, and keeps it out of its API.
mod printable;

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(cli::main() as u8)
}
