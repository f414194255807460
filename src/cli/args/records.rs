//! The options that say where a record has its board, its moves and its own result.

use anyhow::{Result, bail};
use boardstate::input::{Framing, Ignored, Options, PerRecord, Planes, Search};
use boardstate::{ErrorKind, Rules};
use clap::Args;

use crate::cli::expect::Vocabulary;

pub const HEADING: &str = "Logs, tables and transcripts";

// For boards and games alike.
#[derive(Args, Clone)]
#[group(skip)]
#[command(next_help_heading = HEADING)]
pub struct RecordArgs {
    /// Take each line as one record, and answer it at once
    ///
    /// A line that is blank, is cut off or holds several boards is one bad record. With --keep-going,
    /// a program that writes a line and reads a line can never hang or lose step.
    #[arg(long, hide_short_help = true, conflicts_with = "csv")]
    pub lines: bool,
    /// Read a table with a header, where each row is one record
    ///
    /// Commas, semicolons or tabs separate the fields, and keys name the columns. For a run of
    /// columns with one cell in each, give the key as FIRST..LAST.
    #[arg(long, hide_short_help = true)]
    csv: bool,
    /// Where a record has its id [default: id]
    #[arg(long, value_name = "PATH", allow_hyphen_values = true, hide_short_help = true)]
    id_key: Option<String>,

    /// Exit with 1 unless each record's result is the one that it has under PATH
    #[arg(long, value_name = "PATH", allow_hyphen_values = true, hide_short_help = true)]
    pub expect_key: Option<String>,
    /// The words that --expect-key finds, as in x=1,o=-1,draw=0
    #[arg(long, value_name = "WORDS", hide_short_help = true)]
    pub answers: Option<Vocabulary>,
}

impl RecordArgs {
    pub fn apply(&self, mut options: Options) -> Result<Options> {
        if self.answers.is_some() && self.expect_key.is_none() {
            bail!("--answers gives the words under a key, so it needs --expect-key");
        }
        if let Some(key) = &self.expect_key {
            options = options.with_field(key);
        }
        if let Some(key) = &self.id_key {
            options = options.with_id_key(key);
        }
        Ok(options.with_framing(match (self.lines, self.csv) {
            (true, _) => Framing::Lines,
            (_, true) => Framing::Csv,
            _ => Framing::Auto,
        }))
    }
}

// For boards.
#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = HEADING)]
pub struct PlaceArgs {
    /// Where a record has its board [default: board]
    ///
    /// PATH is a key, or keys and list indexes joined by dots, as in steps.0.observation.board.
    #[arg(long, value_name = "PATH", allow_hyphen_values = true, hide_short_help = true)]
    pub board_key: Option<String>,
    /// Search a transcript or a model's reply for boards, and skip all else
    ///
    /// With --board-key or --csv, each record's string is searched, and its last board is taken. With
    /// --moves-key, a model's reply is searched for the move that it announces, as in `Move: b2`.
    #[arg(long, hide_short_help = true, conflicts_with_all = ["planes", "channels"])]
    pub find: bool,
    /// A board is a list of one-hot planes in this order, as in x,o or empty,o,x
    ///
    /// Write - for a plane to ignore.
    #[arg(long, value_name = "ORDER", allow_hyphen_values = true, value_parser = Planes::stacked, hide_short_help = true)]
    planes: Option<Planes>,
    /// Like --planes, but each cell is a one-hot list
    #[arg(long, value_name = "ORDER", allow_hyphen_values = true, value_parser = Planes::channels, hide_short_help = true, conflicts_with = "planes")]
    channels: Option<Planes>,
}

impl PlaceArgs {
    pub fn planes(&self) -> Option<&Planes> {
        self.planes.as_ref().or(self.channels.as_ref())
    }

    pub fn apply(&self, mut options: Options, rules: &Rules) -> Result<Options> {
        if let Some(key) = &self.board_key {
            options = options.with_board_key(key);
        }
        if self.find {
            if rules.size().is_none() {
                bail!("--find needs a fixed size: pass --size N or RxC");
            }
            let search = if self.board_key.is_some() { Search::Strings } else { Search::Input };
            options = options.with_search(search);
        }
        Ok(options)
    }
}

// For games, and for boards that are solved.
#[derive(Args)]
#[group(skip)]
pub struct PlayerArgs {
    /// Where a record says who moves
    ///
    /// For a move the default is player or mark, and for a board it is next. An empty PATH reads none.
    #[arg(long, value_name = "PATH", allow_hyphen_values = true, hide_short_help = true, help_heading = HEADING)]
    player_key: Option<String>,
}

impl PlayerArgs {
    pub fn apply(&self, options: Options) -> Options {
        match &self.player_key {
            Some(key) => options.with_player_key(key),
            None => options,
        }
    }
}

// For games.
#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Moves")]
pub struct ReplayArgs {
    /// Read a run of boards, each of which has to follow from the one before
    ///
    /// A board may have one new mark, or one for each player. A game ends with its file, when
    /// --id-key changes, or where the boards begin anew. For a program's own output, add --find.
    #[arg(long, conflicts_with_all = ["skip_i", "ignore_illegal", "start", "start_key", "moves_key", "per_record", "player_key"])]
    pub from_boards: bool,
    /// Rows, columns and cells count from 1
    #[arg(long)]
    pub one_based: bool,
    /// Column letters leave out I, as on a Go board
    #[arg(long, hide_short_help = true)]
    pub skip_i: bool,
    /// Pass over a move on a taken cell or in a full column
    ///
    /// The same player then moves again. To pass over other moves, name their KINDS with commas between
    /// them: cell-taken, column-full, off-board, floating and game-over, or all. The run ends with
    /// their count, and in replay the json format has each game's under "ignored".
    #[arg(long, value_name = "KINDS", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "cell-taken,column-full", value_parser = illegal_kinds)]
    pub ignore_illegal: Option<IllegalKinds>,
    /// Play from this position
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    pub start: Option<String>,
    /// Play from the position that each record has under PATH
    #[arg(long, value_name = "PATH", allow_hyphen_values = true, conflicts_with = "start", hide_short_help = true, help_heading = HEADING)]
    pub start_key: Option<String>,
    /// Where a record has its moves [default: moves]
    ///
    /// In PATH, * stands for each element of a list, with one move in each: `steps.*.action`.
    #[arg(long, value_name = "PATH", allow_hyphen_values = true, hide_short_help = true, help_heading = HEADING)]
    pub moves_key: Option<String>,
    /// What each record or line holds: move or game
    ///
    /// A record of one move is a decision if there is a start, and otherwise a step of the game that
    /// --id-key names. You need this only where both readings are possible, and the key is not `moves`,
    /// `move`, `action` or two axes such as row..col.
    #[arg(long, value_name = "WHAT", value_parser = per_record, hide_short_help = true, help_heading = HEADING)]
    pub per_record: Option<PerRecord>,
    #[command(flatten)]
    player: PlayerArgs,
}

/// The list has a name, as clap would take a plain `Vec` for an option that is repeated.
type IllegalKinds = Vec<ErrorKind>;

fn illegal_kinds(text: &str) -> Result<IllegalKinds, &'static str> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(Ignored::KINDS.to_vec());
    }
    let named = |name: &str| {
        Ignored::KINDS.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name.trim()))
    };
    let kinds: Option<_> = text.split(',').map(named).collect();
    kinds.ok_or(
        "expected all, or some of cell-taken, column-full, off-board, floating and game-over",
    )
}

fn per_record(text: &str) -> Result<PerRecord, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "move" => Ok(PerRecord::Move),
        "game" => Ok(PerRecord::Game),
        _ => Err("expected move or game"),
    }
}

impl ReplayArgs {
    pub fn apply(&self, mut options: Options, place: &PlaceArgs) -> Result<Options> {
        if place.board_key.is_some() {
            bail!(
                "--board-key needs --from-boards; for the board that a record's moves start from, pass --start-key"
            );
        }
        if let Some(key) = &self.moves_key {
            options = options.with_moves_key(key);
        }
        if let Some(key) = &self.start_key {
            options = options.with_start_key(key);
        }
        if place.find {
            if self.moves_key.is_none() && self.start_key.is_none() {
                bail!(
                    "--find needs --from-boards to search a transcript for boards, or --moves-key or --start-key to search the strings of records"
                );
            }
            options = options.with_search(Search::Strings);
        }
        Ok(self.player.apply(options))
    }
}
