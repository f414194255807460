//! Everything that touches arguments, files, processes and the terminal.

// Each group uses only those above it.
mod terminal;

mod expect;

mod output;

mod args;

mod run;

mod fixtures;

mod commands;

use anyhow::{Result, bail};
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Id};

use self::args::{Cli, Command};
use self::commands::{audit, check, completions, generate, manual, review, solve};
use self::run::{Referee, Run};
use self::terminal::{Status, Stdout, complain, printable};

pub fn main() -> Status {
    let stdout = Stdout::default();
    let result = run(&stdout);
    let written = stdout.finish();
    let mut status = result.unwrap_or_else(|error| {
        complain(&printable(&format!("{error:#}")));
        Status::Trouble
    });
    if let Err(error) = written {
        complain(&format!("cannot write to standard output: {error}"));
        status = Status::Trouble;
    }
    status
}

fn run(stdout: &Stdout) -> Result<Status> {
    let mut definition = Cli::command();
    let matches = match definition.try_get_matches_from_mut(std::env::args_os()) {
        Ok(matches) => matches,
        Err(usage) => return Ok(show_usage(usage, stdout)),
    };
    let cli = Cli::from_arg_matches(&matches)?;
    let (Some(command), Some((name, own))) = (cli.command, matches.subcommand()) else {
        let referee = Referee::of_boards(&cli.rules, &cli.input, cli.format.or_state())?;
        return Ok(Run::new(&referee, &cli.stream, stdout).read_all(&matches));
    };
    refuse_options_before(name, &definition, &matches)?;
    match command {
        Command::Replay(args) => {
            let mut referee = Referee::of_games(&args.rules, &args.games, args.format.or_state())?;
            referee.trace = args.trace;
            Ok(Run::new(&referee, &args.stream, stdout).read_all(own))
        }
        Command::Solve(args) => solve::main(&args, own, stdout),
        Command::Review(args) => review::main(&args, own, stdout),
        Command::Check(args) => check::main(&args, own, stdout),
        Command::Generate(args) => generate::main(&args, stdout),
        Command::Audit(args) => audit::main(&args, own, stdout),
        Command::Completions { shell } => Ok(completions::main(shell, stdout)),
        Command::Man => manual::main(stdout),
    }
}

/// Prints clap's help, version or complaint.
fn show_usage(usage: clap::Error, stdout: &Stdout) -> Status {
    // Help is put together only when it may be needed, which shortens every other start.
    let usage = Cli::for_help().try_get_matches().err().unwrap_or(usage);
    let written = usage.print();
    if usage.use_stderr() {
        return Status::Trouble;
    }
    stdout.note(written);
    Status::Success
}

/// clap takes the main job's options before a command's name, and would then drop them.
fn refuse_options_before(name: &str, main: &clap::Command, matches: &ArgMatches) -> Result<()> {
    let is_given = |id: &&Id| matches.value_source(id.as_str()) == Some(ValueSource::CommandLine);
    let ids: Vec<_> = matches.ids().filter(is_given).collect();
    let Some(arg) = main.get_arguments().find(|arg| ids.contains(&arg.get_id())) else {
        return Ok(());
    };
    let option = arg.get_long().map_or("FILE".to_owned(), |long| format!("--{long}"));
    bail!("put {option} after the command's name: boardstate {name} [OPTIONS]")
}
