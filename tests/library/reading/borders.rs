//! Borders, rules and other decoration in a grid.

use boardstate::ErrorKind;
use boardstate::input::Options;

use super::{DOUBTFUL, GOOD, assert_records, read};
use crate::layouts::{BLANKS, Layout};
use crate::{every_grid, sample};

#[test]
fn a_lone_mark_inside_a_border_keeps_its_column() {
    let layout =
        |cells| Layout { spelling: BLANKS, cells, rows: ["", "\n", "\n"], labelled: false };
    let readable = [["| ", " ", " |"], ["    | ", " ", " |"], ["|", " ", "|"], ["|", ",", "|"]];
    let refusable = [["|", "", "|"], ["  |", "", "|"], ["| ", "", " |"], ["| ", "  ", " |"]];
    for grid in sample(every_grid(3, 3)).filter(|grid| grid.concat().iter().any(|&cell| cell > 0)) {
        for cells in readable.into_iter().chain(refusable) {
            let text = layout(cells).print(&grid);
            let found = read(text.as_bytes(), 3, 3);
            let is_refused = matches!(found[..], [Err(_)]) && refusable.contains(&cells);
            assert!(is_refused || found == [Ok(grid.clone())], "{found:?} for\n{text}");
        }
    }
}

#[test]
fn bars_beside_a_middle_cell_are_no_border() {
    for text in [
        "| X |\n  |   |\n  |   |\n",
        "     |X    |\n     |     |\n     |     |\n",
        "   |  X|   \n   |   |   \n   |   |   \n",
    ] {
        assert_eq!(read(text.as_bytes(), 3, 3), [Ok(vec![vec![0, 1, 0], vec![0; 3], vec![0; 3]])]);
    }
}

#[test]
fn unparted_rows_in_brackets_are_one_board() {
    for side in [3, 0] {
        let found = read(b"[XO.]\n[...]\n[..X]\n", side, side);
        assert_eq!(found, [Ok(vec![vec![1, 2, 0], vec![0; 3], vec![0, 0, 1]])]);
    }
    assert_eq!(read(b"[111220000]", 3, 3), [Err(ErrorKind::Shape)]);
}

#[test]
fn boxed_padded_and_bold_cells_are_read() {
    let layout = |spelling, cells, rows| Layout { spelling, cells, rows, labelled: false };
    let (lines, bold) = (["", "\n", "\n"], [".", "**X**", "O"]);
    let layouts = [
        layout(BLANKS, ["| ", " || ", " |"], ["-----\n", "\n-----\n", "\n-----\n"]),
        layout(["_", "X", "O"], ["_", "_|_", "_"], lines),
        layout(bold, ["", " ", ""], lines),
        layout(bold, ["", "", ""], ["", "/", "\n"]),
        Layout { labelled: true, ..layout(bold, ["| ", " | ", " |"], lines) },
    ];
    for grid in every_grid(3, 3).step_by(7) {
        for text in layouts.map(|layout| layout.print(&grid)) {
            assert_eq!(read(text.as_bytes(), 3, 3), [Ok(grid.clone())], "\n{text}");
        }
    }
    assert_eq!(read(b" X | O | X\n___|___|___\n O | X | O\n", 3, 3), [Err(ErrorKind::Shape)]);
}

#[test]
fn with_no_size_empty_cells_that_could_be_decoration_are_refused() {
    assert_records(
        &Options::new(None),
        &[
            ("X|O|X\n-|-|-\nO|X|O\n", &[(1, DOUBTFUL)]),
            ("X,O,\nO,X,\n", &[(1, DOUBTFUL)]),
            ("X|-|X\n-|-|-\nO|X|O\n", &[(1, GOOD)]),
            ("X,,\nO,X,\n", &[(1, GOOD)]),
            ("so [[1,0],[0,0]] led to\nXO\n..\n", &[(1, DOUBTFUL), (2, GOOD)]),
        ],
    );
}
