//! The grammar of moves in text. It knows no board.
//!
//! ```text
//! game  = { [number] (move | "undo") } [result]
//! move  = [mark] place | place "," mark
//! place = integer | letter | square | pair | "(" pair ")"
//! ```

use super::atom::{self, Atom, is_digits};
use super::bracketed;
use crate::input::brackets::{Delimiter, Form, Parser, Scanner};
use crate::input::cells::is_nothing;
use crate::input::moves::script::{Flaw, Listener, Mover, Step};
use crate::input::source::Fault;
use crate::{Place, Player};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    Step(Step),
    MoveNumber(MoveNumber),
    /// A result that cannot be a move. `1-0` and `0-1` are steps, until their game tells.
    Result,
}

/// `2.` or `2)`, or `2...` before the second player's move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MoveNumber {
    pub number: u64,
    pub is_second: bool,
}

/// A token with its text.
#[derive(Clone, Debug)]
pub(crate) struct Written<'a> {
    pub text: &'a str,
    pub token: Result<Token, Flaw>,
}

impl<'a> Written<'a> {
    pub fn step(text: &'a str, step: Result<Step, Flaw>) -> Self {
        Self { text, token: step.map(Token::Step) }
    }

    /// The same, with what its record says of who moved.
    pub fn by(self, mover: Result<Option<Mover>, Flaw>) -> Self {
        match self.token {
            Ok(Token::Step(step)) => Self::step(self.text, mover.and_then(|mover| step.by(mover))),
            _ => self,
        }
    }

    /// Hands it on as a step, which a move number or a result is not.
    pub fn tell(self, listener: &mut dyn Listener) -> Result<(), Fault> {
        let step = self.token.and_then(|token| match token {
            Token::Step(step) => Ok(step),
            Token::MoveNumber(_) | Token::Result => Err(Flaw::NotAMove),
        });
        listener.take(self.text, step)
    }

    /// Whether it is a row and a column with a dash between them.
    pub fn is_dashed(&self) -> bool {
        matches!(self.token, Ok(Token::Step(_)))
            && self.text.as_bytes().windows(2).any(|pair| matches!(pair, [b'0'..=b'9', b'-']))
    }

    pub fn may_be_result(&self) -> bool {
        self.token == Ok(Token::Result) || matches!(self.text.trim_matches(QUOTES), "1-0" | "0-1")
    }
}

const QUOTES: [char; 2] = ['"', '\''];
const OPENERS: [char; 3] = ['(', '[', '{'];

/// The one token that a text has to be: an element of a list, or a field. Here two bare numbers are
/// a row and a column, and `4.` is a number.
pub(crate) fn only(text: &str) -> Result<Token, Flaw> {
    let text = text.trim();
    if is_nothing(text) {
        return Err(Flaw::Missing);
    }
    if let Ok(parts) = atoms(text)
        && !matches!(parts[..], [Atom::Place(_), Atom::Place(_), Atom::Place(_)])
        && let Ok(step) = bracketed::of_parts(&parts)
    {
        return Ok(Token::Step(step));
    }
    let mut tokens = Tokens::new(text);
    let first = tokens.next().ok_or(Flaw::Missing)?.token;
    match (&first, tokens.next()) {
        (Ok(Token::MoveNumber(_)), _) => Err(Flaw::NotAMove),
        (Ok(_), Some(second)) => second.token.and(Err(Flaw::Several)),
        (Err(Flaw::ManyNumbers), _) => Err(Flaw::Several),
        _ => first,
    }
}

/// The first few words of a text, each as a part of a move.
pub(crate) fn atoms(text: &str) -> Result<Vec<Atom>, Flaw> {
    if text.split([',', ';']).any(|field| field.trim().is_empty()) {
        return Err(Flaw::Missing);
    }
    words(text).take(bracketed::MOST_PARTS).map(Atom::parse).collect()
}

/// What lies between the separators of a text, without quotes.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty()).map(|word| word.trim_matches(QUOTES))
}

/// The tokens of a text, one at a time.
#[derive(Clone)]
pub(crate) struct Tokens<'a> {
    rest: &'a str,
    is_at_start: bool,
}

/// A comma that may join two parts of a move.
#[derive(Clone, Copy, PartialEq)]
enum Comma {
    Tight,
    Spaced,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Written<'a>;

    fn next(&mut self) -> Option<Written<'a>> {
        let gap = self.pass_while(is_separator);
        if self.rest.is_empty() {
            return None;
        }
        let most_delimiters = if std::mem::take(&mut self.is_at_start) { 0 } else { 1 };
        if gap.matches([',', ';']).count() > most_delimiters {
            return Some(Written { text: gap, token: Err(Flaw::Missing) });
        }
        let start = self.rest;
        let token = self.token();
        Some(Written { text: &start[..start.len() - self.rest.len()], token })
    }
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, is_at_start: true }
    }

    fn token(&mut self) -> Result<Token, Flaw> {
        if let Some(number) = self.move_number() {
            return Ok(Token::MoveNumber(number));
        }
        if let Some(mark) = self.mark() {
            self.pass_while(|c| c == ' ' || c == '\t' || c == ':' || c == ',');
            return match self.part() {
                Ok(Token::Step(Step::Move { place, mover: None })) => {
                    let (place, _) = self.rest_of_pair(place)?;
                    Ok(Token::Step(Step::Move { place, mover: Some(Mover::Mark(mark)) }))
                }
                Err(Flaw::OutOfRange) => Err(Flaw::OutOfRange),
                _ => Err(Flaw::NotAMove),
            };
        }
        match self.part()? {
            Token::Step(Step::Move { place, mover: None }) => {
                let (place, comma) = self.rest_of_pair(place)?;
                Ok(Token::Step(Step::Move {
                    place,
                    mover: self.mark_after(comma).map(Mover::Mark),
                }))
            }
            token => Ok(token),
        }
    }

    /// A place, with its column if it is a number that a comma joins to another.
    fn rest_of_pair(&mut self, first: Place) -> Result<(Place, Comma), Flaw> {
        let Place::Number(row) = first else { return Ok((first, Comma::Tight)) };
        let Some((comma, column)) = self.number_after_comma() else {
            return Ok((first, Comma::Tight));
        };
        // In `0,0, 1,1` the space shows where a move ends.
        let has_third = match self.clone().number_after_comma() {
            Some((next, _)) => next == Comma::Tight || comma == Comma::Spaced,
            None => false,
        };
        if has_third {
            while self.number_after_comma().is_some() {}
            return Err(Flaw::ManyNumbers);
        }
        Ok((Place::Pair(row, column?), comma))
    }

    fn number_after_comma(&mut self) -> Option<(Comma, Result<i64, Flaw>)> {
        let mut ahead = self.clone();
        let comma = ahead.comma()?;
        if ahead.rest.starts_with(OPENERS) || ahead.clone().move_number().is_some() {
            return None;
        }
        let number = match ahead.part() {
            Ok(Token::Step(Step::Move { place: Place::Number(number), mover: None })) => Ok(number),
            Err(Flaw::OutOfRange) => Err(Flaw::OutOfRange),
            _ => return None,
        };
        *self = ahead;
        Some((comma, number))
    }

    /// The `X` of `0,0,X`. After a space it belongs to the next move, unless the pair had one too.
    fn mark_after(&mut self, comma_in_pair: Comma) -> Option<Player> {
        let mut ahead = self.clone();
        let comma = ahead.comma()?;
        let mark = ahead.mark()?;
        if (comma == Comma::Spaced && comma_in_pair == Comma::Tight)
            || ahead.rest.starts_with(OPENERS)
        {
            return None;
        }
        *self = ahead;
        Some(mark)
    }

    fn comma(&mut self) -> Option<Comma> {
        self.rest = self.rest.strip_prefix(',')?;
        Some(if self.pass_while(|c| c == ' ').is_empty() { Comma::Tight } else { Comma::Spaced })
    }

    fn mark(&mut self) -> Option<Player> {
        let mut ahead = self.clone();
        let word = ahead.string().unwrap_or_else(|| ahead.word());
        let mark = word.trim().parse().ok()?;
        *self = ahead;
        Some(mark)
    }

    /// A fraction such as `1.5` numbers no move.
    fn move_number(&mut self) -> Option<MoveNumber> {
        let mut ahead = self.clone();
        let number = ahead.pass_while(|c| c.is_ascii_digit()).parse().ok()?;
        let sign = ahead.pass_while(|c| matches!(c, '.' | ')' | '…'));
        if sign.is_empty() || (sign == "." && ahead.rest.starts_with(|c: char| c.is_ascii_digit()))
        {
            return None;
        }
        let mut is_second = !matches!(sign, "." | ")" | ".)");
        if let Some(rest) = ahead.rest.strip_prefix(" ...").or(ahead.rest.strip_prefix(" …")) {
            ahead.rest = rest;
            is_second = true;
        }
        *self = ahead;
        Some(MoveNumber { number, is_second })
    }

    /// A word, a string, or a move in brackets.
    fn part(&mut self) -> Result<Token, Flaw> {
        if self.rest.starts_with(OPENERS) || self.is_at_call() {
            return self.brackets().map(Token::Step);
        }
        if let Some(string) = self.string() {
            return only(string);
        }
        let word = self.word();
        if word.is_empty() {
            // A stray sign is a token too, so that every token moves on.
            let mut characters = self.rest.chars();
            characters.next();
            self.rest = characters.as_str();
            return Err(Flaw::NotAMove);
        }
        if matches!(word, "1/2-1/2" | "½-½" | "*") {
            return Ok(Token::Result);
        }
        if let Some((row, column)) = word.split_once('-')
            && is_digits(row)
            && is_digits(column)
        {
            return Ok(Token::Step(Place::Pair(atom::number(row)?, atom::number(column)?).into()));
        }
        match Atom::parse(word)? {
            Atom::Place(place) => Ok(Token::Step(place.into())),
            Atom::Undo => Ok(Token::Step(Step::Undo)),
            Atom::Mark(_) => Err(Flaw::NotAMove),
        }
    }

    /// Whether something like `Move(row=0, col=2)` comes next. In `a1(3)`, a square comes first.
    fn is_at_call(&self) -> bool {
        let mut ahead = self.clone();
        let name = ahead.pass_while(|c| c.is_ascii_alphanumeric() || c == '_' || c == '.');
        name.starts_with(char::is_alphabetic)
            && ahead.rest.starts_with('(')
            && Atom::parse(name).is_err()
    }

    fn brackets(&mut self) -> Result<Step, Flaw> {
        let text = self.rest;
        let mut parser = Parser::new(Scanner::new(text, 0, false));
        parser.delimiter = Delimiter::Either;
        let parsed = parser.parse();
        self.rest = text.get(parser.scan.at.max(1)..).unwrap_or_default();
        parsed.map_err(|_| Flaw::NotAMove)?;
        let value = parser.tree.root(text);
        // `array([0, 4])` is a list of moves.
        if !text.starts_with(OPENERS) && value.form() >= Form::FLAT && value.form() != Form::Object
        {
            return Err(Flaw::NotAMove);
        }
        bracketed::step(value)
    }

    /// What is inside the quotes that come next.
    fn string(&mut self) -> Option<&'a str> {
        let quote = self.rest.chars().next().filter(|first| QUOTES.contains(first))?;
        let (inside, rest) = self.rest[1..].split_once(quote)?;
        self.rest = rest;
        Some(inside)
    }

    /// Squares need nothing between them, so `h8i9` is two words.
    fn word(&mut self) -> &'a str {
        let mut ahead = self.clone();
        let letters = ahead.pass_while(|c| c.is_ascii_alphabetic());
        let digits = ahead.pass_while(|c| c.is_ascii_digit());
        let is_square = !letters.is_empty() && !digits.is_empty();
        if is_square && ahead.rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
            let square = &self.rest[..letters.len() + digits.len()];
            *self = ahead;
            return square;
        }
        self.pass_while(|c| !is_separator(c) && !"()[]{}:\"'".contains(c))
    }

    fn pass_while(&mut self, is_skipped: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|c| !is_skipped(c)).unwrap_or(self.rest.len());
        let (skipped, rest) = self.rest.split_at(end);
        self.rest = rest;
        skipped
    }
}

pub(crate) fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == ',' || character == ';'
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(token: Result<Token, Flaw>) -> String {
        match token {
            Ok(Token::Step(Step::Move { place, mover: None })) => place.to_string(),
            Ok(Token::Step(Step::Move { place, mover: Some(mover) })) => {
                format!("{}:{place}", mover.mark().unwrap())
            }
            Ok(Token::Step(Step::Null)) => "null".to_owned(),
            Ok(Token::Step(Step::Undo)) => "undo".to_owned(),
            Ok(Token::MoveNumber(MoveNumber { number, is_second: false })) => format!("#{number}"),
            Ok(Token::MoveNumber(MoveNumber { number, is_second: true })) => format!("#{number}b"),
            Ok(Token::Result) => "result".to_owned(),
            Err(flaw) => format!("{flaw:?}"),
        }
    }

    #[test]
    fn a_text_is_cut_into_its_tokens() {
        for (text, expected) in [
            ("0,0 1,1,O", "0,0 O:1,1"),
            ("0,0, -1,1,,", "0,0 -1,1"),
            ("0, 0, X 1, 1; 2-2", "X:0,0 1,1 2,2"),
            ("(0, 0), [1;1] undo", "0,0 1,1 undo"),
            ("X(0,0) O: 1,0, X b2 O,2,2", "X:0,0 O:1,0 X:b2 O:2,2"),
            ("a1, O b2", "a1 O:b2"),
            ("h8i9 J10", "h8 i9 j10"),
            (r#""0","1","X" "1 1" 'b2'"#, "X:0,1 1,1 b2"),
            ("1.a1 b2 2) 4, 3... 1.0 4. ... d ½-½", "#1 a1 b2 #2 4 #3b 1 #4b d result"),
            ("a1,,b1 \"\"", "a1 Missing b1 Missing"),
            (",a1", "Missing a1"),
            ("0,0,1 0, 3, 1", "ManyNumbers ManyNumbers"),
            ("4 ) 1.5 X", "4 NotAMove NotAMove NotAMove"),
        ] {
            let found: Vec<_> = Tokens::new(text).map(|written| outline(written.token)).collect();
            assert_eq!(found.join(" "), expected, "{text}");
        }
    }

    #[test]
    fn an_element_is_exactly_one_move() {
        for (text, expected) in [
            ("4.", "4"),
            ("12", "12"),
            (" 0 1 ", "0,1"),
            ("[0, 1]", "0,1"),
            ("X 5 3", "X:5,3"),
            ("5\t3\tO", "O:5,3"),
            ("0 1 2", "Several"),
            ("", "Missing"),
            ("1 2 3", "Several"),
            ("1,2,3", "Several"),
            ("a1 b2", "Several"),
            ("1. a1", "NotAMove"),
        ] {
            assert_eq!(outline(only(text)), expected, "{text}");
        }
    }
}
