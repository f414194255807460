//! From a board to its solution: what shows at once, and then the search that fits the rules.

use std::collections::HashMap;
use std::fmt;
use std::time::{Duration, Instant};

use super::bitboard::{Bitboard, Code, Shape};
use super::clock::{Clock, Watcher};
use super::grid::Grid;
use super::root::Root;
use super::search::{Node, Search};
use super::solution::{Choice, Ending, Solution};
use super::table::Table;
use super::{book, fours};
use crate::game::winning_line;
use crate::rules::{Goal, Tally};
use crate::{Board, Cell, Error, ErrorKind, Player, Position, Rules, RulesError, Size};

const FIRST_TRY: Duration = Duration::from_millis(2);
const TIME_FOR_FOURS: Duration = Duration::from_millis(500);

/// Solves boards under one set of rules, on one thread.
///
/// It remembers positions from one board to the next, in a table that grows to 128 MB at most. That
/// makes related boards quicker, and never changes an answer that was proved.
#[must_use]
pub struct Solver {
    pub(super) rules: Rules,
    pub(super) timeout: Option<Duration>,
    /// A limit on the work for each board, which unlike time is the same on any machine.
    pub(super) most_steps: u64,
    lists_choices: bool,
    uses_book: bool,
    /// The size of the last board, and what is known of such boards.
    memory: Option<(Size, Memory)>,
    /// Positions of the games that were reviewed, by who began.
    pub(super) reviewed: [HashMap<Board, Solution>; 2],
}

enum Memory {
    Bitboard(Shape, Table<Code>),
    Grid(Table<u128>),
}

impl Memory {
    fn new(size: Size, goal: Goal, gravity: bool) -> Self {
        match Shape::new(size.rows(), size.columns(), goal.length) {
            Some(shape) if gravity && !goal.exact => Self::Bitboard(shape, Table::new()),
            _ => Self::Grid(Table::new()),
        }
    }
}

impl Solver {
    /// A solver with no time-out.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            timeout: None,
            most_steps: u64::MAX,
            lists_choices: false,
            uses_book: true,
            memory: None,
            reviewed: Default::default(),
        }
    }

    /// What was learned under other rules is forgotten.
    pub(super) fn set_rules(&mut self, rules: Rules) {
        if rules != self.rules {
            self.rules = rules;
            self.memory = None;
            self.reviewed = Default::default();
        }
    }

    /// Gives up on a board after so long. With zero, nothing is searched: a solution then tells of
    /// finished games, wins at once, threats and legal moves.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// With `true`, a solution gives the ending after each legal move.
    pub fn with_choices(self, lists_choices: bool) -> Self {
        Self { lists_choices, reviewed: Default::default(), ..self }
    }

    /// With `false`, the openings of Connect Four are searched, and not looked up in the book. That
    /// changes only the time.
    pub fn with_book(self, uses_book: bool) -> Self {
        Self { uses_book, ..self }
    }

    /// Fails as [`Rules::judge`] does, and with [`TurnOrder`](ErrorKind::TurnOrder) if the game
    /// goes on but the counts of marks do not tell whose turn it is.
    pub fn solve(&mut self, board: &Board) -> Result<Solution, Error> {
        self.solve_and_watch(board, |_, _| {})
    }

    /// As [`Solver::solve`], and calls `watch` every few milliseconds with the number of positions
    /// searched, and with a forced win as soon as one is known.
    pub fn solve_and_watch(
        &mut self,
        board: &Board,
        mut watch: impl FnMut(u64, Option<Ending>),
    ) -> Result<Solution, Error> {
        self.solve_under(self.rules, self.timeout, board, &mut watch)
    }

    /// `rules` may differ from the solver's in who moves first.
    pub(super) fn solve_under(
        &mut self,
        rules: Rules,
        timeout: Option<Duration>,
        board: &Board,
        watch: &mut Watcher,
    ) -> Result<Solution, Error> {
        let start = Instant::now();
        let verdict = rules.judge(board)?;
        let mut solution = Solution::unknown(verdict);
        let empty = board.count(Cell::Empty) as i32;
        if verdict.winner.is_some() || empty == 0 {
            solution.ending = Some(Ending::exact(verdict.winner, 0));
            return Ok(solution);
        }
        let player = verdict.next.ok_or_else(|| unknown_turn(&rules, board))?;
        let size = board.size();
        let gravity = self.rules.has_gravity();
        let goal = self.rules.goal(Some(size)).ok_or(RulesError::NeedsLineLength)?;
        let moves = legal_moves(board, gravity);
        let root = Root { board, goal, gravity, player, empty, moves: &moves };
        self.fill_in_wins_at_once(&root, &mut solution);
        let may_search = timeout != Some(Duration::ZERO);
        if may_search && self.uses_book {
            book::consult(&root, &mut solution);
        }
        if may_search && !solution.is_complete() {
            let mut clock = Clock::new(self.most_steps, watch);
            let task = Task { root, solution: &mut solution, start, timeout };
            self.search(task, &mut clock);
            solution.nodes = clock.nodes;
        }
        Ok(solution)
    }

    fn fill_in_wins_at_once(&self, root: &Root, solution: &mut Solution) {
        let winning_moves = |player: Player| {
            let is_own = |at| root.board.get(at) == Some(player.into());
            let wins = |&at: &Position| winning_line(at, root.goal, is_own).is_some();
            root.moves.iter().copied().filter(wins).collect()
        };
        solution.wins = winning_moves(root.player);
        solution.threats = winning_moves(root.player.opponent());
        let win = Ending::exact(Some(root.player), 1);
        solution.best = solution.wins.iter().copied().min_by_key(|&at| root.preference(at));
        solution.ending = solution.best.map(|_| win);
        if self.lists_choices {
            let choice =
                |&at| Choice { at, ending: solution.wins.binary_search(&at).ok().map(|_| win) };
            solution.choices = root.moves.iter().map(choice).collect();
        }
    }

    fn search(&mut self, mut task: Task, clock: &mut Clock) {
        let Root { board, goal, gravity, player, .. } = task.root;
        let size = task.root.board.size();
        self.memory.take_if(|(known, _)| *known != size);
        let (_, memory) =
            self.memory.get_or_insert_with(|| (size, Memory::new(size, goal, gravity)));
        clock.deadline = task.deadline(1);
        match memory {
            Memory::Bitboard(shape, table) if *shape == Shape::CONNECT_FOUR => {
                task.run(Search::new(Bitboard::<true>::new(*shape, board, player), table, clock));
            }
            Memory::Bitboard(shape, table) => {
                task.run(Search::new(Bitboard::<false>::new(*shape, board, player), table, clock));
            }
            Memory::Grid(table) => {
                if let Ok(grid) = Grid::new(&task.root, clock) {
                    let mut search = Search::new(grid, table, clock);
                    task.look_for_fours(&mut search);
                    task.run(search);
                }
            }
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("rules", &self.rules).finish_non_exhaustive()
    }
}

/// One board's search, whatever its kind of position.
struct Task<'a> {
    root: Root<'a>,
    solution: &'a mut Solution,
    start: Instant,
    timeout: Option<Duration>,
}

impl Task<'_> {
    /// When one in `parts` of the time is over.
    fn deadline(&self, parts: u32) -> Option<Instant> {
        self.start.checked_add(self.timeout? / parts)
    }

    /// Only a search that may be cut short has a use for them, and only if it does not end at once.
    fn look_for_fours(&mut self, search: &mut Search<Grid>) {
        let Some(half_time) = self.deadline(2).filter(|_| !self.root.gravity) else { return };
        search.clock.deadline = Some(half_time.min(Instant::now() + FIRST_TRY));
        if self.root.find_best(search, self.solution).is_err() {
            search.clock.deadline = Some(half_time.min(Instant::now() + TIME_FOR_FOURS));
            if let Some(win) = fours::find(&mut search.node, self.root.player, search.clock) {
                self.solution.ending = Some(Ending::at_most(win.winner, win.moves.len()));
                self.solution.best = win.moves.first().copied();
                self.solution.line = win.moves;
                search.clock.forced_win = self.solution.ending;
            }
        }
    }

    /// The choices get a tenth of the time first, so that the easy ones are proved even if the
    /// board is not. Whatever runs out of time stays unknown.
    fn run<N: Node>(self, mut search: Search<N>) {
        search.clock.deadline = self.deadline(10);
        let _ = self.root.rate(&mut search, &mut self.solution.choices);
        search.clock.deadline = self.deadline(1);
        let _ = self.root.find_best(&mut search, self.solution);
        let _ = self.root.rate(&mut search, &mut self.solution.choices);
    }
}

/// In reading order.
fn legal_moves(board: &Board, gravity: bool) -> Vec<Position> {
    let is_empty = |index: usize| board.cells().get(index) == Some(&Cell::Empty);
    let size = board.size();
    let is_legal =
        |&index: &usize| is_empty(index) && !(gravity && is_empty(index + size.columns()));
    (0..size.area()).filter(is_legal).map(|index| size.position(index)).collect()
}

fn unknown_turn(rules: &Rules, board: &Board) -> Error {
    match Tally::of(board) {
        Tally([x, o]) if x == o => ErrorKind::TurnOrder
            .because("X and O have the same number of marks, so it could be either player's turn")
            .with_hint("say who moved first with --first x or --first o"),
        marks => rules.out_of_turn(marks),
    }
}
