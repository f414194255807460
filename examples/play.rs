//! Tic-tac-toe against a perfect opponent. Type a row and a column, such as `1,1`.
//!
//! ```text
//! cargo run --example play
//! ```

use std::error::Error;
use std::io;

use boardstate::solve::Solver;
use boardstate::{Game, Position, Rules};

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new(Rules::TIC_TAC_TOE)?;
    let mut solver = Solver::new(game.rules());
    println!("{game}\n");

    for line in io::stdin().lines() {
        if let Err(error) = play(&mut game, &line?) {
            println!("{error}");
            continue;
        }
        let board = game.board().ok_or("the board is finite")?;
        if let Some(reply) = solver.solve(board)?.best {
            game.play(reply)?;
        }
        println!("{game}\n");
        if game.is_over() {
            break;
        }
    }

    for review in solver.review(&game, |_| {})? {
        println!("{} at {}: {}", review.played.player, review.played.at, review.grade);
    }
    Ok(())
}

fn play(game: &mut Game, text: &str) -> Result<Position, boardstate::Error> {
    let at: Position = text.parse()?;
    Ok(game.play(at)?)
}
