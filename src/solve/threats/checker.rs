//! A naive check of proofs. It shares no code with the search, and tries every empty cell at each of
//! the defender's turns.

use std::collections::HashMap;

use super::graph::{Graph, NodeId};
use super::naive_fouls;
use super::prover::{Prover, Turn};
use crate::{Board, Cell, Player, Position, Rules};

struct Checker<'a> {
    prover: &'a Prover,
    rules: Rules,
    board: Board,
    attacker: Player,
    /// The plies of the nodes that have been followed, each with its board.
    checked: HashMap<(NodeId, Board), usize>,
}

/// The most plies that the win takes, or what is wrong with the proof.
pub(super) type Checked = Result<usize, String>;

/// Follows a proof on a board, which need not be the one that it was made for.
pub(super) fn check(
    prover: &Prover,
    root: NodeId,
    turn: Turn,
    rules: Rules,
    board: Board,
) -> Checked {
    let mut checker =
        Checker { prover, rules, board, attacker: turn.attacker, checked: HashMap::new() };
    checker.follow(root, turn.attacks())
}

impl Checker<'_> {
    fn empty_cells(&self) -> Vec<Position> {
        let size = self.board.size();
        (0..size.area())
            .map(|index| size.position(index))
            .filter(|&at| self.board[at] == Cell::Empty)
            .collect()
    }

    fn would_win(&self, player: Player, at: Position) -> bool {
        let length = self.rules.in_a_row().unwrap();
        let run = |down: i64, right: i64| {
            let is_own = |steps: &i64| {
                self.board.get((at.row + steps * down, at.column + steps * right))
                    == Some(player.into())
            };
            (1..).take_while(is_own).count()
        };
        let mut lengths = [(0, 1), (1, 0), (1, 1), (1, -1)]
            .into_iter()
            .map(|(down, right)| 1 + run(down, right) + run(-down, -right));
        let is_exact = self.rules.is_exact() || (self.rules.is_renju() && player == Player::X);
        lengths.any(|run| run == length || (run > length && !is_exact))
    }

    fn is_foul(&self, player: Player, at: Position) -> bool {
        if !self.rules.is_renju() || player == Player::O {
            return false;
        }
        let grid =
            self.board.rows().map(|row| row.iter().map(|&cell| cell as u8).collect()).collect();
        naive_fouls::foul(&grid, (at.row, at.column)).is_some()
    }

    fn after(
        &mut self,
        player: Player,
        at: Position,
        go_on: impl FnOnce(&mut Self) -> Checked,
    ) -> Checked {
        if self.board.get(at) != Some(Cell::Empty) {
            return Err(format!("{at} is not free on\n{}", self.board));
        }
        match (self.would_win(player, at), player == self.attacker) {
            (true, true) => return Ok(1),
            (true, false) => return Err(format!("the defender wins with {at} on\n{}", self.board)),
            (false, _) => {}
        }
        match (self.is_foul(player, at), player == self.attacker) {
            (true, true) => return Err(format!("{at} is a foul on\n{}", self.board)),
            (true, false) => return Ok(1),
            (false, _) => {}
        }
        self.board.place(at, player).unwrap();
        let plies = go_on(self);
        self.board.lift(at);
        Ok(1 + plies?)
    }

    fn each_reply(&mut self, mut go_on: impl FnMut(&mut Self, Position) -> Checked) -> Checked {
        let mut longest = None;
        for reply in self.empty_cells() {
            let plies =
                self.after(self.attacker.opponent(), reply, |checker| go_on(checker, reply))?;
            longest = longest.max(Some(plies));
        }
        longest.ok_or(format!("it is a draw on\n{}", self.board))
    }

    /// The attacker is to move. A reply other than the next of the series has to lose at once.
    fn follow_series(&mut self, series: &[Position]) -> Checked {
        let (&four, rest) =
            series.split_first().ok_or(format!("the series ends on\n{}", self.board))?;
        self.after(self.attacker, four, |checker| {
            let mut wins = checker.empty_cells();
            wins.retain(|&at| checker.would_win(checker.attacker, at));
            checker.each_reply(|checker, reply| match rest {
                _ if wins.iter().any(|&win| win != reply) => Ok(1),
                [block, later @ ..] if *block == reply => checker.follow_series(later),
                _ => Err(format!("{reply} escapes on\n{}", checker.board)),
            })
        })
    }

    fn follow(&mut self, node: NodeId, attacks: bool) -> Checked {
        if let Some(&plies) = self.checked.get(&(node, self.board.clone())) {
            return Ok(plies);
        }
        let Prover { graph, field, .. } = self.prover;
        let series: Vec<_> =
            graph.series_of(node).moves.iter().map(|&spot| field.position(spot)).collect();
        let plies = if !attacks {
            self.each_reply(|checker, reply| {
                match graph.edges_of(node).iter().find(|edge| edge.spot == field.spot(reply)) {
                    Some(edge) if edge.node == Graph::FOUL => {
                        Err(format!("{reply} is no foul on\n{}", checker.board))
                    }
                    Some(edge) => checker.follow(edge.node, true),
                    None => match graph.after_pass(node) {
                        Some(after_pass) => checker.follow(after_pass, true),
                        None => checker.follow_series(&series),
                    },
                }
            })?
        } else if let Some(edge) = graph.winning_edge(node) {
            self.after(self.attacker, field.position(edge.spot), |checker| {
                checker.follow(edge.node, false)
            })?
        } else {
            self.follow_series(&series)?
        };
        self.checked.insert((node, self.board.clone()), plies);
        Ok(plies)
    }
}
