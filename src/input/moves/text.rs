//! Where each game begins and ends in free text.

use super::grouped::Steps;
use super::line::{Header, Kind, Line};
use super::numbering::Numbering;
use super::pieces::Pieces;
use super::play::{Outcome, Playback, Watcher};
use super::script::Script;
use super::tokens::{self, Token, Tokens, Written};
use super::{keyed, numbers, value};
use crate::input::MAX_TEXT;
use crate::input::records::{Keyed, Parsed, Piece};
use crate::input::source::{Source, quote, range_of, too_much_text};
use crate::{Error, ErrorKind, Notation};

pub(super) type Played = Result<(), Error>;

pub(super) struct Text<'r> {
    pieces: Pieces<'r>,
    /// The last header, which holds for all the games below it.
    header: Header,
    /// What is left of a bad game. It is skipped only when the next is asked for, so that the error
    /// is out even if the game never ends.
    bad_game: Option<Spread>,
    /// Whether the last game may still have its result on a line below it.
    awaits_result: bool,
}

/// The ways in which a game goes on over several lines.
#[derive(Clone, Copy)]
enum Spread {
    OneMoveALine,
    TwoNumbersALine,
    Numbered(Numbering),
}

impl<'r> Text<'r> {
    pub fn new(source: Source<'r>, notation: Notation) -> Self {
        Self {
            pieces: Pieces::new(source, notation),
            header: Header::NoPairs,
            bad_game: None,
            awaits_result: false,
        }
    }

    /// Lets the fast path play the next game, if nothing that came before bears on it.
    pub fn play_with(&mut self, fast_path: impl FnOnce(&mut Source) -> bool) -> bool {
        let is_ready = self.bad_game.is_none()
            && self.header == Header::NoPairs
            && self.pieces.is_at_line_start();
        let has_played = is_ready && fast_path(&mut self.pieces.stream.source);
        self.awaits_result |= has_played;
        has_played
    }

    /// Whether anything follows the game that was played.
    pub fn has_more(&mut self) -> bool {
        self.pieces.next().is_some()
    }

    /// Plays the next game, good or bad; `None` after the last.
    pub fn next_game(
        &mut self,
        steps: &mut Steps,
        playback: &mut Playback,
        watch: &mut Watcher,
    ) -> Option<Played> {
        self.skip_bad_game();
        loop {
            let line = match self.pieces.next()? {
                Piece::Line(line) => line,
                Piece::Value(parsed) => {
                    self.awaits_result = true;
                    return Some(self.play_value(&parsed, steps, playback, watch));
                }
                Piece::TooLong(error) => return Some(Err(error)),
            };
            match line.kind {
                Kind::Blank | Kind::Comment | Kind::Title => {}
                Kind::Header(header) => self.header = header,
                _ if self.is_result_of_last_game(&line) => self.awaits_result = false,
                _ => {
                    playback.line = line.passage.line;
                    return Some(self.play_lines(line, playback, watch));
                }
            }
        }
    }

    /// `1-0` may as well be the first of several lines of one move each.
    fn is_result_of_last_game(&mut self, line: &Line) -> bool {
        let is_dashed_move = |line: &Line| {
            line.kind == Kind::Single && line.first_token().is_some_and(|first| first.is_dashed())
        };
        self.awaits_result
            && line.is_result()
            && !(is_dashed_move(line) && self.pieces.peek_line().is_some_and(is_dashed_move))
    }

    fn play_value(
        &mut self,
        first: &Parsed,
        steps: &mut Steps,
        playback: &mut Playback,
        watch: &mut Watcher,
    ) -> Played {
        if keyed::is_move_in_array(first, &playback.options) {
            return self.play_array(first, playback, watch);
        }
        let played = keyed::play(Keyed::Value(first), steps, playback, watch);
        if !steps.is_open() {
            return played;
        }
        loop {
            self.pieces.skip(&[Kind::Blank, Kind::Comment]);
            match self.pieces.next() {
                Some(Piece::Value(next))
                    if keyed::play_step(Keyed::Value(&next), steps, playback, watch) => {}
                other => {
                    if let Some(piece) = other {
                        self.pieces.put_back(piece);
                    }
                    return steps.close();
                }
            }
        }
    }

    /// The stream cuts an array of objects into records, but these are the moves of one game.
    fn play_array(
        &mut self,
        first: &Parsed,
        playback: &mut Playback,
        watch: &mut Watcher,
    ) -> Played {
        playback.line = first.passage.line;
        let mut script = Script::of_list();
        let mut play = |element: &Parsed, playback: &mut Playback| {
            if let Some(error) = &element.error {
                return Err(error.clone());
            }
            let played = script.take(value::element(element.value()), playback, watch);
            played.map_err(|fault| Keyed::Value(element).locate(fault))
        };
        let mut played = keyed::refuse_start_key(playback).and_then(|()| play(first, playback));
        while let Some(element) = self.pieces.stream.next_in_array() {
            played = played.and_then(|()| play(&element, playback));
        }
        played
    }

    fn play_lines(&mut self, first: Line, playback: &mut Playback, watch: &mut Watcher) -> Played {
        let mut script = Script::default();
        script.is_column_first = self.header == Header::ColumnFirst;
        let mut spread = match first.kind {
            Kind::Numbered(number) => Some(Spread::Numbered(Numbering::at(number))),
            Kind::Words => Some(Spread::OneMoveALine),
            _ if self.is_one_move(&first) => Some(Spread::OneMoveALine),
            Kind::TwoNumbers if self.may_be_pairs(&first, playback) => {
                Some(Spread::TwoNumbersALine)
            }
            _ => None,
        };
        let played = match spread {
            Some(Spread::TwoNumbersALine) => Err(rows_or_columns()),
            _ => keyed::refuse_start_key(playback)
                .and_then(|()| self.play_from(first, spread, &mut script, playback, watch)),
        };
        if let (Some(Spread::Numbered(_)), Some(numbering)) = (spread, script.numbering) {
            spread = Some(Spread::Numbered(numbering));
        }
        if played.is_err() {
            self.bad_game = spread;
        }
        self.awaits_result = !script.has_result && !script.has_dashes();
        played
    }

    /// Plays a line, and those below it that go on with its game.
    fn play_from(
        &mut self,
        mut line: Line,
        spread: Option<Spread>,
        script: &mut Script,
        playback: &mut Playback,
        watch: &mut Watcher,
    ) -> Played {
        let mut length = 0;
        loop {
            length += line.passage.text.len() + 1;
            if length > MAX_TEXT && playback.steps > 0 {
                return Err(too_much_text());
            }
            self.play_line(line, script, playback, watch)?;
            let next = match (spread, script.numbering) {
                _ if script.has_result => None,
                (Some(Spread::Numbered(_)), Some(numbering)) => self.next_numbered_line(&numbering),
                (Some(Spread::OneMoveALine), _) => self.next_single_line()?,
                _ => None,
            };
            match next {
                Some(next) => line = next,
                None => return script.finish(),
            }
        }
    }

    /// If another game begins in the middle of the line, the rest is put back.
    fn play_line(
        &mut self,
        line: Line,
        script: &mut Script,
        playback: &mut Playback,
        watch: &mut Watcher,
    ) -> Played {
        let text = line.text();
        let tokens = match line.kind {
            Kind::Words => return Err(no_moves(&line)),
            Kind::TwoNumbers if self.is_one_move(&line) => {
                Box::new(std::iter::once(Written { text, token: tokens::only(text) }))
            }
            Kind::TwoNumbers if !playback.notation.gravity && script.numbering.is_none() => {
                return Err(value::one_move_or_two(text).on_line(line.passage.line));
            }
            Kind::Game if playback.steps == 0 && self.header == Header::NoPairs => {
                numbers::tokens_of_game(text, playback)
            }
            _ => Box::new(Tokens::new(text)),
        };
        let mut next_game = None;
        for written in tokens {
            if let Ok(Token::MoveNumber(number)) = written.token
                && script.numbering.is_some_and(|numbering| numbering.starts_again(number))
            {
                next_game = Some((
                    range_of(written.text, &line.passage.text).start,
                    Kind::Numbered(number),
                ));
                break;
            }
            located(script.take(written, playback, watch), &line)?;
        }
        if let Some((start, kind)) = next_game {
            self.pieces.put_back(Piece::Line(Line { start, kind, ..line }));
        }
        Ok(())
    }

    fn is_one_move(&self, line: &Line) -> bool {
        is_one_move(line, self.header)
    }

    /// Whether this line and the next could be rows and columns, as well as games of two columns.
    fn may_be_pairs(&mut self, line: &Line, playback: &mut Playback) -> bool {
        let Some(first) = tokens::two_numbers(line.text()) else { return false };
        if !playback.notation.gravity || !playback.could_play([first].into_iter()) {
            return false;
        }
        let second = self.pieces.peek_line().and_then(|below| tokens::two_numbers(below.text()));
        second.is_some_and(|second| playback.could_play([first, second].into_iter()))
    }

    fn next_single_line(&mut self) -> Result<Option<Line>, Error> {
        let header = self.header;
        let is_after_comment = self.pieces.skip(&[Kind::Comment]);
        match self.pieces.next_line_if(|line| is_one_move(line, header)) {
            Some(line) if is_after_comment && !line.is_result() => {
                let error = ErrorKind::Ambiguous
                    .because("the comment above this move may begin another game");
                let hint =
                    "put a blank line between games, and a comment on a move after that move";
                Err(error.with_hint(hint).on_line(line.passage.line))
            }
            next => Ok(next),
        }
    }

    /// After a blank line, moves that do not fit under the current number are another game.
    fn next_numbered_line(&mut self, numbering: &Numbering) -> Option<Line> {
        let is_after_gap = self.pieces.skip(&[Kind::Blank, Kind::Comment]);
        self.pieces.next_line_if(|line| match line.kind {
            Kind::Numbered(number) => !numbering.starts_again(number),
            Kind::Title | Kind::Header(_) => false,
            _ => !is_after_gap || line.fits(numbering.room),
        })
    }

    fn skip_bad_game(&mut self) {
        let header = self.header;
        match self.bad_game.take() {
            None => {}
            Some(Spread::TwoNumbersALine) => {
                self.pieces.skip(&[Kind::TwoNumbers]);
            }
            Some(Spread::OneMoveALine) => {
                let goes_on = |line: &Line| line.kind == Kind::Comment || is_one_move(line, header);
                while self.pieces.next_line_if(goes_on).is_some() {}
            }
            Some(Spread::Numbered(mut numbering)) => {
                while let Some(line) = self.next_numbered_line(&numbering) {
                    if let Kind::Numbered(number) = line.kind {
                        // Only the number counts here, whether or not it was due.
                        let _ = numbering.advance(number);
                    }
                    numbering.room = 0;
                }
            }
        }
    }
}

/// Under a header that names a row and a column, two numbers are one move.
fn is_one_move(line: &Line, header: Header) -> bool {
    line.kind == Kind::Single || (line.kind == Kind::TwoNumbers && header != Header::NoPairs)
}

fn located(outcome: Outcome, line: &Line) -> Played {
    outcome.map_err(|fault| fault.located(&line.passage.text, line.passage.line))
}

fn no_moves(line: &Line) -> Error {
    let why = format!("expected moves, found {}", quote(line.text()));
    let hint = "for a table with a header, pass --csv and --moves-key; end a title with `:`";
    ErrorKind::Syntax.because(why).with_hint(hint).on_line(line.passage.line)
}

fn rows_or_columns() -> Error {
    let why = "these lines may be games of two columns each, or one game of rows and columns";
    ErrorKind::Ambiguous
        .because(why)
        .with_hint("write a row and column as 5,3, and two columns as [5,3]")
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
                ("0 1\n1 2", "ambiguous | ambiguous"),
            ],
        );
        assert_games(
            Rules::CONNECT_FOUR,
            &[
                ("5 3\n5 4\n4 3\n\n3", "ambiguous | X38"),
                ("5 3\n3 3", "X40 O38 | X38 O31"),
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
                ("row,col,player\n0,4,8", "ambiguous"),
                ("move\n4\n0", "X4 O0"),
                ("player,cell\n1,0\n2,1", "syntax"),
                ("center\na1", "syntax"),
            ],
        );
    }
}
