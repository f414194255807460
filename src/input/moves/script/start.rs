//! The position at which one game begins.

use crate::{Board, Foul, Player, Rules};

pub(crate) enum Start<'a> {
    /// A board under the usual rules. Its record may say whose turn it is, or name a foul.
    Board { board: Board, turn: Option<Player>, foul: Option<Foul> },
    /// A game file brings its own size, and may name its rule.
    File { board: Board, rule: FileRule<'a>, may_be_go: bool },
}

/// What a file says of its rule.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FileRule<'a> {
    Unsaid,
    Known(Rules),
    Unknown(&'a str),
    Several(&'a str),
}
