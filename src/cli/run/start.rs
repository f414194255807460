//! The position at which `replay` begins each game.

use anyhow::{Result, anyhow, bail};
use boardstate::input::{Boards, Options, ReadError};
use boardstate::{Board, Game, Player, Rules, RulesError};

use crate::cli::terminal::in_one_line;

pub fn empty(rules: Rules, is_infinite: bool) -> Result<Game> {
    let game = match rules.size() {
        _ if is_infinite => Game::infinite(rules),
        Some(_) => Game::new(rules),
        // A game file replaces this board, and the reader refuses other moves as the line has no room.
        None => Game::new(
            Rules::default()
                .with_exact(rules.is_exact())
                .with_gravity(rules.has_gravity())
                .with_first(rules.first()),
        ),
    };
    game.map_err(|error| match error {
        RulesError::NeedsLineLength => anyhow!("{error}: pass -k"),
        _ => anyhow!("{error}: see --size and --gravity"),
    })
}

/// The board of `--start`, which has to be good, and whose turn it is if the text says so.
pub fn board(
    text: &str,
    rules: Rules,
    options: Options,
    legal: bool,
) -> Result<(Board, Option<Player>)> {
    let refusal = |error| in_one_line(error).context("--start");
    let mut boards = Boards::new(text.as_bytes(), options.with_turns(true));
    let (board, turn) = match boards.next_record() {
        Ok(Some(record)) => (record.content.map_err(refusal)?.clone(), record.turn),
        Err(ReadError::Empty(why)) => return Err(refusal(why)),
        _ => bail!("--start takes one board"),
    };
    if boards.next().is_some() {
        bail!("--start takes one board");
    }
    if legal {
        turn.map_or(rules, |turn| rules.with_turn(turn, &board)).prove(&board).map_err(refusal)?;
    }
    rules.judge(&board).map_err(refusal)?;
    Ok((board, turn))
}
