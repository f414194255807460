//! The `pretty` format: the board drawn with labels, and a sentence.

use std::collections::{HashMap, HashSet};

use boardstate::{Cell, Move, Position};
use clap::builder::styling::{AnsiColor, Style};

use super::answer::Judged;

type Span = std::ops::RangeInclusive<i64>;

/// An infinite board is drawn as far as this from its last move.
const REACH: u64 = 12;

/// Several lines, with no line end after the last. The winning line is in brackets.
pub fn drawing(judged: &Judged, colour: bool) -> String {
    picture(judged, HashMap::new(), colour) + &judged.verdict.to_string()
}

/// The board alone, with notes in some of its empty cells.
pub(super) fn picture(judged: &Judged, notes: HashMap<Position, Note>, colour: bool) -> String {
    let winning = judged.verdict.line.into_iter().flat_map(|line| line.cells()).collect();
    let pen = Pen { colour, winning, notes };
    let Some(board) = judged.board else { return pen.around_last_move(&judged.moves) };
    let indexes = |side: usize| 0..=side as i64 - 1;
    let (rows, columns) = (indexes(board.size().rows()), indexes(board.size().columns()));
    pen.grid(rows, columns, |at| board.get(at).unwrap_or_default())
}

/// What is drawn in a cell.
#[derive(Clone)]
pub(super) struct Note {
    pub text: String,
    pub style: Style,
    pub is_in_brackets: bool,
}

struct Pen {
    colour: bool,
    winning: HashSet<Position>,
    notes: HashMap<Position, Note>,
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
        let digits = |span: &Span| span.start().to_string().len().max(span.end().to_string().len());
        let longest_note = self.notes.values().map(|note| note.text.len()).max().unwrap_or(1);
        let (margin, width) = (digits(&rows), digits(&columns).max(longest_note + 1) + 1);
        let dim = Style::new().dimmed();
        let header: String = columns.clone().map(|column| format!("{column:>width$}")).collect();
        let mut text = format!("{:margin$}{}\n", "", self.styled(dim, &header));
        for row in rows {
            let mut line = self.styled(dim, &format!("{row:>margin$}")) + " ";
            for at in columns.clone().map(|column| Position { row, column }) {
                let note = self.notes.get(&at).cloned().unwrap_or_else(|| self.mark(cell(at), at));
                line += &" ".repeat(width - 2 - note.text.len());
                line += &self.cell(&note);
            }
            text = text + line.trim_end() + "\n";
        }
        text
    }

    fn mark(&self, cell: Cell, at: Position) -> Note {
        let is_in_brackets = self.winning.contains(&at);
        Note { text: cell.to_string(), style: style_of(cell), is_in_brackets }
    }

    fn cell(&self, Note { text, style, is_in_brackets }: &Note) -> String {
        if *is_in_brackets {
            return self.styled(style.invert(), &format!("[{text}]"));
        }
        format!(" {} ", self.styled(*style, text))
    }

    fn styled(&self, style: Style, text: &str) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }
}

pub(super) fn style_of(cell: Cell) -> Style {
    match cell {
        Cell::Empty => Style::new().dimmed(),
        Cell::X => AnsiColor::Red.on_default().bold(),
        Cell::O => AnsiColor::Cyan.on_default().bold(),
    }
}
