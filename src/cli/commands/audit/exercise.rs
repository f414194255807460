//! A position in which a program has to choose a move, and how good its choice is.

use boardstate::solve::{Choice, Grade, Solution};
use boardstate::{ErrorKind, Game, Notation, Player, Position};

use crate::cli::output::solved::clause;

/// What a position asks of its player, in the order of the report.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    WinAtOnce,
    Block,
    WinLater,
    HoldDraw,
    Lost,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Self::WinAtOnce => "wins at once",
            Self::Block => "blocks",
            Self::WinLater => "longer wins",
            Self::HoldDraw => "drawn positions",
            Self::Lost => "lost positions",
        }
    }
}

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
    pub fn task(&self) -> Task {
        let Solution { ending, wins, threats, verdict, .. } = &self.solution;
        if !wins.is_empty() {
            return Task::WinAtOnce;
        }
        match ending.and_then(|ending| ending.winner) {
            Some(winner) if Some(winner) != verdict.next => Task::Lost,
            _ if !threats.is_empty() => Task::Block,
            Some(_) => Task::WinLater,
            None => Task::HoldDraw,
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
        let best = self.solution.ending;
        let player = self.solution.verdict.next.unwrap_or(Player::X);
        let is_won = best.is_some_and(|best| best.winner == Some(player));
        match Grade::of(player, best, choice.ending) {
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
        format!("`{name}`, with which {}", clause(self.solution.ending))
    }

    /// What is wrong with an answer, as the end of a sentence.
    pub fn fault(&self, answer: &str) -> String {
        match self.grade(answer) {
            Marking::Worse(choice) => format!(", with which {}", clause(choice.ending)),
            Marking::Illegal => ", which is not a legal move".to_owned(),
            Marking::Unreadable => ", which is not a move".to_owned(),
            Marking::Right | Marking::SlowerWin => String::new(),
        }
    }
}
