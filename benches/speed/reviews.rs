//! The opening book, and `review`.

use std::fs;
use std::path::Path;
use std::time::Instant;

use boardstate::generate::RandomPlay;
use boardstate::solve::Solver;
use boardstate::{Game, Rules, Size};

use crate::solving::quiet_positions;
use crate::{Result, output};

pub fn table(folder: &Path) -> Result {
    println!("| job | median, seconds | worst, seconds |\n|---|--:|--:|");
    for moves in 5..=8 {
        let mut times = Vec::new();
        for board in quiet_positions(moves, 100)? {
            let start = Instant::now();
            let solution =
                Solver::new(Rules::CONNECT_FOUR).with_choices(moves == 5).solve(&board)?;
            assert!(solution.is_complete());
            times.push(start.elapsed().as_secs_f64());
        }
        let choices = if moves == 5 { ", with `--choices`" } else { "" };
        row(&format!("100 Connect Four positions of {moves} moves{choices}"), &times);
    }

    let connect_four = games(Rules::CONNECT_FOUR, 20)?;
    let times = connect_four
        .iter()
        .map(|game| review(folder, "--game connect4", std::slice::from_ref(game)));
    row(
        "`review` of 20 games of Connect Four, each by itself",
        &times.collect::<Result<Vec<_>>>()?,
    );
    let time = review(folder, "", &games(Rules::TIC_TAC_TOE, 100_000)?)?;
    row("`review` of 100000 games of tic-tac-toe together", &[time]);
    let time = review(folder, "--game gomoku --timeout 0", &games(Rules::GOMOKU, 1)?)?;
    row("`review --timeout 0` of a game of Gomoku", &[time]);
    let mut times = Vec::new();
    for game in games_in_the_middle(20)? {
        times.push(review(folder, "--game gomoku", &[game])?);
    }
    row("`review` of 20 games of Gomoku, each by itself", &times);
    Ok(())
}

/// Games of Gomoku from random play in the middle 7x7 cells, where threats soon come.
fn games_in_the_middle(count: usize) -> Result<Vec<Game>> {
    let mut play = RandomPlay::new(Rules::new(Size::new(7, 7)?, 5)?, 1)?;
    let mut games = Vec::new();
    while games.len() < count {
        let mut game = Game::new(Rules::GOMOKU)?;
        for played in play.next_ending().moves() {
            game.play((played.at.row + 4, played.at.column + 4))?;
        }
        if game.is_over() {
            games.push(game);
        }
    }
    Ok(games)
}

fn row(name: &str, times: &[f64]) {
    let mut times = times.to_vec();
    times.sort_by(f64::total_cmp);
    println!("| {name} | {:.3} | {:.3} |", times[times.len() / 2], times[times.len() - 1]);
}

fn games(rules: Rules, count: usize) -> Result<Vec<Game>> {
    let mut play = RandomPlay::new(rules, 1)?;
    Ok((0..count).map(|_| play.next_ending().clone()).collect())
}

/// The seconds that the command takes. Each game's last move has to be graded.
fn review(folder: &Path, options: &str, games: &[Game]) -> Result<f64> {
    let line =
        |game: &Game| String::from_iter(game.moves().iter().map(|one| format!("{} ", one.at)));
    fs::write(folder.join("in"), String::from_iter(games.iter().map(|game| line(game) + "\n")))?;
    let start = Instant::now();
    let printed = output(folder, &format!("$boardstate review --per-record game {options} in"))?;
    let seconds = start.elapsed().as_secs_f64();
    assert_eq!(printed.lines().count(), games.iter().map(|game| game.moves().len()).sum::<usize>());
    assert!(printed.lines().last().is_some_and(|last| last.contains("best")));
    Ok(seconds)
}
