//! The names that a game's records give its players.

use crate::input::brackets::{self, Form};
use crate::input::cells::bare;
use crate::input::moves::options::ReplayOptions;
use crate::input::moves::script::Mover;
use crate::input::records::{Tags, Who};
use crate::input::source::{quote, shell_word, unquoted};
use crate::undecoded::is_undecoded;
use crate::{Error, ErrorKind, Player};

#[derive(Default)]
pub(super) struct Names {
    sides: [NamedSide; 2],
    /// The first two that differ, whoever they belong to.
    seen: Vec<String>,
    /// Why the first value that is no name is none.
    fault: Option<Error>,
}

#[derive(Default)]
struct NamedSide {
    has_moved: bool,
    /// What the current record has under this side's key. Steps may take turns under one key.
    in_record: Option<String>,
    /// The last that any record had there.
    in_any_record: Option<String>,
    name: Option<String>,
}

impl Names {
    pub fn note_record(&mut self, keys: &[String; 2], tags: &Tags) {
        for (side, key) in self.sides.iter_mut().zip(keys) {
            side.in_record = name_in(tags, key).unwrap_or_else(|error| {
                self.fault.get_or_insert(error);
                None
            });
            let Some(name) = &side.in_record else { continue };
            side.in_any_record = Some(name.clone());
            if self.seen.len() < 2 && !self.seen.contains(name) {
                self.seen.push(name.clone());
            }
        }
    }

    /// A field that calls the mover by the name of just one side gives that side's mark.
    pub fn with_mark(&self, mover: Mover) -> Mover {
        let (Mover::UsualField(who) | Mover::AskedField(who)) = &mover else { return mover };
        let is_called = |side: &NamedSide| {
            let name = side.in_any_record.as_deref().and_then(Who::of);
            name.is_some_and(|name| name.text() == who.text())
        };
        match self.sides.each_ref().map(is_called) {
            [true, false] => Mover::AskedField(Player::X.into()),
            [false, true] => Mover::AskedField(Player::O.into()),
            _ => mover,
        }
    }

    /// Fails if the side has moved under another name.
    pub fn note_move(&mut self, player: Player, settings: &ReplayOptions) -> Result<(), Error> {
        let side = &mut self.sides[player as usize];
        side.has_moved = true;
        // A board's record may name who has moved or who is to move, so it names neither.
        if settings.is_from_boards {
            return Ok(());
        }
        let Some(name) = &side.in_record else { return Ok(()) };
        let known = side.name.get_or_insert_with(|| name.clone());
        if known == name {
            return Ok(());
        }
        let why = format!("{player} was played by {}, and now by {}", quote(known), quote(name));
        Err(ErrorKind::Mark.because(why))
    }

    /// Fails if a player who has moved has no name, not even in another of the game's records.
    pub fn finish(&mut self, keys: &[String; 2]) -> Result<(), Error> {
        self.fault.take().map_or(Ok(()), Err)?;
        let is_any_taken = self.sides.iter().any(|side| side.name.is_some());
        let may_be_opponents = keys[0] == keys[1] && (self.seen.len() > 1 || is_any_taken);
        for player in Player::BOTH {
            let side = &mut self.sides[player as usize];
            if !side.has_moved || side.name.is_some() {
                continue;
            }
            if may_be_opponents || side.in_any_record.is_none() {
                let key = quote(&keys[player as usize]);
                let why = format!("the game has no name for {player} under {key}");
                let hint = "give --players one path for X's name and one for O's";
                return Err(ErrorKind::Syntax
                    .because(why)
                    .with_any_hint(may_be_opponents.then_some(hint)));
            }
            side.name = side.in_any_record.take();
        }
        Ok(())
    }

    /// Those of X and O, or else those that were seen.
    pub fn both(&self, is_good: bool) -> [Option<&str>; 2] {
        if is_good && self.sides.iter().any(|side| side.has_moved) {
            return self.sides.each_ref().map(|side| side.name.as_deref());
        }
        [0, 1].map(|index| self.seen.get(index).map(String::as_str))
    }
}

fn name_in(tags: &Tags, key: &str) -> Result<Option<String>, Error> {
    let Some(json) = tags.field(key).filter(|&json| json != "null" && json != r#""""#) else {
        return Ok(None);
    };
    let name = unquoted(json).map_or(json.to_owned(), Into::into);
    // Two such names could not be told apart.
    if name.contains(is_undecoded) {
        return Err(ErrorKind::Syntax.because(format!("the name {} is not UTF-8", quote(&name))));
    }
    refuse_list(&name, key)?;
    Ok(Some(name))
}

fn refuse_list(name: &str, key: &str) -> Result<(), Error> {
    if !name.starts_with(['[', '(', '{']) {
        return Ok(());
    }
    let Some((tree, _)) = brackets::parse(name, false).filter(|&(_, end)| end == name.len()) else {
        return Ok(());
    };
    let value = tree.root(name);
    let parts: Vec<_> = match value.form() {
        Form::Object => value.fields().map(|(part, _)| bare(part).into_owned()).collect(),
        _ => (0..value.items().count()).map(|index| index.to_string()).collect(),
    };
    let error = ErrorKind::Syntax.because(format!("{} is no name, as it has parts", quote(name)));
    let [x, o] = &parts[..] else { return Err(error) };
    let paths = shell_word(&format!("{key}.{x},{key}.{o}"));
    Err(error.with_hint(format!("if X comes first in it, pass --players {paths}")))
}
