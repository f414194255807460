//! The table of `review --totals`, with a row for each player of a whole run.

use std::collections::{BTreeMap, BTreeSet};

use boardstate::solve::{Grade, Review};
use boardstate::{Player, State};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::answer::{Analysis, Answer, Judged};
use super::{Format, json};
use crate::cli::terminal::printable;

const HEADER: [&str; 11] = [
    "player", "games", "won", "drawn", "lost", "chances", "blunders", "missed", "ungraded",
    "illegal", "refused",
];

#[derive(Default)]
pub struct Totals {
    /// Those of X and O, if the players have no names.
    sides: Option<[Total; 2]>,
    named: BTreeMap<String, Total>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Total {
    games: usize,
    won: usize,
    drawn: usize,
    lost: usize,
    pub chances: usize,
    pub blunders: usize,
    missed: usize,
    ungraded: usize,
    illegal: usize,
    refused: usize,
}

impl Total {
    /// Counts a player's moves.
    pub fn add_moves(&mut self, player: Player, reviews: &[Review]) {
        for review in reviews.iter().filter(|review| review.played.player == player) {
            self.chances += usize::from(review.is_chance());
            self.blunders += usize::from(review.grade == Grade::Blunder);
            self.missed += usize::from(review.missed.is_some());
            self.ungraded += usize::from(review.grade == Grade::Unknown);
        }
    }

    fn numbers(self) -> [usize; 10] {
        [
            self.games,
            self.won,
            self.drawn,
            self.lost,
            self.chances,
            self.blunders,
            self.missed,
            self.ungraded,
            self.illegal,
            self.refused,
        ]
    }

    /// The moves that get a grade are the easier ones, so a rate among them alone would mislead.
    fn rate(self) -> String {
        if self.chances == 0 || self.ungraded > 0 {
            return "-".to_owned();
        }
        format!("{:.1}%", 100.0 * self.blunders as f64 / self.chances as f64)
    }
}

impl Totals {
    pub fn new(has_names: bool) -> Self {
        Self { sides: (!has_names).then(Default::default), ..Self::default() }
    }

    pub fn add(&mut self, answer: &Answer) {
        match &answer.result {
            Ok(judged @ Judged { analysis: Some(Analysis::Reviewed { reviews, .. }), .. }) => {
                self.add_game(answer, judged, reviews)
            }
            _ => self.add_refusal(answer),
        }
    }

    /// Nothing tells whose fault a bad record is, so it counts once for each who has a part in it.
    fn add_refusal(&mut self, answer: &Answer) {
        for total in self.sides.iter_mut().flatten() {
            total.refused += 1;
        }
        for name in BTreeSet::from_iter(answer.names.into_iter().flatten()) {
            self.named.entry(name.to_owned()).or_default().refused += 1;
        }
    }

    fn add_game(&mut self, answer: &Answer, judged: &Judged, reviews: &[Review]) {
        for player in [Player::X, Player::O] {
            let illegal = answer.ignored.attempts_by(player);
            if illegal == 0 && reviews.iter().all(|review| review.played.player != player) {
                continue;
            }
            let name = answer.names[player as usize].unwrap_or_default();
            let total = match &mut self.sides {
                Some(sides) => &mut sides[player as usize],
                None => self.named.entry(name.to_owned()).or_default(),
            };
            total.games += 1;
            total.illegal += illegal;
            total.add_moves(player, reviews);
            match judged.verdict.winner {
                Some(winner) if winner == player => total.won += 1,
                Some(_) => total.lost += 1,
                None if judged.verdict.state == State::NoWinnerNoEmptySpaces => total.drawn += 1,
                None => {}
            }
        }
    }

    fn rows(&self) -> impl Iterator<Item = (&str, Total)> {
        let sides = ["x", "o"].into_iter().zip(self.sides.into_iter().flatten());
        sides.chain(self.named.iter().map(|(name, &total)| (name.as_str(), total)))
    }

    pub fn text(&self, format: Format) -> String {
        #[derive(Serialize)]
        struct Json<'a> {
            player: &'a str,
            #[serde(flatten)]
            total: Total,
        }
        if format == Format::Json {
            return self
                .rows()
                .map(|(player, total)| json::to_string(&Json { player, total }) + "\n")
                .collect();
        }
        let mut table = vec![HEADER.map(String::from).to_vec()];
        for (name, total) in self.rows() {
            let numbers = total.numbers().map(|number| number.to_string());
            table.push([as_text(name)].into_iter().chain(numbers).collect());
        }
        if format == Format::Tsv {
            return table.iter().map(|row| row.join("\t") + "\n").collect();
        }
        let rates = self.rows().map(|(_, total)| total.rate());
        for (row, rate) in
            table.iter_mut().zip(["blunder rate".to_owned()].into_iter().chain(rates))
        {
            row.push(rate);
        }
        aligned(&table)
    }
}

/// A spreadsheet takes a field for text if it begins with an apostrophe.
fn as_text(name: &str) -> String {
    let name = printable(name);
    let may_be_formula = name.trim_start().starts_with(['=', '+', '-', '@', '"']);
    if may_be_formula && name.parse::<i64>().is_err() { format!("'{name}") } else { name }
}

/// The first column is on the left of its room, and the numbers are on the right.
fn aligned(table: &[Vec<String>]) -> String {
    let mut lines = vec![String::new(); table.len()];
    for column in 0..table[0].len() {
        let width = table.iter().map(|row| row[column].width()).max().unwrap_or(0);
        for (line, row) in lines.iter_mut().zip(table) {
            let field = &row[column];
            let room = " ".repeat(width - field.width());
            *line +=
                &if column == 0 { format!("{field}{room}") } else { format!("  {room}{field}") };
        }
    }
    lines.join("\n") + "\n"
}
