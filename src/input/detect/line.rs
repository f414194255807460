//! A line of text, with what kind of line it is.

use std::collections::HashSet;

use crate::input::Options;
use crate::input::source::{Fault, Passage, quote, shell_word};
use crate::input::text::classify::{self, Kind};
use crate::input::text::{Row, Separator, one_line};
use crate::{Board, Error, ErrorKind};

pub(super) const DIVIDER_HINT: &str =
    "to skip dividers, pass --find; if each line is a board, pass --lines";

fn may_be_divider() -> Error {
    let why = "this line may be a divider, as the boards above it are written another way";
    ErrorKind::Ambiguous.because(why).with_hint(DIVIDER_HINT)
}

fn may_be_rule(text: &str) -> Error {
    let stroke = text.chars().find(|&c| "-_*+".contains(c)).unwrap_or('-');
    let marks = shell_word(&format!("{stroke},X,O"));
    ErrorKind::Ambiguous
        .because(format!("a single line of `{stroke}` may be a rule, or an empty board"))
        .with_hint(format!("pass --marks {marks} if it is a board"))
}

#[derive(Clone)]
pub(super) struct TextLine {
    /// Without its comment. A row in brackets may span several lines.
    pub passage: Passage,
    pub kind: Kind,
    /// How many cells it has, if each is one character.
    pub pattern: Option<usize>,
}

impl TextLine {
    pub fn new(whole: Passage, options: &Options) -> Self {
        let content = classify::without_comment(&whole.text, options.has_hash_comments());
        let has_comment = content.len() < whole.text.len();
        let passage = if has_comment { whole.part(0..content.len()) } else { whole };
        let (kind, pattern) = classify::classify(&passage.text, has_comment, options);
        Self { passage, kind, pattern }
    }

    pub fn text(&self) -> &str {
        &self.passage.text
    }

    /// The board that it is by itself, or why it is none.
    pub fn board(&self, options: &Options) -> Result<Board, Error> {
        let board = one_line::board(self.text(), options);
        board.map_err(|fault| fault.located(self.text(), self.passage.line))
    }

    /// Why it is no board, where it stands in the place of one.
    pub fn error(&self, options: &Options) -> Error {
        let error = match (self.kind, self.board(options)) {
            (Kind::EmptyBoard { doubtful: false }, _) => return may_be_divider(),
            (Kind::EmptyBoard { .. }, _) => may_be_rule(self.text()),
            (Kind::Prose, _) | (_, Ok(_)) => ErrorKind::Syntax
                .because(format!("expected a board, found {}", quote(self.text())))
                .with_hint("among one-line boards, end a title with `:` or begin it with `# `"),
            (_, Err(error)) if self.is_wide_as_row(options) => {
                error.with_hint("if a grid begins here, put a blank line before it")
            }
            (_, Err(error)) => error,
        };
        self.shown_with(error)
    }

    /// Gives a shape error that has no excerpt this line as one. It stays where its board begins.
    pub fn shown_with(&self, error: Error) -> Error {
        if error.excerpt().is_some() || error.kind() != ErrorKind::Shape {
            return error;
        }
        let first = error.line().unwrap_or(self.passage.line);
        Fault::at(self.text(), error).located(self.text(), first)
    }

    pub fn is_wide_as_row(&self, options: &Options) -> bool {
        Some(Row::split(self.text(), options).inner().len()) == options.width()
    }

    pub fn has_tabs(&self, options: &Options) -> bool {
        self.text().contains('\t') && Row::plain(self.text(), options).separator == Separator::Tab
    }

    /// Whether it names the columns of the one-line board below it.
    pub fn heads(&self, board: &Self, options: &Options) -> bool {
        let [header, board] = [self, board].map(|line| Row::plain(line.text(), options));
        let names = header.inner();
        let spans_board =
            options.area().is_some_and(|area| [area, area + 1].contains(&names.len()));
        header.separator.is_delimiter()
            && header.separator == board.separator
            && (spans_board || names.len() == board.inner().len())
            && names.iter().collect::<HashSet<_>>().len() == names.len()
    }

    /// Whether it is too short for a rule.
    pub fn is_stub(&self) -> bool {
        self.text().trim().chars().count() < 3
    }

    /// Whether a rule among one-line boards is rather an empty board of the wrong length.
    pub fn is_damaged_board(&self, options: &Options) -> bool {
        let Some(size) = options.written_size() else { return false };
        let cells = Row::split(self.text(), options).cells;
        let is_near = cells.len().abs_diff(size.area()) < size.columns();
        is_near && cells.iter().all(|cell| options.marks.is_mark(cell))
    }

    /// Whether it is a board's worth of blank cells between tabs.
    pub fn is_tabs_alone(&self, options: &Options) -> bool {
        let tabs = self.text().bytes().filter(|&byte| byte == b'\t').count();
        let is_blank = self.kind == Kind::Blank && self.text().trim().is_empty();
        is_blank && tabs > 0 && Some(tabs + 1) == options.area()
    }
}
