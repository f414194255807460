//! The groups of options that commands share, and what they resolve to.
//!
//! A group has no doc comment, as clap would show it as the description of its command. None is
//! made a clap `ArgGroup`, which would only slow each start.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail};
use boardstate::Rules;
use boardstate::input::{Marks, Options};
use clap::Args;

use super::records::{PlaceArgs, RecordArgs, ReplayArgs};
use crate::cli::expect::Expectation;

// How a board's cells are written.
#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Input")]
pub struct CellArgs {
    /// Name the three marks, as in .,R,Y or 0,1,-1
    ///
    /// No other marks are then accepted. If you leave EMPTY out, as in `,1,0`, an empty cell is a
    /// blank, null, None, NaN or NA. If EMPTY is a space, each character of a row with no separators
    /// is a cell.
    #[arg(long, value_name = "EMPTY,X,O", allow_hyphen_values = true, value_parser = marks)]
    marks: Option<Marks>,
    /// Each inner list or line is a column
    ///
    /// Moves are turned too: a pair has its column first, and cells are counted column by column.
    #[arg(long)]
    by_column: bool,
    /// The bottom row comes first
    ///
    /// Moves are turned too: rows and cells are counted from the bottom.
    #[arg(long)]
    bottom_up: bool,
}

// All that says how to read boards.
#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    #[command(flatten)]
    pub cells: CellArgs,
    /// Take an edge such as 0 1 2 for labels, not cells
    #[arg(long)]
    labels: bool,
    #[command(flatten)]
    pub place: PlaceArgs,
    #[command(flatten)]
    pub records: RecordArgs,
}

pub fn spellings(text: &str) -> Result<[String; 3]> {
    let all = text.split(',').map(str::to_owned).collect::<Vec<_>>().try_into();
    let Ok([empty, x, o]): Result<[String; 3], _> = all else {
        bail!("expected three marks, for empty, X and O, such as .,R,Y or 0,1,-1");
    };
    Marks::new(&empty, &x, &o)?;
    Ok([empty, x, o])
}

fn marks(text: &str) -> Result<Marks> {
    let [empty, x, o] = spellings(text)?;
    Ok(Marks::new(&empty, &x, &o)?)
}

impl CellArgs {
    pub fn resolve(&self, rules: &Rules) -> Options {
        let options = Options::for_rules(rules).with_marks(self.marks.clone().unwrap_or_default());
        options.with_by_column(self.by_column).with_bottom_up(self.bottom_up)
    }
}

impl InputArgs {
    pub fn resolve(&self, rules: &Rules) -> Result<Options> {
        self.records.apply(self.place.apply(self.of_one_board(rules)?, rules)?)
    }

    /// How a board is written, wherever it stands.
    pub fn of_one_board(&self, rules: &Rules) -> Result<Options> {
        let options = self.cells.resolve(rules).with_labels(self.labels);
        let Some(planes) = self.place.planes() else { return Ok(options) };
        if self.labels || self.cells.marks.is_some() {
            bail!("one-hot planes hold only 0 and 1, so they take no --marks or --labels");
        }
        Ok(options.with_planes(planes.clone()))
    }
}

// All that says how to read games.
#[derive(Args)]
#[group(skip)]
pub struct GameArgs {
    #[command(flatten)]
    pub replay: ReplayArgs,
    #[command(flatten)]
    pub input: InputArgs,
}

#[derive(Args)]
#[group(skip)]
pub struct StreamArgs {
    /// Files to read; with none, or with -, standard input is read
    #[arg(value_name = "FILE", help_heading = None)]
    pub files: Vec<PathBuf>,
    /// Read TEXT instead of a file; this may be repeated
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Input")]
    pub board: Vec<OsString>,
    /// Print no verdicts
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,
    /// Exit with 1 unless every result is WHAT, such as x
    ///
    /// WHAT is one of the four states, or one of the words x, o, foul, winner, draw and ongoing. It can also
    /// be a kind of error, such as two-winners, or invalid, which matches every kind but undecided.
    #[arg(long, value_name = "WHAT", help_heading = "Output")]
    pub expect: Option<Expectation>,
    /// Print `invalid` for a bad board, and go on
    #[arg(long, help_heading = "Output")]
    pub keep_going: bool,
}
