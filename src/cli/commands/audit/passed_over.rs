//! What the fixtures of `--boards` hold that is not sent. The report counts all of it.

use serde::Serialize;

use crate::cli::terminal::printable;

#[derive(Default, Serialize)]
pub struct PassedOver {
    /// Their fixtures expect them to be bad.
    bad_boards: usize,
    pub fixtures_of_moves: usize,
    pub fixtures_of_other_games: usize,
    /// Under `--last-move`, they have no move to send.
    pub empty_boards: usize,
    /// Under `--player`, it is not that player's turn on them.
    pub boards_of_other_turns: usize,
    #[serde(skip)]
    first_error: Option<String>,
}

impl PassedOver {
    pub fn is_empty(&self) -> bool {
        self.lines().is_empty()
    }

    /// A line of the report for each kind.
    pub fn lines(&self) -> Vec<String> {
        let example = self.first_error.as_deref().unwrap_or_default();
        let kinds = [
            ("fixtures of moves", self.fixtures_of_moves, String::new()),
            ("fixtures of another game", self.fixtures_of_other_games, " (see --game)".to_owned()),
            ("bad boards", self.bad_boards, format!(", such as {}", printable(example))),
            ("empty boards", self.empty_boards, ", as they have no last move".to_owned()),
            ("boards", self.boards_of_other_turns, ", as the player is not to move".to_owned()),
        ];
        let found = kinds.into_iter().filter(|&(_, count, _)| count > 0);
        found.map(|(name, count, remark)| format!("{name} passed over: {count}{remark}")).collect()
    }

    pub fn add_bad_board(&mut self, place: &str, error: &anyhow::Error) {
        self.bad_boards += 1;
        self.first_error.get_or_insert_with(|| format!("{place}: {error}"));
    }
}
