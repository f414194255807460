//! Where each game begins and ends in free text.

mod array;
mod pieces;

use std::rc::Rc;

use self::pieces::{Columns, MovePieces};
use super::options::PerRecord;
use super::records::Records;
use super::records::holding::{self, Content};
use super::script::{Listener, Setup};
use super::text::atom::Axis;
use super::text::header::{self, Header};
use super::text::line::{LineRole, MoveLine};
use super::text::numbering::Numbering;
use super::text::numbers;
use super::text::sequence::Sequence;
use super::text::tokens::{Token, Tokens, Written};
use crate::input::MAX_TEXT;
use crate::input::records::{Keyed, Parsed, Piece, Tags};
use crate::input::source::{Source, quote, range_of, too_much_text};
use crate::{Error, ErrorKind};

/// The lines that hold nothing.
const GAPS: [LineRole; 3] = [LineRole::Blank, LineRole::Separators, LineRole::Comment];

pub(crate) struct FreeText<'r> {
    setup: Rc<Setup>,
    pieces: MovePieces<'r>,
    records: Records,
    /// The last header, which holds for all the games below it.
    header: Option<Header>,
    opening: Opening,
    /// It is skipped only when the next game is asked for, so that the error is out even if the
    /// game never ends.
    rest_of_bad_game: Option<Rest>,
    /// Whether the last game may still have its result on a line below it.
    awaits_result: bool,
}

/// What the input begins with.
#[derive(PartialEq)]
enum Opening {
    Unread,
    /// Lines of the same few fields.
    Table(Columns),
    Other,
}

/// The lines that are left of a game.
enum Rest {
    OneMoveEach,
    Table,
    Numbered(Numbering),
}

impl<'r> FreeText<'r> {
    pub fn new(source: Source<'r>, setup: &Rc<Setup>) -> Self {
        let has_move_a_line = setup.settings.per_record == Some(PerRecord::Move);
        let has_moves_key = setup.options.moves_key != "moves";
        Self {
            setup: Rc::clone(setup),
            pieces: MovePieces::new(source, setup.notation, has_move_a_line, has_moves_key),
            records: Records::default(),
            header: None,
            opening: Opening::Unread,
            rest_of_bad_game: None,
            awaits_result: false,
        }
    }

    /// Lets the fast path play the next game, if nothing that came before bears on it.
    pub fn play_with(&mut self, fast_path: impl FnOnce(&mut Source) -> bool) -> bool {
        let is_ready = self.rest_of_bad_game.is_none()
            && self.header.is_none()
            && matches!(self.opening, Opening::Other)
            && self.pieces.is_at_line_start();
        let has_played = is_ready && fast_path(&mut self.pieces.stream.source);
        self.awaits_result |= has_played;
        has_played
    }

    /// Whether anything follows the game that was told.
    pub fn has_more(&mut self) -> bool {
        self.pieces.next().is_some()
    }

    /// Tells the script of the next game, good or bad; `None` after the last.
    pub fn tell_next(&mut self, listener: &mut dyn Listener) -> Option<Result<(), Error>> {
        self.skip_rest_of_bad_game();
        let piece = self.first_piece_of_game()?;
        if let Some(Header::Axes { first, .. }) = self.header {
            listener.read_as(self.setup.notation.with_by_column(first == Axis::Column));
        }
        let line = match &piece {
            Piece::Line(line) => line.passage.line,
            Piece::Value(parsed) => parsed.passage.line,
            Piece::TooLong(error) => return Some(Err(error.clone())),
        };
        listener.note_record(line, Tags::default());
        self.awaits_result = true;
        let holds = self.what_it_holds(&piece);
        Some(holds.and_then(|holds| match piece {
            Piece::Line(line) => self.tell_lines(line, holds, listener),
            Piece::Value(parsed) => self.tell_value(&parsed, listener),
            Piece::TooLong(error) => Err(error),
        }))
    }

    fn first_piece_of_game(&mut self) -> Option<Piece<MoveLine>> {
        loop {
            let piece = self.pieces.next()?;
            let Piece::Line(line) = &piece else { return Some(piece) };
            match line.role {
                LineRole::Blank | LineRole::Separators | LineRole::Comment | LineRole::Title => {}
                LineRole::Header(header) => {
                    self.header = Some(header);
                    self.opening = Opening::Other;
                    self.pieces.has_move_a_line = match self.setup.settings.per_record {
                        Some(given) => given == PerRecord::Move,
                        // A comment may as well describe the moves of the games below it.
                        None if line.text().trim().is_empty() => self.is_above_one_move(header),
                        None => header != Header::Moves,
                    };
                }
                _ if self.is_result_of_last_game(line) => self.awaits_result = false,
                _ => return Some(piece),
            }
        }
    }

    fn is_above_one_move(&mut self, header: Header) -> bool {
        let is_move = |line: &MoveLine| header::move_in(line.text(), Some(header)).is_ok();
        matches!(self.pieces.peek(), Some(Piece::Line(line)) if is_move(line))
    }

    /// `1-0` may as well be the first of several lines of one move each.
    fn is_result_of_last_game(&mut self, line: &MoveLine) -> bool {
        if !self.awaits_result || !line.is_result() {
            return false;
        }
        !is_dashed_move(line)
            || !matches!(self.pieces.peek(), Some(Piece::Line(below)) if is_dashed_move(below))
    }

    fn what_it_holds(&mut self, piece: &Piece<MoveLine>) -> Result<PerRecord, Error> {
        let columns = Columns::of(piece);
        if self.opening == Opening::Unread {
            self.opening = Opening::Other;
            if let Some(columns) = &columns
                && self.setup.settings.per_record.is_none()
                && self.pieces.peek().and_then(Columns::of).as_ref() == Some(columns)
            {
                self.opening = Opening::Table(columns.clone());
            }
        }
        let content = match (piece, &columns) {
            (Piece::Line(line), _) if self.is_one_move(line) => Content::Move,
            (_, Some(own)) if matches!(&self.opening, Opening::Table(first) if first == own) => {
                self.rest_of_bad_game = Some(Rest::Table);
                Content::RowOfTable
            }
            (_, Some(own)) if own.are_two_numbers() && self.header.is_none() => Content::TwoNumbers,
            _ => Content::Moves,
        };
        holding::decide(content, &self.setup)
    }

    fn is_one_move(&self, line: &MoveLine) -> bool {
        is_one_move(line, self.pieces.has_move_a_line)
    }

    fn tell_value(&mut self, first: &Parsed, listener: &mut dyn Listener) -> Result<(), Error> {
        if array::begins_with(first, &self.setup.options) {
            return array::tell(first, &mut self.pieces, &self.setup, listener);
        }
        let told = self.records.tell(Keyed::Value(first), &self.setup, listener);
        if !self.records.has_open_game() {
            return told;
        }
        loop {
            self.pieces.skip(&GAPS);
            let Some(Piece::Value(next)) = self.pieces.peek() else { break };
            if !self.records.tell_later_step(Keyed::Value(next), &self.setup, listener) {
                break;
            }
            self.pieces.next();
        }
        self.records.close_game()
    }

    fn tell_lines(
        &mut self,
        first: MoveLine,
        holds: PerRecord,
        listener: &mut dyn Listener,
    ) -> Result<(), Error> {
        let mut sequence = Sequence::of_text(&self.setup);
        // A line of words may be the header of the moves below it.
        let has_move_a_line = holds == PerRecord::Move || first.role == LineRole::Words;
        let mut told = self.setup.refuse_start_key();
        told = told.and_then(|()| self.tell_from(first, holds, &mut sequence, listener));
        if told.is_err() {
            self.rest_of_bad_game = match sequence.numbering {
                Some(numbering) => Some(Rest::Numbered(numbering)),
                None => has_move_a_line.then_some(Rest::OneMoveEach),
            };
        }
        self.awaits_result = !sequence.has_result && !sequence.has_dashes();
        told
    }

    /// Tells a line, and those below it that go on with its game.
    fn tell_from(
        &mut self,
        mut line: MoveLine,
        holds: PerRecord,
        sequence: &mut Sequence,
        listener: &mut dyn Listener,
    ) -> Result<(), Error> {
        let mut length = 0;
        loop {
            length += line.passage.text.len() + 1;
            if length > MAX_TEXT && sequence.has_steps {
                return Err(too_much_text());
            }
            self.tell_line(line, sequence, listener)?;
            let next = match sequence.numbering {
                _ if sequence.has_result => None,
                Some(numbering) => self.next_numbered_line(&numbering),
                None if holds == PerRecord::Move => self.next_single_line()?,
                None => None,
            };
            match next {
                Some(next) => line = next,
                None => return sequence.finish(),
            }
        }
    }

    /// If another game begins in the middle of the line, the rest is put back.
    fn tell_line(
        &mut self,
        line: MoveLine,
        sequence: &mut Sequence,
        listener: &mut dyn Listener,
    ) -> Result<(), Error> {
        let text = line.text();
        let tokens = match line.role {
            _ if self.pieces.has_move_a_line
                && line.has_moves()
                && sequence.numbering.is_none() =>
            {
                let token = header::move_in(text, self.header);
                Box::new(std::iter::once(Written { text, token }))
            }
            LineRole::Words => return Err(no_moves(&line)),
            LineRole::Game if sequence.numbering.is_none() => {
                numbers::tokens_of_game(text, &self.setup, listener)
            }
            _ => Box::new(Tokens::new(text)),
        };
        let mut next_game = None;
        for written in tokens {
            if let Ok(Token::MoveNumber(number)) = written.token
                && sequence.numbering.is_some_and(|numbering| numbering.starts_again(number))
            {
                let start = range_of(written.text, &line.passage.text).start;
                next_game = Some((start, LineRole::Numbered(number)));
                break;
            }
            let taken = sequence.take(written, listener);
            taken.map_err(|fault| fault.located(&line.passage.text, line.passage.line))?;
        }
        if let Some((start, role)) = next_game {
            self.pieces.put_back(Piece::Line(MoveLine { start, role, ..line }));
        }
        Ok(())
    }

    fn next_single_line(&mut self) -> Result<Option<MoveLine>, Error> {
        let has_move_a_line = self.pieces.has_move_a_line;
        let mut is_after_comment = self.pieces.skip(&[LineRole::Comment]);
        // A spreadsheet writes an empty row as its separators.
        while has_move_a_line && self.pieces.skip(&[LineRole::Separators]) {
            is_after_comment |= self.pieces.skip(&[LineRole::Comment]);
        }
        match self.pieces.next_line_if(|line| is_one_move(line, has_move_a_line)) {
            Some(line) if is_after_comment && !line.is_result() => {
                let why = "the comment above this move may begin another game";
                let hint =
                    "put a blank line between games, and a comment on a move after that move";
                Err(ErrorKind::Ambiguous.because(why).with_hint(hint).on_line(line.passage.line))
            }
            next => Ok(next),
        }
    }

    /// After a blank line, moves that do not fit under the current number are another game.
    fn next_numbered_line(&mut self, numbering: &Numbering) -> Option<MoveLine> {
        let is_after_gap = self.pieces.skip(&GAPS);
        self.pieces.next_line_if(|line| match line.role {
            LineRole::Numbered(number) => !numbering.starts_again(number),
            _ => line.has_moves() && (!is_after_gap || line.fits(numbering.room)),
        })
    }

    fn skip_rest_of_bad_game(&mut self) {
        match self.rest_of_bad_game.take() {
            None => {}
            Some(Rest::Table) => {
                while self.pieces.peek().and_then(Columns::of).is_some() {
                    self.pieces.next();
                }
            }
            Some(Rest::OneMoveEach) => while !matches!(self.next_single_line(), Ok(None)) {},
            Some(Rest::Numbered(mut numbering)) => {
                while let Some(line) = self.next_numbered_line(&numbering) {
                    if let LineRole::Numbered(number) = line.role {
                        // Only the number counts here, whether or not it was due.
                        let _ = numbering.advance(number);
                    }
                    numbering.room = 0;
                }
            }
        }
    }
}

fn is_one_move(line: &MoveLine, has_move_a_line: bool) -> bool {
    line.role == LineRole::Single || (has_move_a_line && line.has_moves())
}

fn is_dashed_move(line: &MoveLine) -> bool {
    line.only_token().is_some_and(|only| only.is_dashed())
}

fn no_moves(line: &MoveLine) -> Error {
    let why = format!("expected moves, found {}", quote(line.text()));
    let hint = "for a table with a header, pass --csv and --moves-key; for boards, pass --from-boards; end a title with `:`";
    ErrorKind::Syntax.because(why).with_hint(hint).on_line(line.passage.line)
}

#[cfg(test)]
mod tests {
    use crate::Rules;
    use crate::input::moves::testing::assert_games;

    #[test]
    fn a_line_is_a_game_and_so_is_a_run_of_lines_with_one_move_each() {
        assert_games(
            Rules::TIC_TAC_TOE,
            &[
                ("0 4 8\na1\nb2 # good\n\n4\nGame 4:\n8\n1-0", "X0 O4 X8 | X6 O4 | X4 | X8"),
                ("a1 b2\n1-0\na1 b2\n\n*\n", "X6 O4 | X6 O4"),
                ("a1 b2\n1-0\n1-1", "X6 O4 | X3 O4"),
                ("0,0\noops\n2,2\n\n4", "syntax | X4"),
                ("# one\n4\n# two\n0\n8\n\n4\n# three\n0 4 8", "ambiguous | X4 | X0 O4 X8"),
                ("0 1\n1 2", "ambiguous"),
            ],
        );
        assert_games(
            Rules::CONNECT_FOUR,
            &[
                ("5 3\n5 4\n4 3\n\n3", "ambiguous | X38"),
                ("5 3\n3 3", "ambiguous"),
                ("c\n3\n3", "syntax"),
            ],
        );
    }

    #[test]
    fn a_header_of_known_names_gives_the_order() {
        assert_games(
            Rules::TIC_TAC_TOE,
            &[
                ("row,col\n0,1\n2,2", "X1 O8"),
                ("x\ty\n0\t1\n2\t2\n\n1\t0", "X3 O8 | X1"),
                ("player,r,c\nO,0,1", "O1"),
                ("row,col,player\n0,4,8", "off-board"),
                ("row,col\n0,1,2", "syntax"),
                ("player,row,col\nAnn Lee,2,0\n,,\nBo,2,1", "X6 O7"),
                ("x,y,mark\n1,0,2\n1,1,1", "O1 X4"),
                ("x,y\n[1,0]\n{\"row\":0,\"col\":2}", "X1 O2"),
                ("move\n4\n0", "X4 O0"),
                ("# x,y\n2,0\n1,1", "X2 O4"),
                ("# x y\n2.0e+00 0.0e+00\n1.0e+00 1.0e+00", "X2 O4"),
                ("# x,y\n2,0 1,1\n0,1 1,1", "X2 O4 | X3 O4"),
                ("player,cell\n1,0\n2,1", "syntax"),
                ("center\na1", "syntax"),
            ],
        );
    }
}
