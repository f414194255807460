//! The cases in the fixtures of `--boards`.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use boardstate::input::{Boards, ReadError, Record};
use boardstate::{Board, Cell, Error, ErrorKind, Rules};
use serde::Serialize;

use super::case::Case;
use super::last_move;
use crate::cli::args::{AuditCommand, InputArgs};
use crate::cli::fixtures::{self, Fixture, Settings};
use crate::cli::run::{Input, Referee};
use crate::cli::terminal::{excerpt, in_one_line, printable};

/// What the fixtures hold that cannot be sent.
#[derive(Default, Serialize)]
pub struct PassedOver {
    bad_boards: usize,
    fixtures_of_moves: usize,
    fixtures_of_other_games: usize,
    #[serde(skip)]
    first_error: Option<String>,
}

impl PassedOver {
    pub fn is_empty(&self) -> bool {
        self.lines().is_empty()
    }

    /// A line of the report for each kind.
    pub fn lines(&self) -> Vec<String> {
        let example = self.first_error.as_deref().unwrap_or_default();
        let kinds = [
            ("fixtures of moves", self.fixtures_of_moves, String::new()),
            ("fixtures of another game", self.fixtures_of_other_games, " (see --game)".to_owned()),
            ("bad boards", self.bad_boards, format!(", such as {}", printable(example))),
        ];
        let found = kinds.into_iter().filter(|&(_, count, _)| count > 0);
        found.map(|(name, count, remark)| format!("{name} passed over: {count}{remark}")).collect()
    }

    fn add_bad_board(&mut self, place: &str, error: &anyhow::Error) {
        self.bad_boards += 1;
        self.first_error.get_or_insert_with(|| format!("{place}: {error}"));
    }
}

pub fn read(path: &Path, args: &AuditCommand, passed_over: &mut PassedOver) -> Result<Vec<Case>> {
    let rules = args.rules.for_fixed_size()?;
    let settings = Settings::new(&args.rules, &InputArgs::default(), None);
    let fixtures = if path.is_dir() {
        fixtures::find(&[path.to_owned()], &settings)?.0
    } else {
        vec![Fixture::at(path.to_owned(), settings)?]
    };
    let mut cases = Vec::new();
    for fixture in &fixtures {
        if fixture.referee.replay.is_some() {
            passed_over.fixtures_of_moves += 1;
        } else if !is_same_game(fixture.referee.rules, rules) {
            passed_over.fixtures_of_other_games += 1;
        } else {
            cases.extend(cases_in(fixture, args, passed_over)?);
        }
    }
    if cases.is_empty() {
        bail!("{} holds no board to test; {}", path.display(), passed_over.lines().join("; "));
    }
    Ok(cases)
}

fn is_same_game(of_fixture: Rules, of_audit: Rules) -> bool {
    let Some(size) = of_fixture.size().or(of_audit.size()) else { return false };
    of_fixture.with_first(of_audit.first()).with_size(size) == Ok(of_audit)
}

fn cases_in(
    fixture: &Fixture,
    args: &AuditCommand,
    passed_over: &mut PassedOver,
) -> Result<Vec<Case>> {
    let name = fixture.path.display().to_string();
    let input =
        Input::of_path(&fixture.path).open().with_context(|| format!("cannot read {name}"))?;
    let mut boards = Boards::new(input, fixture.referee.options.clone().with_field("move"));
    let mut cases = Vec::new();
    loop {
        match boards.next_record() {
            Ok(Some(record)) => {
                let place = format!("{name}:{}", record.line);
                match cases_of_record(record, &place, &fixture.referee, args) {
                    Ok(own) => cases.extend(own),
                    Err(error) => passed_over.add_bad_board(&place, &error),
                }
            }
            Ok(None) => return Ok(cases),
            Err(ReadError::Empty(error)) => {
                passed_over.add_bad_board(&name, &unreadable(error));
                return Ok(cases);
            }
            Err(error) => return Err(error).context(format!("cannot read {name}")),
        }
    }
}

fn cases_of_record(
    record: Record<Board>,
    place: &str,
    referee: &Referee,
    args: &AuditCommand,
) -> Result<Vec<Case>> {
    let rules = args.rules.for_fixed_size()?;
    let json = record.field("move");
    let board = record.content.map_err(unreadable)?;
    // The fixture's own options may refuse more, as `--legal` does.
    let mut verdict = referee.judge(board, None).map_err(unreadable)?.verdict;
    if referee.rules != rules {
        verdict = rules.judge(board).map_err(in_one_line)?;
    }
    let case = Case { fixture: Some(place.into()), ..Case::new(board.clone(), verdict) };
    if args.last_move { with_last_moves(case, json, rules) } else { Ok(vec![case]) }
}

/// A hint names an option for reading, but the options of `audit` say how to send.
fn unreadable(error: Error) -> anyhow::Error {
    use ErrorKind::{Ambiguous, Floating, Mark, Shape, Syntax};
    if !matches!(error.kind(), Syntax | Shape | Mark | Ambiguous | Floating) {
        return in_one_line(error);
    }
    anyhow!("{}; options for reading it go in a file named .args beside it", in_one_line(error))
}

/// The case with its record's own move, or else with each that play could have made last.
fn with_last_moves(case: Case, json: Option<&str>, rules: Rules) -> Result<Vec<Case>> {
    let Some(json) = json else {
        let cases = last_move::with_each(&case, rules);
        if cases.is_empty() && case.board.count(Cell::Empty) < case.board.size().area() {
            bail!("no move could have been the last on this board; give one under \"move\"");
        }
        return Ok(cases);
    };
    match serde_json::from_str::<(i64, i64)>(json) {
        Ok(at) if case.board.get(at).is_some_and(|cell| cell != Cell::Empty) => {
            Ok(vec![last_move::with_one(&case, at.into(), rules)])
        }
        _ => bail!("the move {} is not the row and column of a mark", excerpt(json)),
    }
}
