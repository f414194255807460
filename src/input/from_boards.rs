//! The reader of boards joined to the reader of games.

use std::io::Read;

use super::{Boards, Games, Options, ReplayOptions};
use crate::{Game, Rules, RulesError};

impl<'r> Games<'r> {
    /// A reader of games that are given as a run of boards, which are read as [`Boards`] reads them.
    /// Fails if the rules have no fixed size.
    ///
    /// The players take turns, and each board has to follow from the one before by at most one move
    /// of each. A game ends with the input, with its [id](Options::with_id_key), or where the boards
    /// begin anew. Of `replay`, only the name keys and the counting from 1 apply.
    ///
    /// ```
    /// use boardstate::input::{Games, Options, ReplayOptions};
    /// use boardstate::{ErrorKind, Rules};
    ///
    /// let boards = "X../.../...\nX../.O./..X\n.../.../...\nX../.../...\nO../.../...";
    /// let (replay, options) = (ReplayOptions::default(), Options::default());
    /// let mut games = Games::from_boards(boards.as_bytes(), Rules::TIC_TAC_TOE, replay, options)?;
    /// assert_eq!(games.next_record()?.unwrap().content?.moves().len(), 3);
    ///
    /// let error = games.next_record()?.unwrap().content.unwrap_err();
    /// assert_eq!((error.kind(), error.line()), (ErrorKind::CellTaken, Some(5)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_boards(
        input: impl Read + 'r,
        rules: Rules,
        replay: ReplayOptions,
        options: Options,
    ) -> Result<Self, RulesError> {
        let game = Game::new(rules)?;
        let options =
            Options { size: rules.size(), rules: Some(rules), ..replay.ask_for_names(options) };
        // The boards themselves show who began, so no field is doubted.
        let options = options.with_turns(true).with_first_known(true);
        let mut boards = Boards::new(input, options.clone());
        Ok(Self::following(Box::new(move || boards.next_entry()), game, replay, options))
    }
}
