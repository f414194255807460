//! The fast path for games: one line of nothing but small numbers, as programs write them.
//!
//! It takes only what the general reader would read the same way, and leaves it all the rest.

use super::notation::Notation;
use super::playback::Playback;
use crate::Target;
use crate::input::brackets::json::plain_scalar_length;
use crate::input::source::Source;

/// A longer line is left to the general reader, which does not keep its moves.
const LONGEST_LINE: usize = 64 << 10;

/// Plays `[[0,0],[1,1]]`, `[3,3,4]`, either as the `moves` of an object, `0,0 1,1`, `3 3 4` or
/// `334`, if all its moves are good.
pub(super) fn play(source: &mut Source, playback: &mut Playback) -> Option<()> {
    let Playback { game, notation, options, tags, targets, .. } = playback;
    let has_usual_keys = options.moves_key == "moves" && options.id_key == "id";
    if !has_usual_keys || options.start_key.is_some() || !options.fields.is_empty() {
        return None;
    }
    let (window, notation) = (source.window(), *notation);
    let text = &window.as_bytes()[..window.len().min(LONGEST_LINE)];
    let mut line = Cursor { text, at: 0, base: notation.one_based.into() };
    let mut id = None;
    targets.clear();
    match text.first()? {
        b'{' => {
            line.at += 1;
            if line.eat_spaced(br#""id":"#) {
                let start = line.at;
                line.at += plain_scalar_length(&text[start..])?;
                id = window.get(start..line.at);
                line.eat_spaced(b",").then_some(())?;
            }
            line.eat_spaced(br#""moves":"#).then_some(())?;
            line.list(targets)?;
            line.eat(b'}').then_some(())?;
        }
        b'[' => line.list(targets)?,
        b'0'..=b'9' => line.words(notation, targets)?,
        _ => return None,
    }
    // One move on a line of text may be part of a longer game, and two numbers may be one move.
    let is_whole = match targets[..] {
        [Target::Number(_), Target::Number(_)] => {
            notation.gravity || text[0] == b'{' || line.at == 2
        }
        [_] => !text[0].is_ascii_digit(),
        _ => true,
    };
    (is_whole && line.eat(b'\n')).then_some(())?;
    game.restart();
    targets.iter().try_for_each(|&target| game.play(target).ok().map(drop))?;
    tags.id = id.map(str::to_owned);
    tags.is_lettered = false;
    playback.line = source.line;
    source.consume_lines(line.at, 1);
    Some(())
}

struct Cursor<'a> {
    text: &'a [u8],
    at: usize,
    /// The number of the first row, column and cell.
    base: i64,
}

impl Cursor<'_> {
    #[inline(always)]
    fn list(&mut self, targets: &mut Vec<Target>) -> Option<()> {
        self.eat(b'[').then_some(())?;
        if self.eat(b']') {
            return Some(());
        }
        let has_pairs = self.text.get(self.at) == Some(&b'[');
        loop {
            targets.push(if has_pairs {
                let row = self.eat(b'[').then(|| self.number())??;
                let column = self.eat_spaced(b",").then(|| self.number())??;
                self.eat(b']').then_some((row, column).into())?
            } else {
                self.number()?.into()
            });
            if !self.eat_spaced(b",") {
                return self.eat(b']').then_some(());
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
        loop {
            let number = self.number()?;
            let column = if self.eat(b',') { Some(self.number()?) } else { None };
            targets.push(column.map_or(number.into(), |column| (number, column).into()));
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
        let (first, second) = (i64::from(first), i64::from(second));
        let number = std::hint::select_unpredictable(has_two, first * 10 + second, first);
        (first < 10).then_some(number - self.base)
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        self.eat_all(&[byte])
    }

    /// A comma or a key, and the space that Python puts after it.
    #[inline(always)]
    fn eat_spaced(&mut self, token: &[u8]) -> bool {
        let found = self.eat_all(token);
        let _ = found && self.eat(b' ');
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
