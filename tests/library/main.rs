//! Tests of the library. Expected values come from the definition (`naive`) or from published
//! counts.

mod book;
mod conversions;
mod edge_cases;
mod evaluation;
mod game;
mod generate;
mod last_moves;
mod layouts;
mod legal;
mod naive;
mod naive_fouls;
mod notations;
mod reading;
mod renju;
mod replies;
mod solve;
mod transcript;

use boardstate::{Board, Rules, Size};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Matrix = Vec<Vec<u8>>;

/// The long sweeps try one case in this many. `.ci/run` sets `FULL_SWEEPS` to try them all.
fn thinning() -> u32 {
    if std::env::var_os("FULL_SWEEPS").is_some() { 1 } else { 5 }
}

fn sample<T>(cases: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    cases.step_by(thinning() as usize)
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases: cases.div_ceil(thinning()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn rules(rows: usize, columns: usize, k: usize) -> Rules {
    Rules::new(Size::new(rows, columns).unwrap(), k).unwrap()
}

fn board(matrix: &Matrix) -> Board {
    Board::from_rows(matrix).unwrap()
}

fn matrix(board: &Board) -> Matrix {
    board.rows().map(|row| row.iter().map(|&cell| cell as u8).collect()).collect()
}

/// Every grid of this shape, reachable or not.
fn every_grid(rows: usize, columns: usize) -> impl Iterator<Item = Matrix> {
    (0..3_usize.pow((rows * columns) as u32)).map(move |number| {
        let cell = |row, column| (number / 3_usize.pow((row * columns + column) as u32) % 3) as u8;
        (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect()).collect()
    })
}

/// Any grid of this shape, with mixes of cells from empty to all X.
fn any_grid(rows: usize, columns: usize) -> impl Strategy<Value = Matrix> {
    (0..6_u32, 1..8_u32, 0..4_u32).prop_flat_map(move |(empty, x, o)| {
        let pool: Vec<u8> = [(0, empty), (1, x), (2, o)]
            .into_iter()
            .flat_map(|(cell, n)| vec![cell; n as usize])
            .collect();
        prop::collection::vec(prop::collection::vec(prop::sample::select(pool), columns), rows)
    })
}
