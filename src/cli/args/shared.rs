//! The groups of options that commands share, and what they resolve to.
//!
//! A group has no doc comment, as clap would show it as the description of its command. None is
//! made a clap `ArgGroup`, which would only slow each start.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use boardstate::input::{Marks, Options};
use boardstate::{ErrorKind, Player, Rules, Size};
use clap::{Args, ValueEnum};

use super::records::{PlaceArgs, RecordArgs, ReplayArgs};
use crate::cli::expect::Expectation;

#[derive(Args, Clone)]
#[group(skip)]
#[command(next_help_heading = "Rules")]
pub struct RulesArgs {
    /// tic-tac-toe (the default), connect4, gomoku or renju
    ///
    /// tic-tac-toe is 3 in a row on 3x3, connect4 is 4 on 6x7 with gravity, and gomoku is 5 on
    /// 15x15. renju is gomoku in which X loses by a foul. The other options override these,
    /// so `--game gomoku --size 19` plays on 19x19.
    #[arg(long, value_name = "NAME", hide_possible_values = true, ignore_case = true)]
    game: Option<Preset>,
    /// N, RxC (rows by columns) or any
    ///
    /// The default is 3x3, and a board of another shape is an error. With `any`, each board has the
    /// shape it comes in. `replay` also takes `infinite`.
    #[arg(long, value_parser = extent)]
    size: Option<Extent>,
    /// How many in a line win [default: the board's side]
    #[arg(short = 'k', long, value_name = "N")]
    in_a_row: Option<usize>,
    /// A line longer than k does not win
    #[arg(long)]
    exact: bool,
    /// Marks fall to the bottom of their column
    #[arg(long)]
    gravity: bool,
    /// Refuse a board that no real game can reach
    ///
    /// The players have to take turns, and stop when one of them wins. The json format then ends with
    /// "moves", which is an order of moves that reaches the board.
    #[arg(long)]
    pub legal: bool,
    /// Who moved first: x (the default), o or any
    #[arg(long, value_name = "WHO", hide_possible_values = true, ignore_case = true)]
    first: Option<Side>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Preset {
    #[value(alias = "tictactoe")]
    TicTacToe,
    #[value(alias = "connect-four")]
    Connect4,
    Gomoku,
    Renju,
}

impl Preset {
    fn rules(self) -> Rules {
        match self {
            Self::TicTacToe => Rules::TIC_TAC_TOE,
            Self::Connect4 => Rules::CONNECT_FOUR,
            Self::Gomoku => Rules::GOMOKU,
            Self::Renju => Rules::RENJU,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Side {
    X,
    O,
    Any,
}

impl Side {
    /// `None` for either.
    pub fn player(self) -> Option<Player> {
        match self {
            Self::X => Some(Player::X),
            Self::O => Some(Player::O),
            Self::Any => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Fixed(Size),
    Any,
    Infinite,
}

fn extent(text: &str) -> Result<Extent> {
    match text.to_ascii_lowercase().as_str() {
        "any" => Ok(Extent::Any),
        "infinite" => Ok(Extent::Infinite),
        size => match size.parse::<Size>() {
            Ok(size) => Ok(Extent::Fixed(size)),
            Err(error) if error.kind() == ErrorKind::Syntax => {
                bail!("expected N, RxC such as 6x7, any or infinite")
            }
            Err(error) => Err(error.into()),
        },
    }
}

impl RulesArgs {
    /// Rules for boards that come in a size of their own.
    pub fn for_boards(&self) -> Result<Rules> {
        if self.is_infinite() {
            bail!("--size infinite is only for replay; for boards of any shape, pass --size any");
        }
        self.resolve()
    }

    /// Rules for playing, on a fixed board or an infinite one.
    pub fn for_games(&self) -> Result<Rules> {
        if self.size == Some(Extent::Any) {
            bail!("--size any is for reading boards; to play, pass --size N or RxC");
        }
        if self.size.is_none() && self.game.is_none() && self.in_a_row != Some(0) {
            // A game file may bring a board on which the line fits, so the reader is told its length.
            return Self { in_a_row: None, ..self.clone() }.resolve();
        }
        self.resolve()
    }

    /// Rules for making boards.
    pub fn for_fixed_size(&self) -> Result<Rules> {
        if matches!(self.size, Some(Extent::Any | Extent::Infinite)) {
            bail!("this command makes boards, so it needs --size N or RxC");
        }
        self.resolve()
    }

    /// The size that holds whatever a game file says.
    pub fn asked_size(&self) -> Option<Size> {
        match self.size {
            Some(Extent::Fixed(size)) => Some(size),
            Some(Extent::Any | Extent::Infinite) => None,
            None => self.game_with_no_files()?.size(),
        }
    }

    /// The length of line that holds whatever a game file says.
    pub fn asked_length(&self) -> Option<usize> {
        self.in_a_row.or_else(|| self.game_with_no_files()?.in_a_row())
    }

    fn game_with_no_files(&self) -> Option<Rules> {
        self.game
            .filter(|game| matches!(game, Preset::TicTacToe | Preset::Connect4))
            .map(Preset::rules)
    }

    pub fn names_first_player(&self) -> bool {
        self.first.and_then(Side::player).is_some()
    }

    pub fn is_infinite(&self) -> bool {
        self.size == Some(Extent::Infinite)
    }

    fn resolve(&self) -> Result<Rules> {
        let game = self.game.map(Preset::rules);
        let in_a_row = self.in_a_row.or(game.and_then(|game| game.in_a_row()));
        let size = match self.size {
            Some(Extent::Fixed(size)) => Some(size),
            Some(Extent::Any | Extent::Infinite) => None,
            None => game.unwrap_or_default().size(),
        };
        let is_renju = game == Some(Rules::RENJU);
        if is_renju && (in_a_row != Rules::RENJU.in_a_row() || self.exact || self.gravity) {
            bail!("renju is five in a row, and takes no other -k, no --exact and no --gravity");
        }
        let rules = match size.map(|size| (size, in_a_row.or(size.side()))) {
            Some((size, _)) if is_renju => Rules::RENJU.with_size(size),
            None if is_renju => Ok(Rules::RENJU.with_any_size()),
            Some((size, Some(in_a_row))) => Rules::new(size, in_a_row),
            Some((size, None)) => bail!("a {size} board is not square, so it needs -k"),
            None => Rules::any_size(in_a_row),
        };
        let first = self.first.unwrap_or(Side::X).player();
        let gravity = self.gravity || game.is_some_and(|game| game.has_gravity());
        let rules = rules.map_err(|error| anyhow!("{error}: see -k and --size"))?;
        Ok(rules.with_exact(self.exact).with_gravity(gravity).with_first(first))
    }
}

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
