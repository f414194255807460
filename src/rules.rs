//! Which game is being played.

use crate::{Board, Cell, Player, RulesError, Size};

/// The rules of a k-in-a-row game. The default is tic-tac-toe.
///
/// ```
/// use boardstate::{Rules, Size};
///
/// let connect_four = Rules::new(Size::new(6, 7)?, 4)?.with_gravity(true);
/// assert_eq!(connect_four, Rules::CONNECT_FOUR);
/// # Ok::<(), boardstate::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Rules {
    size: Option<Size>,
    in_a_row: Option<usize>,
    exact: bool,
    gravity: bool,
    renju: bool,
    first: Option<Player>,
}

impl Rules {
    /// Three in a row on 3x3.
    pub const TIC_TAC_TOE: Self = Self::plain(Some(Size { rows: 3, columns: 3 }), Some(3));
    /// Four in a row on 6x7, with gravity.
    pub const CONNECT_FOUR: Self =
        Self::plain(Some(Size { rows: 6, columns: 7 }), Some(4)).with_gravity(true);
    /// Five or more in a row on 15x15.
    pub const GOMOKU: Self = Self::plain(Some(Size { rows: 15, columns: 15 }), Some(5));
    /// Gomoku in which X needs exactly five, and loses by a [`Foul`](crate::Foul). Exact lines or
    /// gravity make it another game, with no fouls.
    pub const RENJU: Self = Self { renju: true, ..Self::GOMOKU };

    const fn plain(size: Option<Size>, in_a_row: Option<usize>) -> Self {
        Self { size, in_a_row, exact: false, gravity: false, renju: false, first: Some(Player::X) }
    }

    /// `in_a_row` marks in a line win on a board of `size`, and X begins.
    pub fn new(size: Size, in_a_row: usize) -> Result<Self, RulesError> {
        if in_a_row > size.rows.max(size.columns) {
            return Err(RulesError::LineTooLong(in_a_row, size));
        }
        Ok(Self { size: Some(size), ..Self::any_size(Some(in_a_row))? })
    }

    /// Rules for boards of any size, and for an [infinite game](crate::Game::infinite).
    /// With no `in_a_row`, a board must be square and a line spans it.
    pub fn any_size(in_a_row: Option<usize>) -> Result<Self, RulesError> {
        match in_a_row {
            Some(0) => Err(RulesError::EmptyLine),
            _ => Ok(Self::plain(None, in_a_row)),
        }
    }

    /// The length has to be checked by [`Rules::with_size`].
    pub(crate) fn with_in_a_row(self, in_a_row: Option<usize>) -> Self {
        Self { in_a_row, renju: self.renju && in_a_row == self.in_a_row, ..self }
    }

    /// The same game on a board of another size. Fails if a line does not fit on it.
    pub fn with_size(self, size: Size) -> Result<Self, RulesError> {
        let goal = self.goal(Some(size)).ok_or(RulesError::NeedsLineLength)?;
        let Self { size, in_a_row, .. } = Self::new(size, goal.length)?;
        Ok(Self { size, in_a_row, ..self })
    }

    /// The same game on boards of any size, or on an infinite one.
    pub const fn with_any_size(self) -> Self {
        Self { size: None, ..self }
    }

    /// With `true`, a run longer than a line does not win.
    pub const fn with_exact(self, exact: bool) -> Self {
        Self { exact, renju: self.renju && !exact, ..self }
    }

    /// With `true`, marks fall to the bottom.
    pub const fn with_gravity(self, gravity: bool) -> Self {
        Self { gravity, renju: self.renju && !gravity, ..self }
    }

    /// Says who moves first; `None` for either.
    pub const fn with_first(self, first: Option<Player>) -> Self {
        Self { first, ..self }
    }

    /// The same game, begun by whoever had to begin for it to be this player's turn on the board.
    pub fn with_turn(self, turn: Player, board: &Board) -> Self {
        let is_even = MarkCounts::of(board).total().is_multiple_of(2);
        self.with_first(Some(if is_even { turn } else { turn.opponent() }))
    }

    /// The size of the board; `None` for any.
    pub fn size(&self) -> Option<Size> {
        self.size
    }

    /// How many marks in a line win; `None` for the side of the board.
    pub fn in_a_row(&self) -> Option<usize> {
        self.in_a_row
    }

    /// Whether a run longer than a line fails to win.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// Whether marks fall to the bottom.
    pub fn has_gravity(&self) -> bool {
        self.gravity
    }

    /// Whether X can foul.
    pub fn is_renju(&self) -> bool {
        self.renju
    }

    /// Who moves first; `None` for either.
    pub fn first(&self) -> Option<Player> {
        self.first
    }

    /// What wins on a board of `size`, or on one with no size, if the rules tell.
    pub(crate) fn goal(&self, size: Option<Size>) -> Option<Goal> {
        Some(Goal {
            length: self.in_a_row.or_else(|| size?.side())?,
            exact: self.exact,
            renju: self.renju,
        })
    }

    /// The players who may have begun.
    pub(crate) fn starters(&self) -> impl Iterator<Item = Player> + Clone + use<> {
        let first = self.first;
        Player::BOTH.into_iter().filter(move |&player| first.is_none_or(|first| first == player))
    }

    /// Whose turn it is, if the counts of marks and the first player tell.
    pub(crate) fn turn(&self, marks: MarkCounts) -> Option<Player> {
        let mut turns = self.starters().filter_map(|first| marks.turn(first));
        match (turns.next(), turns.next()) {
            (Some(only), None) => Some(only),
            _ => None,
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::TIC_TAC_TOE
    }
}

/// The runs that win.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub length: usize,
    pub exact: bool,
    pub renju: bool,
}

impl Goal {
    /// What wins for one player. Under Renju, only X's line has to be exact.
    pub fn of(self, player: Player) -> Self {
        Self { exact: self.exact || self.has_fouls(player), ..self }
    }

    pub fn has_fouls(self, player: Player) -> bool {
        self.renju && player == Player::X
    }

    pub fn is_met_by(self, run: usize) -> bool {
        run == self.length || (run > self.length && !self.exact)
    }
}

/// How many marks each player has, indexed by `Player as usize`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MarkCounts(pub [usize; 2]);

impl MarkCounts {
    pub fn of(board: &Board) -> Self {
        Self([board.count(Cell::X), board.count(Cell::O)])
    }

    pub fn total(self) -> usize {
        self.0.iter().sum()
    }

    /// Whose turn it is if `first` began; `None` if turns were not taken.
    pub fn turn(self, first: Player) -> Option<Player> {
        match self.0[first as usize].checked_sub(self.0[first.opponent() as usize])? {
            0 => Some(first),
            1 => Some(first.opponent()),
            _ => None,
        }
    }
}
