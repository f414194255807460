//! What the tables of cases in this folder share.

use super::games::Games;
use super::play::ReplayOptions;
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
        let game = Game::new(rules).unwrap();
        let mut games =
            Games::with_options(text.as_bytes(), game, ReplayOptions::default(), options.clone());
        let mut found = Vec::new();
        while let Some(record) = games.next_record().unwrap() {
            found.push(record.content.map_or_else(|error| error.kind().to_string(), outline));
        }
        assert_eq!(found.join(" | "), expected, "\n{text}");
    }
}

fn outline(game: &Game) -> String {
    let size = game.board().unwrap().size();
    let moves =
        game.moves().iter().map(|one| format!("{}{}", one.player, size.index(one.at).unwrap()));
    moves.collect::<Vec<_>>().join(" ")
}
