//! The `.psq` files of Piskvork and Gomocup.
//!
//! ```text
//! Piskvorky 20x15, 11:11, 0    the width and the height
//! 10,8,4500                    a move: its column and row from 1, and perhaps its time
//! ONE.zip                      perhaps the names of two engines,
//! TWO.zip
//! -1                           an error code,
//! 1,Freestyle                  and a result, which names an engine and so is of no use
//! ```

use super::game_file;
use super::playback::{Outcome, Playback, Replay};
use super::step::is_digits;
use super::tokens::Written;
use crate::input::source::{Fault, Source, quote};
use crate::{Board, Error, ErrorKind, Place};

const SIGNATURE: &[u8] = b"Piskvorky";

pub(super) fn is_next(source: &mut Source) -> bool {
    (0..).zip(SIGNATURE).all(|(at, &byte)| source.byte(at) == Some(byte))
}

/// Plays the game of one file. Files that were joined hold one after another.
pub(super) fn next_game(source: &mut Source, replay: &mut Replay) -> Option<Result<(), Error>> {
    let mut part = Part::Header;
    let mut played = Ok(());
    replay.playback.line = source.line;
    while part == Part::Header || !is_next(source) {
        let line = match source.first_line() {
            Some(Ok(line)) => line,
            Some(Err(error)) => return Some(Err(error)),
            None if part == Part::Header => return None,
            None => break,
        };
        source.skip_line();
        let text = line.text.trim();
        if played.is_ok() && !text.is_empty() {
            played = read_line(text, &mut part, replay)
                .map_err(|fault| fault.located(&line.text, line.line));
        }
    }
    Some(played)
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Header,
    Moves,
    Names,
    /// The error code has come, so the next line is the result.
    Result,
}

fn read_line(text: &str, part: &mut Part, replay: &mut Replay) -> Outcome {
    let fields: Vec<_> = text.split(',').take(4).map(str::trim).collect();
    match (*part, place(&fields)) {
        (Part::Header, _) => {
            *part = Part::Moves;
            header(text, replay.playback)
        }
        (Part::Moves, Some(place)) => replay.step(Written::step(text, Ok(place.into()))),
        (Part::Result, None) => Ok(()),
        (Part::Result, Some(_)) if fields.len() == 2 => Ok(()),
        (_, None) if !is_damaged_move(&fields) => {
            *part = if text.parse::<i32>().is_ok() { Part::Result } else { Part::Names };
            Ok(())
        }
        (Part::Moves, None) => {
            Err(replay.playback.fault(text, ErrorKind::Syntax.because("expected COLUMN,ROW,TIME")))
        }
        _ => Err(Fault::new(
            text,
            ErrorKind::Syntax,
            format!("{} comes after a line that ended the moves", quote(text)),
        )),
    }
}

fn header(text: &str, playback: &mut Playback) -> Outcome {
    let sides = text
        .split([' ', ','])
        .filter(|word| !word.is_empty())
        .nth(1)
        .and_then(|size| size.split_once('x'));
    let no_size = || Fault::new(text, ErrorKind::Syntax, "the header has no size such as 20x20");
    let size =
        sides.and_then(|(columns, rows)| game_file::size(columns, rows)).ok_or_else(no_size)??;
    game_file::start(&Board::new(size), false, playback)?;
    playback.notation = playback.notation.with_one_based(true).with_by_column(true);
    Ok(())
}

fn place(fields: &[&str]) -> Option<Place> {
    match fields {
        [column, row] | [column, row, _] => {
            Some(Place::Pair(column.parse().ok()?, row.parse().ok()?))
        }
        _ => None,
    }
}

/// Whether a line that is no move begins as one does, and is no result either.
fn is_damaged_move(fields: &[&str]) -> bool {
    match fields {
        [first, tournament] => is_digits(first) && !tournament.starts_with(char::is_alphabetic),
        [first, _, _, ..] => is_digits(first),
        _ => false,
    }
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
            ],
        );
    }
}
