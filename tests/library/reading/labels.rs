//! The labels of rows and columns.

use boardstate::ErrorKind;
use boardstate::input::{Marks, Options};

use super::{read, read_with};
use crate::layouts::{BLANKS, DIGITS, Layout};
use crate::{every_grid, sample};

#[test]
fn edges_that_count_are_never_taken_for_labels_or_labels_for_cells() {
    let plain =
        Layout { spelling: DIGITS, cells: ["", " ", ""], rows: ["", "\n", "\n"], labelled: false };
    let tables = [["", " ", ""], ["", ",", ""], ["| ", " | ", " |"]].map(|cells| Layout {
        cells,
        labelled: true,
        ..plain
    });
    for grid in sample(every_grid(3, 3)) {
        for layout in tables.iter().chain([&plain]) {
            let text = layout.print(&grid);
            assert_eq!(read(text.as_bytes(), 3, 3), [Ok(grid.clone())], "\n{text}");
        }
        assert_eq!(read(plain.print(&grid).as_bytes(), 0, 0), [Ok(grid)]);
    }
}

#[test]
fn a_row_of_one_mark_or_none_keeps_its_cells_beside_a_label() {
    let spaces = Options::default().with_marks(Marks::new(" ", "X", "O").unwrap());
    for grid in sample(every_grid(3, 3)) {
        for (labels, gap) in
            [(["1", "2", "3"], " "), (["A:", "B:", "C:"], " | "), (["11", "10", "9"], " | ")]
        {
            let line = |(label, row): (&&str, &Vec<u8>)| {
                let cells: Vec<_> = row.iter().map(|&cell| BLANKS[cell as usize]).collect();
                format!("{label}{gap}{}\n", cells.join(" | "))
            };
            let rows: String = labels.iter().zip(&grid).map(line).collect();
            let text = format!("  A   B   C\n{rows}");
            for options in [Options::default(), spaces.clone()] {
                assert_eq!(read_with(text.as_bytes(), options), [Ok(grid.clone())], "\n{text}");
            }
        }
    }
}

#[test]
fn labels_are_told_from_cells_that_look_like_them() {
    let cases = [
        (
            "\"\",\"0\",\"1\",\"2\"\n\"0\",1,2,0\n\"1\",1,0,2\n\"2\",0,0,0\n",
            [[1, 2, 0], [1, 0, 2], [0; 3]],
        ),
        ("   0 1 2\n0 |2 0 0|\n1 |1 1 1|\n2 |2 1 0|\n", [[2, 0, 0], [1; 3], [2, 1, 0]]),
        ("\tA\tB\tC\n1\tX\t\t\n2\t\tO\t\n3\t\t\t\n", [[1, 0, 0], [0, 2, 0], [0; 3]]),
        ("3 |XOO|\n2 |XXX|\n1 |7X9|\n", [[1, 2, 2], [1; 3], [0, 1, 0]]),
    ];
    for (text, grid) in cases {
        assert_eq!(read(text.as_bytes(), 3, 3), [Ok(grid.map(Vec::from).to_vec())], "\n{text}");
    }
}

#[test]
fn a_header_may_stand_above_a_matrix_but_not_above_one_line_boards() {
    let board = Ok(vec![vec![1, 0, 0], vec![0; 3], vec![0; 3]]);
    assert_eq!(read(b"A B C\nX........\n", 3, 3), [Err(ErrorKind::Shape), board.clone()]);
    assert_eq!(read(b"  A B C\n[[1 0 0]\n [0 0 0]\n [0 0 0]]\n", 3, 3), [board]);
}

#[test]
fn a_last_row_of_numbered_cells_is_no_footer() {
    assert_eq!(read(b"X 2 3\n4 O 6\n7 8 9\n10 11 12\n", 3, 3), [Err(ErrorKind::Ambiguous)]);
}
