//! The names that a record gives its players.

use crate::input::records::Tags;
use crate::input::source::{quote, unquoted};
use crate::undecoded::is_undecoded;
use crate::{Error, ErrorKind, Player};

#[derive(Default)]
pub(crate) struct Names {
    has_moved: [bool; 2],
    /// Each is from the record of its player's first move, as the steps of a game may take turns
    /// under one key.
    names: [Option<String>; 2],
}

impl Names {
    pub fn note_move(&mut self, player: Player, keys: &[String; 2], tags: &Tags) {
        let side = player as usize;
        self.has_moved[side] = true;
        if self.names[side].is_none() {
            self.names[side] = name_in(tags, &keys[side]);
        }
    }

    /// Fails if a player who has moved has no name, not even in the last of a game's steps.
    pub fn finish(&mut self, keys: &[String; 2], tags: &Tags) -> Result<(), Error> {
        for player in Player::BOTH.into_iter().filter(|&player| self.has_moved[player as usize]) {
            let key = &keys[player as usize];
            let name = &mut self.names[player as usize];
            *name = name.take().or_else(|| name_in(tags, key));
            let why = match name {
                None => format!("the game has no name for {player} under {}", quote(key)),
                // Two such names could not be told apart.
                Some(name) if name.contains(is_undecoded) => {
                    format!("the name {} is not UTF-8", quote(name))
                }
                Some(_) => continue,
            };
            return Err(ErrorKind::Syntax.because(why));
        }
        Ok(())
    }

    pub fn both(&self) -> [Option<&str>; 2] {
        self.names.each_ref().map(Option::as_deref)
    }
}

fn name_in(tags: &Tags, key: &str) -> Option<String> {
    let json = tags.field(key).filter(|&json| json != "null" && json != r#""""#)?;
    Some(unquoted(json).map_or(json.to_owned(), Into::into))
}
