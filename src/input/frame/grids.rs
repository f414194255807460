//! Which lines make up one grid.

use super::Frame;
use crate::input::fault::Fault;
use crate::input::piece::{Line, Piece};
use crate::input::text::cells::Row;
use crate::input::text::grid;
use crate::input::text::lines::{COLOUR_CODE, Kind};
use crate::input::{MAX_FRAMED_SIDE, Tags};
use crate::{Board, Error, ErrorKind};

/// Lines that follow one another, comments aside.
#[derive(Clone, Default)]
struct Run {
    lines: Vec<Line>,
    /// How many of them are not rules.
    rows: usize,
    /// Where what follows begins.
    end: usize,
}

/// What came after a run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stop {
    OneLineBoard,
    Value,
    Limit,
    Other,
}

impl Run {
    fn add(&mut self, line: Line) {
        self.rows += usize::from(line.class.kind == Kind::Row);
        self.end = line.next;
        self.lines.push(line);
    }
}

impl Frame<'_> {
    /// Consumes the grid that begins with this line.
    pub(super) fn grid(&mut self, first: &Line) {
        let mut run = Run::default();
        let stop = self.gather(&mut run, first.clone());
        if self.overflowed() {
            self.source.consume(run.end);
            return;
        }
        let too_long =
            || Error::side_too_long().with_hint("if each line is a board, give its --size");
        let mut board =
            if stop == Stop::Limit { Some(Err(too_long())) } else { self.read_grid(&run) };
        if !matches!(board, Some(Ok(_)))
            && let Some((whole, spread)) = self.spread_out(&run)
        {
            (run, board) = (whole, Some(spread));
        }
        self.context.has_begun = true;
        self.context.skipping_grid = stop == Stop::Limit;

        let is_before_board = matches!(stop, Stop::OneLineBoard | Stop::Value);
        match board {
            Some(Err(_)) if is_before_board && self.has_no_row_of_a_grid(&run) => {
                // They are damaged one-line boards, like the one after them.
                self.refuse_prose();
                self.refuse_each(&run, |kind| kind != Kind::Rule);
            }
            Some(board) => self.push(first.text.start, Tags::default(), board),
            // A header says that what follows is a grid, whose rows only look like whole boards.
            None if stop == Stop::OneLineBoard => self.refuse_each(&run, |kind| kind != Kind::Rule),
            None => self.refuse_each(&run, |kind| matches!(kind, Kind::EmptyBoard { .. })),
        }
        self.forget_prose();
        self.source.consume(run.end);
    }

    fn has_no_row_of_a_grid(&self, run: &Run) -> bool {
        let width = |line: &Line| Row::split(self.text(line), &self.options).inner().len();
        let is_none_so_wide = |expected| run.lines.iter().all(|line| width(line) != expected);
        run.rows > 0 && self.options.width().is_some_and(is_none_so_wide)
    }

    fn refuse_each(&mut self, run: &Run, is_refused: impl Fn(Kind) -> bool) {
        for line in run.lines.iter().filter(|line| is_refused(line.class.kind)) {
            self.bad_line(line);
        }
    }

    /// Adds lines from `line` on, to the end of their grid. A blank line that ends it is taken too.
    fn gather(&mut self, run: &mut Run, mut line: Line) -> Stop {
        loop {
            let (above, next) = (line.class.pattern, line.next);
            match line.class.kind {
                Kind::LongRow => return Stop::Limit,
                _ if run.rows > MAX_FRAMED_SIDE || run.lines.len() > 3 * MAX_FRAMED_SIDE => {
                    return Stop::Limit;
                }
                kind if kind.is_in_grid() => run.add(line),
                Kind::Comment if line.text.start == run.end && self.is_complete(run) => {
                    return Stop::Other;
                }
                Kind::Comment => {}
                Kind::Board | Kind::Counting => return Stop::OneLineBoard,
                Kind::Blank => {
                    run.end = next;
                    return Stop::Other;
                }
                _ => return Stop::Other,
            }
            line = match self.piece(next, above) {
                Piece::Line(line) => line,
                Piece::Value(_) => return Stop::Value,
                Piece::End => return Stop::Other,
            };
        }
    }

    /// Whether the lines so far are a whole board, so that a comment after them titles the next.
    fn is_complete(&self, run: &Run) -> bool {
        self.options.written_size().is_some_and(|size| {
            run.lines.len() <= 3 * (size.rows + 2) && run.lines.len() >= size.rows
        }) && matches!(self.read_grid(run), Some(Ok(_)))
    }

    /// If the rows of the whole input add up to one board, wherever its blank lines fall: that
    /// board.
    fn spread_out(&mut self, first: &Run) -> Option<(Run, Result<Board, Error>)> {
        let height = self.options.written_size()?.rows;
        if self.context.has_begun || first.rows >= height || first.lines.is_empty() {
            return None;
        }
        let (mut whole, mut at, mut after_prose) = (first.clone(), first.end, false);
        // Two more rows may be a header and a footer.
        while whole.rows <= height + 2 {
            match self.piece(at, None) {
                Piece::Line(line) if line.class.kind.is_in_grid() && !after_prose => {
                    if self.gather(&mut whole, line) != Stop::Other {
                        break;
                    }
                    at = whole.end;
                }
                Piece::Line(line) if matches!(line.class.kind, Kind::Blank | Kind::Comment) => {
                    at = line.next
                }
                Piece::Line(line) if matches!(line.class.kind, Kind::Prose | Kind::Caption) => {
                    (at, after_prose) = (line.next, true)
                }
                Piece::End if self.source.has_ended() && whole.lines.len() > first.lines.len() => {
                    let board = self.read_grid(&whole)?;
                    let has_wrong_shape =
                        board.as_ref().is_err_and(|error| error.kind() == ErrorKind::Shape);
                    return (!has_wrong_shape).then_some((whole, board));
                }
                _ => break,
            }
        }
        // Having looked too far for one board is no fault of the first grid's.
        self.source.take_overflow();
        None
    }

    fn read_grid(&self, run: &Run) -> Option<Result<Board, Error>> {
        let texts: Vec<_> = run.lines.iter().map(|line| self.text(line)).collect();
        let locate = |fault: Fault| {
            let (line, text) = run
                .lines
                .iter()
                .zip(&texts)
                .find(|(_, text)| fault.is_in(text))
                .unwrap_or((&run.lines[0], &texts[0]));
            let error = fault.located(text, self.source.line(line.text.start));
            match texts.iter().any(|text| text.contains(COLOUR_CODE)) {
                true => {
                    error.with_hint("the grid holds terminal colour codes: print it without colour")
                }
                false => error,
            }
        };
        Some(grid::board(&texts, self.heading.as_deref(), &self.options)?.map_err(locate))
    }
}
