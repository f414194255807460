//! Marking a program's answers.

use boardstate::{Direction, Player, State, Verdict};
use serde::Serialize;

use super::case::Key;
use super::exercise::{self, Exercise, Grade};
use crate::cli::escape::excerpt;
use crate::cli::vocabulary::Vocabulary;

#[derive(Default)]
pub struct Score {
    pub vocabulary: Vocabulary,
    pub passed: usize,
    /// The cases that failed, by their place in the suite.
    pub failures: Vec<usize>,
    /// The failure to draw, with its answer if it had one.
    pub smallest: Option<(usize, Option<String>)>,
    smallest_rank: (bool, isize),
    /// Under `--player`, how many moves passed that win later than they could.
    pub slower_wins: Option<usize>,
    pub groups: Vec<Group>,
    /// How many of the failures were runs of their own that gave no answer.
    silent: usize,
    unknown_word: Option<String>,
}

#[derive(Serialize)]
pub struct Group {
    pub name: String,
    pub passed: usize,
    pub failed: usize,
}

fn group_names() -> Vec<String> {
    let lines = Direction::ALL.into_iter().flat_map(|direction| {
        [Player::X, Player::O].map(|player| format!("{player} wins {direction}"))
    });
    lines.chain(["last-cell wins", "draws", "unfinished games"].map(str::to_owned)).collect()
}

/// The place of a board's one group among the names.
fn group_of(verdict: &Verdict) -> usize {
    const LINES: usize = 2 * Direction::ALL.len();
    match (verdict.state, verdict.winner.zip(verdict.line)) {
        (State::WinnerWithEmptySpaces, Some((player, line))) => {
            2 * line.direction() as usize + player as usize
        }
        (State::WinnerNoEmptySpaces | State::WinnerWithEmptySpaces, _) => LINES,
        (State::NoWinnerNoEmptySpaces, _) => LINES + 1,
        (State::NoWinnerYet, _) => LINES + 2,
    }
}

impl Score {
    /// Marks the answers to the first cases. `None` stands for a run on that case alone that gave
    /// no answer.
    pub fn new(keys: &[Key], answers: &[Option<String>], vocabulary: Vocabulary) -> Self {
        let marks_moves = keys.first().is_some_and(|key| key.exercise.is_some());
        let names =
            if marks_moves { exercise::GROUPS.map(str::to_owned).into() } else { group_names() };
        let groups = names.into_iter().map(|name| Group { name, passed: 0, failed: 0 }).collect();
        let slower_wins = marks_moves.then_some(0);
        let mut score = Self { vocabulary, groups, slower_wins, ..Self::default() };
        for (index, (key, answer)) in keys.iter().zip(answers).enumerate() {
            score.mark(index, key, answer.as_deref());
        }
        score.groups.retain(|group| group.passed + group.failed > 0);
        score
    }

    /// Whether the answer is right; `None` if it cannot be understood.
    pub fn is_right(&self, key: &Key, answer: &str) -> Option<bool> {
        match key.exercise.as_ref().map(|exercise| exercise.grade(answer)) {
            None => self.vocabulary.is_right(answer, &key.verdict),
            Some(Grade::Unreadable) => None,
            Some(grade) => Some(matches!(grade, Grade::Right | Grade::SlowerWin)),
        }
    }

    fn mark(&mut self, index: usize, key: &Key, answer: Option<&str>) {
        let is_right = answer.and_then(|answer| self.is_right(key, answer));
        let exercise = key.exercise.as_deref();
        if let (Some(count), Some(exercise), Some(answer)) =
            (&mut self.slower_wins, exercise, answer)
        {
            *count += usize::from(exercise.grade(answer) == Grade::SlowerWin);
        }
        let group =
            &mut self.groups[exercise.map_or_else(|| group_of(&key.verdict), Exercise::group)];
        if is_right == Some(true) {
            group.passed += 1;
            self.passed += 1;
            return;
        }
        group.failed += 1;
        self.failures.push(index);
        self.silent += usize::from(answer.is_none());
        if is_right.is_none() && self.unknown_word.is_none() {
            self.unknown_word = answer.map(excerpt);
        }
        // A wrong answer says more than none. A wrong verdict is plainest with few marks on the
        // board, and a wrong move with few moves left.
        let empty = key.verdict.empty.unwrap_or(0) as isize;
        let rank = (answer.is_some(), if exercise.is_some() { -empty } else { empty });
        if self.smallest.is_none() || rank > self.smallest_rank {
            self.smallest = Some((index, answer.map(str::to_owned)));
            self.smallest_rank = rank;
        }
    }

    /// What to call the failure that is drawn.
    pub fn title(&self) -> &'static str {
        if self.slower_wins.is_some() {
            return "The position with the fewest empty cells that it gets wrong";
        }
        "The smallest board that it gets wrong"
    }

    /// What is wrong with the answers, out of `total` cases.
    pub fn problems(&self, total: usize) -> Vec<String> {
        let wrong = self.failures.len() - self.silent;
        let missing = total - self.passed - wrong;
        let mut problems = Vec::new();
        if wrong > 0 {
            problems.push(format!("wrong answers: {wrong} of {total}"));
        }
        if let Some(word) = &self.unknown_word {
            let advice = match self.slower_wins {
                Some(_) => "a move is a row and a column, such as 1,2, or one number",
                None => "give the program's own words with --answers",
            };
            problems.push(format!("unknown answer `{word}`: {advice}"));
        }
        if missing > 0 {
            problems.push(format!("missing answers: {missing} of {total}"));
        }
        problems
    }
}
