//! Everything that touches arguments, files, processes and the terminal.

// Each group uses only those above it.
mod answer;
mod claim;
mod console;
mod escape;
mod expectation;
mod interrupt;
mod progress;
mod report;
mod vocabulary;

mod output;

mod args;

mod inputs;
mod referee;
mod start;

mod run;

mod commands;

use anyhow::{Result, bail};
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches};

use self::args::{Cli, Command};
use self::commands::{audit, check, completions, generate, judge, manual, solve};
use self::console::{Status, Stdout};
use self::referee::Referee;

pub fn main() -> Status {
    let stdout = Stdout::default();
    let result = run(&stdout);
    let written = stdout.finish();
    let mut status = result.unwrap_or_else(|error| {
        console::complain(&escape::printable(&format!("{error:#}")));
        Status::Trouble
    });
    if let Err(error) = written {
        console::complain(&format!("cannot write to standard output: {error}"));
        status = Status::Trouble;
    }
    status
}

fn run(stdout: &Stdout) -> Result<Status> {
    let mut definition = Cli::command();
    let matches = match definition.try_get_matches_from_mut(std::env::args_os()) {
        Ok(matches) => matches,
        // Help is put together only when it may be needed, which shortens every other start.
        Err(usage) => {
            return Ok(show_usage(
                &Cli::for_help().try_get_matches().err().unwrap_or(usage),
                stdout,
            ));
        }
    };
    let cli = Cli::from_arg_matches(&matches)?;
    let (Some(command), Some((name, own))) = (cli.command, matches.subcommand()) else {
        let referee = Referee::of_boards(&cli.rules, &cli.input, cli.format.or_state())?;
        return Ok(judge::main(referee, &cli.stream, &matches, stdout));
    };
    refuse_options_before(name, &definition, &matches)?;
    match command {
        Command::Replay(args) => {
            let referee = Referee::of_games(&args.rules, &args.games, args.format.or_state())?;
            Ok(judge::main(referee, &args.stream, own, stdout))
        }
        Command::Solve(args) => solve::main(&args, own, stdout),
        Command::Check(args) => check::main(&args, stdout),
        Command::Generate(args) => generate::main(&args, stdout),
        Command::Audit(args) => audit::main(&args, stdout),
        Command::Completions { shell } => Ok(completions::main(shell, stdout)),
        Command::Man => manual::main(stdout),
    }
}

/// Prints clap's help, version or complaint.
fn show_usage(usage: &clap::Error, stdout: &Stdout) -> Status {
    let written = usage.print();
    if usage.use_stderr() {
        return Status::Trouble;
    }
    stdout.note(written);
    Status::Success
}

/// clap takes the main job's options before a command's name, and would then drop them.
fn refuse_options_before(
    command: &str,
    definition: &clap::Command,
    matches: &ArgMatches,
) -> Result<()> {
    let is_given = |arg: &&clap::Arg| {
        let id = arg.get_id().as_str();
        matches.ids().any(|given| given == id)
            && matches.value_source(id) == Some(ValueSource::CommandLine)
    };
    let name =
        |arg: &clap::Arg| arg.get_long().map_or("FILE".to_owned(), |long| format!("--{long}"));
    let given: Vec<_> = definition.get_arguments().filter(is_given).map(name).collect();
    if !given.is_empty() {
        bail!(
            "put {} after the command's name: boardstate {command} [OPTIONS]",
            given.join(" and ")
        );
    }
    Ok(())
}
