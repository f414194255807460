//! A game, one move at a time.

mod counters;
mod masks;

use std::collections::HashMap;

use self::counters::Counters;
use self::masks::Masks;
use crate::rules::{Goal, Tally};
use crate::{
    Board, Direction, Line, MoveError, Player, Position, Rules, RulesError, Target, Verdict,
};

/// A mark that was placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Whose it is.
    pub player: Player,
    /// Where it came to rest.
    pub at: Position,
}

/// A game that takes moves one at a time and never rescans its board.
///
/// A move costs O(1) where a line spans a square board, and O(k) for any other line of k.
///
/// ```
/// use boardstate::{Game, MoveError, Player, Rules, State};
///
/// let mut game = Game::new(Rules::CONNECT_FOUR)?;
/// for column in [3, 4, 3, 4, 3, 4, 3] {
///     game.play(column)?;
/// }
/// assert_eq!(game.verdict().winner, Some(Player::X));
/// assert_eq!(game.play(0), Err(MoveError::GameOver));
///
/// game.undo()?;
/// assert_eq!(game.verdict().state, State::NoWinnerYet);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    goal: Goal,
    surface: Surface,
    tracker: Tracker,
    moves: Vec<Move>,
    marks: Tally,
    win: Option<(Player, Line)>,
}

#[derive(Clone, Debug)]
enum Surface {
    Finite(Board),
    Infinite(HashMap<Position, Player>),
}

/// What is kept beside the board to tell a winning move.
#[derive(Clone, Debug)]
enum Tracker {
    /// Where a line spans a square board.
    Counters(Counters),
    /// On another small board, to spare most walks.
    Masks(Masks),
    WalksAlone,
}

impl Game {
    /// A game on the empty board. Fails if the rules have no fixed size.
    pub fn new(rules: Rules) -> Result<Self, RulesError> {
        let size = rules.size().ok_or(RulesError::NeedsSize)?;
        let board = if rules.has_gravity() { Board::with_gravity(size) } else { Board::new(size) };
        let tracker = match size.side() {
            Some(side) if rules.in_a_row() == Some(side) => Tracker::Counters(Counters::new(side)),
            _ => Masks::new(size).map_or(Tracker::WalksAlone, Tracker::Masks),
        };
        Self::on(Surface::Finite(board), tracker, rules)
    }

    /// A game on a board with no edge, whatever size the rules name. It takes any 64-bit row and
    /// column, and memory for its marks alone. Fails under gravity, or with no length of line.
    ///
    /// ```
    /// use boardstate::{Game, Player, Rules};
    ///
    /// let mut game = Game::infinite(Rules::any_size(Some(2))?)?;
    /// for cell in [(i64::MIN, 0), (7, -7), (i64::MIN, 1)] {
    ///     game.play(cell)?;
    /// }
    /// assert_eq!(game.verdict().winner, Some(Player::X));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn infinite(rules: Rules) -> Result<Self, RulesError> {
        if rules.has_gravity() {
            return Err(RulesError::NoBottom);
        }
        Self::on(Surface::Infinite(HashMap::new()), Tracker::WalksAlone, rules)
    }

    fn on(surface: Surface, tracker: Tracker, rules: Rules) -> Result<Self, RulesError> {
        let goal = rules.goal(None).ok_or(RulesError::NeedsLineLength)?;
        Ok(Self {
            rules,
            goal,
            surface,
            tracker,
            moves: Vec::new(),
            marks: Tally::default(),
            win: None,
        })
    }

    /// The rules it is played by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The board, unless it is infinite.
    pub fn board(&self) -> Option<&Board> {
        match &self.surface {
            Surface::Finite(board) => Some(board),
            Surface::Infinite(_) => None,
        }
    }

    /// The moves so far, without those that were undone.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Who [`Game::play`] would move for: not the one who moved last, and X if either may begin.
    pub fn turn(&self) -> Player {
        match self.moves.last() {
            Some(last) => last.player.opponent(),
            None => self.rules.first().unwrap_or(Player::X),
        }
    }

    /// What [`Rules::judge`] would say of the board, in constant time.
    #[inline]
    pub fn verdict(&self) -> Verdict {
        Verdict::new(self.win, self.empty(), self.rules.turn(self.marks))
    }

    /// Whether someone has won or the board is full.
    pub fn is_over(&self) -> bool {
        self.win.is_some() || self.empty() == Some(0)
    }

    fn empty(&self) -> Option<usize> {
        self.board().map(|board| board.size().area() - self.moves.len())
    }

    /// Moves for the player whose [turn](Game::turn) it is, and returns where the mark went.
    #[inline]
    pub fn play(&mut self, target: impl Into<Target>) -> Result<Position, MoveError> {
        self.play_as(self.turn(), target)
    }

    /// Moves for `player`, in turn or not, and returns where the mark went.
    #[inline]
    pub fn play_as(
        &mut self,
        player: Player,
        target: impl Into<Target>,
    ) -> Result<Position, MoveError> {
        if self.is_over() {
            return Err(MoveError::GameOver);
        }
        let at = match (&mut self.surface, target.into()) {
            (Surface::Finite(board), target) => board.place(target, player)?,
            (Surface::Infinite(marks), Target::Cell(at)) if !marks.contains_key(&at) => {
                marks.insert(at, player);
                at
            }
            (Surface::Infinite(_), Target::Cell(_)) => return Err(MoveError::CellTaken),
            (Surface::Infinite(_), Target::Number(_)) => return Err(MoveError::OffBoard),
        };
        self.moves.push(Move { player, at });
        self.marks.0[player as usize] += 1;
        let line = match &mut self.tracker {
            Tracker::Counters(counters) => counters.add(player, at),
            Tracker::Masks(masks) => {
                masks.add(player, at, self.goal.length).then(|| self.walk(player, at)).flatten()
            }
            Tracker::WalksAlone => self.walk(player, at),
        };
        if let Some(line) = line {
            self.win = Some((player, line));
        }
        Ok(at)
    }

    #[inline(never)]
    fn walk(&self, player: Player, at: Position) -> Option<Line> {
        match &self.surface {
            Surface::Finite(board) => {
                winning_line(at, self.goal, |cell| board.get(cell) == Some(player.into()))
            }
            Surface::Infinite(marks) => {
                winning_line(at, self.goal, |cell| marks.get(&cell) == Some(&player))
            }
        }
    }

    /// Takes the last move back, a winning one too, and returns it.
    pub fn undo(&mut self) -> Result<Move, MoveError> {
        let last = self.moves.pop().ok_or(MoveError::NothingToUndo)?;
        match &mut self.surface {
            Surface::Finite(board) => board.lift(last.at),
            Surface::Infinite(marks) => drop(marks.remove(&last.at)),
        }
        match &mut self.tracker {
            Tracker::Counters(counters) => counters.remove(last.player, last.at),
            Tracker::Masks(masks) => drop(masks.toggle(last.player, last.at)),
            Tracker::WalksAlone => {}
        }
        self.marks.0[last.player as usize] -= 1;
        // Play stops at the first win, so there was none before the last move.
        self.win = None;
        Ok(last)
    }

    /// Takes every move back.
    pub(crate) fn restart(&mut self) {
        /// Wiping this many cells takes as long as one undo.
        const CELLS_PER_UNDO: usize = 256;
        match &mut self.surface {
            Surface::Finite(board) if board.size().area() <= CELLS_PER_UNDO * self.moves.len() => {
                board.clear()
            }
            _ => return while self.undo().is_ok() {},
        }
        match &mut self.tracker {
            Tracker::Counters(counters) => counters.clear(),
            Tracker::Masks(masks) => masks.clear(),
            Tracker::WalksAlone => {}
        }
        self.moves.clear();
        (self.marks, self.win) = (Tally::default(), None);
    }
}

/// The first winning line through `at`, found by a walk in each direction over the cells `owned`.
pub(crate) fn winning_line(
    at: Position,
    goal: Goal,
    owned: impl Fn(Position) -> bool,
) -> Option<Line> {
    // No walk need go past k steps: a longer run had won already, or is too long to be exact.
    let runs = Direction::ALL
        .into_iter()
        .map(|direction| Line::through(at, direction, goal.length, &owned));
    runs.filter(|run| goal.is_met_by(run.length)).min()
}
