//! The ids that join records into games.

use std::collections::HashSet;

use serde_json::value::RawValue;

use crate::input::Options;
use crate::input::cells::{bare, is_nothing};
use crate::input::source::quote;
use crate::{Error, ErrorKind};

/// An id in one spelling. A table's column may have `1` in one row and `1.0` in the next.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct GameId(Vec<String>);

impl GameId {
    /// `None` if the JSON is null or blank, or is a list with such a part.
    pub fn of(json: Option<&str>) -> Option<Self> {
        let json = json?;
        let list = json.starts_with('[').then(|| serde_json::from_str::<Vec<&RawValue>>(json).ok());
        let parts = match list.flatten() {
            Some(parts) => parts.into_iter().map(|part| spelling(part.get())).collect(),
            None => spelling(json).map(|only| vec![only]),
        };
        parts.map(Self)
    }

    pub fn required(json: Option<&str>, options: &Options) -> Result<Self, Error> {
        let why = || format!("the record has no id under {}", quote(&options.id_key));
        Self::of(json).ok_or_else(|| ErrorKind::Syntax.because(why()))
    }
}

fn spelling(json: &str) -> Option<String> {
    let text = bare(json);
    let is_digits =
        |text: &str| text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    let spelling = match text.split_once('.') {
        Some((whole, zeros)) if is_digits(whole) && zeros.bytes().all(|byte| byte == b'0') => whole,
        _ => &text,
    };
    (!is_nothing(&text)).then(|| spelling.to_owned())
}

/// Those of all the games so far.
#[derive(Default)]
pub(crate) struct GameIds(HashSet<GameId>);

impl GameIds {
    /// Fails if an earlier game had this id.
    pub fn begin(&mut self, id: &GameId) -> Result<(), Error> {
        if self.0.insert(id.clone()) {
            return Ok(());
        }
        let why = format!("the id {} comes back after another game", quote(&id.0.join(",")));
        let hint = "sort the records by their game, and give each game its own id";
        Err(ErrorKind::Ambiguous.because(why).with_hint(hint))
    }
}
