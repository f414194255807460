//! The review of a game for people: the `pretty` format.

use boardstate::solve::{Ending, Grade, Miss, Review, deciding_move};
use boardstate::{Game, Move, Notation, Place, Player, Position};
use clap::builder::styling::{AnsiColor, Style};

use super::answer::{Judged, Names};
use super::json::word;
use super::pretty::{Note, Notes, picture, style_of, styled};
use super::reviewed::name_of;
use crate::cli::terminal::{excerpt, indented};

const GRADES: [Grade; 5] =
    [Grade::Best, Grade::Good, Grade::Inaccuracy, Grade::Blunder, Grade::Unknown];

/// More moves than this are only counted.
const MOST_NAMED: usize = 8;

pub(super) struct Commentary<'a> {
    pub game: &'a Game,
    pub reviews: &'a [Review],
    pub names: Names<'a>,
    pub notation: Notation,
    pub colour: bool,
}

impl Commentary<'_> {
    /// A line for each move, the board at the deciding one, and the summary.
    pub fn in_full(&self) -> String {
        let names = Vec::from_iter(self.reviews.iter().map(|review| self.name(review.played.at)));
        let width = names.iter().map(String::len).max().unwrap_or(0);
        let deciding = deciding_move(self.reviews);
        let mut text = String::new();
        for (index, (review, name)) in self.reviews.iter().zip(names).enumerate() {
            let is_deciding = deciding == Some(index);
            let remarks = self.remarks(review, is_deciding);
            let player = review.played.player;
            text += format!("{:>3}. {player} {name:width$}  {remarks}", index + 1).trim_end();
            text += "\n";
            if is_deciding {
                text += &format!("\n{}\n", indented(&self.board_at(index), "       "));
            }
        }
        format!("{}\n\n{}", text.trim_end(), self.summary())
    }

    /// Several lines, with no line end after the last.
    pub fn summary(&self) -> String {
        let verdict = self.game.verdict();
        let result = match (verdict.winner, verdict.foul) {
            (_, Some(foul)) => format!("O wins by X's {foul}."),
            (Some(winner), _) => format!("{winner} wins."),
            _ if self.game.is_over() => "The game is a draw.".to_owned(),
            _ => match self.reviews.last().and_then(|last| last.after?.winner) {
                Some(winner) => format!("The game is not over, but {winner} has a forced win."),
                None => "The game is not over.".to_owned(),
            },
        };
        let [x, o] = [Player::X, Player::O].map(|player| {
            let name = name_of(player, self.names, self.reviews);
            let name = name.map_or(String::new(), |name| format!(" ({})", excerpt(name)));
            format!("{player}{name}: {}", counts(player, self.reviews))
        });
        format!("{result}\n{x}\n{o}\n{}", self.decision())
    }

    fn name(&self, at: Position) -> String {
        match self.notation.name(at) {
            column @ (Place::Number(_) | Place::Letter(_)) if self.game.rules().has_gravity() => {
                format!("column {column}")
            }
            place => place.to_string(),
        }
    }

    /// The grade, and what else there is to say of a move.
    fn remarks(&self, review: &Review, is_deciding: bool) -> String {
        let Review { played, grade, missed, ref before, after, .. } = *review;
        let player = played.player;
        let is_lost_anyway =
            missed == Some(Miss::Block) && matches!(grade, Grade::Best | Grade::Good);
        let mut labels = Vec::new();
        if grade != Grade::Unknown {
            labels.push(styled(self.colour, style(grade), &word(grade)));
        }
        if let Some(miss) = missed
            && !is_lost_anyway
        {
            labels.push(format!("missed a {}", word(miss)));
        }
        let mut clauses = vec![labels.join(", ")];
        if grade == Grade::Blunder {
            let [from, to] = [before.ending, after].map(|ending| prospect(player, ending));
            clauses[0] += &format!(": {from} becomes {to}");
        }
        if let Some(better) = better_move(review) {
            let better = self.name(better);
            clauses.push(match (grade, missed) {
                _ if is_lost_anyway => format!("a block at {better} would lose too"),
                (_, Some(Miss::Block)) => format!("{better} would block"),
                (Grade::Unknown, None) => {
                    format!("{better} would have begun a forced win, and this move may not")
                }
                _ => format!("{better} was best"),
            });
        }
        if is_deciding && before.ending.is_none() {
            clauses.push(from_here(after));
        }
        clauses.retain(|clause| !clause.is_empty());
        clauses.join("; ")
    }

    /// What is known of the other moves of an unsolved position.
    fn other_moves(&self, unrefuted: &[Position]) -> String {
        let names: Vec<_> = unrefuted.iter().map(|&at| self.name(at)).collect();
        let separator = if names.concat().contains(',') { "; " } else { ", " };
        match &names[..] {
            [only] => format!("every move but {only} loses"),
            [most @ .., last] if names.len() <= MOST_NAMED => {
                format!("every move but {} and {last} loses", most.join(separator))
            }
            _ => format!("{} other moves were not proved to lose", names.len()),
        }
    }

    /// The position in which a move was made.
    fn board_at(&self, index: usize) -> String {
        let mut position = self.game.clone();
        while position.moves().len() > index && position.undo().is_ok() {}
        let review = &self.reviews[index];
        let Move { player, at, .. } = review.played;
        let mut notes = Notes::from([(at, Note::new(player, style_of(player.into()), true))]);
        let mut legend = "[ ] played".to_owned();
        if let Some(better) = better_move(review) {
            notes.insert(better, Note::new("*", style(Grade::Best), false));
            legend += ", * best";
        }
        if let Some(unrefuted) = &review.before.unrefuted {
            notes.extend(
                unrefuted.iter().map(|&at| (at, Note::new('?', style(Grade::Best), false))),
            );
            legend += ", ? not proved to lose";
        }
        picture(&Judged::of_game(&position), notes, self.notation, self.colour) + &legend
    }

    /// A sentence about the deciding move.
    fn decision(&self) -> String {
        let Some(index) = deciding_move(self.reviews) else {
            let is_solved = self.reviews.last().is_some_and(|last| last.after.is_some());
            let why = if is_solved {
                "the outcome never changed"
            } else {
                "the last position was not solved"
            };
            return format!("There is no deciding move, as {why}.");
        };
        let Review { played: Move { player, at, .. }, ref before, after, .. } = self.reviews[index];
        let [from, to] = [before.ending, after].map(|ending| prospect(player, ending));
        let which = format!("number {} ({player} {})", index + 1, self.name(at));
        if before.ending.is_some() {
            return format!("The deciding move is {which}: it turned {from} into {to}.");
        }
        let mut text =
            format!("The deciding move is {which} or an earlier one: {}.", from_here(after));
        if let Some(unrefuted) = &before.unrefuted {
            text += &format!("\nIn its place, {}.", self.other_moves(unrefuted));
        }
        text
    }
}

/// The move to point out in place of the one that was played.
fn better_move(review: &Review) -> Option<Position> {
    let Review { played, grade, missed, ref before, .. } = *review;
    let was_won = before.ending.is_some_and(|ending| ending.winner == Some(played.player));
    let better = match (grade, missed) {
        // Where the game is lost anyway, the best move need not be the block that was missed.
        (_, Some(Miss::Block)) => before.blocks.first().copied(),
        (Grade::Blunder | Grade::Inaccuracy, _) | (_, Some(_)) => before.best,
        (Grade::Unknown, _) if was_won => before.best,
        _ => None,
    };
    better.filter(|&better| better != played.at)
}

/// What a solved position holds for a player.
fn prospect(player: Player, ending: Option<Ending>) -> &'static str {
    match ending.and_then(|ending| ending.winner) {
        Some(winner) if winner == player => "a forced win",
        Some(_) => "a loss",
        None => "a draw",
    }
}

/// All that is known of a move that leads from an unsolved position to a solved one.
fn from_here(after: Option<Ending>) -> String {
    match after.and_then(|ending| ending.winner) {
        Some(winner) => format!("from here {winner} has a forced win"),
        None => "from here best play draws".to_owned(),
    }
}

fn counts(player: Player, reviews: &[Review]) -> String {
    let own = reviews.iter().filter(|review| review.played.player == player);
    let grades =
        GRADES.map(|grade| (word(grade), own.clone().filter(|one| one.grade == grade).count()));
    let missed = |miss| own.clone().filter(|one| one.missed == Some(miss)).count();
    let misses =
        [Miss::Win, Miss::Block].map(|miss| (format!("missed {}", word(miss)), missed(miss)));
    let all = grades.into_iter().chain(misses).filter(|&(_, count)| count > 0);
    let all = Vec::from_iter(all.map(|(name, count)| format!("{name} {count}")));
    if all.is_empty() { "no moves".to_owned() } else { all.join(", ") }
}

fn style(grade: Grade) -> Style {
    match grade {
        Grade::Best | Grade::Good => AnsiColor::Green.on_default(),
        Grade::Inaccuracy => AnsiColor::Yellow.on_default(),
        Grade::Blunder => AnsiColor::Magenta.on_default().bold(),
        _ => Style::new().dimmed(),
    }
}
