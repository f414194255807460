//! No board is lost by being taken for prose.

use boardstate::Rules;
use boardstate::input::{Boards, Options};
use proptest::prelude::*;

use super::{DOUBTFUL, GOOD, GRID, assert_records, read_with};
use crate::layouts::any_layout;
use crate::{any_grid, seeded};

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
fn with_no_size_a_marked_row_is_an_error_wherever_it_stands() {
    for marked in 0..4 {
        let row = |index| if index == marked { "| .(O). . |\n" } else { "| X . . . |\n" };
        let text: String = (0..4).map(row).collect();
        let found = read_with(text.as_bytes(), Options::new(None));
        assert!(matches!(found[..], [Err(_)]), "{found:?} for\n{text}");
    }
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
}
