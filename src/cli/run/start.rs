//! The position at which `replay` begins each game.

use anyhow::{Result, anyhow, bail};
use boardstate::input::{Boards, Options, ReadError};
use boardstate::{Board, Game, Rules, RulesError};

use crate::cli::terminal::in_one_line;

pub fn empty(rules: Rules, is_infinite: bool) -> Result<Game> {
    let game = if is_infinite { Game::infinite(rules) } else { Game::new(rules) };
    game.map_err(|error| match error {
        RulesError::NeedsLineLength => anyhow!("{error}: pass -k"),
        _ => anyhow!("{error}: see --size and --gravity"),
    })
}

/// The board of `--start`, which has to be good.
pub fn board(text: &str, rules: Rules, options: Options, legal: bool) -> Result<Board> {
    let refusal = |error| in_one_line(error).context("--start");
    let mut boards = Boards::new(text.as_bytes(), options);
    let board = match (boards.next(), boards.next()) {
        (Some(Ok(board)), None) => board,
        (Some(Err(ReadError::Board(why) | ReadError::Empty(why))), _) => return Err(refusal(why)),
        _ => bail!("--start takes one board"),
    };
    if legal {
        rules.prove(&board).map_err(refusal)?;
    }
    rules.judge(&board).map_err(refusal)?;
    Ok(board)
}
