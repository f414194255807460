//! The positions of one game, which share its time and what is known of each other.

use std::time::Duration;

use super::budget::{Budget, FEW_EMPTY};
use super::clock::Clock;
use super::each_move;
use super::root::Root;
use super::solution::{Ending, Solution};
use super::solver::Solver;
use super::threats::{ForcedWin, ThreatSearch};
use crate::{Board, Error, Game, Move, Player, RulesError, Verdict};

/// The games of a log share most of their positions if the board has no more cells than this.
const LARGEST_REMEMBERED: usize = 64;
const MOST_REMEMBERED: usize = 20_000;
/// The quick searches together take no more than one in this many parts of the time.
const PARTS: u32 = 4;
/// On an open board, a review ends when one of this many parts of the time has refuted no move.
const PARTS_IN_VAIN: u32 = 5;
/// With no more moves left than this, the answer is of use already, and it gives up so much sooner.
const FEW_MOVES: usize = 5;
const HASTE: u32 = 8;
/// While some outcome is unknown, a win is not shortened for longer than this.
const QUICK_SHORTENING: Duration = Duration::from_millis(10);
/// A shorter search would do little more than set itself up.
const SHORTEST_SEARCH: Duration = Duration::from_millis(5);

/// It is told how many positions are solved.
type Progress<'p> = dyn FnMut(usize) + 'p;

/// Whether more time could prove more.
#[derive(PartialEq)]
enum Outlook {
    Hopeful,
    Hopeless,
}

pub(super) struct Positions<'a> {
    solver: &'a mut Solver,
    moves: &'a [Move],
    /// It is taken back and played forward to the position at hand.
    game: Game,
    /// The position before each move, and then the last.
    solutions: Vec<Solution>,
}

impl<'a> Positions<'a> {
    /// Fills in what takes no search. That costs little for each move, however large the board.
    pub fn new(solver: &'a mut Solver, game: &'a Game) -> Result<Self, Error> {
        let mut positions =
            Self { solver, moves: game.moves(), game: game.clone(), solutions: Vec::new() };
        for index in 0..=positions.moves.len() {
            positions.go_to(index)?;
            let solution = positions.without_search(index)?;
            positions.solutions.push(solution);
        }
        Ok(positions)
    }

    fn go_to(&mut self, index: usize) -> Result<(), Error> {
        while self.game.moves().len() > index {
            self.game.undo()?;
        }
        for played in &self.moves[self.game.moves().len()..index] {
            self.game.play_as(played.player, played.at)?;
        }
        Ok(())
    }

    /// Moves that name their marks may begin with the other player than the rules say.
    fn player(&self, index: usize) -> Player {
        match (self.moves.get(index), self.moves.last()) {
            (Some(played), _) => played.player,
            (None, last) => last.map_or(self.game.turn(), |last| last.player.opponent()),
        }
    }

    fn without_search(&self, index: usize) -> Result<Solution, Error> {
        if let Some(solution) = Solution::of_finished(self.game.verdict()) {
            return Ok(solution);
        }
        let player = self.player(index);
        let board = board_of(&self.game)?;
        if board.size().area() <= LARGEST_REMEMBERED
            && let Some(solution) = self.solver.reviewed[player as usize].get(board)
        {
            return Ok(solution.clone());
        }
        let setting = self.solver.setting(board)?;
        let candidates = match self.solutions.last() {
            Some(before) => {
                [&before.wins[..], &before.threats, &setting.cells_opened_by(self.moves[index - 1])]
                    .concat()
            }
            None => setting.legal_moves(),
        };
        let verdict = Verdict { next: Some(player), ..self.game.verdict() };
        Ok(self.solver.without_search(setting, verdict, player, &candidates))
    }

    pub fn search(&mut self, budget: Budget, progress: &mut Progress) -> Result<(), Error> {
        let hurried = Budget { to_shorten: Some(QUICK_SHORTENING), ..budget };
        self.quick_pass(hurried, progress)?;
        if self.refute_backwards(hurried, progress)? == Outlook::Hopeless {
            return Ok(());
        }
        self.prove_outcomes(hurried, progress)?;
        self.shorten(budget.for_shortening(), progress)
    }

    /// Gives every position the same short search.
    fn quick_pass(&mut self, budget: Budget, progress: &mut Progress) -> Result<(), Error> {
        let count = self.solutions.len() as u32;
        let share = self.solver.timeout.map(|timeout| timeout / PARTS / count);
        self.search_each(budget, |solution| !solution.is_complete(), |_| share, progress)?;
        Ok(())
    }

    fn prove_outcomes(&mut self, budget: Budget, progress: &mut Progress) -> Result<(), Error> {
        while self.search_each(budget, |solution| solution.ending.is_none(), half, progress)? {}
        Ok(())
    }

    /// Seeks the exact plies where only the outcome is known.
    fn shorten(&mut self, budget: Budget, progress: &mut Progress) -> Result<(), Error> {
        while self.search_each(budget, |solution| !solution.is_complete(), half, progress)? {}
        Ok(())
    }

    /// Solves the last unsolved position again and again, for as long as that is too open for the
    /// exact search.
    fn refute_backwards(
        &mut self,
        budget: Budget,
        progress: &mut Progress,
    ) -> Result<Outlook, Error> {
        let Some(timeout) = self.solver.timeout else { return Ok(Outlook::Hopeful) };
        let patience = timeout / PARTS_IN_VAIN;
        for index in (0..self.solutions.len()).rev() {
            self.learn_from_next(index);
            if self.solutions[index].ending.is_some() {
                continue;
            }
            if budget.is_spent() || !self.is_open(index)? {
                return Ok(Outlook::Hopeful);
            }
            let solved = self.count_solved();
            self.search_one(index, budget.within(Some(patience / HASTE)), &mut || {
                progress(solved)
            })?;
            if self.solutions[index].ending.is_none() {
                self.refute(index, budget, patience, &mut || progress(solved))?;
            }
            if self.solutions[index].ending.is_none() {
                return Ok(Outlook::Hopeless);
            }
        }
        Ok(Outlook::Hopeful)
    }

    fn is_open(&self, index: usize) -> Result<bool, Error> {
        let setting = self.solver.setting(board_of(&self.game)?)?;
        let has_room = self.solutions[index].verdict.empty > Some(FEW_EMPTY as usize);
        Ok(has_room && ThreatSearch::applies(setting.board, setting.goal, setting.gravity))
    }

    /// If the move that was played loses, tries to prove that every other one does.
    fn refute(
        &mut self,
        index: usize,
        budget: Budget,
        patience: Duration,
        progress: &mut dyn FnMut(),
    ) -> Result<(), Error> {
        self.go_to(index)?;
        let [solution, next, ..] = &mut self.solutions[index..] else { return Ok(()) };
        let Some(Ending { winner: Some(winner), plies, .. }) = next.ending else { return Ok(()) };
        let played = self.moves[index];
        let known =
            ForcedWin { winner, plies: plies + 1, line: [&[played.at], &next.line[..]].concat() };
        let root = Root::new(self.solver.setting(board_of(&self.game)?)?, played.player);
        let mut watch = |_, _| progress();
        let mut clock = Clock::new(u64::MAX, &mut watch);
        each_move::refute(&root, known, solution, &mut clock, |moves_left| {
            let length = if moves_left > FEW_MOVES { patience } else { patience / HASTE };
            budget.within(Some(length)).deadline
        });
        // A line that stops short of the win is of no use.
        if solution.line.len() == 1 {
            solution.line.clear();
        }
        Ok(())
    }

    fn count_solved(&self) -> usize {
        self.solutions.iter().filter(|solution| solution.ending.is_some()).count()
    }

    /// Searches the positions that `need` it, from the last to the first, each for its `share` of the
    /// time that is left. Tells whether it searched any.
    fn search_each(
        &mut self,
        budget: Budget,
        need: impl Fn(&Solution) -> bool,
        share: impl Fn(Option<Duration>) -> Option<Duration>,
        progress: &mut Progress,
    ) -> Result<bool, Error> {
        let mut has_searched = false;
        let mut solved = self.count_solved();
        for index in (0..self.solutions.len()).rev() {
            let was_solved = self.solutions[index].ending.is_some();
            self.learn_from_next(index);
            if need(&self.solutions[index]) && !budget.is_spent() {
                let own = budget
                    .within(share(budget.time_left()).map(|share| share.max(SHORTEST_SEARCH)));
                self.search_one(index, own, &mut || progress(solved))?;
                // With no deadline, a second search would get no further.
                has_searched = budget.deadline.is_some();
            }
            if !was_solved && self.solutions[index].ending.is_some() {
                solved += 1;
            }
        }
        progress(solved);
        Ok(has_searched)
    }

    fn search_one(
        &mut self,
        index: usize,
        budget: Budget,
        progress: &mut dyn FnMut(),
    ) -> Result<(), Error> {
        self.go_to(index)?;
        let player = self.player(index);
        let board = board_of(&self.game)?;
        let setting = self.solver.setting(board)?;
        let solution = &mut self.solutions[index];
        self.solver.search(setting, player, solution, budget, &mut |_, _| progress());

        let known = &mut self.solver.reviewed[player as usize];
        if known.len() == MOST_REMEMBERED {
            known.clear();
        }
        if solution.is_complete() && board.size().area() <= LARGEST_REMEMBERED {
            known.insert(board.clone(), solution.clone());
        }
        Ok(())
    }

    /// A position is won if the move that was played from it leads to a won one.
    fn learn_from_next(&mut self, index: usize) {
        let [solution, next, ..] = &mut self.solutions[index..] else { return };
        let played = self.moves[index];
        if let (None, Some(after)) = (solution.ending, next.ending)
            && after.winner == Some(played.player)
        {
            solution.ending = Some(Ending::at_most(played.player, after.plies + 1));
            solution.best = Some(played.at);
            if !next.line.is_empty() {
                solution.line = [&[played.at], &next.line[..]].concat();
            }
        }
    }

    /// No move saves a lost position, and the first move of a forced win keeps it.
    fn learn_from_previous(&mut self, index: usize) {
        let [previous, solution, ..] = &mut self.solutions[index - 1..] else { return };
        let played = self.moves[index - 1];
        if let (None, Some(Ending { winner: Some(winner), plies, .. })) =
            (solution.ending, previous.ending)
            && (winner != played.player || previous.best == Some(played.at))
        {
            solution.ending = Some(Ending::at_most(winner, plies - 1));
            solution.unrefuted = None;
            if previous.line.first() == Some(&played.at) {
                solution.line = previous.line[1..].to_vec();
                solution.best = solution.line.first().copied();
            }
        }
    }

    pub fn into_solutions(mut self) -> Vec<Solution> {
        if self.solver.timeout != Some(Duration::ZERO) {
            for index in 1..self.solutions.len() {
                self.learn_from_previous(index);
            }
        }
        self.solutions
    }
}

/// A position is rarely easier than the one after it, so each gets half of what the later ones left.
fn half(time_left: Option<Duration>) -> Option<Duration> {
    time_left.map(|left| left / 2)
}

fn board_of(game: &Game) -> Result<&Board, RulesError> {
    game.board().ok_or(RulesError::NeedsSize)
}
