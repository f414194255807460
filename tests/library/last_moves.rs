//! The measure of the last-move cases is the mistakes that they expose in `wins(board, row, column)`.

use boardstate::generate::last_move_cases;
use boardstate::{Game, Rules};

use crate::{Matrix, matrix, naive, rules};

type Step = (i64, i64);
const STEPS: [Step; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A board and its last move, with the parts from which such checks are made.
struct Last {
    grid: Matrix,
    at: Step,
    k: usize,
}

impl Last {
    fn get(&self, (row, column): Step) -> Option<u8> {
        self.grid.get(row as usize)?.get(column as usize).copied()
    }

    fn mark(&self) -> Option<u8> {
        self.get(self.at)
    }

    fn size(&self) -> Step {
        (self.grid.len() as i64, self.grid[0].len() as i64)
    }

    /// The next k cells from the move on, in one direction.
    fn ray(&self, (down, right): Step) -> impl Iterator<Item = Step> {
        (1..=self.k as i64).map(move |steps| (self.at.0 + steps * down, self.at.1 + steps * right))
    }

    /// How many cells in a row `count`, forwards and backwards, in each direction.
    fn arms_by(&self, counts: impl Fn(Step) -> bool) -> [[usize; 2]; 4] {
        STEPS.map(|(down, right)| {
            [(down, right), (-down, -right)]
                .map(|step| self.ray(step).take_while(|&at| counts(at)).count())
        })
    }

    fn arms(&self) -> [[usize; 2]; 4] {
        self.arms_by(|at| self.get(at) == self.mark())
    }

    fn wins_by(&self, counts: impl Fn(Step) -> bool) -> bool {
        self.arms_by(counts).iter().any(|[on, back]| on + 1 + back >= self.k)
    }

    fn any_line(&self, wins: impl Fn(usize, usize, usize) -> bool) -> bool {
        self.arms().iter().enumerate().any(|(way, &[on, back])| wins(way, on, back))
    }
}

type Checker = (&'static str, fn(&Last) -> bool);

const FAULTY: &[Checker] = &[
    ("misses a line completed in its middle", |l| {
        l.any_line(|_, on, back| 1 + on.max(back) >= l.k)
    }),
    ("looks only forwards", |l| l.any_line(|_, on, _| 1 + on >= l.k)),
    ("misses the middle of anti-diagonals alone", |l| {
        l.any_line(|way, on, back| 1 + if way == 3 { on.max(back) } else { on + back } >= l.k)
    }),
    ("misses a move that is second in its line", |l| {
        l.any_line(|_, on, back| on + 1 + back >= l.k && back != 1)
    }),
    ("looks two cells each way", |l| l.any_line(|_, on, back| on.min(2) + 1 + back.min(2) >= l.k)),
    ("misses a run longer than k", |l| l.any_line(|_, on, back| on + 1 + back == l.k)),
    ("stops short of column 0", |l| l.wins_by(|at| at.1 > 0 && l.get(at) == l.mark())),
    ("stops short of the top row", |l| l.wins_by(|at| at.0 > 0 && l.get(at) == l.mark())),
    ("counts the move twice", |l| l.any_line(|_, on, back| on + 2 + back >= l.k)),
    ("carries its count into the next direction", |l| {
        l.arms().as_flattened().iter().sum::<usize>() + 1 >= l.k
    }),
    ("joins two arms that make a bend", |l| {
        let arms = l.arms();
        l.any_line(|_, on, back| on + 1 + back >= l.k) || arms[2][0] + 1 + arms[3][0] >= l.k
    }),
    ("jumps a gap", |l| {
        STEPS.iter().any(|&(down, right)| {
            let cells = l.ray((down, right)).chain(l.ray((-down, -right)));
            cells.filter(|&at| l.get(at) == l.mark()).count() + 1 >= l.k
        })
    }),
    ("counts the rival's marks too", |l| l.wins_by(|at| l.get(at).is_some_and(|cell| cell != 0))),
    ("wraps by a negative column", |l| {
        l.wins_by(|(row, column)| {
            l.get((row, if column < 0 { column + l.size().1 } else { column })) == l.mark()
        })
    }),
    ("wraps by a negative row", |l| {
        l.wins_by(|(row, column)| {
            l.get((if row < 0 { row + l.size().0 } else { row }, column)) == l.mark()
        })
    }),
    ("wraps by a flat index", |l| {
        let width = l.size().1;
        l.wins_by(|(row, column)| {
            l.get((row + column.div_euclid(width), column.rem_euclid(width))) == l.mark()
        })
    }),
];

fn cases(rules: Rules) -> Vec<(Last, bool)> {
    let k = rules.in_a_row().unwrap();
    let case = |game: Game| {
        let (grid, at) = (matrix(game.board().unwrap()), game.moves().last().unwrap().at);
        let has_winner = naive::verdict(&grid, k, false).unwrap().1 != 0;
        (Last { grid, at: (at.row, at.column), k }, has_winner)
    };
    last_move_cases(rules).unwrap().map(case).collect()
}

#[test]
fn they_expose_every_faulty_check_and_pass_a_right_one() {
    for rules in crate::sample([Rules::CONNECT_FOUR, Rules::GOMOKU, rules(5, 6, 4)].into_iter()) {
        let cases = cases(rules);
        let is_right =
            |check: &dyn Fn(&Last) -> bool| cases.iter().all(|(last, wins)| check(last) == *wins);
        assert!(is_right(&|last| last.wins_by(|at| last.get(at) == last.mark())));
        let unexposed = FAULTY.iter().filter(|(_, check)| is_right(check)).map(|(name, _)| *name);
        assert_eq!(unexposed.collect::<Vec<_>>(), [""; 0], "{rules:?}");
    }
}

#[test]
fn every_line_comes_with_each_cell_that_can_complete_it() {
    // Connect Four has 69 lines, of which the 21 down can only be completed at the top.
    let games = [(Rules::CONNECT_FOUR, 2 * (48 * 4 + 21)), (Rules::GOMOKU, 2 * 572 * 5)];
    for (rules, expected) in crate::sample(games.into_iter()) {
        let wins = last_move_cases(rules).unwrap().filter_map(|game| {
            let line = game
                .verdict()
                .line
                .filter(|line| Some(line.cells().count()) == rules.in_a_row())?;
            Some((line, *game.moves().last()?))
        });
        assert_eq!(wins.collect::<std::collections::HashSet<_>>().len(), expected);
    }
}
