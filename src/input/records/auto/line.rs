//! A line of text that has been classified, and is kept by its offsets while more is read.

use std::ops::Range;

use crate::input::Options;
use crate::input::contents::Contents;
use crate::input::fault::range_of;
use crate::input::source::Source;
use crate::input::text::classify::{self, Cells, Kind};
use crate::input::text::{Row, Separator, one_line};
use crate::{Board, Error};

#[derive(Clone)]
pub(super) struct Line {
    pub kind: Kind,
    pub pattern: Option<usize>,
    /// Without comment or line end. A row in brackets may span several lines.
    pub text: Range<usize>,
    pub next: usize,
    kept: Kept,
}

/// What splitting the line gave, until it is taken.
#[derive(Clone, Default)]
enum Kept {
    #[default]
    Nothing,
    /// The cells, by their offsets in the line.
    Row(Contents, Separator, Vec<Range<usize>>),
    Board(Result<Board, Error>),
}

impl Kept {
    fn row(row: Row) -> Self {
        let cells = row.cells.into_iter().map(|cell| range_of(cell, row.text)).collect();
        Self::Row(row.contents, row.separator, cells)
    }
}

impl Line {
    pub fn at(source: &mut Source, at: usize, options: &Options) -> Self {
        let (whole, next) = source.line_at(at);
        let contents = Contents::of(source.text(whole.clone()));
        Self::of(source, whole, next, contents, options)
    }

    /// The line in the range `whole`, which has these contents.
    pub fn of(
        source: &Source,
        whole: Range<usize>,
        next: usize,
        mut contents: Contents,
        options: &Options,
    ) -> Self {
        let at = whole.start;
        let mut range = whole.clone();
        let mut text = source.text(whole.clone());
        if classify::may_have_comment(contents) {
            let content = classify::without_comment(text, options.has_hash_comments());
            range = at + content.start..at + content.end;
            text = &text[content];
            contents = Contents::of(text);
        }
        let class = classify::classify(text, contents, range.end < whole.end, options);
        let kept = match class.cells {
            Cells::NotSplit => Kept::Nothing,
            Cells::OfRow(row) => Kept::row(row),
            Cells::OfBoard(cells) => Kept::Board(
                cells.board(options).map_err(|fault| fault.located(text, source.line_number(at))),
            ),
        };
        Self { kind: class.kind, pattern: class.pattern, text: range, next, kept }
    }

    /// A row that is a list in brackets.
    pub fn of_list(row: Row, text: Range<usize>, next: usize) -> Self {
        Self { kind: Kind::Row, pattern: None, text, next, kept: Kept::row(row) }
    }

    /// Its cells. They are given away, so the rare second call has to split the line again.
    pub fn take_row<'a>(&mut self, source: &'a Source, options: &Options) -> Row<'a> {
        let text = source.text(self.text.clone());
        match std::mem::take(&mut self.kept) {
            Kept::Row(contents, separator, cells) => {
                let cells = cells.into_iter().map(|cell| &text[cell]).collect();
                Row { text, contents, separator, cells }
            }
            _ => Row::split(text, options),
        }
    }

    /// The board that it is, or why it is none.
    pub fn take_board(&mut self, source: &Source, options: &Options) -> Result<Board, Error> {
        let text = source.text(self.text.clone());
        let board = match std::mem::take(&mut self.kept) {
            Kept::Board(board) => board,
            _ => one_line::board(Row::split(text, options), options)
                .map_err(|fault| fault.located(text, source.line_number(self.text.start))),
        };
        board.or_else(|error| one_line::unornamented_board(text, options).ok_or(error))
    }

    /// Keeps the offsets true when so many bytes before them are consumed.
    pub fn move_back(&mut self, bytes: usize) {
        self.text = self.text.start - bytes..self.text.end - bytes;
        self.next -= bytes;
    }
}
