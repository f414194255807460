//! Records that hold one step each. Those in a row that share an id are one game.

use std::collections::HashSet;

use crate::input::source::quote;
use crate::input::{Framing, Options};
use crate::{Error, ErrorKind};

#[derive(Default)]
pub(crate) struct Steps {
    /// The game that the next record may go on with.
    open: Option<OpenGame>,
    /// Those of all the games so far.
    ids: HashSet<String>,
}

struct OpenGame {
    id: String,
    /// After a bad step, the others are skipped.
    outcome: Result<(), Error>,
}

impl Steps {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Begins the game of a step that has this id.
    pub fn open(&mut self, id: Option<&str>, options: &Options) -> Result<(), Error> {
        if !options.is_id_key_given || options.framing == Framing::Lines {
            let why = "the record holds one move, which may be a step of a game or a decision in some position";
            let hint = "to join steps into games, pass --id-key and no --lines; for decisions, pass --start-key; for whole games, pass --per-record game";
            return Err(ErrorKind::Ambiguous.because(why).with_hint(hint));
        }
        let no_id = || {
            ErrorKind::Syntax
                .because(format!("the step has no id under {}", quote(&options.id_key)))
        };
        let id = id.ok_or_else(no_id)?.to_owned();
        let outcome = if self.ids.insert(id.clone()) {
            Ok(())
        } else {
            let why = format!("the id {} comes back after another game", quote(&id));
            Err(ErrorKind::Ambiguous
                .because(why)
                .with_hint("sort the steps by their game, and give each game its own id"))
        };
        self.open = Some(OpenGame { id, outcome });
        Ok(())
    }

    pub fn is_open_for(&self, id: Option<&str>) -> bool {
        self.open.as_ref().is_some_and(|game| Some(game.id.as_str()) == id)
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
                ("[{n:1,action:4,player:O}, {n:1,action:0}]", "O4 X0"),
                ("{n:1,action:4} {n:1,action:4} {n:1,action:0} {n:2,action:0}", "cell-taken | X0"),
                (
                    "{n:1,action:4} {n:2,action:4} {n:1,action:0} {n:1,action:1}",
                    "X4 | X4 | ambiguous",
                ),
                (
                    "{n:1,action:4} {n:1,action:''} {n:2,action:12} {action:0}",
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
