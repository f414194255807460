//! One board or game of the input, with what the input says about it.

use crate::{Error, Foul, Notation, Player};

/// One board or game of the input, good or bad. It borrows from its reader until the next one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<'a, T> {
    /// The line on which it begins, from 1.
    pub line: u64,
    /// The object's `id`, as JSON on one line with its digits unchanged.
    pub id: Option<&'a str>,
    /// What was read, or what is wrong with it. Reading goes on after an error.
    pub content: Result<&'a T, Error>,
    /// The `foul` that a board's record names, if it is read [for Renju](crate::input::Options::for_rules).
    pub foul: Option<Foul>,
    /// How a game's moves were written. A board has the default.
    pub notation: Notation,
    /// The moves of a game that were [passed over](crate::input::ReplayOptions::with_illegal_ignored).
    pub ignored: Ignored,
    /// The [names](crate::input::ReplayOptions::with_name_keys) of X and O, if they moved or tried to.
    pub names: [Option<&'a str>; 2],
    fields: &'a [(String, String)],
}

/// How many moves could not be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ignored {
    pub(crate) attempts: [usize; 2],
    pub(crate) after_end: usize,
}

impl Ignored {
    /// A player's attempts before the game ended.
    pub fn attempts_by(self, player: Player) -> usize {
        self.attempts[player as usize]
    }

    /// Those of both players, and the moves after the end.
    pub fn total(self) -> usize {
        self.attempts[0] + self.attempts[1] + self.after_end
    }
}

impl<'a, T> Record<'a, T> {
    /// As JSON, the field that [`Options::with_field`](crate::input::Options::with_field) asked for
    /// under this path, if the record has it.
    pub fn field(&self, path: &str) -> Option<&'a str> {
        field_in(self.fields, path)
    }
}

/// What an object or a row says about its board or game, each part as JSON.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tags {
    pub id: Option<String>,
    pub foul: Option<Foul>,
    /// The fields that the options ask for, each after its path.
    pub fields: Vec<(String, String)>,
}

impl Tags {
    /// Takes on what a later record of the same game says, which is the better informed.
    pub fn update(&mut self, later: Self) {
        self.id = self.id.take().or(later.id);
        self.fields.retain(|(path, _)| later.fields.iter().all(|(own, _)| own != path));
        self.fields.extend(later.fields);
    }
    pub fn field(&self, path: &str) -> Option<&str> {
        field_in(&self.fields, path)
    }

    pub fn record<'a, T>(&'a self, line: u64, content: Result<&'a T, Error>) -> Record<'a, T> {
        Record {
            line,
            id: self.id.as_deref(),
            content,
            foul: self.foul,
            notation: Notation::default(),
            ignored: Ignored::default(),
            names: [None; 2],
            fields: &self.fields,
        }
    }
}

fn field_in<'a>(fields: &'a [(String, String)], path: &str) -> Option<&'a str> {
    let (_, json) = fields.iter().find(|(own, _)| own == path)?;
    Some(json)
}
