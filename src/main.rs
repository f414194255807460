//! The `boardstate` command.

mod cli;

use std::process::ExitCode;

use cli::console::{self, Status};

fn main() -> ExitCode {
    let status = cli::main().unwrap_or_else(|error| {
        if console::is_closed_pipe(&error) {
            return Status::Success;
        }
        console::complain(&console::printable(&format!("{error:#}")));
        Status::Trouble
    });
    ExitCode::from(status as u8)
}
