//! The hint for boards that are given where moves are expected.

use std::cell::RefCell;
use std::io::{self, Read};
use std::rc::Rc;

use super::change::is_empty;
use crate::input::general::Reader;
use crate::input::records::Entry;
use crate::input::source::Source;
use crate::input::{Options, Search};
use crate::{Error, ErrorKind};

/// So many bytes hold the first boards of any usual game.
const KEPT: usize = 16 << 10;

const HINT: &str = "if these are the boards of a game, pass --from-boards";

/// The first bytes of an input, as far as they have been read. To read more for the sake of a hint
/// would hang a program that waits for its answer.
#[derive(Clone, Default)]
pub(crate) struct Beginning(Rc<RefCell<Vec<u8>>>);

struct Copying<R> {
    input: R,
    beginning: Beginning,
}

impl<R: Read> Read for Copying<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        let mut kept = self.beginning.0.borrow_mut();
        let room = KEPT - kept.len();
        kept.extend(buffer.iter().take(length.min(room)));
        Ok(length)
    }
}

impl Beginning {
    /// The same input, whose beginning is kept here.
    pub fn copy_from<R: Read>(&self, input: R) -> impl Read + use<R> {
        Copying { input, beginning: self.clone() }
    }

    /// Gives an error the hint, if the input begins with boards.
    pub fn explain(&self, error: Error, options: &Options) -> Error {
        if options.moves_key != "moves" || options.start_key.is_some() || options.size.is_none() {
            return error;
        }
        let options = options.clone().with_optional_field("moves").with_optional_field("board");
        // The moves 0 to 8 look like an empty board with numbered cells, but they would parse.
        let is_board = |entry: &Entry| {
            entry
                .board
                .as_ref()
                .is_ok_and(|board| !is_empty(board) || error.kind() == ErrorKind::Syntax)
        };
        let hint = match self.first_telling_entry(options.clone()) {
            Some(entry) if entry.tags.field("moves").is_some() => None,
            // A record may just as well have its moves under another key.
            Some(entry) if has_key_of_board(&entry) => {
                Some(error.hint().map_or(HINT.to_owned(), |own| format!("{own}; {HINT}")))
            }
            Some(entry) if is_board(&entry) => Some(HINT.to_owned()),
            _ => self
                .first_telling_entry(options.with_search(Search::Input))
                .filter(is_board)
                .map(|_| format!("{HINT} --find")),
        };
        error.with_any_hint(hint)
    }

    /// The first entry that is not an empty board, or else the last.
    fn first_telling_entry(&self, options: Options) -> Option<Entry> {
        let bytes = self.0.borrow();
        let mut reader = Reader::new(Source::new(&bytes[..]), options);
        let mut entry = reader.next().ok()??;
        while entry.board.as_ref().is_ok_and(is_empty)
            && let Ok(Some(next)) = reader.next()
        {
            entry = next;
        }
        Some(entry)
    }
}

fn has_key_of_board(entry: &Entry) -> bool {
    match &entry.board {
        Ok(_) => entry.tags.field("board").is_some(),
        Err(error) => error.hint().is_some_and(|hint| hint.contains("--board-key")),
    }
}
