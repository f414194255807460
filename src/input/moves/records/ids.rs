//! Records that hold one step each. Those in a row that share an id are one game.

use crate::input::Framing;
use crate::input::moves::options::PerRecord;
use crate::input::moves::script::Setup;
use crate::input::records::{GameId, GameIds};
use crate::{Error, ErrorKind};

#[derive(Default)]
pub(crate) struct Steps {
    /// The game that the next record may go on with.
    open: Option<OpenGame>,
    ids: GameIds,
}

struct OpenGame {
    /// With none, the game goes on to the end of the input.
    id: Option<GameId>,
    /// After a bad step, the others are skipped.
    outcome: Result<(), Error>,
}

impl Steps {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Begins the game of a step that has this id.
    pub fn open(&mut self, id: Option<&str>, setup: &Setup) -> Result<(), Error> {
        let options = &setup.options;
        let is_joined =
            options.is_id_key_given || setup.settings.per_record == Some(PerRecord::Move);
        if !is_joined || options.framing == Framing::Lines {
            let why = "the record holds one move, which may be a step of a game or a decision in some position";
            let hint = "to join steps into games, pass --id-key and no --lines, or --per-record move if the file is one game; \
                for decisions, pass --start-key; for whole games, pass --per-record game";
            return Err(ErrorKind::Ambiguous.because(why).with_hint(hint));
        }
        let id = options.is_id_key_given.then(|| GameId::required(id, options)).transpose()?;
        let outcome = id.as_ref().map_or(Ok(()), |id| self.ids.begin(id));
        self.open = Some(OpenGame { id, outcome });
        Ok(())
    }

    pub fn is_open_for(&self, id: Option<&str>) -> bool {
        self.open.as_ref().is_some_and(|game| game.id.is_none() || game.id == GameId::of(id))
    }

    /// Whether the open game has had no bad step.
    pub fn is_good(&self) -> bool {
        self.open.as_ref().is_some_and(|game| game.outcome.is_ok())
    }

    /// Takes note of how a step went.
    pub fn note(&mut self, outcome: Result<(), Error>) {
        if let Some(game) = &mut self.open {
            game.outcome = outcome;
        }
    }

    /// Ends the open game, and tells how it went.
    pub fn close(&mut self) -> Result<(), Error> {
        self.open.take().map_or(Ok(()), |game| game.outcome)
    }
}

#[cfg(test)]
mod tests {
    use crate::Rules;
    use crate::input::moves::testing::assert_games_with;
    use crate::input::{Framing, Options};

    #[test]
    fn steps_in_a_row_that_share_an_id_are_one_game() {
        let options = Options::default().with_moves_key("action");
        assert_games_with(
            Rules::TIC_TAC_TOE,
            &options.clone().with_id_key("n"),
            &[
                ("{n:1,action:4}\n\n{n:1,action:[0,2]} {n:2,action:0}", "X4 O2 | X0"),
                (
                    "{n:1,action:0} {n:1.0,action:1} {n:'1',action:2} {n:'01',action:2}",
                    "X0 O1 X2 | X2",
                ),
                ("{n:'a',action:0} {n:null,action:1}", "X0 | syntax"),
                (
                    "{n:1,action:null} {n:1,action:4} {n:1,action:null} {n:2,action:null}",
                    "X4 | syntax",
                ),
                ("[{n:1,action:4,player:O}, {n:1,action:0}]", "O4 X0"),
                ("{n:1,action:4} {n:1,action:4} {n:1,action:0} {n:2,action:0}", "cell-taken | X0"),
                (
                    "{n:1,action:4} {n:2,action:4} {n:1,action:0} {n:1,action:1}",
                    "X4 | X4 | ambiguous",
                ),
                (
                    "{n:1,action:4} {n:1,action:''} {n:1,action:0} {n:2,action:12} {action:0}",
                    "syntax | off-board | syntax",
                ),
                (
                    "{n:1,action:[0,4,8]} {n:2,action:'041'} {n:3,action:[0,1,2]} {n:4,action:[0,4,1]}",
                    "X0 O4 X8 | X0 O4 X1 | O1 | off-board",
                ),
            ],
        );
        assert_games_with(Rules::TIC_TAC_TOE, &options, &[("{id:1,action:4}", "ambiguous")]);
        assert_games_with(
            Rules::TIC_TAC_TOE,
            &options.with_framing(Framing::Csv).with_moves_key("x..y").with_id_key("n"),
            &[("n,x,y\na,1,0\na,2,2\nb,0,1", "X1 O8 | X3")],
        );
    }
}
