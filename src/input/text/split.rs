//! Splitting a line that may be a list, a quoted string, or a row inside a border.

use super::borders;
use super::cells::{is_made_of_marks, is_one_character};
use super::row::Row;
use super::separator::Separator;
use crate::input::Options;
use crate::input::brackets::{self, Form};
use crate::input::source::{inside_quotes, range_of};

impl<'a> Row<'a> {
    pub fn split(text: &'a str, options: &Options) -> Self {
        let trimmed = text.trim();
        if let Some(cells) = bracketed_cells(trimmed, options) {
            return Self { text, separator: Separator::List, cells };
        }
        if let Some(string) = lone_string(trimmed)
            && (string.contains(' ') || !options.marks.is_mark(string))
        {
            return Self { text, ..Self::of_string(string, options.width(), options) };
        }
        let row = Self::cut(text, trimmed, options);
        if row.separator.is_delimiter() { borders::look_inside(row, options) } else { row }
    }
}

fn bracketed_cells<'a>(text: &'a str, options: &Options) -> Option<Vec<&'a str>> {
    if !matches!(text.as_bytes(), [.., b']' | b')' | b'}' | b',' | b';']) {
        return None;
    }
    boxes(text, options).or_else(|| unlisted_cells(text, options)).or_else(|| items(text, options))
}

/// The cells of `[X][O][ ]`.
fn boxes<'a>(text: &'a str, options: &Options) -> Option<Vec<&'a str>> {
    let boxes = text.split_inclusive(']');
    let are_boxes = boxes.clone().nth(1).is_some() && boxes.clone().all(is_box);
    are_boxes.then(|| boxes.take(options.cell_limit()).collect())
}

fn is_box(cell: &str) -> bool {
    cell.trim_start().starts_with('[') && cell.ends_with(']') && is_one_character(cell)
}

/// The cells of `[X | O |  ]` or `[XO.]`, whose brackets are just a border.
fn unlisted_cells<'a>(text: &'a str, options: &Options) -> Option<Vec<&'a str>> {
    let marks = &options.marks;
    let inside = text.strip_prefix('[')?.strip_suffix(']')?;
    let is_unlisted = match Separator::strongest_in(inside) {
        Separator::Bar => true,
        Separator::Nothing => !marks.is_cell_like(inside) && is_made_of_marks(inside, marks),
        _ => false,
    };
    is_unlisted.then(|| Row::plain(inside, options).cells)
}

/// The cells of `[1, 2, 0]`, perhaps with a comma after it.
fn items<'a>(text: &'a str, options: &Options) -> Option<Vec<&'a str>> {
    let (tree, end) = brackets::parse(text, options.has_hash_comments())?;
    if tree.root(text).form() != Form::FLAT || !matches!(text[end..].trim(), "" | "," | ";") {
        return None;
    }
    let cells = tree.root(text).cells().take(options.cell_limit());
    Some(cells.map(|cell| &text[range_of(cell, text)]).collect())
}

/// What is inside `"XO "` or `"XO ",`.
fn lone_string(text: &str) -> Option<&str> {
    inside_quotes(text.strip_suffix(',').unwrap_or(text))
        .filter(|inner| inner.len() > 1 && !inner.contains(['"', '\'']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_cut_at_its_strongest_separator() {
        let cases: &[(&str, Separator, &[&str])] = &[
            ("XO.", Separator::Nothing, &["X", "O", "."]),
            ("❌⭕\u{FE0F}⬜", Separator::Nothing, &["❌", "⭕\u{FE0F}", "⬜"]),
            ("  X   O .  ", Separator::Space, &["X", "O", "."]),
            ("X\t\tO", Separator::Tab, &["X", "", "O"]),
            ("\tX\t", Separator::Tab, &["", "X", ""]),
            ("\tXO.", Separator::Nothing, &["X", "O", "."]),
            ("1;2;0", Separator::Semicolon, &["1", "2", "0"]),
            ("1, 2,;", Separator::Comma, &["1", " 2", ""]),
            ("\"a,b\",X", Separator::Comma, &["\"a,b\"", "X"]),
            (r#""a ""b"", c",X"#, Separator::Comma, &[r#""a ""b"", c""#, "X"]),
            (r#""","",X"#, Separator::Comma, &["\"\"", "\"\"", "X"]),
            (" X │ O │  ", Separator::Bar, &[" X ", " O ", "  "]),
            ("|X|O|", Separator::Bar, &["", "X", "O", ""]),
            ("| X O . |", Separator::Space, &["X", "O", "."]),
            ("XO.,", Separator::Nothing, &["X", "O", "."]),
            ("\"XO \",", Separator::Nothing, &["X", "O", " "]),
            ("[1, 2, 0],", Separator::List, &["1", "2", "0"]),
            ("[X][O][ ]", Separator::List, &["[X]", "[O]", "[ ]"]),
            ("[X|O| ]", Separator::List, &["X", "O", " "]),
            ("[XO.]", Separator::List, &["X", "O", "."]),
        ];
        for &(text, separator, cells) in cases {
            let row = Row::split(text, &Options::default());
            assert_eq!((row.separator, &row.cells[..]), (separator, cells), "`{text}`");
        }
    }
}
