//! A game, one move at a time.

mod counters;
mod masks;
mod runs;
mod tracker;

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use serde::Serialize;

use self::tracker::Tracker;
pub(crate) use self::tracker::winning_line;
use crate::error::{Error, MoveError, RulesError};
use crate::foul::{FIVE, foul_at};
use crate::rules::{Goal, MarkCounts};
use crate::{Board, Cell, Direction, Foul, Line, Player, Position, Rules, Size, Target, Verdict};

/// A mark that was placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// Whose it is.
    pub player: Player,
    /// Where it came to rest.
    pub at: Position,
}

/// A game that takes moves one at a time and never rescans its board.
///
/// The cost of a move does not grow with the board, nor with a line that is longer than 64.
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
    marks: MarkCounts,
    win: Option<(Player, Line)>,
    foul: Option<Foul>,
    /// Who makes the first move, unless the game began at a board that does not tell.
    opener: Option<Player>,
    /// Whether the input has named that player. The counts of marks then say nothing of the turn.
    is_opener_named: bool,
    /// Who the input has given the turn to, and after how many moves. The counts of marks then say
    /// nothing of the turn.
    given_turn: Option<(usize, Player)>,
}

#[derive(Clone, Debug)]
enum Surface {
    Finite(Board),
    Infinite(HashMap<Position, Player>),
}

impl Surface {
    fn cell(&self, at: Position) -> Option<Cell> {
        match self {
            Self::Finite(board) => board.get(at),
            Self::Infinite(marks) => Some(marks.get(&at).map_or(Cell::Empty, |&mark| mark.into())),
        }
    }

    fn walk(&self, player: Player, at: Position, goal: Goal) -> Option<Line> {
        winning_line(at, goal.of(player), |at| self.cell(at) == Some(player.into()))
    }
}

impl Game {
    /// A game on the empty board. Fails if the rules have no fixed size.
    pub fn new(rules: Rules) -> Result<Self, RulesError> {
        let size = rules.size().ok_or(RulesError::NeedsSize)?;
        let board = if rules.has_gravity() { Board::with_gravity(size) } else { Board::new(size) };
        Self::on(Surface::Finite(board), Some(size), rules)
    }

    /// A game that begins at this position, where [`Game::undo`] stops. Under gravity, a single
    /// number is a column, however the board was made.
    ///
    /// Fails as [`Rules::judge`] does. If the counts of marks do not tell whose turn it is, the
    /// first move has to be made with [`Game::play_as`].
    ///
    /// ```
    /// use boardstate::{Game, Player, Rules};
    ///
    /// let mut game = Game::from_board(Rules::TIC_TAC_TOE, &"XX./OO./...".parse()?)?;
    /// assert_eq!(game.legal_moves().count(), 5);
    /// game.play((0, 2))?;
    /// assert_eq!(game.verdict().winner, Some(Player::X));
    /// # Ok::<(), boardstate::Error>(())
    /// ```
    pub fn from_board(rules: Rules, board: &Board) -> Result<Self, Error> {
        let verdict = rules.judge(board)?;
        let size = board.size();
        let surface = Surface::Finite(board.for_play(rules.has_gravity()));
        let mut game = Self::on(surface, Some(size), rules)?;
        for (index, cell) in board.cells().iter().enumerate() {
            if let Some(player) = cell.player() {
                game.tracker.add(player, size.position(index), game.goal, || None);
                game.marks.0[player as usize] += 1;
            }
        }
        game.win = verdict.winner.zip(verdict.line);
        game.foul = verdict.foul;
        game.opener = rules.turn(game.marks);
        Ok(game)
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
        Self::on(Surface::Infinite(HashMap::new()), None, rules)
    }

    fn on(surface: Surface, size: Option<Size>, rules: Rules) -> Result<Self, RulesError> {
        let goal = rules.goal(size).ok_or(RulesError::NeedsLineLength)?;
        let tracker = Tracker::new(size, goal);
        let opener = Some(rules.first().unwrap_or(Player::X));
        let moves = Vec::new();
        let marks = MarkCounts::default();
        Ok(Self {
            rules,
            goal,
            surface,
            tracker,
            moves,
            marks,
            win: None,
            foul: None,
            opener,
            is_opener_named: false,
            given_turn: None,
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
        match (self.given_turn, self.moves.last()) {
            (Some((moves, player)), _) if moves == self.moves.len() => player,
            (_, Some(last)) => last.player.opponent(),
            (_, None) => self.opener.unwrap_or(Player::X),
        }
    }

    /// The same game, ended by a foul that its board does not show.
    pub(crate) fn lost_by(self, foul: Foul) -> Self {
        Self { foul: Some(foul), ..self }
    }

    /// Lets this player move next, as after a pass.
    pub(crate) fn give_turn_to(&mut self, player: Player) {
        self.given_turn = Some((self.moves.len(), player));
    }

    /// Lets this player make the first move, also after a restart.
    pub(crate) fn begin_with(&mut self, player: Player) {
        self.opener = Some(player);
        self.is_opener_named = true;
    }

    fn was_given_turn(&self) -> bool {
        self.is_opener_named || self.given_turn.is_some()
    }

    pub(crate) fn was_given_first_turn(&self) -> bool {
        self.is_opener_named || matches!(self.given_turn, Some((0, _)))
    }

    /// What [`Rules::judge`] would say of the board, in constant time. It also knows the fouls that a
    /// board alone does not show.
    pub fn verdict(&self) -> Verdict {
        let turn =
            if self.was_given_turn() { Some(self.turn()) } else { self.rules.turn(self.marks) };
        let verdict = Verdict::new(self.win, self.empty(), turn);
        self.foul.map_or(verdict, |foul| verdict.lost_by(foul))
    }

    /// The foul that an X in this empty cell would be. There is none but under Renju.
    ///
    /// ```
    /// use boardstate::{Foul, Game, Player, Rules};
    ///
    /// let mut game = Game::new(Rules::RENJU)?;
    /// for cell in [(7, 5), (7, 6), (5, 7), (6, 7)] {
    ///     game.play_as(Player::X, cell)?;
    /// }
    /// assert_eq!(game.foul_at((7, 7)), Some(Foul::DoubleThree));
    /// assert_eq!(game.forbidden(), [(7, 7).into()]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn foul_at(&self, at: impl Into<Position>) -> Option<Foul> {
        let at = at.into();
        if !self.rules.is_renju() || self.is_over() || self.surface.cell(at) != Some(Cell::Empty) {
            return None;
        }
        foul_at(at, |at| self.surface.cell(at))
    }

    /// The empty cells that X may not take, in reading order. There are none once the game is over.
    pub fn forbidden(&self) -> Vec<Position> {
        let mut cells = BTreeSet::from_iter(self.legal_moves());
        if let Surface::Infinite(marks) = &self.surface {
            let reach = FIVE as i64;
            for (at, direction) in marks.keys().flat_map(|at| Direction::ALL.map(|way| (at, way))) {
                cells.extend((-reach..=reach).filter_map(|steps| at.toward(direction, steps)));
            }
        }
        cells.into_iter().filter(|&at| self.foul_at(at).is_some()).collect()
    }

    /// Whether someone has won or the board is full.
    pub fn is_over(&self) -> bool {
        self.win.is_some() || self.foul.is_some() || self.empty() == Some(0)
    }

    fn empty(&self) -> Option<usize> {
        self.board().map(|board| board.size().area() - self.marks.total())
    }

    /// The cells where a mark may go now, in reading order. There are none once the game is over,
    /// and none are listed for an infinite board. A foul is among them: it can be played, and loses.
    pub fn legal_moves(&self) -> impl Iterator<Item = Position> {
        let board = if self.is_over() { None } else { self.board() };
        board.into_iter().flat_map(|board| {
            let cells = (0..board.size().area()).map(|index| board.size().position(index));
            cells.filter(|&at| board.landing(at.into()).is_ok())
        })
    }

    /// Where a mark that is aimed at `target` would come to rest, if it can.
    pub(crate) fn landing(&self, target: Target) -> Option<Position> {
        match (&self.surface, target) {
            (Surface::Finite(board), _) => board.landing(target).ok(),
            (Surface::Infinite(marks), Target::Cell(at)) if !marks.contains_key(&at) => Some(at),
            (Surface::Infinite(_), _) => None,
        }
    }

    /// Moves for the player whose [turn](Game::turn) it is, and returns where the mark went.
    pub fn play(&mut self, target: impl Into<Target>) -> Result<Position, MoveError> {
        self.play_as(self.known_turn()?, target)
    }

    /// Whose turn it is, unless the game began at a board that does not tell.
    pub(crate) fn known_turn(&self) -> Result<Player, MoveError> {
        if self.opener.is_none()
            && self.moves.is_empty()
            && !self.is_over()
            && !self.was_given_turn()
        {
            return Err(MoveError::UnknownTurn);
        }
        Ok(self.turn())
    }

    /// Moves for this player, in turn or not, and returns where the mark went.
    pub fn play_as(&mut self, by: Player, at: impl Into<Target>) -> Result<Position, MoveError> {
        if self.is_over() {
            return Err(MoveError::GameOver);
        }
        let at = match (&mut self.surface, at.into()) {
            (Surface::Finite(board), target) => board.place(target, by)?,
            (Surface::Infinite(marks), Target::Cell(at)) if !marks.contains_key(&at) => {
                marks.insert(at, by);
                at
            }
            (Surface::Infinite(_), Target::Cell(_)) => return Err(MoveError::CellTaken),
            (Surface::Infinite(_), Target::Number(_)) => return Err(MoveError::OffBoard),
        };
        self.moves.push(Move { player: by, at });
        self.marks.0[by as usize] += 1;
        let walk = || self.surface.walk(by, at, self.goal);
        self.win = self.tracker.add(by, at, self.goal, walk).map(|line| (by, line));
        if self.goal.has_fouls(by) {
            self.foul = foul_at(at, |at| self.surface.cell(at));
        }
        Ok(at)
    }

    /// Takes the last move back, a winning one too, and returns it.
    pub fn undo(&mut self) -> Result<Move, MoveError> {
        let last = self.moves.pop().ok_or(MoveError::NothingToUndo)?;
        match &mut self.surface {
            Surface::Finite(board) => board.lift(last.at),
            Surface::Infinite(marks) => drop(marks.remove(&last.at)),
        }
        self.tracker.remove(last.player, last.at);
        self.marks.0[last.player as usize] -= 1;
        // Play stops at the first win, so there was none before the last move.
        self.win = None;
        self.foul = None;
        Ok(last)
    }

    /// Takes every move back.
    pub(crate) fn restart(&mut self) {
        while self.undo().is_ok() {}
        self.given_turn = None;
    }
}

/// The board, unless it is infinite, and then a line with the verdict.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(board) = self.board() {
            writeln!(f, "{board}")?;
        }
        self.verdict().fmt(f)
    }
}
