//! Splitting a game's text into steps, one at a time.

use super::notation::{Atom, Misstep, Notation, Step};
use crate::input::marks::{Marks, Sign};

/// How the items of a game are set apart.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// `[[0,0],[1,1]]`, `[3,3,4]`: commas part the moves, and only brackets join.
    List,
    /// `0,0 1,1`: a comma joins what it touches.
    Tight,
    /// `0, 0 1, 1`: a comma joins across a space too.
    Spaced,
    /// `334`: each digit is a move.
    Digits,
}

/// The steps of a game, each with its text.
#[derive(Clone)]
pub(super) struct Steps<'a> {
    text: &'a str,
    at: usize,
    style: Style,
    notation: Notation,
}

impl<'a> Steps<'a> {
    /// The steps in a line of text.
    pub fn of_text(text: &'a str, notation: Notation) -> Self {
        let bytes = text.as_bytes();
        let is_tight = memchr::memchr_iter(b',', bytes)
            .any(|at| bytes.get(at + 1).is_some_and(|next| *next != b' '));
        let is_one_number = || {
            let mut words =
                text.split_whitespace().filter(|word| !word.eq_ignore_ascii_case("undo"));
            words.next().is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
                && words.next().is_none()
        };
        let commas = || memchr::memchr_iter(b',', bytes).count();
        // Under gravity, `3,3,4` is a list of columns.
        let is_columns = || {
            commas() > 1
                && text.split(',').all(|item| item.trim().bytes().all(|byte| byte.is_ascii_digit()))
        };
        let style = match notation.has_single_digits() {
            true if is_one_number() => Style::Digits,
            _ if notation.gravity && is_columns() => Style::List,
            _ if is_tight => Style::Tight,
            _ => Style::Spaced,
        };
        Self { text, at: 0, style, notation }
    }

    /// The steps in a whole bracketed list.
    pub fn of_list(list: &'a str, notation: Notation) -> Self {
        let inside =
            list.find(['[', '(', '{']).and_then(|opener| list.get(opener + 1..list.len() - 1));
        Self { text: inside.unwrap_or(list), at: 0, style: Style::List, notation }
    }

    /// Whether there are just two bare numbers, which without gravity may as well be one move.
    pub fn is_bare_pair(&self) -> bool {
        let mut steps = self.clone();
        let mut is_number = || {
            let start = steps.skip_gap();
            matches!(steps.atom(), Atom::Number(_)) && steps.at > start && !steps.joins()
        };
        !self.notation.gravity
            && self.style != Style::Digits
            && is_number()
            && is_number()
            && steps.skip_gap() == self.text.len()
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    #[inline]
    fn skip_while(&mut self, skips: impl Fn(u8) -> bool) -> usize {
        while self.peek().is_some_and(&skips) {
            self.at += 1;
        }
        self.at
    }

    /// Passes what parts two items, and returns where the next begins.
    #[inline]
    fn skip_gap(&mut self) -> usize {
        loop {
            self.skip_while(|byte| {
                matches!(byte, b',' | b' ' | b';' | b'\t' | b'\n' | b'"' | b'\'')
            });
            // Only a list over several lines still has its comments.
            if self.style != Style::List
                || !matches!(self.text.as_bytes()[self.at..], [b'#', ..] | [b'/', b'/', ..])
            {
                return self.at;
            }
            self.skip_while(|byte| byte != b'\n');
        }
    }

    /// Passes a comma that joins the next atom to this move.
    #[inline]
    fn joins(&mut self) -> bool {
        let rest = &self.text.as_bytes()[self.at..];
        let gap = match (self.style, rest) {
            (
                Style::Tight | Style::Spaced,
                [b',', b'-' | b'0'..=b'9' | b'X' | b'x' | b'O' | b'o', ..],
            ) => 1,
            (Style::Spaced, [b',', b' ', b'-' | b'0'..=b'9' | b'X' | b'x' | b'O' | b'o', ..]) => 2,
            _ => 0,
        };
        self.at += gap;
        gap > 0
    }

    #[inline]
    fn number(&mut self) -> Option<i64> {
        let sign = if self.peek() == Some(b'-') { -1 } else { 1 };
        self.at += usize::from(sign < 0);
        let mut number = Some(0_i64);
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            number = number.and_then(|number| {
                number.checked_mul(10)?.checked_add(sign * i64::from(digit - b'0'))
            });
            self.at += 1;
        }
        number
    }

    #[inline]
    fn atom(&mut self) -> Atom {
        let start = self.at;
        let atom = match self.text.as_bytes()[start..] {
            [digit @ b'0'..=b'9', ..] if self.style == Style::Digits => {
                self.at += 1;
                return Atom::Number(Some((digit - b'0').into()));
            }
            // `041` is a string of moves, which this board has too many cells for.
            [b'0', b'0'..=b'9', ..] => Atom::Unknown,
            [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => Atom::Number(self.number()),
            [b'a'..=b'z' | b'A'..=b'Z', ..] => match self.word() {
                // Squares need nothing between them: `h8i9`.
                square @ Atom::Square(..)
                    if self.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) =>
                {
                    return square;
                }
                word => word,
            },
            _ => Atom::Unknown,
        };
        let end = self.at;
        if self.skip_while(|byte| !ends_atom(byte)) == end { atom } else { Atom::Unknown }
    }

    fn word(&mut self) -> Atom {
        let start = self.at;
        let letters = &self.text[start..self.skip_while(|byte| byte.is_ascii_alphabetic())];
        if self.peek().is_some_and(|byte| byte.is_ascii_digit()) {
            // As in a spreadsheet: after `z` comes `aa`. No board has a column past `zzz`.
            let digit = |letter: u8| i64::from(letter.to_ascii_lowercase() - b'a') + 1;
            let row = self.number().unwrap_or(0);
            return match letters.len() {
                0..=3 => Atom::Square(
                    letters.bytes().fold(0, |column, letter| 26 * column + digit(letter)) - 1,
                    row,
                ),
                _ => Atom::Unknown,
            };
        }
        match Marks::default().sign(letters) {
            Some(Sign::Letter(player)) => Atom::Mark(player),
            _ if letters.eq_ignore_ascii_case("undo") => Atom::Undo,
            _ => Atom::Unknown,
        }
    }

    /// Passes one item, and returns its atoms; past three, only one more.
    #[inline]
    fn item(&mut self, atoms: &mut [Atom; 4]) -> (usize, bool) {
        let mut count = 0;
        let mut add = |atom| {
            atoms[count.min(3)] = atom;
            count += 1;
        };
        let closer = match self.peek() {
            Some(b'[') => b']',
            Some(b'(') => b')',
            Some(b'{') => b'}',
            _ => {
                let start = self.at;
                add(self.atom());
                // A stray bracket is an item too, so that every step moves on.
                self.at += usize::from(self.at == start);
                while self.joins() {
                    add(self.atom());
                }
                return (count.min(4), false);
            }
        };
        self.at += 1;
        loop {
            let start = self.skip_gap();
            if self.peek() == Some(closer) {
                self.at += 1;
                break;
            }
            add(self.atom());
            if self.at == start {
                self.skip_while(|byte| byte != closer);
                self.at = (self.at + 1).min(self.text.len());
                break;
            }
        }
        (count.min(4), true)
    }
}

fn ends_atom(byte: u8) -> bool {
    matches!(
        byte,
        b',' | b' ' | b']' | b')' | b'}' | b'[' | b'(' | b'{' | b';' | b'\t' | b'\n' | b'"' | b'\''
    )
}

impl<'a> Iterator for Steps<'a> {
    type Item = (&'a str, Result<Step, Misstep>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let start = self.skip_gap();
        self.peek()?;
        let mut atoms = [Atom::Unknown; 4];
        let (count, is_bracketed) = self.item(&mut atoms);
        Some((
            self.text.get(start..self.at).unwrap_or_default(),
            self.notation.step(&atoms[..count], is_bracketed),
        ))
    }
}
