//! The hints that need a trial: the refused text is read again with another option, which is named
//! if it gives a board. A hint that needs none is added where its error is made.

use super::general::Reader;
use super::records::{Entry, Refused};
use super::source::{Passage, Source, quote, shell_word};
use super::text::{Row, Separator, classify::has_word};
use super::{Framing, Games, Marks, Options, Planes, ReplayOptions, Search, find};
use crate::error::size_hint;
use crate::order::Order;
use crate::{Board, Error, ErrorKind, Game, Rules, Size};

/// A longer text is tried only under another size.
const LONGEST: usize = 1 << 20;
/// A longer text is not tried at all.
const LONGEST_FOR_SIZE: usize = 16 << 20;
const CSV: [Separator; 3] = [Separator::Comma, Separator::Semicolon, Separator::Tab];
/// How many of a table's columns are tried.
const MOST_COLUMNS: usize = 24;

pub(super) fn with_hint(error: Error, refused: &Refused, options: &Options) -> Error {
    if !matches!(error.kind(), ErrorKind::Shape | ErrorKind::Mark | ErrorKind::Syntax) {
        return error;
    }
    let trial = Trial { error: &error, refused, options };
    if options.search == Search::Input {
        let hint = trial.known_game();
        return error.with_any_hint(hint);
    }
    if refused.in_context.len() > LONGEST {
        let hint = trial.size();
        return error.with_any_hint(hint);
    }
    let form = trial.table().or_else(|| trial.planes());
    if let Some(hint) = form.or_else(|| trial.known_game()).or_else(|| trial.marks()) {
        return error.with_hint(hint);
    }
    if let Some(hint) = trial.search() {
        return match trial.row_left_out() {
            Some(line) => error.and(format!("the line {} near it was left out", quote(line))),
            None => error,
        }
        .with_hint(hint);
    }
    let hint = trial.order().or_else(|| trial.game_or_size());
    error.with_any_hint(hint)
}

/// Each method tries one option, and returns the hint for it if it works.
struct Trial<'e, 'a> {
    error: &'e Error,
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
    let board = entries.next()?.board.ok()?;
    entries.next().is_none().then_some(board)
}

impl<'a> Trial<'_, 'a> {
    fn options(&self) -> Options {
        self.options.clone()
    }

    fn sized(&self, size: Size) -> Options {
        Options { size: Some(size), ..self.options() }
    }

    /// Whether the error is of the shape, and its hint names a likelier cause than a size or a game.
    fn is_explained(&self) -> bool {
        self.error.kind() == ErrorKind::Shape && self.error.hint().is_some()
    }

    fn table(&self) -> Option<String> {
        if self.options.framing != Framing::Auto || self.refused.has_keys {
            return None;
        }
        let text = &self.refused.in_context;
        let is_name =
            |cell: &str| cell.contains(char::is_alphabetic) && !self.options.marks.is_mark(cell);
        let is_header = |row: &Row| CSV.contains(&row.separator) && row.filled().any(is_name);
        let header =
            text.lines().take(3).map(|line| Row::plain(line, self.options)).find(is_header)?;
        let names: Vec<_> = header.cells.iter().map(|name| name.trim().trim_matches('"')).collect();
        let gives_board = |key: &str| {
            let options = self.options().with_framing(Framing::Csv).with_board_key(key);
            read(text, options).next().is_some_and(|entry| entry.board.is_ok())
        };
        let runs: Vec<_> = names
            .windows(self.options.area().unwrap_or(1))
            .take(MOST_COLUMNS)
            .map(|run| format!("{}..{}", run[0], run[run.len() - 1]))
            .filter(|run| gives_board(run))
            .collect();
        let key = match &runs[..] {
            [] => shell_word(names.iter().take(MOST_COLUMNS).find(|name| gives_board(name))?),
            [only] => shell_word(only),
            _ => "FIRST..LAST".to_owned(),
        };
        Some(format!("if each row of this table is a record, pass --csv --board-key {key}"))
    }

    /// A trial cannot tell which plane is whose, so the hint has an example in place of the order.
    fn planes(&self) -> Option<String> {
        let given = self.options.planes.as_ref().map(|planes| planes.are_innermost);
        let may_be_other_form = given.is_none() || self.error.kind() == ErrorKind::Shape;
        if self.options.marks.custom().is_some() || !may_be_other_form {
            return None;
        }
        let orders = ["x,o", "empty,x,o", "x,o,-", "-,x,o"];
        let stacked = orders.into_iter().flat_map(Planes::stacked);
        let channels = orders.into_iter().flat_map(Planes::channels);
        let works = |planes: &Planes| {
            given != Some(planes.are_innermost)
                && only_board(&self.refused.in_context, self.options().with_planes(planes.clone()))
                    .is_some()
        };
        let planes = stacked.chain(channels).find(works)?;
        let option = if planes.are_innermost { "--channels" } else { "--planes" };
        let example = if planes.order.len() == 2 { "x,o" } else { "empty,x,o" };
        Some(format!("if the board is in one-hot form, name its order, as in {option} {example}"))
    }

    /// Strange marks do not stand in the way, as they get their own hint next.
    fn known_game(&self) -> Option<String> {
        let has_size = |&size: &Size| {
            let first = read(&self.refused.text, self.sized(size)).next();
            let shows_size = self.error.size().is_none_or(|shown| shown == size);
            let is_marks = |error: Error| shows_size && error.kind() == ErrorKind::Mark;
            first.is_some_and(|entry| entry.board.err().is_none_or(is_marks))
        };
        let sizes = [Rules::CONNECT_FOUR, Rules::GOMOKU].into_iter().filter_map(|game| game.size());
        let is_other = |&size: &Size| self.options.size.is_some_and(|expected| expected != size);
        let size = sizes.filter(is_other).find(has_size)?;
        // Four marks with spaces between them also fill a row of seven, with the spaces for empty cells.
        let is_board = |shown| only_board(&self.refused.text, self.sized(shown)).is_some();
        if self.error.size().is_some_and(|shown| shown != size && is_board(shown)) {
            return None;
        }
        let hint = size_hint(size);
        let is_renju = self.refused.has_keys && self.refused.text.contains("foul");
        Some(if is_renju { hint.replace("gomoku", "renju") } else { hint })
    }

    /// The marks have to make a board of the text, and nothing bad of what stands around it.
    fn marks(&self) -> Option<String> {
        if self.options.marks.custom().is_some() || self.error.kind() != ErrorKind::Shape {
            return None;
        }
        let Refused { text, in_context, last_line, .. } = self.refused;
        let works = |[empty, x, o]: [&str; 3]| {
            let Ok(marks) = Marks::new(empty, x, o) else { return false };
            let options = self.options().with_marks(marks);
            let mut entries = read(in_context, options.clone());
            text.contains(empty)
                && only_board(text, options).is_some()
                && entries.all(|entry| entry.board.is_ok() || entry.line > *last_line)
        };
        let marks = [[" ", "X", "O"], ["", "1", "2"]].into_iter().find(|&marks| works(marks))?;
        Some(format!("if blanks are empty cells, pass --marks {}", shell_word(&marks.join(","))))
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
        // A search would skip a line such as `Free cells: 3, 4, 6`, and so reach the other boards.
        let is_remark = |line| has_word(line, &self.options.marks) && line.contains(':');
        let helps = match read(in_context, self.options().with_search(Search::Input)).next() {
            Some(entry) if entry.line <= *last_line => entry.board.is_ok(),
            _ => !is_alone && self.options.size.is_some() && text.lines().all(is_remark),
        };
        helps.then(|| "to take just the boards, and skip all else, pass --find".to_owned())
    }

    /// A line near the refused text in which a search finds a row.
    fn row_left_out(&self) -> Option<&'a str> {
        if self.refused.has_keys {
            return None;
        }
        let is_left_out =
            |line: &&str| !self.refused.text.contains(line) && find::has_row(line, self.options);
        self.refused.in_context.lines().find(is_left_out)
    }

    /// A few moves in rows and columns can be a square board as well.
    fn game_or_size(&self) -> Option<String> {
        let is_square = self.error.size().is_some_and(|size| size.side().is_some());
        match (self.game(), self.size()) {
            (Some(game), Some(size)) if is_square => Some(format!("{size}; or {game}")),
            (game, size) => game.or(size),
        }
    }

    fn game(&self) -> Option<String> {
        let has_board = self.error.kind() != ErrorKind::Syntax || self.error.hint().is_some();
        if self.is_explained() || (self.refused.has_keys && has_board) {
            return None;
        }
        let start = Game::new(self.options.rules?).ok()?;
        let plays = |one_based| {
            let replay =
                ReplayOptions::default().with_one_based(one_based).with_enforced_turns(true);
            let mut games = Games::with_options(
                self.refused.text.as_bytes(),
                start.clone(),
                replay,
                self.options(),
            );
            let mut next_is_good = || {
                Some(games.next_record().ok()??.content.is_ok_and(|game| !game.moves().is_empty()))
            };
            let first = next_is_good();
            let second = next_is_good();
            first == Some(true) && second != Some(false)
        };
        let one_based = [false, true].into_iter().find(|&one_based| plays(one_based))?;
        let option = if one_based { " --one-based" } else { "" };
        Some(format!("if these are moves, run boardstate replay{option}, or review{option}"))
    }

    /// The lines may be columns: of the expected board, or of a Connect Four board.
    fn order(&self) -> Option<String> {
        if self.is_explained() {
            return None;
        }
        let turned = self.error.size()?.transposed();
        let is_expected = self.options.size == Some(turned);
        let has_gravity =
            !is_expected || self.options.rules.is_some_and(|rules| rules.has_gravity());
        let given = self.options.order(false);
        let other_way = Order { by_column: !given.by_column, ..given };
        let works = |&Order { by_column, bottom_up, .. }: &Order| {
            let options = Options { by_column, bottom_up, ..self.sized(turned) };
            let board = only_board(&self.refused.text, options);
            board.is_some_and(|board| !has_gravity || board.first_floating().is_none())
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
        if self.is_explained() || self.refused.text.len() > LONGEST_FOR_SIZE {
            return None;
        }
        let size = self.error.size()?;
        only_board(&self.refused.text, self.sized(size))?;
        let length = self.options.rules.and_then(|rules| rules.in_a_row());
        let is_other_game = Some(size) == Rules::TIC_TAC_TOE.size() && length > Some(size.rows);
        if is_other_game {
            return Some(format!(
                "to judge a {size} board, pass --game tic-tac-toe, and no other --size or -k"
            ));
        }
        Some(size_hint(size))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hint(text: &str) -> Option<String> {
        let options = Options::for_rules(&Rules::TIC_TAC_TOE);
        let entry = read(text, options.clone()).next().unwrap();
        let error = with_hint(entry.board.unwrap_err(), &entry.refused.unwrap(), &options);
        error.hint().map(str::to_owned)
    }

    #[test]
    fn a_hint_names_the_option_under_which_the_text_is_a_board() {
        for (text, option) in [
            ("game,final,result\n0,XO./.XO/..X,1\n", "--csv --board-key final"),
            ("[[[0,1],[0,0],[0,0]],[[0,1],[1,0],[0,0]],[[0,1],[0,0],[1,0]]]", "--channels"),
            ("2\nXXX\nOO.\n...\n", "--find"),
            ("XO..\n....\n....\n....\n", "--size 4"),
            (&["X O X O"; 6].join("/"), "--size 6x4"),
            ("4 0 8 2 1", "replay"),
            (&"| | | | | | | |\n".repeat(6), "--game connect4"),
            (&"R Y . . . . .\n".repeat(6), "--game connect4"),
        ] {
            assert!(hint(text).is_some_and(|hint| hint.contains(option)), "{:?}", hint(text));
        }
    }

    #[test]
    fn no_option_is_named_that_would_not_help() {
        assert_eq!(hint("[[1,2,0],[0,1],[0,0,0]]"), None);
    }
}
