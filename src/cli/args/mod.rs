//! The commands and their help. The options that they share are in `rules`, `records` and `shared`.

mod formats;
mod records;
mod rules;
mod shared;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum, ValueHint};

pub use self::formats::{AnalysisFormatArgs, FormatArgs};
pub use self::records::{PlayerArgs, RecordArgs};
pub use self::rules::{RulesArgs, Side};
pub use self::shared::{GameArgs, InputArgs, StreamArgs};
use super::expect::{Expectation, Vocabulary};
use super::output::Style;

const MAIN_JOB: &str = "\
$ echo '[[1,2,0],[0,1,2],[0,0,1]]' | boardstate
winner-with-empty-spaces";

pub const STATES: &str = "\
States:
  winner-no-empty-spaces     A player has won, and the board is full
  winner-with-empty-spaces   A player has won, and a cell is still empty
  no-winner-no-empty-spaces  The game is a draw
  no-winner-yet              The game goes on";

pub const MORE_HELP: &str = "\
Exit codes:
  0  Every board was judged, whatever its state, and every expectation held
  1  A test failed under --expect, --expect-key, check or audit
  2  A board was bad or missing, an option was wrong, or reading or writing failed

Examples:
  echo '[[1,2,0],[0,1,2],[0,0,1]]' | boardstate
  boardstate -b XO./.XO/..X --format pretty
  boardstate -b XO./.XO/..X --quiet --expect x && echo 'X won'
  boardstate --game connect4 --keep-going --json boards.jsonl
  boardstate --size 9 -k 5 --marks .,B,W board.txt";

/// Tell the state of a tic-tac-toe or other k-in-a-row board, from JSON or text
///
/// A board is a matrix of 0 (empty), 1 (X) and 2 (O), as JSON or as a program printed it. One line
/// is printed for each board. Coordinates give the row and then the column. They count from 0, and
/// row 0 is the top one.
#[derive(Parser)]
#[command(name = "boardstate", override_usage = "boardstate [OPTIONS] [FILE]...")]
#[command(version, args_override_self = true, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub rules: RulesArgs,
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub format: FormatArgs,
    #[command(flatten)]
    pub stream: StreamArgs,
}

impl Cli {
    /// The definition with a help that leads with the main job, and names the commands last.
    pub fn for_help() -> clap::Command {
        let command = Self::command();
        let names: Vec<_> = command.get_subcommands().map(clap::Command::get_name).collect();
        let short = "For logs, tables and transcripts, see --help. Commands, each with its own -h:";
        let short = format!("{short}\n  {}", names.join(", "));
        let line = |one: &clap::Command| {
            format!("  {:<13}{}\n", one.get_name(), one.get_about().unwrap_or_default())
        };
        let lines: String = command.get_subcommands().map(line).collect();
        let long = format!("Commands, each with its own --help:\n{lines}\n{MORE_HELP}");
        let command = command.before_help(format!("{MAIN_JOB}\n\n{STATES}"));
        command.after_help(short).after_long_help(long).mut_subcommands(|one| one.hide(true))
    }
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Judge games given as moves, or as a run of boards
    ///
    /// Plays each game from an empty board, and judges the position that its moves reach. Each line is
    /// one game, and so is a run of lines with a single move each, or of numbered moves. Gomoku's
    /// .psq and SGF files are known by their first characters.
    #[command(after_help = "\
Notations:
  0,0 1,1  (0,0) (1,1)  [[0,0],[1,1]]  A row and a column
  [[0,0,\"X\"],[0,1,\"X\"]]                The same, with the player's mark
  3 3 4  [3,3,4]  334                  A cell, or under gravity a column
  h8 i9                                A column, and a row from the bottom
  1. h8 i9 2. h9 1-0                   Numbered moves, and a result
  {\"id\": 7, \"moves\": [3,3,4]}          Moves in an object
  undo                                 Takes the last move back")]
    Replay(ReplayCommand),
    /// Find the best move, and who wins under perfect play
    ///
    /// Prints the outcome (x, o or draw), how many moves both players make until then, and a best
    /// move. An outcome that is not proved in time is `unknown`. With --expect, the words x, o,
    /// winner and draw test the outcome.
    Solve(SolveCommand),
    /// Grade every move of a game, and name the one that decided it
    ///
    /// Reads games as `replay` does, and prints a line for each move: the numbers of the game and the
    /// move, the player, the move, its grade, the outcomes before and after, the best move, and a win
    /// or block that it missed. To read it yourself, pass --format pretty.
    #[command(after_help = "\
Grades:
  best        No move is better
  good        It keeps the outcome, but how soon the game ends was not proved
  inaccuracy  It keeps the outcome, but wins later or loses sooner
  blunder     It makes the outcome worse
  unknown     The position before or after it was not solved in time")]
    Review(ReviewCommand),

    /// Compare fixtures with their golden files
    ///
    /// A fixture such as win.txt passes when win.expected holds what `boardstate --keep-going` prints
    /// for it. Options in the folder's .args and in win.args are used. JSON records that carry their
    /// own answer under "expect" or "state" need no golden file, and each of them is one test.
    Check(CheckCommand),
    /// Print boards with their answers
    ///
    /// Every board is one that a real game can reach. The default format is json, and `check` can use
    /// that output as a fixture.
    Generate(GenerateCommand),
    /// Test another program's win check, or its moves
    ///
    /// Starts COMMAND, writes one board on each line of its input, and reads one answer from each line
    /// of its output. An answer is a state, x, o, foul, winner, draw or ongoing. If the game has at most
    /// 100,000 positions, COMMAND gets them all. Otherwise it gets the edge cases and some random boards.
    Audit(AuditCommand),
    /// Print a shell's completion script
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

#[derive(Args)]
#[group(skip)]
pub struct ReplayCommand {
    /// Print a verdict after every move
    #[arg(long, help_heading = "Moves")]
    pub trace: bool,
    #[command(flatten)]
    pub games: GameArgs,
    #[command(flatten)]
    pub rules: RulesArgs,
    #[command(flatten)]
    pub format: FormatArgs,
    #[command(flatten)]
    pub stream: StreamArgs,
}

#[derive(Args)]
#[group(skip)]
pub struct SolveCommand {
    /// Rate every legal move, in the json or pretty format
    #[arg(long)]
    pub choices: bool,
    /// How long to search each board [default: 60, or 2 more once a forced win is known]
    ///
    /// With 0 there is no search. You still get finished games, wins at once, threats and legal moves.
    #[arg(long, value_name = "SECONDS", value_parser = seconds_or_zero)]
    pub timeout: Option<Duration>,

    /// Search the openings of Connect Four, and do not look them up
    #[arg(long)]
    pub no_book: bool,

    #[command(flatten)]
    pub rules: RulesArgs,
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub player: PlayerArgs,
    #[command(flatten)]
    pub format: AnalysisFormatArgs,
    #[command(flatten)]
    pub stream: StreamArgs,
}

#[derive(Args)]
#[group(skip)]
#[command(mut_args(|arg| if EXPECTATIONS.contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg }))]
pub struct ReviewCommand {
    /// Print one line for each game: its result, the deciding move, and each player's blunders and chances
    #[arg(long)]
    pub summary: bool,
    /// Print one table for the whole run, with a row for each player
    #[arg(long, conflicts_with = "summary")]
    pub totals: bool,
    /// Where a record has the names of X and O
    ///
    /// One path names whoever moves, as in a log of steps or of single decisions. --totals then has a
    /// row for each name, and the json format gives each move its "name".
    #[arg(long, value_name = "X_PATH,O_PATH", allow_hyphen_values = true)]
    pub players: Option<String>,
    /// How long to search each game [default: 10]
    ///
    /// With 0 there is no search. You still get the wins and blocks that were missed.
    #[arg(long, value_name = "SECONDS", value_parser = seconds_or_zero)]
    pub timeout: Option<Duration>,

    /// Search the openings of Connect Four, and do not look them up
    #[arg(long)]
    pub no_book: bool,

    #[command(flatten)]
    pub games: GameArgs,
    #[command(flatten)]
    pub rules: RulesArgs,
    #[command(flatten)]
    pub format: AnalysisFormatArgs,
    #[command(flatten)]
    pub stream: StreamArgs,
}

/// The options of `replay` that `review` refuses.
pub const EXPECTATIONS: [&str; 3] = ["expect", "expect_key", "answers"];

#[derive(Args)]
#[group(skip)]
pub struct CheckCommand {
    /// Fixtures or folders of them, or - for records on standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Write the golden files that are missing or differ
    ///
    /// With no --format, a new one is written as tsv, and an old one keeps its form.
    #[arg(long)]
    pub bless: bool,
    /// Let --bless write the golden file of a fixture that has a bad board
    ///
    /// Even so, it never leaves a golden file with fewer verdicts and more `invalid` answers.
    #[arg(long)]
    pub keep_going: bool,
    /// text, tap or junit
    #[arg(long, value_name = "NAME", default_value = "text", hide_possible_values = true)]
    pub report: Style,
    #[command(flatten)]
    pub rules: RulesArgs,
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub format: FormatArgs,
}

#[derive(Args)]
#[group(skip)]
pub struct GenerateCommand {
    /// Print boards that catch the usual mistakes (the default)
    #[arg(long, conflicts_with_all = ["all", "random", "plies"])]
    pub edge_cases: bool,
    /// Print every position, fewest marks first, up to 10,000,000
    #[arg(long, conflicts_with = "random")]
    pub all: bool,
    /// With --all, stop after N moves
    #[arg(long, value_name = "N", requires = "all", conflicts_with = "random")]
    pub plies: Option<usize>,
    /// Print N positions from random play
    #[arg(long, value_name = "N")]
    pub random: Option<u64>,
    /// The seed for --random
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Keep only one state, or x, o, winner, draw or ongoing
    #[arg(long, value_name = "WHAT", value_parser = Expectation::of_verdict)]
    pub only: Option<Expectation>,
    #[command(flatten)]
    pub rules: RulesArgs,
    #[command(flatten)]
    pub format: FormatArgs,
}

#[derive(Args)]
#[group(skip)]
pub struct AuditCommand {
    /// The program and its arguments; no shell is run
    #[arg(required = true, last = true, value_hint = ValueHint::CommandWithArguments)]
    pub command: Vec<OsString>,
    /// Send json, or flat as in 1 2 0 ...
    #[arg(long, value_name = "FORM", default_value = "json", hide_possible_values = true)]
    pub send: Form,
    /// Send these marks, as in ' ,X,O' or 0,1,-1
    ///
    /// In JSON, a mark that is a number is sent as one, unless it is in quotes, and any other as a
    /// string. If you leave EMPTY out, as in `,1,-1`, an empty cell is null.
    #[arg(long, value_name = "EMPTY,X,O", allow_hyphen_values = true, value_parser = shared::spellings)]
    pub marks: Option<[String; 3]>,
    /// COMMAND keeps a list for each column, and names a cell by column and row
    #[arg(long)]
    pub by_column: bool,
    /// COMMAND keeps the bottom row first, and counts rows from there
    #[arg(long)]
    pub bottom_up: bool,

    /// Send the last move too: {"board":...,"move":[2,0]}
    ///
    /// This is for checks of the form wins(board, row, column). Under --send flat, the row and the
    /// column follow the cells. A board is sent once for each of several moves that could have
    /// been the last.
    #[arg(long)]
    pub last_move: bool,
    /// Test a program that chooses moves for x, o or any
    ///
    /// It gets unfinished positions with that player to move, and answers each with a move: 1,2 or
    /// [1,2] or b2, or one number, which is a cell or, under gravity, a column. A move fails if it
    /// is illegal or makes the outcome worse.
    #[arg(long, value_name = "WHO", hide_possible_values = true, ignore_case = true)]
    #[arg(conflicts_with_all = ["last_move", "answers"])]
    pub player: Option<Side>,
    /// With --player, the moves count from 1
    #[arg(long, requires = "player")]
    pub one_based: bool,
    /// Test the boards in this file or folder of fixtures
    ///
    /// They are found and read as by `check`, with their .args. A bad board is an error, unless its
    /// fixture expects that. A fixture of moves or of another game is passed over and counted.
    #[arg(long, value_name = "PATH", conflicts_with = "random")]
    pub boards: Option<PathBuf>,
    /// The words COMMAND answers with, as in x=1,o=2,draw=0
    #[arg(long, value_name = "WORDS")]
    pub answers: Option<Vocabulary>,
    /// Start COMMAND anew for each board, on the edge cases
    #[arg(long)]
    pub each: bool,
    /// How many random boards a large game gets
    ///
    /// The default is 10000; with --each it is 0, and with --player 1000.
    #[arg(long, value_name = "N")]
    pub random: Option<usize>,
    /// The seed for random boards
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// How long to wait for COMMAND
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,
    /// Save the failing boards, for --boards or check
    ///
    /// FILE is left as it was if answers are missing and none is wrong.
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// text, json, tap or junit
    #[arg(long, value_name = "NAME", default_value = "text", hide_possible_values = true)]
    pub report: AuditReport,
    #[command(flatten)]
    pub rules: RulesArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Form {
    Json,
    Flat,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum AuditReport {
    Text,
    Json,
    Tap,
    Junit,
}

fn seconds_or_zero(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = seconds_or_zero(text).ok().filter(|duration| !duration.is_zero());
    duration.ok_or("expected a number of seconds above 0")
}
