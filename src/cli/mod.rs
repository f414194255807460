//! Everything that touches arguments, files, processes and the terminal: a file for each command.

mod args;
mod audit;
mod check;
pub mod console;
mod expectation;
mod generate;
mod judge;
mod manual;
mod options;
mod output;
mod progress;
mod referee;

use anyhow::{Result, bail};
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches};

use self::args::{Cli, Command};
use self::console::Status;
use self::referee::Referee;

pub fn main() -> Result<Status> {
    let mut definition = Cli::command();
    let matches = match definition.try_get_matches_from_mut(std::env::args_os()) {
        Ok(matches) => matches,
        // Help is put together only when it may be needed, which shortens every other start.
        Err(usage) => {
            return console::show_usage(&Cli::for_help().try_get_matches().err().unwrap_or(usage));
        }
    };
    let cli = Cli::from_arg_matches(&matches)?;
    let (Some(command), Some((name, own))) = (cli.command, matches.subcommand()) else {
        let referee = Referee::of_boards(&cli.rules, &cli.input)?;
        return judge::main(&referee, &cli.stream, cli.format.chosen(), &matches);
    };
    refuse_options_before(name, &definition, &matches)?;
    match command {
        Command::Replay(args) => {
            let referee = Referee::of_games(&args.rules, &args.replay)?;
            judge::main(&referee, &args.stream, args.format.chosen(), own)
        }
        Command::Check(args) => check::main(&args),
        Command::Generate(args) => generate::main(&args),
        Command::Audit(args) => audit::main(&args),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man(),
    }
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
