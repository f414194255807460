//! What the command has to say about one record.

use boardstate::input::Record;
use boardstate::{Board, Error, Game, Move, Verdict};

pub struct Answer<'a> {
    pub line: u64,
    /// These are JSON, as the record has them.
    pub id: Option<&'a str>,
    pub expect: Option<&'a str>,
    pub state: Option<&'a str>,
    /// The fields that the referee asked for.
    pub fields: [Option<&'a str>; 2],
    pub result: Result<Judged<'a>, Error>,
}

/// A position with its verdict.
#[derive(Clone, Copy)]
pub struct Judged<'a> {
    pub verdict: Verdict,
    /// `None` for an infinite game.
    pub board: Option<&'a Board>,
    /// The moves that reach it, where they are known and wanted.
    pub moves: &'a [Move],
}

impl<'a> Answer<'a> {
    #[inline]
    pub fn new<T>(
        record: Record<'a, T>,
        judge: impl FnOnce(&'a T) -> Result<Judged<'a>, Error>,
    ) -> Self {
        let fields = [record.field(0), record.field(1)];
        let Record { line, id, expect, state, content, .. } = record;
        Self { line, id, expect, state, fields, result: content.and_then(judge) }
    }

    pub fn verdict(&self) -> Result<&Verdict, &Error> {
        self.result.as_ref().map(|judged| &judged.verdict)
    }

    /// The line to point at: that of the fault, if there is one.
    pub fn place(&self) -> u64 {
        self.result.as_ref().err().and_then(Error::line).unwrap_or(self.line)
    }
}

impl<'a> From<&'a Game> for Judged<'a> {
    #[inline]
    fn from(game: &'a Game) -> Self {
        Self { verdict: game.verdict(), board: game.board(), moves: game.moves() }
    }
}
