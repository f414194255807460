//! The `.args` file beside a fixture.

use anyhow::{Result, anyhow};
use clap::Parser;

use crate::cli::args::{CheckCommand, FormatArgs, GameArgs, InputArgs, RulesArgs};
use crate::cli::run::Referee;

/// All that a `.args` file may hold: it can change how its fixture is judged, and nothing else.
#[derive(Parser)]
#[command(no_binary_name = true, args_override_self = true, disable_help_flag = true)]
struct BoardOptions {
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    format: FormatArgs,
}

/// The same, after `replay`.
#[derive(Parser)]
#[command(no_binary_name = true, args_override_self = true, disable_help_flag = true)]
struct GameOptions {
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    games: GameArgs,
    #[command(flatten)]
    format: FormatArgs,
}

/// The referee for a fixture with these options, which override the command line's.
pub fn referee(options: &str, args: &CheckCommand) -> Result<Referee> {
    let mut words = options.split_whitespace().peekable();
    if words.next_if_eq(&"replay").is_some() {
        let mut own = GameOptions::try_parse_from(words).map_err(refusal)?;
        own.games.cells = own.games.cells.over(&args.input.cells);
        own.games.records = own.games.records.over(&args.input.records);
        let format = own.format.chosen().unwrap_or(args.format.or_state());
        let mut referee = Referee::of_games(&own.rules.over(&args.rules), &own.games, format)?;
        referee.trace = own.trace;
        return Ok(referee);
    }
    let own = BoardOptions::try_parse_from(words).map_err(refusal)?;
    let format = own.format.chosen().unwrap_or(args.format.or_state());
    Referee::of_boards(&own.rules.over(&args.rules), &own.input.over(&args.input), format)
}

fn refusal(error: clap::Error) -> anyhow::Error {
    let text = error.to_string();
    let reason = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
    anyhow!("{reason} (it may hold `replay`, and rules, input, format and replay options)")
}
