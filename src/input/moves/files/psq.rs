//! The `.psq` files of Piskvork and Gomocup.
//!
//! ```text
//! Piskvorky 20x15, 11:11, 0    the width and the height
//! 10,8,4500                    a move: its column and row from 1, and perhaps its time
//! ONE.zip                      perhaps the names of two engines,
//! TWO.zip
//! -1                           an error code,
//! 1,Renju2                     a result, which names an engine and so is of no use, and the tournament
//! ```

use super::{rule, size_of};
use crate::input::PSQ_SIGNATURE;
use crate::input::moves::script::{FileRule, Listener, Setup, Start};
use crate::input::moves::text::atom::is_digits;
use crate::input::records::Tags;
use crate::input::source::{Fault, Source, quote};
use crate::{Board, Error, ErrorKind, Notation, Place, Size};

/// What a line below the header is.
#[derive(Clone, Copy, PartialEq)]
enum PsqLine<'a> {
    Move(Place),
    EngineName,
    ErrorCode,
    Result { tournament: &'a str },
}

/// Tells the game of one file. Files that were joined hold one after another.
pub(crate) fn tell_next(
    source: &mut Source,
    setup: &Setup,
    listener: &mut dyn Listener,
) -> Option<Result<(), Error>> {
    source.byte(0)?;
    listener.note_record(source.line, Tags::default());
    // The rule comes last, so the whole file is read first.
    let mut end = source.line_end(0);
    while source.byte(end).is_some() && !source.has_at(end + 1, PSQ_SIGNATURE) {
        end = source.line_end(end + 1);
    }
    let told = match source.take_overflow() {
        Some(error) => Err(error),
        None => {
            let text = &source.window()[..end];
            tell(text, setup, listener).map_err(|fault| fault.located(text, source.line))
        }
    };
    source.consume(end);
    source.skip_line();
    Some(told)
}

fn tell(text: &str, setup: &Setup, listener: &mut dyn Listener) -> Result<(), Fault> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let size = size_in(lines.next().unwrap_or_default())?;
    let mut moves = Vec::new();
    let mut rule = FileRule::Unsaid;
    let mut above = None;
    for text in lines {
        let line = parse(text, above)?;
        match line {
            PsqLine::Move(place) => moves.push((text, place)),
            PsqLine::Result { tournament } => rule = rule::within(tournament),
            PsqLine::EngineName | PsqLine::ErrorCode => {}
        }
        above = Some(line);
    }
    if let Some(key) = &setup.options.required_key {
        let why = format!("a .psq file has no keys, and so nothing under {}", quote(key));
        return Err(ErrorKind::Syntax.because(why).into());
    }
    listener.start_at(Start::File { board: Board::new(size), rule, may_be_go: false })?;
    listener.read_as(Notation::for_size(size).with_one_based(true).with_by_column(true));
    moves.into_iter().try_for_each(|(text, place)| listener.take(text, Ok(place.into())))
}

fn size_in(header: &str) -> Result<Size, Fault> {
    let mut words = header.split([' ', ',']).filter(|word| !word.is_empty());
    let sides = words.nth(1).and_then(|size| size.split_once('x'));
    match sides.and_then(|(columns, rows)| size_of(columns, rows)) {
        Some(size) => Ok(size?),
        None => Err(Fault::new(header, ErrorKind::Syntax, "the header has no size such as 20x20")),
    }
}

/// A line that is nothing that may stand here could be a damaged move, and so is an error.
fn parse<'a>(text: &'a str, above: Option<PsqLine>) -> Result<PsqLine<'a>, Fault> {
    let fields: Vec<_> = text.split(',').take(4).map(str::trim).collect();
    let is_among_moves = matches!(above, None | Some(PsqLine::Move(_)));
    let is_below_code = above == Some(PsqLine::ErrorCode);
    let line = match (&fields[..], place(&fields)) {
        _ if matches!(above, Some(PsqLine::Result { .. })) => None,
        (_, Some(place)) if is_among_moves => Some(PsqLine::Move(place)),
        (&[result, tournament], _)
            if is_digits(result)
                && (is_below_code || (tournament.len() > 2 && is_name(tournament))) =>
        {
            Some(PsqLine::Result { tournament })
        }
        (["0" | "15" | "-1" | "-2"], _) => Some(PsqLine::ErrorCode),
        ([code], _) if !is_among_moves && code.parse::<i32>().is_ok() => Some(PsqLine::ErrorCode),
        _ => is_name(text).then_some(PsqLine::EngineName),
    };
    line.ok_or_else(|| {
        let why = if is_among_moves {
            format!("expected COLUMN,ROW,TIME, found {}", quote(text))
        } else {
            format!("{} comes after a line that ended the moves", quote(text))
        };
        Fault::new(text, ErrorKind::Syntax, why)
    })
}

fn place(fields: &[&str]) -> Option<Place> {
    let [column, row, time @ ..] = fields else { return None };
    let has_time =
        matches!(time, [] | [""]) || matches!(time, [time] if time.parse::<f64>().is_ok());
    has_time.then_some(Place::Pair(column.parse().ok()?, row.parse().ok()?))
}

/// Whether a text has letters, and no field that is a number.
fn is_name(text: &str) -> bool {
    let has_number = text.split([',', ';', '\t']).any(|field| is_digits(field.trim()));
    let begins_with_number = text.split_whitespace().next().is_some_and(is_digits);
    text.contains(char::is_alphabetic) && !has_number && !begins_with_number
}

#[cfg(test)]
mod tests {
    use crate::Rules;
    use crate::input::moves::testing::assert_games;

    #[test]
    fn the_moves_end_where_the_footer_begins() {
        assert_games(
            Rules::TIC_TAC_TOE,
            &[
                (
                    "Piskvorky 10x5, 11:11, 0\r\n10,1,0\r\n1,2\r\na.zip\r\nb.zip\r\n-1\r\n2,7\r\n",
                    "X9 O10",
                ),
                ("Piskvorky 5x5, 0\n1,1,0\n0\nPiskvorky 6x6, 0\n1,2,0\n1,Freestyle", "X0 | X6"),
                ("Piskvorky 5x5, 0\n1,1,0\n1,1,0\n-1\nPiskvorky 5x5, 0\n", "cell-taken | "),
                ("Piskvorky 5x5, 0\n6,1,0", "off-board"),
                ("Piskvorky 5x5, 0\n1,1,0\n2,x,0\n-1", "syntax"),
                ("Piskvorky 5x5, 0\n1,1,0\noops\n2,2,0", "syntax"),
                ("Piskvorky\n1,1,0", "syntax"),
                ("Piskvorky 5x5, 0\n1;1;5\n3;1;5", "syntax"),
                ("Piskvorky 5x5, 0\n1,1,0\nl,2,5\n-1", "syntax"),
                ("Piskvorky 5x5, 0\n1,1,0\n2", "syntax"),
                ("\u{FEFF}Piskvorky 5x5, 0\n1,1\n-1\n\u{FEFF}Piskvorky 5x5, 0\n2,1\n-1", "X0 | X1"),
            ],
        );
    }
}
