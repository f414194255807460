//! A player, as a field of a record calls it.

use std::fmt;

use crate::input::Marks;
use crate::input::cells::{bare, integer, is_nothing};
use crate::input::source::quote;
use crate::{Cell, Player};

#[derive(Clone, Debug)]
pub(crate) enum Who {
    /// Its last word is X or O, as in `Player O`. The text is kept, as it may be a name all the same.
    Mark(Player, String),
    /// Anything else, numbers too.
    Name(String),
}

impl Who {
    /// `None` for a blank.
    pub fn of(text: &str) -> Option<Self> {
        let text = bare(text);
        // Python prints an enum as `<Player.O: 2>`.
        let last_word = words(&text).into_iter().rev().nth(usize::from(text.starts_with('<')));
        if let Some(mark) = last_word.and_then(|word| word.parse().ok()) {
            return Some(Self::Mark(mark, text.into_owned()));
        }
        let name = integer(&text).map_or(text.into_owned(), |number| number.to_string());
        (!is_nothing(&name)).then_some(Self::Name(name))
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Mark(_, text) | Self::Name(text) => text,
        }
    }

    /// The mark that it is, or that a board would show it for.
    pub fn mark(&self, marks: &Marks) -> Option<Player> {
        match self {
            Self::Mark(mark, _) => Some(*mark),
            Self::Name(name) => {
                marks.cell(name).or_else(|| Marks::default().cell(name)).and_then(Cell::player)
            }
        }
    }

    /// A lone `1` may be X, or the second of two players that are counted from 0.
    pub fn may_be_counted(&self, marks: &Marks) -> bool {
        marks.custom().is_none() && matches!(self, Self::Name(name) if name == "1")
    }
}

impl From<Player> for Who {
    fn from(mark: Player) -> Self {
        Self::Mark(mark, String::new())
    }
}

/// `X` and `Player X` are one player.
impl PartialEq for Who {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Mark(one, _), Self::Mark(other, _)) => one == other,
            (Self::Name(one), Self::Name(other)) => one == other,
            _ => false,
        }
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mark(mark, _) => mark.fmt(f),
            Self::Name(name) => f.write_str(&quote(name)),
        }
    }
}

/// The words of `Player O`, `player_o` and `playerO`.
pub(super) fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for run in text.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty()) {
        let mut start = 0;
        for (at, _) in run.match_indices(char::is_uppercase) {
            if run[..at].ends_with(char::is_lowercase) {
                words.push(&run[start..at]);
                start = at;
            }
        }
        words.push(&run[start..]);
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_whose_last_word_is_x_or_o_names_that_mark() {
        for text in
            ["O", "'o'", "Player O", "player_o", "playerO", "Mark.O", "<Mark.O: 2>", "Bo (O)"]
        {
            assert_eq!(Who::of(text), Some(Player::O.into()), "{text}");
        }
        for text in ["gpt-4o", "Bo", "O'Neil", "2"] {
            assert_eq!(Who::of(text), Some(Who::Name(text.to_owned())));
        }
        assert_eq!(Who::of("null"), None);
    }
}
