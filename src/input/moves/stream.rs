//! Where each list of moves begins and ends in free text.

use super::fast;
use super::notation::{MoveSyntaxError, Notation};
use super::playback::{Playback, Played, Watcher};
use super::steps::{TextSteps, move_number};
use crate::input::MAX_TEXT;
use crate::input::records::{Framed, Keyed, Piece, Stream, Trailing};
use crate::input::source::{Passage, Source, too_much_text};
use crate::input::text::classify;

pub(super) struct GameStream<'r> {
    stream: Stream<'r>,
    /// Whether the lines of one move each that are left of a bad game are being skipped.
    is_in_bad_game: bool,
}

impl<'r> GameStream<'r> {
    pub fn new(source: Source<'r>) -> Self {
        Self { stream: Stream::new(source, true, 2), is_in_bad_game: false }
    }

    /// Plays the next game if it is written plainly and all its moves are good.
    pub fn play_plain_game(&mut self, playback: &mut Playback) -> bool {
        let is_ready = !self.is_in_bad_game && self.stream.is_at_line_start();
        is_ready && fast::play(&mut self.stream.source, playback).is_some()
    }

    /// Plays the next game, good or bad; `None` after the last.
    pub fn next_game(&mut self, playback: &mut Playback, watch: &mut Watcher) -> Option<Played> {
        loop {
            let was_in_bad_game = std::mem::take(&mut self.is_in_bad_game);
            let line = match self.stream.next(is_game)? {
                Piece::Value(framed) => {
                    return Some(playback.play_record(Keyed::Value(&framed), watch));
                }
                Piece::TooLong(error) => return Some(playback.refuse(error)),
                Piece::Line(line) => Line::new(&line, playback.notation),
            };
            self.is_in_bad_game = was_in_bad_game && line.joins_game();
            playback.line = line.passage.line;
            match line.holds {
                Holds::Nothing | Holds::Comment => {}
                _ if self.is_in_bad_game || self.is_header(&line, playback.notation) => {}
                Holds::OneMove | Holds::FirstMoves | Holds::LaterMoves => {
                    let outcome = self.play_lines(line, playback, watch);
                    self.is_in_bad_game = outcome.is_err();
                    return Some(outcome);
                }
                _ => return Some(playback.play_line(&line.passage, watch)),
            }
        }
    }

    /// Whether anything follows the game that was played.
    pub fn has_more(&mut self) -> bool {
        self.stream.next(is_game).is_some()
    }

    /// Whether a line is words alone, such as `row,col`, above lines of one move each.
    fn is_header(&mut self, line: &Line, notation: Notation) -> bool {
        let text = &line.passage.text;
        let is_word = |word: &str| word.starts_with(char::is_alphabetic) || word.is_empty();
        text.split([',', ';', '\t', ' ', '"']).all(is_word)
            && TextSteps::new(text, notation).all(|(_, step)| step.is_err())
            && self.line_ahead(notation).is_some_and(|below| below.holds == Holds::OneMove)
    }

    /// Plays lines of one move each as one game.
    fn play_lines(&mut self, first: Line, playback: &mut Playback, watch: &mut Watcher) -> Played {
        let (mut line, mut length) = (first, 0);
        while length <= MAX_TEXT {
            playback.play_line(&line.passage, watch)?;
            let is_at_value = matches!(self.stream.source.byte(0), Some(b'[' | b'{'));
            let next = (!is_at_value).then(|| self.line_ahead(playback.notation)).flatten();
            let Some(next) = next.filter(Line::joins_game) else { return Ok(()) };
            self.stream.source.skip_line();
            length += next.passage.text.len() + 1;
            line = next;
        }
        Err(too_much_text())
    }

    /// The next line, which is not consumed.
    fn line_ahead(&mut self, notation: Notation) -> Option<Line> {
        let source = &mut self.stream.source;
        source.byte(0)?;
        let end = source.line_end(0);
        source.take_overflow().is_none().then(|| Line::new(&source.passage(0..end), notation))
    }
}

/// A list or an object is a game, unless it is just a line's first move: `(0,0) (1,1)`.
fn is_game(framed: &Framed, source: &mut Source) -> bool {
    if framed.text().starts_with(['"', '\'']) {
        let is_followed = framed.error.is_none() && framed.trailing == Trailing::Value;
        return !is_followed || source.byte(framed.span.end) != Some(b',');
    }
    !framed.text().starts_with('(') || !framed.is_shallow || framed.text().contains('\n')
}

struct Line {
    /// Without its comment.
    passage: Passage,
    holds: Holds,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Nothing,
    Comment,
    OneMove,
    /// No move: a bad move among lines of one move each, and otherwise a bad game.
    OneWord,
    /// Moves after the number 1, and after a later number.
    FirstMoves,
    LaterMoves,
    Game,
}

impl Line {
    fn new(whole: &Passage, notation: Notation) -> Self {
        use MoveSyntaxError::{NotAMove, OutOfRange, SkippedColumn};
        let content = classify::without_comment(&whole.text, true);
        let passage = whole.part(content.clone());
        let mut steps = TextSteps::new(&passage.text, notation).map(|(_, step)| step);
        let number = move_number(passage.text.trim_start()).map(|(number, _)| number);
        let holds = match (steps.next(), steps.next()) {
            _ if classify::is_fence(&passage.text) => Holds::Nothing,
            (None, _) if content.end < whole.text.len() => Holds::Comment,
            (None, _) => Holds::Nothing,
            _ if number == Some("1") => Holds::FirstMoves,
            _ if number.is_some() => Holds::LaterMoves,
            (Some(Err(NotAMove)), None) => Holds::OneWord,
            (Some(Ok(_) | Err(OutOfRange | SkippedColumn)), None) => Holds::OneMove,
            _ => Holds::Game,
        };
        Self { passage, holds }
    }

    /// Whether it belongs to a game of one move a line above it.
    fn joins_game(&self) -> bool {
        matches!(self.holds, Holds::OneMove | Holds::OneWord | Holds::Comment | Holds::LaterMoves)
    }
}
