//! The values and lines of free text, with room to put one back.

use crate::input::brackets::Form;
use crate::input::moves::script::Flaw;
use crate::input::moves::text::atom::coordinate;
use crate::input::moves::text::line::{LineRole, MoveLine, is_tag};
use crate::input::moves::text::tokens::{self, Tokens};
use crate::input::moves::text::{bracketed, numbers};
use crate::input::records::{Parsed, Piece, Stream, Trailing};
use crate::input::source::{Source, inside_quotes};
use crate::{Notation, Player};

/// A list of lists is one game, and a list of those is an array of games.
const LEVELS_OF_A_GAME: usize = 2;

pub(crate) struct MovePieces<'r> {
    pub stream: Stream<'r>,
    notation: Notation,
    /// Whether each line is one move, so that `[5, 3]` is no game.
    pub has_move_a_line: bool,
    /// Whether a key was named for the moves, so that every object is a record.
    has_moves_key: bool,
    put_back: Option<Piece<MoveLine>>,
}

impl<'r> MovePieces<'r> {
    pub fn new(
        source: Source<'r>,
        notation: Notation,
        has_move_a_line: bool,
        has_moves_key: bool,
    ) -> Self {
        let stream = Stream::new(source, true, LEVELS_OF_A_GAME);
        Self { stream, notation, has_move_a_line, has_moves_key, put_back: None }
    }

    pub fn is_at_line_start(&self) -> bool {
        self.put_back.is_none() && self.stream.is_at_line_start()
    }

    pub fn next(&mut self) -> Option<Piece<MoveLine>> {
        if self.put_back.is_some() {
            return self.put_back.take();
        }
        let piece = self.stream.next(|parsed, _| {
            let is_small = match parsed.form {
                Some(Form::Object) if parsed.array.is_none() => {
                    !self.has_moves_key && bracketed::is_bare_move(parsed.value())
                }
                _ => self.has_move_a_line && parsed.is_shallow,
            };
            let is_move = is_small && !parsed.text().contains('\n');
            !is_move && is_record(parsed, &self.notation)
        });
        Some(match piece? {
            Piece::Value(parsed) => Piece::Value(parsed),
            Piece::Line(line) => Piece::Line(MoveLine::new(&line, &self.notation)),
            Piece::TooLong(error) => Piece::TooLong(error),
        })
    }

    pub fn put_back(&mut self, piece: Piece<MoveLine>) {
        self.put_back = Some(piece);
    }

    /// The next piece, which stays the next.
    pub fn peek(&mut self) -> Option<&Piece<MoveLine>> {
        self.put_back = self.next();
        self.put_back.as_ref()
    }

    /// The next piece, if it is a line that passes the test.
    pub fn next_line_if(&mut self, test: impl FnOnce(&MoveLine) -> bool) -> Option<MoveLine> {
        match self.next()? {
            Piece::Line(line) if test(&line) => Some(line),
            other => {
                self.put_back(other);
                None
            }
        }
    }

    /// Skips the lines with these roles that come next, and tells whether there were any.
    pub fn skip(&mut self, roles: &[LineRole]) -> bool {
        let mut has_skipped = false;
        while self.next_line_if(|line| roles.contains(&line.role)).is_some() {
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
            && Tokens::new(string).nth(1).is_none()
            && numbers::digit_string(string, notation).is_none()
            && !string.starts_with('[');
        let is_missing = tokens::only(string) == Err(Flaw::Missing);
        return parsed.trailing == Trailing::NewLine && !is_one_move && !is_missing;
    }
    let (name, _) = text.split_once(['(', '[']).unwrap_or_default();
    // `np.int64(4)` is one number.
    let looks_like_move = parsed.form == Some(Form::CELL)
        || name.trim().parse::<Player>().is_ok()
        || text.starts_with('(');
    let is_small = parsed.is_shallow || (parsed.array.is_none() && is_marked_pair(parsed));
    let is_move = looks_like_move && is_small && !text.contains('\n');
    !is_move && !is_tag(text)
}

/// Whether a value is like `('X', (0, 0))`.
pub(crate) fn is_marked_pair(parsed: &Parsed) -> bool {
    parsed.form == Some(Form::Mixed) && bracketed::step(parsed.value()).is_ok()
}

/// The two or three fields of a piece that could be a row in a table of moves.
#[derive(Clone, PartialEq)]
pub(crate) struct Columns {
    is_value: bool,
    are_numbers: Vec<bool>,
}

impl Columns {
    pub fn of(piece: &Piece<MoveLine>) -> Option<Self> {
        let fields: Vec<_> = match piece {
            Piece::Line(line) if line.role == LineRole::Game => {
                tokens::words(line.text()).take(4).collect()
            }
            Piece::Value(parsed) if parsed.form == Some(Form::FLAT) && parsed.array.is_none() => {
                parsed.value().cells().take(4).collect()
            }
            Piece::Value(parsed) => {
                let string = inside_quotes(parsed.text())?.trim_matches(['[', ']']);
                let fields: Vec<_> = tokens::words(string).take(3).collect();
                // Quotes hold a game together, but two numbers in them may still be one move.
                if fields.len() > 2 || !fields.iter().all(|field| coordinate(field).is_ok()) {
                    return None;
                }
                fields
            }
            _ => return None,
        };
        let are_numbers = fields.iter().map(|field| coordinate(field).is_ok()).collect();
        let is_value = matches!(piece, Piece::Value(_));
        (2..=3).contains(&fields.len()).then_some(Self { is_value, are_numbers })
    }

    pub fn are_two_numbers(&self) -> bool {
        self.are_numbers == [true, true]
    }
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
                ("np.int64(4)\nnp.int64(0)", "X4 O0"),
                ("np.int64(4) np.int64(0) np.int64(8)", "X4 O0 X8"),
                ("Move(row=0, col=2)\nMove(row=1, col=1)", "X2 O4"),
                ("[Move(row=0, col=2), Move(row=1, col=1)]", "X2 O4"),
                ("Game(id=1, moves=[0,3,1])\nGame(1, moves=[0,3,1])", "X0 O3 X1 | syntax"),
                ("Move(game=1, row=0, col=2)", "syntax"),
                ("('O', (0,0))\n('X', (1,1))", "O0 X4"),
                ("[Event \"club\"]\n[Result \"1-0\"]\n\n1. a1 b2 1-0", "X6 O4"),
                ("[0,1]\n\n\"0 1\"", "ambiguous | ambiguous"),
                ("\"a1\"\n\"b2\"", "X6 O4"),
                ("\"a1\", \"b2\"", "X6 O4"),
                ("\"a1 b2\"\n\"04\"", "X6 O4 | X0 O4"),
                ("\"a1\"\n\"\"\n\"b2\"", "syntax"),
            ],
        );
    }
}
