//! The fast path for games: one line of nothing but small numbers, as programs write them.
//!
//! It takes only what the general reader would read the same way, and leaves it all the rest.

use std::ops::Range;

use super::options::PerRecord;
use super::play::Play;
use super::script::Setup;
use crate::input::Search;
use crate::input::brackets::json::plain_scalar_length;
use crate::input::source::Source;
use crate::{Notation, Target};

/// A longer line is left to the general reader, which does not keep its moves.
const LONGEST_LINE: usize = 64 << 10;

pub(super) struct FastGames {
    /// Whether the options leave a plain game as it is.
    applies: bool,
    targets: Vec<Target>,
}

impl FastGames {
    pub fn new(setup: &Setup) -> Self {
        let options = &setup.options;
        let applies = options.moves_key == "moves"
            && options.id_key == "id"
            && options.start_key.is_none()
            && options.player_key.is_none()
            && !options.by_column
            && !options.bottom_up
            && setup.settings.per_record != Some(PerRecord::Move)
            && options.fields.is_empty()
            && options.search == Search::Off;
        Self { applies, targets: Vec::new() }
    }

    /// Plays `[[0,0],[1,1]]`, `[3,3,4]`, either as the `moves` of an object, `0,0 1,1`, `3 3 4` or
    /// `334`, if all its moves are good.
    pub fn play(&mut self, source: &mut Source, play: &mut Play) -> bool {
        self.applies && self.try_to_play(source, play).is_some()
    }

    fn try_to_play(&mut self, source: &mut Source, play: &mut Play) -> Option<()> {
        let window = source.window();
        let text = &window.as_bytes()[..window.len().min(LONGEST_LINE)];
        let notation = play.setup.notation;
        let mut line = Cursor { text, at: 0, base: notation.one_based.into() };
        let targets = &mut self.targets;
        targets.clear();
        let mut id = None;
        let first = *text.first()?;
        match first {
            b'{' => id = line.object(targets)?.map(|id| &window[id]),
            b'[' => line.list(targets)?,
            b'0'..=b'9' => line.words(notation, targets)?,
            _ => return None,
        }
        // One move on a line of text may be part of a longer game, and two numbers may be one move.
        let is_whole = match targets[..] {
            [Target::Number(_), Target::Number(_)] => {
                let are_digits = line.at == 2;
                first == b'{' || (first == b'[' && notation.gravity) || are_digits
            }
            [_] => !first.is_ascii_digit(),
            _ => true,
        };
        if !is_whole || !line.eat(b'\n') {
            return None;
        }
        play.play_plain_game(targets, source.line, id)?;
        source.consume_lines(line.at, 1);
        Some(())
    }
}

struct Cursor<'a> {
    text: &'a [u8],
    at: usize,
    /// The number of the first row, column and cell.
    base: i64,
}

impl Cursor<'_> {
    /// Returns where the id is, if there is one.
    #[inline(always)]
    fn object(&mut self, targets: &mut Vec<Target>) -> Option<Option<Range<usize>>> {
        self.expect(b"{")?;
        let mut id = None;
        if self.eat_spaced(br#""id":"#) {
            let start = self.at;
            self.at += plain_scalar_length(&self.text[start..])?;
            id = Some(start..self.at);
            self.expect_spaced(b",")?;
        }
        self.expect_spaced(br#""moves":"#)?;
        self.list(targets)?;
        self.expect(b"}")?;
        Some(id)
    }

    #[inline(always)]
    fn list(&mut self, targets: &mut Vec<Target>) -> Option<()> {
        self.expect(b"[")?;
        if self.eat(b']') {
            return Some(());
        }
        let has_pairs = self.text.get(self.at) == Some(&b'[');
        loop {
            if has_pairs {
                self.expect(b"[")?;
                let row = self.number()?;
                self.expect_spaced(b",")?;
                targets.push((row, self.number()?).into());
                self.expect(b"]")?;
            } else {
                targets.push(self.number()?.into());
            }
            if !self.eat_spaced(b",") {
                return self.expect(b"]");
            }
        }
    }

    #[inline(always)]
    fn words(&mut self, notation: Notation, targets: &mut Vec<Target>) -> Option<()> {
        if notation.has_single_digits() && self.text.get(1)?.is_ascii_digit() {
            while let Some(&digit @ b'0'..=b'9') = self.text.get(self.at) {
                targets.push((i64::from(digit - b'0') - self.base).into());
                self.at += 1;
            }
            return Some(());
        }
        let has_pairs = self.text.get(1..3)?.contains(&b',');
        loop {
            let number = self.number()?;
            if has_pairs {
                self.expect(b",")?;
                targets.push((number, self.number()?).into());
            } else {
                targets.push(number.into());
            }
            if !self.eat(b' ') {
                return Some(());
            }
        }
    }

    /// One digit or two, the second found with no branch. A third then fails to be a separator.
    #[inline(always)]
    fn number(&mut self) -> Option<i64> {
        let [first, second] =
            self.text.get(self.at..)?.first_chunk::<2>()?.map(|byte| byte.wrapping_sub(b'0'));
        let has_two = (second < 10) & (first != 0);
        self.at += 1 + usize::from(has_two);
        let [first, second] = [first, second].map(i64::from);
        let number = std::hint::select_unpredictable(has_two, first * 10 + second, first);
        (first < 10).then_some(number - self.base)
    }

    #[inline(always)]
    fn expect(&mut self, token: &[u8]) -> Option<()> {
        self.eat_all(token).then_some(())
    }

    #[inline(always)]
    fn expect_spaced(&mut self, token: &[u8]) -> Option<()> {
        self.eat_spaced(token).then_some(())
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        self.eat_all(&[byte])
    }

    /// A comma or a key, and the space that Python puts after it.
    #[inline(always)]
    fn eat_spaced(&mut self, token: &[u8]) -> bool {
        let found = self.eat_all(token);
        if found {
            self.eat(b' ');
        }
        found
    }

    #[inline(always)]
    fn eat_all(&mut self, bytes: &[u8]) -> bool {
        let found = self.text[self.at..].starts_with(bytes);
        if found {
            self.at += bytes.len();
        }
        found
    }
}
