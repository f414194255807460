//! What one line of text is to the games around it.

use super::numbers;
use super::step::{Axis, Flaw, MARK_KEYS};
use super::tokens::{self, MoveNumber, Token, Tokens, Written, is_separator};
use crate::Notation;
use crate::input::source::Passage;
use crate::input::text::classify;

/// The names of a column that holds whole moves.
const MOVE_NAMES: [&str; 9] =
    ["move", "moves", "action", "actions", "cell", "square", "position", "col", "column"];

pub(super) struct Line {
    /// Without its comment.
    pub passage: Passage,
    /// Where the part begins that has not been played.
    pub start: usize,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// Separators alone, or a code fence.
    Blank,
    Comment,
    /// It ends in a colon.
    Title,
    Header(Header),
    Numbered(MoveNumber),
    /// One move, good or bad, or a result.
    Single,
    /// Two numbers with no comma, which may be one move or two.
    TwoNumbers,
    /// Several words, of which the first is no move.
    Words,
    Game,
}

/// The order in which a header says that pairs are written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Header {
    NoPairs,
    RowFirst,
    ColumnFirst,
}

impl Line {
    pub fn new(whole: &Passage, notation: &Notation) -> Self {
        let content = classify::without_comment(&whole.text, true);
        let has_comment = content.end < whole.text.len();
        let passage = whole.part(content);
        let kind = match kind_of(&passage.text, notation) {
            Kind::Blank if has_comment => Kind::Comment,
            kind => kind,
        };
        Self { passage, start: 0, kind }
    }

    pub fn text(&self) -> &str {
        &self.passage.text[self.start..]
    }

    pub fn first_token(&self) -> Option<Written<'_>> {
        Tokens::new(self.text()).next()
    }

    pub fn is_result(&self) -> bool {
        self.kind == Kind::Single && self.first_token().is_some_and(|first| first.may_be_result())
    }

    /// Whether it has no more than this many moves before any move number.
    pub fn fits(&self, room: usize) -> bool {
        let is_move = |written: &Written| {
            !matches!(written.token, Ok(Token::MoveNumber(_))) && !written.may_be_result()
        };
        Tokens::new(self.text()).take_while(is_move).nth(room).is_none()
    }
}

fn kind_of(text: &str, notation: &Notation) -> Kind {
    let mut tokens = Tokens::new(text).map(|written| written.token);
    let Some(first) = tokens.next() else { return Kind::Blank };
    if classify::is_fence(text) {
        return Kind::Blank;
    }
    if text.trim_end_matches(is_separator).ends_with(':') {
        return Kind::Title;
    }
    if let Some(header) = header(text) {
        return Kind::Header(header);
    }
    match (first, tokens.next()) {
        (Ok(Token::MoveNumber(number)), _) => Kind::Numbered(number),
        _ if tokens::two_numbers(text).is_some() => Kind::TwoNumbers,
        _ if numbers::are_several(text, notation) => Kind::Game,
        (Err(Flaw::Several), _) => Kind::Game,
        (_, None) => Kind::Single,
        (Err(Flaw::NotAMove), Some(Err(_))) => Kind::Words,
        _ => Kind::Game,
    }
}

/// `None` unless the line is made of known names.
fn header(text: &str) -> Option<Header> {
    let is_one_of =
        |name: &str, known: &[&str]| known.iter().any(|one| one.eq_ignore_ascii_case(name));
    let names = text.split(is_separator).filter(|name| !name.is_empty()).take(4);
    let names: Vec<_> = names.map(|name| name.trim_matches('"')).collect();
    if let [name] = names[..] {
        return is_one_of(name, &MOVE_NAMES).then_some(Header::NoPairs);
    }
    let axes: Vec<_> = names
        .iter()
        .filter(|name| !is_one_of(name, &MARK_KEYS))
        .map(|name| Axis::named(name))
        .collect();
    match axes[..] {
        [Some(Axis::Row), Some(Axis::Column)] => Some(Header::RowFirst),
        [Some(Axis::Column), Some(Axis::Row)] => Some(Header::ColumnFirst),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Rules};

    #[test]
    fn each_line_has_its_kind() {
        let notation = Notation::new(&Game::new(Rules::TIC_TAC_TOE).unwrap());
        for (text, kind) in [
            (" , ;", Kind::Blank),
            ("```text", Kind::Blank),
            ("# game 1", Kind::Comment),
            ("Game 1:", Kind::Title),
            ("Move", Kind::Header(Header::NoPairs)),
            ("\"r\";\"c\";player", Kind::Header(Header::RowFirst)),
            ("x,y", Kind::Header(Header::ColumnFirst)),
            ("2... b2", Kind::Numbered(MoveNumber { number: 2, is_second: true })),
            ("0, 0 # a corner", Kind::Single),
            ("b2!", Kind::Single),
            ("1. 3", Kind::Numbered(MoveNumber { number: 1, is_second: false })),
            ("0\t1", Kind::TwoNumbers),
            ("player,cell", Kind::Words),
            ("04", Kind::Game),
            ("0,4,8", Kind::Game),
            ("a1 oops", Kind::Game),
        ] {
            assert_eq!(Line::new(&Passage::of(text), &notation).kind, kind, "{text}");
        }
    }
}
