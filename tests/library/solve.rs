//! The solver, held to plain minimax and to published outcomes.

use std::collections::HashMap;
use std::time::Duration;

use boardstate::solve::{self, Ending, Grade, Miss, Solution, Solver};
use boardstate::{Board, ErrorKind, Game, Player, Position, Rules};
use proptest::prelude::*;

use crate::{Matrix, board, matrix, naive, rules, seeded};

/// The command always sets a timeout, under which the searches take turns. This one is never reached.
const AMPLE_TIME: Duration = Duration::from_secs(3600);

/// The winner's mark, or 0, and the plies.
type End = (u8, usize);

/// Tries every move to the end of the game.
struct Minimax {
    rules: Rules,
    known: HashMap<Matrix, End>,
}

impl Minimax {
    fn free(&self, grid: &Matrix) -> Vec<(usize, usize)> {
        let cells =
            (0..grid.len()).flat_map(|row| (0..grid[0].len()).map(move |column| (row, column)));
        let floats =
            |row: usize, column: usize| grid.get(row + 1).is_some_and(|below| below[column] == 0);
        cells
            .filter(|&(row, column)| {
                grid[row][column] == 0 && !(self.rules.has_gravity() && floats(row, column))
            })
            .collect()
    }

    fn wins(&self, grid: &Matrix, (row, column): (usize, usize), mark: u8) -> bool {
        let mut grid = grid.clone();
        grid[row][column] = mark;
        !naive::runs(&grid, mark, self.rules.in_a_row().unwrap(), self.rules.is_exact()).is_empty()
    }

    fn after(&mut self, grid: &Matrix, at: (usize, usize), mark: u8) -> End {
        if self.wins(grid, at, mark) {
            return (mark, 1);
        }
        let mut grid = grid.clone();
        grid[at.0][at.1] = mark;
        if !self.known.contains_key(&grid) {
            let ends = self.free(&grid).into_iter().map(|at| self.after(&grid, at, 3 - mark));
            let end = ends.max_by_key(|&end| merit(end, 3 - mark)).unwrap_or((0, 0));
            self.known.insert(grid.clone(), end);
        }
        (self.known[&grid].0, self.known[&grid].1 + 1)
    }

    fn check(&mut self, grid: &Matrix, mark: u8, solution: &Solution) {
        let free = self.free(grid);
        let ends: Vec<_> = free.iter().map(|&at| (place(at), self.after(grid, at, mark))).collect();
        let off_centre = |at: Position| {
            let down = 2 * at.row + 1 - grid.len() as i64;
            let right = 2 * at.column + 1 - grid[0].len() as i64;
            if self.rules.has_gravity() {
                (right.abs(), 0, at.column)
            } else {
                (down * down + right * right, at.row, at.column)
            }
        };
        let best =
            *ends.iter().min_by_key(|&&(at, end)| (-merit(end, mark), off_centre(at))).unwrap();
        assert_eq!((solution.best.unwrap(), end(solution.ending)), best, "{grid:?}");
        for (moves, mark) in [(&solution.wins, mark), (&solution.threats, 3 - mark)] {
            let winning = free.iter().filter(|&&at| self.wins(grid, at, mark)).map(|&at| place(at));
            assert_eq!(*moves, winning.collect::<Vec<_>>(), "{grid:?}");
        }
        let choices: Vec<_> =
            solution.choices.iter().map(|choice| (choice.at, end(choice.ending))).collect();
        assert!(choices.is_empty() || choices == ends, "{grid:?}: {choices:?}");
    }
}

pub fn merit((winner, plies): End, mark: u8) -> i64 {
    match winner {
        0 => 0,
        _ if winner == mark => 1000 - plies as i64,
        _ => plies as i64 - 1000,
    }
}

fn place((row, column): (usize, usize)) -> Position {
    (row as i64, column as i64).into()
}

pub fn end(ending: Option<Ending>) -> End {
    let ending = ending.unwrap();
    (ending.winner.map_or(0, |winner| winner as u8 + 1), ending.plies)
}

fn played(rules: Rules, moves: &[(i64, i64)]) -> Board {
    let mut game = Game::new(rules).unwrap();
    for &at in moves {
        game.play(at).unwrap();
    }
    game.board().unwrap().clone()
}

proptest! {
    #![proptest_config(seeded(400))]

    /// One solver takes all the late positions of a game, so its table is put to the test too.
    #[test]
    fn every_answer_is_that_of_plain_minimax(
        (rows, columns, k) in (1..7_usize, 1..8_usize, 1..6_usize),
        (gravity, exact, lists_choices) in (any::<bool>(), prop::bool::weighted(0.3), any::<bool>()),
        has_timeout: bool,
        picks in prop::collection::vec(any::<prop::sample::Index>(), 42),
    ) {
        let rules = rules(rows, columns, k.min(rows.max(columns))).with_gravity(gravity).with_exact(exact);
        let mut minimax = Minimax { rules, known: HashMap::new() };
        let mut solver = Solver::new(rules).with_choices(lists_choices);
        if has_timeout {
            solver = solver.with_timeout(AMPLE_TIME);
        }
        let mut grid = vec![vec![0; columns]; rows];
        for (ply, pick) in picks.iter().enumerate().take(rows * columns) {
            let mark = 1 + ply as u8 % 2;
            if rows * columns - ply <= if gravity { 11 } else { 7 } {
                minimax.check(&grid, mark, &solver.solve(&board(&grid)).unwrap());
            }
            let quiet: Vec<_> = minimax.free(&grid).into_iter().filter(|&at| !minimax.wins(&grid, at, mark)).collect();
            if quiet.is_empty() {
                break;
            }
            let (row, column) = *pick.get(&quiet);
            grid[row][column] = mark;
        }
    }
}

#[test]
fn endgames_are_solved_rightly_and_depend_on_the_seed_alone() {
    for rules in [
        Rules::CONNECT_FOUR,
        rules(5, 5, 4),
        rules(7, 7, 5).with_exact(true),
        rules(8, 9, 5).with_gravity(true),
    ] {
        let endgames = |seed| solve::endgames(rules, seed).unwrap().take(60).collect::<Vec<_>>();
        let most_empty = if rules.has_gravity() { 11 } else { 7 };
        let late = endgames(1)
            .into_iter()
            .filter(|(_, solution)| solution.verdict.empty <= Some(most_empty));
        let checked = late.inspect(|(board, solution)| {
            let mark = solution.verdict.next.unwrap() as u8 + 1;
            Minimax { rules, known: HashMap::new() }.check(&matrix(board), mark, solution);
        });
        assert!(checked.count() > 5);
        assert!(endgames(2) == endgames(2) && endgames(2) != endgames(3));
    }
}

/// Those under gravity are John Tromp's.
#[test]
fn empty_boards_have_their_published_outcomes() {
    let (x, o) = (Some(Player::X), Some(Player::O));
    let plain = [(3, 3, 3, None), (3, 4, 3, x), (4, 4, 3, x), (4, 4, 4, None), (5, 5, 4, None)];
    let falling = [
        (4, 4, None),
        (4, 5, None),
        (4, 6, o),
        (4, 7, None),
        (5, 4, None),
        (5, 5, None),
        (5, 6, None),
        (6, 4, None),
        (6, 5, None),
    ];
    let plain = plain.map(|(rows, columns, k, winner)| (rules(rows, columns, k), winner));
    let falling =
        falling.map(|(rows, columns, winner)| (rules(rows, columns, 4).with_gravity(true), winner));
    for (rules, winner) in plain.into_iter().chain(falling) {
        let solution = Solver::new(rules).solve(&played(rules, &[])).unwrap();
        assert_eq!(solution.ending.unwrap().winner, winner, "{rules:?}");
    }
}

/// X's move at 7,7 makes four in a row with one end shut, and three in a column with both open.
#[test]
fn a_short_win_is_found_on_a_large_board() {
    for rules in [Rules::GOMOKU, rules(120, 120, 5)] {
        let moves =
            [(7, 4), (7, 3), (7, 5), (14, 0), (7, 6), (0, 0), (9, 7), (14, 14), (8, 7), (0, 14)];
        let solution = Solver::new(rules).solve(&played(rules, &moves)).unwrap();
        assert_eq!((end(solution.ending), solution.best), ((1, 5), Some((7, 7).into())));
    }
}

#[test]
fn what_is_not_proved_is_unknown() {
    let board = played(Rules::GOMOKU, &[(7, 7), (6, 7)]);
    for timeout in [Duration::ZERO, Duration::from_millis(20)] {
        let solution = Solver::new(Rules::GOMOKU)
            .with_choices(true)
            .with_timeout(timeout)
            .solve(&board)
            .unwrap();
        assert_eq!((solution.ending, solution.best, solution.choices.len()), (None, None, 223));
        assert!(solution.choices.iter().all(|choice| choice.ending.is_none()));
    }
}

#[test]
fn a_game_too_long_for_the_stack_is_unknown_or_right() {
    // With one column, the players' marks alternate, and no one gets two in a row.
    let rules = rules(4096, 1, 2).with_gravity(true);
    let solution = Solver::new(rules).solve(&played(rules, &[])).unwrap();
    assert!(solution.ending.is_none_or(|ending| end(Some(ending)) == (0, 4096)));
}

#[test]
fn the_turn_has_to_show_unless_the_game_is_over() {
    let solve = |rules, text: &str| Solver::new(rules).solve(&text.parse().unwrap());
    assert_eq!(solve(Rules::TIC_TAC_TOE, "XX./.../...").unwrap_err().kind(), ErrorKind::TurnOrder);
    let either = Rules::TIC_TAC_TOE.with_first(None);
    assert_eq!(solve(either, "XO./.../...").unwrap_err().kind(), ErrorKind::TurnOrder);
    assert_eq!(end(solve(either, "XXX/.../...").unwrap().ending), (1, 0));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_grade_is_that_of_plain_minimax(
        (rows, columns, gravity) in prop::sample::select(&[(3, 3, false), (2, 4, false), (3, 4, true)][..]),
        first in prop::sample::select(&[Player::X, Player::O][..]),
        has_timeout: bool,
        picks in prop::collection::vec(any::<prop::sample::Index>(), 1..12),
    ) {
        let rules = rules(rows, columns, 3).with_gravity(gravity);
        let mut minimax = Minimax { rules, known: HashMap::new() };
        let (mut game, mut player, mut expected) = (Game::new(rules).unwrap(), first, Vec::new());
        for pick in picks {
            if game.is_over() {
                break;
            }
            let (grid, mark) = (matrix(game.board().unwrap()), player as u8 + 1);
            let free = minimax.free(&grid);
            let at = *pick.get(&free);
            let ends = free.iter().map(|&at| minimax.after(&grid, at, mark));
            let best = ends.max_by_key(|&end| merit(end, mark)).unwrap();
            let grade = match minimax.after(&grid, at, mark) {
                end if end == best => Grade::Best,
                (winner, _) if winner == best.0 => Grade::Inaccuracy,
                _ => Grade::Blunder,
            };
            let could_win = |mark| free.iter().any(|&at| minimax.wins(&grid, at, mark));
            let missed = if could_win(mark) {
                (!minimax.wins(&grid, at, mark)).then_some(Miss::Win)
            } else {
                (could_win(3 - mark) && !minimax.wins(&grid, at, 3 - mark)).then_some(Miss::Block)
            };
            expected.push((grade, missed));
            game.play_as(player, place(at)).unwrap();
            player = player.opponent();
        }
        let mut solver = Solver::new(rules);
        if has_timeout {
            solver = solver.with_timeout(AMPLE_TIME);
        }
        // The second review comes from what the solver remembers.
        for _ in 0..2 {
            let reviews = solver.review(&game, |_| {}).unwrap();
            let found: Vec<_> = reviews.iter().map(|review| (review.grade, review.missed)).collect();
            prop_assert_eq!(&found, &expected);
        }
    }
}
