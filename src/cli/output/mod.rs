//! An answer as bytes, in each format, and reports of tests.

mod answer;
mod commentary;
mod ignored;
pub mod json;
mod pretty;
mod report;
mod reviewed;
pub mod solved;
mod totals;

use boardstate::solve::Review;
use boardstate::{Error, State};
use clap::ValueEnum;

use self::answer::Analysis::{Reviewed, Solved};
use self::answer::Names;
pub use self::answer::{Analysis, Answer, Claims, Judged};
use self::commentary::Commentary;
pub use self::ignored::passed_over;
pub use self::pretty::{drawing, drawing_with_last_move};
pub use self::report::{Report, Style};
use self::reviewed::Summary;
pub use self::totals::Totals;
use super::expect::Expectation;
use super::terminal::{self, or_dash};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    State,
    Tsv,
    Json,
    Matrix,
    Pretty,
}

/// Appends to a buffer, so that printing cannot fail.
pub struct Printer {
    format: Format,
    colour: bool,
    has_printed: bool,
    /// Whether each answer is printed with its number, as those of `review` are.
    numbers_games: bool,
    answers: u64,
    /// The file and the line of the current answer, if it is numbered.
    place: String,
}

impl Printer {
    pub fn for_file(format: Format) -> Self {
        Self {
            format,
            colour: false,
            has_printed: false,
            numbers_games: false,
            answers: 0,
            place: String::new(),
        }
    }

    pub fn for_stdout(format: Format) -> Self {
        let colour = format == Format::Pretty && terminal::stdout_has_colour();
        Self { colour, ..Self::for_file(format) }
    }

    pub fn with_game_numbers(self) -> Self {
        Self { numbers_games: true, ..self }
    }

    /// The number to print with the current answer.
    fn game(&self) -> Option<u64> {
        self.numbers_games.then_some(self.answers)
    }

    pub fn answer(&mut self, out: &mut Vec<u8>, answer: &Answer, file: &str) {
        self.answers += 1;
        if self.numbers_games && self.format == Format::Pretty {
            self.place = format!("{}:{}", terminal::printable(file), answer.line);
        }
        match &answer.result {
            Ok(judged) => match &judged.analysis {
                Some(Reviewed { reviews, is_summary: false }) if self.format != Format::Pretty => {
                    self.lines_of_review(out, answer, reviews)
                }
                _ => self.judged(out, answer.id, answer.names, judged),
            },
            Err(error) => self.invalid(out, answer, error, file),
        }
    }

    /// Prints a position that no record stands behind.
    pub fn position(&mut self, out: &mut Vec<u8>, judged: &Judged) {
        self.judged(out, None, [None; 2], judged)
    }

    fn judged(&mut self, out: &mut Vec<u8>, id: Option<&str>, names: Names, judged: &Judged) {
        match (judged.analysis.as_ref(), self.format) {
            (None, Format::State) => out.extend(judged.verdict.state.name().as_bytes()),
            (None, Format::Tsv) => out.extend(tsv(judged).bytes()),
            (None, Format::Json) => json::verdict(out, id, judged),
            (None, Format::Matrix) => json::write(out, &judged.board),
            (None, Format::Pretty) => self.paragraph(out, id, &drawing(judged, self.colour)),
            (Some(Solved { solution, has_choices }), Format::Json) => {
                json::with_id(out, id, solved::json(judged, solution, *has_choices))
            }
            (Some(Solved { solution, .. }), Format::Pretty) => {
                self.paragraph(out, id, &solved::drawing(judged, solution, self.colour))
            }
            (Some(Solved { solution, .. }), _) => out.extend(solved::tsv(solution).bytes()),
            (Some(Reviewed { reviews, is_summary }), Format::Pretty) => {
                let Some(game) = judged.game else { return };
                let commentary = Commentary {
                    game,
                    reviews,
                    names,
                    notation: judged.notation,
                    colour: self.colour,
                };
                let text = if *is_summary { commentary.summary() } else { commentary.in_full() };
                self.paragraph(out, id, &text)
            }
            (Some(Reviewed { reviews, .. }), format) => {
                let summary = Summary::new(self.answers, judged.verdict, reviews, names);
                match format {
                    Format::Json => json::with_id(out, id, summary),
                    _ => out.extend(summary.tsv().bytes()),
                }
            }
        }
        out.push(b'\n');
    }

    fn lines_of_review(&self, out: &mut Vec<u8>, answer: &Answer, reviews: &[Review]) {
        let game = self.answers;
        for (ply, review) in (1..).zip(reviews) {
            match self.format {
                Format::Json => {
                    json::with_id(out, answer.id, reviewed::json(game, ply, review, answer.names))
                }
                _ => out.extend(reviewed::tsv(game, ply, review).bytes()),
            }
            out.push(b'\n');
        }
    }

    fn invalid(&mut self, out: &mut Vec<u8>, answer: &Answer, error: &Error, file: &str) {
        match self.format {
            Format::State => out.extend(b"invalid"),
            Format::Tsv if self.numbers_games => {
                out.extend(format!("{}\tinvalid", self.answers).bytes())
            }
            Format::Tsv => out.extend(b"invalid\t-\t-"),
            Format::Json => json::error(out, answer.id, self.game(), error, file, answer.place()),
            Format::Matrix => out.extend(b"null"),
            Format::Pretty => self.paragraph(out, answer.id, "invalid"),
        }
        out.push(b'\n');
    }

    /// Drawings have a blank line between them.
    fn paragraph(&mut self, out: &mut Vec<u8>, id: Option<&str>, text: &str) {
        let gap = if std::mem::replace(&mut self.has_printed, true) { "\n" } else { "" };
        let id = id.map(|id| format!("id {}", terminal::excerpt(id)));
        let game = self.game().map(|game| format!("Game {game}, {}", self.place));
        let mut heading = Vec::from_iter(game.into_iter().chain(id)).join(", ");
        if !heading.is_empty() {
            heading.push('\n');
        }
        out.extend(format!("{gap}{heading}{text}").bytes());
    }
}

/// Whether a line of output, in any format, stands for a bad record.
pub fn is_invalid(line: &str) -> bool {
    matches!(line.split_whitespace().next(), Some("invalid" | "null")) || json::is_error(line)
}

/// Many lines of the `state` format at once.
// Not inlined, so that the compiler keeps the length of `out` in a register.
#[inline(never)]
pub fn states(out: &mut Vec<u8>, states: &[State]) {
    // A copy of a fixed length needs no call, and what is too much is cut off again.
    const ROOM: usize = 32;
    let padded = |line: &[u8]| std::array::from_fn(|at| line.get(at).copied().unwrap_or(b'\n'));
    let lines: [[u8; ROOM]; 4] = State::ALL.map(|state| padded(state.name().as_bytes()));
    for &state in states {
        let end = out.len() + state.name().len() + 1;
        out.extend_from_slice(&lines[state as usize]);
        out.truncate(end);
    }
}

fn tsv(Judged { verdict, .. }: &Judged) -> String {
    let cells = verdict.line.map(|line| line.cells().map(|at| at.to_string()).collect::<Vec<_>>());
    let winner = verdict.winner.map(Expectation::Won);
    let line = cells.map(|cells| cells.join(" "));
    format!("{}\t{}\t{}", verdict.state, or_dash(winner), or_dash(line))
}
