//! Splitting one line into cells, at the first separator that it has.

use super::labels;
use crate::input::Options;
use crate::input::bracket::matrix;
use crate::input::marks::{Marks, Sign, Spelling, bare, inside_quotes, is_invisible};

/// What parts the cells of a row, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Separator {
    /// The row is a list in brackets.
    List,
    Bar,
    Comma,
    Semicolon,
    Tab,
    Space,
    Nothing,
}

impl Separator {
    fn of(character: char) -> Self {
        match character {
            '|' | '│' | '┃' | '║' | '¦' | '┆' | '┊' | '｜' => Self::Bar,
            ',' => Self::Comma,
            ';' => Self::Semicolon,
            '\t' => Self::Tab,
            _ if character.is_whitespace() => Self::Space,
            _ => Self::Nothing,
        }
    }

    /// Whether a blank between two of them is a cell, as in CSV.
    pub fn is_delimiter(self) -> bool {
        (Self::Bar..=Self::Tab).contains(&self)
    }
}

pub(crate) fn is_bar(character: char) -> bool {
    Separator::of(character) == Separator::Bar
}

#[derive(Clone, Debug)]
pub(crate) struct Row<'a> {
    pub text: &'a str,
    pub separator: Separator,
    /// Slices of the text, with their padding and quotes.
    pub cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    pub fn split(text: &'a str, options: &Options) -> Self {
        let trimmed = text.trim();
        if let Some(cells) = bracketed(trimmed, options) {
            return Self { text, separator: Separator::List, cells };
        }
        if let Some(string) = lone_string(trimmed)
            .filter(|string| string.contains(' ') || !options.marks.is_mark(string))
        {
            return Self { text, ..Self::of_string(string, options.width(), options) };
        }
        let mut row = Self::plain(text, options);
        // Borders around a row that is parted in another way: `| X O . |`, `XO.,`.
        if row.separator.is_delimiter()
            && let Some(only) = row.only_field().filter(|only| !options.marks.is_mark(only))
            && let inner = Self::plain(only, options)
            && inner.cells.len() > 1
            && (row.separator == Separator::Bar || inner.is_mostly_marks(&options.marks))
        {
            row = Self { text, ..inner };
        }
        row
    }

    /// In a quoted string of `expected` characters, a space is a cell.
    pub fn of_string(string: &'a str, expected: Option<usize>, options: &Options) -> Self {
        let fits = expected.is_none_or(|expected| characters(string).count() == expected);
        let row = Self::plain(string, options);
        match spaces_are_cells(string, &options.marks)
            && (fits || row.separator == Separator::Nothing)
        {
            true => Self::bare(string, options),
            false => row,
        }
    }

    /// Each character is a cell, spaces too.
    pub fn bare(text: &'a str, options: &Options) -> Self {
        let mut cells = Vec::with_capacity(text.len().min(options.cell_limit()));
        cells.extend(characters(text).take(options.cell_limit()));
        Self { text, separator: Separator::Nothing, cells }
    }

    pub fn plain(text: &'a str, options: &Options) -> Self {
        let (marks, trimmed) = (&options.marks, text.trim());
        let mut separator =
            separators(trimmed).map(|(_, separator)| separator).min().unwrap_or(Separator::Nothing);
        // Tabs at the edges are indentation, unless they are all that parts a lone cell from
        // blanks.
        if separator == Separator::Nothing
            && text.contains('\t')
            && (trimmed.is_empty() || marks.is_mark(trimmed) || is_label_of_blanks(text))
        {
            separator = Separator::Tab;
        }
        let is_header = || labels::is_header(trimmed.split_whitespace(), marks);
        let parted = match separator {
            Separator::Space | Separator::Nothing if marks.space_is_empty() && !is_header() => {
                return Self::bare(text, options);
            }
            Separator::Nothing if options.width() == Some(1) && marks.is_mark(trimmed) => {
                return Self { text, separator, cells: vec![trimmed] };
            }
            Separator::Space => trimmed,
            Separator::Nothing => return Self { text, ..Self::bare(trimmed, options) },
            Separator::Comma => text.trim_end().strip_suffix(';').unwrap_or(text),
            _ => text,
        };
        // Any run of spaces is one separator.
        let is_cell = |field: &&str| separator.is_delimiter() || !is_blank(field);
        let mut cells: Vec<_> =
            fields(parted, separator).filter(is_cell).take(options.cell_limit()).collect();
        cells.shrink_to_fit();
        Self { text, separator, cells }
    }

    /// The one cell that is not blank, if at most one separator stands on each side of it.
    fn only_field(&self) -> Option<&'a str> {
        match *self.cells {
            [before, only, after] if is_blank(before) && is_blank(after) => Some(only),
            [only, blank] | [blank, only] if is_blank(blank) => Some(only),
            _ => None,
        }
    }

    /// The cells that are not blank.
    pub fn filled(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells.iter().copied().filter(|cell| !is_blank(cell))
    }

    /// The cells, without the blanks outside a bar at each end.
    pub fn inner(&self) -> &[&'a str] {
        match self.cells.as_slice() {
            [first, inner @ .., last]
                if self.separator == Separator::Bar && is_blank(first) && is_blank(last) =>
            {
                inner
            }
            all => all,
        }
    }

    /// The cells, without any blanks at their ends.
    pub fn trimmed(&self) -> &[&'a str] {
        let end = self.cells.iter().rposition(|cell| !is_blank(cell)).map_or(0, |last| last + 1);
        let start = self.cells[..end].iter().take_while(|cell| is_blank(cell)).count();
        &self.cells[start..end]
    }

    pub fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    pub fn is_parted_like(&self, other: &Row) -> bool {
        (self.separator, self.cells.len()) == (other.separator, other.cells.len())
    }

    /// Whether the cells count up or down, as labels do.
    pub fn counts(&self) -> bool {
        labels::count(self.filled())
    }

    pub fn is_header(&self, marks: &Marks) -> bool {
        labels::is_header(self.filled(), marks)
    }

    pub fn is_mostly_marks(&self, marks: &Marks) -> bool {
        is_mostly_marks(self.filled(), marks)
    }
}

/// Whether more than half of these cells are marks or numbers. No cells at all are.
pub(crate) fn is_mostly_marks<'a>(cells: impl Iterator<Item = &'a str>, marks: &Marks) -> bool {
    let (count, fitting) = cells.fold((0, 0), |(count, fitting), cell| {
        (count + 1, fitting + usize::from(marks.is_cell_like(cell)))
    });
    count == 0 || 2 * fitting > count
}

pub(crate) fn is_blank(cell: &str) -> bool {
    cell.chars().all(char::is_whitespace)
}

pub(crate) fn is_one_character(cell: &str) -> bool {
    cell.len() <= 1 || characters(&bare(cell)).nth(1).is_none()
}

/// Whether these cells spell empty in a way that can be seen. Cells that are all digits always do.
pub(crate) fn spell_empty<'a>(cells: impl Iterator<Item = &'a str>, marks: &Marks) -> bool {
    if marks.custom().is_some() {
        return marks.sign("").is_none();
    }
    let (mut numbers, mut others) = (false, false);
    for cell in cells {
        match marks.sign(cell) {
            Some(Sign::Empty(Spelling::Visible(_))) => return true,
            Some(Sign::Number(_)) => numbers = true,
            _ => others = true,
        }
    }
    numbers && !others
}

/// Whether spaces are all that could stand for the empty cells of this text.
pub(crate) fn spaces_are_cells(text: &str, marks: &Marks) -> bool {
    characters(text).all(|cell| {
        matches!(marks.sign(cell), Some(Sign::Letter(_) | Sign::Empty(Spelling::Nothing)))
    })
}

/// The characters of a text, each with its variation selector.
pub(crate) fn characters(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?.len_utf8();
        let tail = match rest.as_bytes().get(first) {
            Some(0x80..) => rest[first..].trim_start_matches(is_invisible).len(),
            _ => rest.len() - first,
        };
        let character;
        (character, rest) = rest.split_at(rest.len() - tail);
        Some(character)
    })
}

/// Whether a line is a label with tabs after it, and not a row of digits such as `120`.
fn is_label_of_blanks(text: &str) -> bool {
    text.split_once('\t')
        .is_some_and(|(label, rest)| labels::is_label(label) && rest.contains('\t'))
}

/// The cells of `[1, 2, 0]`, `[X][O][ ]`, `[X | O |  ]` or `[XO.]`.
fn bracketed<'a>(text: &'a str, options: &Options) -> Option<Vec<&'a str>> {
    if !text.ends_with([']', ')', '}', ',', ';']) {
        return None;
    }
    let is_box = |cell: &&str| {
        cell.trim_start().starts_with('[') && cell.ends_with(']') && is_one_character(cell)
    };
    let boxes = text.split_inclusive(']');
    if boxes.clone().nth(1).is_some() && boxes.clone().all(|cell| is_box(&cell)) {
        return Some(boxes.take(options.cell_limit()).collect());
    }
    let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let is_no_list = |inside: &&str| match separators(inside).map(|(_, found)| found).min() {
        Some(separator) => separator == Separator::Bar,
        None => {
            !options.marks.is_cell_like(inside)
                && characters(inside).all(|c| options.marks.is_mark(c))
        }
    };
    let cells = inside.filter(is_no_list).map(|inside| Row::plain(inside, options).cells);
    cells.or_else(|| matrix::flat_items(text, options))
}

/// What is inside `"XO "` or `"XO ",`.
fn lone_string(text: &str) -> Option<&str> {
    inside_quotes(text.strip_suffix(',').unwrap_or(text))
        .filter(|inner| inner.len() > 1 && !inner.contains(['"', '\'']))
}

/// The separators outside quotes, each with its range. A quote counts only at the start of a cell.
fn separators(text: &str) -> impl Iterator<Item = (std::ops::Range<usize>, Separator)> {
    let (mut at, mut is_cell_start) = (0, true);
    std::iter::from_fn(move || {
        loop {
            let (start, character) = (at, text[at..].chars().next()?);
            at += character.len_utf8();
            if is_cell_start && matches!(character, '"' | '\'') {
                at += text[at..].find(character).map_or(0, |closing| closing + 1);
            }
            let separator = Separator::of(character);
            is_cell_start = separator != Separator::Nothing;
            if is_cell_start {
                return Some((start..at, separator));
            }
        }
    })
}

fn fields(text: &str, separator: Separator) -> impl Iterator<Item = &str> {
    let cuts =
        separators(text).filter(move |(_, found)| *found == separator).map(|(range, _)| range);
    let mut start = 0;
    cuts.chain(std::iter::once(text.len()..text.len()))
        .map(move |cut| &text[std::mem::replace(&mut start, cut.end)..cut.start])
}
