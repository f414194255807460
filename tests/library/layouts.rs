//! Ways in which programs print a board.

use proptest::prelude::*;

use crate::Matrix;

/// Empty, X and O.
pub type Spelling = [&'static str; 3];

pub const DIGITS: Spelling = ["0", "1", "2"];
pub const DOTS: Spelling = [".", "X", "O"];
pub const BLANKS: Spelling = [" ", "X", "O"];
const ONE_CHARACTER: &[Spelling] =
    &[DIGITS, DOTS, ["_", "x", "o"], ["b", "x", "o"], ["⬜", "❌", "⭕️"]];
const WORDS: &[Spelling] =
    &[DIGITS, DOTS, ["0.0", "1.0", "2.0"], ["None", "'X'", "'O'"], ["Empty", "X", "O"]];
const ITEMS: &[Spelling] = &[
    DIGITS,
    ["0.", "1.", "2."],
    ["null", "\"X\"", "\"O\""],
    ["' '", "'x'", "'o'"],
    ["None", "Some('X')", "Some('O')"],
];
const PADDED: &[Spelling] = &[DIGITS, DOTS, BLANKS, ["-", "X", "O"]];

/// What goes before, between and after some items.
pub type Joints = [&'static str; 3];

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub spelling: Spelling,
    pub cells: Joints,
    pub rows: Joints,
    /// Numbers above the columns and before the rows.
    pub labelled: bool,
}

impl Layout {
    pub fn print(&self, grid: &Matrix) -> String {
        let join = |[before, between, after]: Joints, items: Vec<String>| {
            format!("{before}{}{after}", items.join(between))
        };
        let mut rows: Vec<Vec<String>> = grid
            .iter()
            .map(|row| row.iter().map(|&cell| self.spelling[cell as usize].to_owned()).collect())
            .collect();
        if self.labelled {
            rows.iter_mut().enumerate().for_each(|(number, row)| row.insert(0, number.to_string()));
            rows.insert(
                0,
                [" ".to_owned()]
                    .into_iter()
                    .chain((0..grid[0].len()).map(|number| number.to_string()))
                    .collect(),
            );
        }
        join(self.rows, rows.into_iter().map(|row| join(self.cells, row)).collect())
    }
}

fn family(
    spellings: &'static [Spelling],
    cells: &'static [Joints],
    rows: &'static [Joints],
    may_be_labelled: bool,
) -> BoxedStrategy<Layout> {
    let choices = (
        prop::sample::select(spellings),
        prop::sample::select(cells),
        prop::sample::select(rows),
        any::<bool>(),
    );
    choices
        .prop_map(move |(spelling, cells, rows, labelled)| Layout {
            spelling,
            cells,
            rows,
            labelled: labelled && may_be_labelled,
        })
        .boxed()
}

pub fn any_layout() -> impl Strategy<Value = Layout> {
    const LINES: &[Joints] = &[
        ["", "\n", "\n"],
        ["", "\r\n", ""],
        ["The board:\n", "\n", "\nPlayer X is to move\n"],
        ["```\n", "\n", "\n```\n"],
        ["\u{FEFF}", "\r", "\r"],
    ];
    const RULED: &[Joints] = &[
        ["", "\n", "\n"],
        ["", "\n---+---+---\n", "\n"],
        ["+=====+\n", "\n", "\n+=====+\n"],
        ["┌───┐\n", "\n├───┤\n", "\n└───┘\n"],
    ];
    const LISTS: &[Joints] = &[
        ["[", ",", "]\n"],
        ["array([", ",\n       ", "], dtype=int8)\n"],
        ["[src/main.rs:4:5] &board = [\n    ", ",\n    ", ",\n]\n"],
        ["board = [\n  ", ",  # a row\n  ", ",\n];\n"],
        ["{\"id\": 7, \"board\": [", ", ", "]}\n"],
    ];
    prop_oneof![
        family(ONE_CHARACTER, &[["", "", ""], ["  ", " ", " "], ["| ", " ", " |"]], LINES, false),
        family(
            ONE_CHARACTER,
            &[["", "", ""], ["", " ", ""]],
            &[["", "/", "\n"], ["", ";", "\n"], ["[\"", "\", \"", "\"]\n"]],
            false
        ),
        family(
            WORDS,
            &[["", " ", ""], ["", ",", ""], ["", ";", ""], ["", "\t", ""], ["", ", ", ""]],
            LINES,
            true
        ),
        family(PADDED, &[[" ", " | ", " "], ["| ", " | ", " |"], ["│ ", " │ ", " │"]], RULED, true),
        family(PADDED, &[["[", "|", "]"], ["[ ", " | ", " ]"]], LINES, false),
        family(PADDED, &[["| ", " ", " |"], ["|", " ", "|"], ["  │", " ", " │"]], RULED, false),
        family(
            ITEMS,
            &[["[", ",", "]"], ["(", ", ", ")"], ["vec![", ", ", "]"], ["{", ", ", "}"]],
            LISTS,
            false
        ),
        family(ITEMS, &[["[", ", ", "]"], ["[", " ", "]"]], LINES, false),
        family(ITEMS, &[["[", " ", "]"]], &[["[", "\n ", "]\n"]], false),
    ]
}
