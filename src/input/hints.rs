//! One rule for hints: read the refused text again with another option, and name it if that gives
//! a board.

use super::general::Reader;
use super::records::{Entry, Refused};
use super::source::{Passage, Source, quote, shell_word};
use super::text::{Row, Separator, classify::has_word};
use super::{Framing, Games, Marks, Options, Planes, ReplayOptions, Search, find};
use crate::error::size_hint;
use crate::order::Order;
use crate::{Board, Error, ErrorKind, Game, Rules, Size};

/// A longer text is tried only under another size, and one that is longer still is not tried.
const LONGEST: usize = 1 << 20;
const LONGEST_FOR_SIZE: usize = 16 << 20;
const CSV: [Separator; 3] = [Separator::Comma, Separator::Semicolon, Separator::Tab];
/// How many of a table's columns are tried.
const MOST_COLUMNS: usize = 24;

pub(super) fn with_hint(error: Error, refused: &Refused, options: &Options) -> Error {
    let trial = Trial { error: &error, refused, options };
    if !matches!(error.kind(), ErrorKind::Shape | ErrorKind::Mark | ErrorKind::Syntax) {
        return error;
    }
    if refused.in_context.len() > LONGEST {
        return trial.size().into_iter().fold(error.clone(), Error::with_hint);
    }
    let of_marks = || options.marks.custom().is_none().then(|| trial.planes().or(trial.marks()))?;
    if let Some(hint) = trial.table().or_else(of_marks) {
        return error.with_hint(hint);
    }
    if let Some(hint) = trial.search() {
        let is_missed = |line: &&str| !refused.text.contains(line) && find::has_row(line, options);
        let missed = refused.in_context.lines().find(is_missed).filter(|_| !refused.has_keys);
        let clause = missed.map(|line| format!("the line {} near it was left out", quote(line)));
        return clause.into_iter().fold(error, Error::and).with_hint(hint);
    }
    // A few rows and columns can be a square of marks as well.
    let is_square = error.size().is_some_and(|size| size.side().is_some());
    let hint = trial.order().or_else(|| match (trial.game(), trial.size()) {
        (Some(game), Some(size)) if is_square => Some(format!("{size}; or {game}")),
        (game, size) => game.or(size),
    });
    hint.into_iter().fold(error.clone(), Error::with_hint)
}

struct Trial<'a> {
    error: &'a Error,
    refused: &'a Refused,
    options: &'a Options,
}

fn read(text: &str, options: Options) -> impl Iterator<Item = Entry> + use<> {
    let mut reader = Reader::new(Source::of(Passage::of(text)), options);
    std::iter::from_fn(move || reader.next().ok()?)
}

/// The board, if it is all that the text holds.
fn only_board(text: &str, options: Options) -> Option<Board> {
    let mut entries = read(text, options);
    entries.next()?.board.ok().filter(|_| entries.next().is_none())
}

impl Trial<'_> {
    fn options(&self) -> Options {
        self.options.clone()
    }

    /// A shape error that has a hint knows a likelier cause than another size or a game.
    fn is_explained(&self) -> bool {
        self.error.kind() == ErrorKind::Shape && self.error.hint().is_some()
    }

    fn table(&self) -> Option<String> {
        let text = &self.refused.in_context;
        let marks = &self.options.marks;
        let is_name = |cell: &str| cell.contains(char::is_alphabetic) && !marks.is_mark(cell);
        let is_header = |row: &Row| CSV.contains(&row.separator) && row.filled().any(is_name);
        let header =
            text.lines().take(3).map(|line| Row::plain(line, self.options)).find(is_header)?;
        let names: Vec<_> = header.cells.iter().map(|name| name.trim().trim_matches('"')).collect();
        let gives_board = |key: &String| {
            let options = self.options().with_framing(Framing::Csv).with_board_key(key);
            read(text, options).next().is_some_and(|entry| entry.board.is_ok())
        };
        let is_free_text = self.options.framing == Framing::Auto && !self.refused.has_keys;
        let most = if is_free_text { MOST_COLUMNS } else { 0 };
        let runs = names.windows(self.options.area().unwrap_or(1)).take(most);
        let runs = runs.map(|run| format!("{}..{}", run[0], run[run.len() - 1]));
        let runs: Vec<_> = runs.filter(gives_board).collect();
        let key = match &runs[..] {
            [] => shell_word(&names.iter().take(most).map(ToString::to_string).find(gives_board)?),
            [only] => shell_word(only),
            _ => "FIRST..LAST".to_owned(),
        };
        Some(format!("if each row of this table is a record, pass --csv --board-key {key}"))
    }

    /// No trial can tell which plane is whose.
    fn planes(&self) -> Option<String> {
        let given = self.options.planes.as_ref().map(|planes| planes.are_innermost);
        let may_differ = given.is_none() || self.error.kind() == ErrorKind::Shape;
        let orders = ["x,o", "empty,x,o", "x,o,-", "-,x,o"];
        let stacked = orders.into_iter().flat_map(Planes::stacked);
        let mut all = stacked.chain(orders.into_iter().flat_map(Planes::channels));
        let planes = all.find(|planes| {
            let options = self.options().with_planes(planes.clone());
            let is_other = may_differ && given != Some(planes.are_innermost);
            is_other && only_board(&self.refused.in_context, options).is_some()
        })?;
        let option = if planes.are_innermost { "--channels" } else { "--planes" };
        let example = if planes.order.len() == 2 { "x,o" } else { "empty,x,o" };
        Some(format!("if the board is in one-hot form, name its order, as in {option} {example}"))
    }

    fn marks(&self) -> Option<String> {
        let text = &self.refused.text;
        let works = |(_, [empty, x, o]): &(_, [&str; 3])| {
            let options = Marks::new(empty, x, o).map(|marks| self.options().with_marks(marks));
            text.contains(empty) && options.is_ok_and(|options| only_board(text, options).is_some())
        };
        let all = [("' ,X,O'", [" ", "X", "O"]), (",1,2", ["", "1", "2"])];
        let (marks, _) =
            all.into_iter().filter(|_| self.error.kind() == ErrorKind::Shape).find(works)?;
        Some(format!("if blanks are empty cells, pass --marks {marks}"))
    }

    fn search(&self) -> Option<String> {
        let Refused { text, in_context, last_line, has_keys, is_alone } = self.refused;
        if self.options.search != Search::Off || self.options.planes.is_some() {
            return None;
        }
        if *has_keys || self.options.board_key != "board" {
            only_board(text, self.options().with_search(Search::Strings))?;
            let key = shell_word(&self.options.board_key);
            return Some(format!("to take the string's last board, pass --find --board-key {key}"));
        }
        // A line such as `Free cells: 3, 4, 6` would be skipped, in favour of the other boards.
        let is_remark = |line| has_word(line, &self.options.marks) && line.contains(':');
        let helps = match read(in_context, self.options().with_search(Search::Input)).next() {
            Some(entry) if entry.line <= *last_line => entry.board.is_ok(),
            _ => !is_alone && self.options.size.is_some() && text.lines().all(is_remark),
        };
        helps.then(|| "to take just the boards, and skip all else, pass --find".to_owned())
    }

    fn game(&self) -> Option<String> {
        let has_board = self.error.kind() != ErrorKind::Syntax || self.error.hint().is_some();
        let is_allowed = !(self.is_explained() || (self.refused.has_keys && has_board));
        let rules = self.options.rules.filter(|_| is_allowed)?;
        let text = &self.refused.text;
        let is_game = |&one_based: &bool| {
            let replay = ReplayOptions { one_based, enforce_turns: true, ..Default::default() };
            let Ok(game) = Game::new(rules) else { return false };
            let mut games = Games::with_options(text.as_bytes(), game, replay, self.options());
            let is_played = |game: &Game| !game.moves().is_empty();
            let mut has_moves = || Some(games.next_record().ok()??.content.is_ok_and(is_played));
            has_moves() == Some(true) && has_moves() != Some(false)
        };
        let option = if [false, true].into_iter().find(is_game)? { " --one-based" } else { "" };
        Some(format!("if these are moves, run boardstate replay{option}, or review{option}"))
    }

    /// The lines may be columns: of the expected board, or of a Connect Four board.
    fn order(&self) -> Option<String> {
        let turned = self.error.size().filter(|_| !self.is_explained())?.transposed();
        let is_expected = self.options.size == Some(turned);
        let rules = self.options.rules.filter(|_| is_expected);
        let must_stand = !is_expected || rules.is_some_and(|rules| rules.has_gravity());
        let given = self.options.order(false);
        let other_way = Order { by_column: !given.by_column, ..given };
        let works = |&Order { by_column, bottom_up, .. }: &Order| {
            let options = Options { by_column, bottom_up, ..self.sized(turned) };
            let board = only_board(&self.refused.text, options);
            board.is_some_and(|board| !must_stand || board.first_floating().is_none())
        };
        let orders = [other_way, Order { bottom_up: !given.bottom_up, ..other_way }];
        let advice = given.advice(orders.into_iter().find(works)?);
        if is_expected {
            return Some(format!("for a {turned} board, read it {advice}"));
        }
        let is_connect_four = Some(turned) == Rules::CONNECT_FOUR.size();
        is_connect_four
            .then(|| format!("for Connect Four, pass --game connect4 and read it {advice}"))
    }

    fn size(&self) -> Option<String> {
        let is_allowed = !self.is_explained() && self.refused.text.len() <= LONGEST_FOR_SIZE;
        let size = self.error.size().filter(|_| is_allowed)?;
        only_board(&self.refused.text, self.sized(size)).map(|_| size_hint(size))
    }

    fn sized(&self, size: Size) -> Options {
        Options { size: Some(size), ..self.options() }
    }
}
