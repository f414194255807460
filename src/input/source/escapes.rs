//! Escape codes, and control characters that draw nothing, are taken out of the text. Colours are
//! noted, because they may be all that tells the players apart.

use std::ops::{Range, RangeInclusive};

use anstream::adapter::WinconBytes;
use anstyle::{Color, Style};

/// The control characters that move the cursor: backspace, tab, and those that end a line.
const MOVING: RangeInclusive<u8> = 0x08..=0x0D;

/// The control character that ends any escape code, whole or not.
const CANCEL: u8 = 0x18;

/// `None` is the terminal's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Colour {
    foreground: Option<Color>,
    background: Option<Color>,
}

impl Colour {
    fn of(style: Style) -> Self {
        Self { foreground: style.get_fg_color(), background: style.get_bg_color() }
    }
}

/// Each offset in a text at which the colour changes, with the new colour.
#[derive(Clone, Debug, Default)]
pub(crate) struct Colours(Vec<(u32, Colour)>);

impl Colours {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn at(&self, offset: usize) -> Colour {
        let later = self.0.partition_point(|&(at, _)| at as usize <= offset);
        self.0[..later].last().map(|&(_, colour)| colour).unwrap_or_default()
    }

    /// Those of a part of the text.
    pub fn within(&self, Range { start, end }: Range<usize>) -> Self {
        let mut colours = Self::default();
        if self.is_empty() {
            return colours;
        }
        colours.change(0, self.at(start));
        let first = self.0.partition_point(|&(at, _)| at as usize <= start);
        for &(at, colour) in self.0[first..].iter().take_while(|&&(at, _)| at as usize <= end) {
            colours.change(at as usize - start, colour);
        }
        colours
    }

    /// Notes the colour from an offset on, which lies after those noted so far.
    fn change(&mut self, offset: usize, colour: Colour) {
        let before = self.0.last().map(|&(_, colour)| colour).unwrap_or_default();
        if colour != before {
            self.0.push((offset as u32, colour));
        }
    }
}

#[derive(Default)]
pub(crate) struct Escapes {
    /// It is made when the first control character comes.
    terminal: Option<Box<WinconBytes>>,
    /// Whether the text so far ends in the middle of a line that went through the terminal.
    is_in_line: bool,
    pub colours: Colours,
}

impl Escapes {
    /// Removes the codes from `start` on, and returns their length.
    pub fn strip(&mut self, text: &mut String, start: usize) -> usize {
        if !self.is_in_line && !has_hidden(&text.as_bytes()[start..]) {
            return 0;
        }
        let length = text.len();
        let terminal = self.terminal.get_or_insert_default();
        let is_moving = |c: char| u8::try_from(c).is_ok_and(|byte| MOVING.contains(&byte));
        for piece in text.split_off(start).split_inclusive(is_moving) {
            let drawn = piece.trim_end_matches(is_moving);
            for (style, shown) in terminal.extract_next(drawn.as_bytes()) {
                self.colours.change(text.len(), Colour::of(style));
                text.extend(shown.chars().filter(|c| !c.is_ascii_control()));
            }
            text.push_str(&piece[drawn.len()..]);
            self.is_in_line = !piece.ends_with('\n');
            if !self.is_in_line {
                // A code that is cut off must not swallow the next line. The space shows the colour
                // in which that line begins.
                for (style, _) in terminal.extract_next(&[CANCEL, b' ']) {
                    self.colours.change(text.len(), Colour::of(style));
                }
            }
        }
        length - text.len()
    }
}

/// Whether there is a control character that does not move the cursor: 0 to 7, 14 to 31, or 127.
/// Every byte of the input comes here, and a minimum is the quickest way to ask.
fn has_hidden(text: &[u8]) -> bool {
    let mut least = u8::MAX;
    let mut least_above_13 = u8::MAX;
    for &byte in text {
        least = least.min(byte);
        least_above_13 = least_above_13.min(byte.wrapping_sub(14));
    }
    least < 8 || least_above_13 < 18 || memchr::memchr(0x7F, text).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_hidden_character_is_noticed() {
        for byte in 0..=u8::MAX {
            assert_eq!(
                has_hidden(&[b'x', byte]),
                byte.is_ascii_control() && !MOVING.contains(&byte)
            );
        }
    }

    #[test]
    fn codes_are_removed_and_each_character_keeps_its_colour() {
        // Equal letters in the last column stand for equal colours.
        for (written, plain, colours) in [
            ("\x1B[2J\x1B[HX\tO", "X\tO", "aaa"),
            ("\x1B[31mX\x1B[1;7mX\x1B[mX\x1B[31;44mX\x1B[49mX", "XXXXX", "aabca"),
            ("\x1B[38;5;1mX\x1B[38;5;0mX\x1B[38;2;0;0;1mX", "XXX", "abc"),
            ("\x1B]0;title\x07X\x1B]8;;link\x1B\\X\x1B(BX", "XXX", "aaa"),
            ("X\x1B[3\nX", "X\nX", "aaa"),
        ] {
            let mut escapes = Escapes::default();
            let mut text = String::new();
            for character in written.chars() {
                text.push(character);
                let start = text.len() - 1;
                escapes.strip(&mut text, start);
            }
            assert_eq!(text, plain);
            for (one, other) in
                (0..plain.len()).flat_map(|one| (0..one).map(move |other| (one, other)))
            {
                let are_equal = escapes.colours.at(one) == escapes.colours.at(other);
                assert_eq!(are_equal, colours[one..=one] == colours[other..=other], "{written:?}");
            }
        }
    }
}
