//! The `pretty` format: the board drawn with labels, and a sentence.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use boardstate::{Cell, Game, Move, Notation, Position};
use clap::builder::styling::{AnsiColor, Style};

use super::answer::Judged;

pub(super) type Notes = HashMap<Position, Note>;
type Span = std::ops::RangeInclusive<i64>;

/// An infinite board is drawn as far as this from its last move.
const REACH: u64 = 12;

/// Several lines, with no line end after the last. The winning line is in brackets.
pub fn drawing(judged: &Judged, colour: bool) -> String {
    drawing_with_last_move(judged, None, colour)
}

/// The same, with parentheses around the last move.
pub fn drawing_with_last_move(judged: &Judged, last: Option<Position>, colour: bool) -> String {
    let mut notes = Notes::new();
    let mut legend = String::new();
    if let Some(at) = last
        && let Some(mark) = judged.board.and_then(|board| board.get(at))
    {
        notes.insert(
            at,
            Note { brackets: Some(['(', ')']), ..Note::new(mark, style_of(mark), false) },
        );
        legend = format!("The last move, {at}, is in ( ).\n");
    }
    picture(judged, notes, Notation::default(), colour) + &legend + &judged.verdict.to_string()
}

/// The board alone, with notes in some of its cells.
pub(super) fn picture(
    judged: &Judged,
    mut notes: Notes,
    notation: Notation,
    colour: bool,
) -> String {
    let mut legend = "";
    for at in judged.forbidden().unwrap_or_default() {
        if let Entry::Vacant(free) = notes.entry(at) {
            free.insert(Note::new('!', AnsiColor::Magenta.on_default(), false));
            legend = "A ! is forbidden to X.\n";
        }
    }
    let winning = judged.verdict.line.into_iter().flat_map(|line| line.cells()).collect();
    let pen = Pen { colour, winning, notes, notation };
    let Some(board) = judged.board else {
        return pen.around_last_move(judged.game.map_or(&[], Game::moves)) + legend;
    };
    let indexes = |side: usize| 0..=side as i64 - 1;
    let rows = indexes(board.size().rows());
    let columns = indexes(board.size().columns());
    pen.grid(rows, columns, |at| board.get(at).unwrap_or_default()) + legend
}

/// What is drawn in a cell.
#[derive(Clone)]
pub(super) struct Note {
    pub text: String,
    pub style: Style,
    pub brackets: Option<[char; 2]>,
}

impl Note {
    pub fn new(text: impl ToString, style: Style, is_in_brackets: bool) -> Self {
        Self { text: text.to_string(), style, brackets: is_in_brackets.then_some(['[', ']']) }
    }
}

struct Pen {
    colour: bool,
    winning: HashSet<Position>,
    notes: Notes,
    notation: Notation,
}

impl Pen {
    fn around_last_move(&self, moves: &[Move]) -> String {
        let Some(last) = moves.last().map(|last| last.at) else { return String::new() };
        let distance =
            |at: Position| at.row.abs_diff(last.row).max(at.column.abs_diff(last.column));
        let near = moves.iter().filter(|played| distance(played.at) <= REACH);
        let marks: HashMap<_, Cell> =
            near.map(|played| (played.at, played.player.into())).collect();
        let span = |coordinate: fn(&Position) -> i64| {
            let all = || marks.keys().map(coordinate);
            all().min().unwrap_or(0)..=all().max().unwrap_or(0)
        };
        let cell = |at| marks.get(&at).copied().unwrap_or_default();
        let grid = self.grid(span(|at| at.row), span(|at| at.column), cell);
        match moves.len() - marks.len() {
            0 => grid,
            hidden => format!("{grid}Marks out of view: {hidden}.\n"),
        }
    }

    fn grid(&self, rows: Span, columns: Span, cell: impl Fn(Position) -> Cell) -> String {
        let lefts: Vec<_> = rows.clone().map(|row| self.notation.row_label(row)).collect();
        let tops: Vec<_> =
            columns.clone().map(|column| self.notation.column_label(column)).collect();
        let widest = |labels: &[String]| labels.iter().map(String::len).max().unwrap_or(0);
        let longest_note = self.notes.values().map(|note| note.text.len()).max().unwrap_or(1);
        let margin = widest(&lefts);
        let width = widest(&tops).max(longest_note + 1) + 1;
        let dim = Style::new().dimmed();
        let header: String = tops.iter().map(|top| format!("{top:>width$}")).collect();
        let mark = |at| Note::new(cell(at), style_of(cell(at)), self.winning.contains(&at));
        let mut text = format!("{:margin$}{}\n", "", styled(self.colour, dim, &header));
        for (row, left) in rows.zip(&lefts) {
            let mut line = styled(self.colour, dim, &format!("{left:>margin$}")) + " ";
            for at in columns.clone().map(|column| Position { row, column }) {
                let note = self.notes.get(&at).cloned().unwrap_or_else(|| mark(at));
                line += &" ".repeat(width - 2 - note.text.len());
                line += &self.cell(&note);
            }
            text = text + line.trim_end() + "\n";
        }
        text
    }

    fn cell(&self, Note { text, style, brackets }: &Note) -> String {
        if let Some([open, close]) = brackets {
            return styled(self.colour, style.invert(), &format!("{open}{text}{close}"));
        }
        format!(" {} ", styled(self.colour, *style, text))
    }
}

pub(super) fn style_of(cell: Cell) -> Style {
    match cell {
        Cell::Empty => Style::new().dimmed(),
        Cell::X => AnsiColor::Red.on_default().bold(),
        Cell::O => AnsiColor::Cyan.on_default().bold(),
    }
}

pub(super) fn styled(colour: bool, style: Style, text: &str) -> String {
    if colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
}
