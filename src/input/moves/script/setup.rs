//! All that a source may know of the games that it reads.

use std::rc::Rc;

use crate::input::Options;
use crate::input::moves::options::ReplayOptions;
use crate::input::source::quote;
use crate::{Error, ErrorKind, Notation};

#[derive(Clone)]
pub(crate) struct Setup {
    pub options: Rc<Options>,
    pub settings: ReplayOptions,
    /// It has the size of the board and its gravity.
    pub notation: Notation,
}

impl Setup {
    /// Whether games are played from a position that the options or the records give.
    pub fn has_start(&self) -> bool {
        self.settings.start.is_some() || self.options.start_key.is_some()
    }

    /// Fails for a game that has no keys, if each should have a start under one.
    pub fn refuse_start_key(&self) -> Result<(), Error> {
        let Some(key) = &self.options.start_key else { return Ok(()) };
        let why = format!("the game is not an object, so it has no key {}", quote(key));
        Err(ErrorKind::Syntax.because(why))
    }
}
