//! The cases in the fixtures of `--boards`.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use boardstate::input::{Boards, ReadError, Record};
use boardstate::{Board, Cell, Error, ErrorKind, Rules};
use clap::ArgMatches;

use super::case::Case;
use super::last_move;
use super::passed_over::PassedOver;
use crate::cli::args::AuditCommand;
use crate::cli::fixtures::{self, Fixture, Settings, golden};
use crate::cli::output::Claims;
use crate::cli::run::{Input, Material, Referee};
use crate::cli::terminal::{excerpt, in_one_line};

pub fn fixtures(path: &Path, matches: &ArgMatches) -> Result<Vec<Fixture>> {
    let settings = Settings::of_audit(matches);
    if path.is_dir() {
        return Ok(fixtures::find(&[path.to_owned()], &settings)?.0);
    }
    Ok(vec![Fixture::at(path.to_owned(), settings)?])
}

/// Fails at a board that cannot be sent, unless its fixture expects it to be bad.
pub fn cases(
    fixtures: &[Fixture],
    args: &AuditCommand,
    passed_over: &mut PassedOver,
) -> Result<Vec<Case>> {
    let rules = args.rules.for_fixed_size()?;
    let mut cases = Vec::new();
    for fixture in fixtures {
        if !matches!(fixture.referee.material, Material::Boards) {
            passed_over.fixtures_of_moves += 1;
        } else if !is_same_game(fixture.referee.rules, rules) {
            passed_over.fixtures_of_other_games += 1;
        } else {
            cases.extend(cases_in(fixture, args, passed_over)?);
        }
    }
    if cases.is_empty() {
        bail!("--boards holds no board to test; {}", passed_over.lines().join("; "));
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
    let referee = &fixture.referee;
    let golden = fixture.golden.as_deref().map(golden::read).transpose()?.flatten();
    let mut invalid_answers = golden::invalid_answers(golden.as_deref().unwrap_or_default());
    let input =
        Input::of_path(&fixture.path).open().with_context(|| format!("cannot read {name}"))?;
    let mut boards = Boards::new(input, referee.options.clone().with_field("move"));
    let mut cases = Vec::new();
    loop {
        let record = match boards.next_record() {
            Ok(Some(record)) => record,
            Ok(None) => return Ok(cases),
            Err(ReadError::Empty(error)) => return Err(unreadable(error).context(name)),
            Err(error) => return Err(error).context(format!("cannot read {name}")),
        };
        let place = format!("{name}:{}", record.line);
        let is_meant_to_be_bad =
            invalid_answers.next() == Some(true) || claims_an_error(&record, referee);
        match case_of(&record, referee, args) {
            Ok(case) if args.last_move => {
                let case = Case { fixture: Some(place.as_str().into()), ..case };
                let own = with_last_moves(case, record.field("move"), args).context(place)?;
                passed_over.empty_boards += usize::from(own.is_empty());
                cases.extend(own);
            }
            Ok(case) => cases.push(Case { fixture: Some(place.into()), ..case }),
            Err(error) if is_meant_to_be_bad => passed_over.add_bad_board(&place, &error),
            Err(error) => return Err(error.context(place)),
        }
    }
}

fn claims_an_error(record: &Record<Board>, referee: &Referee) -> bool {
    let claims = Claims::of(record, referee.records.expect_key.as_deref());
    matches!(referee.claim_of_fixture(&claims), Some(Ok(claim)) if claim.is_error())
}

fn case_of(record: &Record<Board>, referee: &Referee, args: &AuditCommand) -> Result<Case> {
    let rules = args.rules.for_fixed_size()?;
    let board = record.content.clone().map_err(unreadable)?;
    // The fixture's own options may refuse more, as `--legal` does.
    let judged = referee.judge(board, record.foul, record.turn).map_err(unreadable)?;
    let verdict = match judged.verdict.foul {
        Some(foul) if args.last_move => rules.judge_foul(board, foul),
        // The program sees the board alone.
        _ => rules.judge(board),
    };
    Ok(Case::new(board.clone(), verdict.map_err(in_one_line)?))
}

/// A hint names an option for reading, but the options of `audit` say how to send.
fn unreadable(error: Error) -> anyhow::Error {
    use ErrorKind::{Ambiguous, Floating, Mark, Shape, Syntax};
    let advice = match error.kind() {
        Syntax | Shape | Mark | Ambiguous | Floating => {
            "options for reading it go in a file named .args beside it"
        }
        _ => "if it is meant to be bad, say so in its record or its golden file",
    };
    anyhow!("{}; {advice}", in_one_line(error))
}

/// The case with its record's own move, or else with each that could have been the last.
fn with_last_moves(case: Case, json: Option<&str>, args: &AuditCommand) -> Result<Vec<Case>> {
    let rules = args.rules.for_fixed_size()?;
    let Some(json) = json else {
        let cases = last_move::with_each(&case, rules);
        if cases.is_empty() {
            return Ok(last_move::with_any(&case, rules).into_iter().collect());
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
