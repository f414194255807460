//! The options that choose the game, and the rules that they make.

use anyhow::{Result, anyhow, bail};
use boardstate::input::ReplayOptions;
use boardstate::{ErrorKind, Player, Rules, Size};
use clap::{Args, ValueEnum};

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

    /// Rules for playing, on a fixed board or an infinite one. They have no size if only a game file can
    /// bring a board on which the line fits.
    pub fn for_games(&self) -> Result<Rules> {
        if self.size == Some(Extent::Any) {
            bail!("--size any is for reading boards; to play, pass --size N or RxC");
        }
        let names_board = self.size.is_some() || self.game.is_some();
        if !names_board && self.in_a_row > Rules::default().in_a_row() {
            return self.on(None);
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

    /// Tells a reader of games what holds whatever a game file says. Gomoku and Renju leave the size and
    /// the rule to the file, as it is of their kind.
    pub fn override_files(&self, reader: ReplayOptions) -> ReplayOptions {
        let names_other_game = matches!(self.game, Some(Preset::TicTacToe | Preset::Connect4));
        let names_size = names_other_game || self.size.is_some();
        let names_length = names_other_game || self.in_a_row.is_some();
        let size = if names_size { self.board_size() } else { None };
        let in_a_row = if names_length { self.line_length() } else { None };
        reader.with_size(size).with_in_a_row(in_a_row)
    }

    pub fn names_first_player(&self) -> bool {
        self.first.and_then(Side::player).is_some()
    }

    pub fn is_infinite(&self) -> bool {
        self.size == Some(Extent::Infinite)
    }

    fn board_size(&self) -> Option<Size> {
        match self.size {
            Some(Extent::Fixed(size)) => Some(size),
            Some(Extent::Any | Extent::Infinite) => None,
            None => self.game.map(Preset::rules).unwrap_or_default().size(),
        }
    }

    /// `None` for the side of the board.
    fn line_length(&self) -> Option<usize> {
        self.in_a_row.or_else(|| self.game?.rules().in_a_row())
    }

    fn resolve(&self) -> Result<Rules> {
        self.on(self.board_size())
    }

    fn on(&self, size: Option<Size>) -> Result<Rules> {
        let game = self.game.map(Preset::rules);
        let in_a_row = self.line_length();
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
