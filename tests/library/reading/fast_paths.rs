//! The fast paths say what the general readers say: verdicts, errors and line numbers.

use boardstate::generate::RandomPlay;
use boardstate::input::Options;
use boardstate::{Game, Rules};
use proptest::prelude::*;

use crate::layouts::{DIGITS, DOTS, Layout, any_layout};
use crate::transcript::{self, assert_readers_agree};
use crate::{Matrix, any_grid, matrix, rules, seeded};

/// The forms for which there has to be a fast path.
const COMMON: [Layout; 7] = {
    let compact = Layout {
        spelling: DIGITS,
        cells: ["[", ",", "]"],
        rows: ["[", ",", "]\n"],
        labelled: false,
    };
    [
        compact,
        Layout { cells: ["[", ", ", "]"], rows: ["[", ", ", "]\r\n"], ..compact },
        Layout { rows: ["{\"id\":#,\"who\":\"a#\",\"board\":[", ",", "],\"p\":0.#}\n"], ..compact },
        Layout { cells: ["", " ", ""], rows: ["", "\n", "\n\n"], ..compact },
        Layout { spelling: DOTS, cells: ["", "", ""], rows: ["", "", "\n"], ..compact },
        Layout { spelling: DOTS, cells: ["", "", ""], rows: ["", "/", "\n"], ..compact },
        Layout { spelling: DOTS, cells: ["", "", ""], rows: ["", "\n", "\n\n"], ..compact },
    ]
};

fn print(layout: &Layout, grids: &[Matrix]) -> String {
    let end = if COMMON.iter().any(|common| common.rows == layout.rows) { "" } else { "\n\n" };
    grids
        .iter()
        .enumerate()
        .map(|(index, grid)| {
            layout.print(grid).replace('#', &(index * index * 7).to_string()) + end
        })
        .collect()
}

fn random_games(rules: Rules, seed: u64, count: usize) -> Vec<Game> {
    let mut play = RandomPlay::new(rules, seed).unwrap();
    (0..count).map(|_| play.next_position().clone()).collect()
}

fn random_grids(rules: Rules, seed: u64, count: usize) -> Vec<Matrix> {
    random_games(rules, seed, count).iter().map(|game| matrix(game.board().unwrap())).collect()
}

#[test]
fn the_common_forms_take_the_fast_path() {
    for rules in [Rules::TIC_TAC_TOE, Rules::CONNECT_FOUR, Rules::GOMOKU, rules(19, 19, 5)] {
        for layout in COMMON {
            let text = print(&layout, &random_grids(rules, 1, 150));
            let skimmed = assert_readers_agree(
                text.as_bytes(),
                &Options::new(rules.size()),
                rules,
                usize::MAX,
            );
            assert!(skimmed > 120, "{skimmed} of 150 in {layout:?} under {rules:?}");
        }
    }
}

#[test]
fn cells_of_several_bytes_take_the_fast_path_too() {
    for spelling in [["null", "\"X\"", "\"O\""], ["0.0", "1.0", "2.0"], ["None", "'X'", "'O'"]] {
        for rules in [Rules::TIC_TAC_TOE, Rules::CONNECT_FOUR] {
            for layout in &COMMON[..3] {
                let text = print(&Layout { spelling, ..*layout }, &random_grids(rules, 2, 150));
                let options = Options::new(rules.size());
                let skimmed = assert_readers_agree(text.as_bytes(), &options, rules, usize::MAX);
                assert!(skimmed > 100, "{skimmed} of 150 in {spelling:?} and {layout:?}");
            }
        }
    }
}

#[test]
fn lists_beside_the_board_may_change() {
    let good = ["[]", "[4]", "[0, 1]", "[[0,0],[1,1]]", "7", "[\"h8\",null]"];
    let odd = ["[1,]", "[,1]", "[1 2]", "[[[1]]]", "[1", "[1]]"];
    // Of the mixed records, only the 78 with a good list may be skimmed.
    for (lists, bounds) in [(&good[..], 100..=150), (&[good, odd].concat(), 1..=78)] {
        let record = |(index, grid): (usize, &Matrix)| {
            let list = lists[index % lists.len()];
            format!("{{\"moves\":{list},\"board\":{grid:?}}}\n")
        };
        let grids = random_grids(Rules::default(), 3, 150);
        let text: String = grids.iter().enumerate().map(record).collect();
        let skimmed = assert_readers_agree(
            text.as_bytes(),
            &Options::default(),
            Rules::default(),
            usize::MAX,
        );
        assert!(bounds.contains(&skimmed), "{skimmed} of 150");
    }
}

#[test]
fn every_key_that_is_read_may_change_from_record_to_record() {
    let forms = [
        r#"{"run":#,"board":@}"#,
        r#"{"run":[#,0],"board":@}"#,
        r#"{"board":@,"run":[[0,#],["a#"]]}"#,
        r#"{"run":{"0":#},"board":@}"#,
        r#"{"run":[%],"board":@}"#,
        r#"{"run.0":#,"run":[7],"board":@}"#,
        r#"{"run":[#],"run":[1],"board":@}"#,
        r#"{"Board":#,"board":@}"#,
        r#"{"run":[#,@]}"#,
    ];
    let paths = ["run", "run.0", "run.-1", "run.0.1", "run.1", "board", "Board", "board.1.1"];
    let grids = random_grids(Rules::default(), 4, 24);
    for form in forms {
        let record = |(index, grid): (usize, &Matrix)| {
            let number = index.to_string();
            let late_number = if index > 12 { &number } else { "" };
            let board = format!("{grid:?}");
            form.replace('#', &number).replace('%', late_number).replace('@', &board) + "\n"
        };
        let text: String = grids.iter().enumerate().map(record).collect();
        for (path, board_key) in
            paths.into_iter().flat_map(|path| [(path, "board"), (path, "run.1")])
        {
            let options = Options::default().with_board_key(board_key);
            for options in [options.clone().with_id_key(path), options.with_field(path)] {
                assert_readers_agree(text.as_bytes(), &options, Rules::default(), usize::MAX);
            }
        }
    }
}

#[test]
fn inputs_that_the_fuzzer_found_are_read_alike() {
    for entry in std::fs::read_dir("tests/fuzz-findings").unwrap() {
        transcript::fuzz(&std::fs::read(entry.unwrap().path()).unwrap());
    }
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let shape =
        prop_oneof![Just((3, 3, 3)), Just((6, 7, 4)), (1..10_usize, 1..10_usize, 1..6_usize)];
    (shape, any::<bool>(), prop::bool::weighted(0.1)).prop_map(
        |((rows, columns, k), gravity, exact)| {
            rules(rows, columns, k.min(rows.max(columns))).with_gravity(gravity).with_exact(exact)
        },
    )
}

fn any_form() -> impl Strategy<Value = Layout> {
    prop_oneof![prop::sample::select(&COMMON[..]), any_layout()]
}

/// Where to put which byte, and the size of a read.
fn any_damage() -> impl Strategy<Value = (prop::sample::Index, u8, usize)> {
    let byte = prop_oneof![any::<u8>(), prop::sample::select(&b"0123XO.-,[]{}\" \n\r"[..])];
    (any::<prop::sample::Index>(), byte, prop_oneof![Just(usize::MAX), 2..400_usize])
}

proptest! {
    #![proptest_config(seeded(700))]

    #[test]
    fn boards_are_read_alike_with_a_damaged_byte_and_a_change_of_form(
        (rules, odd) in any_rules().prop_flat_map(|rules| {
            let size = rules.size().unwrap();
            (Just(rules), prop::collection::vec(any_grid(size.rows(), size.columns()), 4))
        }),
        forms in [any_form(), any_form()],
        (seed, by_column, bottom_up) in any::<(u64, bool, bool)>(),
        (place, byte, chunk) in any_damage(),
    ) {
        let options = Options::new(rules.size()).with_by_column(by_column).with_bottom_up(bottom_up);
        let as_written = |mut grid: Matrix| {
            if bottom_up {
                grid.reverse();
            }
            if by_column { (0..grid[0].len()).map(|column| grid.iter().map(|row| row[column]).collect()).collect() } else { grid }
        };
        let grids: Vec<_> = random_grids(rules, seed, 10).into_iter().chain(odd).map(as_written).collect();
        let mut bytes = [0, 1, 0].map(|form| print(&forms[form], &grids)).concat().into_bytes();
        *place.get_mut(&mut bytes) = byte;
        assert_readers_agree(&bytes, &options, rules, chunk);
    }

    #[test]
    fn games_are_read_alike_with_a_damaged_byte_and_a_change_of_form(rules in any_rules(), seed: u64, (place, byte, chunk) in any_damage()) {
        let notations = [
            ["[", "[R,C]", ",", "]"],
            ["{\"id\": 12, \"moves\": [", "[R, C]", ", ", "]}"],
            ["", "R,C", " ", ""],
            ["[", "N", ",", "]"],
            ["", "N", " ", ""],
            ["", "N", "", ""],
        ];
        let line = |(index, game): (usize, &Game)| {
            let [before, pattern, between, after] = notations[index / 3 % notations.len()];
            let width = if rules.has_gravity() { 0 } else { rules.size().unwrap().columns() as i64 };
            let moves = game.moves().iter().map(|played| {
                let (row, column) = (played.at.row, played.at.column);
                pattern.replace('R', &row.to_string()).replace('C', &column.to_string()).replace('N', &(row * width + column).to_string())
            });
            format!("{before}{}{after}\n", moves.collect::<Vec<_>>().join(between))
        };
        let mut bytes = random_games(rules, seed, 24).iter().enumerate().map(line).collect::<String>().into_bytes();
        *place.get_mut(&mut bytes) = byte;
        assert_readers_agree(&bytes, &Options::new(rules.size()), rules, chunk);
    }
}
