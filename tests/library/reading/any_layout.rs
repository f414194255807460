//! Boards in layouts that are made up at random, and bytes that are no layout at all.

use boardstate::input::Options;
use proptest::prelude::*;

use super::read;
use crate::layouts::{Layout, any_layout};
use crate::transcript::{self, Chunked};
use crate::{Matrix, any_grid, rules, seeded};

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
