//! Whether a cluster of lines is a board, a bad board, or neither.

use super::candidate::{Candidate, Look, Setting};
use crate::input::Options;
use crate::input::records::Entry;
use crate::input::source::Passage;
use crate::input::text::grid;
use crate::{Board, Error, ErrorKind, Size};

/// What the text reader makes of some lines.
struct Attempt {
    board: Result<Board, Error>,
    bodies: Vec<Passage>,
}

pub(super) fn entry(lines: &[Candidate], size: Size, options: &Options) -> Option<Entry> {
    let rows: Vec<_> = lines.iter().filter(|line| line.is_row()).collect();
    let fewest = size.rows.min(2);
    if rows.len() < fewest || rows.iter().all(|row| row.setting == Setting::InSentence) {
        return None;
    }
    if rows.iter().filter(|row| row.has_twin && !row.is_header()).count() >= fewest {
        let error = ErrorKind::Ambiguous.because("two grids stand side by side");
        let error = error.with_hint("--find needs one below the other");
        return Some(Entry::new(rows[0].body.line, Err(error)));
    }

    let mut attempt = Attempt::of(lines, options)?;
    // A last row of `0 1 2` may be a footer, and the first row is then no stray.
    let may_have_footer = rows[0].is_firm()
        && rows[rows.len() - 1].shape.look == Look::CountingMarks
        && attempt.board.as_ref().is_err_and(|error| error.kind() == ErrorKind::Ambiguous);
    if attempt.board.is_err() && !may_have_footer {
        let mended = without_divider(lines, options).or_else(|| without_strays(lines, options));
        attempt = mended.unwrap_or(attempt);
    }
    // Lines that merely look like rows are no bad board.
    let firm_rows = rows.iter().filter(|row| row.is_firm()).count();
    if attempt.board.is_err() && firm_rows < 2 {
        return None;
    }
    Some(Entry::shown(&attempt.bodies, attempt.board, &options.marks))
}

impl Attempt {
    fn of(lines: &[Candidate], options: &Options) -> Option<Self> {
        let bodies: Vec<_> = lines.iter().map(|line| line.body.clone()).collect();
        let texts: Vec<_> = bodies.iter().map(|body| &*body.text).collect();
        let board = grid::board(&texts, None, options)?.map_err(|fault| fault.among(&bodies));
        Some(Self { board, bodies })
    }
}

/// The board that is left without the rules below it, which may pass for a frame or for a row.
fn without_divider(lines: &[Candidate], options: &Options) -> Option<Attempt> {
    let end = lines.iter().rposition(Candidate::is_row)? + 1;
    if end == lines.len() {
        return None;
    }
    Attempt::of(&lines[..end], options).filter(|attempt| attempt.board.is_ok())
}

/// The board that is left without a score or a list of free cells right above or below it.
fn without_strays(lines: &[Candidate], options: &Options) -> Option<Attempt> {
    let rows: Vec<_> = (0..lines.len()).filter(|&index| lines[index].is_row()).collect();
    let [first, second, _, ..] = rows[..] else { return None };
    let [.., before_last, last] = rows[..] else { return None };
    let start = if is_stray(&lines[first], &lines[second]) { first + 1 } else { 0 };
    let end = if is_stray(&lines[last], &lines[before_last]) { last } else { lines.len() };
    let parts = [&lines[start..], &lines[..end], &lines[start..end]].into_iter();
    parts.filter_map(|part| Attempt::of(part, options)).find(|attempt| attempt.board.is_ok())
}

/// Whether a row is so unlike the one beside it that it may be no row at all.
fn is_stray(row: &Candidate, neighbour: &Candidate) -> bool {
    is_caption(row, neighbour) || is_score(row, neighbour)
}

/// `Free: 3 5 9` is introduced in its own way, and has no marks of a row to make up for that.
fn is_caption(row: &Candidate, neighbour: &Candidate) -> bool {
    if row.shape.has_letters && row.shape.is_exact == neighbour.shape.is_exact {
        return false;
    }
    row.prefix_words != neighbour.prefix_words
        || (row.setting == Setting::InSentence && neighbour.setting != Setting::InSentence)
}

/// `3 5 9` beside `X O .` is not written in the board's marks.
fn is_score(row: &Candidate, neighbour: &Candidate) -> bool {
    !row.is_firm() && neighbour.is_firm() && !neighbour.shape.has_numbers
}
