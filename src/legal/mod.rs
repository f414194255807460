//! Could play have reached this board?

mod cell_set;
mod renju;
mod search;

use self::search::{OrderOutcome, OrderSearch};
use crate::error::counted;
use crate::judge::validate_shape;
use crate::rules::{Goal, MarkCounts};
use crate::{
    Board, Cell, Error, ErrorKind, Foul, Move, Player, Position, Rules, Size, Verdict, sieve,
};

/// A verdict, with one order of moves that reaches its board.
#[derive(Clone, Debug)]
pub struct Proof {
    verdict: Verdict,
    size: Size,
    first: Player,
    /// Cells by their index in reading order, first move first.
    order: Vec<u32>,
}

impl Proof {
    /// What [`Rules::judge`] says of the board.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The moves, from the empty board on.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let players = [self.first, self.first.opponent()].into_iter().cycle();
        let cells = self.order.iter().map(|&index| self.size.position(index as usize));
        players.zip(cells).map(|(player, at)| Move { player, at })
    }
}

impl Rules {
    /// Judges a board and proves that alternate play reaches it, stopping at the first win.
    ///
    /// Fails as [`Rules::judge`] does, and then with [`TurnOrder`](ErrorKind::TurnOrder),
    /// [`PlayedOn`](ErrorKind::PlayedOn) or [`Unreachable`](ErrorKind::Unreachable). Under gravity,
    /// exact lines or Renju, the proof takes a search; one that outruns its fixed budget fails with
    /// [`Undecided`](ErrorKind::Undecided), which no 6x7 board under gravity does.
    ///
    /// ```
    /// use boardstate::{Board, ErrorKind, Rules};
    ///
    /// let fair: Board = "XXX/OO./...".parse()?;
    /// assert_eq!(Rules::TIC_TAC_TOE.prove(&fair)?.moves().count(), 5);
    ///
    /// let late: Board = "XXX/OO./O..".parse()?;
    /// assert_eq!(Rules::TIC_TAC_TOE.prove(&late).unwrap_err().kind(), ErrorKind::PlayedOn);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prove(&self, board: &Board) -> Result<Proof, Error> {
        self.prove_verdict(board, self.judge(board)?)
    }

    /// The same for a board that [`Rules::judge_foul`] takes. The last move is then that foul.
    pub fn prove_foul(&self, board: &Board, foul: Foul) -> Result<Proof, Error> {
        self.prove_verdict(board, self.judge_foul(board, foul)?)
    }

    fn prove_verdict(&self, board: &Board, verdict: Verdict) -> Result<Proof, Error> {
        let goal = validate_shape(self, board)?;
        let marks = MarkCounts::of(board);
        let size = board.size();
        // Each player who could have begun, with the player who would then have moved last.
        let games =
            self.starters().filter_map(|first| Some((first, marks.turn(first)?.opponent())));
        if games.clone().next().is_none() {
            return Err(self.out_of_turn(marks));
        }
        // A foul is the last move of the player who loses by it.
        let finisher = if verdict.foul.is_some() { Some(Player::X) } else { verdict.winner };
        let endings = match (verdict.winner, finisher) {
            (Some(winner), Some(finisher)) if games.clone().all(|(_, last)| last != finisher) => {
                let later = finisher.opponent();
                let why = format!("{winner} has won, but the counts show that {later} moved later");
                return Err(ErrorKind::PlayedOn.because(why));
            }
            (_, Some(finisher)) if goal.renju => {
                Some(renju::last_moves(board, goal, finisher, verdict.foul)?)
            }
            (_, Some(winner)) => Some(self.winning_moves(board, goal, winner)?),
            (_, None) => None,
        };

        let mut undecided = false;
        let suits = |&(_, last): &(_, Player)| finisher.is_none_or(|finisher| finisher == last);
        let search = || OrderSearch::new(board, marks, goal);
        let endings = endings.as_deref();
        for (first, last) in games.filter(suits) {
            let outcome = match (self.has_gravity(), goal.exact) {
                _ if goal.renju => renju::order(board, last, endings),
                (true, _) => search().under_gravity(last, endings),
                (false, true) => search().by_clusters(first, endings),
                _ => OrderOutcome::Found(any_order(board, marks, first, endings.map(|all| all[0]))),
            };
            match outcome {
                OrderOutcome::Found(order) => return Ok(Proof { verdict, size, first, order }),
                OrderOutcome::Impossible => {}
                OrderOutcome::OutOfBudget => undecided = true,
            }
        }
        Err(if undecided {
            ErrorKind::Undecided.because("the search for an order of moves reached its limit")
        } else {
            ErrorKind::Unreachable.because(self.why_unreachable())
        })
    }

    /// The cells that complete all the winner's lines at once: one of them was the last move.
    fn winning_moves(&self, board: &Board, goal: Goal, winner: Player) -> Result<Vec<u32>, Error> {
        let mut common: Option<Vec<Position>> = None;
        sieve::for_each_line(board, goal, |(_, line)| {
            // Without the last move, neither end of the run may be a line already.
            let spare = line.length - goal.length;
            let completing = line.cells().take(goal.length).skip(spare);
            match &mut common {
                None => common = Some(completing.collect()),
                Some(common) if common.is_empty() => {}
                Some(common) => {
                    let kept = completing.filter(|at| common.binary_search(at).is_ok()).collect();
                    *common = kept;
                }
            }
        });
        let mut cells = common.unwrap_or_default();
        if cells.is_empty() {
            let message =
                format!("{winner} played on after winning: no single move completes all its lines");
            return Err(ErrorKind::PlayedOn.because(message));
        }
        let is_covered =
            |at: &Position| board.get((at.row - 1, at.column)).and_then(Cell::player).is_some();
        cells.retain(|at| !(self.has_gravity() && is_covered(at)));
        if cells.is_empty() {
            let message =
                format!("play went on after {winner} won: a mark lies on top of the winning move");
            return Err(ErrorKind::PlayedOn.because(message));
        }
        Ok(cells.into_iter().filter_map(|at| Some(board.size().index(at)? as u32)).collect())
    }

    pub(crate) fn out_of_turn(&self, marks: MarkCounts) -> Error {
        let MarkCounts([x, o]) = marks;
        let counts = format!("X has {} and O has {o}", counted(x, "mark"));
        match self.first() {
            Some(first) if marks.turn(first.opponent()).is_some() => {
                let other = first.opponent().to_string();
                ErrorKind::TurnOrder
                    .because(format!("{counts}, but {first} moves first"))
                    .with_hint(format!("if {other} began, pass --first {}", other.to_lowercase()))
            }
            _ => ErrorKind::TurnOrder.because(format!("{counts}, so they did not take turns")),
        }
    }

    fn why_unreachable(&self) -> &'static str {
        match (self.has_gravity(), self.is_exact()) {
            _ if self.is_renju() => "every order of moves has a foul in it",
            (true, false) => "players who take turns cannot stack the marks this way",
            (true, true) => "players who take turns cannot stack the marks this way without a win",
            (false, _) => "every order of moves makes an exact line on the way, and so ends there",
        }
    }
}

/// Where order does not matter: the marks in reading order, but for the `ending`.
fn any_order(board: &Board, marks: MarkCounts, first: Player, ending: Option<u32>) -> Vec<u32> {
    let mut order = take_turns(board, first, 0..board.cells().len() as u32);
    if let Some(turn) = ending.and_then(|ending| order.iter().position(|&index| index == ending)) {
        order.swap(turn, marks.total() - 1);
    }
    order
}

/// Deals the marks in these cells into alternate turns, keeping each player's own in order.
fn take_turns(board: &Board, first: Player, cells: impl Iterator<Item = u32>) -> Vec<u32> {
    let marks = MarkCounts::of(board);
    // Empty cells are dealt to a spare turn at the end, which is quicker than telling them apart.
    let mut order = vec![0; marks.total() + 1];
    let spare = marks.total();
    // These two are indexed by `Cell as usize`.
    let mut next_turns = if first == Player::X { [spare, 0, 1] } else { [spare, 1, 0] };
    const STEPS: [usize; 3] = [0, 2, 2];
    for index in cells {
        let cell = board.cells()[index as usize];
        order[next_turns[cell as usize]] = index;
        next_turns[cell as usize] += STEPS[cell as usize];
    }
    order.pop();
    order
}
