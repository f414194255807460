//! The values and lines of free text, with room to put one back.

use super::line::{Kind, Line};
use super::step::Flaw;
use super::{bracketed, numbers, tokens};
use crate::Notation;
use crate::input::records::{Parsed, Piece, Stream, Trailing};
use crate::input::source::{Source, inside_quotes};

/// A list of lists is one game, and a list of those is an array of games.
const LEVELS_OF_A_GAME: usize = 2;

pub(super) struct Pieces<'r> {
    pub stream: Stream<'r>,
    notation: Notation,
    put_back: Option<Piece<Line>>,
}

impl<'r> Pieces<'r> {
    pub fn new(source: Source<'r>, notation: Notation) -> Self {
        Self { stream: Stream::new(source, true, LEVELS_OF_A_GAME), notation, put_back: None }
    }

    pub fn is_at_line_start(&self) -> bool {
        self.put_back.is_none() && self.stream.is_at_line_start()
    }

    pub fn next(&mut self) -> Option<Piece<Line>> {
        if self.put_back.is_some() {
            return self.put_back.take();
        }
        Some(match self.stream.next(|parsed, _| is_record(parsed, &self.notation))? {
            Piece::Value(parsed) => Piece::Value(parsed),
            Piece::Line(line) => Piece::Line(Line::new(&line, &self.notation)),
            Piece::TooLong(error) => Piece::TooLong(error),
        })
    }

    pub fn put_back(&mut self, piece: Piece<Line>) {
        self.put_back = Some(piece);
    }

    /// The next piece, if it is a line that passes the test.
    pub fn next_line_if(&mut self, test: impl FnOnce(&Line) -> bool) -> Option<Line> {
        match self.next()? {
            Piece::Line(line) if test(&line) => Some(line),
            other => {
                self.put_back(other);
                None
            }
        }
    }

    /// The next piece, if it is a line, which stays the next.
    pub fn peek_line(&mut self) -> Option<&Line> {
        self.put_back = self.next();
        match &self.put_back {
            Some(Piece::Line(line)) => Some(line),
            _ => None,
        }
    }

    /// Skips the lines of these kinds that come next, and tells whether there were any.
    pub fn skip(&mut self, kinds: &[Kind]) -> bool {
        let mut has_skipped = false;
        while self.next_line_if(|line| kinds.contains(&line.kind)).is_some() {
            has_skipped = true;
        }
        has_skipped
    }
}

/// Whether the value with which a line begins is a record, and not just the line's first move.
fn is_record(parsed: &Parsed, notation: &Notation) -> bool {
    let text = parsed.text();
    if text.starts_with(['"', '\'']) {
        let Some(string) = inside_quotes(text) else { return true };
        let is_one_move = tokens::only(string).is_ok()
            && tokens::two_numbers(string).is_none()
            && !numbers::are_several(string, notation)
            && !string.starts_with('[');
        let is_missing = tokens::only(string) == Err(Flaw::Missing);
        return parsed.trailing == Trailing::NewLine && !is_one_move && !is_missing;
    }
    let (name, _) = text.split_once(['(', '[']).unwrap_or_default();
    let is_move = bracketed::mark(name).is_some() || text.starts_with('(');
    !is_move || !parsed.is_shallow || text.contains('\n')
}

#[cfg(test)]
mod tests {
    use crate::Rules;
    use crate::input::moves::testing::assert_games;

    #[test]
    fn a_value_is_a_game_unless_it_is_a_move_in_a_line() {
        assert_games(
            Rules::TIC_TAC_TOE,
            &[
                ("[0,4,8] [[1,1]]", "X0 O4 X8 | X4"),
                ("((0,0), (1,1))", "X0 O4"),
                ("(0,0) (1,1)", "X0 O4"),
                ("X(0,0) O[1,1]", "X0 O4"),
                ("\"a1\"\n\"b2\"", "X6 O4"),
                ("\"a1\", \"b2\"", "X6 O4"),
                ("\"a1 b2\"\n\"04\"", "X6 O4 | X0 O4"),
                ("\"a1\"\n\"\"\n\"b2\"", "syntax"),
            ],
        );
    }
}
