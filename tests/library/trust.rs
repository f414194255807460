//! No board is lost or invented in silence, and hints lead to the board that was meant.

use boardstate::input::{Boards, Framing, Marks, Options};
use boardstate::{ErrorKind, Rules, Size, generate::RandomPlay};
use proptest::prelude::*;

use crate::layouts::any_layout;
use crate::reading::read_with;
use crate::{Matrix, any_grid, matrix, seeded};

/// A record's line, with its kind of error if it has one.
type Summary = (u64, Option<ErrorKind>);

fn records(text: &str, options: Options) -> Vec<Summary> {
    let mut boards = Boards::new(text.as_bytes(), options);
    let next = || {
        let record = boards.next_record().unwrap()?;
        Some((record.line, record.content.err().map(|error| error.kind())))
    };
    std::iter::from_fn(next).collect()
}

const GOOD: Option<ErrorKind> = None;
const DOUBTFUL: Option<ErrorKind> = Some(ErrorKind::Ambiguous);
const SHAPE: Option<ErrorKind> = Some(ErrorKind::Shape);
const GRID: &str = "XO.\n...\n...\n\n";

#[track_caller]
fn assert_records(options: &Options, cases: &[(&str, &[Summary])]) {
    for &(text, expected) in cases {
        let text = text.replace("GRID ", GRID);
        assert_eq!(records(&text, options.clone()), expected, "\n{text}");
    }
}

#[test]
fn a_board_in_prose_is_a_bad_record_unless_it_is_a_legend_or_a_caption() {
    assert_records(
        &Options::default(),
        &[
            (
                "GRID Final: XXX/OO./...\nand XXXOO.... too",
                &[(1, GOOD), (5, DOUBTFUL), (6, DOUBTFUL)],
            ),
            ("Hello\n\nso [[1,1,1],[2,2,0],[0,0,0]] became:\nGRID ", &[(3, DOUBTFUL), (4, GOOD)]),
            (
                "GRID many more words here X X .\nmany more words here O O .\nmany more words here . . .",
                &[(1, GOOD), (5, DOUBTFUL)],
            ),
            ("was XX./OO./... now: [[1,1,1],[2,2,0],[0,0,0]]", &[(1, DOUBTFUL), (1, GOOD)]),
            ("GRID X plays (1, 1) on 1/2/26\n# XXX/OO./...", &[(1, GOOD)]),
            (
                "Cells are 123/456/789 here\n\nNext is XO....... now\nGRID That was XO./.../... then",
                &[(4, GOOD)],
            ),
        ],
    );
}

#[test]
fn a_caption_may_repeat_a_board_that_the_fast_path_took() {
    let stream = "XO.\n.X.\n...\n\n".repeat(99) + GRID + "That was XO./.../... then\n";
    let mut boards = Boards::new(stream.as_bytes(), Options::default());
    let mut count = 0;
    while let Some(record) = boards.next_record().unwrap() {
        assert!(record.content.is_ok(), "{record:?}");
        count += 1 + boards.next_states(&Rules::TIC_TAC_TOE).len();
    }
    assert_eq!(count, 100);
}

#[test]
fn a_divider_is_an_empty_board_only_among_boards_that_are_written_like_it() {
    assert_records(
        &Options::default(),
        &[
            ("GRID *********\n\nGRID ", &[(1, GOOD), (5, DOUBTFUL), (7, GOOD)]),
            ("GRID _________\nGRID ", &[(1, GOOD), (5, GOOD)]),
            ("X...O....\n+++++++++\n", &[(1, GOOD), (2, DOUBTFUL)]),
            ("[1,0,0,0,2,0,0,0,0]\n_________\n", &[(1, GOOD), (2, DOUBTFUL)]),
            ("*********\n\nGRID ", &[(1, GOOD), (1, DOUBTFUL), (3, GOOD)]),
            (
                "_________\nXOXXOOOXX\nX________\n_________\n",
                &[(1, GOOD), (2, GOOD), (3, GOOD), (4, GOOD)],
            ),
            ("GRID .........\n", &[(1, GOOD), (5, GOOD)]),
        ],
    );
}

#[test]
fn an_array_that_could_be_the_planes_of_a_position_is_one_bad_record() {
    let x = "[[1,0,0],[0,0,0],[0,0,0]]";
    let o = "[[0,1,0],[0,0,0],[0,0,0]]";
    let empty = "[[0,0,1],[1,1,1],[1,1,1]]";
    let turn = "[[1,1,1],[1,1,1],[1,1,1]]";
    let three = "[[0,0,0],[1,1,0],[0,0,1]]";
    let channels =
        "[[[0,1,0],[0,0,1],[1,0,0]],[[1,0,0],[1,0,0],[1,0,0]],[[1,0,0],[1,0,0],[1,0,0]]]";
    assert_records(
        &Options::default(),
        &[
            (&format!("[{x},{o}]\n{x}"), &[(1, DOUBTFUL), (2, GOOD)]),
            (&format!("[{turn},\n{o},\n{empty},\n{x}]\n{x}"), &[(1, DOUBTFUL), (5, GOOD)]),
            (channels, &[(1, DOUBTFUL)]),
            (&format!("[{x},{x}]"), &[(1, GOOD); 2]),
            (&format!("[{x},{three}]"), &[(1, GOOD); 2]),
            (&format!("[{x},{o},{three}]"), &[(1, GOOD); 3]),
        ],
    );
    let named = Options::default().with_marks(Marks::new("0", "1", "2").unwrap());
    assert_records(&named, &[(&format!("[{x},{o}]"), &[(1, GOOD); 2])]);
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

#[test]
fn a_stub_or_a_stray_bracket_costs_no_other_line() {
    assert_records(
        &Options::default(),
        &[
            (
                "_\nX___O____\n____\nX___O____\n=====\n",
                &[(1, SHAPE), (2, GOOD), (3, SHAPE), (4, GOOD)],
            ),
            (
                "[O./.XO/..X\nOOO/XX./X..\n.../.../..]\n",
                &[(1, Some(ErrorKind::Mark)), (2, GOOD), (3, Some(ErrorKind::Mark))],
            ),
            ("[1 2 0\n0 1 2\n0 0 1]\n", &[(1, GOOD)]),
        ],
    );
}

#[test]
fn a_key_may_stand_twice_only_with_one_value() {
    const SYNTAX: Option<ErrorKind> = Some(ErrorKind::Syntax);
    let record = |id, other| format!("{{\"id\":{id},\"board\":\"XO.......\",\"id\":{other}}}\n");
    let stream = record(1, 1).repeat(9) + &record(1, 2);
    assert_eq!(records(&stream, Options::default())[8..], [(9, GOOD), (10, SYNTAX)]);
    assert_records(
        &Options::default().with_field("won"),
        &[
            (r#"{"board":"X........", "won":[1,2], "won":[1, 2], "a":1, "a":2}"#, &[(1, GOOD)]),
            (r#"{"board":"X........", "won":1, "won":2}"#, &[(1, SYNTAX)]),
        ],
    );
    assert_records(
        &Options::default().with_framing(Framing::Csv),
        &[("id,board,id,a,a\n1,X........,1,2,3\n1,X........,2,2,2", &[(2, GOOD), (3, SYNTAX)])],
    );
}

#[test]
fn every_line_is_accounted_for() {
    let good = Ok(vec![vec![1, 0, 0], vec![0; 3], vec![0; 3]]);
    let empty = Ok(vec![vec![0; 3]; 3]);
    let (tabs, tabbed) = ("\t".repeat(8), format!("X{}", "\t".repeat(8)));
    let header = ["a", "b", "c", "d", "e", "f", "g", "h", "i"].join("\t");
    let shape = Err(ErrorKind::Shape);
    for (text, expected) in [
        (format!("{tabs}\n{tabs}\n{tabbed}\n{tabs}\n"), vec![&empty, &empty, &good, &empty]),
        (format!("{header}\n{tabs}\n"), vec![&empty]),
        (format!("{tabs}\nX........\n{tabs}\n"), vec![&good]),
        ("[1,2,3]\n[[1,0,0],[0,0,0],[0,0,0]]\n".to_owned(), vec![&shape, &good]),
        ("A B C\n\nX........\n\n1 2 3\n".to_owned(), vec![&shape, &good, &shape]),
        ("A B C\n\nX . .\n. . .\n. . .\n\nA B C\n".to_owned(), vec![&good]),
        ("X . .\n. . .\n. . .\nX: 1, O: 0\nX . .\n. . .\n. . .\n".to_owned(), vec![&good, &good]),
        ("X . .\n. . .\n. . .\n<X> <O> .\nX . .\n. . .\n. . .\n".to_owned(), vec![&shape]),
    ] {
        assert!(read_with(text.as_bytes(), Options::default()).iter().eq(expected), "\n{text}");
    }
}

#[test]
fn with_no_size_a_marked_row_is_an_error_wherever_it_stands() {
    for marked in 0..4 {
        let row = |index| if index == marked { "| .(O). . |\n" } else { "| X . . . |\n" };
        let text: String = (0..4).map(row).collect();
        let found = read_with(text.as_bytes(), Options::new(None));
        assert!(matches!(found[..], [Err(_)]), "{found:?} for\n{text}");
    }
}

/// The options that a hint about size or orientation names.
fn follow(hint: &str, rules: &mut Rules, options: &mut Options) {
    if hint.contains("--game connect4") {
        *rules = Rules::CONNECT_FOUR;
    } else if hint.contains("--game gomoku") {
        *rules = Rules::GOMOKU;
    } else if let Some((_, rest)) = hint.split_once("--size ") {
        let size = rest.split(' ').next().unwrap();
        let (rows, columns) = size.split_once('x').unwrap_or((size, size));
        let size = Size::new(rows.parse().unwrap(), columns.parse().unwrap()).unwrap();
        assert_eq!(hint.contains("-k"), size.side().is_none_or(|side| side > 4), "{hint}");
        *rules = Rules::new(size, size.rows()).unwrap();
    }
    let first = hint.split(", or ").next().unwrap();
    if hint.contains("--game") || hint.contains("--size ") {
        *options = Options::for_rules(rules);
    }
    if first.contains("with --by-column") {
        *options = options.clone().with_by_column(true);
    }
    if first.contains("with --bottom-up") {
        *options = options.clone().with_bottom_up(true);
    }
}

fn first_hint(text: &str, rules: Rules, options: &Options) -> Option<String> {
    let mut boards = Boards::new(text.as_bytes(), options.clone());
    let record = boards.next_record().ok()??;
    record.content.and_then(|board| rules.judge(board)).err()?.hint().map(str::to_owned)
}

fn first_error_kind(text: &str) -> Option<ErrorKind> {
    let board =
        Boards::new(text.as_bytes(), Options::for_rules(&Rules::CONNECT_FOUR)).next()?.ok()?;
    Some(Rules::CONNECT_FOUR.judge(&board).err()?.kind())
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_board_put_anywhere_changes_the_records(
        grids in prop::collection::vec(any_grid(3, 3), 3),
        layouts in [any_layout(), any_layout()],
        (before, after) in prop::sample::select(&[("", ""), ("Final: ", ""), ("so ", " won"), ("INFO ", ":")][..]),
        place: prop::sample::Index,
    ) {
        let input = format!("{}\n\n{}\n", layouts[0].print(&grids[0]), layouts[0].print(&grids[1]));
        let extra = layouts[1].print(&grids[2]);
        // Only a board that shows its rows on one line can stand inside a sentence.
        let is_inline = !extra.trim().contains(['\n', '\r', ';']);
        let extra = if is_inline { format!("{before}{}{after}", extra.trim()) } else { extra };
        let mut lines: Vec<_> = input.lines().collect();
        lines.insert(place.index(lines.len() + 1), &extra);
        let text = lines.join("\n");
        let read = |text: &str| read_with(text.as_bytes(), Options::default());
        let is_legend = grids[2].concat() == [0; 9];
        let is_caption = grids[..2].contains(&grids[2]);
        prop_assume!(!is_legend && !is_caption);
        prop_assert!(read(&text) != read(&input), "\n{}", text);
    }

    #[test]
    fn a_hint_about_size_leads_to_the_board_that_was_printed(
        grid in prop_oneof![Just((6, 7)), Just((15, 15)), (4..7_usize, 3..7_usize)].prop_flat_map(|(rows, columns)| any_grid(rows, columns)),
        layout in any_layout(),
    ) {
        // Blank edges and rows of dashes get hints of their own.
        prop_assume!(![" ", "-"].contains(&layout.spelling[0]));
        let text = layout.print(&grid);
        let (mut rules, mut options) = (Rules::TIC_TAC_TOE, Options::default());
        let hint = first_hint(&text, rules, &options).unwrap_or_default();
        // So do an edge that counts, and a list whose five cells and four bars pass for a flat board.
        let is_like_flat = grid[0].len() == 5 && layout.cells[0].starts_with('[');
        prop_assume!(!hint.starts_with("pass --labels"));
        prop_assume!(!(is_like_flat && hint.contains("--marks")));
        prop_assert!(hint.starts_with("to judge"), "{}\n{}", hint, text);
        follow(&hint, &mut rules, &mut options);
        prop_assert_eq!(read_with(text.as_bytes(), options), [Ok(grid)], "{}\n{}", hint, text);
    }

    #[test]
    fn a_hint_about_orientation_leads_to_the_board_that_was_printed(seed: u64, (by_column, bottom_up, is_flat) in any::<(bool, bool, bool)>()) {
        let mut rules = Rules::CONNECT_FOUR;
        let grid = matrix(RandomPlay::new(rules, seed).unwrap().next_ending().board().unwrap());
        let mut written = grid.clone();
        if bottom_up {
            written.reverse();
        }
        if by_column {
            written = (0..7).map(|column| written.iter().map(|row| row[column]).collect()).collect();
        }
        let text = if is_flat { format!("{:?}", written.concat()) } else { format!("{written:?}") };
        let mut options = Options::for_rules(&rules);
        // Where the text is a board on which no mark floats, nothing shows that it was meant otherwise.
        let as_read = written.concat();
        let floats = (0..35).any(|cell| as_read[cell] != 0 && as_read[cell + 7] == 0);
        let has_two_winners = first_error_kind(&text) == Some(ErrorKind::TwoWinners);
        let needs_hint = (by_column && !is_flat) || (floats && !has_two_winners);
        let hint = first_hint(&text, rules, &options);
        prop_assert_eq!(hint.is_some(), needs_hint, "{}", text);
        if let Some(hint) = hint {
            // Where the board would stand in several ways, the hint lists them all.
            let mut readings = hint.split(", or ").map(|advice| {
                options = Options::for_rules(&rules);
                follow(advice, &mut rules, &mut options);
                read_with(text.as_bytes(), options.clone())
            });
            prop_assert!(readings.any(|found: Vec<Result<Matrix, _>>| found == [Ok(grid.clone())]), "{}\n{}", hint, text);
        }
    }

    #[test]
    fn any_lines_get_as_many_records_as_lines(
        lines in prop::collection::vec(prop_oneof![
            "[\\[\\]{}(),;:\"'=#/| \t0-2XOb.-]{0,30}",
            Just("[[1,1,1],[2,2,0],[0,0,0]]".to_owned()),
            Just("XO.".to_owned()),
        ], 1..12),
    ) {
        let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
        let mut boards = Boards::new(text.as_bytes(), Options::default().with_framing(Framing::Lines));
        let numbers = std::iter::from_fn(|| Some(boards.next_record().unwrap()?.line));
        prop_assert!(numbers.eq(1..=lines.len() as u64), "{}", text);
    }
}
