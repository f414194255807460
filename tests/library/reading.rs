use boardstate::input::{Boards, Marks, Options};
use boardstate::{Board, ErrorKind, Size};
use proptest::prelude::*;

use crate::layouts::{BLANKS, DIGITS, Layout, any_layout};
use crate::transcript::{self, Chunked};
use crate::{Matrix, any_grid, every_grid, matrix, rules, seeded};

fn read(text: &[u8], rows: usize, columns: usize) -> Vec<Result<Matrix, ErrorKind>> {
    read_with(text, Options::new(Size::new(rows, columns).ok()))
}

pub fn read_with(text: &[u8], options: Options) -> Vec<Result<Matrix, ErrorKind>> {
    let mut boards = Boards::new(text, options);
    std::iter::from_fn(|| {
        Some(boards.next_record().ok()??.content.map(matrix).map_err(|error| error.kind()))
    })
    .collect()
}

/// Shapes of which no row, with its labels, is as long as a whole board: that would be one.
fn any_printed() -> impl Strategy<Value = (Matrix, Layout)> {
    (
        (3..8_usize, 3..9_usize).prop_flat_map(|(rows, columns)| any_grid(rows, columns)),
        any_layout(),
    )
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_printed_board_reads_back_the_same((grid, layout) in any_printed()) {
        let text = layout.print(&grid);
        prop_assert_eq!(read(text.as_bytes(), grid.len(), grid[0].len()), [Ok(grid)], "\n{}", text);
    }

    #[test]
    fn a_board_with_a_row_or_column_more_or_less_is_never_accepted((grid, layout) in any_printed()) {
        let (text, rows, columns) = (layout.print(&grid), grid.len(), grid[0].len());
        for (rows, columns) in [(rows + 1, columns), (rows - 1, columns), (rows, columns + 1), (rows, columns - 1)] {
            let found = read(text.as_bytes(), rows, columns);
            prop_assert!(!found.is_empty() && found.iter().all(Result::is_err), "as {}x{}:\n{}", rows, columns, text);
        }
    }

    #[test]
    fn cutting_the_input_into_chunks_changes_nothing((grid, layout) in any_printed(), size in 1..40_usize, utf16: bool) {
        let text = layout.print(&grid).trim_start_matches('\u{FEFF}').to_owned();
        let text = format!("\u{FEFF}{text}\n\n{text}");
        let bytes = if utf16 { text.encode_utf16().flat_map(u16::to_le_bytes).collect() } else { text.clone().into_bytes() };
        let rules = rules(grid.len(), grid[0].len(), 3);
        let options = Options::new(rules.size());
        let whole = transcript::of_boards(text.as_bytes(), &options, rules, None);
        prop_assert_eq!(whole.0.len(), 2);
        prop_assert_eq!(transcript::of_boards(Chunked { bytes: &bytes, size }, &options, rules, None), whole);
    }

    #[test]
    fn arbitrary_bytes_never_panic(settings: [u8; 4], bytes in prop_oneof![
        prop::collection::vec(any::<u8>(), 0..80),
        "[\\[\\]{}(),;:\"'=#/|^ \t\r\n0-3XOxb.é❌─-]{0,80}".prop_map(String::into_bytes),
    ]) {
        transcript::fuzz(&[&settings[..], &bytes].concat());
    }
}

#[test]
fn edges_that_count_are_never_taken_for_labels_or_labels_for_cells() {
    let plain =
        Layout { spelling: DIGITS, cells: ["", " ", ""], rows: ["", "\n", "\n"], labelled: false };
    let tables = [["", " ", ""], ["", ",", ""], ["| ", " | ", " |"]].map(|cells| Layout {
        cells,
        labelled: true,
        ..plain
    });
    for grid in every_grid(3, 3) {
        for layout in tables.iter().chain([&plain]) {
            let text = layout.print(&grid);
            assert_eq!(read(text.as_bytes(), 3, 3), [Ok(grid.clone())], "\n{text}");
        }
        assert_eq!(read(plain.print(&grid).as_bytes(), 0, 0), [Ok(grid)]);
    }
}

#[test]
fn a_lone_mark_inside_a_border_keeps_its_column() {
    let layout =
        |cells| Layout { spelling: BLANKS, cells, rows: ["", "\n", "\n"], labelled: false };
    let readable = [["| ", " ", " |"], ["    | ", " ", " |"], ["|", " ", "|"], ["|", ",", "|"]];
    let refusable = [["|", "", "|"], ["  |", "", "|"], ["| ", "", " |"], ["| ", "  ", " |"]];
    for grid in every_grid(3, 3).filter(|grid| grid.concat().iter().any(|&cell| cell > 0)) {
        for cells in readable.into_iter().chain(refusable) {
            let text = layout(cells).print(&grid);
            let found = read(text.as_bytes(), 3, 3);
            let is_refused = matches!(found[..], [Err(_)]) && refusable.contains(&cells);
            assert!(is_refused || found == [Ok(grid.clone())], "{found:?} for\n{text}");
        }
    }
}

#[test]
fn a_row_of_one_mark_or_none_keeps_its_cells_beside_a_label() {
    let spaces = Options::default().with_marks(Marks::new(" ", "X", "O").unwrap());
    for grid in every_grid(3, 3) {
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
fn a_matrix_after_a_logs_prefix_is_not_skipped_as_prose() {
    let board = Ok(vec![vec![1, 0, 0], vec![0; 3], vec![0; 3]]);
    for prefix in ["INFO:root:", "12:00:01 ", "[INFO] move 1: ", "2026-01-02 12:00:01,5 board "] {
        for matrix in ["[[1,0,0],[0,0,0],[0,0,0]]", "array([[1,0,0],\n [0,0,0],\n [0,0,0]])"] {
            let text = format!("X../.../...\n\n{prefix}{matrix}\n\n{prefix}played (0, 0)\n");
            assert_eq!(read(text.as_bytes(), 3, 3), [board.clone(), board.clone()], "\n{text}");
        }
    }
}

#[test]
fn a_value_in_a_comment_is_no_value() {
    let board = [Ok(vec![vec![1, 2, 0], vec![0; 3], vec![0; 3]])];
    for comment in ["# was = [1,1,1]", "// was: [[1,1,1],[0,0,0],[0,0,0]]"] {
        for (first, rest) in [("X O .", ". . ."), ("1 2 0", "0 0 0")] {
            let text = format!("{first}  {comment}\n{rest}\n{rest}\n");
            assert_eq!(read(text.as_bytes(), 3, 3), board, "\n{text}");
        }
    }
}

#[test]
fn a_last_row_of_numbered_cells_is_no_footer() {
    assert_eq!(read(b"X 2 3\n4 O 6\n7 8 9\n10 11 12\n", 3, 3), [Err(ErrorKind::Ambiguous)]);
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
fn cells_are_not_skipped_as_a_name() {
    assert_eq!(read(b"1 1 1 x = [0,0,0]\n2 2 0\n0 0 0\n", 3, 3), [Err(ErrorKind::Shape)]);
    assert_eq!(read(b"x = [1,1,1,1,1,1,1,1,1]", 3, 3), [Ok(vec![vec![1; 3]; 3])]);
}

#[test]
fn a_table_whose_empty_cells_are_lost_among_spaces_is_refused_with_the_cause() {
    let text = "   A  B  C\n1  X      \n2     O  O\n3  X      \n";
    let mut boards = Boards::new(text.as_bytes(), Options::default());
    let error = boards.next_record().unwrap().unwrap().content.unwrap_err();
    assert!(error.hint().is_some_and(|hint| hint.contains("spaces stand for empty cells")));
}

#[test]
fn a_value_cut_off_anywhere_costs_one_error() {
    let next = "[[1,1,1],[2,2,0],[0,0,0]]\n";
    let good = Ok(vec![vec![1, 1, 1], vec![2, 2, 0], vec![0; 3]]);
    for value in [
        "[[1,2,0],[0,1,2],[0,0,1]]",
        "[1, 2, 0, 0, 1, 2, 0, 0, 1]",
        r#"{"id":"a","board":[["X","O",""],["","",""],["","",""]]}"#,
    ] {
        for cut in 1..value.len() {
            let text = format!("{next}{}\n{next}{next}{next}", &value[..cut]);
            let expected =
                [good.clone(), Err(ErrorKind::Syntax), good.clone(), good.clone(), good.clone()];
            assert_eq!(read(text.as_bytes(), 3, 3), expected, "{text}");
        }
    }
}

#[test]
fn past_a_limit_the_error_comes_even_if_the_input_never_ends() {
    use std::io::{Read, repeat};
    for (start, endless) in [("", b'['), ("", b'1'), ("{\"id\":\"", b'a')] {
        let mut boards = Boards::new(start.as_bytes().chain(repeat(endless)), Options::default());
        assert_eq!(
            boards.next_record().unwrap().unwrap().content.unwrap_err().kind(),
            ErrorKind::Limit
        );
    }
}

#[test]
fn the_limits_are_exact() {
    let kinds =
        |text: String| read(text.as_bytes(), 0, 0).into_iter().map(Result::err).collect::<Vec<_>>();
    for (side, kind) in [(4096, None), (4097, Some(ErrorKind::Limit))] {
        assert_eq!(kinds("X.\n".repeat(side)), [kind]);
        assert_eq!(kinds(format!("{}\n", "X".repeat(side)).repeat(2)), [kind]);
        assert_eq!(kinds(format!("[{}]", "[1,0],".repeat(side))), [kind]);
        assert_eq!(kinds(format!("[[{}]]", "1,".repeat(side))), [kind]);
    }
    for (depth, kind) in [(127, None), (128, Some(ErrorKind::Limit))] {
        assert_eq!(
            kinds(format!(
                r#"{{"board":[[1]],"deep":{}{}}}"#,
                "[".repeat(depth),
                "]".repeat(depth)
            )),
            [kind]
        );
    }
}

#[test]
fn a_string_parses_as_just_one_board() {
    assert_eq!("XO\n.X".parse::<Board>(), Board::from_rows(&[[1, 2], [0, 1]]));
    for text in ["", "XO/.X\nXO/.X"] {
        assert_eq!(text.parse::<Board>().unwrap_err().kind(), ErrorKind::Syntax);
    }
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
