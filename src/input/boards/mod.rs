//! The reader of boards, as its users see it.

mod fast;

use std::io::Read;
use std::rc::Rc;
use std::str::FromStr;

use self::fast::FastPath;
use super::records::auto::Auto;
use super::records::cutter::{Cutter, Way};
use super::records::{Entry, Record};
use super::source::Source;
use super::warning::{Warning, Warnings};
use super::{Options, ReadError};
use crate::{Board, Error, ErrorKind, Rules, State};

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
    cutter: Cutter<'r>,
    fast_path: FastPath,
    /// The last entry of the general reader.
    current: Option<Entry>,
    /// The general reader always reads the first, so it alone sets this.
    has_had_record: bool,
    /// Whether the iterator has given an error of the input as a whole.
    has_failed: bool,
}

impl<'r> Boards<'r> {
    /// A reader of `input`, which need not be buffered.
    pub fn new(input: impl Read + 'r, options: Options) -> Self {
        Self {
            cutter: Cutter::new(Source::new(input), Rc::new(options), Warnings::default()),
            fast_path: FastPath::default(),
            current: None,
            has_had_record: false,
            has_failed: false,
        }
    }

    /// The next board, good or bad; `None` after the last.
    pub fn next_record(&mut self) -> Result<Option<Record<'_, Board>>, ReadError> {
        if let Way::Auto(auto) = &mut self.cutter.way
            && self.fast_path.advance(auto)
        {
            return Ok(self.fast_path.record());
        }
        self.cutter.advance(&mut self.current)?;
        match &self.current {
            Some(entry) => {
                self.has_had_record = true;
                Ok(Some(entry.record()))
            }
            None if self.has_had_record => Ok(None),
            None => Err(ReadError::Empty(self.cutter.no_board())),
        }
    }

    /// The next warning about what has been read so far. Ask after each record, and after the last.
    pub fn next_warning(&mut self) -> Option<Warning> {
        self.cutter.warnings.next()
    }

    /// A shortcut for long streams: takes as many of the next boards as can be judged at a glance,
    /// and returns the states that [`Rules::judge`] would give them.
    ///
    /// That may be none at any time, and it stops before a bad board. Then it is the turn of
    /// [`Boards::next_record`], after which this may take more.
    pub fn next_states(&mut self, rules: &Rules) -> &[State] {
        match &mut self.cutter.way {
            Way::Auto(auto) => self.fast_path.states(auto, rules),
            _ => &[],
        }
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
        let options = Rc::new(Options::new(None));
        let mut auto = Auto::new(Source::new(text.as_bytes()), options, Warnings::default());
        let board = auto.next().ok_or_else(|| auto.no_board())?.board?;
        match auto.next() {
            Some(more) => {
                Err(ErrorKind::Syntax.because("expected one board, found more").on_line(more.line))
            }
            None => Ok(board),
        }
    }
}
