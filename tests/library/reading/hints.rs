//! A hint leads to the board that was meant.

use boardstate::generate::RandomPlay;
use boardstate::input::{Boards, Options};
use boardstate::{ErrorKind, Rules, Size};
use proptest::prelude::*;

use super::read_with;
use crate::layouts::any_layout;
use crate::{Matrix, any_grid, matrix, seeded};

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

#[test]
fn a_table_whose_empty_cells_are_lost_among_spaces_is_refused_with_the_cause() {
    let text = "   A  B  C\n1  X      \n2     O  O\n3  X      \n";
    let mut boards = Boards::new(text.as_bytes(), Options::default());
    let error = boards.next_record().unwrap().unwrap().content.unwrap_err();
    assert!(error.hint().is_some_and(|hint| hint.contains("spaces stand for empty cells")));
}

proptest! {
    #![proptest_config(seeded(2000))]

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
}
