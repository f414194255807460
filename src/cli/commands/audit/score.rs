//! Marking a program's answers.

use boardstate::{Direction, Player, State, Verdict};
use serde::Serialize;

use super::case::Key;
use super::exercise::{self, Marking};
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

#[derive(Serialize)]
pub struct Group {
    pub name: String,
    pub passed: usize,
    pub failed: usize,
}

impl Marked {
    pub fn new(key: Key, answer: Option<String>, args: &AuditCommand) -> Self {
        let text = answer.as_deref();
        let words = args.answers.clone().unwrap_or_default();
        let grade = key.exercise.as_ref().and_then(|exercise| Some(exercise.grade(text?)));
        let is_right = match grade {
            None => text.and_then(|text| words.is_right(text, &key.verdict)),
            Some(Marking::Unreadable) => None,
            Some(grade) => Some(matches!(grade, Marking::Right | Marking::SlowerWin)),
        };
        Self { key, answer, is_right, is_slower_win: grade == Some(Marking::SlowerWin) }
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

    /// Its one group, with the place of that in the report.
    fn group(&self) -> (usize, String) {
        const LINES: usize = 2 * Direction::ALL.len();
        let Verdict { state, winner, line, .. } = self.key.verdict;
        let (place, name) = match (&self.key.exercise, state, winner.zip(line)) {
            (Some(exercise), ..) => (exercise.group(), exercise::GROUPS[exercise.group()]),
            (_, State::WinnerWithEmptySpaces, Some((player, line))) => {
                let place = 2 * line.direction() as usize + usize::from(player == Player::O);
                return (place, format!("{player} wins {}", line.direction()));
            }
            (_, State::NoWinnerNoEmptySpaces, _) => (LINES + 1, "draws"),
            (_, State::NoWinnerYet, _) => (LINES + 2, "unfinished games"),
            _ => (LINES, "last-cell wins"),
        };
        (place, name.to_owned())
    }
}

pub fn groups(all: &[Marked]) -> Vec<Group> {
    let mut groups = std::collections::BTreeMap::new();
    for marked in all {
        let (place, name) = marked.group();
        let group = groups.entry(place).or_insert(Group { name, passed: 0, failed: 0 });
        *(if marked.has_failed() { &mut group.failed } else { &mut group.passed }) += 1;
    }
    groups.into_values().collect()
}
