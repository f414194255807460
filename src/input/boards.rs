//! The reader of boards, as its users see it.

use std::io::Read;
use std::str::FromStr;

use super::general::Reader;
use super::records::{Entry, Record, Refused};
use super::repeated::FastPath;
use super::source::Source;
use super::{Options, ReadError, hints};
use crate::{Board, Error, ErrorKind, Rules, State};

/// A hint costs many readings, so only the first errors of an input get one.
const MOST_HINTS: usize = 100;

/// Reads boards from JSON or text, one at a time.
///
/// It reads no further than it must, so a one-line board is returned as soon as its line is in.
/// [`Boards::next_record`] lends each board with its line and id; as an iterator, it gives owned
/// boards.
///
/// ```
/// use boardstate::input::{Boards, Options};
/// use boardstate::{ErrorKind, Rules, State};
///
/// let text = "X O .\n. X O\n. . X\n\n[[1, 2], [0, 1]]";
/// let mut boards = Boards::new(text.as_bytes(), Options::default());
///
/// let first = boards.next_record()?.unwrap();
/// assert_eq!(Rules::TIC_TAC_TOE.judge(first.content?)?.state, State::WinnerWithEmptySpaces);
///
/// let second = boards.next_record()?.unwrap();
/// assert_eq!((second.line, second.content.unwrap_err().kind()), (5, ErrorKind::Shape));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Boards<'r> {
    reader: Reader<'r>,
    fast_path: FastPath,
    /// The entry of the general reader that is lent.
    current: Option<Entry>,
    has_begun: bool,
    hints: usize,
    /// Whether the iterator has given an error of the input as a whole.
    has_failed: bool,
}

impl<'r> Boards<'r> {
    /// A reader of `input`, which need not be buffered.
    pub fn new(input: impl Read + 'r, options: Options) -> Self {
        let reader = Reader::new(Source::new(input), options);
        Self {
            reader,
            fast_path: FastPath::default(),
            current: None,
            has_begun: false,
            hints: 0,
            has_failed: false,
        }
    }

    /// The next board, good or bad; `None` after the last.
    pub fn next_record(&mut self) -> Result<Option<Record<'_, Board>>, ReadError> {
        if self.fast_path.advance(&mut self.reader) {
            return Ok(self.fast_path.record());
        }
        self.current = self.read_in_general()?;
        Ok(self.current.as_ref().map(Entry::record))
    }

    /// The same, for a reader that keeps the board.
    pub(super) fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        if self.fast_path.advance(&mut self.reader) {
            return Ok(self.fast_path.entry());
        }
        self.read_in_general()
    }

    /// The general reader always reads the first board.
    fn read_in_general(&mut self) -> Result<Option<Entry>, ReadError> {
        let Some(Entry { line, tags, board, refused }) = self.reader.next()? else {
            if self.has_begun {
                return Ok(None);
            }
            let (error, refused) = self.reader.no_board();
            return Err(ReadError::Empty(self.with_hint(error, refused)));
        };
        self.has_begun = true;
        let board = board.map_err(|error| self.with_hint(error, refused));
        Ok(Some(Entry { line, tags, board, refused: None }))
    }

    fn with_hint(&mut self, error: Error, refused: Option<Box<Refused>>) -> Error {
        match refused {
            Some(refused) if self.hints < MOST_HINTS => {
                self.hints += 1;
                hints::with_hint(error, &refused, &self.reader.options)
            }
            _ => error,
        }
    }

    /// A shortcut for long streams: takes as many of the next boards as the fast path can judge,
    /// and returns the states that [`Rules::judge`] would give them.
    ///
    /// That may be none at any time, and it stops before a bad board. Then it is the turn of
    /// [`Boards::next_record`], after which this may take more.
    #[doc(hidden)]
    pub fn next_states(&mut self, rules: &Rules) -> &[State] {
        self.fast_path.states(&mut self.reader, rules)
    }
}

impl Iterator for Boards<'_> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        match self.next_record() {
            Ok(record) => Some(record?.content.cloned().map_err(ReadError::Board)),
            Err(error) => {
                self.has_failed = true;
                Some(Err(error))
            }
        }
    }
}

/// Reads one board in any form that shows its own shape, such as `XO./.XO/..X`.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut reader = Reader::new(Source::new(text.as_bytes()), Options::new(None));
        let mut next = || reader.next().ok().flatten();
        match (next(), next()) {
            (Some(Entry { board: Ok(_), .. }), Some(more)) => {
                Err(ErrorKind::Syntax.because("expected one board, found more").on_line(more.line))
            }
            (Some(first), _) => first.board,
            (None, _) => Err(reader.no_board().0),
        }
    }
}
