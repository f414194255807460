//! The measure of the edge cases is the mistakes that they expose.

use std::collections::HashSet;

use boardstate::generate::{RandomPlay, edge_cases};
use boardstate::{Player, Rules, State};

use crate::{Matrix, board, matrix, naive, rules};

const ALL: [(i64, i64); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A board, with the parts from which win checks are made.
struct Grid {
    cells: Matrix,
    rows: i64,
    columns: i64,
    k: i64,
    exact: bool,
}

/// The winner's number or 0, and if that is 0 whether the game is over.
type Answer = (u8, bool);

impl Grid {
    fn at(&self, row: i64, column: i64) -> u8 {
        self.cells
            .get(row as usize)
            .and_then(|cells| cells.get(column as usize))
            .copied()
            .unwrap_or(0)
    }

    fn flat(&self, index: i64) -> u8 {
        self.at(index.div_euclid(self.columns), index.rem_euclid(self.columns))
    }

    fn is_full(&self) -> bool {
        self.cells.iter().all(|row| !row.contains(&0))
    }

    fn marks(&self) -> i64 {
        self.cells.iter().flatten().filter(|&&cell| cell != 0).count() as i64
    }

    fn answer(&self, winner: u8) -> Answer {
        (winner, winner != 0 || self.is_full())
    }

    fn winner(&self) -> u8 {
        self.lines(|_, _, _| true).0
    }

    /// The first mark for which `wins(row, column, direction)` holds.
    fn search(&self, wins: impl Fn(i64, i64, (i64, i64), u8) -> bool) -> Answer {
        let mut cells = (0..self.rows).flat_map(|row| {
            (0..self.columns).map(move |column| (row, column, self.at(row, column)))
        });
        let found = cells.find(|&(row, column, mark)| {
            mark != 0 && ALL.iter().any(|&step| wins(row, column, step, mark))
        });
        self.answer(found.map_or(0, |(.., mark)| mark))
    }

    fn run(&self, row: i64, column: i64, (down, right): (i64, i64), mark: u8) -> i64 {
        (0..).take_while(|i| self.at(row + i * down, column + i * right) == mark).count() as i64
    }

    /// A right check, but of those runs alone that are `kept`.
    fn lines(&self, kept: impl Fn(i64, i64, (i64, i64)) -> bool) -> Answer {
        self.runs(|row, column, step, length| {
            kept(row, column, step) && (length == self.k || (length > self.k && !self.exact))
        })
    }

    fn runs(&self, wins: impl Fn(i64, i64, (i64, i64), i64) -> bool) -> Answer {
        self.search(|row, column, step, mark| {
            self.at(row - step.0, column - step.1) != mark
                && wins(row, column, step, self.run(row, column, step, mark))
        })
    }

    /// A right check that also finds lines through cells looked up in a wrong way.
    fn also(&self, cell: impl Fn(i64, i64, (i64, i64)) -> u8) -> Answer {
        let wraps = |row: i64, column: i64, (down, right): (i64, i64), mark| {
            self.run(row, column, (down, right), mark) < self.k
                && (0..self.k)
                    .all(|i| cell(row + i * down, column + i * right, (down, right)) == mark)
        };
        self.search(wraps).max(self.answer(self.winner()))
    }

    /// Each whole line of the board in one direction.
    fn strips(&self, (down, right): (i64, i64)) -> Vec<Vec<u8>> {
        let inside = |&(row, column): &(i64, i64)| {
            (0..self.rows).contains(&row) && (0..self.columns).contains(&column)
        };
        let cells =
            (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (row, column)));
        let strip = |(row, column): (i64, i64)| {
            (0..)
                .map(|i| (row + i * down, column + i * right))
                .take_while(inside)
                .map(|(r, c)| self.at(r, c))
                .collect()
        };
        cells.filter(|&(row, column)| !inside(&(row - down, column - right))).map(strip).collect()
    }

    /// The first mark that `wins` some strip.
    fn scan(&self, wins: impl Fn(&[u8], u8) -> bool) -> Answer {
        let strips: Vec<_> = ALL.into_iter().flat_map(|step| self.strips(step)).collect();
        self.answer(
            [1, 2]
                .into_iter()
                .find(|&mark| strips.iter().any(|strip| wins(strip, mark)))
                .unwrap_or(0),
        )
    }

    fn has_run(&self, cells: impl IntoIterator<Item = u8>, mark: u8) -> bool {
        cells
            .into_iter()
            .collect::<Vec<_>>()
            .split(|&cell| cell != mark)
            .any(|run| run.len() as i64 >= self.k)
    }

    fn windows(&self, wins: impl Fn(&[u8], u8) -> bool) -> Answer {
        self.scan(|strip, mark| strip.windows(self.k as usize).any(|window| wins(window, mark)))
    }
}

type Checker = (&'static str, fn(&Grid) -> Answer);

const FAULTY: &[Checker] = &[
    ("calls a win on the last cell a draw", |g| {
        if g.is_full() { (0, true) } else { g.answer(g.winner()) }
    }),
    ("never calls a draw", |g| (g.winner(), g.winner() != 0)),
    ("calls a draw one move early", |g| {
        (g.winner(), g.winner() != 0 || g.marks() >= g.rows * g.columns - 1)
    }),
    ("calls a draw after nine moves", |g| {
        (g.winner(), g.winner() != 0 || g.marks() == 9 || g.is_full())
    }),
    ("calls a draw after height x height moves", |g| {
        (g.winner(), g.winner() != 0 || g.marks() >= g.rows * g.rows)
    }),
    ("looks for empty cells in the last row alone", |g| {
        (g.winner(), g.winner() != 0 || !g.cells[g.rows as usize - 1].contains(&0))
    }),
    ("overlooks an empty last column", |g| {
        (
            g.winner(),
            g.winner() != 0 || g.cells.iter().all(|row| !row[..row.len() - 1].contains(&0)),
        )
    }),
    ("misses the anti-diagonal", |g| g.lines(|_, _, step| step != (1, -1))),
    ("misses columns", |g| g.lines(|_, _, step| step != (1, 0))),
    ("checks the main diagonals alone", |g| {
        g.lines(|r, c, step| step.0 * step.1 == 0 || r == c || r + c == g.columns - 1)
    }),
    ("checks diagonals from the top row alone", |g| {
        g.lines(|r, _, step| step.0 * step.1 == 0 || r == 0)
    }),
    ("stops one column short", |g| g.lines(|_, c, step| c + step.1 * (g.k - 1) < g.columns - 1)),
    ("stops one row short", |g| g.lines(|r, _, step| r + step.0 * (g.k - 1) < g.rows - 1)),
    ("lacks one line in its table", |g| g.lines(|r, c, step| (r, c, step) != (0, 1, (1, 0)))),
    ("uses the height for the width", |g| {
        g.lines(|_, c, step| c.max(c + step.1 * (g.k - 1)) < g.rows)
    }),
    ("checks only X's diagonals", |g| {
        g.lines(|r, c, step| step.0 * step.1 == 0 || g.at(r, c) == 1)
    }),
    ("always names X", |g| g.answer(g.winner().min(1))),
    ("returns at an empty top row", |g| {
        if g.cells[0].iter().all(|&cell| cell == 0) { (0, false) } else { g.answer(g.winner()) }
    }),
    ("returns at a column of empty cells", |g| {
        let first_empty =
            g.strips((1, 0)).iter().position(|column| column.iter().all(|&cell| cell == 0));
        g.lines(|_, c, step| step != (1, 0) || first_empty.is_none_or(|empty| c < empty as i64))
    }),
    ("waits for too many moves", |g| g.answer(if g.marks() < 2 * g.k { 0 } else { g.winner() })),
    ("wraps by a flat index across", |g| {
        g.also(|r, c, step| if step == (0, 1) { g.flat(r * g.columns + c) } else { 0 })
    }),
    ("wraps by a flat index down-right", |g| {
        g.also(|r, c, step| if step == (1, 1) { g.flat(r * g.columns + c) } else { 0 })
    }),
    ("wraps by a flat index down-left", |g| {
        g.also(|r, c, step| if step == (1, -1) { g.flat(r * g.columns + c) } else { 0 })
    }),
    ("wraps by a negative column", |g| {
        g.also(|r, c, _| g.at(r, if c < 0 { c + g.columns } else { c }))
    }),
    ("wraps by a negative row", |g| g.also(|r, c, _| g.at(r % g.rows, c))),
    ("has a bitboard with no spare bit", |g| {
        g.also(|r, c, step| if step == (1, 0) { g.at(r % g.rows, c - r / g.rows) } else { 0 })
    }),
    ("carries its count to the next column", |g| {
        g.answer(
            [1, 2]
                .into_iter()
                .find(|&mark| g.has_run(g.strips((1, 0)).concat(), mark))
                .unwrap_or(0)
                .max(g.winner()),
        )
    }),
    ("takes the edge for a mark", |g| {
        g.runs(|r, c, step, length| {
            length >= g.k || (length == g.k - 1 && r + step.0 * length == g.rows && c >= 0)
        })
    }),
    ("jumps a gap", |g| {
        g.scan(|strip, mark| g.has_run(strip.iter().copied().filter(|&cell| cell != 0), mark))
    }),
    ("jumps the rival's mark", |g| {
        g.scan(|strip, mark| {
            g.has_run(strip.iter().copied().filter(|&cell| cell != 3 - mark), mark)
        })
    }),
    ("looks at the first run of a line alone", |g| {
        g.scan(|strip, mark| {
            strip
                .split(|&cell| cell != mark)
                .find(|run| !run.is_empty())
                .is_some_and(|run| run.len() as i64 >= g.k)
        })
    }),
    ("misses a run that follows the rival's mark", |g| {
        g.lines(|r, c, step| g.at(r - step.0, c - step.1) == 0)
    }),
    ("misses a run longer than k", |g| g.runs(|_, _, _, length| length == g.k)),
    ("takes a run longer than k", |g| g.runs(|_, _, _, length| length >= g.k)),
    ("is content with k - 1", |g| g.runs(|_, _, _, length| length >= g.k - 1)),
    ("skips the second cell of a line", |g| {
        g.windows(|cells, mark| cells.iter().enumerate().all(|(i, &cell)| i == 1 || cell == mark))
    }),
    ("sums the cells of a line", |g| {
        g.windows(|cells, mark| cells.iter().sum::<u8>() == mark * g.k as u8)
    }),
    ("asks only that a line be full", |g| {
        g.windows(|cells, mark| cells[0] == mark && !cells.contains(&0))
    }),
    ("demands exactly one line", |g| {
        g.answer(
            g.winner()
                * u8::from(
                    naive::runs(&g.cells, g.winner().max(1), g.k as usize, g.exact).len() == 1,
                ),
        )
    }),
    ("adds up two directions", |g| {
        g.search(|r, c, step, mark| {
            g.run(r, c, step, mark) >= g.k
                || g.run(r, c, (0, 1), mark) + g.run(r, c, (1, 0), mark) > g.k
        })
    }),
];

/// Each board with its right answer.
fn cases(rules: Rules, boards: impl IntoIterator<Item = Matrix>) -> Vec<(Grid, Answer)> {
    let (k, exact) = (rules.in_a_row().unwrap(), rules.is_exact());
    let case = |cells: Matrix| {
        let (state, winner, _) = naive::verdict(&cells, k, exact).unwrap();
        (
            Grid {
                rows: cells.len() as i64,
                columns: cells[0].len() as i64,
                cells,
                k: k as i64,
                exact,
            },
            (winner, state != "no-winner-yet"),
        )
    };
    boards.into_iter().map(case).collect()
}

fn edge_boards(rules: Rules) -> impl Iterator<Item = Matrix> {
    edge_cases(rules).unwrap().map(|game| matrix(game.board().unwrap()))
}

/// The checkers that get all these right.
fn unexposed(cases: &[(Grid, Answer)]) -> Vec<&'static str> {
    FAULTY
        .iter()
        .filter(|(_, check)| cases.iter().all(|(grid, answer)| check(grid) == *answer))
        .map(|(name, _)| *name)
        .collect()
}

#[test]
fn on_tic_tac_toe_they_expose_every_fault_that_any_position_does() {
    let rules = Rules::TIC_TAC_TOE;
    let harmless = unexposed(&cases(rules, naive::reachable(3, 3, 3, false, false, 1)));
    assert!(FAULTY.len() - harmless.len() >= 25);
    assert_eq!(unexposed(&cases(rules, edge_boards(rules))), harmless);
}

#[test]
fn on_connect_four_they_expose_every_fault() {
    assert_eq!(
        unexposed(&cases(Rules::CONNECT_FOUR, edge_boards(Rules::CONNECT_FOUR))),
        ["takes a run longer than k"]
    );
}

#[test]
fn on_gomoku_they_expose_every_fault() {
    let square = ["calls a draw after height x height moves", "uses the height for the width"];
    for (exact, right) in
        [(false, "takes a run longer than k"), (true, "misses a run longer than k")]
    {
        let rules = Rules::GOMOKU.with_exact(exact);
        assert_eq!(unexposed(&cases(rules, edge_boards(rules))), [square[0], square[1], right]);
    }
}

#[test]
fn the_parts_of_the_faulty_checkers_make_a_right_one() {
    let mut play = RandomPlay::new(Rules::CONNECT_FOUR, 1).unwrap();
    for (grid, answer) in
        cases(Rules::CONNECT_FOUR, (0..500).map(|_| matrix(play.next_position().board().unwrap())))
    {
        let by_windows = grid.windows(|cells, mark| cells.iter().all(|&cell| cell == mark));
        assert_eq!(
            [grid.answer(grid.winner()), grid.also(|r, c, _| grid.at(r, c)), by_windows],
            [answer; 3]
        );
    }
}

#[test]
fn they_hold_each_line_for_each_player_and_all_four_states() {
    for (rules, lines) in [
        (Rules::TIC_TAC_TOE, 8),
        (Rules::CONNECT_FOUR, 69),
        (Rules::GOMOKU, 572),
        (rules(19, 19, 5), 1_020),
    ] {
        let verdicts: Vec<_> = edge_cases(rules).unwrap().map(|game| game.verdict()).collect();
        let wins = verdicts.iter().filter_map(|verdict| verdict.winner.zip(verdict.line));
        let of_k: HashSet<_> =
            wins.filter(|(_, line)| Some(line.cells().count()) == rules.in_a_row()).collect();
        assert_eq!(of_k.len(), 2 * lines);
        assert_eq!(
            verdicts.iter().map(|verdict| verdict.state).collect::<HashSet<_>>().len(),
            State::ALL.len()
        );
    }
}

#[test]
fn under_any_rules_each_is_legal_and_comes_once() {
    let games = [(1, 1, 1), (1, 6, 2), (6, 1, 3), (2, 2, 2), (4, 4, 4), (3, 7, 5), (20, 21, 4)];
    for (rows, columns, k) in crate::sample(games.into_iter()) {
        for (gravity, exact, first) in [
            (false, false, Some(Player::O)),
            (true, true, None),
            (true, false, Some(Player::X)),
            (false, true, None),
        ] {
            let rules =
                rules(rows, columns, k).with_gravity(gravity).with_exact(exact).with_first(first);
            let mut seen = HashSet::new();
            for game in edge_cases(rules).unwrap() {
                let grid = matrix(game.board().unwrap());
                assert!(game.moves().windows(2).all(|pair| pair[0].player != pair[1].player));
                assert!(
                    game.moves()
                        .first()
                        .zip(first)
                        .is_none_or(|(played, first)| played.player == first)
                );
                assert_eq!(rules.judge(&board(&grid)), Ok(game.verdict()));
                assert!(seen.insert(grid));
            }
            assert!(seen.len() > 1, "{rules:?}");
        }
    }
}
