//! What can be wrong, each with its kind.

use std::fmt;

use crate::Size;

/// What sort of fault an [`Error`] is. Scripts see it by its [name](ErrorKind::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is neither a board nor a game.
    Syntax,
    /// The board is ragged, or not of the expected size.
    Shape,
    /// A cell holds something other than a mark.
    Mark,
    /// The text can be read in two ways.
    Ambiguous,
    /// Something is too large or too deeply nested.
    Limit,
    /// Both players have a line.
    TwoWinners,
    /// Under gravity, a mark has an empty cell below it.
    Floating,
    /// The players did not take turns.
    TurnOrder,
    /// Play went on after a win.
    PlayedOn,
    /// No order of moves reaches the board.
    Unreachable,
    /// The search for an order of moves ran out of budget.
    Undecided,
    /// A move is off the board.
    OffBoard,
    /// A move is on a cell that holds a mark.
    CellTaken,
    /// A move is in a full column.
    ColumnFull,
    /// A move comes after the end of the game.
    GameOver,
    /// An undo has no move to take back.
    NothingToUndo,
}

impl ErrorKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Syntax,
        Self::Shape,
        Self::Mark,
        Self::Ambiguous,
        Self::Limit,
        Self::TwoWinners,
        Self::Floating,
        Self::TurnOrder,
        Self::PlayedOn,
        Self::Unreachable,
        Self::Undecided,
        Self::OffBoard,
        Self::CellTaken,
        Self::ColumnFull,
        Self::GameOver,
        Self::NothingToUndo,
    ];

    /// The fixed name, such as `two-winners`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::Shape => "shape",
            Self::Mark => "mark",
            Self::Ambiguous => "ambiguous",
            Self::Limit => "limit",
            Self::TwoWinners => "two-winners",
            Self::Floating => "floating",
            Self::TurnOrder => "turn-order",
            Self::PlayedOn => "played-on",
            Self::Unreachable => "unreachable",
            Self::Undecided => "undecided",
            Self::OffBoard => "off-board",
            Self::CellTaken => "cell-taken",
            Self::ColumnFull => "column-full",
            Self::GameOver => "game-over",
            Self::NothingToUndo => "nothing-to-undo",
        }
    }

    pub(crate) fn because(self, message: impl Into<String>) -> Error {
        Error(Box::new(Details {
            kind: self,
            message: message.into(),
            hint: None,
            line: None,
            excerpt: None,
            size: None,
        }))
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why a board or a game has no verdict.
///
/// Match on its [kind](Error::kind); the wording is for people and may improve. Any input that it
/// quotes is cut short and safe to print on a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    hint: Option<String>,
    line: Option<u64>,
    excerpt: Option<String>,
    /// The size that the board seems to have, where that is wrong.
    size: Option<Size>,
}

impl Error {
    /// What sort of fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What would help, in terms of the `boardstate` command's options.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The line of input at fault, from 1, if the error came from reading.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// Two lines: the input around the fault, and a mark under it.
    pub fn excerpt(&self) -> Option<&str> {
        self.0.excerpt.as_deref()
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    pub(crate) fn with_any_hint(self, hint: Option<impl Into<String>>) -> Self {
        match hint {
            Some(hint) => self.with_hint(hint),
            None => self,
        }
    }

    pub(crate) fn on_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    pub(crate) fn on_no_line(mut self) -> Self {
        self.0.line = None;
        self
    }

    pub(crate) fn on_line_if_none(mut self, line: u64) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    pub(crate) fn with_excerpt(mut self, excerpt: String) -> Self {
        self.0.excerpt = Some(excerpt);
        self
    }

    /// Begins the message with what it is about.
    pub(crate) fn about(mut self, subject: &str) -> Self {
        self.0.message = format!("{subject}: {}", self.0.message);
        self
    }

    /// Adds a clause to the message.
    pub(crate) fn and(mut self, clause: String) -> Self {
        self.0.message += &format!("; {clause}");
        self
    }

    /// A board of `found` where `expected` was due.
    pub(crate) fn wrong_size(found: Size, expected: Size) -> Self {
        let why = format!("the board is {found}, but {expected} is expected");
        ErrorKind::Shape.because(why).with_size(Some(found))
    }

    pub(crate) fn with_size(mut self, size: Option<Size>) -> Self {
        self.0.size = size;
        self
    }

    pub(crate) fn size(&self) -> Option<Size> {
        self.0.size
    }

    pub(crate) fn no_board() -> Self {
        ErrorKind::Syntax.because("no board in the input")
    }

    pub(crate) fn ragged(number: usize, found: usize, expected: usize) -> Self {
        let found = counted(found, "cell");
        ErrorKind::Shape
            .because(format!("the board is ragged: row {number} has {found}, not {expected}"))
    }

    pub(crate) fn no_cells() -> Self {
        ErrorKind::Shape.because("the board has no cells")
    }

    pub(crate) fn side_too_long() -> Self {
        ErrorKind::Limit
            .because(format!("a side of the board is longer than the limit of {}", Size::MAX_SIDE))
    }
}

/// The options under which a board of this size is judged as it was most likely meant.
pub(crate) fn size_hint(size: Size) -> String {
    const LENGTH: &str = "and -k with the number in a row that wins";
    let options = match (size.rows, size.columns, size.side()) {
        (6, 7, _) => "--game connect4".to_owned(),
        (15, 15, _) => "--game gomoku".to_owned(),
        (.., Some(side @ ..=4)) => format!("--size {side}"),
        (.., Some(side)) => format!("--size {side} {LENGTH}"),
        (.., None) => format!("--size {size} {LENGTH}"),
    };
    format!("to judge a {size} board, pass {options}")
}

/// `1 cell`, `2 cells`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Why a move was refused. The board or game is as it was before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// There is no such cell or column.
    #[error("off the board")]
    OffBoard,
    /// The cell holds a mark.
    #[error("cell taken")]
    CellTaken,
    /// The column has no empty cell.
    #[error("column full")]
    ColumnFull,
    /// Under gravity, the cell is above the one where a mark would land.
    #[error("the mark would float above an empty cell")]
    Floating,
    /// Someone has won, or the board is full.
    #[error("game is over")]
    GameOver,
    /// No move has been made.
    #[error("nothing to undo")]
    NothingToUndo,
    /// The game began at a board whose counts of marks do not tell who is to move.
    #[error("the counts of marks do not tell whose turn it is")]
    UnknownTurn,
}

impl MoveError {
    /// What sort of fault it is.
    pub fn kind(self) -> ErrorKind {
        match self {
            Self::OffBoard => ErrorKind::OffBoard,
            Self::CellTaken => ErrorKind::CellTaken,
            Self::ColumnFull => ErrorKind::ColumnFull,
            Self::Floating => ErrorKind::Floating,
            Self::GameOver => ErrorKind::GameOver,
            Self::NothingToUndo => ErrorKind::NothingToUndo,
            Self::UnknownTurn => ErrorKind::TurnOrder,
        }
    }
}

/// Why a set of rules makes no game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A side is 0 or longer than [`Size::MAX_SIDE`].
    #[error("a side must be from 1 to {}", Size::MAX_SIDE)]
    SideOutOfRange,
    /// The winning line has no marks.
    #[error("a line needs at least one mark")]
    EmptyLine,
    /// The winning line is longer than both sides.
    #[error("a line of {0} does not fit on a {1} board")]
    LineTooLong(usize, Size),
    /// The rules take any size, and this use needs one.
    #[error("this needs a board of a fixed size")]
    NeedsSize,
    /// An infinite board has no side from which to take the length of a line.
    #[error("an infinite board needs the length of a winning line")]
    NeedsLineLength,
    /// An infinite board has no bottom.
    #[error("an infinite board has no bottom for gravity")]
    NoBottom,
}
