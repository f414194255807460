//! Renju, held to a naive check of its fouls.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use boardstate::generate::{RandomPlay, edge_cases, foul_cases};
use boardstate::solve::Solver;
use boardstate::{Board, ErrorKind, Foul, Game, Player, Position, Rules, Size, State};

use crate::naive_fouls::{self as naive_foul, At, STEPS, along, cell, with_x};
use crate::{Matrix, board, matrix, naive};

fn renju(rows: usize, columns: usize) -> Rules {
    Rules::RENJU.with_size(Size::new(rows, columns).unwrap()).unwrap()
}

fn pair(at: Position) -> At {
    (at.row, at.column)
}

fn empty_cells(grid: &Matrix) -> Vec<At> {
    let cells = (0..grid.len() as i64)
        .flat_map(|row| (0..grid[0].len() as i64).map(move |column| (row, column)));
    cells.filter(|&at| cell(grid, at) == Some(0)).collect()
}

#[test]
fn every_foul_of_random_play_is_that_of_the_naive_check() {
    let mut play = RandomPlay::new(renju(9, 9), 1).unwrap();
    let mut kinds = BTreeSet::new();
    for _ in 0..400 {
        let mut game = play.next_ending().clone();
        let ending = game.verdict();
        let last = game.undo().unwrap();
        let grid = matrix(game.board().unwrap());
        let last_foul = naive_foul::foul(&grid, pair(last.at)).filter(|_| last.player == Player::X);
        assert_eq!(ending.foul.map(Foul::name), last_foul, "{game}");
        assert!(last_foul.is_none() || (ending.winner, ending.line) == (Some(Player::O), None));
        kinds.extend(last_foul);

        let mut forbidden = empty_cells(&grid);
        forbidden.retain(|&at| naive_foul::foul(&grid, at).is_some());
        assert!(game.forbidden().into_iter().map(pair).eq(forbidden), "{game}");
        assert_eq!(game.rules().forbidden(game.board().unwrap()), game.forbidden());
    }
    assert_eq!(kinds.len(), 3);
}

#[test]
fn a_board_alone_shows_an_overline_but_no_other_foul() {
    for (rows, winner, foul) in [
        ("XXXXXX./.......", Some(Player::O), Some(Foul::Overline)),
        ("XXXXXX./XXXXX..", Some(Player::X), None),
        ("OOOOOOO/.......", Some(Player::O), None),
        ("X.XXX.X/.......", None, None),
    ] {
        let verdict = renju(2, 7).judge(&rows.parse().unwrap()).unwrap();
        assert_eq!((verdict.winner, verdict.foul), (winner, foul), "{rows}");
    }
}

#[test]
fn the_order_of_a_legal_board_has_no_foul_before_its_end() {
    let mut play = RandomPlay::new(Rules::RENJU, 2).unwrap();
    let random: Vec<_> = (0..200).map(|_| play.next_ending().clone()).collect();
    let mut full_boards = 0;
    for game in random.into_iter().chain(edge_cases(Rules::RENJU).unwrap().step_by(7)) {
        if game.verdict().foul.is_some_and(Foul::needs_last_move) {
            continue;
        }
        let proof = Rules::RENJU.prove(game.board().unwrap()).unwrap();
        let mut replayed = Game::new(Rules::RENJU).unwrap();
        for played in proof.moves() {
            replayed.play(played.at).unwrap();
        }
        assert_eq!((replayed.board(), replayed.verdict()), (game.board(), game.verdict()));
        assert_eq!(proof.verdict(), game.verdict());
        full_boards += usize::from(game.verdict().empty == Some(0));
    }
    assert!(full_boards > 0);
}

#[test]
fn a_board_that_needs_a_foul_is_not_legal() {
    let refusal = |rows: &str| {
        let board: Board = rows.parse().unwrap();
        Rules::RENJU.with_any_size().prove(&board).unwrap_err().kind()
    };
    // Each X lies on an open three across and on one down.
    let block =
        ".O.....O./O.......O/........./...XXX.../...XXX.../...XXX.../........./O.......O/.O.....O.";
    assert_eq!(refusal(block), ErrorKind::Unreachable);
    assert_eq!(refusal("XXXXXX./OO.OO.O/O......"), ErrorKind::PlayedOn);
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mistake {
    /// It calls itself only so many times.
    Depth(usize),
    FoulBeatsFive,
    OverlineBeatsFive,
    OpenFourIsTwo,
    OneFourALine,
    FourAndThree,
    FoursThatMakeSix,
    NoBrokenThrees,
    EdgeIsOpen,
    ThreeGrowsByFive,
    ThreeNeedsBothWays,
    ForgetsTheMove,
    FoulsOfO,
}

/// Whether a faulty check calls a move a foul.
fn is_foul_by(mistake: Mistake, before: &Matrix, at: At, depth: usize) -> bool {
    let grid = &with_x(before, at);
    let is_overline = STEPS.iter().any(|&step| naive_foul::run(grid, at, step) > 5);
    let five_wins = match mistake {
        Mistake::FoulBeatsFive => is_overline,
        Mistake::OverlineBeatsFive => !is_overline,
        _ => true,
    };
    if naive_foul::makes_five(grid, at) && five_wins {
        return false;
    }
    let mut fours = 0;
    let mut threes = 0;
    for step in STEPS {
        let own = naive_foul::fours(grid, at, step);
        let count = BTreeSet::from_iter(&own).len();
        let fills_to_six = |n| {
            cell(grid, along(at, step, n)) == Some(0)
                && naive_foul::run(grid, along(at, step, n), step) > 5
        };
        fours += match mistake {
            Mistake::OpenFourIsTwo => own.len(),
            Mistake::OneFourALine => count.min(1),
            Mistake::FoursThatMakeSix if count == 0 => usize::from((-1..=1).any(fills_to_six)),
            _ => count,
        };
        let ways = naive_foul::ways_to_open_four(grid, at, step);
        let is_allowed = |&next: &At| match mistake {
            Mistake::Depth(most) if depth == most => true,
            Mistake::ThreeGrowsByFive if naive_foul::makes_five(grid, next) => true,
            _ if naive_foul::makes_five(grid, next) => false,
            Mistake::ForgetsTheMove => naive_foul::foul(before, next).is_none(),
            Mistake::Depth(_) => !is_foul_by(mistake, grid, next, depth + 1),
            _ => naive_foul::foul(grid, next).is_none(),
        };
        let is_three = match mistake {
            Mistake::NoBrokenThrees if naive_foul::run(grid, at, step) < 3 => false,
            Mistake::ThreeNeedsBothWays => !ways.is_empty() && ways.iter().all(is_allowed),
            _ => ways.iter().any(is_allowed),
        };
        threes += usize::from(is_three);
    }
    is_overline
        || fours > 1
        || threes > 1
        || (mistake == Mistake::FourAndThree && fours + threes > 1)
}

fn with_margin(grid: &Matrix) -> Matrix {
    let rows = grid.iter().map(|row| [&[0; 5], &row[..], &[0; 5]].concat());
    let blank = vec![vec![0; grid[0].len() + 10]; 5];
    blank.iter().cloned().chain(rows).chain(blank.iter().cloned()).collect()
}

#[test]
fn the_cases_of_fouls_are_right_and_expose_every_usual_mistake() {
    use Mistake::*;

    let mut hidden = vec![
        FoulBeatsFive,
        OverlineBeatsFive,
        OpenFourIsTwo,
        OneFourALine,
        FourAndThree,
        FoursThatMakeSix,
        NoBrokenThrees,
        EdgeIsOpen,
        ThreeGrowsByFive,
        ThreeNeedsBothWays,
        ForgetsTheMove,
        FoulsOfO,
    ];
    hidden.extend((0..4).map(Depth));
    let mut kinds = BTreeSet::new();
    for (kind, mut game) in foul_cases(Rules::RENJU).unwrap() {
        kinds.insert(kind);
        let foul = game.verdict().foul.map(Foul::name);
        let last = game.undo().unwrap();
        let at = pair(last.at);
        let grid = matrix(game.board().unwrap());
        if last.player == Player::O {
            assert_eq!(foul, None);
            let swapped =
                grid.iter().map(|row| row.iter().map(|&mark| (3 - mark) % 3).collect()).collect();
            hidden.retain(|&one| one != FoulsOfO || naive_foul::foul(&swapped, at).is_none());
            continue;
        }
        assert_eq!(foul, naive_foul::foul(&grid, at), "{game}");
        hidden.retain(|&mistake| {
            let claim = match mistake {
                EdgeIsOpen => naive_foul::foul(&with_margin(&grid), (at.0 + 5, at.1 + 5)).is_some(),
                _ => is_foul_by(mistake, &grid, at, 0),
            };
            claim == foul.is_some()
        });
    }
    assert_eq!(hidden, []);
    assert_eq!(kinds.len(), 15, "{kinds:?}");
}

/// The winner's mark or 0, and the plies, after a move.
fn minimax(
    grid: &Matrix,
    at: At,
    mark: u8,
    known: &mut HashMap<Matrix, (u8, usize)>,
) -> (u8, usize) {
    if mark == 1 && naive_foul::foul(grid, at).is_some() {
        return (2, 1);
    }
    let mut grid = grid.clone();
    grid[at.0 as usize][at.1 as usize] = mark;
    if !naive::runs(&grid, mark, 5, mark == 1).is_empty() {
        return (mark, 1);
    }
    if !known.contains_key(&grid) {
        let ends = empty_cells(&grid).into_iter().map(|next| minimax(&grid, next, 3 - mark, known));
        let end = ends.max_by_key(|&end| crate::solve::merit(end, 3 - mark)).unwrap_or((0, 0));
        known.insert(grid.clone(), end);
    }
    (known[&grid].0, known[&grid].1 + 1)
}

#[test]
fn on_well_filled_boards_every_answer_is_that_of_plain_minimax() {
    let mut losses_by_foul = 0;
    let mut positions = 0;
    for rules in [renju(6, 6), renju(5, 8), renju(7, 7)] {
        let mut play = RandomPlay::new(rules, 3).unwrap();
        let mut solvers =
            [Solver::new(rules), Solver::new(rules).with_timeout(Duration::from_secs(600))]
                .map(|solver| solver.with_choices(true));
        for _ in 0..1_500 {
            let mut game = play.next_ending().clone();
            // The games that end in a foul have forbidden cells to the last.
            if game.verdict().foul.is_none() {
                continue;
            }
            let mut known = HashMap::new();
            while game.undo().is_ok() && game.verdict().empty <= Some(7) {
                assert_eq!(game.verdict().state, State::NoWinnerYet);
                let grid = matrix(game.board().unwrap());
                let mark = game.turn() as u8 + 1;
                let ends: Vec<_> = empty_cells(&grid)
                    .into_iter()
                    .map(|at| (at, minimax(&grid, at, mark, &mut known)))
                    .collect();
                let best = ends
                    .iter()
                    .map(|&(_, end)| end)
                    .max_by_key(|&end| crate::solve::merit(end, mark));
                let solution = solvers[positions % 2].solve(&board(&grid)).unwrap();
                let choices = solution
                    .choices
                    .iter()
                    .map(|one| (pair(one.at), crate::solve::end(one.ending)));
                assert!(choices.eq(ends.iter().copied()), "{game}\n{ends:?}\n{solution:?}");
                assert_eq!(Some(crate::solve::end(solution.ending)), best, "{game}");
                assert!(ends.contains(&(pair(solution.best.unwrap()), best.unwrap())), "{game}");
                positions += 1;
                let ends_on_move_of_x =
                    |(winner, plies): (u8, usize)| winner == 2 && (plies % 2 == 1) == (mark == 1);
                losses_by_foul += usize::from(best.is_some_and(ends_on_move_of_x));
            }
        }
    }
    assert!(positions > 200 && losses_by_foul > 20, "{positions}, {losses_by_foul}");
}
