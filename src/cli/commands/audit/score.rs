//! Marking a program's answers, and the report on them.

use boardstate::{Direction, Game, Player, State, Verdict};
use serde::Serialize;

use crate::cli::answer::Judged;
use crate::cli::console;
use crate::cli::escape::{excerpt, indented, printable};
use crate::cli::expectation;
use crate::cli::output;
use crate::cli::vocabulary::Vocabulary;

/// How many of the last lines of the program's standard error are shown.
const STDERR_SHOWN: usize = 20;

#[derive(Serialize)]
pub struct Score {
    passed: usize,
    failed: usize,
    groups: Vec<Group>,
    problems: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    stderr: String,
    #[serde(skip)]
    vocabulary: Vocabulary,
    #[serde(skip)]
    unanswered: usize,
    #[serde(skip)]
    unknown_word: Option<String>,
    /// The failure to draw, with its answer.
    #[serde(skip)]
    smallest: Option<(Game, Option<String>)>,
}

#[derive(Serialize)]
struct Group {
    name: String,
    passed: usize,
    failed: usize,
}

fn group_names() -> impl Iterator<Item = String> {
    let lines = Direction::ALL.into_iter().flat_map(|direction| {
        [Player::X, Player::O].map(|player| format!("{player} wins {direction}"))
    });
    lines.chain(["last-cell wins", "draws", "unfinished games"].map(str::to_owned))
}

/// The place of a board's one group among the names.
fn group_of(verdict: &Verdict) -> usize {
    const LINES: usize = 2 * Direction::ALL.len();
    match (verdict.state, verdict.winner.zip(verdict.line)) {
        (State::WinnerWithEmptySpaces, Some((player, line))) => {
            2 * line.direction() as usize + player as usize
        }
        (State::WinnerNoEmptySpaces | State::WinnerWithEmptySpaces, _) => LINES,
        (State::NoWinnerNoEmptySpaces, _) => LINES + 1,
        (State::NoWinnerYet, _) => LINES + 2,
    }
}

impl Score {
    pub fn new(vocabulary: Vocabulary) -> Self {
        let groups = group_names().map(|name| Group { name, passed: 0, failed: 0 }).collect();
        let (problems, stderr) = (Vec::new(), String::new());
        Self {
            passed: 0,
            failed: 0,
            groups,
            problems,
            stderr,
            vocabulary,
            unanswered: 0,
            unknown_word: None,
            smallest: None,
        }
    }

    /// Counts one board, and tells whether it passed.
    pub fn mark(&mut self, game: &Game, answer: Option<&str>) -> bool {
        let verdict = game.verdict();
        let group = &mut self.groups[group_of(&verdict)];
        let is_right = answer.and_then(|answer| self.vocabulary.is_right(answer, &verdict));
        if is_right == Some(true) {
            (group.passed, self.passed) = (group.passed + 1, self.passed + 1);
            return true;
        }
        (group.failed, self.failed) = (group.failed + 1, self.failed + 1);
        self.unanswered += usize::from(answer.is_none());
        if is_right.is_none() && self.unknown_word.is_none() {
            self.unknown_word = answer.map(excerpt);
        }
        // A wrong answer says the most. Of boards with none, the first is where the program
        // stopped.
        let is_better = match (&self.smallest, answer) {
            (None, _) | (Some((_, None)), Some(_)) => true,
            (Some((known, Some(_))), Some(_)) => game.moves().len() < known.moves().len(),
            (Some(_), None) => false,
        };
        if is_better {
            self.smallest = Some((game.clone(), answer.map(str::to_owned)));
        }
        false
    }

    /// Adds what went wrong with the run as a whole.
    pub fn close(&mut self, problems: Vec<String>, stderr: String) {
        let (wrong, total) = (self.failed - self.unanswered, self.passed + self.failed);
        self.groups.retain(|group| group.passed + group.failed > 0);
        self.problems.extend((wrong > 0).then(|| format!("wrong answers: {wrong} of {total}")));
        let hint = "give the program's own words with --answers";
        let unknown = self.unknown_word.iter();
        self.problems.extend(unknown.map(|word| format!("unknown answer `{word}`: {hint}")));
        self.problems.extend(
            (self.unanswered > 0)
                .then(|| format!("missing answers: {} of {total}", self.unanswered)),
        );
        self.problems.extend(problems);
        if !self.is_clean() {
            self.stderr = stderr;
        }
    }

    pub fn is_clean(&self) -> bool {
        self.problems.is_empty()
    }

    pub fn json(&self) -> serde_json::Result<String> {
        Ok(serde_json::to_string(self)? + "\n")
    }

    pub fn text(&self) -> String {
        let mut text = format!("{:<18}{:>8}{:>8}\n", "group", "passed", "failed");
        for Group { name, passed, failed } in &self.groups {
            text += &format!(
                "{name:<18}{passed:>8}{failed:>8}{}\n",
                if *failed > 0 { "  <--" } else { "" }
            );
        }
        if let Some((game, answer)) = &self.smallest {
            text += &self.failure(game, answer.as_deref());
        }
        if !self.stderr.trim().is_empty() {
            let lines: Vec<_> =
                self.stderr.lines().map(|line| excerpt(&line.replace('\t', "    "))).collect();
            let last = lines[lines.len().saturating_sub(STDERR_SHOWN)..].join("\n");
            text += &format!("\nIts standard error ends with:\n{}", indented(&last, "  "));
        }
        text += "\n";
        text.extend(self.problems.iter().map(|problem| format!("{problem}\n")));
        text + &format!("{} passed, {} failed\n", self.passed, self.failed)
    }

    fn failure(&self, game: &Game, answer: Option<&str>) -> String {
        let judged = Judged::from(game);
        let mut json = Vec::new();
        output::matrix(&mut json, game.board());
        let own_word = self
            .vocabulary
            .word_for(&judged.verdict)
            .map_or(String::new(), |word| format!("`{}`, for ", printable(word)));
        format!(
            "\n{}:\n{}\n  board:    {}\n  expected: {own_word}{}\n  answered: {}\n",
            if answer.is_some() {
                "The smallest board that it gets wrong"
            } else {
                "The first board with no answer"
            },
            indented(&output::drawing(&judged, console::stdout_has_colour()), "  "),
            String::from_utf8_lossy(&json),
            expectation::found(Ok(&judged.verdict)),
            answer.map_or("nothing".to_owned(), |answer| format!("`{}`", excerpt(answer))),
        )
    }
}
