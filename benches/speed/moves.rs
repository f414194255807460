//! The cost of one move and its undo, which must not grow with the board.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use boardstate::{Game, Rules, Size};

use crate::Result;

const MOVES: usize = 5_000_000;

pub fn table(_: &Path) -> Result {
    println!("| board | k is the side, ns | k is 5, ns |\n|---|--:|--:|");
    for side in [10, 100, 1_000] {
        println!(
            "| {side}x{side} | {:.0} | {:.0} |",
            nanoseconds(side, side)?,
            nanoseconds(side, 5)?
        );
    }
    Ok(())
}

/// Fills the board again and again, in a pattern with no three in a row, and takes it all back.
fn nanoseconds(side: usize, k: usize) -> Result<f64> {
    let mut game = Game::new(Rules::new(Size::new(side, side)?, k)?)?;
    let cells = (0..side as i64).flat_map(|row| (0..side as i64).map(move |column| (row, column)));
    let (crosses, noughts): (Vec<_>, Vec<_>) =
        cells.partition(|(row, column)| (row + column / 2) % 2 == 0);
    let order: Vec<_> = crosses.into_iter().zip(noughts).flat_map(<[_; 2]>::from).collect();
    let start = Instant::now();
    for _ in 0..MOVES / order.len() {
        for &cell in &order {
            black_box(game.play(cell)?);
        }
        assert!(game.is_over() && game.verdict().winner.is_none());
        while game.undo().is_ok() {}
    }
    Ok(start.elapsed().as_secs_f64() * 1e9 / MOVES as f64)
}
