//! Which lines make up one grid.

use super::line::Line;
use super::piece::Piece;
use super::{Auto, Situation};
use crate::input::MAX_FRAMED_SIDE;
use crate::input::fault::{Fault, quote};
use crate::input::records::Entry;
use crate::input::text::classify::Kind;
use crate::input::text::grid::{self, GridBoard};
use crate::input::warning::WarningKind;
use crate::{Error, ErrorKind};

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
        self.rows += usize::from(line.kind == Kind::Row);
        self.end = line.next;
        self.lines.push(line);
    }

    fn is_oversized(&self) -> bool {
        self.rows > MAX_FRAMED_SIDE || self.lines.len() > 3 * MAX_FRAMED_SIDE
    }
}

impl Auto<'_> {
    /// Consumes the grid that begins with this line.
    pub(super) fn grid(&mut self, first: Line) {
        let start = first.text.start;
        let mut run = Run::default();
        let stop = self.gather(&mut run, first);
        if self.refuse_overflow() {
            self.ahead = None;
            return self.source.consume(run.end);
        }
        let mut board = if stop == Stop::Limit {
            Some(Err(Error::side_too_long().with_hint("if each line is a board, give its --size")))
        } else {
            self.read_grid(&mut run)
        };
        if !matches!(board, Some(Ok(_)))
            && let Some((whole, spread)) = self.spread_out(&run)
        {
            run = whole;
            self.ahead = None;
            board = Some(spread);
        }

        let is_before_board = matches!(stop, Stop::OneLineBoard | Stop::Value);
        let mut situation = Situation::BetweenBoards;
        match board {
            Some(Err(_)) if is_before_board && self.has_no_row_of_a_grid(&run) => {
                // They are damaged one-line boards, like the one after them.
                self.refuse_prose();
                self.refuse_each(&mut run, |kind| kind != Kind::Rule);
            }
            Some(board) => {
                self.push_grid(board, &run, start);
                situation = if stop == Stop::Limit {
                    Situation::InOversizedGrid
                } else {
                    Situation::BelowGrid
                };
            }
            // A header says that what follows is a grid, whose rows only look like whole boards.
            None if stop == Stop::OneLineBoard => {
                self.refuse_each(&mut run, |kind| kind != Kind::Rule);
            }
            None => {
                self.refuse_each(&mut run, |kind| matches!(kind, Kind::EmptyBoard { .. }));
                let is_footer = self.situation == Situation::BelowGrid && stop != Stop::Value;
                if !is_footer {
                    self.hold_header(&run);
                }
            }
        }
        self.situation = situation;
        self.prose.forget();
        self.source.consume(run.end);
        if let Some(piece) = &mut self.ahead {
            piece.move_back(run.end);
        }
    }

    fn push_grid(&mut self, grid: Result<GridBoard, Error>, run: &Run, start: usize) {
        let board = match self.refuse_damaged_first_row(&run.lines).and(grid) {
            Ok(grid) => {
                if grid.may_be_decoration {
                    self.doubts
                        .warnings
                        .add(WarningKind::Decoration, self.source.line_number(start));
                }
                self.doubts.note_grid();
                Ok(grid.board)
            }
            Err(error) => Err(self.explain(error, run)),
        };
        self.header = None;
        self.push(start..run.end.max(start), board);
    }

    fn explain(&self, error: Error, run: &Run) -> Error {
        let below = match &self.ahead {
            Some(Piece::Line(line)) if matches!(line.kind, Kind::Prose | Kind::Caption) => {
                Some(line)
            }
            _ => None,
        };
        let error = self.with_hint(error, &run.lines, below);
        // The first row too many broke the grid, or else its last.
        let mut rows = run.lines.iter().filter(|line| line.kind == Kind::Row);
        let height = self.options.written_size().map_or(0, |size| size.rows);
        match rows.clone().nth(height).or(rows.next_back()) {
            Some(line) => self.showing(error, line),
            None => error,
        }
    }

    /// Holds the row of a run that is no grid, if it has one. It can only be a header.
    fn hold_header(&mut self, run: &Run) {
        let Some(line) = run.lines.iter().find(|line| line.kind == Kind::Row) else { return };
        let text = quote(self.text(line));
        let error = ErrorKind::Shape
            .because(format!("{text} is not a board, and there is no grid below it"));
        let header = Entry::new(self.source.line_number(line.text.start), Err(error));
        self.ready.extend(self.header.replace(header));
    }

    fn has_no_row_of_a_grid(&self, run: &Run) -> bool {
        run.rows > 0
            && self.options.size.is_some()
            && !run.lines.iter().any(|line| self.is_wide_as_row(line))
    }

    fn refuse_each(&mut self, run: &mut Run, is_refused: impl Fn(Kind) -> bool) {
        for line in run.lines.iter_mut().filter(|line| is_refused(line.kind)) {
            self.bad_line(line);
        }
    }

    /// Adds lines from `first` on, to the end of their grid. A blank line that ends it is taken
    /// too; any other piece that does is left `ahead`.
    fn gather(&mut self, run: &mut Run, first: Line) -> Stop {
        let mut piece = Piece::Line(first);
        let mut at = run.end;
        let stop = loop {
            if let Piece::Line(line) = &mut piece
                && line.kind == Kind::Prose
                && let Some(above) = run.lines.iter().rfind(|line| line.kind == Kind::Row)
                && self.is_damaged_row(line, above, |auto| auto.is_complete(&mut run.clone()))
            {
                line.kind = Kind::Row;
            }
            let line = match piece {
                Piece::End => return Stop::Other,
                Piece::Value(_) => break Stop::Value,
                Piece::Line(ref line) => line,
            };
            let (above, next) = (line.pattern, line.next);
            match line.kind {
                Kind::LongRow => return Stop::Limit,
                _ if run.is_oversized() => return Stop::Limit,
                Kind::Comment if at == run.end && self.is_complete(run) => return Stop::Other,
                Kind::Comment => {}
                Kind::Blank => {
                    run.end = next;
                    return Stop::Other;
                }
                Kind::Board | Kind::Counting => break Stop::OneLineBoard,
                Kind::Prose | Kind::Caption => break Stop::Other,
                Kind::Row | Kind::Rule | Kind::EmptyBoard { .. } => {
                    if let Piece::Line(line) = piece {
                        run.add(line);
                    }
                }
            }
            at = next;
            piece = self.piece(at, above);
        };
        run.end = at;
        self.ahead = Some(piece);
        stop
    }

    /// Whether the lines so far are a whole board, so that a comment after them titles the next.
    fn is_complete(&self, run: &mut Run) -> bool {
        let Some(size) = self.options.written_size() else { return false };
        (size.rows..=3 * (size.rows + 2)).contains(&run.lines.len())
            && matches!(self.read_grid(run), Some(Ok(_)))
    }

    /// If the rows of the whole input add up to one board, wherever its blank lines fall: that
    /// board.
    fn spread_out(&mut self, first: &Run) -> Option<(Run, Result<GridBoard, Error>)> {
        let height = self.options.written_size()?.rows;
        if self.situation != Situation::AtStart || first.rows >= height || first.lines.is_empty() {
            return None;
        }
        // Looking further leaves another value in the tree, so only a line can stay ahead.
        let ahead = self.ahead.take().filter(|piece| matches!(piece, Piece::Line(_)));
        let whole = self.gather_to_the_end(first.clone(), height);
        self.ahead = ahead;
        // Having looked too far for one board is no fault of the first grid's.
        self.source.take_overflow();
        let mut whole = whole.filter(|whole| whole.lines.len() > first.lines.len())?;
        match self.read_grid(&mut whole)? {
            Err(error) if error.kind() == ErrorKind::Shape => None,
            board => Some((whole, board)),
        }
    }

    /// Adds the rest of the input, if that is few rows and then nothing but prose.
    fn gather_to_the_end(&mut self, mut run: Run, height: usize) -> Option<Run> {
        let mut at = run.end;
        let mut is_after_prose = false;
        // Two more rows may be a header and a footer.
        while run.rows <= height + 2 {
            let line = match self.piece(at, None) {
                Piece::End => return self.source.has_ended().then_some(run),
                Piece::Value(_) => return None,
                Piece::Line(line) => line,
            };
            at = line.next;
            match line.kind {
                Kind::Blank | Kind::Comment => {}
                Kind::Prose | Kind::Caption => is_after_prose = true,
                kind if kind.is_in_grid() && !is_after_prose => {
                    if self.gather(&mut run, line) != Stop::Other {
                        return None;
                    }
                    at = run.end;
                }
                _ => return None,
            }
        }
        None
    }

    fn read_grid(&self, run: &mut Run) -> Option<Result<GridBoard, Error>> {
        let lines: Vec<_> = run.lines.iter().map(|line| self.text(line)).collect();
        let board = grid::board(&lines, self.prose.heading(), &self.options)?;
        Some(board.map_err(|fault| self.locate(fault, run)))
    }

    fn locate(&self, fault: Fault, run: &Run) -> Error {
        let line = run.lines.iter().find(|line| fault.is_in(self.text(line)));
        let line = line.unwrap_or(&run.lines[0]);
        fault.located(self.text(line), self.source.line_number(line.text.start))
    }
}
