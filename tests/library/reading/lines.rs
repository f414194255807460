//! Which lines make a record: none is dropped, and no board is made up from a divider.

use boardstate::ErrorKind;
use boardstate::input::{Boards, Framing, Options};
use proptest::prelude::*;

use super::{DOUBTFUL, GOOD, SHAPE, assert_records, read_with};
use crate::seeded;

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

proptest! {
    #![proptest_config(seeded(2000))]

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
