//! Escape codes, and control characters that draw nothing, are taken out of the text. Colours are
//! noted, because they may be all that tells the players apart.

use std::ops::{Range, RangeInclusive};

use anstyle_parse::{Params, Parser, Perform};

/// The control characters that move the cursor: backspace, tab, and those that end a line.
const MOVING: RangeInclusive<u8> = 0x08..=0x0D;

/// The foreground and the background, each as a number that is 0 for the terminal's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Colour([u32; 2]);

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
        let [first, last] =
            [start, end].map(|offset| self.0.partition_point(|&(at, _)| at as usize <= offset));
        let opening = Some((0, self.at(start))).filter(|&(_, colour)| colour != Colour::default());
        let rest = self.0[first..last].iter().map(|&(at, colour)| (at - start as u32, colour));
        Self(opening.into_iter().chain(rest).collect())
    }
}

#[derive(Default)]
pub(crate) struct Escapes {
    /// From a control character to the end of its line.
    parser: Option<Box<Parser>>,
    pub colours: Colours,
}

impl Escapes {
    /// Removes the codes from `start` on, and returns their length.
    pub fn strip(&mut self, text: &mut String, start: usize) -> usize {
        if self.parser.is_none() && !has_hidden(&text.as_bytes()[start..]) {
            return 0;
        }
        let length = text.len();
        for line in text.split_off(start).split_inclusive('\n') {
            let mut screen = Screen { text, colours: &mut self.colours };
            let parser = self.parser.get_or_insert_default();
            line.trim_end_matches('\n').bytes().for_each(|byte| parser.advance(&mut screen, byte));
            // A code that is cut off must not swallow the next line.
            if line.ends_with('\n') {
                text.push('\n');
                self.parser = None;
            }
        }
        length - text.len()
    }
}

/// Whether there is a control character that does not move the cursor: 0 to 7, 14 to 31, or 127.
/// Every byte of the input comes here, and a minimum is the quickest way to ask.
fn has_hidden(text: &[u8]) -> bool {
    let least = |(a, b): (u8, u8), &byte: &u8| (a.min(byte), b.min(byte.wrapping_sub(14)));
    let (from_0, from_14) = text.iter().fold((u8::MAX, u8::MAX), least);
    from_0 < 8 || from_14 < 18 || memchr::memchr(0x7F, text).is_some()
}

/// What a terminal would show.
struct Screen<'a> {
    text: &'a mut String,
    colours: &'a mut Colours,
}

impl Perform for Screen<'_> {
    fn print(&mut self, character: char) {
        self.text.extend(Some(character).filter(|character| !character.is_ascii_control()));
    }

    fn execute(&mut self, byte: u8) {
        self.text.extend(MOVING.contains(&byte).then_some(char::from(byte)));
    }

    fn csi_dispatch(&mut self, params: &Params, _: &[u8], _: bool, action: u8) {
        let before = self.colours.at(self.text.len());
        let mut colour = before;
        let mut numbers = params.iter().flatten().map(|&number| u32::from(number));
        while action == b'm'
            && let Some(number) = numbers.next()
        {
            let layer = usize::from(matches!(number, 40..=49 | 100..=107));
            match number {
                0 => colour = Colour::default(),
                39 | 49 => colour.0[layer] = 0,
                30..=37 | 40..=47 | 90..=97 | 100..=107 => colour.0[layer] = number,
                // An index in a palette, or red, green and blue.
                38 | 48 => {
                    let parts = if numbers.next() == Some(2) { 3 } else { 1 };
                    colour.0[layer] =
                        numbers.by_ref().take(parts).fold(1, |all, part| all << 8 | part);
                }
                _ => {}
            }
        }
        if colour != before {
            self.colours.0.pop_if(|(at, _)| *at as usize == self.text.len());
            self.colours.0.push((self.text.len() as u32, colour));
        }
    }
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
