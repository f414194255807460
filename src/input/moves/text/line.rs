//! What one line of text is to the games around it.

use super::header::Header;
use super::numbers::digit_string;
use super::tokens::{MoveNumber, Token, Tokens, Written, is_separator};
use crate::Notation;
use crate::input::moves::script::Flaw;
use crate::input::source::{Passage, inside_quotes};
use crate::input::text::classify;

pub(crate) struct MoveLine {
    /// Without its comment.
    pub passage: Passage,
    /// Where the part begins that has not been played.
    pub start: usize,
    pub role: LineRole,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LineRole {
    /// Spaces alone, or a code fence.
    Blank,
    /// Commas, semicolons or tabs alone.
    Separators,
    Comment,
    /// It ends in a colon, or is a tag of PGN.
    Title,
    Header(Header),
    Numbered(MoveNumber),
    /// One move, good or bad, or a result.
    Single,
    /// Several words, of which the first is no move.
    Words,
    Game,
}

impl MoveLine {
    pub fn new(whole: &Passage, notation: &Notation) -> Self {
        // The value of a tag may have a `#` or a URL in it.
        if is_tag(&whole.text) {
            return Self { passage: whole.clone(), start: 0, role: LineRole::Title };
        }
        let content = classify::without_comment(&whole.text, true);
        let has_comment = content.len() < whole.text.len();
        let passage = whole.part(0..content.len());
        let role = match role_of(&passage.text, notation) {
            LineRole::Blank if has_comment => {
                header_in_comment(&whole.text).map_or(LineRole::Comment, LineRole::Header)
            }
            LineRole::Separators if has_comment => LineRole::Comment,
            role => role,
        };
        Self { passage, start: 0, role }
    }

    pub fn text(&self) -> &str {
        &self.passage.text[self.start..]
    }

    pub fn has_moves(&self) -> bool {
        matches!(self.role, LineRole::Single | LineRole::Words | LineRole::Game)
    }

    /// The token of a line that has just one.
    pub fn only_token(&self) -> Option<Written<'_>> {
        if self.role == LineRole::Single { Tokens::new(self.text()).next() } else { None }
    }

    pub fn is_result(&self) -> bool {
        self.only_token().is_some_and(|only| only.may_be_result())
    }

    /// Whether it has no more than this many moves before any move number.
    pub fn fits(&self, room: usize) -> bool {
        let is_move = |written: &Written| {
            !matches!(written.token, Ok(Token::MoveNumber(_))) && !written.may_be_result()
        };
        Tokens::new(self.text()).take_while(is_move).nth(room).is_none()
    }
}

/// numpy writes its header as `# x,y`. Of the known names, only the axes change what is read.
fn header_in_comment(line: &str) -> Option<Header> {
    let header = Header::of(line.trim_start().strip_prefix('#')?)?;
    matches!(header, Header::Axes { .. }).then_some(header)
}

fn role_of(text: &str, notation: &Notation) -> LineRole {
    let mut tokens = Tokens::new(text).map(|written| written.token);
    let Some(first) = tokens.next() else {
        return if text.contains([',', ';', '\t']) {
            LineRole::Separators
        } else {
            LineRole::Blank
        };
    };
    if classify::is_fence(text) {
        return LineRole::Blank;
    }
    if text.trim_end_matches(is_separator).ends_with(':') {
        return LineRole::Title;
    }
    if let Some(header) = Header::of(text) {
        return LineRole::Header(header);
    }
    match (first, tokens.next()) {
        (Ok(Token::MoveNumber(number)), _) => LineRole::Numbered(number),
        _ if digit_string(text, notation).is_some() => LineRole::Game,
        (Err(Flaw::Several | Flaw::ManyNumbers), _) => LineRole::Game,
        (_, None) => LineRole::Single,
        (Err(Flaw::NotAMove), Some(Err(_))) => LineRole::Words,
        _ => LineRole::Game,
    }
}

/// Whether a text is like `[Event "club"]`. The tag `FEN` gives a start, which must not be lost.
pub(crate) fn is_tag(text: &str) -> bool {
    let inside = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let Some((name, value)) = inside.and_then(|inside| inside.split_once(' ')) else {
        return false;
    };
    let is_name = name.matches(char::is_alphabetic).count() > 1
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name && name != "FEN" && inside_quotes(value.trim()).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn each_line_has_its_role() {
        use LineRole::*;

        let notation = Notation::new(&crate::Game::new(Rules::TIC_TAC_TOE).unwrap());
        for (text, role) in [
            (" , ;", Separators),
            ("```text", Blank),
            ("# game 1", Comment),
            ("Game 1:", Title),
            ("[Site \"club # 2\"]", Title),
            ("Move", Header(super::Header::Move)),
            ("2... b2", Numbered(MoveNumber { number: 2, is_second: true })),
            ("0, 0 # a corner", Single),
            ("b2!", Single),
            ("1. 3", Numbered(MoveNumber { number: 1, is_second: false })),
            ("player,cell", Words),
            ("04", Game),
            ("0,4,8", Game),
            ("a1 oops", Game),
        ] {
            assert_eq!(MoveLine::new(&Passage::of(text), &notation).role, role, "{text}");
        }
    }
}
