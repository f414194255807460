//! Marking a program's answers, and counting them by group.

use std::collections::BTreeMap;
use std::fmt;

use boardstate::{Direction, Foul, Player, State, Verdict};
use serde::Serialize;

use super::case::Key;
use super::exercise::{Marking, Task};
use crate::cli::args::AuditCommand;

/// One case that the program got to.
pub struct Marked {
    pub key: Key,
    /// `None` if a run on this case alone gave no answer.
    pub answer: Option<String>,
    /// `None` if there is no answer that can be understood.
    pub is_right: Option<bool>,
    /// Whether it is a move that passes, but wins later than it could.
    pub is_slower_win: bool,
}

/// A line of the report.
#[derive(Serialize)]
pub struct Group {
    pub name: String,
    pub passed: usize,
    pub failed: usize,
}

/// The groups, in the order of the report.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Win(Direction, Player),
    LastCellWin,
    Draw,
    Unfinished,
    Shape(&'static str),
    Move(Task),
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(direction, player) => write!(f, "{player} wins {direction}"),
            Self::LastCellWin => f.write_str("last-cell wins"),
            Self::Draw => f.write_str("draws"),
            Self::Unfinished => f.write_str("unfinished games"),
            Self::Shape(name) => f.write_str(name),
            Self::Move(task) => f.write_str(task.name()),
        }
    }
}

impl Marked {
    pub fn new(key: Key, answer: Option<String>, args: &AuditCommand) -> Self {
        let mut is_slower_win = false;
        let is_right = match (&answer, &key.exercise) {
            (None, _) => None,
            (Some(text), None) => {
                args.answers.clone().unwrap_or_default().is_right(text, &key.verdict)
            }
            (Some(text), Some(exercise)) => match exercise.grade(text) {
                Marking::Unreadable => None,
                Marking::Illegal | Marking::Worse(_) => Some(false),
                Marking::Right => Some(true),
                Marking::SlowerWin => {
                    is_slower_win = true;
                    Some(true)
                }
            },
        };
        Self { key, answer, is_right, is_slower_win }
    }

    pub fn has_failed(&self) -> bool {
        self.is_right != Some(true)
    }

    /// Sorts failures, the one to draw first. A wrong answer says more than none. A wrong verdict
    /// is plainest with few marks on the board, and a wrong move with few moves left.
    pub fn rank(&self) -> (bool, isize) {
        let empty = self.key.verdict.empty.unwrap_or(0) as isize;
        (self.answer.is_none(), if self.key.exercise.is_some() { empty } else { -empty })
    }

    fn subject(&self) -> Subject {
        if let Some(exercise) = &self.key.exercise {
            return Subject::Move(exercise.task());
        }
        if let Some(name) = self.key.shape.or(self.key.verdict.foul.map(Foul::name)) {
            return Subject::Shape(name);
        }
        match self.key.verdict {
            Verdict {
                state: State::WinnerWithEmptySpaces,
                winner: Some(player),
                line: Some(line),
                ..
            } => Subject::Win(line.direction(), player),
            Verdict { state: State::NoWinnerNoEmptySpaces, .. } => Subject::Draw,
            Verdict { state: State::NoWinnerYet, .. } => Subject::Unfinished,
            _ => Subject::LastCellWin,
        }
    }
}

pub fn groups(all: &[Marked]) -> Vec<Group> {
    let mut groups = BTreeMap::new();
    for marked in all {
        let subject = marked.subject();
        let group = groups.entry(subject).or_insert_with(|| Group {
            name: subject.to_string(),
            passed: 0,
            failed: 0,
        });
        if marked.has_failed() {
            group.failed += 1;
        } else {
            group.passed += 1;
        }
    }
    groups.into_values().collect()
}
