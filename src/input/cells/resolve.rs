//! Marks are resolved last, for the whole board: what a digit means depends on its company.

use super::marks::{Marks, Sign, Spelling, Texts, bare, integer};
use super::naming;
use crate::input::Options;
use crate::input::source::{Fault, quote};
use crate::{Cell, ErrorKind};

/// Without a fixed size to vouch for them, only this many cells may be numbered.
const KEYPAD: usize = 9;
/// The numbers of a keyboard's pad, in reading order.
const NUMBER_PAD: [i64; KEYPAD] = [7, 8, 9, 4, 5, 6, 1, 2, 3];

/// What the texts stand for, in the same order.
pub(crate) fn resolve<'a>(texts: impl Texts<'a>, options: &Options) -> Result<Vec<Cell>, Fault> {
    let marks = &options.marks;
    by_signs(texts.clone(), options).or_else(|fault| match marks.custom() {
        Some(_) => {
            [0, 1].into_iter().find_map(|base| numbered(texts.clone(), base, marks)).ok_or(fault)
        }
        None => Err(match naming::hint(texts) {
            Some(hint) => fault.with_hint(hint),
            None if fault.error.kind() == ErrorKind::Mark => fault.with_hint(naming::TOO_MANY),
            None => fault,
        }),
    })
}

/// The cells of a board with named marks, if each empty one shows a number that is no mark.
fn numbered<'a>(texts: impl Texts<'a>, base: i64, marks: &Marks) -> Option<Vec<Cell>> {
    let numbers = base..base + texts.clone().count() as i64;
    let mut mark_numbers = marks.custom()?[1..].iter().filter_map(|mark| integer(mark));
    if mark_numbers.any(|number| numbers.contains(&number)) {
        return None;
    }
    let cell = |(text, number)| match marks.sign(text) {
        Some(Sign::Letter(player)) => Some(player.into()),
        _ => (integer(&bare(text)) == Some(number)).then_some(Cell::Empty),
    };
    texts.zip(numbers).map(cell).collect()
}

fn by_signs<'a>(texts: impl Texts<'a>, options: &Options) -> Result<Vec<Cell>, Fault> {
    let mut cells = Vec::with_capacity(options.area().unwrap_or(0));
    let mut empty = EmptySpelling::default();
    let mut has_letters = false;
    let mut has_numbers = false;
    let mut plain_digits = 0;
    for text in texts.clone() {
        let sign = options.marks.sign(text).ok_or_else(|| not_a_mark(text, options))?;
        match sign {
            Sign::Letter(_) => has_letters = true,
            Sign::Empty(spelling) => empty.note(text, spelling)?,
            Sign::Number(0..=2) => {
                has_numbers = true;
                plain_digits += 1;
            }
            Sign::Number(_) => has_numbers = true,
        }
        cells.push(sign.cell().unwrap_or_default());
    }
    if !has_numbers || plain_digits == cells.len() {
        return Ok(cells);
    }
    let numbers = texts.enumerate().filter_map(|(index, text)| match options.marks.sign(text) {
        Some(Sign::Number(value)) => Some(Number { index, text, value }),
        _ => None,
    });
    settle_numbers(numbers, has_letters, empty, &mut cells, options)?;
    Ok(cells)
}

/// A cell that holds a number.
#[derive(Clone, Copy)]
struct Number<'a> {
    index: usize,
    text: &'a str,
    value: i64,
}

/// The numbers may be marks, or the positions of free cells.
fn settle_numbers<'a>(
    numbers: impl Iterator<Item = Number<'a>> + Clone,
    has_letters: bool,
    mut empty: EmptySpelling<'a>,
    cells: &mut [Cell],
    options: &Options,
) -> Result<(), Fault> {
    let Some(first) = numbers.clone().next() else { return Ok(()) };
    let stranger = numbers.clone().find(|number| Cell::numbered(number.value).is_none());
    let are_all_zero = numbers.clone().all(|number| number.value == 0);
    // The first number that is not its cell's own position, counting from 0 and from 1.
    let misplaced = [0, 1]
        .map(|base| numbers.clone().find(|number| number.value != (number.index + base) as i64));

    let may_be_numbered = options.size.is_some() || cells.len() <= KEYPAD;
    let are_like_pad = cells.len() == KEYPAD
        && numbers.clone().all(|number| number.value == NUMBER_PAD[number.index]);
    let are_in_place = are_like_pad || misplaced.iter().any(Option::is_none);
    let are_positions = may_be_numbered && !are_all_zero && are_in_place;
    let fill_board = stranger.is_some() && numbers.clone().count() == cells.len();
    if are_positions && (has_letters || fill_board) {
        numbers.for_each(|number| cells[number.index] = Cell::Empty);
        return empty.note(first.text, Spelling::Visible('#'));
    }
    if !has_letters {
        return match (stranger, numbers.clone().find(|number| number.value == 0)) {
            (Some(stranger), _) => Err(not_a_mark(stranger.text, options)),
            (None, Some(zero)) => empty.note(zero.text, Spelling::Visible('0')),
            (None, None) => Ok(()),
        };
    }
    if are_all_zero {
        let why = "`0` among letters may be an empty cell, or a typed O";
        return Err(Fault::new(first.text, ErrorKind::Ambiguous, why));
    }
    // Blame the cell at which the numbering that held the longest broke.
    let culprit = misplaced.into_iter().flatten().max_by_key(|number| number.index);
    let culprit = culprit.unwrap_or(first).text;
    if !options.marks.is_mark(culprit) {
        return Err(not_a_mark(culprit, options));
    }
    let shown = quote(culprit);
    let why = format!("{shown} among letters may be a mark, or a free cell's number out of place");
    Err(Fault::new(culprit, ErrorKind::Ambiguous, why))
}

/// The way this board spells empty, with an example, once a cell has shown it.
#[derive(Default)]
struct EmptySpelling<'a>(Option<(Spelling, &'a str)>);

impl<'a> EmptySpelling<'a> {
    fn note(&mut self, text: &'a str, spelling: Spelling) -> Result<(), Fault> {
        let (known, example) = *self.0.get_or_insert((spelling, text));
        if known == spelling {
            return Ok(());
        }
        let one = name(example);
        let other = name(text);
        let why = format!("both {one} and {other} may mean empty, or one may be a player's mark");
        Err(Fault::new(text, ErrorKind::Ambiguous, why))
    }
}

fn name(cell: &str) -> String {
    if cell.trim().is_empty() { "a blank".to_owned() } else { quote(cell) }
}

fn not_a_mark(text: &str, options: &Options) -> Fault {
    let expected = match options.marks.custom() {
        Some([empty, x, o]) => format!("{}, {} or {}", name(empty), name(x), name(o)),
        None => "0, 1, 2, or X, O and an empty cell such as `.`".to_owned(),
    };
    let why = format!("{} is not a mark: expected {expected}", name(text));
    Fault::new(text, ErrorKind::Mark, why)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_may_be_numbered_beside_named_marks_that_are_no_such_number() {
        let read = |texts: &str, x, o| {
            let options = Options::new(None).with_marks(Marks::new("", x, o).unwrap());
            let cells = resolve(texts.split(','), &options).ok()?;
            Some(cells.iter().map(Cell::to_string).collect::<String>())
        };
        assert_eq!(read("X,0,3,4", "X", "0").as_deref(), Some("XO.."));
        assert_eq!(read("0,R,2,Y", "R", "Y").as_deref(), Some(".X.O"));
        assert_eq!(read("0,X,2,3", "X", "0"), None);
        assert_eq!(read("1,2,3,4", "1", "2"), None);
    }

    #[test]
    fn a_digit_means_what_its_company_shows() {
        let cases = [
            ("1,2,0,0", Ok("XO..")),
            ("1,2,null,null", Ok("XO..")),
            ("X,2,O,4", Ok("X.O.")),
            ("0,X,2,O", Ok(".X.O")),
            ("1,2,3,4", Ok("....")),
            ("X,8,9,4,O,6,1,2,3", Ok("X...O....")),
            ("X,0,0,O", Err(ErrorKind::Ambiguous)),
            ("X,1,1,O", Err(ErrorKind::Ambiguous)),
            ("0,1,null,2", Err(ErrorKind::Ambiguous)),
            ("X,.,_,O", Err(ErrorKind::Ambiguous)),
            ("X,2,.,O", Err(ErrorKind::Ambiguous)),
            ("0,1,3,2", Err(ErrorKind::Mark)),
            ("X,Q,.,O", Err(ErrorKind::Mark)),
        ];
        for (texts, expected) in cases {
            let found = resolve(texts.split(','), &Options::new(None))
                .map(|cells| cells.iter().map(Cell::to_string).collect::<String>())
                .map_err(|fault| fault.error.kind());
            assert_eq!(found, expected.map(str::to_owned), "{texts}");
        }
    }
}
