//! The files that give options to fixtures: `.args` for a folder, and `NAME.args` for one fixture.

use anyhow::{Result, anyhow};
use clap::Parser;

use crate::cli::args::{CheckCommand, FormatArgs, GameArgs, InputArgs, ReplayArgs, RulesArgs};
use crate::cli::output::Format;
use crate::cli::run::Referee;

/// All that a `.args` file may hold: it can change how a fixture is judged, and nothing else.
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

/// The options of the command line, with those of any files laid over them.
#[derive(Clone)]
pub struct Settings {
    rules: RulesArgs,
    input: InputArgs,
    /// `None` unless the fixture holds games.
    replay: Option<ReplayArgs>,
    trace: bool,
    pub format: Option<Format>,
}

impl Settings {
    pub fn of_command_line(args: &CheckCommand) -> Self {
        Self {
            rules: args.rules.clone(),
            input: args.input.clone(),
            replay: None,
            trace: false,
            format: args.format.chosen(),
        }
    }

    /// Overrides these options with those in the text of a file.
    pub fn apply(&mut self, text: &str) -> Result<()> {
        let mut words = words(text)?.into_iter().peekable();
        let says_replay = words.next_if_eq("replay").is_some();
        if says_replay || self.replay.is_some() {
            let own = GameOptions::try_parse_from(words).map_err(refusal)?;
            self.rules = own.rules.over(&self.rules);
            self.input.cells = own.games.cells.over(&self.input.cells);
            self.input.records = own.games.records.over(&self.input.records);
            self.replay = Some(own.games.replay.over(&self.replay.take().unwrap_or_default()));
            self.trace |= own.trace;
            self.format = own.format.chosen().or(self.format);
        } else {
            let own = BoardOptions::try_parse_from(words).map_err(refusal)?;
            self.rules = own.rules.over(&self.rules);
            self.input = own.input.over(&self.input);
            self.format = own.format.chosen().or(self.format);
        }
        Ok(())
    }

    pub fn referee(&self, format: Format) -> Result<Referee> {
        let Some(replay) = self.replay.clone() else {
            return Ok(Referee::of_boards(&self.rules, &self.input, format)?.with_claims());
        };
        let games = GameArgs {
            replay,
            cells: self.input.cells.clone(),
            records: self.input.records.clone(),
        };
        let mut referee = Referee::of_games(&self.rules, &games, format)?;
        referee.trace = self.trace;
        Ok(referee.with_claims())
    }
}

/// Splits a text as a shell would. `#` may be a mark, so it is hidden from the splitter, which would
/// take it for a comment.
fn words(text: &str) -> Result<Vec<String>> {
    let words = shell_words::split(&text.replace('#', "\0"))?;
    Ok(words.iter().map(|word| word.replace('\0', "#")).collect())
}

fn refusal(error: clap::Error) -> anyhow::Error {
    let text = error.to_string();
    let reason = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
    anyhow!("{reason} (it may hold `replay`, and rules, input, format and replay options)")
}
