//! Cutting a game into steps, one at a time.

use super::notation::{Atom, MoveSyntaxError, Notation, Step};
use crate::input::brackets::{Delimiter, Form, Parser, Scanner, Value};
use crate::input::source::inside_quotes;

/// One more than a move can have.
const MOST_ATOMS: usize = 4;

/// A step with its text.
pub(super) type WrittenStep<'a> = (&'a str, Parsed);
type Parsed = Result<Step, MoveSyntaxError>;

pub(super) trait Steps<'a>: IntoIterator<Item = WrittenStep<'a>> {}

impl<'a, I: IntoIterator<Item = WrittenStep<'a>>> Steps<'a> for I {}

/// The steps in a bracketed list. An item that is a list is one move, and any other is text.
pub(super) fn of_list(list: Value<'_>, notation: Notation) -> impl Steps<'_> {
    list.items().flat_map(move |item| {
        let is_cell = item.form() == Form::CELL;
        let text = if is_cell { item.text() } else { "" };
        let bracketed = (!is_cell).then(|| (item.text(), bracketed_step(item, notation)));
        TextSteps::in_style(text, Style::Item, notation).chain(bracketed)
    })
}

/// Whether a list is just two numbers, which without gravity may as well be one move.
pub(super) fn is_pair_of_numbers(list: Value) -> bool {
    let mut cells = list.cells().filter(|cell| !cell.trim().is_empty());
    list.form() == Form::FLAT
        && cells.clone().take(3).count() == 2
        && cells.all(|cell| matches!(atom_of(cell), Atom::Number(_)))
}

/// The move that `[0, 1]` or `(0, 1, 'X')` is.
pub(super) fn bracketed_step<'a>(value: Value<'a>, notation: Notation) -> Parsed {
    // The parser takes the semicolon of `(0; 1)` for the end of a row.
    let lone = |row: Value<'a>| row.items().next().filter(|_| row.cells().len() == 1);
    let cells = value.items().map(|item| lone(item).unwrap_or(item).text());
    let cells = cells.filter(|cell| !cell.trim().is_empty());
    notation.step(&cells.take(MOST_ATOMS).map(atom_of).collect::<Vec<_>>(), true)
}

fn atom_of(cell: &str) -> Atom {
    Atom::of(inside_quotes(cell).unwrap_or(cell).trim())
}

/// How the moves on a line are set apart.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// `3,3,4` under gravity, and `0-0, 1-1`: commas separate the moves.
    Commas,
    /// `0,0 1,1`: a comma joins what it touches.
    Tight,
    /// `0, 0 1, 1`: a comma joins across a space too.
    Spaced,
    /// `334`: each digit is a move.
    Digits,
    /// An item of a list. It is read as `Spaced` is, and may be a number such as numpy's `4.`.
    Item,
}

impl Style {
    fn of(text: &str, notation: Notation) -> Self {
        let is_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let mut words = text.split_whitespace().filter(|word| !word.eq_ignore_ascii_case("undo"));
        let mut after_commas = text.split(',').skip(1);
        let is_one_number = words.next().is_some_and(is_digits) && words.next().is_none();
        let are_columns = notation.gravity && text.split(',').all(|item| is_digits(item.trim()));
        let has_dash = text.as_bytes().windows(2).any(|pair| matches!(pair, [b'0'..=b'9', b'-']));
        if notation.has_single_digits() && is_one_number {
            Self::Digits
        } else if has_dash || (are_columns && after_commas.clone().nth(1).is_some()) {
            Self::Commas
        } else if after_commas.any(|rest| !rest.is_empty() && !rest.starts_with(' ')) {
            Self::Tight
        } else {
            Self::Spaced
        }
    }
}

/// The steps in a line of text.
pub(super) struct TextSteps<'a> {
    text: &'a str,
    at: usize,
    style: Style,
    notation: Notation,
}

impl<'a> TextSteps<'a> {
    pub fn new(text: &'a str, notation: Notation) -> Self {
        Self::in_style(text, Style::of(text, notation), notation)
    }

    fn in_style(text: &'a str, style: Style, notation: Notation) -> Self {
        Self { text, at: 0, style, notation }
    }

    /// The two bare numbers that are all of the text, which may be one move or two.
    pub fn pair_of_numbers(&self) -> Option<[Atom; 2]> {
        let mut steps = Self::in_style(self.text, self.style, self.notation);
        let mut pair = [Atom::Unknown; 2];
        for atom in &mut pair {
            steps.skip_gap();
            *atom = steps.atom();
            if !matches!(atom, Atom::Number(_)) || steps.joins() {
                return None;
            }
        }
        steps.skip_gap();
        (steps.rest().is_empty() && self.style != Style::Digits).then_some(pair)
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn skip_gap(&mut self) {
        self.at += self.rest().iter().take_while(|&&byte| is_gap(byte)).count();
        let numbered = move_number(&self.text[self.at..]).filter(|_| self.style != Style::Item);
        if let Some((_, rest)) = numbered {
            self.at = self.text.len() - rest.len();
        }
    }

    /// Passes a comma or a dash that joins the next atom to this move.
    fn joins(&mut self) -> bool {
        let gap = match (self.style, self.rest()) {
            (_, [b'-', b'0'..=b'9', ..]) => 1,
            (Style::Commas | Style::Digits, _) => 0,

            (_, [b',', next, ..]) if begins_part(*next) => 1,
            (Style::Spaced | Style::Item, [b',', b' ', next, ..]) if begins_part(*next) => 2,
            _ => 0,
        };
        self.at += gap;
        gap > 0
    }

    fn atom(&mut self) -> Atom {
        let rest = self.rest();
        let letters = rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let digits = rest[letters..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let square = letters + digits;
        // Squares need nothing between them, as in `h8i9`, and `1-2` is a row and a column.
        let ends_atom =
            |&next: &u8| if letters > 0 { next.is_ascii_alphabetic() } else { next == b'-' };
        let length = if self.style == Style::Digits && letters == 0 && digits > 0 {
            1
        } else if digits > 0 && rest.get(square).is_some_and(ends_atom) {
            square
        } else {
            rest.iter().take_while(|&&byte| !is_gap(byte) && !b"[](){}".contains(&byte)).count()
        };
        let word = &self.text[self.at..self.at + length];
        self.at += length;

        let is_number_of_move = word.ends_with('.') && self.style != Style::Item;
        if is_number_of_move { Atom::Unknown } else { Atom::of(word) }
    }

    fn bare_step(&mut self) -> Parsed {
        let start = self.at;
        let mut atoms = vec![self.atom()];
        // A stray bracket is an item too, so that every step moves on.
        self.at += usize::from(self.at == start);
        while self.joins() {
            atoms.push(self.atom());
            atoms.truncate(MOST_ATOMS);
        }
        self.notation.step(&atoms, false)
    }

    fn step_in_brackets(&mut self) -> Parsed {
        let rest = &self.text[self.at..];
        let mut parser = Parser::new(Scanner::new(rest, 0, false));
        parser.delimiter = Delimiter::Either;
        let form = parser.parse();
        self.at += parser.scan.at.max(1);
        form.map_err(|_| MoveSyntaxError::NotAMove)?;
        bracketed_step(parser.tree.root(rest), self.notation)
    }
}

/// The `2` of `2. h9` or `2) h9`, and the moves after it. numpy's `4. 0.` numbers no move.
pub(super) fn move_number(text: &str) -> Option<(&str, &str)> {
    fn split(text: &str) -> Option<(&str, &str)> {
        let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
        let is_fraction = rest.get(1..)?.starts_with(|c: char| c.is_ascii_digit());
        let is_number = !number.is_empty() && rest.starts_with(['.', ')']) && !is_fraction;
        is_number.then(|| (number, rest.trim_start_matches(['.', ')']).trim_start()))
    }
    split(text).filter(|(_, rest)| !rest.is_empty() && split(rest).is_none())
}

fn is_gap(byte: u8) -> bool {
    matches!(byte, b',' | b' ' | b';' | b'\t' | b'\n' | b'"' | b'\'')
}

/// Whether a move's column or mark may begin with this.
fn begins_part(byte: u8) -> bool {
    matches!(byte, b'-' | b'0'..=b'9' | b'X' | b'x' | b'O' | b'o')
}

impl<'a> Iterator for TextSteps<'a> {
    type Item = WrittenStep<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        self.skip_gap();
        let start = self.at;
        let step = match self.rest().first()? {
            b'[' | b'(' | b'{' => self.step_in_brackets(),
            _ => self.bare_step(),
        };
        Some((&self.text[start..self.at], step))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn a_line_is_cut_into_its_moves() {
        let cases: &[(Rules, &str, &[&str])] = &[
            (Rules::TIC_TAC_TOE, "0,0 1,1,O", &["0,0", "1,1,O"]),
            (Rules::TIC_TAC_TOE, "0,0, 1,1", &["0,0", "1,1"]),
            (Rules::TIC_TAC_TOE, "0, 0 1, 1", &["0, 0", "1, 1"]),
            (Rules::TIC_TAC_TOE, "(0, 0), [1;1] undo", &["(0, 0)", "[1;1]", "undo"]),
            (Rules::TIC_TAC_TOE, "041 undo", &["0", "4", "1", "undo"]),
            (Rules::CONNECT_FOUR, "3,3,4", &["3", "3", "4"]),
            (Rules::GOMOKU, "h8i9 J10", &["h8", "i9", "J10"]),
            (Rules::GOMOKU, "112", &["112"]),
        ];
        for &(rules, text, expected) in cases {
            let notation = Notation {
                size: rules.size(),
                gravity: rules.has_gravity(),
                one_based: false,
                skip_i: false,
                is_single: false,
            };
            let steps: Vec<_> = TextSteps::new(text, notation).collect();
            assert!(steps.iter().all(|(_, step)| step.is_ok()), "{steps:?}");
            assert!(steps.iter().map(|(text, _)| text).eq(expected), "{steps:?}");
        }
    }
}
