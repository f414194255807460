//! One board or game of the input, with what the input says about it.

use std::ops::AddAssign;

use crate::{Error, ErrorKind, Foul, Notation, Player};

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
    /// Whose turn a board's record says it is, if [that is read](crate::input::Options::with_turns).
    pub turn: Option<Player>,
    /// How a game's moves were written. A board has the default.
    pub notation: Notation,
    /// The moves of a game that were [passed over](crate::input::ReplayOptions::with_illegal_ignored).
    pub ignored: Ignored,
    /// The [names](crate::input::ReplayOptions::with_name_keys) of X and O, if they moved or tried to.
    /// A bad game, or one with no move, has the first two names that could be read.
    pub names: [Option<&'a str>; 2],
    fields: &'a [(String, String)],
}

/// How many moves could not be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ignored {
    attempts: [usize; 2],
    by_kind: [usize; Self::KINDS.len()],
}

impl Ignored {
    /// The kinds of move that can be passed over.
    pub const KINDS: [ErrorKind; 5] = {
        use ErrorKind::{CellTaken, ColumnFull, Floating, GameOver, OffBoard};
        [CellTaken, ColumnFull, OffBoard, Floating, GameOver]
    };

    /// Those that an agent tries and is refused. The others are far more often a misread log.
    pub const ATTEMPTS: [ErrorKind; 2] = [ErrorKind::CellTaken, ErrorKind::ColumnFull];

    /// Counts a move, which has no player if it came after the end.
    pub(crate) fn add(&mut self, kind: ErrorKind, player: Option<Player>) {
        if let Some(index) = Self::KINDS.iter().position(|&known| known == kind) {
            self.by_kind[index] += 1;
        }
        if let Some(player) = player {
            self.attempts[player as usize] += 1;
        }
    }

    /// How many there were of each of the [kinds](Self::KINDS).
    pub fn by_kind(self) -> [usize; Self::KINDS.len()] {
        self.by_kind
    }

    /// A player's attempts before the game ended.
    pub fn attempts_by(self, player: Player) -> usize {
        self.attempts[player as usize]
    }

    /// Those of both players, and the moves after the end.
    pub fn total(self) -> usize {
        self.by_kind.iter().sum()
    }
}

impl AddAssign for Ignored {
    fn add_assign(&mut self, other: Self) {
        let own = self.attempts.iter_mut().chain(&mut self.by_kind);
        for (count, more) in own.zip(other.attempts.into_iter().chain(other.by_kind)) {
            *count += more;
        }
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
    pub turn: Option<Player>,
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
            turn: self.turn,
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
