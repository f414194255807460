//! What a line holds that could be part of a grid, and what it looks like.

use crate::input::Options;
use crate::input::cells::{Marks, bare, is_number};
use crate::input::source::Passage;
use crate::input::text::{
    Row, Separator, characters, is_bar, is_label, is_made_of_marks, is_one_character, is_stroked,
    split_margin,
};

/// A row or a rule, with all that tells whether it belongs with its neighbours.
#[derive(Clone)]
pub(super) struct Candidate {
    pub line: Passage,
    /// Where in the line the body begins.
    pub start: usize,
    pub body: Passage,
    pub shape: RowShape,
    pub setting: Setting,
    /// Rows of one grid have prefixes of equally many words.
    pub prefix_words: usize,
    /// Whether the line holds another row of its kind.
    pub has_twin: bool,
}

/// What the body shows by itself.
#[derive(Clone)]
pub(super) struct RowShape {
    pub look: Look,
    pub separator: Separator,
    pub label: Option<String>,
    /// Whether it has just the cells of a row, with no label or blank to spare.
    pub is_exact: bool,
    pub has_letters: bool,
    pub has_numbers: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    /// Strokes that are not the cells of a row: `--+---+--`.
    Rule,
    /// Cells that count, and cannot be marks: `a b c`.
    Header,
    /// Marks that count: `0 1 2`.
    CountingMarks,
    /// Separators alone: `|   |   |   |`.
    Blank,
    /// `X O .`
    Marks,
    /// Cells that are as likely something else: `3 5 9` or `---`.
    Doubtful,
}

/// What stands around the body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    /// It has no note, and no prefix but `Row 1:`.
    Alone,
    /// It is one word of a sentence, as in `Episode 100` and `Thinking ...`.
    InSentence,
    /// It has another prefix, or a note.
    BesideText,
}

impl Candidate {
    pub fn prefix(&self) -> &str {
        &self.line.text[..self.start]
    }
    pub fn is_row(&self) -> bool {
        self.shape.look != Look::Rule
    }

    pub fn is_header(&self) -> bool {
        self.shape.look == Look::Header
    }

    /// Whether its cells count up or down.
    pub fn counts(&self) -> bool {
        matches!(self.shape.look, Look::Header | Look::CountingMarks)
    }

    /// Whether it is unlikely to be anything but a row.
    pub fn is_firm(&self) -> bool {
        match self.shape.look {
            Look::Marks | Look::CountingMarks | Look::Blank => self.setting != Setting::InSentence,
            Look::Rule | Look::Header | Look::Doubtful => false,
        }
    }
}

impl RowShape {
    pub const RULE: Self = Self {
        look: Look::Rule,
        separator: Separator::Nothing,
        label: None,
        is_exact: false,
        has_letters: false,
        has_numbers: false,
    };

    /// `None` unless the body has the cells of a row, perhaps with labels and borders.
    pub fn of(body: &str, has_prefix: bool, options: &Options) -> Option<Self> {
        let width = options.width()?;
        let marks = &options.marks;
        if width > 1 && is_decimal(body, has_prefix) {
            return None;
        }
        let row = Row::split(body, options);
        if has_prefix && row.is_blank() && row.separator != Separator::Bar {
            return None;
        }

        let is_exact = has_just_cells(&row, width, marks);
        let unframed = body.trim_start().trim_start_matches(is_bar);
        let margin = if is_exact { None } else { split_margin(unframed) };
        let fits = is_exact
            || has_cells_and_edges(&row, width, marks)
            || margin
                .is_some_and(|(_, rest)| has_just_cells(&Row::split(rest, options), width, marks))
            || has_spaces_between_bars(body, width);
        if !fits {
            return None;
        }

        let cells = row.filled().skip(usize::from(margin.is_some()));
        let has_letters = row.filled().chain(characters(body)).any(|cell| marks.is_letter(cell));
        let has_marks = has_letters || cells.clone().all(|cell| marks.is_mark(cell));
        Some(Self {
            look: Look::of(&row, has_marks, marks),
            separator: if body.contains(is_bar) { Separator::Bar } else { row.separator },
            label: margin.map(|(label, _)| label.to_owned()),
            is_exact,
            has_letters,
            has_numbers: cells.clone().any(|cell| is_number(cell.trim())),
        })
    }
}

impl RowShape {
    /// `None` unless the body has as many short cells as a row, perhaps after a label. They need not
    /// be marks.
    pub fn of_short_cells(body: &str, options: &Options) -> Option<Self> {
        let marks = &options.marks;
        let whole = Row::split(body, options);
        let separator = if body.contains(is_bar) { Separator::Bar } else { whole.separator };
        let is_exact = has_short_cells(&whole, options);
        let row = if is_exact {
            whole
        } else {
            let (_, after_label) = split_margin(body.trim_start().trim_start_matches(is_bar))?;
            Some(Row::split(after_label, options)).filter(|row| has_short_cells(row, options))?
        };
        let mut words = row.filled().flat_map(|cell| [cell, without_signs(cell)]);
        Some(Self {
            look: Look::Doubtful,
            separator,
            label: None,
            is_exact,
            has_letters: words.any(|word| marks.is_letter(word)),
            has_numbers: row.filled().any(|cell| is_number(cell.trim())),
        })
    }
}

fn has_short_cells(row: &Row, options: &Options) -> bool {
    let marks = &options.marks;
    let has_width = [row.cells.len(), row.inner().len()].map(Some).contains(&options.width());
    let may_be_prose = || !row.separator.is_delimiter() && has_small_word(row.text, marks);
    let is_rule = || is_stroked(row.text, marks) && !row.filled().all(is_one_character);
    has_width && row.filled().all(|cell| is_short(cell, marks)) && !may_be_prose() && !is_rule()
}

/// Whether a text is no longer than a mark with a sign on each side.
pub(super) fn is_short(cell: &str, marks: &Marks) -> bool {
    characters(&bare(cell)).nth(3).is_none() || marks.is_mark(cell)
}

/// The `X` of `(X)` and `X1`.
fn without_signs(cell: &str) -> &str {
    cell.trim_matches(|c: char| !c.is_alphabetic())
}

/// Whether there is a word such as `to` or `Yes`.
pub(super) fn has_small_word(text: &str, marks: &Marks) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.chars().skip(1).any(char::is_lowercase) && !is_made_of_marks(word, marks))
}

impl Look {
    fn of(row: &Row, has_marks: bool, marks: &Marks) -> Self {
        if has_later_cell_numbers(row) {
            Self::Doubtful
        } else if row.is_header(marks) {
            Self::Header
        } else if row.counts() {
            Self::CountingMarks
        } else if row.is_blank() {
            Self::Blank
        } else if has_marks && !is_stroked(row.text, marks) {
            Self::Marks
        } else {
            Self::Doubtful
        }
    }
}

/// Labels begin or end at 0 or 1, so `4 5 6` is a row of numbered cells.
fn has_later_cell_numbers(row: &Row) -> bool {
    let is_late = |cell: &str| cell.trim().parse().is_ok_and(|number: usize| number > 2);
    row.filled().all(is_late) && row.counts()
}

/// `1.0` is a number, and so is the `1.2` of `Reward: 1.2`.
fn is_decimal(body: &str, has_prefix: bool) -> bool {
    is_number(body.trim()) && body.contains('.') && (has_prefix || body.contains('0'))
}

/// A cell that is damaged still counts, if it is one character among marks.
fn has_just_cells(row: &Row, width: usize, marks: &Marks) -> bool {
    (row.cells.len() == width || row.inner().len() == width)
        && row.filled().all(|cell| marks.sign(cell).is_some() || is_label(cell))
        && (row.is_mostly_marks(marks) || row.counts())
}

/// Whether there are a row's cells once labels and blanks at the ends are left out.
fn has_cells_and_edges(row: &Row, width: usize, marks: &Marks) -> bool {
    let cells = row.trimmed();
    let first = cells.first().map(|cell| cell.trim()).filter(|cell| is_label(cell));
    let is_on_both_sides = first.is_some() && first == cells.last().map(|cell| cell.trim());
    let labels = match first {
        None => 0,
        Some(_) if is_on_both_sides => 2,
        Some(_) => 1,
    };
    row.separator != Separator::Nothing
        && (width..=width + labels + 2).contains(&row.cells.len())
        && cells.len() <= width + labels
        && row.filled().all(|cell| marks.sign(cell).is_some() || is_label(cell))
}

/// `| X   O |`, where a space is an empty cell.
fn has_spaces_between_bars(text: &str, width: usize) -> bool {
    let parts: Vec<_> = text.trim().split(is_bar).take(4).collect();
    matches!(parts[..], ["", inside, ""] if characters(inside).count().abs_diff(2 * width) <= 1)
}
