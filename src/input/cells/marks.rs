//! What one cell's text stands for.

use std::borrow::Cow;
use std::sync::LazyLock;

use crate::input::source::unquoted;
use crate::{Cell, Error, ErrorKind, Player};

/// The texts of some cells.
pub(crate) trait Texts<'a>: Iterator<Item = &'a str> + Clone {}

impl<'a, I: Iterator<Item = &'a str> + Clone> Texts<'a> for I {}

/// How cells are spelled. The default takes all the usual ways: `0`, `1`, `2`; `.`, `X`, `O`;
/// `null`, emoji and so on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// Indexed by `Cell as usize`.
    custom: Option<[String; 3]>,
}

/// What a cell's text could mean, before the rest of the board is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    /// A player's mark that is not a number of the usual three.
    Letter(Player),
    /// 0, 1 or 2, a cell's own position, or a mistake.
    Number(i64),
    Empty(Spelling),
}

impl Sign {
    /// `None` for a number other than 0, 1 and 2.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Letter(player) => Some(player.into()),
            Self::Number(number) => Cell::numbered(number),
            Self::Empty(_) => Some(Cell::Empty),
        }
    }
}

/// A board spells empty one way only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// A blank, `null`, `None`, `NaN` or `NA`.
    Nothing,
    /// Known by its first character, in lower case.
    Visible(char),
}

impl Marks {
    /// These three and no others, though an empty cell may still show its number. With `""` for `empty`, an empty cell is nothing: a blank, `null`,
    /// `None`, `NaN` or `NA`. With `" "`, each character of a bare row is a cell, spaces too.
    ///
    /// Fails if two are the same, or a player's is blank.
    pub fn new(empty: &str, x: &str, o: &str) -> Result<Self, Error> {
        let [visible, x, o] = [empty, x, o].map(|mark| bare(mark).into_owned());
        let alike = |a: &str, b: &str| a == b || (integer(a).is_some() && integer(a) == integer(b));
        let are_distinct = !alike(&x, &o) && !alike(&visible, &x) && !alike(&visible, &o);
        if x.is_empty() || o.is_empty() || !are_distinct {
            let why = "the three marks must differ, and X and O cannot be blank";
            return Err(ErrorKind::Mark.because(why));
        }
        let empty = if visible.is_empty() && !empty.is_empty() { " ".to_owned() } else { visible };
        Ok(Self { custom: Some([empty, x, o]) })
    }

    pub(crate) fn custom(&self) -> Option<&[String; 3]> {
        self.custom.as_ref()
    }

    pub(crate) fn space_is_empty(&self) -> bool {
        self.custom().is_some_and(|[empty, ..]| empty == " ")
    }

    /// Whether `--marks` has taken a character that would otherwise be punctuation.
    pub(crate) fn claims(&self, character: char) -> bool {
        self.custom().is_some_and(|marks| marks.iter().any(|mark| mark.starts_with(character)))
    }

    #[inline(always)]
    pub(crate) fn sign(&self, cell: &str) -> Option<Sign> {
        match (self.custom(), cell.as_bytes()) {
            (None, &[byte @ 0..128]) => SIGNS_OF_ASCII[usize::from(byte)],
            (None, _) => usual_sign(&bare(cell)),
            (Some(marks), _) => custom_sign(marks, &bare(cell)),
        }
    }

    /// What the text stands for by itself.
    pub(crate) fn cell(&self, text: &str) -> Option<Cell> {
        self.sign(text)?.cell()
    }

    /// Whether the text is a mark wherever it stands.
    pub(crate) fn is_mark(&self, cell: &str) -> bool {
        self.cell(cell).is_some()
    }

    /// Whether the text is a player's mark, and not the digit 1 or 2.
    pub(crate) fn is_letter(&self, cell: &str) -> bool {
        matches!(self.sign(cell), Some(Sign::Letter(_)))
    }

    /// Whether the text is at home in a board, if not in this one: a mark or any number.
    #[inline]
    pub(crate) fn is_cell_like(&self, cell: &str) -> bool {
        self.sign(cell).is_some() || (has_digit(cell) && is_number(cell.trim()))
    }
}

/// Nearly every cell is one character.
static SIGNS_OF_ASCII: LazyLock<[Option<Sign>; 128]> = LazyLock::new(|| {
    std::array::from_fn(|code| usual_sign(char::from(code as u8).encode_utf8(&mut [0; 4]).trim()))
});

fn usual_sign(mark: &str) -> Option<Sign> {
    let visible = |first| Some(Sign::Empty(Spelling::Visible(first)));
    match mark {
        "X" | "x" | "❌" => Some(Sign::Letter(Player::X)),
        "O" | "o" | "⭕" => Some(Sign::Letter(Player::O)),
        "." | "_" | "-" | "*" | "+" | "·" | "⬜" => visible(mark.chars().next()?),
        "b" | "B" => visible('b'),
        _ if mark.eq_ignore_ascii_case("empty") => visible('e'),
        _ if is_nothing(mark) => Some(Sign::Empty(Spelling::Nothing)),
        _ if mark.bytes().all(|byte| byte.is_ascii_alphabetic()) => None,
        _ => integer(mark).map(Sign::Number).or_else(|| usual_sign(variant(mark)?)),
    }
}

fn custom_sign(marks: &[String; 3], text: &str) -> Option<Sign> {
    let find = |same: &dyn Fn(&str) -> bool| (0..3).find(|&index| same(&marks[index]));
    let blank = marks[Cell::Empty as usize].trim().is_empty();
    // Exact matches go first, so that marks may differ in letter case alone.
    let index = find(&|mark| mark == text)
        .or_else(|| find(&|mark| mark.to_lowercase() == text.to_lowercase()))
        .or_else(|| integer(text).and_then(|number| find(&|mark| integer(mark) == Some(number))))
        .or_else(|| (blank && is_nothing(text)).then_some(Cell::Empty as usize));
    match index.map(|index| Cell::ALL[index].player()) {
        Some(Some(player)) => Some(Sign::Letter(player)),
        Some(None) if blank => Some(Sign::Empty(Spelling::Nothing)),
        Some(None) => Some(Sign::Empty(Spelling::Visible('.'))),
        None => custom_sign(marks, variant(text)?),
    }
}

pub(crate) fn is_nothing(mark: &str) -> bool {
    match mark.len() {
        0 => true,
        2 => mark.eq_ignore_ascii_case("na"),
        3 => mark.eq_ignore_ascii_case("nan"),
        4 => ["null", "none", "<na>"].iter().any(|word| mark.eq_ignore_ascii_case(word)),
        _ => false,
    }
}

/// The `X` of `Cell::X`, `Cell.X` or `<Cell.X: 1>`. A row such as `XOX.X` names no type, and nor does
/// a sentence.
fn variant(text: &str) -> Option<&str> {
    let path = text
        .strip_prefix('<')
        .and_then(|rest| rest.split_once(": "))
        .map_or(text, |(path, _)| path);
    let last_sign = path.bytes().rposition(|byte| byte == b':' || byte == b'.')?;
    let (owner, name) = path.split_at(last_sign + 1);
    let letters = owner.chars().filter(|c| c.is_alphabetic() && !"XOBxob".contains(*c));
    let mut names = owner.strip_suffix("::").or(owner.strip_suffix('.'))?.split(['.', ':']);
    let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_type = names.all(is_name) && !owner.contains("..") && letters.count() >= 3;
    (is_type && name.starts_with(char::is_alphabetic)).then_some(name)
}

/// A cell without its padding, quotes, box (`[X]`) or emoji variation selector.
#[inline]
pub(crate) fn bare(cell: &str) -> Cow<'_, str> {
    // Most cells begin with no quote or bracket, and have nothing to trim.
    if matches!(cell.as_bytes(), [b'('..=b'Z' | b'_'..=b'z', .., b'!'..=b'~'] | [b'!'..=b'~']) {
        return cell.into();
    }
    unwrapped(cell)
}

fn unwrapped(cell: &str) -> Cow<'_, str> {
    let cell = trim(cell);
    let boxed = cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    match unquoted(cell) {
        Some(Cow::Borrowed(inner)) => trim(inner).into(),
        Some(Cow::Owned(inner)) => inner.trim().trim_matches(is_invisible).to_owned().into(),
        None => boxed.map_or(cell, trim).into(),
    }
}

fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c))
}

/// Variation selectors and the keycap, which belong to the character before them.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(character, '\u{FE0E}' | '\u{FE0F}' | '\u{20E3}')
}

pub(crate) fn is_number(text: &str) -> bool {
    has_digit(text) && text.parse::<f64>().is_ok()
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// The whole number that `1`, `1.`, `1.0` or `1e+00` spells, with no rounding.
/// `01` is no number: it is two cells.
pub(crate) fn integer(text: &str) -> Option<i64> {
    /// An `f64` holds any number of so many digits exactly.
    const EXACT_DIGITS: usize = 15;
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    if !matches!(unsigned.as_bytes(), [b'0'] | [b'0', b'.' | b'e' | b'E', ..] | [b'1'..=b'9', ..]) {
        return None;
    }
    if let Ok(whole) = text.parse() {
        return Some(whole);
    }
    let number: f64 = text.parse().ok()?;
    let digits = unsigned.split(['e', 'E']).next()?.trim_matches(['0', '.']);
    let is_exact =
        digits.len() <= EXACT_DIGITS && number.abs() < 1e15 && (number != 0.0 || digits.is_empty());
    (is_exact && number.fract() == 0.0).then_some(number as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    const X: Option<Sign> = Some(Sign::Letter(Player::X));
    const O: Option<Sign> = Some(Sign::Letter(Player::O));
    const NOTHING: Option<Sign> = Some(Sign::Empty(Spelling::Nothing));

    fn assert_signs(marks: &Marks, cases: &[(&[&str], Option<Sign>)]) {
        for (texts, expected) in cases {
            for text in *texts {
                assert_eq!(marks.sign(text), *expected, "`{text}`");
            }
        }
    }

    #[test]
    fn the_usual_spellings() {
        assert_signs(
            &Marks::default(),
            &[
                (&["X", "x", " X ", "'x'", "\"X\"", "[X]", "❌", "Cell::X", "\"\\u0058\""], X),
                (&["O", "o", "⭕", "⭕\u{FE0F}", "Player.O", "<Player.O: 2>"], O),
                (&["", " ", "''", "\" \"", "null", "None", "NaN", "NA", "<NA>"], NOTHING),
                (&["b", "B"], Some(Sign::Empty(Spelling::Visible('b')))),
                (&["1", "1.", "1.0", "1e+00", "10e-1", "\"1\""], Some(Sign::Number(1))),
                (&["-1", "-1.0"], Some(Sign::Number(-1))),
                (
                    &[
                        "Q",
                        "XO",
                        "01",
                        "1.5",
                        "1e400",
                        "1e-400",
                        "1.00000000000000000001",
                        "XOX.X",
                        "true",
                        "\"",
                    ],
                    None,
                ),
            ],
        );
    }

    #[test]
    fn named_marks_replace_the_usual_ones() {
        let signed = Marks::new("", "1", "-1").unwrap();
        assert_signs(
            &signed,
            &[(&["1", "1.0"], X), (&["-1", "'-1'"], O), (&["null"], NOTHING), (&["0", "X"], None)],
        );
        assert_signs(&Marks::new(".", "R", "Y").unwrap(), &[(&["R", "r"], X), (&[""], None)]);
        assert_signs(&Marks::new(".", "a", "A").unwrap(), &[(&["a"], X), (&["A"], O)]);
    }
}
