//! The cases in the file of `--boards`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use boardstate::input::{Boards, Options, ReadError};
use boardstate::{Cell, Rules};

use super::case::Case;
use super::last_move;
use crate::cli::args::AuditCommand;
use crate::cli::run::Input;
use crate::cli::terminal::{excerpt, in_one_line};

pub fn read(path: &Path, args: &AuditCommand) -> Result<Vec<Case>> {
    let rules = args.rules.for_fixed_size()?;
    let name = path.display().to_string();
    let input = Input::of_path(path).open().with_context(|| format!("cannot read {name}"))?;
    let mut boards = Boards::new(input, Options::for_rules(&rules).with_field("move"));
    let mut cases = Vec::new();
    loop {
        let record = match boards.next_record() {
            Ok(Some(record)) => record,
            Ok(None) | Err(ReadError::Empty(_)) => break,
            Err(error) => return Err(error).context(format!("cannot read {name}")),
        };
        let place = format!("{name}:{}", record.line);
        let json = record.field("move");
        let board = record.content.map_err(in_one_line).context(place.clone())?;
        let proved = || rules.prove(board).map(|proof| proof.verdict());
        let verdict = if args.rules.legal { proved() } else { rules.judge(board) };
        let case = Case::new(board.clone(), verdict.map_err(in_one_line).context(place.clone())?);
        if args.last_move {
            cases.extend(with_last_moves(case, json, rules).context(place)?);
        } else {
            cases.push(case);
        }
    }
    if cases.is_empty() {
        bail!("{name} holds no board to test");
    }
    Ok(cases)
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
            Ok(vec![Case { last_move: Some(at.into()), ..case }])
        }
        _ => bail!("the move {} is not the row and column of a mark", excerpt(json)),
    }
}
