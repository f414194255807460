//! From a board to its solution: what shows at once, then the book, and then the searches.

use std::collections::HashMap;
use std::fmt;
use std::time::{Duration, Instant};

use super::at_once::Setting;
use super::bitboard::{Bitboard, Code, Shape};
use super::book;
use super::budget::{Budget, look_for_threats, search_exactly};
use super::clock::{Clock, Watcher};
use super::grid::Grid;
use super::root::Root;
use super::search::Search;
use super::solution::{Choice, Ending, Solution};
use super::table::Table;
use crate::judge::validate_shape;
use crate::rules::{Goal, MarkCounts};
use crate::{Board, Error, ErrorKind, Player, Position, Rules, RulesError, Size, Verdict};

/// Solves boards under one set of rules, on one thread.
///
/// It remembers positions from one board to the next, in a table that grows to 128 MB at most. That
/// makes related boards quicker, and never changes an answer that was proved.
#[must_use]
pub struct Solver {
    rules: Rules,
    pub(super) timeout: Option<Duration>,
    pub(super) time_to_shorten: Option<Duration>,
    /// A limit on the work for each board, which unlike time is the same on any machine.
    pub(super) most_steps: u64,
    lists_choices: bool,
    uses_book: bool,
    /// The size of the last board, and what is known of such boards.
    memory: Option<(Size, Memory)>,
    /// Positions of the games that were reviewed, by who is to move.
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
            time_to_shorten: None,
            most_steps: u64::MAX,
            lists_choices: false,
            uses_book: true,
            memory: None,
            reviewed: Default::default(),
        }
    }

    /// Gives up on a board after so long, and meanwhile also looks for a forced win by threats. With
    /// zero, nothing is searched: a solution then tells of finished games, wins at once, threats and
    /// legal moves.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Once a forced win is known, searches at most this much longer for the shortest.
    pub fn with_time_to_shorten(self, time: Duration) -> Self {
        Self { time_to_shorten: Some(time), ..self }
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
        watch: impl FnMut(u64, Option<Ending>),
    ) -> Result<Solution, Error> {
        self.solve_judged(board, self.rules.judge(board)?, watch)
    }

    /// The same for a board that has its verdict, which may know of a foul or a turn that the board
    /// alone does not show.
    #[doc(hidden)]
    pub fn solve_judged(
        &mut self,
        board: &Board,
        verdict: Verdict,
        mut watch: impl FnMut(u64, Option<Ending>),
    ) -> Result<Solution, Error> {
        let budget = self.budget();
        validate_shape(&self.rules, board)?;
        if let Some(solution) = Solution::of_finished(verdict) {
            return Ok(solution);
        }
        let player = verdict.next.ok_or_else(|| unknown_turn(&self.rules, board))?;
        let setting = self.setting(board)?;
        let mut solution = self.without_search(setting, verdict, player, &setting.legal_moves());
        self.search(setting, player, &mut solution, budget, &mut watch);
        Ok(solution)
    }

    /// The time that begins now.
    pub(super) fn budget(&self) -> Budget {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Budget { deadline, to_shorten: self.time_to_shorten }
    }

    /// What was learned under other rules is forgotten.
    pub(super) fn set_rules(&mut self, rules: Rules) {
        if rules != self.rules {
            self.rules = rules;
            self.memory = None;
            self.reviewed = Default::default();
        }
    }

    pub(super) fn setting<'a>(&self, board: &'a Board) -> Result<Setting<'a>, RulesError> {
        let goal = self.rules.goal(Some(board.size())).ok_or(RulesError::NeedsLineLength)?;
        Ok(Setting { board, goal, gravity: self.rules.has_gravity() })
    }

    /// What shows at once, and what the book has. Every win at once is among the `candidates`.
    pub(super) fn without_search(
        &self,
        setting: Setting,
        verdict: Verdict,
        player: Player,
        candidates: &[Position],
    ) -> Solution {
        let mut solution = Solution::unknown(verdict);
        setting.fill_in(&mut solution, player, candidates);
        if self.lists_choices {
            for at in setting.legal_moves() {
                let winner = match solution.wins.binary_search(&at) {
                    Ok(_) => Some(player),
                    Err(_) => setting.is_foul(player, at).then_some(player.opponent()),
                };
                let ending = winner.map(|winner| Ending::exact(Some(winner), 1));
                solution.choices.push(Choice { at, ending });
            }
        }
        if self.uses_book && self.timeout != Some(Duration::ZERO) {
            book::consult(setting, player, &mut solution);
        }
        solution
    }

    /// Adds to a solution what the searches find in time.
    pub(super) fn search(
        &mut self,
        setting: Setting,
        player: Player,
        solution: &mut Solution,
        mut budget: Budget,
        watch: &mut Watcher,
    ) {
        if solution.is_complete() || self.timeout == Some(Duration::ZERO) {
            return;
        }
        let Setting { board, goal, gravity } = setting;
        let root = &Root::new(setting, player);
        let clock = &mut Clock::new(self.most_steps, watch);
        clock.deadline = budget.deadline;

        let size = board.size();
        self.memory.take_if(|(known, _)| *known != size);
        let (_, memory) =
            self.memory.get_or_insert_with(|| (size, Memory::new(size, goal, gravity)));
        match memory {
            Memory::Bitboard(shape, table) if *shape == Shape::CONNECT_FOUR => {
                let node = Bitboard::<true>::new(*shape, board, player);
                search_exactly(root, Search::new(node, table, clock), solution, budget);
            }
            Memory::Bitboard(shape, table) => {
                let node = Bitboard::<false>::new(*shape, board, player);
                search_exactly(root, Search::new(node, table, clock), solution, budget);
            }
            Memory::Grid(table) => {
                if let Ok(grid) = Grid::new(root, clock) {
                    let mut search = Search::new(grid, table, clock);
                    look_for_threats(root, &mut search, solution, &mut budget);
                    search_exactly(root, search, solution, budget);
                }
            }
        }
        solution.nodes += clock.nodes;
        solution.pass_ending_to_choices(player);
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("rules", &self.rules).finish_non_exhaustive()
    }
}

fn unknown_turn(rules: &Rules, board: &Board) -> Error {
    match MarkCounts::of(board) {
        MarkCounts([x, o]) if x == o => ErrorKind::TurnOrder
            .because("X and O have the same number of marks, so it could be either player's turn")
            .with_hint("say who moved first with --first x or --first o"),
        marks => rules.out_of_turn(marks),
    }
}
