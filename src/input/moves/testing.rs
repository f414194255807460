//! What the tables of cases in this folder share.

use super::games::Games;
use super::options::ReplayOptions;
use crate::input::Options;
use crate::{Game, Rules};

#[track_caller]
pub(super) fn assert_games(rules: Rules, cases: &[(&str, &str)]) {
    assert_games_with(rules, &Options::default(), cases);
}

/// Each case is a text and its games, with bars between them. A game is its kind of error, or else
/// the player and the cell's number of each move.
#[track_caller]
pub(super) fn assert_games_with(rules: Rules, options: &Options, cases: &[(&str, &str)]) {
    for &(text, expected) in cases {
        assert_eq!(
            read_games(text, rules, ReplayOptions::default(), options),
            expected,
            "\n{text}"
        );
    }
}

pub(super) fn read_games(
    text: &str,
    rules: Rules,
    replay: ReplayOptions,
    options: &Options,
) -> String {
    let game = Game::new(rules).unwrap();
    let mut games = Games::with_options(text.as_bytes(), game, replay, options.clone());
    let mut found = Vec::new();
    while let Some(record) = games.next_record().unwrap() {
        found.push(record.content.map_or_else(|error| error.kind().to_string(), outline));
    }
    found.join(" | ")
}

fn outline(game: &Game) -> String {
    let size = game.board().unwrap().size();
    let moves =
        game.moves().iter().map(|one| format!("{}{}", one.player, size.index(one.at).unwrap()));
    moves.collect::<Vec<_>>().join(" ")
}
