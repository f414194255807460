//! A position in which a program has to choose a move, and how good its choice is.

use boardstate::Player;
use boardstate::solve::{Choice, Grade, Solution};

use super::layout::Layout;

use crate::cli::output::solved::prospect;

/// The groups of a report on moves.
pub const GROUPS: [&str; 5] =
    ["wins at once", "blocks", "longer wins", "drawn positions", "lost positions"];

pub struct Exercise {
    /// It is complete, and has its choices.
    pub solution: Solution,
    pub layout: Layout,
    pub gravity: bool,
    /// Whether the program counts rows, columns and cells from 1.
    pub one_based: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Marking {
    Right,
    SlowerWin,
    Worse(Choice),
    Illegal,
    Unreadable,
}

impl Exercise {
    /// Its place in [`GROUPS`].
    pub fn group(&self) -> usize {
        let Solution { ending, wins, threats, verdict, .. } = &self.solution;
        match ending.and_then(|ending| ending.winner).map(|winner| Some(winner) == verdict.next) {
            _ if !wins.is_empty() => 0,
            Some(false) => 4,
            _ if !threats.is_empty() => 1,
            Some(true) => 2,
            None => 3,
        }
    }

    pub fn grade(&self, answer: &str) -> Marking {
        self.grade_counted(answer, self.one_based)
    }

    pub fn grade_counted(&self, answer: &str, one_based: bool) -> Marking {
        let Some(numbers) = numbers(answer, one_based.into()) else { return Marking::Unreadable };
        let is_meant = |choice: &&Choice| {
            let single =
                if self.gravity { choice.at.column } else { self.layout.flat_index(choice.at) };
            numbers == self.layout.indexes(choice.at) || numbers == [single]
        };
        let Some(&choice) = self.solution.choices.iter().find(is_meant) else {
            return Marking::Illegal;
        };
        let (best, player) =
            (self.solution.prospect(), self.solution.verdict.next.unwrap_or(Player::X));
        let is_won = best.is_some_and(|best| best.winner == Some(player));
        match Grade::of(player, best, choice.ending.map(Into::into)) {
            Grade::Blunder => Marking::Worse(choice),
            Grade::Inaccuracy if is_won => Marking::SlowerWin,
            _ => Marking::Right,
        }
    }

    /// A right move, as the program would write it.
    pub fn right_move(&self) -> String {
        let Solution { best, ending, .. } = self.solution;
        let indexes = self.layout.indexes(best.unwrap_or((0, 0).into()));
        let [outer, inner] = indexes.map(|index| index + i64::from(self.one_based));
        let counting = if self.one_based { " (counted from 1)" } else { "" };
        format!("{outer},{inner}{counting}, with which {}", prospect(ending))
    }

    /// What is wrong with an answer, as the end of a sentence.
    pub fn fault(&self, answer: &str) -> String {
        match self.grade(answer) {
            Marking::Worse(choice) => {
                format!(", the cell at {}, with which {}", choice.at, prospect(choice.ending))
            }
            Marking::Illegal => ", which is not a legal move".to_owned(),
            Marking::Unreadable => ", which is not a move".to_owned(),
            Marking::Right | Marking::SlowerWin => String::new(),
        }
    }
}

/// The one or two numbers of a move, counted from 0.
fn numbers(answer: &str, base: i64) -> Option<Vec<i64>> {
    let words = answer.split(|c: char| c.is_whitespace() || ",()[]\"".contains(c));
    let number = |word: &str| word.parse::<i64>().ok()?.checked_sub(base);
    let numbers: Vec<_> =
        words.filter(|word| !word.is_empty()).map(number).collect::<Option<_>>()?;
    (1..=2).contains(&numbers.len()).then_some(numbers)
}
