//! Marks are resolved last, for the whole board: what a digit means depends on its company.

use super::Options;
use super::fault::{Fault, quote};
use super::marks::{Sign, Spelling};
use crate::{Cell, ErrorKind};

/// Without a fixed size to vouch for them, only this many cells may be numbered.
const KEYPAD: usize = 9;

/// What the `count` texts stand for, in the same order.
pub(super) fn resolve<'a>(
    texts: impl Iterator<Item = &'a str>,
    count: usize,
    options: &Options,
) -> Result<Vec<Cell>, Fault<'a>> {
    let mut seen = Survey::default();
    let mut cells = Vec::with_capacity(count);
    for (index, text) in texts.enumerate() {
        cells.push(match options.marks.sign(text).ok_or_else(|| not_a_mark(text, options))? {
            Sign::Letter(player) => {
                seen.letters = true;
                player.into()
            }
            Sign::Empty(spelling) => {
                seen.empty(text, spelling)?;
                Cell::Empty
            }
            Sign::Number(number) => {
                seen.number(text, number, index);
                Cell::numbered(number).unwrap_or_default()
            }
        });
    }
    let Some(first_number) = seen.first_number else { return Ok(cells) };

    let may_be_numbered = options.size.is_some() || count <= KEYPAD;
    let fills_board = seen.numbers == count && seen.stranger.is_some();
    let in_position = seen.misplaced.iter().any(Option::is_none);
    if may_be_numbered && in_position && seen.nonzero && (seen.letters || fills_board) {
        seen.empty(first_number, Spelling::Visible('#'))?;
        seen.doubtful.into_iter().for_each(|index| cells[index] = Cell::Empty);
        return Ok(cells);
    }
    if !seen.letters {
        if let Some(stranger) = seen.stranger {
            return Err(not_a_mark(stranger, options));
        }
        if let Some(zero) = seen.zero {
            seen.empty(zero, Spelling::Visible('0'))?;
        }
        return Ok(cells);
    }
    if !seen.nonzero {
        let error =
            ErrorKind::Ambiguous.because("`0` among letters may be an empty cell, or a typed O");
        let hint = "pass --marks 0,X,O if it is empty, or such as --marks .,X,0 if it is O";
        return Err(Fault::at(first_number, error.with_hint(hint)));
    }
    // Blame the cell at which the numbering that held the longest broke.
    let culprit = seen.misplaced.into_iter().flatten().max().map_or(first_number, |(_, text)| text);
    if !options.marks.is_mark(culprit) {
        return Err(not_a_mark(culprit, options));
    }
    let message = format!(
        "{} among letters may be a mark, or a free cell's number out of place",
        quote(culprit)
    );
    Err(Fault::at(culprit, ErrorKind::Ambiguous.because(message).with_hint(MARKS_HINT)))
}

const MARKS_HINT: &str = "name the marks with --marks EMPTY,X,O";

/// What a pass over the cells has met so far.
#[derive(Default)]
struct Survey<'a> {
    letters: bool,
    empty: Option<(Spelling, &'a str)>,
    numbers: usize,
    first_number: Option<&'a str>,
    zero: Option<&'a str>,
    nonzero: bool,
    /// The first number other than 0, 1 and 2.
    stranger: Option<&'a str>,
    /// The first number that is not its own position, counting from 0 and from 1.
    misplaced: [Option<(usize, &'a str)>; 2],
    /// Cells whose 1 or 2 could be their own position.
    doubtful: Vec<usize>,
}

impl<'a> Survey<'a> {
    fn empty(&mut self, text: &'a str, spelling: Spelling) -> Result<(), Fault<'a>> {
        let (known, example) = *self.empty.get_or_insert((spelling, text));
        if known == spelling {
            return Ok(());
        }
        let name =
            |text: &str| if text.trim().is_empty() { "a blank".to_owned() } else { quote(text) };
        let (one, other) = (name(example), name(text));
        let message =
            format!("both {one} and {other} may mean empty, or one may be a player's mark");
        Err(Fault::at(text, ErrorKind::Ambiguous.because(message).with_hint(MARKS_HINT)))
    }

    fn number(&mut self, text: &'a str, number: i64, index: usize) {
        self.numbers += 1;
        self.first_number.get_or_insert(text);
        self.nonzero |= number != 0;
        match Cell::numbered(number) {
            Some(Cell::Empty) => drop(self.zero.get_or_insert(text)),
            Some(_) if index < Cell::ALL.len() => self.doubtful.push(index),
            Some(_) => {}
            None => drop(self.stranger.get_or_insert(text)),
        }
        for (base, misplaced) in self.misplaced.iter_mut().enumerate() {
            if misplaced.is_none() && number != (index + base) as i64 {
                *misplaced = Some((index, text));
            }
        }
    }
}

fn not_a_mark<'a>(text: &'a str, options: &Options) -> Fault<'a> {
    let found = if text.trim().is_empty() { "a blank".to_owned() } else { quote(text) };
    let (expected, hint) = match options.marks.custom() {
        Some([empty, x, o]) => {
            let empty = if empty.trim().is_empty() { "nothing".to_owned() } else { quote(empty) };
            (
                format!("{empty}, {} or {}", quote(x), quote(o)),
                "these are the marks that --marks names",
            )
        }
        None => ("0, 1, 2, or X, O and an empty cell such as `.`".to_owned(), MARKS_HINT),
    };
    Fault::at(
        text,
        ErrorKind::Mark
            .because(format!("{found} is not a mark: expected {expected}"))
            .with_hint(hint),
    )
}
