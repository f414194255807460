//! The general reader of boards, which takes every form. `Boards` puts the fast path in front of it,
//! and adds most hints afterwards.

mod contents;
mod prose;
mod text;
mod turn;

use std::rc::Rc;

pub(crate) use self::text::{Text, board_under};
use crate::input::detect::Context;
use crate::input::records::{Entry, Frame, Framer, Keyed, Refused};
use crate::input::source::Source;
use crate::input::{Options, PSQ_SIGNATURE, ReadError};
use crate::{Error, ErrorKind};

pub(crate) struct Reader<'r> {
    framer: Framer<'r>,
    /// The whole input, if it is free text.
    pub text: Option<Text<'r>>,
    pub options: Rc<Options>,
}

impl<'r> Reader<'r> {
    pub fn new(source: Source<'r>, options: Options) -> Self {
        Self { framer: Framer::new(source), text: None, options: Rc::new(options) }
    }

    /// The next board, good or bad; `None` after the last.
    pub fn next(&mut self) -> Result<Option<Entry>, ReadError> {
        let entry = self.next_entry();
        self.framer.take_failure()?;
        Ok(entry?.map(|entry| turn::require(entry, &self.options)))
    }

    fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        let options = &self.options;
        if let Some(text) = &mut self.text {
            return Ok(text.next());
        }
        let text = |source| Text::new(source, options, Context::default());
        let keys = [options.board_key()];
        let Some(frame) = self.framer.next(&keys, &["foul", "next"], options)? else {
            return Ok(None);
        };
        Ok(match frame {
            Frame::Input(mut source) => {
                // Its moves could pass for the rows of a grid.
                if source.has_at(0, PSQ_SIGNATURE) {
                    let error =
                        ErrorKind::Syntax.because("this is a .psq file of moves, and no board");
                    return Err(ReadError::Empty(
                        error.with_hint("run boardstate replay, or review"),
                    ));
                }
                self.text.insert(text(source)).next()
            }
            Frame::Line(source) => {
                let line = source.line;
                let entry = text(source).only_entry("line");
                let board = entry.board.map_err(|error| error.on_line_if_none(line));
                Some(Entry { line, board, ..entry })
            }
            Frame::TooLong(error) => Some(Entry::of_error(error)),
            Frame::Row(table) => {
                let text = || format!("{}\n{}", table.header.written, table.row.written);
                let refused = || Refused { has_keys: true, ..Refused::new(text(), text()) };
                Some(text::entry_of(Keyed::Row(table), options).or_refused(refused))
            }
        })
    }

    /// The error for an input that had no record.
    pub fn no_board(&self) -> (Error, Option<Box<Refused>>) {
        match self.text.as_ref().map(Text::no_board) {
            Some(Entry { board: Err(error), refused, .. }) => (error, refused),
            _ => (Error::no_board(), None),
        }
    }
}
