//! No board is lost or invented in silence, and hints lead to the board that was meant.

use boardstate::input::{Boards, Framing, Options, WarningKind};
use boardstate::{ErrorKind, Rules, Size, generate::RandomPlay};
use proptest::prelude::*;

use crate::layouts::any_layout;
use crate::reading::read_with;
use crate::{Matrix, any_grid, matrix, seeded};

fn warnings(text: &str, options: Options) -> Vec<(WarningKind, u64)> {
    let mut boards = Boards::new(text.as_bytes(), options);
    boards.by_ref().for_each(drop);
    std::iter::from_fn(|| boards.next_warning())
        .map(|warning| (warning.kind, warning.line))
        .collect()
}

#[test]
fn a_doubtful_reading_draws_one_warning_with_its_line() {
    use WarningKind::{Decoration, Divider, Planes, SkippedBoard};
    let grid = "XO.\n...\n...\n\n";
    let planes = "[[[1,0,0],[0,0,0],[0,0,0]],[[0,1,0],[0,0,0],[0,0,0]]]\n";
    let log = "a long prefix of words X O .\n".repeat(3);
    for (text, expected) in [
        (format!("{grid}Final: XXX/OO./...\nand XXX/OO./... too"), &[(SkippedBoard, 5)][..]),
        (format!("Hello\n\nso [[1,1,1],[2,2,0],[0,0,0]] became:\n{grid}"), &[(SkippedBoard, 3)]),
        (format!("{grid}{log}"), &[(SkippedBoard, 5)]),
        ("was XXX/OO./... now: [[1,1,1],[2,2,0],[0,0,0]]".to_owned(), &[(SkippedBoard, 1)]),
        (format!("{grid}X plays (1, 1) on 1/2/26\n# XXX/OO./..."), &[]),
        (planes.repeat(9), &[(Planes, 1)]),
        (planes.replace("[0,1,0]", "[1,1,0]"), &[]),
        (format!("*********\n\n{grid}_________\n"), &[(Divider, 1)]),
        (".........\nX........\n".to_owned(), &[]),
    ] {
        assert_eq!(warnings(&text, Options::default()), expected, "\n{text}");
    }
    for (text, expected) in [
        ("X|O|X\n-|-|-\nO|X|O\n", &[(Decoration, 1)][..]),
        ("X,O,\nO,X,\n", &[(Decoration, 1)]),
        ("X|-|X\n-|-|-\nO|X|O\n", &[]),
        ("X,,\nO,X,\n", &[]),
        (
            "so [[1,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]] led to\nXO..\n....\n....\n....\n",
            &[(SkippedBoard, 1)],
        ),
    ] {
        assert_eq!(warnings(text, Options::new(None)), expected, "\n{text}");
    }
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
    *options = Options::for_rules(rules)
        .with_by_column(options.by_column || first.contains("with --by-column"))
        .with_bottom_up(options.bottom_up || first.contains("with --bottom-up"));
}

fn first_hint(text: &str, rules: Rules, options: &Options) -> Option<String> {
    let mut boards = Boards::new(text.as_bytes(), options.clone());
    let record = boards.next_record().ok()??;
    record.content.and_then(|board| rules.judge(board)).err()?.hint().map(str::to_owned)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_board_put_anywhere_changes_the_records_or_draws_a_warning(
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
        prop_assert!(read(&text) != read(&input) || !warnings(&text, Options::default()).is_empty(), "\n{}", text);
    }

    #[test]
    fn a_hint_about_size_leads_to_the_board_that_was_printed(
        grid in prop_oneof![Just((6, 7)), Just((15, 15)), (4..7_usize, 3..7_usize)].prop_flat_map(|(rows, columns)| any_grid(rows, columns)),
        layout in any_layout(),
    ) {
        let text = layout.print(&grid);
        let (mut rules, mut options) = (Rules::TIC_TAC_TOE, Options::default());
        if let Some(hint) = first_hint(&text, rules, &options).filter(|hint| hint.starts_with("to judge")) {
            follow(&hint, &mut rules, &mut options);
            prop_assert_eq!(read_with(text.as_bytes(), options), [Ok(grid)], "{}\n{}", hint, text);
        }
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
        if let Some(hint) = first_hint(&text, rules, &options) {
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
