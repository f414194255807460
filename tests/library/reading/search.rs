//! The search for boards among other text.

use boardstate::input::{Options, Search};
use boardstate::{ErrorKind, Size};
use proptest::prelude::*;

use super::read_with;
use crate::layouts::any_layout;
use crate::{Matrix, any_grid, seeded};

fn find(text: &str, rows: usize, columns: usize) -> Vec<Result<Matrix, ErrorKind>> {
    let options = Options::new(Size::new(rows, columns).ok()).with_search(Search::Input);
    read_with(text.as_bytes(), options)
}

fn board() -> Result<Matrix, ErrorKind> {
    Ok(vec![vec![1, 2, 0], vec![0, 1, 0], vec![0, 0, 2]])
}

/// Lines that transcripts have between their boards.
const CHATTER: &[&str] = &[
    "",
    "4",
    "1 1",
    "2,0",
    "b2",
    "0.3141592741012573",
    "Reward: 1.0",
    "Episode 100",
    "Thinking ...",
    "Score: X 1 - 0 O",
    "X: 1, O: 0",
    "Available positions: 3, 4, 6, 7, 8",
    "Available: 3 5 9",
    "legal moves [1, 4, 7]",
    "free_cells [0, 1, 2, 3, 4, 5, 6, 7, 8]",
    "history [[0, 0], [1, 1], [2, 2]]",
    "q = [[0.1, 0.0, 0.0], [0.0, 0.0, 0.0], [0.0, 0.9, 0.0]]",
    "Player O's turn (X played 1, 1) :(",
    "=== Round 2 ===",
    "Column 1: X O X",
    "see 2026/01/02 or a/b/c",
    "```",
];

/// Ways to show the board above.
const SHOWINGS: &[&str] = &[
    "X O .\n. X .\n. . O",
    "XO.\n.X.\n..O",
    "1 2 0\n0 1 0\n0 0 2",
    "X | O |  \n---------\n  | X |  \n---------\n  |   | O",
    "Pick a square (1-9): X | O |  \n--+---+--\n  | X |  \n--+---+--\n  |   | O",
    "Your move: 1 2 0\n0 1 0\n0 0 2",
    " X | O | 3\n---+---+---\n 4 | X | 6\n---+---+---\n 7 | 8 | O",
    "    A   B   C\n  +---+---+---+\n1 | X | O |   |\n2 |   | X |   |\n3 |   |   | O |\n  +---+---+---+",
    "  0 1 2\n0 X O .\n1 . X .\n2 . . O",
    "  0 1 2\n0 1 2 0\n1 0 1 0\n2 0 0 2",
    "   |   |   \n X | O |   \n___|___|___\n   |   |   \n   | X |   \n___|___|___\n   |   |   \n   |   | O \n   |   |   ",
    "| | Col 1 | Col 2 | Col 3 |\n|--|--|--|--|\n| Row 1 | X | O | |\n| Row 2 | | **X** | |\n| Row 3 | | | O |",
    "-------------\n| X || O ||   |\n|   || X ||   |\n|   ||   || O |\n-------------",
    "[X][O][ ]\n[ ][X][ ]\n[ ][ ][O]",
    "['X', 'O', ' ']\n[' ', 'X', ' ']\n[' ', ' ', 'O']",
    "2026-01-02 12:00:01,123 - game - INFO - X O -\n2026-01-02 12:00:01,124 - game - INFO - - X -\n2026-01-02 12:00:01,125 - game - INFO - - - O",
    "[12:00:01] X|O| \n[12:00:01] -+-+-\n[12:00:01]  |X| \n[12:00:01] -+-+-\n[12:00:02]  | |O",
    "DEBUG:root:120\nDEBUG:root:010\nDEBUG:root:002",
    "- Row 1: X, O, _\n- Row 2: _, X, _\n- Row 3: _, _, O",
    "Row 0: [X, O, _] (no win)\nRow 1: [_, X, _]\nRow 2: [_, _, O]  <- last move",
    "Row 1: X | O | _\n\nRow 2: _ | X | _\n\nRow 3: _ | _ | O",
    "> X O .\n> . X .\n> . . O   O to win",
    "❌⭕⬜\n⬜❌⬜\n⬜⬜⭕",
    "It saw [[1, 2, 0], [0, 1, 0], [0, 0, 2]], and thought.",
    "obs: array([[1., 2., 0.],\n       [0., 1., 0.],\n       [0., 0., 2.]], dtype=float32)",
    "{\"t\": 3, \"info\": {\"board\": [\n  [\"X\", \"O\", null],\n  [null, \"X\", null],\n  [null, null, \"O\"]\n]}}",
    "rows = [\"XO \", \" X \", \"  O\"];",
    "b = [1 2 0; 0 1 0; 0 0 2] in Julia",
    "The board is now XO./.X./..O.",
    "It's `XO / X /  O`, I think",
    "(board: X O . / . X . / . . O)",
];

#[test]
fn a_board_is_found_whatever_chatter_stands_beside_it() {
    for showing in SHOWINGS {
        for chatter in CHATTER {
            let text = format!("{chatter}\n{showing}\n{chatter}\nNext:\n{chatter}\n{showing}\n");
            assert_eq!(find(&text, 3, 3), [board(), board()], "\n{text}");
        }
    }
}

#[test]
fn chatter_alone_is_no_board_and_no_error() {
    for (one, other) in CHATTER.iter().flat_map(|one| CHATTER.iter().map(move |other| (one, other)))
    {
        assert_eq!(find(&format!("{one}\n{other}\n{one}\n"), 3, 3), [], "{one}\n{other}");
    }
}

#[test]
fn boards_that_touch_are_told_apart_by_their_labels_or_a_divider() {
    for text in [
        "  1 2 3\n1 X O .\n2 . X .\n3 . . O\n",
        "  0 1 2\n0 1 2 0\n1 0 1 0\n2 0 0 2\n",
        "A XO.\nB .X.\nC ..O\n",
        "Row 1: X O .\nRow 2: . X .\nRow 3: . . O\n",
        "X O .\n. X .\n. . O\n1 2 3\n",
        "X O .\n. X .\n. . O\n=====\n",
        "X O .\n. X .\n. . O\n\n",
        "X O .\n\n. X .\n\n. . O\n\n\n",
        "X . X\n\nX O .\n. X .\n. . O\n\n",
    ] {
        assert_eq!(find(&text.repeat(3), 3, 3), vec![board(); 3], "\n{text}");
    }
}

#[test]
fn no_board_is_cut_out_of_a_larger_one() {
    for (text, expected) in [
        ("X O .\n", &[][..]),
        ("Thinking |...\nThinking |...\n", &[]),
        ("X O .\n. X .\n", &[Err(ErrorKind::Shape)]),
        ("X O .\n. X .\n. . O\nX X X\n", &[Err(ErrorKind::Shape)]),
        ("XO.\n.X.\n..O\nXO.\n.X.\n..O\n", &[Err(ErrorKind::Shape)]),
        ("INFO 1 2 0 0\nINFO 1 1 0 0\nINFO 1 0 2 0\n", &[Err(ErrorKind::Shape)]),
        ("X O .\n. Q .\n. . O\n", &[Err(ErrorKind::Mark)]),
        ("XO.X\n.X.O\n..O.\n", &[]),
        ("a XO./.X./..O/XXX b\n", &[]),
        ("a XO.X/.X../..O. b\n", &[]),
        ("m = [[1,2,0],\n[0,1,0],\n[0,0,2],\n[0,0,0]]\n", &[]),
    ] {
        assert_eq!(find(text, 3, 3), expected, "\n{text}");
    }
}

#[test]
fn grids_side_by_side_and_boards_that_are_cut_off_are_refused() {
    for (text, kind) in [
        ("XX. => XXX\nOO. => OO.\n... => ...\n", ErrorKind::Ambiguous),
        ("XX.    XXX\nOO. -> OO.\n...    ...\n", ErrorKind::Ambiguous),
        ("X X .   X X X\nO O .   O O .\n. . .   . . .\n", ErrorKind::Ambiguous),
        ("X..   X..   XX.\n...   .O.   .O.\n...   ...   ...\n", ErrorKind::Ambiguous),
        ("X|X|.  X|X|X\nO|O|.  O|O|.\n.|.|.  .|.|.\n", ErrorKind::Ambiguous),
        ("[[[1,1,1],[0,0,0],[0,0,0]],[[0,0,0],[1,1,0],[0,0,0]]]", ErrorKind::Ambiguous),
        ("so [[1,1,1],[2,2", ErrorKind::Shape),
        ("so XXX/OO./..", ErrorKind::Shape),
    ] {
        assert_eq!(find(text, 3, 3), [Err(kind)], "\n{text}");
    }
    assert_eq!(find("1|2|3\n4|5|6\n7|8|9\n", 3, 3), [Ok(vec![vec![0; 3]; 3])]);
}

#[test]
fn a_prompt_with_no_line_end_ends_one_grid_and_begins_the_next() {
    let prompts = [
        "Your move: ",
        "row and column? ",
        "Choose a cell (1-9).",
        "Player X ",
        "> ",
        "Pick a box",
    ];
    let grids = [
        "X O .\n. X .\n. . O\n",
        "XO.\n.X.\n..O\n",
        "X|O| \n |X| \n | |O\n",
        "X | O | 3\n---------\n4 | X | 6\n---------\n7 | 8 | O\n",
        "0 |X|O|.|\n1 |.|X|.|\n2 |.|.|O|\n",
    ];
    for (prompt, grid) in prompts.iter().flat_map(|prompt| grids.map(|grid| (prompt, grid))) {
        let text = format!("{grid}{prompt}{grid}{prompt}{grid}");
        assert_eq!(find(&text, 3, 3), vec![board(); 3], "\n{text}");
    }
    // The X belongs to the prompt, as the row below has no room for it.
    let blank_first = Ok(vec![vec![0, 2, 0], vec![0, 1, 0], vec![0, 0, 0]]);
    assert_eq!(find("Player X  |O| \n |X| \n | | \n", 3, 3), [blank_first]);
}

#[test]
fn no_prompt_or_prefix_changes_a_cell() {
    let tall = "   |   |   \n   |   | X \n___|___|___\n   |   |   \n   |   |   \n___|___|___\n   |   |   \n O |   |   \n   |   |   ";
    for text in [
        &format!("Enter row and column: {tall}"),
        &tall
            .replace("\n   |   | X ", "\n 1 | 2 | X ")
            .replace(" O |   |   ", " O | 8 | 9 ")
            .replace("   \n   |   |   \n___", "   \n 4 | 5 | 6 \n___"),
        "Available moves: [1, 2, 3]\nPlayer O   |   | X\n---------\n  |   |  \n---------\nO |   |  ",
        "INFO:root:  |   | X | \nINFO:root:  |   |   | \nINFO:root:O |   |   | ",
        "INFO:root:[.][.][X]\nINFO:root:[.][.][.]\nINFO:root:[O][.][.]",
        "Player X 1 | 2 | X | \n4 | 5 | 6 | \nO | 8 | 9 | ",
        "[DEBUG] ..X\n[DEBUG] ...\n[DEBUG] O..",
    ] {
        let meant = vec![vec![0, 0, 1], vec![0, 0, 0], vec![2, 0, 0]];
        assert_eq!(find(text, 3, 3), [Ok(meant)], "\n{text}");
    }
    for text in [
        "Your move: -1 1 0\n1 0 0\n1 0 0",
        "Which column? -1 1 0\n1 0 0\n1 0 0",
        "Pick a square...0 | 0 | 0\n-1 | 1 | 0\n0 | 0 | 0",
        "Your move: 0 0 1\n0 0 0\n0 0 0\n0 1 2",
        "Which column? 0 0 1\n0 0 0\n0 0 0\n0 1 2",
        "[DEBUG] ...\n[DEBUG] 0X.\n[DEBUG] ...",
    ] {
        assert!(matches!(find(text, 3, 3)[..], [Err(_)]), "\n{text}");
    }
    let tabs = "INFO:root:X\tO\t \nINFO:root: \tX\t \nINFO:root: \t \tO";
    assert_eq!(find(tabs, 3, 3), [board()]);
    for empty in ["0 1 2\n- - -\n- - -\n- - -", "- | - | - | \n- | - | - | \n- | - | - | "] {
        assert_eq!(find(empty, 3, 3), [Ok(vec![vec![0; 3]; 3])], "\n{empty}");
    }
}

#[test]
fn any_divider_parts_grids_with_numbered_cells_too() {
    let empty = || Ok(vec![vec![0; 3]; 3]);
    for divider in ["", "~~~~~~~~~~~~", "=====", "* * *", "<><><>", "+++++++++"] {
        for (first, second) in [
            ("1 2 3\n4 5 6\n7 8 9", "X O 3\n4 X 6\n7 8 O"),
            (" | | \n | | \n | | ", "X|O| \n |X| \n | |O"),
        ] {
            let text = format!("{first}\n{divider}\n{first}\n{divider}\n{second}\n");
            assert_eq!(find(&text, 3, 3), [empty(), empty(), board()], "\n{text}");
        }
    }
    let tall = ["X|.|.", ".|.|.", ".|.|.", "O|.|.", ".|.|.", ".|.|X"].join("\n-+-+-\n");
    assert_eq!(find(&tall, 3, 3), [Err(ErrorKind::Shape)]);
}

#[test]
fn what_is_laid_out_like_a_board_is_read_or_refused() {
    for grid in [
        "X|X|X\n0|0|6\n7|8|9",
        "X | X | X\nQ | Q | .\n. | . | .",
        "X| |@\n | | \n | | ",
        "@| | \n |X| \n | | ",
        "X # #\n# O #\n# # #",
        "X - -\n- @ -\n- - -",
        "(X) . .\n. [?] ?\n. . .",
        "1 -1 0\n0 1 -1\n0 0 0",
        "0 X..\n1 .@.\n2 ...",
        "INFO X|Q|?\nINFO ?|Q|?\nINFO ?|?|?",
        "Pick a column: X ? ?\n? O ?\n? ? ?",
    ] {
        let found = find(&format!("XO./.X./..O\n{grid}\nThe end\n"), 3, 3);
        assert!(
            matches!(found[..], [Ok(_), Err(ErrorKind::Mark | ErrorKind::Ambiguous)]),
            "{found:?}\n{grid}"
        );
    }
    assert_eq!(find("X O .\n.....\n. X .\n.....\n. . O\n", 3, 3), [board()]);
    for text in [
        "name | won | lost\nann | 3 | 1\nbo | 1 | 3",
        "X to go\nO to go\nX to go",
        "Left column: X O X\nMiddle column: O X O\nRight column: . . X",
        "0.5 0.0 0.0\n0.0 0.5 0.0\n0.0 0.0 0.0",
    ] {
        assert_eq!(find(text, 3, 3), [], "\n{text}");
    }
}

#[test]
fn a_comment_ends_a_grid_only_if_that_is_whole() {
    let text = "X O .\n# a note\n. X .\n// X X X\n. . O\n# next\n";
    assert_eq!(find(&text.repeat(2), 3, 3), [board(), board()]);
}

#[test]
fn an_earlier_board_of_a_string_is_never_judged_in_place_of_the_last() {
    let last = |ending: &str| {
        let record = serde_json::json!({"board": format!("It is XO./.X./..O now, {ending}")});
        read_with(record.to_string().as_bytes(), Options::default().with_search(Search::Strings))
    };
    for ending in [
        "then [[1,1,1],[2,2,0]]",
        "then [[1,1],[2,2,0],[0,0,0]]",
        "then [\"XXX\", \"OO.\", \"..",
        "then XXX/OO./..",
        "then XXX/OO./.../...",
        "then XXXOO....",
        "then XXXOO..",
        "then [1,1,1,2,2,0,0,0,0]",
        "then\nXXX\nOO.",
    ] {
        assert!(matches!(last(ending)[..], [Err(_)]), "{ending}");
    }
    for ending in ["or XO..X...O", "at step 100/200", "of 123456789", "not XXX/OO but XO./.X./..O"]
    {
        assert_eq!(last(ending), [board()], "{ending}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_printed_board_is_found_among_prose(
        grid in (3..8_usize, 3..9_usize).prop_flat_map(|(rows, columns)| any_grid(rows, columns)),
        layout in any_layout().prop_filter("shows its rows", |layout| layout.rows[1] != ";"),
    ) {
        // A frame around rows with no outer bars makes a blank column at the edge look like a border.
        let is_half_framed = layout.rows[0].starts_with(['+', '┌']) && layout.cells[0] == " ";
        prop_assume!(!(is_half_framed && layout.spelling[0] == " "));
        let text = format!("Some words first.\n{}\nAnd some after.\n", layout.print(&grid));
        prop_assert_eq!(find(&text, grid.len(), grid[0].len()), [Ok(grid)], "\n{}", text);
    }
}
