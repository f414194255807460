//! Which lines make up one grid. Nothing here consumes a piece.

use super::damage;
use super::line::TextLine;
use super::pieces::{Obstacle, Pieces};
use crate::input::source::Passage;
use crate::input::text::classify::Kind;
use crate::input::text::grid;
use crate::input::{MAX_FRAMED_SIDE, Options};
use crate::{Board, Error, ErrorKind};

/// Lines that follow one another, comments aside.
#[derive(Clone, Default)]
pub(super) struct Run {
    /// The prose right above them.
    pub heading: Option<TextLine>,
    pub lines: Vec<TextLine>,
    /// How many of them are not rules.
    pub height: usize,
    /// The index of the piece that comes next.
    pub end: usize,
}

/// What came after a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    OneLineBoard,
    Value,
    Limit,
    Prose,
    Gap,
}

impl Run {
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &TextLine> {
        self.lines.iter().filter(|line| line.kind == Kind::Row)
    }

    pub fn passages(&self) -> Vec<Passage> {
        self.lines.iter().map(|line| line.passage.clone()).collect()
    }

    /// Adds lines to the end of their grid. A blank line that ends it is passed too.
    pub fn gather(&mut self, pieces: &mut Pieces) -> Stop {
        let mut above = None;
        let mut is_after_comment = false;
        loop {
            let mut line = match pieces.line_among_others(self.end, above) {
                Ok(line) => line,
                Err(Obstacle::End) => return Stop::Gap,
                Err(Obstacle::Value) => return Stop::Value,
                Err(Obstacle::Limit) => return Stop::Limit,
            };
            if line.kind == Kind::Prose && self.is_damaged_row(&line, pieces) {
                line.kind = Kind::Row;
            }
            let is_oversized =
                self.height > MAX_FRAMED_SIDE || self.lines.len() > 3 * MAX_FRAMED_SIDE;
            match line.kind {
                kind if is_oversized || kind == Kind::LongRow => return Stop::Limit,
                Kind::Board | Kind::Counting => return Stop::OneLineBoard,
                Kind::Prose | Kind::Caption => return Stop::Prose,
                // It is the title of the next board.
                Kind::Comment if !is_after_comment && self.is_complete(&pieces.options) => {
                    return Stop::Gap;
                }
                _ => self.end += 1,
            }
            above = line.pattern;
            is_after_comment = line.kind == Kind::Comment;
            if line.kind == Kind::Row {
                self.height += 1;
            }
            match line.kind {
                Kind::Blank => return Stop::Gap,
                Kind::Comment => {}
                _ => self.lines.push(line),
            }
        }
    }

    /// Whether the line of prose at the end is a row after all.
    fn is_damaged_row(&self, line: &TextLine, pieces: &mut Pieces) -> bool {
        let options = &pieces.options;
        let Some(above) = self.rows().next_back() else { return false };
        if !damage::is_mostly_marks(line, options) {
            return false;
        }
        let is_alike = damage::is_like(line, above, options);
        // With no size, nothing else would show that a last row is missing. A note such as
        // `X: 1, O: 0` may stand between two whole boards.
        (is_alike && options.size.is_none())
            || ((is_alike || !self.is_complete(options)) && damage::has_row_below(pieces, self.end))
    }

    fn is_complete(&self, options: &Options) -> bool {
        let Some(size) = options.written_size() else { return false };
        (size.rows..=3 * (size.rows + 2)).contains(&self.lines.len())
            && matches!(self.read(options), Some(Ok(_)))
    }

    /// Lines that are not as wide as rows are damaged one-line boards, if one of those follows.
    pub fn may_be_one_line_boards(&self, stop: Stop, options: &Options) -> bool {
        matches!(stop, Stop::OneLineBoard | Stop::Value)
            && self.height > 0
            && options.size.is_some()
            && !self.lines.iter().any(|line| line.is_wide_as_row(options))
    }

    /// `None` if the lines are decoration alone.
    pub fn read(&self, options: &Options) -> Option<Result<Board, Error>> {
        let lines: Vec<_> = self.lines.iter().map(TextLine::text).collect();
        let board = grid::board(&lines, self.heading.as_ref().map(TextLine::text), options)?;
        Some(board.map_err(|fault| fault.among(&self.passages())))
    }

    /// This with the rest of the input, if their rows add up to one board across blank lines.
    pub fn spread_out(&self, pieces: &mut Pieces) -> Option<Self> {
        let height = pieces.options.written_size()?.rows;
        if self.height >= height {
            return None;
        }
        let mut whole = self.clone();
        let mut at = self.end;
        let mut is_after_prose = false;
        // Two more rows may be a header and a footer.
        while whole.height <= height + 2 {
            match pieces.line_among_others(at, None).map(|line| line.kind) {
                Ok(Kind::Blank | Kind::Comment) => at += 1,
                Ok(Kind::Prose | Kind::Caption) => {
                    at += 1;
                    is_after_prose = true;
                }
                Ok(kind) if kind.is_in_grid() && !is_after_prose => {
                    whole.end = at;
                    if !matches!(whole.gather(pieces), Stop::Gap | Stop::Prose) {
                        return None;
                    }
                    at = whole.end;
                }
                Err(Obstacle::End) if whole.lines.len() > self.lines.len() => {
                    let error = whole.read(&pieces.options)?.err();
                    let fits = error.is_none_or(|error| error.kind() != ErrorKind::Shape);
                    return fits.then_some(whole);
                }
                _ => break,
            }
        }
        None
    }
}
