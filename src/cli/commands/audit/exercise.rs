//! A position in which a program has to choose a move, and how good its choice is.

use boardstate::solve::{Choice, Grade, Solution};
use boardstate::{ErrorKind, Game, Notation, Player, Position};

use crate::cli::output::solved::prospect;

/// The groups of a report on moves.
pub const GROUPS: [&str; 5] =
    ["wins at once", "blocks", "longer wins", "drawn positions", "lost positions"];

pub struct Exercise {
    /// It is complete, and has its choices.
    pub solution: Solution,
    /// The position, on which an answer can be tried.
    pub game: Game,
    /// How the program counts rows, columns and cells.
    pub notation: Notation,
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
        self.grade_in(answer, self.notation)
    }

    pub fn grade_in(&self, answer: &str, notation: Notation) -> Marking {
        let Ok(place) = answer.parse() else { return Marking::Unreadable };
        let at = match notation.target(place) {
            Ok(target) => self.game.clone().play(target).ok(),
            Err(error) if error.kind() == ErrorKind::Syntax => return Marking::Unreadable,
            Err(_) => None,
        };
        let Some(&choice) = self.solution.choices.iter().find(|choice| Some(choice.at) == at)
        else {
            return Marking::Illegal;
        };
        let best = self.solution.prospect();
        let player = self.solution.verdict.next.unwrap_or(Player::X);
        let is_won = best.is_some_and(|best| best.winner == Some(player));
        match Grade::of(player, best, choice.ending.map(Into::into)) {
            Grade::Blunder => Marking::Worse(choice),
            Grade::Inaccuracy if is_won => Marking::SlowerWin,
            _ => Marking::Right,
        }
    }

    /// A right move, written as this answer is.
    pub fn right_move(&self, answer: Option<&str>) -> String {
        let notation = match answer.map(str::parse) {
            Some(Ok(place)) if self.notation.target(place).is_ok() => self.notation.like(place),
            _ => self.notation,
        };
        let name = notation.name(self.solution.best.unwrap_or(Position { row: 0, column: 0 }));
        format!("`{name}`, with which {}", prospect(self.solution.ending))
    }

    /// What is wrong with an answer, as the end of a sentence.
    pub fn fault(&self, answer: &str) -> String {
        match self.grade(answer) {
            Marking::Worse(choice) => format!(", with which {}", prospect(choice.ending)),
            Marking::Illegal => ", which is not a legal move".to_owned(),
            Marking::Unreadable => ", which is not a move".to_owned(),
            Marking::Right | Marking::SlowerWin => String::new(),
        }
    }
}
