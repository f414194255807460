//! The options that choose a format.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::cli::output::Format;

#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Output")]
pub struct FormatArgs {
    /// state, tsv, json, matrix or pretty
    ///
    /// The default, state, prints only the state. tsv adds the winner and the winning line, and json
    /// prints the whole verdict with the board. matrix prints the board as compact JSON, and pretty
    /// draws it.
    #[arg(short, long, value_name = "NAME", hide_possible_values = true, ignore_case = true)]
    format: Option<Format>,
    /// Short for --format json
    #[arg(long, overrides_with = "format")]
    json: bool,
}

impl FormatArgs {
    pub fn chosen(&self) -> Option<Format> {
        if self.json { Some(Format::Json) } else { self.format }
    }

    pub fn or_state(&self) -> Format {
        self.chosen().unwrap_or(Format::State)
    }
}

// For the commands that say more than a verdict.
#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Output")]
pub struct AnalysisFormatArgs {
    /// tsv (the default), json or pretty
    #[arg(short, long, value_name = "NAME", hide_possible_values = true, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["tsv", "json", "pretty"]).try_map(named))]
    format: Option<Format>,

    /// Short for --format json
    #[arg(long, overrides_with = "format")]
    json: bool,
}

fn named(name: String) -> Result<Format, String> {
    Format::from_str(&name, true)
}

impl AnalysisFormatArgs {
    pub fn or_tsv(&self) -> Format {
        if self.json { Format::Json } else { self.format.unwrap_or(Format::Tsv) }
    }
}
